import json
import pickle

import pytest

from clusterer.text.names import NameFinder
from crawler.store.records import Page, Status

LATER = "Later, Jane Marlow won."


def named_later(*blocks, people=()):
    page = Page("https://example.org/", Status.OK, blocks=blocks, structured=json.dumps(people))
    return [m.text for m in NameFinder("Jane Hunter").for_page(page).find(LATER) if m.full]


def test_aliases_are_found_in_order_with_the_name():
    finder = NameFinder("Jane Hunter", aliases=["Marlow, Jane", "Джейн Хантер"])
    text = "Jane Marlow, now Jane Hunter, or Джейн Хантер"
    assert [m.text for m in finder.find(text)] == ["Jane Marlow", "Jane Hunter", "Джейн Хантер"]
    assert finder.is_name_word("marlow")
    assert pickle.loads(pickle.dumps(finder)).find(text) == finder.find(text)


@pytest.mark.parametrize(
    "sentence",
    [
        "Jane Hunter (née Marlow) is a surgeon.",
        "Hunter, Jane, née Marlow, is a surgeon.",
        "Jane Hunter, geb. Marlow, ist Ärztin.",
        "Jane Hunter, also known as Jane Marlow, is a surgeon.",
        "Jane Hunter (born Jane Marlow; 1962) is a surgeon.",
        "Jane Marlow, a.k.a. Jane Hunter, is a surgeon.",
        "Yesterday Jane Marlow, a.k.a. Jane Hunter, operated.",
    ],
)
def test_an_alias_that_the_prose_declares_counts_on_that_page(sentence):
    assert named_later(sentence) == ["Jane Marlow"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Jane Hunter met Ann Lee (née Marlow).",
        "Jane Hunter, born in Marlow, is a surgeon.",
        "Jane Hunter, born Marlow Bridge, Bucks, is a surgeon.",
        "Jane Hunter, formerly Jane Marlow Professor of Surgery.",
    ],
)
def test_other_peoples_names_and_places_are_no_aliases(sentence):
    assert named_later(sentence) == []


def test_an_alternate_name_counts_only_for_its_own_person():
    assert named_later(people=[{"name": "Jane Hunter", "alternateName": "Jane Marlow"}])
    assert named_later(people=[{"name": "Jane Marlow", "alternateName": ["JM", "Jane Hunter"]}])
    assert not named_later(people=[{"name": "Tom Hunter", "alternateName": "Jane Marlow"}])
