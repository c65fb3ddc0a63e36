import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterer.text.sentences import sentence_ends, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. J. Hunter met Thos. Baker in the U.S. Senate.", "It rained, e.g. here!", "Why?"],
        ["She said “No more.”", "He was born in 1962.[3]", "Ann Lee was 40.", "She left."],
        ["Sie wurde am 12. März geboren.", "Über sie ist wenig bekannt."],
        ["Проф. О. Варламов родился в 1962 г.", "Он живёт в Туле."],
        ["ولد في القاهرة.", "هل هو طبيب؟", "نعم"],
        ["वह शिक्षक है।", "वह दिल्ली में रहता है।"],
        ["a diver and ...", "of Dunmere…", "See a.test/x.Y for 3.5 more"],
    ],
)
def test_sentences_end_at_stops_but_not_at_initials_titles_or_ordinals(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_line_break_and_a_chinese_stop_need_no_space():
    assert sentences("李伟是教授。他说：「好！」对\n\nnext") == [
        "李伟是教授。",
        "他说：「好！」",
        "对",
        "next",
    ]


def test_breaks_are_found_between_two_positions():
    assert list(sentence_ends("One. Two. Three. Four", 5, 12)) == [(9, 10)]


@settings(derandomize=True)
@given(st.text("aB1 .!\n。”[]…"))
def test_only_white_space_is_lost(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
