"""`python -m benchmarks.crawl [speed] [sampling] [thrift] [patience] [memory]`."""

import compileall
import math
import random
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean, pstdev
from typing import Any

from benchmarks.crawl import webs
from benchmarks.crawl.exact import exact_visits, indegrees
from benchmarks.crawl.proxy import Proxy, serving
from benchmarks.running import ROOT, run_parts
from crawler.store.records import Page, Status
from crawler.urls import canonical, site
from crawler.walk.graph import Graph, feed
from crawler.walk.parameters import PPR8, PPR16
from crawler.walk.visits import sampled_visits

WALK = ("crawler", "walk")
UNHURRIED = ("-s", "DOWNLOAD_DELAY=0")


def speed(folder: Path) -> None:
    """Pages stored for each CPU second, start-up included, beside a stock Scrapy spider."""
    # As installing does, and has done for the peer's libraries.
    for package in ("crawler", "namesakes", "migrations"):
        compileall.compile_dir(ROOT / package, quiet=1)
    for corpus, web in (("weps1-pages", webs.weps_pages), ("modern-pages", webs.modern_pages)):
        print(corpus)
        # One URL has a space in its host, which would end the stock spider's start requests.
        _race(folder, {url: body for url, body in web().items() if canonical(url)})


def sampling(folder: Path) -> None:
    """The paper's visit counts on polblogs, in standard errors from the exact solution."""
    links = webs.polblogs()
    table = {site(url): count for url, count in indegrees(links).items()}
    graph = Graph("domain", lambda sites: table)
    nodes = {url: graph.node(url, Page(url, Status.OK, links=tuple(links[url]))) for url in links}
    for walk in (PPR8, PPR16):
        errors = []
        for start, exact in exact_visits(links, _starts(links, 300), walk.c).items():
            counts = feed(sampled_visits(start, {}, walk), lambda urls: {u: nodes[u] for u in urls})
            errors += [
                (counts[url] - share * walk.walkers) / math.sqrt(share * (1 - share) * walk.walkers)
                for url, share in exact.items()
                if share * walk.walkers >= 10
            ]
        print(
            f"K = {walk.k}: {len(errors):,} counts, mean error {mean(errors):+.3f},"
            f" spread {pstdev(errors):.3f}, {mean(abs(e) < 3 for e in errors):.1%} within 3"
        )


def thrift(folder: Path) -> None:
    """On polblogs over HTTP: how much of the exact top K is found, and for how many fetches."""
    links = webs.polblogs()
    starts = _starts(links, 100)
    seeds = webs.write_seeds(folder / "seeds.csv", {"Any One": starts})
    table = folder / "indegrees.csv"
    rows = (f"{site(url)},{count}\n" for url, count in indegrees(links).items())
    table.write_text("domain,indegree\n" + "".join(rows), encoding="utf-8")
    pages = {url: webs.linking(targets) for url, targets in links.items()}
    with serving(Proxy(pages.get)) as proxy:
        for walk in (PPR8, PPR16):
            exact = exact_visits(links, starts, walk.c)
            for mode in ("frugal", "paper"):
                db = folder / f"{mode}{walk.k}.db"
                proxy.run("crawler", "indegree", table, "--db", db)
                options = ("--k", walk.k, "--walk", mode, "--db", db, *UNHURRIED)
                proxy.run(*WALK, "--seeds", seeds, *options)
                found = _related(db)
                share = mean(_share_of_top(found[url], exact[url], walk.k) for url in starts)
                needed = set(starts).union(*found.values())
                print(
                    f"{mode}, K = {walk.k}: {share:.1%} of the top found, {len(proxy.fetched)}"
                    f" fetches, {len(proxy.fetched) / len(needed):.2f} times those needed"
                )


def patience(folder: Path) -> None:
    """100 results at default settings, where a reply takes 300 ms and 1 site in 20 hangs."""

    def latency(hanging: float, url: str) -> float:
        lots = random.Random(site(url))
        # Half of the hanging sites do answer for robots.txt.
        if lots.random() < hanging and (lots.random() < 0.5 or not url.endswith("robots.txt")):
            return 3600
        return random.Random(url).uniform(0.1, 0.5)

    starts = [f"http://s{n % 80}.test/result{n}" for n in range(100)]
    seeds = webs.write_seeds(folder / "seeds.csv", {"Any One": starts})
    for mode, hanging in [("frugal", 0), ("frugal", 0.05), ("paper", 0.05)]:
        with serving(Proxy(partial(webs.endless, sites=1000), partial(latency, hanging))) as proxy:
            db = folder / f"{mode}{hanging}.db"
            cost = proxy.run(*WALK, "--seeds", seeds, "--walk", mode, "--db", db)
        times = defaultdict(list)
        for moment, url in proxy.log:
            times[site(url)].append(moment)
        gap = min(b - a for moments in times.values() for a, b in pairwise(moments))
        needed = set(starts).union(*_related(db).values())
        print(
            f"{mode}, {hanging:.0%} hanging: {cost.seconds:.0f} s, {len(proxy.fetched):,} fetches,"
            f" {len(proxy.fetched) / len(needed):.2f} times those needed;"
            f" shortest gap at a site {gap:.3f} s"
        )


def memory(folder: Path) -> None:
    """Peak memory as a crawl grows: by more results in one case, and by more cases."""
    with serving(Proxy(partial(webs.endless, sites=10**6))) as proxy:
        for cases, size in [(1, 220), (1, 2200), (22, 100), (120, 100)]:
            results = {
                f"Person {case}": [f"http://r{case}x{n}.test/" for n in range(size)]
                for case in range(cases)
            }
            seeds = webs.write_seeds(folder / "seeds.csv", results)
            db = folder / f"{cases}x{size}.db"
            cost = proxy.run(*WALK, "--seeds", seeds, "--db", db, *UNHURRIED)
            print(
                f"{cases} x {size:,} results: {len(proxy.fetched):,} pages,"
                f" {cost.megabytes:.0f} MB, {cost.cpu_seconds:.0f} CPU s, {cost.seconds:.0f} s"
            )
            db.unlink()


def _race(folder: Path, pages: dict[str, bytes]) -> None:
    seeds = folder / "urls.txt"
    seeds.write_text("\n".join(pages), encoding="utf-8")
    ours, stock = folder / "ours.db", folder / "stock.db"
    runs = {
        "stock Scrapy": (("benchmarks.crawl.stock", seeds, stock), stock, "pages"),
        "walker": (
            (*WALK, "--seeds", seeds, "--person", "Any One", "--db", ours, "--k", 0, *UNHURRIED),
            ours,
            "page_text WHERE status = 'ok'",
        ),
    }
    pages_stored, seconds = Counter[str](), defaultdict[str, float](float)
    with serving(Proxy(pages.get)) as proxy:
        # In turns, since a machine's speed drifts.
        for name in [*runs] * 2:
            command, db, rows = runs[name]
            seconds[name] += proxy.run(*command).cpu_seconds
            pages_stored[name] += _query(db, f"SELECT count(*) FROM {rows}")[0][0]
            db.unlink()
    rates = {name: pages_stored[name] / seconds[name] for name in runs}
    for name, rate in rates.items():
        print(f"{name}: {pages_stored[name]:,} pages in {seconds[name]:.1f} CPU s, {rate:.0f}/s")
    print(f"ratio: {rates['walker'] / rates['stock Scrapy']:.1f}")


def _starts(links: dict[str, list[str]], number: int) -> list[str]:
    return random.Random(0).sample([url for url in links if set(links[url]) - {url}], number)


def _share_of_top(found: list[str], exact: dict[str, float], k: int) -> float:
    """A page that ties with the Kth counts as one of the top."""
    top = Counter(exact).most_common(k)
    return sum(exact.get(url, 0) >= top[-1][1] * (1 - 1e-9) for url in found) / len(top)


def _related(db: Path) -> dict[str, list[str]]:
    found = defaultdict(list)
    for url, related in _query(
        db, "SELECT url, related_url FROM related_pages WHERE kind LIKE 'ppr%'"
    ):
        found[url].append(related)
    return found


def _query(db: Path, sql: str) -> list[Any]:
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


if __name__ == "__main__":
    run_parts(speed, sampling, thrift, patience, memory)
