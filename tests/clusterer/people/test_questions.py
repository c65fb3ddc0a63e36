import numpy as np
import pytest

from clusterer.findings import Flag
from clusterer.methods.comparison import Comparison, Constraints
from clusterer.methods.learned.correcting import spread
from clusterer.methods.linkage import average_linkage
from clusterer.people.confidence import firmly_joined, spanning_tree
from clusterer.people.corrections import admit
from clusterer.people.implications import Implications
from clusterer.people.questions import choose_questions
from clusterer.people.result_index import ResultIndex
from crawler.store.records import Seed

A, B, LONER, OTHER = (0, 1, 2, 3), (4, 5, 6), 7, 8


@pytest.fixture
def similarity():
    """Two people who may be one, and two single pages that may be one."""
    matrix = np.zeros((9, 9), np.float32)
    matrix[:7, :7], matrix[7:, 7:] = 0.2, 0.3
    matrix[:4, :4] = matrix[4:7, 4:7] = 0.9
    np.fill_diagonal(matrix, 1)
    return matrix


def people(similarity, **corrections):
    constraints = Constraints(**corrections)
    return average_linkage(spread(similarity, constraints), threshold=0.5, constraints=constraints)


def questions(similarity, flags=(), **corrections):
    comparison = Comparison(similarity, None, None, 0.5, calibrated=True, flags=dict(flags))
    index = ResultIndex("A", [Seed(f"http://{rank}.test/", rank=rank) for rank in range(9)])
    claims = [(said == "same", *pair) for said, pairs in corrections.items() for pair in pairs]
    known = Implications(index, admit(index, (), claims))
    return list(
        choose_questions(comparison, index.arrange(people(similarity, **corrections)), known)
    )


def test_the_first_question_is_the_one_that_could_move_most(similarity):
    assert questions(similarity)[:2] == [((4, 0), (3, 4)), ((LONER, OTHER), (1, 1))]


@pytest.mark.parametrize("answer", ["same", "different"])
def test_a_doubt_that_is_answered_is_not_raised_again(similarity, answer):
    asked = questions(similarity, **{answer: ((1, 5),)})
    assert asked[0][0] == (LONER, OTHER)
    assert not any(set(pair) & set(A) and set(pair) & set(B) for pair, _ in asked)


def test_nobody_is_asked_whom_a_directory_is_about(similarity):
    asked = questions(similarity, flags={4: {Flag.DIRECTORY}, LONER: {Flag.DIRECTORY}})
    assert [pair for pair, _ in asked] == [(5, 0)]


def test_nobody_is_asked_to_join_groups_that_only_a_conflicting_fact_holds_apart(similarity):
    similarity[:7, :7] = 0.9
    index = ResultIndex("A", [Seed(f"http://{rank}.test/", rank=rank) for rank in range(9)])
    comparison = Comparison(similarity, None, None, 0.5, calibrated=True)
    groups = index.arrange([A, B, [LONER], [OTHER]])
    asked = choose_questions(comparison, groups, Implications(index))
    assert [pair for pair, _ in asked] == [(LONER, OTHER)]


def test_one_answer_joins_two_people(similarity):
    assert people(similarity, same=((0, 4),)) == (A + B, (LONER,), (OTHER,))


def test_confirming_what_was_plain_joins_nobody_else(similarity):
    similarity[similarity == np.float32(0.2)] = 0.42
    assert people(similarity, same=((0, 1), (4, 5))) == people(similarity)


def test_a_page_that_is_moved_does_not_bring_its_person_along(similarity):
    assert people(similarity, same=((0, 4),), different=((0, 1),))[:2] == ((0, *B), A[1:])


def test_pages_beyond_a_weak_join_are_not_firm_until_the_user_vouches_for_it(similarity):
    within = similarity[:7, :7]
    assert tuple(np.flatnonzero(firmly_joined(within, 0, []))) == A
    assert firmly_joined(within, 0, [(1, 5)]).all()


def test_the_reasons_for_a_persons_pages_include_the_link_between_its_parts(similarity):
    crossing = [
        pair for pair in spanning_tree(similarity[:7, :7], 0) if (pair[0] in A) != (pair[1] in A)
    ]
    assert crossing == [(4, 0)]
