"""How a result writes the name, and the other names and the years that stand around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import exp

import numpy as np

from clusterer.methods.learned.reading.bags import Bag, bag_of
from clusterer.methods.learned.reading.passages import Passage
from clusterer.text.names import Form, NameFinder, fold, sound_key
from clusterer.text.names.proper import proper_spans
from clusterer.text.rarity import RAREST, rarities

_YEAR = re.compile(r"(?:1\d|20)\d\d(?<![\w.,/]....)(?![\d.,]?\d)")


def name_forms(passage: Passage) -> dict[str, Bag]:
    """Middle initials, middle names and the suffix, each by its share of the mentions.

    Where only an initial was sought, the given name tells namesakes apart as a middle name does.
    """
    full = [mention for mention in passage.mentions if mention.form is Form.FULL]
    middles = [(m.given or m.middle[0], m.text) for m in full if m.given or m.middle]
    return {
        "middle initial": _shares((m.middle[0][0], m.text) for m in full if m.middle),
        "middle name": _shares((sound_key(word), text) for word, text in middles if word[1:]),
        "suffix": _shares((m.suffix, m.text) for m in full if m.suffix),
    }


def other_names(passage: Passage, finder: NameFinder) -> dict[str, Bag]:
    """Runs of capitalised words, by their rarity: all of them, and those close to the name."""
    text, table = passage.own, rarities(passage.content.language)
    spans = proper_spans(text)
    starts, ends = np.array(spans, np.intp).reshape(-1, 2).T
    distances = np.abs(passage.offsets(starts, ends))
    nearest = {text[starts[at] : ends[at]]: distances[at] for at in np.argsort(-distances).tolist()}
    anywhere, close, spellings = {}, {}, {}
    for name, distance in sorted(nearest.items(), key=lambda each: -each[1]):
        words = [word for word in name.split() if not finder.is_name_word(word)]
        rarity = min(sum(max(table.get(fold(word), RAREST) - 3, 0) for word in words), 5)
        if distance and rarity:
            key = " ".join(map(sound_key, words))
            anywhere[key], spellings[key] = rarity * (0.25 + exp(-distance / 200)), name
            if distance < 150:
                close[key] = rarity * exp(-distance / 60)
    return {"names": bag_of(anywhere, spellings), "close names": bag_of(close, spellings)}


def era(passage: Passage) -> dict[str, Bag]:
    """The years around the name, blurred so that near years match: by a few, and by decades."""
    found = list(_YEAR.finditer(passage.own))[:200]
    starts = np.array([match.start() for match in found], np.intp)
    nearness = 0.02 + np.exp(np.abs(passage.offsets(starts, starts + 4)) / -120)
    bags = {}
    for name, step in ("years", 4), ("era", 25):
        weights = defaultdict[str, float](float)
        for match, weight in zip(found, nearness.tolist(), strict=True):
            period, rest = divmod(int(match[0]), step)
            weights[str(period)] += weight * (1 - rest / step)
            weights[str(period + 1)] += weight * rest / step
        bags[name] = replace(bag_of({k: v**0.5 for k, v in weights.items()}), spellings=())
    return bags


def _shares(things: Iterable[tuple[str, str]]) -> Bag:
    """From each thing with the mention that gives it."""
    given = list(things)
    counts = Counter(thing for thing, _ in given)
    return bag_of({thing: times / len(given) for thing, times in counts.items()}, dict(given))
