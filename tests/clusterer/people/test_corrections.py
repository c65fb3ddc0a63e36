from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import combinations

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import clusterer
from clusterer.people.corrections import admit
from clusterer.people.implications import Implications
from clusterer.people.result_index import ResultIndex
from crawler.store.cases import save_case
from crawler.store.pages import save_pages
from crawler.store.records import Seed
from crawler.walk import walk_stored
from namesakes.errors import BadInputError
from tests.clusterer import hunters
from tests.clusterer.hunters import FARMER, NAME, UNREAD, together


@pytest.mark.parametrize("method", [None, "hac", "ppr-hac"])
def test_corrections_bind_transitively_and_outlast_a_recrawl(store, method):
    hunters.fill(store)
    clusterer.same(store, NAME, FARMER, UNREAD)
    clusterer.same(store, NAME, UNREAD, 1)
    clusterer.different(store, NAME, FARMER, 3)
    save_case(store, NAME, [Seed(hunters.url(rank)) for rank in (11, *range(10, 0, -1))])
    save_pages(store, [hunters.page(rank, hunters.LATER_OBOIST) for rank in (1, 3, 11)])
    walk_stored(store, NAME)

    found = clusterer.find_people(store, NAME, method)

    assert together(found, FARMER, 1)
    assert not together(found, 1, 3)
    assert all(question.pair.corrected is None for question in found.questions)


def test_the_commands_record_list_refuse_and_undo_and_say_what_moves(store, db):
    hunters.fill(store)
    clusterer.find_people(store, NAME, "hac")
    clusterer.same(store, NAME, 1, 3)

    def run(command, *arguments):
        command = import_module(f"clusterer.commands.{command}").command
        arguments = [*map(str, arguments), "--db", db]
        return CliRunner().invoke(command, arguments, catch_exceptions=False).output.splitlines()

    recorded, moved = run("same", NAME, 3, 8)
    assert recorded.startswith("Correction 2: results 3 and 8 are the same")
    assert moved == "  Moved: result 8, now with results 1, 3, 5 and 2 more"
    with pytest.raises(BadInputError, match=r"1 \(results 1 and 3.* 2 \(results 3 and 8"):
        run("different", NAME, 1, 8)
    undone, moved = run("corrections", NAME, "--undo", 2)
    assert undone.startswith("Undid correction 2")
    assert moved == "  Moved: result 8, now a separate person"
    assert run("different", NAME, 1, 8)[1:] == ["  No page moved."]
    assert run("corrections") == [
        "Jane Hunter, correction 1: results 1 and 3 are the same person",
        "Jane Hunter, correction 3: results 1 and 8 are different people",
    ]


def test_a_repeat_adds_nothing_and_a_refused_batch_saves_nothing(store):
    hunters.fill(store)
    first = clusterer.same(store, NAME, 1, 2)
    assert clusterer.same(store, NAME, 2, 1) is None
    second = clusterer.different(store, NAME, 3, 1)
    with pytest.raises(BadInputError, match="contradicts"):
        clusterer.same(store, NAME, 4, 2, 3)
    with pytest.raises(BadInputError, match="no correction 7"):
        clusterer.undo(store, NAME, first.number, 7)
    assert clusterer.list_corrections(store, NAME) == [first, second]


def test_two_users_at_once_cannot_save_a_contradiction(store):
    hunters.fill(store)
    answers = clusterer.same, clusterer.different
    with ThreadPoolExecutor(2) as pool:
        for rank in range(2, 10):
            tries = [pool.submit(say, store, NAME, 1, rank) for say in answers]
            assert sorted(one.exception() is None for one in tries) == [False, True]


def test_one_page_listed_twice_cannot_be_two_people():
    index = ResultIndex(NAME, [Seed("http://a.test/", rank=1), Seed("http://a.test/#x", rank=2)])
    with pytest.raises(BadInputError, match="one page"):
        admit(index, (), [(False, 1, 2)])


_PAIRS = list(combinations(range(6), 2))


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(_PAIRS)), max_size=12))
def test_a_claim_is_refused_just_when_the_others_imply_its_opposite(claims):
    index = ResultIndex(NAME, [Seed(hunters.url(rank), rank=rank) for rank in range(6)])
    known = []
    for same, pair in claims:
        implied = Implications(index, known).verdict(*pair)
        if implied is (not same):
            with pytest.raises(BadInputError, match="contradicts"):
                admit(index, known, [(same, *pair)])
        else:
            known += admit(index, known, [(same, *pair)])
            assert Implications(index, known).verdict(*pair) is same
