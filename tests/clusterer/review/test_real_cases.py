"""Sweeps over two cases of `weps1-pages`."""

import json
from dataclasses import replace
from html import unescape

import pytest

import clusterer
from clusterer.report.exports import as_json
from clusterer.review.actions import Move
from clusterer.review.editor import Editor
from crawler.importing import ImportLimits, import_path
from crawler.store.cases import load_case


@pytest.fixture(scope="module", params=["Patrick Karlsson", "Alexander Markham"])
def real(request, corpus, tmp_path_factory):
    db = str(tmp_path_factory.mktemp("real") / "store.db")
    import_path(corpus("weps1-pages"), db, request.param, ImportLimits())
    with clusterer.open_store(db) as store:
        yield store, request.param


def owners(findings):
    return {rank: person.id for person in findings.people for rank in person.ranks}


def test_no_move_takes_another_page_along_and_each_undo_restores_the_findings(real):
    store, name = real
    editor = Editor(store, (), None)
    clusterer.name_person(store, editor.view(name).findings, 1, "Mine")
    view = editor.view(name)
    before, homes = replace(view.findings, changes=()), owners(view.findings)
    assert len(before.people) > 1
    for rank, home in homes.items():
        chosen = {rank, *before.results[rank].copies} & set(before.person(home).ranks)
        other = next(person.id for person in before.people if person.id != home)
        for target in (other, None) if set(before.person(home).ranks) - chosen else (other,):
            view, receipt = editor.act(name, Move([rank], target), view.version)
            now = owners(view.findings)
            assert {rank for rank in homes if now[rank] != homes[rank]} == chosen
            assert {change.rank for change in receipt.moved} == chosen
            assert now[rank] == target if target else now[rank] not in homes.values()
            view, _ = editor.act(name, receipt.undo, view.version)
            assert view.findings == before


@pytest.mark.parametrize("method", [None, "hac"])
def test_every_quote_is_on_its_page_and_every_verdict_has_a_reason(real, method):
    store, name = real
    texts = {}
    for result in load_case(store, name).results:
        page, seeds = result.page, map(unescape, (result.title, result.snippet))
        parts = (*page.blocks, page.title, page.description, *seeds, page.metadata)
        texts[result.rank] = " ".join(parts).replace("\n", " ")
    case = json.loads(as_json(clusterer.find_people(store, name, method)))
    results = [result for person in case["people"] for result in person["results"]]
    quotes = 0
    for pair in filter(None, (*(result["why"] for result in results), *case["questions"])):
        for piece in pair["evidence"]:
            for quote in piece["quotes"]:
                assert quote["rank"] in pair["ranks"]
                assert quote["text"] in texts[quote["rank"]]
                assert quote["marks"]
                quotes += 1
    assert quotes > len(results)
    for result in results:
        assert result["reason"].endswith(".")
        assert result["doubt"] == (result["reason"] if result["certainty"] == "doubtful" else None)
