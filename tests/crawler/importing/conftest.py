import pytest

from tests.in_process import cli  # noqa: F401


@pytest.fixture(autouse=True)
def _no_worker_processes(monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "1")
