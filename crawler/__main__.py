"""`python -m crawler`."""

from crawler import commands
from namesakes.cli import examples, main, program

crawler = program(
    "Fetch the search results for a name, and the pages related to them, into the store.",
    commands,
    examples(
        "python -m crawler demo",
        'python -m crawler walk --person "Jane Hunter" --seeds urls.txt',
        "python -m crawler status",
    ),
)

if __name__ == "__main__":
    main(crawler)
