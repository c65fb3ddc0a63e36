import json
import subprocess
import sys

import pytest

from clusterer.people import compared_case
from clusterer.runs.many_cases import report_cases
from crawler.store.cases import save_case
from crawler.store.database import open_store
from crawler.store.records import Seed
from tests.clusterer import hunters
from tests.commands import run_here
from tests.servers import POSTGRES_PASSWORD, wait_until

PEOPLE = "SELECT person, cluster, rank, confidence FROM people ORDER BY person, rank"


def fill(store, number):
    names = [f"Jane {letter}. Hunter" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:number]]
    for name in names:
        hunters.fill(store, name)
    return names


def reported(folder):
    return json.loads((folder / "people.json").read_text(encoding="utf-8"))["cases"]


def test_run_prints_saves_and_writes_the_people(store, db, sql, tmp_path):
    hunters.fill(store)
    done = run_here(tmp_path, "clusterer", "run", "--db", db)
    assert (done.returncode, done.stderr) == (0, "")
    assert "oboist" in done.stdout
    assert sql("SELECT DISTINCT method FROM people") == [("learned",)]
    assert {path.name for path in (tmp_path / "report").iterdir()} == {
        "index.html",
        "people.json",
        "people.csv",
        "Jane_Hunter.clust.xml",
    }


def test_the_report_is_written_though_the_output_is_not_read(tmp_path):
    with open_store(tmp_path / "namesakes.db", create=True) as store:
        hunters.fill(store)
    command = [sys.executable, "-m", "clusterer", "run"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.wait(100) == 0
    assert len(reported(tmp_path / "report")) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--method", "magic"], "there is no method 'magic'"),
        (["--person", "Jane Huntr"], 'did you mean "Jane Hunter"'),
        (["--method", "ppr-hac-ext"], "--k 16"),
        (["--out", "store.db"], "--out"),
        (["--scheduler", "tcp://127.0.0.1:0"], "Postgres"),
    ],
)
def test_run_refuses_bad_input_in_one_line_and_writes_nothing(tmp_path, arguments, cause):
    with open_store(tmp_path / "store.db", create=True) as store:
        hunters.fill(store)
        fill(store, 1)
    done = run_here(tmp_path, "clusterer", "run", "--db", "store.db", *arguments)
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (2, True)
    assert not (tmp_path / "report").exists()


def test_one_bad_case_is_reported_and_stops_no_other(store, db, tmp_path):
    names = fill(store, 2)
    save_case(store, "Ada Unwalked", [Seed("http://a.test/")])
    done = run_here(tmp_path, "clusterer", "run", "--db", db, "--method", "ppr-hac")
    assert done.returncode == 1
    assert done.stderr.startswith("Ada Unwalked: ppr-hac needs related pages")
    assert [case["name"] for case in reported(tmp_path / "report")] == names
    assert "Ada Unwalked" in (tmp_path / "report" / "index.html").read_text(encoding="utf-8")


def test_a_rerun_compares_only_the_cases_that_changed(store, tmp_path, monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "1")
    names = fill(store, 3)
    report_cases(store, folder=tmp_path / "report")
    save_case(store, names[1], [Seed("http://new.test/")])
    compared, compare = [], compared_case.compare
    monkeypatch.setattr(
        compared_case,
        "compare",
        lambda case, *rest: compared.append(case.name) or compare(case, *rest),
    )
    assert not report_cases(store, folder=tmp_path / "report").failures
    assert compared == [names[1]]
    assert [case["name"] for case in reported(tmp_path / "report")] == names


def test_dask_workers_give_the_same_answers_though_one_is_killed(
    postgres_db, dask_cluster, tmp_path
):
    def people(db):
        with open_store(db) as store, store.read() as connection:
            return connection.exec_driver_sql(PEOPLE).all()

    alone = tmp_path / "alone.db"
    for db in (alone, postgres_db):
        with open_store(db, create=True) as store:
            fill(store, 26)
    run_here(tmp_path, "clusterer", "run", "--db", alone, "--out", "alone")
    cluster = dask_cluster()
    arguments = ["run", "--db", postgres_db, "--scheduler", cluster.address]
    with subprocess.Popen(
        [sys.executable, "-m", "clusterer", *arguments],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as run:
        wait_until(lambda: people(postgres_db))
        cluster.workers[0].kill()
        output = run.communicate(timeout=200)[0]
    assert run.returncode == 0, output
    assert people(postgres_db) == people(alone)
    assert reported(tmp_path / "report") == reported(tmp_path / "alone")
    written = [path.read_bytes() for path in (tmp_path / "report").rglob("*.*")]
    assert not any(POSTGRES_PASSWORD.encode() in text for text in [output, *written])


def test_one_name_needs_no_list_and_no_method_means_the_default(store, tmp_path):
    name, _ = fill(store, 2)
    report_cases(store, name, method=None, folder=tmp_path)
    assert [(case["name"], case["method"]) for case in reported(tmp_path)] == [(name, "learned")]


def test_the_answer_does_not_depend_on_the_order_of_sets(cli, corpus, tmp_path):
    description = corpus("weps3-results") / "metadata" / "diane_gray.xml"
    for seed in "123":
        env = {"PYTHONHASHSEED": seed, "NAMESAKES_DB": f"{seed}.db"}
        cli("crawler", "import", description, env=env)
        cli("clusterer", "run", "--out", seed, env=env)
    assert reported(tmp_path / "1") == reported(tmp_path / "2") == reported(tmp_path / "3")
