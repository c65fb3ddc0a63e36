"""One module a command. Each imports what it runs late, so that `--help` is quick."""
