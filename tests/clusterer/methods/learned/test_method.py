from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.findings import Flag
from clusterer.methods.comparison import Constraints
from crawler.store.records import Kind, Page, Related, Status
from tests.clusterer.kellers import NAME, TRADES, clusters, learned, people, prose, result


@pytest.mark.parametrize("each", [2, 4, 15])
def test_people_with_different_trades_are_told_apart(each):
    results, expected = people(each)
    assert clusters(results) == expected


def test_one_person_is_not_split():
    results, expected = people(20, ["oboist"])
    assert clusters(results) == expected


def test_a_case_too_large_for_one_batch_has_the_same_people():
    results, expected = people(90)
    comparison = learned(results)
    assert set(comparison.cluster(Constraints()).clusters) == expected
    assert (comparison.similarity == comparison.similarity.T).all()


def test_wording_that_every_page_has_joins_nobody():
    results, expected = people(6)
    filler = "regional committee announced quarterly schedule visitors residents volunteers".split()  # noqa: SIM905
    padded = [
        result(r.rank, f"{r.page.blocks[0]} {' '.join(Random(r.rank).sample(filler, 5))}")
        for r in results
    ]
    assert clusters(padded) == expected


def test_a_result_with_no_evidence_stands_alone_even_beside_one_main_person():
    results, expected = people(20, ["oboist"])
    errors = [result(rank, "Error 404: page not found") for rank in (21, 22)]
    assert clusters([*results, result(20), *errors]) == expected | {(20,), (21,), (22,)}
    assert learned([*results, *errors]).flags[20] == {Flag.NO_CONTENT}


def test_a_result_that_was_not_fetched_is_clustered_on_its_snippet():
    results, _ = people()
    assert (0, 1, 2, 3, 16) in clusters([*results, result(16, snippet=prose("oboist", 9))])


@pytest.mark.parametrize("heading", [f"{NAME} may refer to:", "Search"])
def test_a_directory_is_flagged_and_chains_nobody(heading):
    results, expected = people()
    entries = [f"{NAME}, {' '.join(words.split()[:8])}" for words in TRADES.values()]
    results += [result(rank, heading, *entries) for rank in (16, 17)]
    assert learned(results).flags == {16: {Flag.DIRECTORY}, 17: {Flag.DIRECTORY}}
    assert {tuple(at for at in cluster if at < 16) for cluster in clusters(results)} >= expected


def test_results_that_share_no_words_are_closer_if_their_related_pages_do():
    def pair(*texts):
        pages = [Page(f"https://r{n}.test/", Status.OK, blocks=(t,)) for n, t in enumerate(texts)]
        related = [{Kind.IMPORTED: (Related(page.url, 1, page),)} for page in pages]
        own = [f"{NAME} won on Tuesday.", f"An interview with {NAME}."]
        others, _ = people(trades=["oboist", "surgeon"])
        return learned([*(result(20 + n, own[n], related=related[n]) for n in (0, 1)), *others])

    climbing = [prose("climber", seed).removeprefix(NAME) for seed in (1, 2)]
    alike, unlike = pair(*climbing), pair(climbing[0], prose("baker", 1).removeprefix(NAME))
    assert alike.similarity[0, 1] > unlike.similarity[0, 1] + 0.1
    assert "words of related pages" in [evidence.kind for evidence in alike.evidence(0, 1)]


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("Maria A. Keller", "Maria T. Keller", "different middle names"),
        (f"{NAME} (1901-1980)", f"{NAME} (1932-2011)", "different dates of birth"),
    ],
)
def test_a_contradiction_parts_two_people_of_one_trade(one, other, kind):
    texts = [prose("oboist", n).replace(NAME, one if n < 4 else other) for n in range(8)]
    results = [result(rank, text) for rank, text in enumerate(texts)]
    assert clusters(results) == {(0, 1, 2, 3), (4, 5, 6, 7)}
    against = {e.kind: e for e in learned(results).evidence(0, 4) if e.weight < 0}
    assert len(against[kind].details) >= 2


def test_the_evidence_gives_what_two_results_really_share():
    common = "She works at the University of Otago: keller@otago.test"
    link = "https://reeds.test/makers"
    pair = [result(20 + n, f"{prose('oboist', n)} {common}", links=(link,)) for n in (0, 1)]
    others, _ = people(trades=["surgeon", "baker"])
    evidence = learned([*pair, *others]).evidence(0, 1)
    details = {each.kind: each.details for each in evidence}
    assert any("Otago" in detail for kind in details.values() for detail in kind)
    assert details["one personal identifier"] == ("e-mail keller@otago.test",)
    assert "reeds.test/makers" in details["shared links"]
    spellings = [spelt for each in evidence for spelt in each.spellings]
    assert len(spellings) > 5
    for spelt in spellings:
        assert all(words in each.page.blocks[0] for words, each in zip(spelt, pair, strict=True))
    order = [(not each.fact, -abs(each.weight)) for each in evidence]
    assert order == sorted(order)


def test_corrections_are_obeyed_transitively():
    results, _ = people()
    constraints = Constraints(same=((0, 4), (4, 8)), different=((0, 1),))
    (joined,) = (c for c in learned(results).cluster(constraints).clusters if 0 in c)
    assert {4, 8} <= set(joined)
    assert 1 not in joined


@pytest.mark.parametrize("each", [4, 90])
def test_the_order_of_the_results_makes_no_difference(each):
    results, _ = people(each)
    backwards = [replace(each, rank=rank) for rank, each in enumerate(reversed(results))]
    expected = learned(results).similarity
    np.testing.assert_array_equal(learned(backwards).similarity[::-1, ::-1], expected)


_TEXTS = st.lists(
    st.sampled_from([NAME, "M. Keller", "oboe", "Leeds Royal", "1901-1980", "a@b.test", "山田"])
    | st.text(max_size=8),
    max_size=8,
).map(lambda words: " ".join(" ".join(words).split()))


@given(st.lists(st.tuples(_TEXTS, _TEXTS, _TEXTS), max_size=7))
def test_any_results_get_a_place_a_confidence_and_an_explanation(texts):
    results = [
        result(rank, *filter(None, [text]), title=title, snippet=snippet)
        for rank, (text, title, snippet) in enumerate(texts)
    ]
    comparison = learned(results)
    answer = comparison.cluster(Constraints())
    assert sorted(at for cluster in answer.clusters for at in cluster) == list(range(len(texts)))
    if texts:
        for probabilities in (comparison.similarity, answer.confidence):
            assert ((probabilities >= 0) & (probabilities <= 1)).all()
    if len(texts) > 1:
        assert comparison.evidence(0, 1) == comparison.evidence(1, 0)
