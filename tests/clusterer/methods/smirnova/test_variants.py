from collections import Counter
from dataclasses import replace

import pytest

from clusterer.findings import Evidence
from clusterer.methods.comparison import Constraints
from clusterer.methods.smirnova.profiles import reweight
from clusterer.methods.smirnova.terms import count_terms, count_words
from clusterer.methods.table import Parameters, compare, find_method
from clusterer.text.full_text import Text
from crawler.store.records import Kind, Page, Related, Status
from tests.clusterer.papers import case, clusters, page, result, snippets

A, B = "https://a.test/", "https://b.test/"
PROSE = "She studies glaciers and their slow retreat across the northern fjords"
TOGETHER, APART = ((0, 1),), ((0,), (1,))


def test_results_that_share_related_pages_merge_transitively():
    chain = case(result(1, ppr8=[A]), result(2, ppr8=[A, B]), result(3, ppr8=[B]), result(4))
    assert clusters(chain, "ppr") == ((0, 1, 2), (3,))
    evidence = compare(chain, "ppr").evidence
    assert evidence(0, 1) == (Evidence("shared related pages", 1, (A,)),)
    assert evidence(0, 2)[0].details == (f"{A} (results 1 and 2)", f"{B} (results 2 and 3)")
    assert evidence(0, 3) == ()


def test_a_result_merges_with_one_that_is_among_its_related_pages():
    assert clusters(case(result(1, ppr8=["https://r2.test/"]), result(2)), "ppr") == TOGETHER


@pytest.mark.parametrize(
    ("shared", "linking", "size", "joins"),
    [(A, 8, 15, False), (A, 8, 16, True), (A, 7, 7, True), ("https://r9.test/", 9, 10, True)],
)
def test_a_hub_that_most_sites_lead_to_joins_nobody(shared, linking, size, joins):
    results = [result(rank, ppr8=[shared] * (rank < linking)) for rank in range(size)]
    assert (len(clusters(case(*results), "ppr")) < size) == joins


@pytest.mark.parametrize(("status", "expected"), [(Status.OK, TOGETHER), (Status.BLOCKED, APART)])
def test_links_that_end_at_one_page_join_unless_it_is_a_wall(status, expected):
    end = Page("https://end.test/", status)
    results = [
        replace(result(rank), related={Kind.PPR8: (Related(url, 1, end),)})
        for rank, url in enumerate([A, B])
    ]
    assert clusters(case(*results), "ppr") == expected


@pytest.mark.parametrize(
    ("kind", "joining"),
    [
        ("ppr8", {"ppr", "ppr-g", "ppr-hac"}),
        ("ppr16", {"ppr-hac-ext"}),
        ("cocited", {"g", "ppr-g", "g-hac", "g-hac-ext"}),
        ("imported", {"g", "ppr-g", "g-hac", "g-hac-ext"}),
    ],
)
def test_each_run_reads_its_own_related_pages(kind, joining):
    pair = case(*(result(rank, **{kind: [A]}) for rank in range(2)))
    runs = ["ppr", "g", "ppr-g", "hac", "ppr-hac", "ppr-hac-ext", "g-hac", "g-hac-ext"]
    assert {run for run in runs if clusters(pair, run) == TOGETHER} == joining


def test_an_imported_list_takes_the_place_of_cocitation():
    pair = case(result(0, imported=[B], cocited=[A]), result(1, cocited=[A]))
    assert clusters(pair, "g") == APART


def test_k_is_how_many_related_pages_count():
    ninth = [*(f"{B}{n}" for n in range(8)), A]
    pair = case(result(0, cocited=ninth, ppr16=ninth), result(1, cocited=[A], ppr16=[A]))
    assert clusters(pair, "g-hac") == clusters(pair, "g-hac-ext", k=8) == APART
    assert clusters(pair, "g-hac-ext") == clusters(pair, "ppr-hac", k=9) == TOGETHER
    assert find_method("ppr-hac", Parameters(k=9)).kinds == {Kind.PPR16}


def test_the_ext_runs_do_not_read_the_full_text():
    pair = case(result(0, blocks=[PROSE]), result(1, blocks=[PROSE]))
    assert (clusters(pair, "ppr-hac"), clusters(pair, "ppr-hac-ext")) == (TOGETHER, APART)


def test_terms_are_stems_from_headings_and_from_blocks_of_ten_terms():
    text = Text(("Studying a glacier",), (PROSE, "one two three four five six seven eight nine"))
    once = dict.fromkeys(["slow", "retreat", "northern", "fjord"], 1)
    assert count_terms(count_words(text)) == {"studi": 2, "glacier": 2} | once


def test_related_pages_vote_from_the_original_frequencies():
    votes = [Counter(ice=3, rock=9), Counter(ice=1)]
    assert reweight(Counter(ice=2, snow=5), votes) == {"ice": 2 + 2 * 3 + 2 * 1, "snow": 5}


def test_a_related_page_promotes_the_word_that_joins_two_results():
    mixed = "glaciers " + " ".join(f"xq{letter}" for letter in "abcdefghijklmnopqrstuvwxyz") * 3
    pair = case(result(0, mixed, ppr8=[page(A, *[PROSE] * 9)]), result(1, "glaciers"))
    assert (clusters(pair, "hac"), clusters(pair, "ppr-hac")) == (APART, TOGETHER)


def test_a_profile_holds_the_thirty_commonest_terms():
    common = " ".join(f"xq{number}" for number in range(30))
    comparison = compare(snippets(f"{common} {common} glaciers", "glaciers"), "hac")
    assert comparison.similarity[0, 1] == 0


def test_the_evidence_is_the_shared_words_as_written_the_rarer_first():
    comparison = compare(snippets("Jane Hunter: work on glaciers", "Hunter's glacier work"), "hac")
    (evidence,) = comparison.evidence(0, 1)
    assert evidence.details == ("glaciers", "work")
    assert evidence.weight == pytest.approx(comparison.similarity[0, 1])


def test_the_threshold_can_be_set():
    pair = snippets("glaciers fjords", "glaciers violins")
    assert (clusters(pair, "hac"), clusters(pair, "hac", threshold=0.9)) == (TOGETHER, APART)


@pytest.mark.parametrize("method", ["ppr-hac", "g-hac-ext", "ppr", "ppr-g"])
def test_corrections_outrank_links_and_words_transitively(method):
    linked = [result(rank, "glaciers", ppr8=[A], cocited=[A]) for rank in range(2)]
    comparison = compare(case(*linked, result(2, "violins")), method)
    corrections = Constraints(same=((1, 2),), different=((0, 2),))
    assert comparison.cluster(corrections).clusters == ((0,), (1, 2))
