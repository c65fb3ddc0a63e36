import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from namesakes.terminal import count, inert


@given(st.text(st.characters()))
@example("\x1b]0;title\x07 \x9b2J \u202eevil\r\n\ud800")
def test_printed_text_is_one_line_that_cannot_drive_a_terminal(text):
    line = inert(text)
    assert len(line.splitlines()) <= 1
    assert not {unicodedata.category(character) for character in line} & {"Cc", "Cs"}
    assert "\u202e" not in line


def test_other_scripts_are_printed_as_they_are():
    assert inert("Åse 王伟 محمد") == "Åse 王伟 محمد"


def test_numbers_agree_with_their_nouns():
    assert [count(1, "page"), count(2000, "page")] == ["1 page", "2,000 pages"]
    assert count(0, "person", "people") == "0 people"
