"""A case with its gold, and the ways of making one such case from others."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from clusterer.evaluation.weps import RankClusters
from clusterer.text.names import Form, Mention, NameFinder
from crawler.store.cases import case_names, load_case
from crawler.store.database import Store
from crawler.store.records import Case, Result
from namesakes.naming import name_key


@dataclass(frozen=True, slots=True)
class Labelled:
    """Results that the gold does not place are clustered, but not scored or learned from."""

    case: Case
    gold: RankClusters
    #: The conditions that it was derived under, in order. Empty for a case as it was given.
    conditions: tuple[str, ...] = ()

    @property
    def placed(self) -> frozenset[int]:
        return frozenset[int]().union(*self.gold)

    @property
    def main(self) -> frozenset[int]:
        """The person with the most results."""
        return max(self.gold, key=len)

    @property
    def has_text(self) -> bool:
        """Most of the placed results have a page."""
        read = {result.rank for result in self.case.results if result.page.blocks}
        return 2 * len(read & self.placed) > len(self.placed)

    def under(self, condition: str) -> "Labelled":
        """Marked as derived under one more condition."""
        return replace(self, conditions=(*self.conditions, condition))

    def keeping(self, ranks: Collection[int]) -> "Labelled":
        """With only these results."""
        kept = frozenset(ranks)
        results = tuple(result for result in self.case.results if result.rank in kept)
        gold = tuple(person & kept for person in self.gold if person & kept)
        return replace(self, case=replace(self.case, results=results), gold=gold)

    def sample(self, size: int, random: Random) -> "Labelled":
        """With at most this many of the placed results."""
        return self.keeping(random.sample(sorted(self.placed), min(size, len(self.placed))))

    def changing(self, change: Callable[[Result], Result]) -> "Labelled":
        """With each result changed."""
        return replace(self, case=replace(self.case, results=tuple(map(change, self.case.results))))


def read_labelled(store: Store, gold: dict[str, RankClusters]) -> list[Labelled]:
    """The stored cases that the gold, which is by `name_key`, places some result of."""
    cases = (load_case(store, name) for name in case_names(store) if name_key(name) in gold)
    labelled = (
        Labelled(case, gold[name_key(case.name)]).keeping([result.rank for result in case.results])
        for case in cases
    )
    return [case for case in labelled if case.gold]


def merged(parts: Sequence[Labelled]) -> Labelled:
    """One case under the first name, as if the others' people bore it too."""
    first = parts[0].case
    results: list[Result] = []
    gold: list[frozenset[int]] = []
    for part in parts:
        case = part.changing(_renamer(part.case.name, first.name)).case if results else part.case
        ranks = {result.rank: at for at, result in enumerate(case.results, len(results))}
        results += [replace(result, rank=ranks[result.rank]) for result in case.results]
        gold += [frozenset(ranks[rank] for rank in person) for person in part.gold]
    return Labelled(replace(first, results=tuple(results)), tuple(gold))


def rewritten(result: Result, rewrite: Callable[[str], str]) -> Result:
    """With all of its text changed by a function that keeps line breaks."""
    page = result.page
    fields = (result.title, result.snippet, page.title, page.description, page.metadata)
    title, snippet, own_title, description, metadata = map(rewrite, fields)
    blocks = tuple(rewrite("\n".join(page.blocks)).split("\n")) if page.blocks else ()
    page = replace(page, title=own_title, description=description, metadata=metadata, blocks=blocks)
    return replace(result, title=title, snippet=snippet, page=page)


def replace_mentions(text: str, finder: NameFinder, by: Callable[[Mention], str]) -> str:
    """The text with each mention replaced, and as many lines as before."""
    pieces, done = [], 0
    for mention in finder.find(text):
        pieces += [text[done : mention.start], by(mention), "\n" * mention.text.count("\n")]
        done = mention.end
    return "".join([*pieces, text[done:]])


def _renamer(old: str, new: str) -> Callable[[Result], Result]:
    finder, given, surname = NameFinder(old), new.split()[0], new.split()[-1]
    swaps = {old.split()[0].lower(): given, old.split()[-1].lower(): surname}
    either = re.compile("|".join(map(re.escape, swaps)), re.I)

    def mention(found: Mention) -> str:
        first = {Form.FULL: [given], Form.INITIALS: [f"{given[0]}."], Form.SURNAME: []}[found.form]
        return " ".join([*first, *map(str.title, found.middle), surname])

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
        return replace(result, page=page)

    return rename
