"""`python -m clusterer lexicon`."""

import gc
from pathlib import Path

import click

from namesakes.cli import examples
from namesakes.terminal import count, say


@click.command(
    "lexicon",
    epilog=examples(
        "python -m clusterer lexicon",
        "python -m clusterer lexicon --domains wordnet-domains-3.2-wordnet-3.0.txt",
    ),
)
@click.option(
    "--domains",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="WordNet Domains mapped to WordNet 3.0.  [default: a pinned download]",
)
def command(domains: Path | None) -> None:
    """Build the table that the domains-* methods need.

    WordNet and the tagger come from $NLTK_DATA, or are downloaded.
    """
    from clusterer.methods.kozareva.building import CREDIT, build_lexicon
    from clusterer.methods.kozareva.location import lexicon_path

    # Millions of objects are made and all are kept. Searching them for garbage takes 5 seconds.
    gc.disable()
    synsets, found = build_lexicon(domains).labels.shape
    say(f"Ranked {count(found, 'domain')} for {count(synsets, 'synset')}, in {lexicon_path()}")
    for line in CREDIT:
        say(line)
