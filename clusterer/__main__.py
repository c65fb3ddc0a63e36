"""`python -m clusterer`."""

from clusterer import commands
from namesakes.cli import examples, main, program

clusterer = program(
    "Sort the results in the store into people, and say why.",
    commands,
    examples(
        "python -m clusterer run",
        'python -m clusterer explain "Jane Hunter" 3 7',
        "python -m clusterer review",
    ),
)

if __name__ == "__main__":
    main(clusterer)
