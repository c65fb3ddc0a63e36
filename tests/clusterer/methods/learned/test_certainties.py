import json
from pathlib import Path

import pytest

from clusterer.findings import Certainty
from clusterer.methods.comparison import Constraints
from clusterer.methods.table import Parameters
from clusterer.people.compared_case import ComparedCase
from crawler.extraction import read_page
from crawler.store.corrections import Feedback
from crawler.store.people import LastRun
from crawler.store.records import Case, Page, Result, Status
from tests.clusterer.kellers import NAME, clusters, learned, people, prose, result

ORCIDS = "0000-0002-1825-0097", "0000-0001-5109-3700"


def oboist(rank, opening):
    return result(rank, opening, prose("oboist", rank))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"{NAME} was born on 14 March 1979.", f"{NAME} was born on 2 May 1962."),
        (f"{NAME}\nORCID: {ORCIDS[0]}", f"{NAME}\nORCID: {ORCIDS[1]}"),
        (f"{NAME} died on 3 June 1998.", f"{NAME} joined the orchestra in 2015."),
    ],
)
def test_facts_part_one_page_from_one_and_no_chain_rejoins_them(one, other):
    between, _ = people(8, ["oboist"])
    results = [*between, oboist(8, one), oboist(9, other)]
    assert not any({8, 9} <= set(cluster) for cluster in clusters(results))
    strongest = learned(results).evidence(8, 9)[0]
    assert (strongest.fact, strongest.weight < 0) == (True, True)
    corrected = learned(results).cluster(Constraints(same=((8, 9),))).clusters
    assert any({8, 9} <= set(cluster) for cluster in corrected)


def test_one_identifier_joins_pages_that_share_nothing_else():
    others, _ = people(trades=["oboist", "surgeon"])
    pair = [
        result(8 + at, f"{NAME}\nORCID: {ORCIDS[0]}", prose(trade, 1))
        for at, trade in enumerate(["climber", "baker"])
    ]
    assert (8, 9) in clusters([*others, *pair])


def test_a_byline_is_not_surely_the_subject_of_its_story():
    story = prose("climber", 30).removeprefix(NAME)
    climbers, _ = people(6, ["climber", "baker"])
    article = result(12, "Storm on the ridge", f"By {NAME}, staff reporter", f"The party {story}")
    findings = find([*climbers, article], NAME)
    (member,) = (m for m in findings.person_of(12).members if m.rank == 12)
    assert findings.person_of(12).ranks == (12,) or member.certainty is Certainty.DOUBTFUL


def find(results, name):
    compared = ComparedCase(Case(name, tuple(results)), "learned", Parameters())
    return compared.findings(Feedback(), LastRun())


@pytest.mark.parametrize("size", [8, None])
def test_no_stranger_is_joined_without_doubt_in_a_hard_case(size):
    lines = (Path(__file__).parent / "data" / "hard-case.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))[:size]
    results = [
        Result(
            rank,
            row["url"],
            row["title"],
            row["snippet"],
            read_page(row["url"], row["html"].encode(), "text/html; charset=utf-8")
            if row["status"] == 200
            else Page(row["url"], Status.BLOCKED),
        )
        for rank, row in enumerate(rows)
    ]
    for person in find(results, "Ilka Vorsanova").people:
        sure = [m.rank for m in person.members if m.certainty is not Certainty.DOUBTFUL]
        assert len({rows[rank]["who"] for rank in sure}) <= 1, sure
