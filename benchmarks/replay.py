"""`python -m benchmarks.replay`: `weps1-pages` crawled over HTTP, beside the same imported."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.crawl.proxy import Proxy, serving
from benchmarks.crawl.webs import weps_pages
from benchmarks.data import imported, unpacked
from clusterer.methods.table import DEFAULT

_TOLERANCE = 0.02


def bcubed_f(db: Path, method: str) -> float:
    def clusterer(*arguments: object) -> bytes:
        return subprocess.check_output([sys.executable, "-m", "clusterer", *map(str, arguments)])

    gold, answers = unpacked("weps1-pages") / "truth_files", db.with_name(method)
    clusterer("run", "--db", db, "--method", method, "--out", answers)
    scores = json.loads(
        clusterer("score", "--gold", gold, "--answers", answers, "--format", "json")
    )
    return float(scores["mean"]["bcubed_f"])


def main(folder: Path) -> None:
    crawled, seeds = folder / "store.db", unpacked("weps1-pages") / "description_files"
    with serving(Proxy(weps_pages().get)) as proxy:
        options = ("-a", f"seeds={seeds}", "-a", f"db={crawled}", "-s", "DOWNLOAD_DELAY=0")
        cost = proxy.run("scrapy", "crawl", "walker", *options)
    print(f"crawled {len(proxy.fetched):,} URLs in {cost.seconds:.0f} s, {cost.megabytes:.0f} MB")
    stores = crawled, imported("weps1-pages")
    for method in dict.fromkeys(["ppr", "ppr-hac", DEFAULT]):
        ours, theirs = (bcubed_f(db, method) for db in stores)
        print(f"{method}: B-cubed F {ours:.3f} crawled, {theirs:.3f} imported")
        if abs(ours - theirs) > _TOLERANCE:
            sys.exit(f"they differ by more than {_TOLERANCE}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="namesakes-") as scratch:
        main(Path(scratch))
