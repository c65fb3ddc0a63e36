"""The words and two-word phrases of a case, and where each stands in each result."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.network import Array, Indices
from clusterer.methods.learned.passages import FIELDS, RELATED, Passage
from clusterer.text.names import fold
from clusterer.text.rarity import RAREST, WORD, rarities

_SPLIT = re.compile(f"({WORD})")
_BREAK = re.compile(r"[\n|;!?•·…]|\.\.| - ")
#: Words commoner than this, such as "with" and "their", are passed over.
_STOP = 2.9
#: In characters. Farther from the name, only capitalised phrases are kept.
_PHRASE_REACH = 400
_FAR = 5000
#: Term 0 stands for the name itself, so that "Senator Jane Hunter" is a phrase.
_NAME = 0


@dataclass(frozen=True, slots=True)
class Terms:
    """A sparse table with an entry for each term of each result, sorted by result and term."""

    #: Of each passage.
    texts: list[str]
    #: Each word, as it is matched.
    words: list[str]
    #: For each term, its first and second word. They are equal for a single word.
    first: Indices
    second: Indices
    #: For each term, a row with a passage that has it, and where it starts and ends there.
    found: NDArray[np.int32]
    #: For each word.
    rarity: Array
    #: For each entry.
    result: Indices
    term: Indices
    count: Array
    #: Characters to the nearest mention of the name.
    distance: Array
    #: The sum over its occurrences of a weight that falls with distance.
    nearness: Array
    capitalised: Array
    #: A row for each of a passage's `FIELDS`: whether it occurs there.
    fields: NDArray[np.bool_]

    @property
    def size(self) -> int:
        return len(self.texts)

    def spell(self, term: int) -> str:
        """The term as one of the results writes it."""
        passage, start, end = self.found[term].tolist()
        return self.texts[int(passage)][start:end]


def read_terms(passages: Sequence[Passage], ignored: frozenset[str]) -> Terms:
    """The terms of the passages. `ignored` are the folded words of the name."""
    forms = defaultdict[str, int](count().__next__)
    gaps = defaultdict[str, int](count().__next__)
    read = [_tokens(passage, forms, gaps) for passage in passages]
    result = np.repeat(np.arange(len(read)), [tokens.shape[1] for tokens in read])
    form, gap, distance, field, start, end = np.hstack(read)

    numbers = {"": _NAME}
    word_of_form, rarity, table = [], [_STOP + 1], rarities()
    for spelt in forms:
        folded = fold(spelt)
        stem = "" if folded in ignored else _stem(folded, table)
        if stem not in numbers:
            numbers[stem] = len(numbers)
            rarity.append(_rarity(stem, table))
        word_of_form.append(numbers[stem])
    rarity_of = np.array(rarity, np.float32)
    word = np.where(distance == 0, _NAME, np.array(word_of_form, np.intp)[form])
    capital = np.array([spelt[0].isupper() for spelt in forms], bool)[form]
    clause = np.cumsum(np.array([bool(_BREAK.search(between)) for between in gaps], bool)[gap])

    kept = np.flatnonzero(rarity_of[word] > _STOP)
    left, right = kept[:-1], kept[1:]
    adjacent = (clause[left] == clause[right]) & (right - left <= 3) & (word[left] != word[right])
    adjacent &= (distance[left] < _PHRASE_REACH) | (capital[left] & capital[right])
    left, right = left[adjacent], right[adjacent]
    single = kept[word[kept] != _NAME]
    left, right = np.concatenate([single, left]), np.concatenate([single, right])

    keys, at, term = np.unique(
        word[left] * len(numbers) + word[right], return_index=True, return_inverse=True
    )
    found = np.column_stack([result[left[at]], start[left[at]], end[right[at]]]).astype(np.int32)
    cell = result[left] * len(keys) + term
    order = np.argsort(cell, kind="stable")
    left, right, cell = left[order], right[order], cell[order]
    starts = np.flatnonzero(np.diff(cell, prepend=-1))

    def total(values: NDArray[np.generic]) -> Array:
        return np.add.reduceat(values.astype(np.float32), starts)

    reach = np.minimum(distance[left], distance[right]).astype(np.float32)
    occurrences = total(np.ones(len(cell)))
    return Terms(
        [passage.text for passage in passages],
        list(numbers),
        first=keys // len(numbers),
        second=keys % len(numbers),
        found=found,
        rarity=rarity_of,
        result=result[left[starts]],
        term=term[order[starts]],
        count=occurrences,
        distance=np.minimum.reduceat(reach, starts),
        nearness=total(np.exp(reach / -150)),
        capitalised=total(capital[left] & capital[right]) / occurrences,
        fields=np.array([total(field[left] == each) > 0 for each in FIELDS]),
    )


def _tokens(passage: Passage, forms: dict[str, int], gaps: dict[str, int]) -> Indices:
    """For each word: its form, what precedes it, its distance from the name, field and span."""
    pieces = _SPLIT.split(f"\n{passage.text}")
    size = len(pieces) // 2
    ends = np.cumsum(np.fromiter(map(len, pieces), np.intp, len(pieces))) - 1
    start, end = ends[:-1:2], ends[1::2]
    field = np.searchsorted(passage.ends, start, side="right")
    distance = np.where(field >= RELATED, _FAR, passage.distances(start, end).clip(max=_FAR))
    return np.stack(
        [
            np.fromiter(map(forms.__getitem__, pieces[1::2]), np.intp, size),
            np.fromiter(map(gaps.__getitem__, pieces[:-1:2]), np.intp, size),
            distance,
            field,
            start,
            end,
        ]
    )


def _stem(word: str, table: dict[str, float]) -> str:
    """The singular, where it is a known word."""
    if word[-1:] == "s" and len(word) > 4 and word[-2] not in "siu":
        singular = f"{word[:-3]}y" if word.endswith("ies") else word[:-1]
        if table.get(singular, RAREST) < min(table.get(word, RAREST) + 1, RAREST):
            return singular
    return word


def _rarity(word: str, table: dict[str, float]) -> float:
    # The table counts all numbers of one length together.
    if word.isdigit():
        return min(RAREST, 1.0 + 0.9 * len(word))
    return table.get(word, RAREST) if len(word) > 1 or not word.isascii() else 0
