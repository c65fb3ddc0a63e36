import pytest

from namesakes.naming import infer_name

SETTINGS = ["Dr {} - Home Page", "Contact {}. Privacy Policy", "We met {}'s team. Privacy Policy"]


@pytest.mark.parametrize(
    "name",
    [
        "Ada Quill",
        "Mary Jane O'Neil-Watts",
        "Ludwig van der Berg",
        "Иван Петров",
        "Zoë Ólafsdóttir",
    ],
)
def test_the_name_that_results_share_is_found_whole(name):
    assert infer_name(setting.format(name) for setting in SETTINGS) == name


def test_initials_capitals_and_a_famous_neighbour_do_not_mislead():
    texts = [
        "ADA QUILL",
        "Ada J. Quill and Ben Stone. Ben Stone, Ben Stone",
        "by Ada Quill",
        "none",
    ]
    assert infer_name(texts) == "Ada Quill"


def test_a_name_is_found_in_text_without_spaces():
    assert infer_name(["山田太郎のページ", "教授山田太郎です", "作者は山田太郎。"]) == "山田太郎"


@pytest.mark.parametrize("texts", [[], ["", "no capitals"], ["Ada Quill", "Ben Stone", "Cy Young"]])
def test_no_name_is_made_up(texts):
    assert infer_name(texts) is None


def test_a_site_named_in_every_title_does_not_displace_the_subject():
    assert infer_name(["Ada Quill | Wrenmouth Courier"] * 2) == "Ada Quill"
