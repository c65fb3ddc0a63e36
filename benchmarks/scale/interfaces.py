"""The time of each thing that a user calls, on a given store."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import clusterer
from benchmarks.running import cost_of
from crawler.store.cases import load_case
from crawler.store.database import Store, open_store

Timings = Iterator[tuple[str, float]]

_OF_PERSON = "(SELECT page_url FROM search_results WHERE person = '{name}')"
_VIEWS = {
    "search_results": "person = '{name}'",
    "related_pages": "person = '{name}'",
    "people": "person = '{name}'",
    "page_text": f"url IN {_OF_PERSON}",
    "page_versions": f"url IN {_OF_PERSON}",
    "link_graph": f"source_url IN {_OF_PERSON}",
}


def seconds(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def lookups(db: Path | str) -> Timings:
    """What should feel instant, however large the store."""
    for program in ("crawler", "clusterer"):
        yield f"{program} --help", cost_of(program, "--help").seconds
    yield "status", cost_of("crawler", "status", "--db", db).seconds
    with open_store(db) as store:
        name = clusterer.case_names(store)[-1].replace("'", "''")
        for view, condition in _VIEWS.items():
            query = f"SELECT * FROM {view} WHERE {condition.format(name=name)}"
            yield f"one person's rows of {view}", seconds(_fetch, store, query)


def one_name(db: Path) -> Timings:
    """What a user does with a single case, after a run."""
    with open_store(db) as store:
        case = load_case(store, clusterer.case_names(store)[-1])
    ranks = [result.rank for result in case.results[:2]]
    yield "explain", cost_of("clusterer", "explain", case.name, *ranks, "--db", db).seconds
    subject = (case.name, "--result", ranks[0], "--db", db, "--out", db.with_name("dossiers"))
    yield "match", cost_of("clusterer", "match", *subject).seconds
    texts = [(one.url, "\n".join((one.snippet, *one.page.blocks))) for one in case.results]
    yield "cluster_texts()", seconds(clusterer.cluster_texts, case.name, texts)
    yield from _review(db, case.name, ranks)


def _fetch(store: Store, query: str) -> None:
    with store.read() as connection:
        connection.exec_driver_sql(query).all()


def _review(db: Path, name: str, ranks: list[int]) -> Timings:
    command = [sys.executable, "-m", "clusterer", "review", "--db", str(db), "--person", name]
    opener = build_opener(ProxyHandler({}))
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            words = (word for line in server.stdout or () for word in line.split())
            url = next(word for word in words if word.startswith("http://"))
            page = opener.open(url).read().decode()
            yield "review: start and first page", time.perf_counter() - began
            version = page.partition('data-version="')[2].partition('"')[0]
            action = {"type": "Answer", "same": False, "ranks": ranks}
            verdict = json.dumps({"version": version, "action": action}).encode()
            click = Request(url, verdict, {"Content-Type": "application/json"})
            yield "review: a correction", seconds(lambda: opener.open(click).read())
        finally:
            server.terminate()
