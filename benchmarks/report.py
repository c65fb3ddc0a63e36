"""`python -m benchmarks.report [opening] [review]`: the report and the review in Chromium."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.running import cost_of, run_parts
from benchmarks.scale.corpora import one_case

_TRIES = 5
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
_CLICK = """button => new Promise(done => {
  new MutationObserver(done).observe(document.body, {childList: true});
  button.click();
}).then(() => {})"""


def opening(folder: Path) -> None:
    """The size of a report of full pages, and the median seconds until it is drawn and searched."""
    for size in (100, 1000, 5000):
        index = _reported(folder / str(size), size).with_name("index.html")
        opened, searched = [], []
        with _tab() as tab:
            for _ in range(_TRIES):
                tab.goto("about:blank")
                with _timed(tab, opened):
                    tab.goto(index.as_uri())
                with _timed(tab, searched):
                    tab.fill("#search", "professor")
        print(
            f"{size:,} results: {index.stat().st_size / 1e6:.1f} MB, opens in"
            f" {median(opened):.2f} s, first search {median(searched):.2f} s"
        )


def review(folder: Path) -> None:
    """The median seconds from a click on an answer until the new clustering is drawn."""
    for size in (100, 200, 1000):
        db = _reported(folder / str(size), size)
        command = [sys.executable, "-m", "clusterer", "review", "--db", db]
        clicks: list[float] = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, _tab() as tab:
            try:
                tab.goto(server.stdout.readline().split()[-1])
                for number in range(1, _TRIES + 1):
                    button = tab.locator("#questions [data-action]").first
                    with _timed(tab, clicks):
                        button.evaluate(_CLICK)
                    assert tab.locator("#corrections li").count() == number
            finally:
                server.terminate()
        print(f"{size:,} results: {median(clicks):.2f} s")


def _reported(folder: Path, size: int) -> Path:
    db = one_case(folder, size) / "store.db"
    cost_of("crawler", "import", folder, "--db", db)
    cost_of("clusterer", "run", "--db", db, "--out", folder)
    return db


@contextmanager
def _tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        ).new_page()


@contextmanager
def _timed(tab: Page, seconds: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    tab.evaluate(_PAINTED)
    seconds.append(time.perf_counter() - began)


if __name__ == "__main__":
    run_parts(opening, review)
