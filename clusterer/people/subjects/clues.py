"""What the user knows of a subject, in the terms of one case. Results go by position."""

import calendar
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from clusterer.text.facts import Fact, FactKind, Facts, Period, read_description
from clusterer.text.names import NameFinder, fold
from clusterer.text.rarity import RAREST, WORDS, rarities
from crawler.store.records import Case, Page, Result, Status
from crawler.store.subjects import StoredSubject, address_key
from namesakes.birth_dates import BirthDate
from namesakes.language import language_of

#: A word that is commoner than this, such as "person" or "works", tells nobody apart.
_COMMON = 3.7


@dataclass(frozen=True, slots=True)
class Clues:
    """All that the verdicts for one subject start from."""

    #: The description as if it were a page. None if it has no telling word.
    description: Result | None
    #: Its telling words, each with its rarity.
    words: dict[str, float]
    #: The same for its pairs of neighbouring words, of which one at least is telling.
    phrases: dict[str, float]
    #: What the description and the date of birth state.
    facts: Facts
    #: The date of birth, where it was given apart from the description.
    birth: Fact | None
    #: The results that were given as the subject's.
    given: frozenset[int]
    #: How many of the pages that were given are not among the results.
    missing: int
    #: What the user has said in `review`, which outranks `given`.
    settled: dict[int, bool]

    @property
    def theirs(self) -> list[int]:
        return sorted(at for at in {*self.given, *self.settled} if self.settled.get(at, True))

    @property
    def rejected(self) -> list[int]:
        return sorted(at for at, theirs in self.settled.items() if not theirs)


def read_clues(case: Case, stored: StoredSubject) -> Clues:
    subject, finder = stored.subject, NameFinder(case.name, case.aliases)
    text = subject.description
    language = language_of(text)
    words = telling_words(text, finder, language)
    birth = _birth(subject.born) if subject.born else None
    stated = read_description(text, finder, written=stored.written).facts
    wanted = set(map(address_key, subject.urls))
    given = {
        at: found
        for at, result in enumerate(case.results if wanted else ())
        if (found := wanted & {address_key(result.url), address_key(result.page.url)})
    }
    said = (stored.marks.get(result.rank) for result in case.results)
    return Clues(
        description=_as_result(text, case.name, finder, language) if words else None,
        words=words,
        phrases=_phrases(text, words),
        facts=Facts((birth, *stated) if birth else stated),
        birth=birth,
        given=frozenset(given),
        missing=len(wanted.difference(*given.values())),
        settled={at: m.theirs for at, m in enumerate(said) if m and m.theirs is not None},
    )


def telling_words(text: str, finder: NameFinder, language: str = "") -> dict[str, float]:
    """The folded words that could tell one namesake from another, each with its rarity."""
    rarity = rarities(language or "en")
    return {
        word: rarity.get(word, RAREST)
        for word in WORDS.findall(fold(text))
        if rarity.get(word, RAREST) > _COMMON and not finder.is_name_word(word)
    }


def _phrases(text: str, words: dict[str, float]) -> dict[str, float]:
    return {
        " ".join(pair): max(words.get(word, 0) for word in pair)
        for line in fold(text).splitlines()
        for pair in pairwise(WORDS.findall(line))
        if pair[0] in words or pair[1] in words
    }


def _as_result(text: str, name: str, finder: NameFinder, language: str) -> Result:
    """Words count by their nearness to the name, so a description without it is given it."""
    lines = [line for line in (" ".join(line.split()) for line in text.splitlines()) if line]
    if not finder.find(text, 1):
        lines = [f"{name}, {', '.join(lines)}"]
    return Result(0, "", "", "", Page("", Status.OK, blocks=tuple(lines), language=language))


def _birth(born: BirthDate) -> Fact:
    month = born.month or 12
    last = date(born.year, month, born.day or calendar.monthrange(born.year, month)[1])
    period = Period(date(born.year, born.month or 1, born.day or 1), last)
    return Fact(FactKind.BIRTH, str(born), str(born), period=period)
