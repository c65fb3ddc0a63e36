"""Copies of labelled cases under other conditions, so that a model learns more than one corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from clusterer.methods.learned.training import texts
from clusterer.methods.learned.training.labelled import Labelled, merged
from clusterer.text.rarity import WORDS, rarities

SNIPPETS = "snippets only"
PLAIN = "long plain text"
LEMMAS = "lemmatised, name removed"
TOPICS = "topics in common"
COLLEAGUES = "colleagues under one name"
RELATED = "text of related pages"
THINNED = "main person thinned out"
MERGED = "names merged"
FIELD = "names of one field merged"
FEW = "a few well-known people"
FIVE = "5 results"
TWENTY = "20 results"
ONE = "one person"
DIFFERENT = "all different people"
CONDITIONS = (
    *(SNIPPETS, PLAIN, LEMMAS, TOPICS, COLLEAGUES, RELATED),
    *(THINNED, MERGED, FIELD, FEW, FIVE, TWENTY, ONE, DIFFERENT),
)

_TEXTS = {
    SNIPPETS: texts.as_snippets,
    PLAIN: texts.as_plain_text,
    LEMMAS: texts.as_lemmas,
    TOPICS: texts.with_common_topics,
    RELATED: texts.with_related_text,
}
#: A case with fewer labelled results has too little to derive from.
FEWEST = 10


def derive(cases: Sequence[Labelled]) -> Iterator[Labelled]:
    """Every derived copy. Only these cases are drawn on, so give it one fold at a time."""
    for has_text in (True, False):
        alike = [case for case in cases if case.has_text == has_text and len(case.placed) >= FEWEST]
        subjects = {case.case.name: _subject(case) for case in alike}
        for case in alike:
            own = subjects[case.case.name]
            others = [other for other in alike if other is not case]
            others.sort(key=lambda other: -len(own & subjects[other.case.name]))
            yield from _copies(case, others, Random(case.case.name))


def share(case: Labelled) -> float:
    """How much a case counts in training."""
    size = min(1, len(case.placed) / 30)
    if not case.conditions:
        return 5 * max(size, 0.3)
    if case.conditions in ((THINNED, MERGED), (FIELD,), (FEW,)):
        return 2 * size
    return size * (0.4 if is_cramped(case) and LEMMAS in case.conditions else 1)


def is_cramped(case: Labelled) -> bool:
    """Its different people were made to have much in common. Only the second pass can cope."""
    return COLLEAGUES in case.conditions or TOPICS in case.conditions


def is_typical(case: Labelled) -> bool:
    """It is of a usual size and mix, and so is worth distorting and calibrating on."""
    return case.conditions in ((), (THINNED,), (FIELD,), (FEW,), (TWENTY,)) or (
        case.conditions[:2] == (THINNED, MERGED) and not is_cramped(case)
    )


def _copies(case: Labelled, others: Sequence[Labelled], random: Random) -> Iterator[Labelled]:
    """`others` start with the name whose main person is most like this one's."""
    sources = [case]
    yield _thinned(case, random).under(THINNED)
    yield replace(case, gold=(case.main,)).sample(random.randint(3, 60), random).under(ONE)
    if others:
        yield merged([case, random.choice(others)]).under(MERGED)
        yield merged([_thinned(part, random) for part in (case, others[0])]).under(FIELD)
        for parts in ([case, *others[:2]], [case, *random.sample(others, min(len(others), 3))]):
            if (few := _few(parts, random)) and len(few.gold) > 1:
                yield few.under(FEW)
    if others and case.has_text:
        # Full pages of a very ambiguous name are what labelled corpora have least of.
        parts = [case, *random.sample(others, min(len(others), random.randint(2, 4)))]
        crowd = merged([_thinned(part.keeping(part.placed), random) for part in parts])
        sources.append(crowd.under(THINNED).under(MERGED))
        yield sources[-1]
    if case.has_text and len((colleagues := texts.colleagues(case, others, random)).gold) > 2:
        yield colleagues.under(COLLEAGUES)
        yield texts.as_lemmas(colleagues.under(COLLEAGUES), others, random).under(LEMMAS)
    for source in sources:
        yield source.sample(5, random).under(FIVE)
        yield source.sample(20, random).under(TWENTY)
        if len((different := _different(source, random)).gold) > 2:
            yield different.under(DIFFERENT)
        for condition, change in _TEXTS.items() if case.has_text else ():
            copy = change(source, others, random).under(condition)
            yield copy
            if condition == TOPICS and source is not case:
                yield texts.as_lemmas(copy, others, random).under(LEMMAS)


def _thinned(case: Labelled, random: Random) -> Labelled:
    main = sorted(case.main)
    kept = min(len(main), random.choice([2, 4, 6, 10, 15, 25]))
    dropped = random.sample(main, len(main) - kept)
    return case.keeping({result.rank for result in case.case.results}.difference(dropped))


def _few(parts: Sequence[Labelled], random: Random) -> Labelled | None:
    """A few people with three to ten results each."""
    chosen = []
    for part in parts:
        people = [sorted(person) for person in _sole(part) if len(person) >= 3]
        people = sorted(people, key=len, reverse=True)[: random.randint(1, 2)]
        kept = [random.sample(person, min(len(person), random.randint(3, 10))) for person in people]
        chosen += [part.keeping([rank for person in kept for rank in person])] if kept else []
    return merged(chosen[: random.randint(2, 4)]) if chosen else None


def _sole(case: Labelled) -> list[frozenset[int]]:
    """For each person, the results that are about nobody else."""
    return [person.difference(*(p for p in case.gold if p is not person)) for person in case.gold]


def _subject(case: Labelled) -> set[str]:
    """The uncommon words that recur in the main person's results."""
    results, rarity = case.keeping(case.main).case.results, rarities()
    said = (f"{r.title} {r.snippet} {' '.join(r.page.blocks)[:3000]}".lower() for r in results)
    counts = Counter(word for text in said for word in sorted(set(WORDS.findall(text))))
    return set([word for word, _ in counts.most_common() if rarity.get(word, 0) > 4][:100])


def _different(case: Labelled, random: Random) -> Labelled:
    return case.keeping([random.choice(sorted(person)) for person in _sole(case) if person])
