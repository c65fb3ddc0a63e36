"""Running a method on a stored case, and keeping the answer for as long as it holds."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Self

import msgspec

from clusterer.findings import Explanation, Findings, Person
from clusterer.methods.table import DEFAULT, Parameters, find_method, stamp
from clusterer.people.compared_case import ComparedCase
from clusterer.people.corrections import ResultIndex
from clusterer.people.ids import bearers
from crawler.store.cases import load_case
from crawler.store.corrections import GivenName, load_feedback, replace_names
from crawler.store.database import Store
from crawler.store.people import Placement, latest_run, load_last_run, reuse_run, save_run
from crawler.store.records import Case
from crawler.urls import page_url
from namesakes.errors import BadInputError

_LONGEST_NAME = 200
# A sweep of parameters gives NumPy's numbers.
_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda number: number.item())


def find_people(
    store: Store, name: str, method: str | None = None, parameters: Parameters | None = None
) -> Findings:
    """Sort a stored case into people, and save them. An answer that still holds is reused."""
    return Runner(store, name, method or DEFAULT, parameters or Parameters()).run()


def explain(
    store: Store, name: str, rank: int, other: int, method: str | None = None
) -> Explanation:
    """What the case's last run, or the last by this method, makes of two results."""
    return Runner.as_last_run(store, name, method).explain(rank, other)


def name_person(store: Store, findings: Findings, person_id: int, given_name: str) -> None:
    """Give one of the people found a name of the user's own. An empty name takes it away."""
    given_name = " ".join(given_name.split())
    if len(given_name) > _LONGEST_NAME:
        raise BadInputError(f"a person's name has at most {_LONGEST_NAME} characters")
    urls = _urls(findings, findings.person(person_id))
    old = [name.number for name in _names_borne(store, findings, person_id)]
    replace_names(store, findings.name, old, GivenName(given_name, urls) if given_name else None)


def keep_names_with(store: Store, findings: Findings, person_id: int, urls: Sequence[str]) -> None:
    """Tie a person's names to these of their pages, so that none leaves with the others."""
    for name in _names_borne(store, findings, person_id):
        kept = set(urls).intersection(name.urls) or urls
        replace_names(
            store, findings.name, [name.number], GivenName(name.name, tuple(sorted(kept)))
        )


def _names_borne(store: Store, findings: Findings, person_id: int) -> list[GivenName]:
    names = load_feedback(store, findings.name).names
    groups = [_urls(findings, person) for person in findings.people]
    index = findings.people.index(findings.person(person_id))
    borne = zip(names, bearers(groups, (name.urls for name in names)), strict=True)
    return [name for name, bearer in borne if bearer == index]


def _urls(findings: Findings, person: Person) -> tuple[str, ...]:
    return tuple(page_url(findings.results[rank].url) for rank in person.ranks)


class Runner:
    """Runs one method on one case. It compares the results again only if they have changed."""

    def __init__(self, store: Store, name: str, method: str, parameters: Parameters) -> None:
        self._store = store
        self._name = name
        self.method = method
        self._parameters = parameters
        self._kinds = find_method(method, parameters).kinds
        self._analysed: tuple[str, ComparedCase] | None = None

    @classmethod
    def as_last_run(cls, store: Store, name: str, method: str | None) -> Self:
        """With the method and parameters of the last run, where there has been one."""
        if not (latest := latest_run(store, name, method)):
            return cls(store, name, method or DEFAULT, Parameters())
        return cls(store, name, latest[0], msgspec.msgpack.decode(latest[1], type=Parameters))

    def run(self) -> Findings:
        store, name, method = self._store, self._name, self.method
        case, case_digest = self._load()
        feedback = load_feedback(store, name)
        digest = _digest(case_digest, feedback, method, stamp(method), self._parameters, _program())
        if saved := reuse_run(store, name, method, digest):
            with suppress(zlib.error, msgspec.DecodeError):
                return msgspec.msgpack.decode(zlib.decompress(saved), type=Findings)
        last = load_last_run(store, name, method)
        findings = self._analyse(case, case_digest).findings(feedback, last)
        save_run(
            store,
            name,
            method,
            [
                Placement(person.id, member.rank, person.label, member.confidence)
                for person in findings.people
                for member in person.members
            ],
            last_id=max([last.last_id, *(person.id for person in findings.people)]),
            parameters=_ENCODER.encode(self._parameters),
            digest=digest,
            findings=zlib.compress(_ENCODER.encode(replace(findings, changes=())), 1),
        )
        return findings

    def explain(self, rank: int, other: int) -> Explanation:
        case, digest = self._load()
        pair = ResultIndex(case.name, case.results).pair(rank, other)
        corrections = load_feedback(self._store, self._name).corrections
        return self._analyse(case, digest).answer(corrections).explain(*pair)

    def analysis(self) -> ComparedCase:
        return self._analyse(*self._load())

    def _load(self) -> tuple[Case, str]:
        case = load_case(self._store, self._name, self._kinds)
        return case, _digest(case.name, sorted(case.kinds), *case.results)

    def _analyse(self, case: Case, digest: str) -> ComparedCase:
        if not self._analysed or self._analysed[0] != digest:
            self._analysed = digest, ComparedCase(case, self.method, self._parameters)
        return self._analysed[1]


def _digest(*parts: object) -> str:
    digest = blake2b(digest_size=20)
    for part in parts:
        digest.update(_ENCODER.encode(part))
    return digest.hexdigest()


@cache
def _program() -> str:
    """Stands for the clusterer's code, word lists and model, which a version number may lag."""
    files = sorted(Path(__file__).parents[1].rglob("*.*"))
    return _digest(*(p.read_bytes() for p in files if p.is_file() and "__pycache__" not in p.parts))
