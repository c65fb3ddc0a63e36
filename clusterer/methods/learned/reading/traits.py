"""What a result is like by itself, which says how far its evidence can be trusted."""

from math import log1p

from clusterer.methods.learned.reading.directories import lists_namesakes
from clusterer.methods.learned.reading.passages import TEXT, TITLE, Passage
from clusterer.text.facts import Facts


def read_traits(passage: Passage, facts: Facts) -> dict[str, float]:
    """Each trait by its name."""
    mentions, length = passage.mentions, passage.ends[TEXT]
    full = [mention for mention in mentions if mention.full]
    return {
        "length": log1p(length / 100),
        "density of mentions": log1p(1000 * len(mentions) / (length + 200)),
        "named in full": bool(full),
        "named in the title": bool(full) and full[0].start < passage.ends[TITLE],
        "has a middle name": sum(bool(m.middle) for m in full) / max(len(full), 1),
        "lists namesakes": facts.several or lists_namesakes(passage),
        "only a byline": facts.byline_only,
    }
