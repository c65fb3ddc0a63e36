"""Matching the subjects of a stored case, and keeping what the user says of their pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache

from clusterer.methods.table import DEFAULT, Parameters, find_method
from clusterer.people.compared_case import ComparedCase
from clusterer.people.result_index import ResultIndex
from clusterer.people.subjects.describing import describe_subject, is_blank, redescribe
from clusterer.people.subjects.flagging import WordFlagger
from clusterer.people.subjects.matcher import SubjectMatcher
from clusterer.people.subjects.monitoring import with_changes
from clusterer.people.subjects.records import Match
from crawler.store.cases import find_case, load_case, load_seeds, load_versions
from crawler.store.corrections import load_feedback
from crawler.store.database import Store
from crawler.store.records import Case
from crawler.store.subjects import (
    Mark,
    StoredSubject,
    VerdictRow,
    change_marks,
    load_subjects,
    save_subjects,
    save_verdicts,
)
from namesakes.errors import BadInputError
from namesakes.naming import name_key
from namesakes.subjects import Subject

_LONGEST_NOTE = 2000
_COMPARISONS_KEPT = 3


def match_subject(
    store: Store,
    name: str,
    about: str = "",
    *,
    results: Iterable[int] = (),
    born: str | int | date | None = None,
    aliases: str | Iterable[str] = (),
    subject_id: str = "",
    flags: str | Iterable[str] = (),
    parameters: Parameters | None = None,
) -> Match:
    """Give each result of a stored case a verdict for one subject, and save both.

    With no description, the subject is the one that is stored.
    """
    given = describe_subject(name, about, born, aliases, subject_id)
    subject = _only(choose_subjects(store, given, results))
    (answer,) = SubjectRunner(store, name, parameters).match([subject], WordFlagger(flags))
    if isinstance(answer, Exception):
        raise answer
    return answer


def choose_subjects(store: Store, given: Subject, ranks: Iterable[int] = ()) -> list[Subject]:
    """The subject with these known results or, if nothing describes them, those that are stored.

    A date of birth or aliases alone are added to what is stored.
    """
    name = find_case(store, given.name)
    index = ResultIndex(name, load_seeds(store, name))
    subject = replace(given, urls=tuple(index.urls[index.position(rank)] for rank in ranks))
    if subject.about or subject.urls:
        return [subject]
    if not is_blank(subject):
        known = {name_key(one.id): one for one in _stored(store, name, None)}
        old = known.get(name_key(subject.id or name), subject)
        return [replace(old, born=subject.born or old.born, aliases=subject.aliases or old.aliases)]
    if stored := _stored(store, name, given.id):
        return stored
    raise BadInputError(
        f"{name} has no subject yet, and a name is too little to go on. It would help to give an"
        " employer, an occupation or a town with --about, a page of theirs with --result, or --born"
    )


def settle_page(
    store: Store, name: str, rank: int, theirs: bool | None, subject_id: str | None = None
) -> bool | None:
    """Say that a page is the subject's, or is not; None takes that back. Returns what was said."""
    return _mark(store, name, rank, subject_id, theirs=theirs).theirs


def note_page(store: Store, name: str, rank: int, note: str, subject_id: str | None = None) -> str:
    """Put a note on a page, for the subject's dossier; "" removes it. Returns the earlier note."""
    if len(note := " ".join(note.split())) > _LONGEST_NOTE:
        raise BadInputError(f"a note has at most {_LONGEST_NOTE:,} characters")
    return _mark(store, name, rank, subject_id, note=note).note


class SubjectRunner:
    """Matches the subjects of one case. It compares the results again only if they have changed."""

    def __init__(self, store: Store, name: str, parameters: Parameters | None = None) -> None:
        self._store, self._name = store, name
        self._parameters = parameters or Parameters()
        self._compared: dict[tuple[str, ...], ComparedCase] = {}

    def match(self, subjects: Sequence[Subject], flagger: WordFlagger) -> list[Match | Exception]:
        """Save the subjects, and give each its match with what has changed, or else a refusal."""
        case, now = self._load(), datetime.now(UTC)
        known = {name_key(one.subject.id): one for one in load_subjects(self._store, case.name)}
        answers: dict[int, Match | Exception] = {}
        admitted: dict[int, StoredSubject] = {}
        for at, subject in enumerate(subjects):
            try:
                old = known.get(name_key(subject.id or case.name))
                admitted[at] = redescribe(old, replace(subject, name=case.name))
            except BadInputError as refusal:
                answers[at] = refusal
        saved = []
        matches = self._matches(case, admitted.values(), flagger)
        for (at, stored), match in zip(admitted.items(), matches, strict=True):
            answers[at], history = with_changes(match, case, stored.history, now)
            saved.append((replace(stored, history=history), _rows(match)))
        save_subjects(self._store, case.name, saved)
        return [answers[at] for at in range(len(subjects))]

    def current(self, compared: ComparedCase | None = None) -> tuple[Match, ...]:
        """The stored subjects' verdicts as they now stand. Monitoring takes no notice of this.

        `compared` is a comparison of the case that the caller has made already.
        """
        if not (stored := load_subjects(self._store, self._name)):
            return ()
        if compared and compared.method == DEFAULT:
            case, self._compared[()] = compared.case, compared
        else:
            case = self._load()
        matches = tuple(self._matches(case, stored, WordFlagger(())))
        save_verdicts(self._store, case.name, {match.id: _rows(match) for match in matches})
        return matches

    def _load(self) -> Case:
        return load_case(self._store, self._name, find_method(DEFAULT).kinds)

    def _matches(
        self, case: Case, subjects: Iterable[StoredSubject], flagger: WordFlagger
    ) -> Iterator[Match]:
        corrections = load_feedback(self._store, case.name).corrections
        versions = load_versions(self._store, case.name)

        # An alias changes where a page mentions the person, and so how pages compare.
        @lru_cache(_COMPARISONS_KEPT)
        def matcher(aliases: tuple[str, ...]) -> SubjectMatcher:
            compared = self._compare(replace(case, aliases=aliases))
            return SubjectMatcher(compared, corrections, flagger, versions)

        return (matcher(stored.subject.aliases).match(stored) for stored in subjects)

    def _compare(self, case: Case) -> ComparedCase:
        compared = self._compared.pop(case.aliases, None)
        if not compared or compared.case != case:
            compared = ComparedCase(case, DEFAULT, self._parameters)
        recent = [*self._compared.items(), (case.aliases, compared)]
        self._compared = dict(recent[-_COMPARISONS_KEPT:])
        return compared


def _rows(match: Match) -> list[VerdictRow]:
    return [(one.rank, one.verdict.value, one.probability) for one in match.results.values()]


def _mark(
    store: Store, name: str, rank: int, subject_id: str | None, **changes: bool | str | None
) -> Mark:
    name = find_case(store, name)
    index = ResultIndex(name, load_seeds(store, name))
    ranks = [index.ranks[at] for at in index.positions(index.urls[index.position(rank)])]
    subject = _only(_stored(store, name, subject_id) or [Subject(name, id=name)])
    return change_marks(store, subject, ranks, **changes)


def _stored(store: Store, name: str, subject_id: str | None) -> list[Subject]:
    """The case's subject with this id, or with no id all of them."""
    subjects = [stored.subject for stored in load_subjects(store, name)]
    if not subject_id:
        return subjects
    if chosen := [one for one in subjects if name_key(one.id) == name_key(subject_id)]:
        return chosen
    known = f"its ids are {_ids(subjects)}" if subjects else "describe them with --about"
    raise BadInputError(f'{name} has no subject "{subject_id}": {known}')


def _only(subjects: Sequence[Subject]) -> Subject:
    if subjects[1:]:
        raise BadInputError(
            f"{subjects[0].name} has several subjects: give one of {_ids(subjects)}"
        )
    return subjects[0]


def _ids(subjects: Sequence[Subject]) -> str:
    return ", ".join(f'"{subject.id}"' for subject in subjects[:20])
