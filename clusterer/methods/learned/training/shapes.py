"""Cases of every shape, dealt from labelled ones, so that a model expects no one mix of people."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from clusterer.methods.learned.reading.bags import EMPTY, bag_of
from clusterer.methods.learned.reading.profiles import Profile, read_profiles
from clusterer.methods.learned.training.examples import Example, People
from crawler.store.records import Case, Page, Result, Status

#: How many results each person is to have, given a source of random numbers.
SHAPES: dict[str, Callable[[Random], list[int]]] = {
    "one person": lambda random: [random.randint(3, 40)],
    "all strangers": lambda random: [1] * random.randint(4, 40),
    "two or three results": lambda random: random.choice([[2], [1, 1], [2, 1], [1, 1, 1], [3]]),
    "a handful": lambda random: [random.randint(1, 3) for _ in range(random.randint(2, 5))],
    "a few well-known people": lambda random: [
        random.randint(3, 12) for _ in range(random.randint(2, 7))
    ],
    "one main person": lambda random: [
        random.randint(10, 60),
        *random.choices([1, 1, 1, 2, 4], k=random.randint(2, 15)),
    ],
    "a crowd": lambda random: random.choices([1, 1, 1, 2, 3, 5, 9, 20], k=random.randint(12, 30)),
}
#: Each case gives this many of the shapes.
_SHAPES_A_CASE = 3
#: This share of the new cases get results that say nothing, and this share get middle names.
_WITH_BLANKS, _WITH_MIDDLE_NAMES = 0.3, 0.2


def reshaped(examples: Sequence[Example]) -> Iterator[Example]:
    """New cases, each drawn from a few that have one source, fold and kind of text."""
    alike = defaultdict(list)
    for example in examples:
        if example.share:
            alike[example.source, example.fold, example.shape].append(example)
    for key, group in alike.items():
        random = Random(str(key))
        for example in group:
            for shape in random.sample(list(SHAPES), _SHAPES_A_CASE):
                sizes = sorted(SHAPES[shape](random), reverse=True)
                others = random.sample(
                    group, min(len(group), len(sizes) // 8 + random.randint(0, 1))
                )
                dealt = _dealt(_together([example, *others]), sizes, random)
                if random.random() < _WITH_BLANKS:
                    dealt = _with_blanks(dealt, random)
                if random.random() < _WITH_MIDDLE_NAMES:
                    dealt = _with_middle_names(dealt, random)
                if len(dealt.profiles) > 1:
                    yield replace(dealt, shape=", ".join(filter(None, [example.shape, shape])))


def without_walk(example: Example) -> Example:
    """As if it had been crawled with `--k 0`."""
    profiles = [
        replace(profile, bags=profile.bags | {"related pages": EMPTY, "related words": EMPTY})
        for profile in example.profiles
    ]
    return replace(example, profiles=profiles, shape="no walk")


def _with_middle_names(example: Example, random: Random) -> Example:
    """As namesakes have. People who were given a made-up name have lost theirs."""
    if any(profile.traits["has a middle name"] for profile in example.profiles):
        return example
    names = {people: random.randrange(100) for people in example.people}
    used, spelt_out = random.uniform(0.15, 1), random.random()

    def named(profile: Profile, people: People) -> Profile:
        if random.random() > used or not profile.traits["named in full"]:
            return profile
        name = names[people] if random.random() > 0.01 else random.randrange(100)
        bags = {"middle initial": bag_of({str(name % 12): 1})}
        bags |= {"middle name": bag_of({str(name): 1})} if random.random() < spelt_out else {}
        traits = profile.traits | {"has a middle name": 1}
        return replace(profile, bags=profile.bags | bags, traits=traits)

    return replace(example, profiles=list(map(named, example.profiles, example.people)))


def _with_blanks(example: Example, random: Random) -> Example:
    """With results that give no more than the name. No gold has these, as none can place them."""
    blanks = random.choices(_blanks(), k=random.randint(1, 3))
    nobody = [frozenset({("blank", number)}) for number in range(len(blanks))]
    return replace(
        example, profiles=[*example.profiles, *blanks], people=[*example.people, *nobody]
    )


@cache
def _blanks() -> list[Profile]:
    name = "Ann Lee"
    pages = [
        Page("", Status.GONE),
        Page("", Status.OK, blocks=(name,)),
        Page("", Status.OK, title=name),
    ]
    return read_profiles(Case(name, tuple(Result(0, "", "", "", page) for page in pages)))


def _together(examples: Sequence[Example]) -> Example:
    """One case, as if all their people bore one name. A page that two have is kept once."""
    results = {
        (*profile.bags.get("address", EMPTY).keys[:1], profile.spellings.text[:40]): (
            profile,
            people,
        )
        for example in reversed(examples)
        for profile, people in zip(example.profiles, example.people, strict=True)
        if len(people) == 1
    }
    return replace(
        examples[0],
        profiles=[profile for profile, _ in results.values()],
        copies=(),
        people=[people for _, people in results.values()],
    )


def _dealt(example: Example, sizes: Sequence[int], random: Random) -> Example:
    """A person for each size, or the largest that is left."""
    clusters, kept = example.clusters, []
    for size in sizes[: len(clusters)]:
        cluster = random.choice([each for each in clusters if len(each) >= size] or clusters[:1])
        clusters.remove(cluster)
        kept += random.sample(cluster, min(size, len(cluster)))
    return example.keeping(kept)
