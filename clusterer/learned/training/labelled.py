"""A case with its gold, and the ways of making one such case from others."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from clusterer.names import Form, NameFinder
from clusterer.weps import RankClusters
from crawler.store.records import Case, Result


@dataclass(frozen=True, slots=True)
class Labelled:
    """Results that the gold does not place are clustered, but not scored or learned from."""

    case: Case
    gold: RankClusters
    #: The conditions that it was derived under. None for a case as it was given.
    conditions: tuple[str, ...] = ()

    @property
    def placed(self) -> frozenset[int]:
        return frozenset[int]().union(*self.gold)

    @property
    def has_text(self) -> bool:
        """Most of the placed results have a page."""
        read = {result.rank for result in self.case.results if result.page.blocks}
        return 2 * len(read & self.placed) > len(self.placed)

    def keeping(self, ranks: Collection[int]) -> "Labelled":
        """With only these results."""
        kept = frozenset(ranks)
        results = tuple(result for result in self.case.results if result.rank in kept)
        gold = tuple(person & kept for person in self.gold if person & kept)
        return replace(self, case=replace(self.case, results=results), gold=gold)

    def changing(self, change: Callable[[Result], Result]) -> "Labelled":
        """With each result changed."""
        return replace(self, case=replace(self.case, results=tuple(map(change, self.case.results))))


def merged(parts: Sequence[Labelled]) -> Labelled:
    """One case under the first name, as if the others' people bore it too."""
    name = parts[0].case.name
    results: list[Result] = []
    gold: list[frozenset[int]] = []
    for part in parts:
        case = part.changing(_renamer(part.case.name, name)).case if results else part.case
        ranks = defaultdict[int, int](int)
        for result in case.results:
            ranks[result.rank] = len(results)
            results.append(replace(result, rank=len(results)))
        gold += [frozenset(ranks[rank] for rank in person) for person in part.gold]
    return replace(
        parts[0], case=replace(parts[0].case, name=name, results=tuple(results)), gold=tuple(gold)
    )


def rewritten(result: Result, rewrite: Callable[[str], str]) -> Result:
    """With all of its text changed by a function that keeps line breaks."""
    page = result.page
    fields = (result.title, result.snippet, page.title, page.description, page.metadata)
    title, snippet, own_title, description, metadata = map(rewrite, fields)
    blocks = tuple(rewrite("\n".join(page.blocks)).split("\n")) if page.blocks else ()
    page = replace(page, title=own_title, description=description, metadata=metadata, blocks=blocks)
    return replace(result, title=title, snippet=snippet, page=page)


def replace_mentions(text: str, finder: NameFinder, by: Callable[[Form, str], str]) -> str:
    """The text with each mention replaced, given its form and its wording."""
    pieces, done = [], 0
    for mention in finder.find(text):
        pieces += [text[done : mention.start], by(mention.form, mention.text)]
        pieces.append("\n" * mention.text.count("\n"))
        done = mention.end
    return "".join([*pieces, text[done:]])


def _renamer(old: str, new: str) -> Callable[[Result], Result]:
    finder, (given, *_), (*_, surname) = NameFinder(old), new.split(), new.split()
    swaps = {old.split()[0].lower(): given, old.split()[-1].lower(): surname}
    either = re.compile("|".join(map(re.escape, swaps)), re.I)

    def mention(form: Form, text: str) -> str:
        if form is Form.SURNAME:
            return surname
        first = given if form is Form.FULL else f"{given[0]}."
        middle = [m.middle for m in finder.find(text, 1)]
        return " ".join([first, *(word.title() for words in middle for word in words), surname])

    def address(url: str) -> str:
        return either.sub(lambda word: swaps.get(word[0].lower(), word[0]).lower(), url)

    def text(original: str) -> str:
        renamed = replace_mentions(original, finder, mention)
        return either.sub(lambda word: swaps.get(word[0].lower(), word[0]), renamed)

    def rename(result: Result) -> Result:
        result = rewritten(result, text)
        page = replace(
            result.page,
            url=address(result.page.url),
            links=tuple(map(address, result.page.links)),
            emails=tuple(map(address, result.page.emails)),
        )
        return replace(result, page=page, related={})

    return rename
