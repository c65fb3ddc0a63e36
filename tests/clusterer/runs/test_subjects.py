from dataclasses import replace
from datetime import UTC, datetime

import pytest

from clusterer import different, find_people, match_subject, move, note_page, settle_page
from clusterer.runs.subjects import SubjectRunner
from crawler.store.cases import save_case
from crawler.store.database import open_store
from crawler.store.forgetting import forget
from crawler.store.pages import save_pages
from crawler.store.records import Page, Seed, Status
from namesakes.errors import BadInputError
from tests.clusterer.hunters import (
    FARMER,
    LATER_OBOIST,
    NAME,
    OBOIST,
    SURGEON,
    TEXTS,
    UNREAD,
    fill,
    page,
    url,
)

THE_OBOIST = "Principal oboist of the Tromsø Chamber Orchestra, codename Zugzwang"
THE_SURGEON = "Cardiac surgeon at Leeds Royal Hospital"


@pytest.fixture
def case(tmp_path):
    with open_store(tmp_path / "case.db", create=True) as store:
        fill(store)
        yield store


def theirs(match):
    return tuple(sorted(result.rank for result in match.pages))


def changes(match):
    return {rank: result.change for rank, result in match.results.items() if result.change}


def crawl(store, month, *pages):
    when = datetime(2024, month, 1, tzinfo=UTC)
    save_pages(store, [replace(one, fetched_at=when) for one in pages])


def test_subjects_are_stored_shown_in_sql_and_forgotten(store, sql):
    fill(store)
    first = match_subject(store, NAME.lower(), THE_OBOIST)
    match_subject(store, NAME, THE_SURGEON, subject_id="C2")
    note_page(store, NAME, 2, "Called her", "c2")
    assert match_subject(store, NAME, subject_id=NAME) == first
    assert sql(
        "SELECT subject, person, rank, url FROM subject_results"
        " WHERE verdict = 'subject' AND probability > 0.5 AND subject = 'C2' ORDER BY rank"
    ) == [("C2", NAME, rank, url(rank)) for rank in SURGEON]
    assert sql("SELECT count(*) FROM subject_results") == [(20,)]
    with pytest.raises(BadInputError, match="several subjects"):
        match_subject(store, NAME)
    forget(store, NAME)
    for table in ("subjects", "subject_marks", "subject_verdicts"):
        assert not sql(f"SELECT * FROM {table}")


def test_a_forgotten_result_leaves_nothing_with_the_subject(store, sql):
    fill(store)
    match_subject(store, NAME, THE_OBOIST, results=[3])
    note_page(store, NAME, 3, "Ask about this")
    forget(store, NAME, [3])
    assert "site3" not in str(sql("SELECT * FROM subjects"))
    assert not sql("SELECT * FROM subject_marks")
    assert theirs(match_subject(store, NAME)) == (1, 5, 7, 9)


def test_a_name_alone_is_refused_with_what_would_help(case):
    with pytest.raises(BadInputError, match="--about"):
        match_subject(case, NAME)


def test_a_description_is_no_result_and_changes_no_grouping(case):
    before = find_people(case, NAME)
    match_subject(case, NAME, f"{THE_OBOIST} and {THE_SURGEON}", aliases=["Jane Solberg"])
    assert find_people(case, NAME) == before


def test_a_page_of_which_nothing_is_known_is_left_to_check(case):
    assert match_subject(case, NAME, THE_OBOIST).results[UNREAD].verdict == "check"


def test_a_date_of_birth_alone_is_added_and_a_description_replaces(case):
    match_subject(case, NAME, THE_OBOIST)
    assert theirs(match_subject(case, NAME, born=1984)) == OBOIST
    assert theirs(match_subject(case, NAME, THE_SURGEON)) == SURGEON


def test_a_settled_page_stays_settled_until_that_is_taken_back(case):
    match_subject(case, NAME, THE_OBOIST, results=[1])
    assert settle_page(case, NAME, FARMER, True) is None
    settle_page(case, NAME, 9, False)
    settle_page(case, NAME, UNREAD, False)
    note_page(case, NAME, 9, "Her  cousin")
    match = match_subject(case, NAME, f"{THE_OBOIST} in Norway", results=[1])
    assert theirs(match) == (1, 3, 5, 7, FARMER)
    assert match.results[UNREAD].verdict == "other"
    assert (match.results[9].settled, match.results[9].note) == (False, "Her cousin")
    assert settle_page(case, NAME, 9, None) is False
    again = match_subject(case, NAME).results[9]
    assert (again.verdict, again.note) == ("subject", "Her cousin")


def test_rejecting_most_of_a_persons_pages_puts_the_rest_in_doubt(case):
    match_subject(case, NAME, THE_OBOIST)
    for rank in (1, 3, 5):
        settle_page(case, NAME, rank, False)
    assert not match_subject(case, NAME).found


def test_someone_else_does_not_inherit_the_settled_pages(case):
    match_subject(case, NAME, THE_OBOIST)
    settle_page(case, NAME, 1, True)
    with pytest.raises(BadInputError, match="id of their own"):
        match_subject(case, NAME, THE_SURGEON)
    assert theirs(match_subject(case, NAME)) == OBOIST


def test_settling_a_page_makes_a_subject_of_a_case_that_has_none(case):
    runner = SubjectRunner(case, NAME)
    assert runner.current() == ()
    settle_page(case, NAME, 2, True)
    assert [theirs(match) for match in runner.current()] == [SURGEON]


def test_a_moved_page_takes_its_new_persons_verdict_and_changes_no_other(case):
    before = match_subject(case, NAME, THE_OBOIST).results
    for rank, host in ((FARMER, 1), (9, 2)):
        findings = find_people(case, NAME)
        move(case, findings, [rank], findings.person_of(host).id)
    after = match_subject(case, NAME).results
    assert (after[FARMER].verdict, after[9].verdict) == ("subject", before[2].verdict)
    assert "corrections" in after[FARMER].reason
    assert all(after[rank].verdict == before[rank].verdict for rank in range(1, 8))


def test_a_stored_correction_holds(case):
    different(case, NAME, 1, 9)
    assert match_subject(case, NAME, results=[1]).results[9].verdict == "other"


def test_a_later_match_says_what_is_new_changed_and_gone_until_the_next_crawl(case):
    assert not match_subject(case, NAME, THE_OBOIST).since
    save_case(case, NAME, [Seed(url(11)), Seed(url(12))])
    edited = page(3, f"{TEXTS[3]} She has since been charged with tax fraud in Bergen.")
    gone = Page(url(5), Status.GONE, "HTTP 404")
    crawl(case, 4, page(11, LATER_OBOIST), page(12, TEXTS[2] + " Again."), edited, gone)
    SubjectRunner(case, NAME).current()
    expected = {3: "changed", 5: "gone", 11: "new"}
    assert changes(match_subject(case, NAME)) == expected
    settle_page(case, NAME, 11, True)
    assert changes(match_subject(case, NAME)) == expected

    crawl(case, 5, edited, gone)
    later = match_subject(case, NAME)
    assert later.since
    assert not changes(later)
    assert later.results[5].verdict == "subject"
    assert "gone since 2024-04-01" in later.results[5].history


def test_a_page_that_is_no_longer_theirs_is_reported_by_rank(case):
    match_subject(case, NAME, THE_OBOIST, born=1984, results=[1])
    crawl(case, 4, page(9, f"{TEXTS[9]} Jane Hunter was born on 4 May 1931."))
    match = match_subject(case, NAME)
    assert match.downgraded == (9,)
