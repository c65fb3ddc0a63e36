"""Confidence and reasons, from made-up similarities, so that no method's answers are pinned."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.findings import Certainty, Evidence, Flag
from clusterer.methods.comparison import Clustering, Comparison
from clusterer.methods.linkage import average_linkage
from clusterer.methods.table import Parameters
from clusterer.people import compared_case
from clusterer.people.corrections import admit_answer
from clusterer.people.moves import plan_merge, plan_move
from crawler.store.corrections import Feedback
from crawler.store.people import LastRun
from crawler.store.records import Case
from namesakes.errors import BadInputError
from tests.clusterer.kellers import NAME, result

OBOE = Evidence("words", 2, ("oboe",), (("oboe", "oboe"),))
BIRTHS = Evidence("birth", -5, ("born 1979", "born 1962"), fact=True)


def compared(similarity, *, clusters=None, evidence=(OBOE,), order=None, **rest):
    """Result number n is at `order[n]`, and keeps its URL."""
    order = order or range(len(similarity))
    similarity = np.array(similarity, np.float32)[np.ix_(order, order)]

    def cluster(constraints):
        linked = average_linkage(similarity, threshold=0.5, constraints=constraints)
        return Clustering(clusters or linked)

    comparison = Comparison(similarity, cluster, lambda *_: evidence, 0.5, calibrated=True, **rest)
    pages = (
        result(rank, f"{NAME} plays the oboe, and page {n} says so.", url=f"http://{n}.test/")
        for rank, n in enumerate(order)
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compared_case, "compare", lambda *_: comparison)
        return compared_case.ComparedCase(Case(NAME, tuple(pages)), "hac", Parameters())


def members(case):
    found = case.findings(Feedback(), LastRun())
    return {member.rank: member for person in found.people for member in person.members}


def blocks(*sizes, within=0.97, between=0.02):
    labels = np.repeat(range(len(sizes)), sizes)
    return np.where(labels[:, None] == labels, within, between)


def test_a_page_that_matches_one_page_well_but_not_the_person_says_so():
    similarity = blocks(4, 1)
    similarity[0, 4] = similarity[4, 0] = 0.97
    joined = members(compared(similarity, clusters=(tuple(range(5)),)))
    assert "too little in common with most of this person’s pages" in joined[4].doubt
    assert (joined[1].certainty, joined[1].doubt) == (Certainty.LIKELY, None)
    assert joined[1].reason.startswith("It shares “oboe” with result")
    apart = members(compared(similarity))[4]
    assert apart.reason.startswith("It is like result 0, but not like the rest of that person’s")


def test_a_page_that_stands_alone_gives_what_speaks_against_its_closest_match():
    similarity = blocks(1, 1)
    assert "too little to join them" in members(compared(similarity))[0].reason
    reasons = members(compared(similarity, evidence=(OBOE, BIRTHS)))
    assert reasons[0].reason.endswith("result 1: born 1979 against born 1962.")
    assert reasons[1].reason.endswith("result 0: born 1962 against born 1979.")


def test_a_page_that_only_a_fact_keeps_apart_is_shown_as_the_closest_match(monkeypatch):
    similarity = blocks(1, 1, 1, between=0.1)
    similarity[0, 2] = similarity[2, 0] = 0.001
    case = compared(similarity)
    said = {(0, 2): (BIRTHS, replace(OBOE, weight=6))}
    case.comparison = replace(case.comparison, evidence=lambda *pair: said.get(pair, (OBOE,)))
    monkeypatch.setattr(compared_case, "conflict_matrix", lambda _: similarity == 0.001)
    assert members(case)[0].reason.endswith("result 2: born 1979 against born 1962.")


def test_a_directory_is_doubtful_and_is_nobody_elses_reason():
    similarity = blocks(3, within=0.8)
    similarity[0] = similarity[:, 0] = 0.99
    found = members(compared(similarity, flags={0: {Flag.DIRECTORY}}))
    assert "several people" in found[0].doubt
    assert (found[1].why.other, found[2].why.other) == (2, 1)


@given(st.permutations(range(7)))
def test_ties_are_broken_the_same_way_whatever_the_ranks(order):
    def by_url(order):
        found = compared(blocks(3, 2, 1, 1, between=0.3), order=order).findings(
            Feedback(), LastRun()
        )
        placed = [
            (person.id, order[one.rank], order[one.why.other], one.confidence)
            for person in found.people
            for one in person.members
        ]
        return placed, [(order[one.pair.rank], order[one.pair.other]) for one in found.questions]

    assert by_url(order) == by_url(list(range(7)))


_RANKS = st.integers(0, 7)


@given(st.lists(st.tuples(st.sampled_from("sdmnj"), _RANKS, _RANKS), max_size=10))
def test_after_any_corrections_the_newest_holds_and_a_move_disturbs_nobody(steps):
    case, standing = compared(blocks(4, 2, 1, 1, within=0.8, between=0.3)), ()
    found = case.findings(Feedback(), LastRun())
    for number, (step, rank, other) in enumerate(steps, 1):
        mine, theirs = found.person_of(rank), found.person_of(other)
        try:
            if step in "sd":
                new = admit_answer(case.index, standing, step == "s", (rank, other))
            elif step == "j":
                new = plan_merge(found, mine.id, theirs.id)
            else:
                new = plan_move(found, [rank], theirs.id if step == "m" else None)
        except BadInputError:
            continue
        standing += (replace(new, number=number),) if new else ()
        before, found = found, case.findings(Feedback(standing), LastRun())
        together = other in found.person_of(rank).ranks
        assert found.person_of(rank).ranks == (rank,) if step == "n" else together == (step != "d")
        if step in "mnj":
            moved = set(mine.ranks) if step == "j" else {rank}
            others = [{frozenset(p.ranks) - moved for p in f.people} for f in (before, found)]
            assert others[0] - {frozenset()} == others[1] - {frozenset()}
        assert all(one.reason for person in found.people for one in person.members)
