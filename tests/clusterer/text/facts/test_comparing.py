from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterer.text.facts import agreements, conflict_matrix, conflicts, read_description
from clusterer.text.names import NameFinder

FINDER = NameFinder("Jane Hunter")


def stating(text):
    return read_description(text, FINDER, written=date(2024, 6, 1))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("born 1979", "born 1962"),
        ("born 3 March 1979", "born 4 March 1979"),
        ("born 1979", "aged 54"),
        ("died 1740", "born 1979"),
        ("born 1656", "died 1990"),
        ("died 2015", "Jane Hunter joined Acme in 2019."),
        ("born 1979", "Jane Hunter graduated in 1975."),
        ("GMC 7012345", "GMC 7012346"),
        ("Jane Hunter Jr.", "Jane Hunter Sr."),
    ],
)
def test_facts_that_cannot_be_one_persons_conflict(one, other):
    assert conflicts(stating(one), stating(other))
    assert conflicts(stating(other), stating(one))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("born 1979", "born 3 March 1979"),
        ("born 1970", "aged 54"),
        ("born 25 December 1642", "born 4 January 1643"),
        ("born c. 1650", "born 1653"),
        ("born 03/04/1979", "born 4 March 1979"),
        ("jane@one.test", "jane@other.test"),
        ("nurse at Acme", "pilot at Zenith"),
    ],
)
def test_facts_that_may_be_one_persons_do_not(one, other):
    assert stating(one).facts
    assert stating(other).facts
    assert not conflicts(stating(one), stating(other))


def test_agreements_put_identifiers_first_and_quote_each_side():
    pairs = agreements(stating("born 1979; Jay@one.test"), stating("b. 3 May 1979; jay@one.test"))
    assert [(a.quote, b.quote) for a, b in pairs] == [
        ("Jay@one.test", "jay@one.test"),
        ("born 1979", "b. 3 May 1979"),
    ]


STATEMENTS = st.builds(
    str.format,
    st.sampled_from(["born {}", "died {}", "born c. {}", "She married in {}.", "GMC 70{}", "poet"]),
    st.integers(1800, 2020),
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(STATEMENTS, max_size=3).map("\n".join), max_size=6))
def test_the_matrix_says_what_each_pair_says(texts):
    facts = [stating(text) for text in texts]
    matrix = conflict_matrix(facts)
    assert matrix.tolist() == [[bool(conflicts(a, b)) for b in facts] for a in facts]
    assert not matrix.diagonal().any()
