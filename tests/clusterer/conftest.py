import pytest

from tests.clusterer.papers import cache_in, save_small_lexicon


@pytest.fixture
def small_lexicon(tmp_path, monkeypatch):
    """A lexicon of nine synsets, in a cache folder of its own."""
    for name, value in cache_in(tmp_path / "cache").items():
        monkeypatch.setenv(name, value)
    return save_small_lexicon()
