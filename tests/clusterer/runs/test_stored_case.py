import json
import pickle
import re
from dataclasses import replace
from datetime import UTC, datetime

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

import clusterer
from clusterer.commands.explain import command as explain_command
from clusterer.findings import Certainty, Flag, Reassignment
from clusterer.people import compared_case
from clusterer.report.exports import as_json
from clusterer.report.html import case_page
from clusterer.report.terminal import case_lines, explanation_lines
from clusterer.runs.stored_case import Runner
from crawler.store.cases import save_case
from crawler.store.forgetting import forget
from crawler.store.pages import save_pages
from crawler.store.people import parameter_sets
from crawler.store.records import Kind, Page, Related, Seed, Status
from crawler.store.related import save_related
from namesakes.errors import BadInputError
from tests.clusterer import hunters
from tests.clusterer.hunters import FARMER, NAME, OBOIST, SURGEON, UNREAD, groups

on_both_databases = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def db(request, tmp_path):
    """SQLite, except for the tests of what is stored."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres_db")
    return str(tmp_path / "store.db")


@pytest.fixture(autouse=True)
def _filled(store):
    hunters.fill(store)


@pytest.fixture
def comparisons(monkeypatch):
    made, compare = [], compared_case.compare
    monkeypatch.setattr(compared_case, "compare", lambda *given: made.append(1) or compare(*given))
    return made


@on_both_databases
def test_every_result_is_placed_and_the_people_view_holds_each_methods_latest_run(store, sql):
    found = clusterer.find_people(store, "jane hunter")
    clusterer.find_people(store, NAME, "one-in-one")

    assert [person.ranks for person in found.people] == [OBOIST, SURGEON, (UNREAD,), (FARMER,)]
    assert Flag.UNREAD in found.results[UNREAD].flags
    assert set(sql("SELECT * FROM people WHERE method <> 'one-in-one'")) == {
        (NAME, found.method, one.id, one.label, m.rank, hunters.url(m.rank), m.confidence)
        for one in found.people
        for m in one.members
    }
    assert sql("SELECT COUNT(DISTINCT cluster) FROM people WHERE method = 'one-in-one'") == [(10,)]
    assert pickle.loads(pickle.dumps(found)) == found


@on_both_databases
def test_an_unchanged_case_is_not_compared_again(store, comparisons):
    assert clusterer.find_people(store, NAME, "hac") == clusterer.find_people(store, NAME, "hac")
    assert len(comparisons) == 1


def test_any_change_to_what_a_run_depends_on_gives_a_fresh_run(store, comparisons):
    changes = [
        lambda: None,
        lambda: save_pages(store, [hunters.page(FARMER, hunters.LATER_OBOIST)]),
        lambda: save_related(store, NAME, Kind.PPR8, {2: [Related("https://a.test/", 1)]}),
        lambda: save_case(store, NAME, [Seed(hunters.url(UNREAD), "A title")]),
        lambda: clusterer.same(store, NAME, 1, 2),
        lambda: clusterer.name_person(store, found, 1, "Mine"),
    ]
    for number, change in enumerate(changes, 1):
        change()
        found = clusterer.find_people(store, NAME, "ppr-hac")
        assert len(comparisons) == number
    strict = clusterer.find_people(store, NAME, "ppr-hac", clusterer.Parameters(threshold=1))
    assert len(strict.people) > len(found.people)


@on_both_databases
def test_a_damaged_saved_run_is_made_again(store):
    found = clusterer.find_people(store, NAME, "hac")
    with store.write() as connection:
        connection.exec_driver_sql("UPDATE runs SET findings = substr(findings, 1, 40)")
    assert clusterer.find_people(store, NAME, "hac") == found


@on_both_databases
def test_people_keep_their_ids_and_names_when_results_are_added(store):
    before = clusterer.find_people(store, NAME, "hac")
    surgeon = before.person_of(2)
    clusterer.name_person(store, before, surgeon.id, "  My   subject ")
    added = (11, 12, 13)
    save_case(store, NAME, [Seed(hunters.url(rank)) for rank in added])
    save_pages(store, [hunters.page(rank, f"{hunters.TEXTS[2]} {rank}") for rank in added])

    after = clusterer.find_people(store, NAME, "hac")

    largest = after.people[0]
    assert (largest.id, largest.label, largest.ranks) == (surgeon.id, "My subject", SURGEON + added)
    assert after.person_of(1).id == before.person_of(1).id
    assert after.changes == tuple(Reassignment(rank, (), (surgeon.id,)) for rank in added)
    assert f"  New: results 11, 12, 13, with person {surgeon.id}" in case_lines(after)
    assert clusterer.find_people(store, NAME, "hac").changes == ()


@on_both_databases
def test_a_run_says_what_moved_and_an_id_is_never_used_for_another_person(store):
    before = clusterer.find_people(store, NAME, "hac")
    farmer = before.person_of(FARMER).id
    ruling = clusterer.same(store, NAME, FARMER, 1)
    assert f"  Moved: result 8, from person {farmer} to 1" in case_lines(
        clusterer.find_people(store, NAME, "hac")
    )
    clusterer.undo(store, NAME, ruling.number)
    clusterer.different(store, NAME, 2, 4)
    after = clusterer.find_people(store, NAME, "hac")
    assert {after.person_of(2).id, after.person_of(4).id} == {2, len(before.people) + 1}


@on_both_databases
def test_a_given_name_holds_under_every_method_and_can_be_changed_or_removed(store):
    for given in ("First", "Second"):
        clusterer.name_person(store, clusterer.find_people(store, NAME, "hac"), 1, given)
    found = clusterer.find_people(store, NAME)
    assert [person.given_name for person in found.people] == ["Second", "", "", ""]
    clusterer.name_person(store, found, 1, "")
    assert clusterer.find_people(store, NAME).people[0].label.startswith("principal oboist")


def test_only_pages_tied_to_the_heart_of_a_person_are_confirmed(store):
    oboist = clusterer.find_people(store, NAME, "hac").people[0]
    *_, third, fourth, last = (member.rank for member in oboist.members)
    clusterer.same(store, NAME, oboist.core, last)
    clusterer.same(store, NAME, third, fourth)
    members = clusterer.find_people(store, NAME, "hac").people[0].members
    assert {m.rank for m in members if m.certainty is Certainty.CONFIRMED} == {oboist.core, last}


def test_explain_gives_the_evidence_that_the_report_shows_by_the_method_last_run(store):
    found = clusterer.find_people(store, NAME, "ppr-hac")
    for member in found.people[0].members:
        assert clusterer.explain(store, NAME, member.rank, member.why.other) == member.why
    pair = clusterer.explain(store, NAME, 1, 3)
    assert hunters.ORCHESTRA in pair.evidence[0].details
    assert replace(pair, rank=3, other=1) == clusterer.explain(store, NAME, 3, 1)
    assert not clusterer.explain(store, NAME, 1, 2).together


@on_both_databases
def test_explain_uses_the_parameters_of_the_run_even_if_it_was_reused(store):
    strict = clusterer.Parameters(threshold=np.float64(1))
    for method, parameters in [("hac", strict), ("all-in-one", None), ("hac", strict)]:
        clusterer.find_people(store, NAME, method, parameters)
    assert not clusterer.explain(store, NAME, 1, 3).together
    assert clusterer.explain(store, NAME, 1, 3, "all-in-one").together


def test_the_explain_command_quotes_the_shared_words_from_both_pages(db):
    printed = CliRunner().invoke(explain_command, [NAME, "2", "4", "--db", db]).output
    assert "Placed with the same person" in printed
    assert any(word in printed.lower() for word in ("mitral", "aortic", "cardiac"))
    assert re.search(r"\n +2: .*\[.+\].*\n +4: .*\[.+\]", printed)


@pytest.mark.parametrize(("ranks", "cause"), [((1, 99), "no result 99"), ((3, 3), "given twice")])
def test_ranks_that_make_no_pair_are_refused(store, ranks, cause):
    for function in (clusterer.explain, clusterer.same):
        with pytest.raises(BadInputError, match=cause):
            function(store, NAME, *ranks)


@on_both_databases
def test_forget_removes_people_corrections_and_names(store, sql):
    clusterer.same(store, NAME, 1, 2)
    clusterer.name_person(store, clusterer.find_people(store, NAME, "hac"), 1, "Mine")
    forget(store, NAME)
    for table in ("people", "runs", "placements", "corrections", "given_names"):
        assert sql(f"SELECT * FROM {table}") == []
    hunters.fill(store)
    assert OBOIST in groups(clusterer.find_people(store, NAME, "hac"))


def test_a_result_that_says_nothing_is_not_said_to_be_another_person(store):
    (blank,) = clusterer.find_people(store, NAME).person_of(UNREAD).members
    assert blank.certainty is Certainty.DOUBTFUL


def test_no_chance_is_quoted_for_a_pair_with_no_evidence(store):
    pair = clusterer.explain(store, NAME, 1, 3)
    assert "%" in next(explanation_lines(pair))
    assert "%" not in next(explanation_lines(replace(pair, evidence=())))


def test_ruling_out_the_nearest_page_leaves_the_doubt_about_the_next(store):
    strict = clusterer.Parameters(threshold=0.95)
    (before,) = clusterer.find_people(store, NAME, "hac", strict).person_of(1).members
    clusterer.different(store, NAME, 1, before.why.other)
    (after,) = clusterer.find_people(store, NAME, "hac", strict).person_of(1).members
    assert before.confidence <= after.confidence < 1


@pytest.mark.parametrize("method", [None, "hac"])
def test_a_page_that_merely_follows_one_that_is_set_apart_is_doubtful(store, method):
    save_case(store, NAME, [Seed(hunters.url(11))])
    save_pages(store, [hunters.page(11, hunters.TEXTS[1])])
    clusterer.same(store, NAME, 3, 5)
    clusterer.same(store, NAME, 3, 7)
    clusterer.same(store, NAME, 3, 9)
    clusterer.different(store, NAME, 1, 3)
    found = clusterer.find_people(store, NAME, method)
    assert found.person_of(1).ranks == (1, 11)
    doubts = {member.rank: member.doubt for member in found.person_of(1).doubtful}
    assert "matches both people" in doubts[11]
    assert "matches both people" not in doubts.get(1, "")
    assert not any("both people" in one.doubt for one in found.person_of(3).doubtful)


def test_a_run_by_a_model_that_can_no_longer_be_read_falls_back_on_the_shipped_one(store):
    found = clusterer.find_people(store, NAME)
    old = msgspec.msgpack.encode(clusterer.Parameters(model=b"from an older train"))
    with store.write() as connection:
        connection.execute(parameter_sets.update().values(content=old))
    again = Runner.as_last_run(store, NAME, None).run()
    assert again.people == found.people
    assert again.caveats[0].startswith("The shipped model is used in place of the last run's")


def test_a_page_that_is_gone_or_was_not_really_read_says_so_everywhere(store):
    later = datetime(2025, 6, 1, tzinfo=UTC)
    wall = replace(hunters.page(11, "Please log in to continue."), title="Log in")
    save_case(store, NAME, [Seed(wall.url)])
    save_pages(store, [wall, Page(hunters.url(3), Status.GONE, "HTTP 404", later)])
    found = clusterer.find_people(store, NAME, "hac")
    assert [result.rank for result in found.unread] == [UNREAD, 11]
    assert "login" in case_page(found).partition('id="unread"')[2].partition("</section>")[0]
    for text in (case_page(found), as_json(found).decode(), "".join(case_lines(found))):
        assert "gone since 2025-06-01 (HTTP 404)" in text


def test_findings_give_flat_rows_and_a_short_repr(store):
    found = clusterer.find_people(store, NAME, "hac")
    rows = found.rows()
    assert json.loads(json.dumps(rows)) == rows
    assert {(row["cluster"], row["rank"]) for row in rows} == {
        (person.id, rank) for person in found.people for rank in person.ranks
    }
    assert {type(value) for row in rows for value in row.values()} <= {str, int, float, type(None)}
    assert repr(found) == "<Findings for 'Jane Hunter' by hac: 10 results, 4 people>"
    assert len(repr(found.people)) < 400
