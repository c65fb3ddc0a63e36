"""Cases of people who share a field, made from corpora whose people mostly do not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from benchmarks.accuracy.mentions import NAME, SURNAME, Labelled
from clusterer.text.names import NameFinder, nicknames, proper_spans
from clusterer.text.sentences import sentences
from crawler.store.records import Case, Kind, Page, Result

_MOST_RESULTS = 60


def in_one_field(case: Case, field: Sequence[Result], finder: NameFinder, random: Random) -> Case:
    """Every page is mixed with sentences and links of the `field`, whoever it is about.

    `finder` finds the name that the field's own pages were found by, which is left out.
    """
    lines = [line for result in field for line in sentences("\n".join(_content(result.page)))[:80]]
    lines = [
        line for line in dict.fromkeys(lines) if 30 < len(line) < 300 and not finder.find(line, 1)
    ]
    lines = random.sample(lines, min(len(lines), random.choice([100, 300, 1000])))
    links = [link for result in field for link in result.page.links[:20]]
    related = [each for result in field for each in result.related.get(Kind.PPR8, ())]
    rate = random.uniform(0.3, 2)

    def change(result: Result) -> Result:
        blocks, own_rate = [], rate * random.uniform(0.5, 1.5)
        for line in sentences("\n".join(_content(result.page)))[:150] if lines else ():
            words = line.split(" ")
            while random.random() < own_rate / (1 + own_rate):
                # A piece within the line, so that the field's words stand by the name too.
                other = random.choice(lines).split(" ")
                start = random.randrange(len(other))
                words.insert(random.choice([0, len(words)]), " ".join(other[start : start + 10]))
            blocks.append(" ".join(words))
        added = random.sample(links, min(len(links), random.randint(0, 12)))
        page = replace(
            result.page,
            blocks=tuple(blocks),
            frame_blocks=frozenset(),
            links=tuple(dict.fromkeys([*result.page.links, *added])),
        )
        shared = tuple(random.sample(related, min(len(related), 3)))
        return replace(result, page=page, related={**result.related, Kind.IMPORTED: shared})

    return replace(case, results=tuple(map(change, case.results)))


def colleagues(case: Case, random: Random) -> Labelled:
    """Other people whom a case's pages name, all given one name. A page goes to one of them."""
    finder = NameFinder(case.name)
    naming = defaultdict[str, set[int]](set)
    for at, result in enumerate(case.results):
        text = "\n".join(_content(result.page))[:50_000]
        for other in {text[start:end] for start, end in proper_spans(text)}:
            given, *rest = other.split()
            if (
                len(rest) == 1
                and nicknames(given.lower())
                and not any(map(finder.is_name_word, rest))
            ):
                naming[other].add(at)
    by_fame = sorted(naming, key=lambda other: (-len(naming[other]), other))
    tiers = (by_fame[:10], 4), (by_fame[10:100], 10), (by_fame[100:], 8)
    results: list[Result] = []
    people, used = {}, set[int]()
    for other in (o for tier, many in tiers for o in random.sample(tier, min(many, len(tier)))):
        pages = sorted(naming[other] - used)[: min(20, _MOST_RESULTS - len(results))]
        if 2 * len(pages) > min(len(naming[other]), 20):
            people[other] = frozenset(case.results[at].rank for at in pages)
            results += [_renamed(case.results[at], other) for at in pages]
            used |= naming[other]
    return Labelled(Case(NAME, tuple(results)), tuple(people.values()), tuple(people))


def _renamed(result: Result, name: str) -> Result:
    def rename(text: str) -> str:
        return text.replace(name, NAME).replace(name.split()[1], SURNAME)

    page = result.page
    page = replace(page, title=rename(page.title), blocks=tuple(map(rename, page.blocks)))
    return Result(result.rank, result.url, "", "", replace(page, description="", metadata=""))


def _content(page: Page) -> list[str]:
    return [block for at, block in enumerate(page.blocks) if at not in page.frame_blocks]
