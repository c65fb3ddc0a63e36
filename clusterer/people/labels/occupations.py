"""Which occupations a text gives to the person, rather than to others on the page."""

import re
from collections.abc import Sequence

from clusterer.people.labels.vocabulary import CAPITALISED, listed
from clusterer.text.names import Mention

_OCCUPATIONS, _VAGUE, _SURNAMES = listed("occupations"), listed("vague"), listed("surnames")
_QUALIFIERS = listed("qualifiers")
_SPECIALIST = ("ologist", "ographer", "therapist")
_SPELLINGS = {"ceo": "CEO", "cfo": "CFO", "cto": "CTO", "phd": "PhD", "tv": "TV"}

_WORD = re.compile(r"[^\W\d_]+(?:'s)?")
_FULL_NAME = re.compile(rf":? {CAPITALISED}(?: [A-Z]\.)? {CAPITALISED}")
_SUBJECT = re.compile(
    r" of ((?!the)[A-Za-z]{3,}(?: [A-Za-z]+(?:ics|ogy|ing|nces?|ory|ies|ure|try))?)"
)
# What may stand between a name and its own occupation: "Jane Hunter, who is a retired oboist".
_APPOSITION = re.compile(
    r"(?: ?\([^)]{0,60}\))?(?:,? (?:Ph\.?D|M\.?D|Jr|Sr)\.?)?(?:,? \d\d)?"
    r"(?:(?:,| ?[-–—|:·(\n]|,? (?:who )?(?:is|was|became|works as|has been)) ?)"
    r"(?:(?!(?:by|with|to|for|of|from|said|not|his|her)\b)[\w'’-]+ ){0,5}"
)
#: In characters: how far from the name an occupation may still be the person's.
_BEFORE, _AFTER = 30, 90


def is_occupation(word: str) -> bool:
    """The word is in lower case."""
    return word in _OCCUPATIONS or (word.endswith(_SPECIALIST) and word != "apologist")


def occupations(text: str, mentions: Sequence[Mention]) -> dict[str, float]:
    """Each with a weight: 1 if it is put beside the name, and less if it is only near."""
    found: dict[str, float] = {}
    for word in _WORD.finditer(text):
        if not is_occupation(word[0].lower()):
            continue
        weight = max((_attachment(text, word, mention) for mention in mentions), default=0)
        if weight and not _is_anothers(text, word, mentions):
            phrase = _in_full(text, word)
            found[phrase] = max(found.get(phrase, 0), weight * (0.6 if phrase in _VAGUE else 1))
    return found


def _attachment(text: str, word: re.Match[str], mention: Mention) -> float:
    if word.end() <= mention.start:
        gap = text[word.end() : mention.start]
        return 1 if gap in (" ", ", ", ": ", " Dr ", " Dr. ") else 0.2 * (len(gap) < _BEFORE)
    if not 0 <= word.start() - mention.end < _AFTER or text.startswith(("'s", "’s"), mention.end):
        return 0
    return 1 if _APPOSITION.fullmatch(text, mention.end, word.start()) else 0.3


def _is_anothers(text: str, word: re.Match[str], mentions: Sequence[Mention]) -> bool:
    """It is someone else's title or surname, as in "Mayor Tom Smith" and "Ann Weaver"."""
    previous = text[max(0, word.start() - 20) : word.start()].split(" ")[-2:][0]
    if word[0].lower() in _SURNAMES and word[0].istitle() and previous.istitle():
        return True
    named = _FULL_NAME.match(text, word.end())
    return bool(named) and not any(0 <= m.start - word.end() < 8 for m in mentions)


def _in_full(text: str, word: re.Match[str]) -> str:
    """With its qualifiers, and a professor's subject."""
    words = [word[0].lower()]
    earlier = text[max(0, word.start() - 30) : word.start()].lower().split(" ")[:-1]
    while earlier and len(words) < 3:
        qualifier = earlier.pop().rpartition("\n")[2]
        if qualifier not in _QUALIFIERS and (qualifier, words[0]) != ("real", "estate"):
            break
        words.insert(0, qualifier)
    if words[-1] == "professor" and (subject := _SUBJECT.match(text, word.end())):
        words += ["of", subject[1].lower()]
    return " ".join(_SPELLINGS.get(each, each) for each in words)
