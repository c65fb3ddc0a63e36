"""Running a method on a stored case, and keeping the answer for as long as it holds."""

import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Self

import msgspec

from clusterer.findings import Explanation, Findings
from clusterer.methods.table import DEFAULT, Parameters, find_method, stamp
from clusterer.people.compared_case import ComparedCase
from clusterer.people.result_index import ResultIndex
from crawler.store.cases import load_case
from crawler.store.corrections import Feedback, load_feedback
from crawler.store.database import Store
from crawler.store.people import (
    Placement,
    latest_run,
    load_last_run,
    reuse_run,
    run_digest,
    save_run,
)
from crawler.store.records import Case
from namesakes.errors import BadInputError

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


def regrouping_since(
    store: Store, name: str, earlier: Feedback
) -> tuple[list[list[int]], list[list[int]]]:
    """The ranks of each person under earlier corrections and under today's. Nothing is saved."""
    compared = Runner.as_last_run(store, name, None).compared()
    before, after = (
        compared.group(feedback.corrections).ranks()
        for feedback in (earlier, load_feedback(store, name))
    )
    return before, after


class Runner:
    """Runs one method on one case. It compares the results again only if they have changed."""

    def __init__(self, store: Store, name: str, method: str, parameters: Parameters) -> None:
        self._store = store
        self._name = name
        self.method = method
        self._parameters = parameters
        self._kinds = find_method(method, parameters).kinds
        self._compared: tuple[str, ComparedCase] | None = None
        #: How it departs from the last run, where it was asked to repeat that.
        self.caveats: tuple[str, ...] = ()

    @classmethod
    def as_last_run(cls, store: Store, name: str, method: str | None) -> Self:
        """With the method and parameters of the last run, where there has been one."""
        if not (latest := latest_run(store, name, method)):
            return cls(store, name, method or DEFAULT, Parameters())
        method, parameters = latest[0], msgspec.msgpack.decode(latest[1], type=Parameters)
        if not (fault := _model_fault(parameters.model)):
            return cls(store, name, method, parameters)
        runner = cls(store, name, method, replace(parameters, model=None))
        runner.caveats = (f"The shipped model is used in place of the last run's, because {fault}",)
        return runner

    def run(self) -> Findings:
        """The findings, which are saved."""
        findings = self._run()
        return replace(findings, caveats=(*self.caveats, *findings.caveats))

    def explain(self, rank: int, other: int) -> Explanation:
        case, digest = self._load()
        pair = ResultIndex(case.name, case.results).pair(rank, other)
        corrections = load_feedback(self._store, self._name).corrections
        return self._compare(case, digest).group(corrections).explain(*pair)

    def version(self, *more: object) -> str:
        """A digest of the corrections, the names, the last run and anything more that is given."""
        store, name = self._store, self._name
        return _digest(load_feedback(store, name), run_digest(store, name, self.method), *more)

    def compared(self) -> ComparedCase:
        return self._compare(*self._load())

    def _run(self) -> Findings:
        store, name, method = self._store, self._name, self.method
        case, case_digest = self._load()
        feedback = load_feedback(store, name)
        digest = _digest(case_digest, feedback, method, stamp(method), self._parameters, _program())
        if saved := reuse_run(store, name, method, digest):
            with suppress(zlib.error, msgspec.DecodeError):
                return msgspec.msgpack.decode(zlib.decompress(saved), type=Findings)
        standing = [one.number for one in feedback.corrections]
        last = load_last_run(store, name, method, standing)
        findings = self._compare(case, case_digest).findings(feedback, last)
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
            corrections=standing,
            parameters=_ENCODER.encode(self._parameters),
            digest=digest,
            findings=zlib.compress(_ENCODER.encode(replace(findings, changes=())), 1),
        )
        return findings

    def _load(self) -> tuple[Case, str]:
        case = load_case(self._store, self._name, self._kinds)
        return case, _digest(case.name, sorted(case.kinds), *case.results)

    def _compare(self, case: Case, digest: str) -> ComparedCase:
        if not self._compared or self._compared[0] != digest:
            self._compared = digest, ComparedCase(case, self.method, self._parameters)
        return self._compared[1]


def _model_fault(model: bytes | None) -> str | None:
    """Why a model that an earlier version of `train` made can no longer be used."""
    if model:
        from clusterer.methods.learned.model import load_model

        try:
            load_model(model)
        except BadInputError as error:
            return str(error)
    return None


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
