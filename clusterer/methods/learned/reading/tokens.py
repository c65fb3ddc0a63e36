"""The words of some passages in one language, as arrays."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from clusterer.methods.learned.network import Array, Indices, Mask
from clusterer.methods.learned.reading.bags import Keys, key_of
from clusterer.methods.learned.reading.passages import ADDRESS, Passage
from clusterer.text.names import NameFinder, fold, sound_key
from clusterer.text.names.spelling import ACCENTS
from clusterer.text.rarity import RAREST, rarities
from namesakes.naming import UNSPACED

_SPLIT = re.compile(rf"([^\W_{UNSPACED}]+(?:[{ACCENTS}\u0900-\u0963]+[^\W_]*)*|[{UNSPACED}])")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_BREAK = re.compile(r"[\n|;!?•·…。]|\.\.| - ")
#: The distance from the name of an address, of related pages, and at most of anything.
FAR = 5000
#: Outside English, the letters of a word that are kept, so that its inflections match.
_STEM_LENGTH = 6
_LONGEST_WORD = 40


@dataclass(frozen=True, slots=True)
class Tokens:
    """Each array has an element for each word of each passage, in order."""

    passage: Indices
    part: Indices
    start: Indices
    end: Indices
    #: Characters from the nearest mention of the name, negative before it.
    offset: Indices
    #: Numbers that rise at each new line, and at each new clause.
    line: Indices
    clause: Indices
    #: Checksums of the stem and of the sound. Both are 0 for a word of the name.
    stem: Keys
    sound: Keys
    rarity: Array
    length: Indices
    capital: Mask
    number: Mask


def read_tokens(passages: Sequence[Passage], finder: NameFinder, language: str) -> Tokens:
    """Each distinct word is looked up once, however many passages have it."""
    forms = defaultdict[str, int](count().__next__)
    gaps = defaultdict[str, int](count().__next__)
    read = [_split(passage, forms, gaps) for passage in passages]
    form, gap, part, start, end, offset = np.hstack(read)
    table = rarities(language)
    described = [_describe(spelt[:_LONGEST_WORD], finder, language, table) for spelt in forms]
    stem, sound, rarity, capital, number = np.array(described).reshape(-1, 5).T
    named = (offset == 0) | (stem == 0)[form]
    return Tokens(
        passage=np.repeat(np.arange(len(read)), [tokens.shape[1] for tokens in read]),
        part=part,
        start=start,
        end=end,
        offset=offset,
        line=np.cumsum(np.array(["\n" in between for between in gaps], bool)[gap]),
        clause=np.cumsum(np.array([bool(_BREAK.search(between)) for between in gaps], bool)[gap]),
        stem=stem.astype(np.uint32)[form] * ~named,
        sound=sound.astype(np.uint32)[form] * ~named,
        rarity=np.where(named, np.float32(3), rarity.astype(np.float32)[form]),
        length=end - start,
        capital=capital.astype(bool)[form],
        number=number.astype(bool)[form],
    )


def _split(passage: Passage, forms: dict[str, int], gaps: dict[str, int]) -> Indices:
    """For each word: its form, what precedes it, its part of the passage, span and offset."""
    pieces = _SPLIT.split(f"\n{passage.text}")
    words = pieces[1::2]
    ends = np.cumsum(np.fromiter(map(len, pieces), np.intp, len(pieces))) - 1
    start, end = ends[:-1:2], ends[1::2]
    if not passage.text.isascii() and _UNSPACED.search(passage.text):
        # A script without spaces is read in overlapping pairs of characters.
        for at, (word, following) in enumerate(pairwise(pieces[1::2])):
            if not pieces[2 * at + 2] and _UNSPACED.match(word) and _UNSPACED.match(following):
                words[at], end[at] = word + following, end[at] + 1
    part = np.searchsorted(passage.ends, start, side="right")
    return np.stack(
        [
            np.fromiter(map(forms.__getitem__, words), np.intp, len(words)),
            np.fromiter(map(gaps.__getitem__, pieces[:-1:2]), np.intp, len(words)),
            part,
            start,
            end,
            np.where(part >= ADDRESS, FAR, passage.offsets(start, end).clip(-FAR, FAR)),
        ]
    )


def _describe(
    spelt: str, finder: NameFinder, language: str, table: dict[str, float]
) -> tuple[int, int, float, bool, bool]:
    """The keys of its stem and its sound, its rarity, and whether it is capitalised or a number."""
    word, capital = fold(spelt), spelt[0].isupper()
    if word.isdigit():
        # The table counts all numbers of one length together.
        return key_of(word), key_of(f"~{word}"), min(RAREST, 1.0 + 0.9 * len(word)), False, True
    if len(word) < 2 and not _UNSPACED.match(word):
        return 1, 1, 0, capital, False
    if word in finder.words or (not spelt[0].islower() and finder.is_name_word(spelt)):
        return 0, 0, 0, capital, False
    if language == "en":
        stem = word = singular(word, table)
    else:
        stem = word[: max(4, min(len(word) - 1, _STEM_LENGTH))]
    # In English, only a name is likely to sound the same in another language.
    sound = key_of(f"~{sound_key(spelt)}") if capital or language != "en" else 0
    return key_of(stem), sound, table.get(word, RAREST), capital, False


def singular(word: str, table: dict[str, float]) -> str:
    """The singular of an English word, where that is a known word."""
    if word[-1:] == "s" and len(word) > 4 and word[-2] not in "siu":
        singular = f"{word[:-3]}y" if word.endswith("ies") else word[:-1]
        if table.get(singular, RAREST) < min(table.get(word, RAREST) + 1, RAREST):
            return singular
    return word
