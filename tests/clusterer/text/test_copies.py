from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterer.methods.comparison import Constraints
from clusterer.text.copies import without_copies
from crawler.store.records import Case
from tests.clusterer.kellers import NAME, learned, people, prose, result

ARTICLE = [prose("oboist", 1), *(prose("baker", n).removeprefix(NAME) for n in range(6))]


def sets(*results):
    return {frozenset(group) for group in without_copies(Case(NAME, results)).groups if group[1:]}


def test_a_mirror_with_its_own_heading_and_footer_is_a_copy():
    mirror = result(1, "The Daily Mirror Site", *ARTICLE, "Syndicated by permission of its owners")
    assert sets(result(0, *ARTICLE), mirror, result(2, prose("oboist", 2))) == {frozenset({0, 1})}


def test_two_records_of_one_site_that_differ_by_the_name_are_no_copies():
    records = [
        result(at, NAME, town, *ARTICLE[1:], url=f"https://register.test/{at}")
        for at, town in enumerate(["Lives in Leeds", "Lives in Perth"])
    ]
    assert sets(*records) == set()


@pytest.mark.parametrize(
    "openings",
    [
        [f"{NAME} (born 3 March 1979)", f"{NAME} (born 3 March 1962)"],
        [f"{NAME} Jr.", f"{NAME} Sr."],
        [NAME.replace(" ", " Marie "), NAME.replace(" ", " Rose ")],
    ],
)
def test_one_template_filled_in_for_two_namesakes_makes_no_copies(openings):
    rest = " ".join(ARTICLE[1:])
    one, other = (f"{opening} is a director. {rest}" for opening in openings)
    silent = f"{NAME} is a director. {rest}"
    assert sets(result(0, one), result(1, other), result(2, silent), result(3, one)) == {
        frozenset({0, 3})
    }


def test_two_results_that_lead_to_one_page_are_copies_unless_it_lacks_the_name():
    def both(*blocks):
        first = result(0, *blocks)
        return first, replace(first, rank=1, url="https://short.test/x")

    assert sets(*both(f"{NAME}, oboist")) == {frozenset({0, 1})}
    assert sets(*both("Welcome to our new home page")) == set()


def test_a_stock_snippet_of_one_site_makes_no_copies():
    snippet = f"View the profiles of people named {NAME} and join now to connect with them today"
    assert sets(*(result(n, snippet=snippet, url=f"https://a.test/{n}") for n in (0, 1))) == set()


@settings(max_examples=10)
@given(st.lists(st.integers(0, 7), min_size=1, max_size=5))
def test_mirrors_change_no_probability_and_go_with_their_originals(mirrored):
    results, _ = people(2)
    mirrors = [result(8 + n, *results[at].page.blocks) for n, at in enumerate(mirrored)]
    plain, comparison = learned(results), learned([*results, *mirrors])
    assert abs(comparison.similarity[:8, :8] - plain.similarity).max() < 1e-3
    clusters = comparison.cluster(Constraints()).clusters
    for copy, original in enumerate(mirrored, 8):
        assert any({copy, original} <= set(cluster) for cluster in clusters)


def test_the_user_may_part_copies():
    results, _ = people(2)
    comparison = learned([*results, result(8, *results[0].page.blocks)])
    assert comparison.copies == ((0, 8),)
    clusters = comparison.cluster(Constraints(different=((0, 8),))).clusters
    assert not any({0, 8} <= set(cluster) for cluster in clusters)
