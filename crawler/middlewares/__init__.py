"""The downloader middlewares: one policy each. `crawler.settings` gives their order."""
