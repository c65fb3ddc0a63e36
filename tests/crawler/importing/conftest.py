import pytest


@pytest.fixture(autouse=True)
def _no_worker_processes(monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "1")
