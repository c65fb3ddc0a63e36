import os
import signal
import sys
import time
from functools import partial
from itertools import count, islice

import pytest

from namesakes.errors import BadInputError, NamesakesError
from namesakes.workers import cores, is_abandoned, spread
from tests.servers import free_port, wait_until


@pytest.fixture(params=["1", "2"], ids=["one process", "two processes"])
def workers(request, monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", request.param)


def test_answers_come_in_order_and_a_failure_stops_no_other(workers):
    answers = dict(spread(int, ["3", "x", *map(str, range(10, 50))]))
    assert isinstance(answers.pop("x"), ValueError)
    assert list(answers.values()) == [3, *range(10, 50)]


def test_items_are_taken_only_as_they_are_needed(workers):
    items = count()
    answers = spread(abs, items)
    assert list(islice(answers, 3)) == [(0, 0), (1, 1), (2, 2)]
    answers.close()
    assert next(items) < 30


def test_a_job_that_kills_its_process_is_the_only_one_lost(monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "2")
    monkeypatch.setattr("namesakes.workers._AHEAD", 1)
    jobs = ["1", "2", "__import__('os')._exit(9)", *map(str, range(3, 6))]
    answers = [answer for _, answer in spread(eval, jobs)]
    assert "died" in str(answers.pop(2))
    assert answers == list(range(1, 6))


@pytest.mark.parametrize("value", ["0", "-1", "many"])
def test_a_wrong_number_of_workers_is_refused(monkeypatch, value):
    monkeypatch.setenv("NAMESAKES_WORKERS", value)
    with pytest.raises(BadInputError, match="NAMESAKES_WORKERS"):
        cores()


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "128")
    monkeypatch.setattr(sys, "platform", "win32")
    assert cores() == 61


def test_a_killed_dask_workers_jobs_are_finished_by_the_other(dask_cluster):
    cluster = dask_cluster()
    victim, survivor = cluster.workers

    def job(pause, number):
        time.sleep(pause)
        if number > 5 and os.getpid() == doomed:
            os.kill(doomed, signal.SIGKILL)
        return number, os.getpid()

    doomed = victim.pid
    answers = list(spread(partial(job, 0.05), range(30), scheduler=cluster.address))
    assert [(item, number) for item, (number, _) in answers] == [(n, n) for n in range(30)]
    assert victim.wait(10) == -signal.SIGKILL
    assert {pid for _, (number, pid) in answers if number > 5} == {survivor.pid}


def test_a_job_on_dask_learns_that_nobody_waits_for_it(dask_cluster, tmp_path):
    def job(file):
        if file.name == "quick":
            return wait_until((tmp_path / "slow").exists)
        file.write_text(f"abandoned: {is_abandoned()}")
        wait_until(is_abandoned)
        return (tmp_path / "stopped").touch()

    files = [tmp_path / "quick", tmp_path / "slow"]
    answers = spread(job, files, scheduler=dask_cluster().address)
    next(answers)
    wait_until(files[1].read_text)
    assert files[1].read_text() == "abandoned: False"
    answers.close()
    wait_until((tmp_path / "stopped").exists)


def test_a_missing_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("namesakes.workers.CONNECT_SECONDS", 0.2)
    address = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(NamesakesError, match="no Dask scheduler answers"):
        list(spread(abs, [1], scheduler=address))
