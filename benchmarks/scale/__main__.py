"""`python -m benchmarks.scale [names] [results] [workers] [interfaces]`."""

import os
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.crawl import webs
from benchmarks.crawl.proxy import Proxy, serving
from benchmarks.data import unpacked
from benchmarks.running import Cost, cost_of, run_parts
from benchmarks.scale.corpora import one_case, some_names
from benchmarks.scale.interfaces import Timings, lookups, one_name
from clusterer.methods.table import DEFAULT, METHODS
from tests.servers import dask_servers, postgres_server


def names(folder: Path) -> None:
    """Import, cluster and report a tenth of `weps3-results`, and all of it."""
    totals = [
        _main_job(f"{number} names", some_names(folder / str(number), number))
        for number in (30, 300)
    ]
    print(f"ten times the cases: {totals[1] / totals[0]:.1f} times the time")
    db = folder / "300" / "store.db"
    print(f"again, with nothing changed: {_run(db, folder / 'again')}")
    for what, seconds in lookups(db):
        print(f"{what}: {seconds:.3f} s")


def results(folder: Path) -> None:
    """Import, cluster and report one case of full pages, up to the limit of 5,000."""
    totals = {
        size: _main_job(f"{size:,} results", one_case(folder / str(size), size))
        for size in (100, 500, 1000, 5000)
    }
    for size in (100, 500):
        print(f"{size * 10:,} over {size}: {totals[size * 10] / totals[size]:.1f} times the time")


def workers(folder: Path) -> None:
    """Cluster `weps3-results` with one worker and two: as processes, and on Dask with Postgres."""
    corpus = unpacked("weps3-results")
    costs = {}
    for number in (1, 2):
        db = folder / f"{number}.db"
        cost_of("crawler", "import", corpus, "--db", db)
        os.environ["NAMESAKES_WORKERS"] = str(number)
        costs["processes", number] = _run(db, folder / f"processes{number}")
        del os.environ["NAMESAKES_WORKERS"]
        with postgres_server() as server, dask_servers(number) as cluster:
            shared = f"{server}/postgres"
            cost_of("crawler", "import", corpus, "--db", shared)
            out = folder / f"Dask{number}"
            costs["Dask", number] = _run(shared, out, "--scheduler", cluster.address)
    for kind in ("processes", "Dask"):
        one, two = (costs[kind, number].seconds for number in (1, 2))
        print(f"{kind}: {one:.1f} s with one, {two:.1f} s with two, ratio {two / one:.2f}")
    if len({path.read_bytes() for path in folder.glob("*/people.json")}) != 1:
        sys.exit("the answers differ")
    print("all four people.json are the same")


def interfaces(folder: Path) -> None:
    """Seconds through each interface, for a small case, a large one, and the 37 of weps1-pages."""
    os.environ.update(NLTK_DATA=str(unpacked("nltk_data")), XDG_CACHE_HOME=str(folder))
    labels = unpacked("wordnet-domains-3.2-wordnet-3.0.txt")
    cost_of("clusterer", "lexicon", "--domains", labels)
    corpora = {
        "20 results": one_case(folder / "small", 20),
        "1,000 results": one_case(folder / "large", 1000),
        "37 cases": unpacked("weps1-pages"),
    }
    rows = defaultdict(list)
    for number, corpus in enumerate(corpora.values()):
        (scratch := folder / str(number)).mkdir()
        for what, seconds in _everything(corpus, scratch):
            rows[what].append(f"{seconds:.3f}" if seconds < 0.1 else f"{seconds:.2f}")
    print(f"| | {' | '.join(corpora)} |\n|---|---|---|---|")
    for what, cells in rows.items():
        print(f"| {what} | {' | '.join(cells)} |")


def _everything(corpus: Path, folder: Path) -> Timings:
    seeds = next(
        path for path in corpus.iterdir() if path.name in ("metadata", "description_files")
    )
    with serving(Proxy(webs.weps_pages().get)) as proxy:
        unhurried = ("-s", "DOWNLOAD_DELAY=0")
        walk = ("crawler", "walk", "--seeds", seeds, "--db", folder / "a.db")
        yield "crawler walk", proxy.run(*walk, *unhurried).seconds
        crawl = ("scrapy", "crawl", "walker", "-a", f"seeds={seeds}", "-a", f"db={folder / 'b.db'}")
        yield "scrapy crawl walker", proxy.run(*crawl, *unhurried).seconds
    db, out = folder / "store.db", folder / "report"
    yield "import", cost_of("crawler", "import", corpus, "--db", db).seconds
    for method in sorted(METHODS, key=DEFAULT.__eq__):
        yield f"run --method {method}", _run(db, out, "--method", method).seconds
    yield "run, with nothing changed", _run(db, out).seconds
    yield "score", cost_of("clusterer", "score", "--gold", corpus, "--answers", out).seconds
    yield from one_name(db)
    yield from lookups(db)


def _main_job(title: str, corpus: Path) -> float:
    db = corpus / "store.db"
    importing = cost_of("crawler", "import", corpus, "--db", db)
    running = _run(db, corpus / "report")
    print(f"{title}: import {importing}; run {running}; store {db.stat().st_size / 1e6:.1f} MB")
    return importing.seconds + running.seconds


def _run(db: Path | str, out: Path, *options: str) -> Cost:
    return cost_of("clusterer", "run", "--db", db, "--out", out, *options)


if __name__ == "__main__":
    run_parts(names, results, workers, interfaces)
