"""Copies of labelled cases under other conditions, so that a model learns more than one corpus."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from clusterer.learned.training.frames import framed
from clusterer.learned.training.labelled import Labelled, merged, replace_mentions, rewritten
from clusterer.names import NameFinder
from crawler.store.records import Kind, Page, Related, Result, Status

SNIPPETS = "snippets only"
PLAIN = "long plain text"
BARE = "lemmatised, name removed"
FRAMES = "modern frames"
RELATED = "text of related pages"
THINNED = "main person thinned"
MERGED = "names merged"
FIVE, TWENTY, LARGE = "5 results", "20 results", "500 results"
ONE = "one person"
DIFFERENT = "all different"
CONDITIONS = (
    *(SNIPPETS, PLAIN, BARE, FRAMES, RELATED, THINNED, MERGED),
    *(FIVE, TWENTY, LARGE, ONE, DIFFERENT),
)

#: A case with fewer labelled results has nothing to derive from.
_FEWEST = 10
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|(?<!s)s)\b")

Change = Callable[[Labelled, Sequence[Labelled], Random], Labelled]


def derive(cases: Sequence[Labelled]) -> Iterator[Labelled]:
    """Every derived copy. Only these cases are drawn on, so give it one fold at a time."""
    for has_text in (True, False):
        alike = [c for c in cases if c.has_text == has_text and len(c.placed) >= _FEWEST]
        for case in alike:
            others = [other for other in alike if other is not case]
            yield from _copies(case, others, Random(case.case.name))
        if sum(len(case.case.results) for case in alike) > 300:
            yield _under(LARGE, _sample(merged(alike), 500, Random(0), placed=False))


def _copies(case: Labelled, others: Sequence[Labelled], random: Random) -> Iterator[Labelled]:
    sources = [case]
    yield _under(THINNED, _thinned(case, random))
    yield _under(ONE, case.keeping(_sample(_main(case), random.randint(3, 60), random).placed))
    if others:
        yield _under(MERGED, merged([case, random.choice(others)]))
    if others and case.has_text:
        # Full pages of a very ambiguous name are what labelled corpora have least of.
        parts = [case, *random.sample(others, min(len(others), random.randint(2, 4)))]
        crowd = merged([_thinned(part.keeping(part.placed), random) for part in parts])
        sources.append(_under(MERGED, _under(THINNED, crowd)))
        yield sources[-1]
    for source in sources:
        yield _under(FIVE, _sample(source, 5, random))
        yield _under(TWENTY, _sample(source, 20, random))
        if len((different := _different(source, random)).gold) > 2:
            yield _under(DIFFERENT, different)
        for condition, change in _TEXT.items() if case.has_text else ():
            yield _under(condition, change(source, others, random))


def _under(condition: str, case: Labelled) -> Labelled:
    return replace(case, conditions=(*case.conditions, condition))


def _sample(case: Labelled, size: int, random: Random, *, placed: bool = True) -> Labelled:
    ranks = sorted(case.placed) if placed else [result.rank for result in case.case.results]
    return case.keeping(random.sample(ranks, min(size, len(ranks))))


def _main(case: Labelled) -> Labelled:
    person = max(case.gold, key=len)
    return replace(case, gold=(person,))


def _thinned(case: Labelled, random: Random) -> Labelled:
    main = sorted(max(case.gold, key=len))
    kept = min(len(main), random.choice([2, 4, 6, 10, 15, 25]))
    dropped = set(random.sample(main, len(main) - kept))
    return case.keeping({result.rank for result in case.case.results} - dropped)


def _different(case: Labelled, random: Random) -> Labelled:
    own = (person.difference(*(p for p in case.gold if p is not person)) for person in case.gold)
    return case.keeping([random.choice(sorted(person)) for person in own if person])


def _snippets(case: Labelled, _: Sequence[Labelled], random: Random) -> Labelled:
    finder = NameFinder(case.case.name)

    def change(result: Result) -> Result:
        text = " ".join(result.page.blocks)
        starts = [mention.start for mention in finder.find(text, 20) if mention.full][:4]
        chosen = sorted(random.sample(starts, min(2, len(starts))))
        reach = 90 // max(len(chosen), 1)
        cuts = (text[max(0, at - reach + 10) : at + reach + 25].split()[1:-1] for at in chosen)
        snippet = result.snippet or " ... ".join(map(" ".join, cuts))
        title = result.title or result.page.title[:70]
        return Result(
            result.rank, result.url, title, snippet, Page(result.page.url, Status.PENDING)
        )

    return case.changing(change)


def _plain(case: Labelled, others: Sequence[Labelled], random: Random) -> Labelled:
    """Like an archive of articles: most are about other things too, and some about the same."""
    finder = NameFinder(case.case.name)
    asides = [prose for other in others for prose in _prose(other) if len(prose) > 1000]
    asides = random.sample(asides, min(len(asides), len(case.placed) // 2 + 1))

    def change(result: Result) -> Result:
        named = iter([case.case.name] * random.randint(1, 2))
        text = replace_mentions(_content(result.page), finder, lambda *_: next(named, "they"))
        at = max(text.find(case.case.name), 0)
        aside = random.choice(asides)[:5000] if asides and random.random() < 0.5 else ""
        cut = aside.find(". ", random.randrange(len(aside) + 1)) + 1
        parts = (aside[:cut], text[max(0, at - 2500) : at + 3500], aside[cut:])
        return _archived(result, " ".join(parts))

    return case.keeping(case.placed).changing(change)


def _bare(case: Labelled, _: Sequence[Labelled], random: Random) -> Labelled:
    finder = NameFinder(case.case.name)
    reach = random.choice([300, 1000, 3000])

    def change(result: Result) -> Result:
        text = _content(result.page)
        at = next((mention.start for mention in finder.find(text, 1)), 0)
        text = replace_mentions(text[max(0, at - reach) : at + reach], finder, lambda *_: "")
        words = (word for word in re.findall(r"\w+", text.lower()) if word not in finder.words)
        return _archived(result, _ENDING.sub("", " ".join(words)))

    return case.keeping(case.placed).changing(change)


def _related(case: Labelled, others: Sequence[Labelled], random: Random) -> Labelled:
    """A third of the pages become related pages of the rest, which keep only their snippets."""
    finder = NameFinder(case.case.name)
    ranks = set(random.sample(sorted(case.placed), len(case.placed) // 3))
    outside = {
        result.rank: rewritten(
            result, lambda text: replace_mentions(text, finder, lambda *_: "")
        ).page
        for result in case.case.results
        if result.rank in ranks
    }
    strays = [result.page for other in others for result in other.case.results]
    strays = [*random.sample(strays, min(len(strays), 150)), *outside.values()]

    def change(result: Result) -> Result:
        own = sorted(ranks & set[int]().union(*(p for p in case.gold if result.rank in p)))
        pages = [outside[rank] for rank in random.sample(own, min(len(own), random.randint(0, 2)))]
        pages += random.sample(strays, random.randint(0, 2))
        related = tuple(Related(page.url, 1, page) for page in pages)
        return replace(result, related={Kind.IMPORTED: related})

    return _snippets(case.keeping(case.placed - ranks), others, random).changing(change)


def _content(page: Page) -> str:
    return " ".join(block for at, block in enumerate(page.blocks) if at not in page.frame_blocks)


def _prose(case: Labelled) -> Iterator[str]:
    for result in case.case.results:
        yield " ".join(block for block in result.page.blocks if len(block) > 150)


def _archived(result: Result, text: str) -> Result:
    url = f"http://archive.test/{result.rank}"
    blocks = (" ".join(text.split()),) if text.strip() else ()
    return Result(result.rank, url, "", "", Page(url, Status.OK, blocks=blocks))


_TEXT: dict[str, Change] = {
    SNIPPETS: _snippets,
    PLAIN: _plain,
    BARE: _bare,
    FRAMES: lambda case, _, random: framed(case, random),
    RELATED: _related,
}
