import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crawler.store.cases import find_case, load_case, load_seeds, save_case, status_counts
from crawler.store.forgetting import forget
from crawler.store.pages import save_pages
from crawler.store.records import Kind, Page, Related, Seed, Status
from crawler.store.related import save_related
from namesakes.errors import BadInputError

A, B, C = (f"http://{site}.test/" for site in "abc")


def test_ranks_count_from_one_unless_given(store):
    save_case(store, "Ann Lee", [Seed(A), Seed(B)])
    save_case(store, "Bo Chen", [Seed(A, rank=7), Seed(B, rank=0)])
    assert [(s.rank, s.url) for s in load_seeds(store, "Ann Lee")] == [(1, A), (2, B)]
    assert [(s.rank, s.url) for s in load_seeds(store, "Bo Chen")] == [(0, B), (7, A)]


def test_a_changed_list_keeps_each_known_urls_rank_and_words(store):
    save_case(store, "Ann Lee", [Seed(A, "Old", "kept"), Seed(B)])
    save_case(store, "ann  LEE", [Seed(C, rank=1), Seed("HTTP://A.TEST/#top", "New", rank=2)])
    assert load_seeds(store, "Ann Lee") == [
        Seed(A, "New", "kept", 1),
        Seed(B, rank=2),
        Seed(C, rank=3),
    ]


def test_one_url_at_two_ranks_stays_two_results_however_often_it_is_saved(store):
    seeds = [Seed(A, "second", rank=5), Seed(A, "first", rank=0)]
    for _ in range(2):
        save_case(store, "Ann Lee", seeds)
    assert load_seeds(store, "Ann Lee") == seeds[::-1]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.integers(0, 9), unique=True, min_size=1), min_size=1, max_size=4))
def test_no_series_of_lists_loses_doubles_or_renumbers_a_result(store, lists):
    known = {}
    for numbers in lists:
        urls = [f"{A}{number}" for number in numbers]
        save_case(store, "Ann Lee", [Seed(url) for url in urls])
        for url in urls:
            known.setdefault(url, len(known) + 1)
        assert [(s.url, s.rank) for s in load_seeds(store, "Ann Lee")] == list(known.items())
    forget(store, "Ann Lee")


def test_passing_the_limit_changes_nothing(store):
    save_case(store, "Ann Lee", [Seed(A), Seed(B)], limit=2)
    with pytest.raises(BadInputError, match=r"more results than the limit of 2 for a case"):
        save_case(store, "Ann Lee", [Seed(C)], limit=2)
    assert len(load_seeds(store, "Ann Lee")) == 2


def test_a_name_is_found_as_people_type_it(store):
    save_case(store, "Zoë Lee", [Seed(A)])
    assert {find_case(store, n) for n in ("ZOË LEE", " Zoe\u0308  Lee", "Zoë_Lee")} == {"Zoë Lee"}
    with pytest.raises(BadInputError, match='did you mean "Zoë Lee"'):
        find_case(store, "Zoe Lea")


def test_a_case_loads_with_the_pages_where_its_redirects_end(store):
    save_case(store, "Ann Lee", [Seed(A), Seed("ftp://a.test/x")])
    end = Page(B, Status.OK, blocks=("An oboist.",))
    save_pages(store, [Page(A, Status.OK, redirect=B), end])
    save_related(store, "Ann Lee", Kind.PPR8, {2: [Related(A, 0.5), Related(C, 0.25)]})
    case = load_case(store, "Ann Lee")
    assert case.results[0].page == end
    assert case.results[1].related == {Kind.PPR8: (Related(A, 0.5, end), Related(C, 0.25))}
    assert case.kinds == {Kind.PPR8}
    assert status_counts(store) == {"Ann Lee": {Status.OK: 1, Status.UNSUPPORTED: 1}}


def test_a_new_result_leaves_the_walks_incomplete(store):
    save_case(store, "Ann Lee", [Seed(A)])
    save_related(store, "Ann Lee", Kind.PPR8, {1: []})
    save_case(store, "Ann Lee", [Seed(A)])
    assert load_case(store, "Ann Lee").kinds == {Kind.PPR8}
    save_case(store, "Ann Lee", [Seed(B)])
    assert load_case(store, "Ann Lee").kinds == set()


def test_names_that_differ_in_more_than_letter_case_are_different_cases(store):
    typed = ["Jan Weiß", "Jan Weiss", "JAN WEISS", "Νίκος Λύρας", "ΝΊΚΟΣ_ΛΎΡΑΣ"]
    stored = [save_case(store, name, [Seed("http://a.test/")]) for name in typed]
    assert stored == ["Jan Weiß", "Jan Weiss", "Jan Weiss", "Νίκος Λύρας", "Νίκος Λύρας"]
