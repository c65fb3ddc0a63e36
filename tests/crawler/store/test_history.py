"""What counts as a new version, and which version speaks for the person."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.store.captures import as_version
from crawler.store.history import History
from crawler.store.records import Capture, Page, Status
from crawler.store.sameness import same_version
from crawler.store.withdrawal import has_withdrawn

HEADING = "Ann Lee fined"
ARTICLE = "Ann Lee, an oboist of Tromsø, was fined 5,000 kroner for playing at night."


def page(*blocks, day=1, title="", frame=(), truncated=False):
    return Page(
        "http://a.test/",
        Status.OK,
        fetched_at=datetime(2020, 1, day, 12, tzinfo=UTC),
        title=title,
        blocks=blocks,
        frame_blocks=frozenset(frame),
        capture=Capture(repr(blocks).encode(), "text/plain", truncated),
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("12:00:01", "9:15:44"),
        (
            "Page generated at 2020-01-01T12:00:01.123+00:00",
            "Page generated at 2020-01-09T08:00:00Z",
        ),
        ("Wed Jan  1 12:00:01 2020", "Wed Jan  1 12:00:09 2020"),
        ("Wednesday, 1 January 2020", "Thursday, 9 January 2020"),
        ("Mittwoch, 1. Januar 2020, 12:00 Uhr", "Donnerstag, 9. Januar 2020, 08:15 Uhr"),
        ("January 1, 2020 11:59 AM", "February 9, 2020 1:05 PM"),
        ("Server time: 1577880001", "Server time: 1578571201"),
        ("Posted 5 minutes ago", "Posted 8 days ago"),
        ("1,204 views", "1,377 views"),
        ("12 comments · 3 shares", "14 comments · 9 shares"),
        ("You are visitor number 41", "You are visitor number 97"),
        ("Advertisement: cheap flights to Oslo", "Advertisement: the best mattress"),
        ("Advertisement\nCheap flights to Oslo", "Advertisement\nThe best mattress"),
        ("Buy running shoes today!", "Garden chairs, 20% off"),
    ],
)
def test_a_clock_a_counter_or_an_advert_is_no_new_version(before, after):
    assert same_version(
        page(ARTICLE, *before.split("\n")), page(ARTICLE, *after.split("\n"), day=9)
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("She was found guilty.", "She was found not guilty."),
        ("Active", "Struck off"),
        ("Fine: 5,000", "Fine: 50,000"),
        ("Born 3 May 1960", "Born 3 May 1961"),
        ("Arrested at 10:30", "Released at 10:30"),
        (
            "Her hearing is set for 4 May 2020 at 10:30",
            "Her hearing is set for 6 May 2020 at 10:30",
        ),
        ("The fraud generated 5,000 kroner", "The fraud generated 50,000 kroner"),
        ("Advertising director", "Managing director"),
        ("Shop owner Ann Lee charged", "Shop owner Ann Lee cleared"),
        ("Buy-out chief charged", "Buy-out chief cleared"),
        ("Ann Lee holds 5,000 shares", "Ann Lee holds 50,000 shares"),
        ("Ad-hoc judge", "Ad-hoc clerk"),
        ("Lee\nguilty\nChen\ncleared", "Lee\ncleared\nChen\nguilty"),
        ("More.", "More.\nCorrection: she is a flautist."),
    ],
)
def test_any_other_edit_is_a_new_version(before, after):
    one, other = page(ARTICLE, *before.split("\n")), page(ARTICLE, *after.split("\n"), day=9)
    assert not same_version(one, other)
    assert not same_version(other, one)


def test_the_frame_and_the_markup_make_no_new_version():
    assert same_version(page("Shoes", ARTICLE, frame=[0]), page("Hats", ARTICLE, frame=[0]))
    assert same_version(page("Menu", "a b"), page("Menu", "a", "b", frame=[0]))


@pytest.mark.parametrize(
    ("after", "withdrawn"),
    [
        (["This article has been removed."], True),
        (["Dieser Artikel wurde entfernt."], True),
        ([HEADING, "Artikkelen er fjernet."], True),
        (["This article about Ann Lee has been removed at the request of a court."], True),
        (["The fleet announced its plans. " * 40], True),
        ([HEADING, ARTICLE.replace("fined", "paid")], False),
        ([HEADING, ARTICLE.replace("fined", "removed and fined")], False),
        ([HEADING, ARTICLE, "An earlier photograph has been removed."], False),
        (["Ann Lee now leads the orchestra of Bergen, and teaches there too."], False),
    ],
)
def test_a_page_withdraws_by_dropping_the_name_or_leaving_a_notice(after, withdrawn):
    before = page(HEADING, ARTICLE, title=HEADING)
    assert has_withdrawn("Ann B. Lee", before, page(*after, title=HEADING)) is withdrawn


def test_a_name_is_seen_in_a_script_with_no_spaces():
    assert has_withdrawn("李明", page("教授李明今天获奖"), page("另一位教授今天在北京获奖"))


@given(st.lists(st.sampled_from(["one", "two", "three", "cut"]), min_size=1, max_size=7), st.data())
def test_every_version_is_kept_whatever_the_order_of_reading(texts, data):
    readings = [page(text, day=day, truncated=text == "cut") for day, text in enumerate(texts, 1)]
    first, *rest = map(as_version, data.draw(st.permutations(readings)))
    history = History(first)
    for reading in rest:
        history = history.after(reading, keep_earlier=True)

    whole = [text for text in texts if text != "cut"]
    assert history.latest.page.blocks == ((whole or texts)[-1],)
    assert bool(history.change.changed_at) == (len(set(whole)) > 1)
    assert sorted(
        (one.page.blocks[0], one.first_read_at.day, one.page.fetched_at.day)
        for one in (history.latest, *history.earlier)
    ) == sorted(
        (text, texts.index(text) + 1, len(texts) - texts[::-1].index(text)) for text in set(texts)
    )
