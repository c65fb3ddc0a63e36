"""A verdict on every result of a compared case, for any number of subjects. It touches no store."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial

import numpy as np

from clusterer.findings import Flag, Sentence
from clusterer.methods.comparison import Probe
from clusterer.people.compared_case import ComparedCase
from clusterer.people.quotes import PageText
from clusterer.people.result_index import Positions
from clusterer.people.subjects.advice import advise
from clusterer.people.subjects.assessment import SURE, Assessment, Basis, Ground
from clusterer.people.subjects.case_view import CaseView
from clusterer.people.subjects.clues import Clues, read_clues
from clusterer.people.subjects.flagging import WordFlagger
from clusterer.people.subjects.model import load_subject_model
from clusterer.people.subjects.reasons import reason, shared_words
from clusterer.people.subjects.records import FlaggedWord, Match, MatchedResult, Verdict
from clusterer.text.names import NameFinder
from crawler.store.corrections import Correction
from crawler.store.records import Version
from crawler.store.subjects import Mark, StoredSubject

_PAGES_KEPT = 128


class SubjectMatcher:
    """Does once what all of a case's subjects have in common."""

    def __init__(
        self,
        compared: ComparedCase,
        corrections: Sequence[Correction],
        flagger: WordFlagger,
        versions: Mapping[int, Sequence[Version]],
    ) -> None:
        """`versions` has those of each result's page, by rank, where they are known."""
        self._compared, self._flagger, self._versions = compared, flagger, versions
        case = self._case = compared.case
        self._view = CaseView.of(compared, corrections)
        self._model = load_subject_model()
        finder = NameFinder(case.name, case.aliases)
        self._page = lru_cache(_PAGES_KEPT)(lambda at: PageText(case.results[at], finder))
        self._like = cache(partial(self._model.from_result, self._view))
        self._flagged = cache(self._flag)

    def match(self, stored: StoredSubject) -> Match:
        view, clues = self._view, read_clues(self._case, stored)
        probe = described = None
        if clues.description:
            assert self._compared.comparison.probe, "only `learned` can match a description"
            probe = self._compared.comparison.probe(clues.description)
            described = self._model.from_description(view, probe.similarity, clues)
        assessment = Assessment(view, clues, described, self._like)
        sure = np.flatnonzero(assessment.probability >= SURE)
        results = {}
        for at, result in enumerate(self._case.results):
            verdict, probability = assessment.verdict(at), assessment.probability[at]
            why = self._reason(at, verdict, assessment.grounds[at], clues, probe, sure)
            mark = stored.marks.get(result.rank) or Mark()
            results[result.rank] = self._result(at, verdict, probability, why, mark)
        return Match(
            id=stored.subject.id,
            name=self._case.name,
            results=results,
            advice=tuple(advise(clues, results, assessment.grounds, self._view.facts)),
            flag_words=self._flagger.words,
        )

    def _reason(
        self,
        at: int,
        verdict: Verdict,
        ground: Ground,
        clues: Clues,
        probe: Probe | None,
        sure: Positions,
    ) -> str:
        other, words = ground.other, list[str]()
        if verdict is not Verdict.OTHER and probe and ground.basis is Basis.DESCRIPTION:
            rarest = sorted(clues.words, key=lambda word: -clues.words[word])
            words = shared_words(probe.evidence(at), self._page(at), rarest)
            if not words and len(others := sure[sure != at]):
                other = int(others[self._compared.comparison.similarity[at, others].argmax()])
        if verdict is not Verdict.OTHER and other is not None:
            evidence = self._compared.comparison.evidence(*sorted((at, other)))
            words = shared_words(evidence, self._page(at), ())
        rank = None if other is None else self._case.results[other].rank
        return reason(verdict, ground, self._compared.summaries[at], rank, words)

    def _result(
        self, at: int, verdict: Verdict, probability: float, why: str, mark: Mark
    ) -> MatchedResult:
        result, summary = self._case.results[at], self._compared.summaries[at]
        versions = self._versions.get(result.rank, ())
        return MatchedResult(
            rank=result.rank,
            url=summary.url,
            verdict=verdict,
            probability=round(float(probability), 3),
            reason=why,
            title=summary.title,
            site=summary.site,
            status=summary.status,
            read=not (summary.unread or result.page.truncated),
            published=self._view.facts[at].published,
            fetched=summary.fetched,
            # What a directory says around the name is mostly of other people.
            sentence=Sentence() if Flag.DIRECTORY in summary.flags else summary.sentence,
            settled=mark.theirs,
            note=mark.note,
            flagged=self._flagged(at),
            history=summary.change,
            sha256=next((one.sha256 or "" for one in versions if one.page == result.page), ""),
        )

    def _flag(self, at: int) -> tuple[FlaggedWord, ...]:
        result = self._case.results[at]
        return self._flagger.find(result, [v.page for v in self._versions.get(result.rank, ())])
