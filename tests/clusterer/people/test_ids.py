from hypothesis import given
from hypothesis import strategies as st

from clusterer.people.given_names import bearers
from clusterer.people.ids import carry_ids, changes

_GROUPS = st.lists(st.frozensets(st.integers(0, 12), min_size=1), unique=True, max_size=6)


def test_when_a_person_is_split_the_larger_part_keeps_the_id():
    assert carry_ids([[3], [1, 2]], [{4: [1, 2, 3]}], last_id=7) == [8, 4]


@given(_GROUPS)
def test_the_same_people_keep_their_ids_even_where_they_overlap(groups):
    before = dict(enumerate(groups, 1))
    ids = carry_ids(groups[::-1], [before], len(groups))
    assert ids == list(before)[::-1]
    assert changes(before, dict(zip(ids, groups[::-1], strict=True))) == ()


@given(_GROUPS, _GROUPS)
def test_an_id_goes_to_one_group_that_shares_a_result_with_it_or_is_new(old, new):
    before = dict(enumerate(old, 1))
    ids = carry_ids(new, [before], last_id=20)
    assert len(set(ids)) == len(new)
    assert all(id_ > 20 or group & before[id_] for id_, group in zip(ids, new, strict=True))


def test_a_name_whose_pages_are_split_evenly_does_not_go_to_the_larger_stranger():
    assert bearers([["x", "y", "a"], ["b"]], [["a", "b"], ["gone"]]) == [1, None]
