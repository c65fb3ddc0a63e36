import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterer.text.names import Form, NameFinder, missing_name_caveats, proper_names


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


@settings(derandomize=True, deadline=None, max_examples=60)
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


@pytest.mark.parametrize(
    "name", ["Łukasz Żółw", "Євген Ґалаґан", "Γιώργος Άλφας", "Արամ Պետրոսյան", "Đặng Văn Ấn"]
)
def test_other_names_are_found_in_every_cased_script(name):
    assert proper_names(f"ā ā {name} ā ā") == [name]


@pytest.mark.parametrize(
    "word", ["william", "Bill", "Warlickiego", "warlickim", "Варлицкий", "уильяма", "Warlicki's"]
)
def test_the_name_in_any_guise_is_a_name_word(word):
    assert NameFinder("William Warlicki").is_name_word(word)


@pytest.mark.parametrize("word", ["Warsaw", "Wilson", "Варшава", "surgeon", "", "1962"])
def test_other_words_are_not_name_words(word):
    assert not NameFinder("William Warlicki").is_name_word(word)


@pytest.mark.parametrize("start", ["Ann Lee ", "Lee, ", "Ann Lee L", "Ann Lee"])
def test_a_huge_word_takes_no_memory(start):
    finder, text = NameFinder("Ann Lee"), f"Ann Lee. {start}{'a' * 500_000}"
    finder.find(text[:100])
    tracemalloc.start()
    mentions, _ = finder.find(text), proper_names(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert mentions[0].text == "Ann Lee"
    assert peak < 200_000


def test_the_user_is_told_when_most_pages_lack_the_name():
    (caveat,) = missing_name_caveats("Jane Huntr", read=10, without_name=6)
    assert '"Jane Huntr" was not found on 6 of the 10 pages' in caveat
    assert missing_name_caveats("Jane Hunter", read=10, without_name=5) == ()
    assert missing_name_caveats("Jane Hunter", read=0, without_name=0) == ()
