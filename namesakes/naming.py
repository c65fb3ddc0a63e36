"""Names: when two are the same, and which one a set of search results is about."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

#: A character class of the scripts that put no space between words, or none after a name.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
#: The small words inside a name, which pages often leave out.
PARTICLES = frozenset(
    """al ben bin bint binti da das de del della den der di do dos du el ibn la las le los ten ter
    ul van von y zu аль бен бин ван да де дер ди ибн фон эль بن بنت ابن בן""".split()  # noqa: SIM905
)

_MAX_TEXT = 50_000
#: A name that fewer of the results share is not what was searched for.
_MIN_SHARE = 0.3
#: A longer name is preferred where it is nearly as common as its part.
_NEARLY = 0.85

_WORD = r"[^\W\d_][^\W\d_]*+(?:[\u0300-\u036f\u0900-\u0dff]++[^\W\d_]*+|[-'’](?!s\b)[^\W\d_]++)*+"
_TOKEN = re.compile(rf"({_WORD})(?:(?<=\b\w)\.)?|[^ \t\xa0]")
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]{{2,}}")
# Titles, and words that pages capitalise whoever they are about.
_NOT_NAMES = frozenset(
    """about account actor all an and at author biography by centre center click college com
    company congressman contact cookie copyright department director dr email facebook find for
    free from governor here home in inc institute is jr linkedin log login miss more mr mrs ms new
    news obituary of official on online our policy president privacy prof professor profile profiles
    read reserved rev rights school search senator sign sir site states terms the this to twitter
    united university us view web website welcome wikipedia with www you your""".split()  # noqa: SIM905
)


def name_key(name: str) -> str:
    """What a name is matched by: letter case, underscores and spacing make no difference."""
    # Not `casefold`, which would make one name of Weiß and Weiss.
    lower = name.lower().replace("ς", "σ").replace("_", " ")
    return " ".join(unicodedata.normalize("NFC", lower).split())


def infer_name(texts: Iterable[str]) -> str | None:
    """The name that most of the texts hold, one text a result. None if no name stands out."""
    holders: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    total = 0
    for text in filter(str.strip, texts):
        found = Counter(_candidates(unicodedata.normalize("NFC", text[:_MAX_TEXT])))
        holders.update({name.casefold() for name in found})
        spellings.update(found)
        total += 1
    most = max(holders.values(), default=0)
    if most < max(min(2, total), _MIN_SHARE * total, 1):
        return None
    mentions: Counter[str] = Counter()
    for name, times in spellings.items():
        if holders[name.casefold()] >= _NEARLY * most:
            mentions[name.casefold()] += times
    # A tie goes to the name met first, as a title gives its subject before its site.
    best = max(mentions, key=lambda name: (holders[name], mentions[name]))
    wholes = (name for name in mentions if best in name and mentions[name] >= mentions[best] / 2)
    whole = max(wholes, key=lambda name: (len(name), name))
    written = (name for name in spellings if name.casefold() == whole)
    return max(written, key=lambda name: (not name.isupper(), spellings[name], name))


def _candidates(text: str) -> Iterator[str]:
    """Each stretch of two to four capitalised words, less initials, and with any particles."""
    for run in _UNSPACED_RUN.findall(text):
        for length in range(2, 7):
            yield from (run[start : start + length] for start in range(len(run) - length + 1))
    words: list[str] = []
    for word in _TOKEN.findall(_UNSPACED_RUN.sub("\n", text)):
        if len(word) == 1 and word.isupper():
            continue
        if words and word in PARTICLES:
            words.append(word)
        elif not word or word.islower() or word.casefold() in _NOT_NAMES:
            words.clear()
        else:
            words = [*words[-3:], word]
            for start, first in enumerate(words[:-1]):
                if first not in PARTICLES:
                    yield " ".join(words[start:])
