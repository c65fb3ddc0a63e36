import subprocess
import sys

import pandas as pd
import pytest

import clusterer
from namesakes.errors import BadInputError
from tests.clusterer.hunters import FARMER, NAME, OBOIST, SURGEON, TEXTS, groups, together, url

PAGES = [(url(rank), text) for rank, text in TEXTS.items()]


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, clusterer.__main__; print({'numpy', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_name_of_the_api_can_be_used():
    assert all(callable(getattr(clusterer, name)) for name in dir(clusterer))
    assert not hasattr(clusterer, "missing")


def test_texts_are_sorted_with_no_store():
    assert groups(clusterer.cluster_texts(NAME, PAGES)) == {OBOIST, SURGEON, (FARMER,)}


def test_texts_take_corrections_and_the_papers_parameters():
    found = clusterer.cluster_texts(NAME, dict(PAGES), same=[(8, 2)], different=[(1, 3)])
    assert together(found, 8, 2)
    assert not together(found, 1, 3)
    strict = clusterer.cluster_texts(NAME, PAGES, "hac", clusterer.Parameters(threshold=1))
    assert len(strict.people) == len(PAGES)


@pytest.mark.parametrize("pages", [[("", "")], [("x", "\ud800\x00", "t")], [PAGES[0]] * 3])
def test_the_barest_cases_get_an_answer_and_a_report(pages, tmp_path):
    found = clusterer.cluster_texts(NAME, pages)
    assert sorted(rank for one in found.people for rank in one.ranks) == list(found.results)
    assert clusterer.write_report(found, tmp_path).is_file()


@pytest.mark.parametrize("pages", [[], ["ab"], [("a",)], [("a", None)], [("a", "b")] * 5001])
def test_what_is_not_a_list_of_pages_is_refused(pages):
    with pytest.raises(BadInputError):
        clusterer.cluster_texts(NAME, pages)


@pytest.mark.parametrize("same", [(1, 2), [(1, 2, 3)], [(1, 99)]])
def test_what_is_not_a_list_of_pairs_of_ranks_is_refused(same):
    with pytest.raises(BadInputError):
        clusterer.cluster_texts(NAME, PAGES, same=same)


def test_a_correction_does_not_join_every_text_that_has_no_url():
    with pytest.raises(BadInputError, match="give each its own"):
        clusterer.cluster_texts(NAME, [("", text) for text in TEXTS.values()], same=[(1, 3)])


def test_a_data_frame_and_dictionaries_give_what_tuples_do():
    rows = [{"URL": address, "Text": text, "title": None, "n": 1} for address, text in PAGES]
    rows[0]["title"] = ""
    expected = clusterer.cluster_texts(NAME, PAGES)
    assert clusterer.cluster_texts(NAME, rows) == expected
    for frame in (pd.DataFrame(rows, index=[7] * len(rows)), pd.DataFrame(rows).convert_dtypes()):
        assert clusterer.cluster_texts(NAME, frame) == expected


def test_a_table_with_no_text_is_refused_with_its_columns():
    with pytest.raises(BadInputError, match="url, html"):
        clusterer.cluster_texts(NAME, pd.DataFrame(PAGES, columns=["url", "html"]))


def test_a_match_gives_flat_rows_and_has_a_short_repr():
    match = clusterer.match_texts(NAME, PAGES, results=[2], flags=["cardiac", "valve"])
    frame = pd.DataFrame(match.rows())
    assert tuple(frame[frame.verdict == "subject"]["rank"]) == SURGEON
    assert frame.flagged[1] == "cardiac; valve"
    assert len(repr(match)) < 80
