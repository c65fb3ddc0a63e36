import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.text.names import Form, NameFinder, proper_names


def found(name, text):
    return [mention.text for mention in NameFinder(name).find(text)]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Jane Hunter", "JANE HUNTER"),
        ("JANE HUNTER", "Jane Hunter"),
        ("Jane Hunter", "jane hunter"),
        ("Jane Hunter", "Hunter, Jane"),
        ("Hunter, Jane", "Jane Hunter"),
        ("Jane Hunter", "J. Hunter"),
        ("Jane Hunter", "Hunter, J."),
        ("Jane Hunter", "Jane A. Hunter"),
        ("Jane Hunter", "Jane Alice Hunter"),
        ("John Smith", "John Smith Jr."),
        ("William Dickson", "Bill Dickson"),
        ("Bill Dickson", "William Dickson"),
        ("Jose Garcia", "José García"),
        ("Jürgen Müller", "Juergen Mueller"),
        ("Jürgen Müller", "Jurgen Muller"),
        ("Anne-Marie Smith-Jones", "Anne Marie Smith Jones"),
        ("Ludwig van Beethoven", "Ludwig Van Beethoven"),
        ("Sean O'Brien", "Seán O’Brien"),
        ("Иван Петров", "Иван Петров"),
    ],
)
def test_the_name_is_found_in_its_usual_forms(name, written):
    (mention,) = NameFinder(name).find(f"The prize went to {written} in the end.")
    assert (mention.text, mention.full) == (written, True)


def test_a_name_is_found_in_a_script_without_spaces():
    assert found("山田 太郎", "昨日、山田太郎さんが受賞した。") == ["山田太郎"]


def test_a_later_surname_alone_is_a_mention():
    mentions = NameFinder("Jane Hunter").find("Jane Hunter spoke. Later, Dr Hunter left.")
    assert [mention.form for mention in mentions] == [Form.FULL, Form.SURNAME]


@pytest.mark.parametrize(
    "text", ["Tom Hunter won.", "A Bargain for a hunter.", "Jane Hunterson won.", "Headhunter Jane"]
)
def test_other_people_and_plain_words_are_not_the_name(text):
    assert found("Jane Hunter", text) == []


def test_middle_names_and_suffixes_are_read():
    (mention,) = NameFinder("John Smith").find("By John Francis Smith, Jr. of Detroit")
    assert (mention.middle, mention.suffix) == (("francis",), "jr")


@given(st.text(max_size=20), st.text(max_size=200))
def test_mentions_are_in_order_and_are_what_the_text_says(name, text):
    text = f"{text} {name} {text}"
    done = 0
    for mention in NameFinder(name).find(text):
        assert done <= mention.start <= mention.end
        assert text[mention.start : mention.end] == mention.text
        done = mention.end


def test_other_names_are_runs_of_capitalised_words():
    text = "At Leeds Royal Hospital she met Tom Baker of the University of York."
    assert proper_names(text)[0] == "Leeds Royal Hospital"
