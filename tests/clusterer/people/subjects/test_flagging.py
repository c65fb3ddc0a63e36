import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.people.subjects.flagging import WordFlagger
from crawler.store.records import Page, Result, Status


def page(*blocks):
    return Page("http://a.test/", Status.OK, blocks=blocks)


def find(words, *blocks, versions=()):
    return WordFlagger(words).find(Result(1, "http://a.test/", "", "", page(*blocks)), versions)


@pytest.mark.parametrize(
    ("word", "text", "marked"),
    [
        ("fraud", "Charged with FRAUD.", "FRAUD"),
        ("fraud", "A fraudulent claim", "fraudulent"),
        ("fraud", "Straße ﬁrm in a fr\xadaud case", "fr\xadaud"),
        ("money laundering", "for money-laundering", "money-laundering"),
        ("corrupcion", "por corrupción, dijo", "corrupción"),
        ("sue", "She was sued.", "sued"),
        ("мошенничеств", "о Мошенничестве", "Мошенничестве"),
        ("诈骗", "涉嫌诈骗罪", "诈骗"),
        ("c++ (bug", "a C++ (bug) report", "C++ (bug"),
        ("art", "An article on a party", None),
        ("court", "Harcourt Street", None),
    ],
)
def test_a_word_is_found_as_pages_write_it(word, text, marked):
    assert [found.passage.name for found in find(word, "Menu", text)] == [marked] * bool(marked)


def test_a_word_is_found_however_deep_in_the_page():
    (found,) = find(["fraud", "arson"], *["Nothing to see here."] * 50_000, "Then came the fraud.")
    assert str(found.passage) == "Then came the fraud."


def test_a_word_that_was_taken_off_the_page_is_still_found():
    (found,) = find("fraud", "Removed.", versions=[page("Jailed for fraud."), page("Removed.")])
    assert found.earlier


@given(st.text(max_size=200), st.text(max_size=200))
def test_the_passage_is_always_the_pages_own_text(before, after):
    text = " ".join(f"{before} fraud {after}".split())
    (found,) = find("fraud", text)
    assert "fraud" in found.passage.name.lower()
    assert str(found.passage).strip("…") in text
