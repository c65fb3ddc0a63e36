"""`python -m benchmarks.subjects.speed`: what `match` costs on a list, beside `run`."""

import csv
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random

import click

from benchmarks.running import cost_of
from benchmarks.scale.corpora import some_names
from crawler.store.cases import case_names, load_seeds
from crawler.store.database import open_store
from namesakes.cli import main
from namesakes.terminal import say


@click.command()
@click.option("--names", default=300, help="Names of weps3-results. Every three have ten subjects.")
def command(names: int) -> None:
    """Time `run` on some names, and `match` on subjects who are described by their results."""
    with tempfile.TemporaryDirectory(prefix="namesakes-") as scratch:
        folder = Path(scratch)
        db, table, subjects = folder / "store.db", folder / "subjects.csv", names * 10 // 3
        cost_of("crawler", "import", some_names(folder / "corpus", names), "--db", db)
        _write_subjects(db, table, subjects)
        match = cost_of(
            "clusterer", "match", "--subjects", table, "--db", db, "--out", folder / "d"
        )
        run = cost_of("clusterer", "run", "--db", db, "--out", folder / "report")
    say(f"run, {names} names: {run}")
    say(f"match, {subjects:,} subjects: {match}")
    say(f"match takes {match.cpu_seconds / run.cpu_seconds:.2f} times the CPU time of run")


def _write_subjects(db: Path, table: Path, number: int) -> None:
    random = Random(0)
    with open_store(db) as store, table.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "name", "about"])
        for at, name in enumerate(islice(cycle(case_names(store)), number)):
            seed = random.choice(load_seeds(store, name))
            rows.writerow([f"S{at}", name, f"{seed.title}\n{seed.snippet}"])


if __name__ == "__main__":
    main(command)
