"""Moves, splits, merges and names on a stored case, and undoing them."""

from dataclasses import replace

import pytest

import clusterer
from clusterer.findings import Certainty
from crawler.store.cases import save_case
from crawler.store.corrections import remove_name
from crawler.store.forgetting import forget
from crawler.store.pages import save_pages
from crawler.store.records import Seed
from namesakes.errors import BadInputError
from tests.clusterer import hunters
from tests.clusterer.hunters import FARMER, NAME, OBOIST, SURGEON, UNREAD, groups, together


@pytest.fixture
def case(tmp_path):
    with clusterer.open_store(tmp_path / "store.db", create=True) as store:
        hunters.fill(store)
        yield store


def run(store, method="hac", parameters=None):
    return replace(clusterer.find_people(store, NAME, method, parameters), changes=())


def people(store):
    return {one.id: one.ranks for one in run(store).people}


def names(store):
    return {one.id: one.given_name for one in run(store).people if one.given_name}


def test_a_page_can_be_moved_again_and_each_move_undone(store):
    hunters.fill(store)
    states, numbers = [run(store)], []
    for target in (2, None, 1, 2):
        numbers.append(clusterer.move(store, states[-1], [7], target).number)
        states.append(run(store))
        (member,) = (one for one in states[-1].person_of(7).members if one.rank == 7)
        assert member.certainty is Certainty.CONFIRMED
        assert states[-1].person_of(7).id == (target or 5)
        assert set(states[-1].person(1).ranks) - {7} == set(OBOIST) - {7}
    assert [one.overridden for one in states[-1].corrections] == [True, True, True, False]
    while numbers:
        clusterer.undo(store, NAME, numbers.pop())
        states.pop()
        assert run(store) == states[-1]


@pytest.mark.parametrize("method", [None, "ppr-hac", "one-in-one", "all-in-one"])
def test_a_move_holds_under_any_method(case, method):
    anchor = run(case).person(2).core
    clusterer.move(case, run(case), [7], 2)
    clusterer.move(case, run(case), [9], None)
    found = run(case, method)
    assert together(found, 7, anchor)
    assert found.person_of(9).ranks == (9,)


def test_a_moved_page_stays_away_from_its_person_when_the_method_would_join_everyone(case):
    left = run(case).person(1).core
    moved = next(rank for rank in OBOIST if rank != left)
    clusterer.move(case, run(case), [moved], 2)
    found = run(case, parameters=clusterer.Parameters(threshold=0))
    assert len(found.people) == 2
    assert not together(found, moved, left)


def test_a_page_that_resembles_two_people_can_be_given_to_neither(case):
    hunters.add_go_between(case)
    clusterer.move(case, run(case), [FARMER], None)
    assert groups(run(case)) == {OBOIST, SURGEON, (FARMER,), (UNREAD,)}
    assert len(run(case).corrections) == 1


def test_a_copy_moves_with_its_page(case):
    save_case(case, NAME, [Seed("https://short.test/x")])
    redirect = replace(hunters.page(1, ""), url="https://short.test/x", redirect=hunters.url(7))
    save_pages(case, [replace(redirect, blocks=(), title="", links=())])
    assert clusterer.move(case, run(case), [11], 2).ranks == (11, 7)
    assert people(case)[2] == (*SURGEON, 7, 11)


def test_pages_that_look_like_a_moved_one_stay_but_are_offered_and_doubted(case):
    for rank in (3, 7):
        stranger = "She also races huskies and sledges across the frozen fjords of Finnmark."
        save_pages(case, [hunters.page(rank, f"{hunters.TEXTS[rank]} {stranger}")])
    number = clusterer.move(case, run(case), [7], None).number
    found = run(case)
    assert found.lookalikes == {number: (3,)}
    assert [(one.rank, "result 7" in one.doubt) for one in found.person(1).doubtful] == [(3, True)]


def test_those_who_stay_keep_the_id_and_the_name_however_few_they_are(case):
    clusterer.name_person(case, run(case), 1, "Mine")
    before = run(case)
    number = clusterer.split(case, before, OBOIST[1:]).number
    assert (people(case)[1], people(case)[5], names(case)) == ((1,), OBOIST[1:], {1: "Mine"})
    clusterer.name_person(case, run(case), 5, "A stranger")
    clusterer.undo(case, NAME, number)
    assert run(case) == before


def test_a_name_stays_with_a_person_whose_first_pages_have_all_been_moved_away(case):
    farmer = run(case).person_of(FARMER).id
    clusterer.name_person(case, run(case), farmer, "Mine")
    clusterer.move(case, run(case), [7], farmer)
    clusterer.move(case, run(case), [FARMER], 2)
    assert (people(case)[farmer], names(case)) == ((7,), {farmer: "Mine"})


def test_a_merge_confirms_no_page_that_the_user_did_not_look_at(case):
    before = run(case)
    clusterer.merge(case, before, 1, into=2)
    certainties = {one.rank: one.certainty for one in run(case).person(2).members}
    assert certainties == {
        one.rank: Certainty.CONFIRMED if one.rank == person.core else one.certainty
        for person in before.people[:2]
        for one in person.members
    }


def test_an_earlier_merge_is_undone_with_its_ids_and_names_and_later_work_is_kept(case):
    for person, name in ((1, "Oboist"), (2, "Surgeon")):
        clusterer.name_person(case, run(case), person, name)
    merged = clusterer.merge(case, run(case), 1, into=2)
    renamed = clusterer.name_person(case, run(case), 2, "Both")
    clusterer.move(case, run(case), [FARMER], 2)
    assert names(case) == {2: "Both"}
    clusterer.undo(case, NAME, merged.number)
    assert (people(case)[1], people(case)[2]) == (OBOIST, (*SURGEON, FARMER))
    assert names(case) == {1: "Oboist", 2: "Both"}
    remove_name(case, NAME, renamed)
    assert names(case) == {1: "Oboist", 2: "Surgeon"}


def test_undoing_an_answer_restores_the_ids(case):
    before = run(case)
    ruling = clusterer.same(case, NAME, FARMER, UNREAD, 1)
    assert {FARMER, UNREAD} < set(people(case)[1])
    clusterer.undo(case, NAME, ruling.number)
    assert run(case) == before


def test_an_answer_about_a_moved_page_speaks_of_its_new_person(case):
    clusterer.move(case, run(case), [7], 2)
    clusterer.same(case, NAME, 7, FARMER)
    assert groups(run(case)) == {(1, 3, 5, 9), (*SURGEON, 7, FARMER), (UNREAD,)}
    with pytest.raises(BadInputError, match=r"contradicts correction 1 \(result 7 is moved to"):
        clusterer.different(case, NAME, 7, run(case).corrections[0].other)


def test_a_move_overrides_an_answer_without_dragging_the_other_page_along(case):
    clusterer.same(case, NAME, 7, 9)
    clusterer.move(case, run(case), [7], None)
    assert people(case)[1] == (1, 3, 5, 9)
    assert "overridden" in str(clusterer.list_corrections(case, NAME)[0])


def test_an_undo_that_would_carry_a_stranger_back_is_refused(case):
    first = clusterer.move(case, run(case), [7], None)
    second = clusterer.move(case, run(case), [FARMER], run(case).person_of(7).id)
    with pytest.raises(BadInputError, match=f"correction {second.number} .* builds on"):
        clusterer.undo(case, NAME, first.number)
    clusterer.undo(case, NAME, first.number, second.number)
    assert people(case)[1] == OBOIST


def test_a_move_outlasts_the_forgetting_of_the_page_that_it_was_tied_to(store):
    hunters.fill(store)
    ruling = clusterer.move(store, run(store), [7], 2)
    forget(store, NAME, [ruling.other])
    assert set(people(store)[2]) == {*SURGEON, 7} - {ruling.other}
    forget(store, NAME, [7])
    assert run(store).corrections == ()


def test_what_cannot_be_done_is_refused_and_saves_nothing(case):
    found = run(case)
    for attempt, cause in [
        (lambda: clusterer.move(case, found, [FARMER], None), "already stands alone"),
        (lambda: clusterer.move(case, found, [1], 1), "has result 1 already"),
        (lambda: clusterer.move(case, found, [99], 1), "no result 99"),
        (lambda: clusterer.move(case, found, [1], 99), "no person 99"),
        (lambda: clusterer.move(case, found, [], 1), "at least one"),
        (lambda: clusterer.split(case, found, SURGEON), "no page left"),
        (lambda: clusterer.split(case, found, [1, 2]), "only one person"),
        (lambda: clusterer.merge(case, found, 1, 1), "given twice"),
    ]:
        with pytest.raises(BadInputError, match=cause):
            attempt()
    assert run(case) == found
    clusterer.same(case, NAME, 1, 2)
    with pytest.raises(BadInputError, match="has changed since"):
        clusterer.move(case, found, [7], 2)
