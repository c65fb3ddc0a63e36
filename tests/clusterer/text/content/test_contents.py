from dataclasses import replace

import pytest

from clusterer.text.content import read_contents
from clusterer.text.content.links import is_hub
from crawler.extraction import read_page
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
    ("text", "cause"),
    [
        ("Sorry, the page you asked for could not be found.", "not there"),
        ("Please sign in to continue to your dashboard.", "login"),
        ("Checking your browser before you go on.", "robots"),
        ("Press and hold to confirm that this is you.", "robots"),
        ("This domain is for sale.", "for sale"),
        ("Oops, something went wrong.", "error"),
    ],
)
def test_a_soft_404_says_nothing_but_its_snippet_counts(text, cause):
    (content,) = read(result(1, text, snippet=f"{NAME} bakes bread"))
    assert (content.soft_404, content.text, content.summary) == (True, "", f"{NAME} bakes bread")
    assert cause in content.unread_because


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<frameset><frame src=home></frameset>", "set of frames"),
        ("<img src=splash.png>", "no text"),
        ("<noscript>Please enable JavaScript.</noscript><nav>Home</nav>", "menus and notices"),
    ],
)
def test_a_page_without_text_was_not_really_read_but_its_title_counts(markup, cause):
    page = read_page("http://a.test/", f"<title>{NAME}, baker</title>{markup}".encode(), "")
    empty, full = read(replace(result(1), page=page), result(2, prose("baker", 1)))
    assert cause in empty.unread_because
    assert (empty.title, empty.soft_404, full.unread_because) == (f"{NAME}, baker", False, "")


def test_the_language_is_told_where_the_store_has_none():
    german = f"{NAME} backt seit zwanzig Jahren das beste Brot der ganzen Stadt."
    contents = read(result(1, german), result(2, snippet=german), result(3, german, language="nl"))
    assert [content.language for content in contents] == ["de", "de", "nl"]


def test_the_order_of_the_results_changes_nothing():
    results, _ = people()
    repeats = [result(100 + n, *FRAME, *[prose("baker", 1)] * (n == 29)) for n in range(30)]
    everyone = (*results, *repeats)
    assert read(*everyone) == read(*reversed(everyone))[::-1]


@pytest.mark.parametrize(
    ("url", "hub"),
    [
        ("http://www.doh.wa.gov/x", False),
        ("http://medium.example.org/", False),
        ("http://t.test/", False),
        ("https://wa.me/1", True),
        ("https://www.amazon.co.uk/", True),
    ],
)
def test_a_hub_is_known_by_its_whole_domain(url, hub):
    assert is_hub(url) == hub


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
