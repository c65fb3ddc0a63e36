import subprocess
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clusterer.methods.comparison import Constraints
from clusterer.methods.table import METHODS, Parameters, caveats, compare, find_method
from crawler.store.records import Kind
from namesakes.errors import BadInputError
from tests.clusterer.papers import case, clusters, result, snippets

PAPERS = [name for name, row in METHODS.items() if "learned" not in row.function]
texts = st.lists(st.sampled_from(["bank", "river", "violin", "Jane", "é", ".", "1"])).map(" ".join)
links = st.lists(st.sampled_from([f"https://r{n}.test/" for n in range(9)]), max_size=2)


@pytest.mark.parametrize("method", PAPERS)
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(texts | st.text(), links), max_size=6))
def test_every_result_of_any_case_gets_an_answer(small_lexicon, method, rows):
    results = [
        result(rank, text, [text], ppr8=urls, ppr16=urls, cocited=urls)
        for rank, (text, urls) in enumerate(rows)
    ]
    comparison = compare(case(*results), method)
    found, similarity = comparison.cluster(Constraints()).clusters, comparison.similarity
    assert set().union(*found) == set(range(len(rows)))
    assert similarity.shape == (len(rows), len(rows))
    assert np.allclose(similarity, similarity.T)
    assert ((similarity >= 0) & (similarity <= 1)).all()
    for cluster in found:
        if len(cluster) > 1 and method != "all-in-one":
            for at in cluster:
                others = range(len(rows)) if "domains" in method else cluster
                assert any(comparison.evidence(at, other) for other in others if other != at)


@pytest.mark.parametrize("method", [name for name in PAPERS if name != "all-in-one"])
def test_results_with_no_evidence_but_the_name_stand_alone(small_lexicon, method):
    bare = snippets("", "", "Jane Hunter", "Jane Hunter")
    assert clusters(bare, method) == ((0,), (1,), (2,), (3,))


@pytest.mark.parametrize(
    ("method", "kinds", "command"),
    [
        ("ppr-hac", [], "crawler walk --k 8"),
        ("ppr-hac-ext", [Kind.PPR8], "crawler walk --k 16"),
        ("g-hac", [Kind.PPR8], "crawler related"),
        ("ppr-g", [Kind.PPR8], "crawler related"),
        ("ppr-g", [Kind.COCITED], "crawler walk --k 8"),
    ],
)
def test_a_method_without_its_related_pages_names_the_command(method, kinds, command):
    with pytest.raises(BadInputError, match=f"python -m {command}"):
        compare(case(result(0), kinds=kinds), method)


def test_related_pages_that_were_sought_in_vain_are_reported():
    linked = case(result(0, ppr8=["https://a.test/"]))
    assert caveats(linked, "ppr-hac") == ()
    (warning,) = caveats(linked, "g-hac")
    assert "python -m crawler related" in warning


def test_an_unknown_method_is_refused_with_the_choices():
    with pytest.raises(BadInputError, match=r"no method 'best'.*ppr-hac"):
        find_method("best")


@pytest.mark.parametrize("values", [{"k": 0}, {"threshold": 2}, {"damping": 1}])
def test_an_impossible_parameter_is_refused(values):
    with pytest.raises(BadInputError, match=next(iter(values))):
        Parameters(**values)


@pytest.mark.parametrize(
    ("method", "loaded"),
    [("ppr-g", ""), ("hac", "nltk"), ("domains-pr-cos", "nltk clusterer.methods.kozareva")],
)
def test_a_method_imports_only_what_it_needs(small_lexicon, method, loaded):
    script = f"""
import sys
from clusterer.methods.table import compare
from crawler.store.records import *
page = Page("https://a.test/", Status.OK)
compare(Case("A B", (Result(1, page.url, "a bank", "", page),), frozenset(Kind)), "{method}")
print(*(name for name in ("nltk", "clusterer.methods.kozareva") if name in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == loaded
