"""A label made of what a person's pages state: a role, and where they hold it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from clusterer.text.facts import Fact, FactKind, Facts
from clusterer.text.facts.affiliations import UNITS
from clusterer.text.facts.vocabulary import is_occupation, listed
from clusterer.text.names import fold
from clusterer.text.rarity import WORDS

_VAGUE = listed("vague")
_VERB = re.compile(r" (?:is|was|became|as|and(?= \w+ed\b)) ")
_PAST = frozenset({"worked", "taught", "joined", "lived"})
_LONGEST = 70
#: What a person's pages state must be on one in this many of them, or it may be a stray's.
_STRAY = 20


def stated_label(pages: Sequence[Facts], title: Callable[[], str]) -> str:
    """Such as "oboist, Tromsø Chamber Orchestra". Failing a role or an employer, the `title`."""
    if role := _role(pages):
        # Were two people wrongly joined, one's trade beside the other's firm would be false.
        held = [_held_with(page, role) for page in pages]
        setting = _first(held, FactKind.EMPLOYER) or _first(held, FactKind.PLACE)
        parts = [role, setting or _years([_life_with(page, role) for page in pages])]
    elif employer := _first(pages, FactKind.EMPLOYER):
        parts = [employer]
    else:
        place = _first(pages, FactKind.PLACE)
        parts = [title() or _years(pages) or (place and f"from {place}")]
    label = ", ".join(filter(None, parts))
    return label if len(label) <= _LONGEST else parts[0]


def commonest_values(pages: Iterable[Facts], kind: FactKind) -> tuple[str, ...]:
    """The values on most pages first, less any that is part of an earlier one or holds one."""
    kept: list[str] = []
    for value in _votes(pages, kind):
        if not any(value in other or other in value for other in kept):
            kept.append(value)
    return tuple(kept)


def _votes(pages: Iterable[Facts], kind: FactKind) -> dict[str, float]:
    """Each value in its best spelling, with its weight over the pages, heaviest first."""
    weights = defaultdict[str, float](float)
    spellings: dict[str, str] = {}
    for page in pages:
        for place, fact in enumerate(page.of(kind)):
            key = fold(fact.value)
            # A page gives the main one first.
            weights[key] += _telling(fact) * (0.7 if place else 1)
            if spellings.setdefault(key, fact.value).isupper():
                spellings[key] = fact.value
    order = sorted(weights, key=lambda key: -weights[key])
    return {_unshouted(spellings[key]): weights[key] for key in order}


def _telling(fact: Fact) -> float:
    """A trade says more than "director", and a university more than its department."""
    return 0.6 if fact.value in _VAGUE or UNITS.search(fact.value) else 1


def _first(pages: Sequence[Facts], kind: FactKind) -> str:
    votes = _votes(pages, kind)
    return next((value for value in votes if votes[value] >= len(pages) / _STRAY), "")


def _role(pages: Sequence[Facts]) -> str:
    """A vote for "jazz pianist" is one for "pianist" too. It wins with a third of those votes."""
    heads = defaultdict[str, dict[str, float]](dict)
    for role, weight in _votes(pages, FactKind.ROLE).items():
        heads[_head(role)][role] = weight
    head = max(heads, key=lambda head: sum(heads[head].values()), default="")
    roles, total = heads[head], sum(heads[head].values())
    if not roles or total < len(pages) / _STRAY:
        return ""
    exact = (role for role in roles if role != head and roles[role] >= total / 3)
    # A vice president is no president, so the bare word needs a page of its own.
    return next(exact, head if head in roles else next(iter(roles)))


def _head(role: str) -> str:
    return role.partition(" of ")[0].partition(" in ")[0].split()[-1]


def _held_with(page: Facts, role: str) -> Facts:
    """The facts stated with the role, and where it is the page's first, those stated with none."""
    head = fold(_head(role))
    heads = [fold(_head(fact.value)) for fact in page.of(FactKind.ROLE)]

    def belongs(fact: Fact) -> bool:
        words = WORDS.findall(fold(_VERB.split(fact.quote)[-1]))
        on_its_own = not any(map(is_occupation, words)) and _PAST.isdisjoint(words)
        return head in words or (on_its_own and heads[0] == head)

    return Facts(tuple(filter(belongs, page.facts)) if head in heads else ())


def _life_with(page: Facts, role: str) -> Facts:
    """The facts stated on the way to the role, as in "Thomas Baker (1656–1740), antiquarian"."""
    quotes = [fact.quote for fact in page.of(FactKind.ROLE) if _head(fact.value) == _head(role)]
    return Facts(tuple(fact for fact in page.facts if any(fact.quote in quote for quote in quotes)))


def _years(pages: Sequence[Facts]) -> str:
    """Such as "1656–1740" or "born 1979"."""
    born, died = (_year(pages, kind) for kind in (FactKind.BIRTH, FactKind.DEATH))
    if born and died:
        return f"{born}–{died}"
    return f"born {born}" if born else f"died {died}" if died else ""


def _year(pages: Sequence[Facts], kind: FactKind) -> int | None:
    """The exact year, if the pages give one and no other."""
    periods = (fact.period for page in pages for fact in page.of(kind) if fact.period)
    years = {period.first.year for period in periods if period.first.year == period.last.year}
    return years.pop() if len(years) == 1 else None


def _unshouted(words: str) -> str:
    return words.title() if words.isupper() and len(words) > 6 else words
