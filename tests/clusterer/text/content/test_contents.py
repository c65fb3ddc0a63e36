from dataclasses import replace

import pytest

from clusterer.text.content import read_contents
from crawler.store.records import Case
from tests.clusterer.kellers import NAME, people, prose, result

FRAME = ("Zorblat Media Horoscopes", "Quillfeather Crosswords and Sudoku")
WIDGET = "https://widgets.zorblat.test/embed"


def read(*results):
    return read_contents(Case(NAME, results))


def test_a_frame_is_dropped_though_no_markup_shows_it_and_many_sites_have_it():
    results, _ = people()
    framed = [
        result(r.rank, FRAME[0], *r.page.blocks, FRAME[1], links=(WIDGET,)) if r.rank % 3 else r
        for r in results
    ]
    assert [(c.text, c.links) for c in read(*framed)] == [(c.text, ()) for c in read(*results)]


def test_a_marked_frame_is_dropped_but_for_contact_details_near_the_name():
    blocks = (prose("baker", 1), "Pricing and Enterprise", "Write to maria@crumbs.test")
    (content,) = read(result(1, *blocks, frame_blocks=frozenset({1, 2})))
    assert content.text.split("\n") == [blocks[0], blocks[2]]


def test_notices_and_share_buttons_are_dropped_from_a_single_page():
    links = (
        "https://www.facebook.com/sharer.php?u=1",
        "https://twitter.com/",
        "https://mill.test/",
    )
    notice = "We use cookies to measure audiences."
    (content,) = read(result(1, notice, prose("baker", 1), links=links))
    assert (content.text, content.links) == (prose("baker", 1), ("https://mill.test/",))


@pytest.mark.parametrize(
    "text",
    [
        "Sorry, the page you asked for could not be found.",
        "Please sign in to continue to your dashboard.",
        "Checking your browser before you go on.",
        "This domain is for sale.",
    ],
)
def test_a_page_that_stands_in_for_another_says_nothing_but_its_snippet_counts(text):
    (content,) = read(result(1, text, snippet=f"{NAME} bakes bread"))
    assert (content.soft_404, content.text, content.summary) == (True, "", f"{NAME} bakes bread")


def test_copies_of_one_article_keep_their_text():
    blocks = (prose("baker", 1), "Her rye loaves won the Danube medal for sourdough.")
    others, _ = people(trades=["oboist", "surgeon"])
    contents = read(result(20, *blocks), result(21, *blocks), *others)
    assert contents[0].text == contents[1].text == "\n".join(blocks)


def test_of_a_long_page_the_part_around_the_name_is_read():
    filler = [f"Paragraph {number} of the annual report." for number in range(20_000)]
    long = result(1, *filler)
    long = replace(long, page=replace(long.page, blocks=(*filler, prose("baker", 1), *filler)))
    (content,) = read(long)
    assert prose("baker", 1) in content.text
    assert len(content.text) < 20_000
