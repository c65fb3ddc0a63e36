import shutil
from pathlib import Path

import pytest

from clusterer.evaluation.weps import write_answer
from clusterer.methods.kozareva.lexicon import load_lexicon
from clusterer.methods.kozareva.sources import LABELS_FILE
from clusterer.methods.table import METHODS
from tests.clusterer.papers import cache_in

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    for name, value in cache_in(tmp_path / "cache").items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def accuracy(cli):
    """Run the benchmark, and return the cells of its table by method."""

    def run(*arguments):
        done = cli("benchmarks.accuracy", *arguments, cwd=ROOT)
        assert done.returncode == 0, done.stderr
        rows = [line.strip("| ").split(" | ") for line in done.stdout.splitlines() if "`" in line]
        return {method.strip("`"): cells for method, *cells in rows}

    return run


def test_any_corpus_gets_a_row_for_every_method(accuracy, tmp_path):
    snippets = ["glaciers and fjords", "violin lessons", "retreating glaciers"]
    docs = "".join(
        f'<doc rank="{rank}" url="https://r{rank}.test/"><snippet>{snippet}</snippet></doc>'
        for rank, snippet in enumerate(snippets, 1)
    )
    description = tmp_path / "mine/metadata/JANE_HUNTER.xml"
    description.parent.mkdir(parents=True)
    description.write_text(f'<corpus searchString="&quot;JANE HUNTER&quot;">{docs}</corpus>')
    write_answer(tmp_path / "mine/gold_standard", "Jane Hunter", [{1, 3}, {2}])
    rows = accuracy(tmp_path / "mine")
    assert list(rows) == list(METHODS)
    assert (rows["hac"][5], rows["one-in-one"][5]) == ("1.000", "0.800")
    assert "related pages lacking for 1 name" in rows["ppr"][-1]
    assert "python -m clusterer lexicon" in rows["domains-pr-cos"][-1]


def some_names(corpus, folder):
    """Every eighth name of a corpus, as the domains methods take seconds for each."""
    for description in sorted(corpus.glob("description_files/*.xml"))[::8]:
        for part in corpus.glob(f"*/{description.stem}*"):
            copy = folder / part.relative_to(corpus)
            copy.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if part.is_dir() else shutil.copy)(part, copy)
    return folder


def test_the_link_methods_keep_their_accuracy_on_real_pages(accuracy, corpus):
    rows = accuracy(corpus("weps1-pages"), "--method=ppr", "--method=ppr-hac")
    assert float(rows["ppr"][3]) >= 0.93
    assert float(rows["ppr-hac"][5]) >= 0.65


def test_the_domains_method_keeps_its_accuracy_on_real_pages(accuracy, cli, corpus, tmp_path):
    env = {"NLTK_DATA": str(corpus("nltk_data").resolve())}
    built = cli("clusterer", "lexicon", "--domains", corpus(LABELS_FILE).resolve(), env=env)
    assert "167 domains" in built.stdout
    assert "Princeton" in built.stdout
    lexicon = load_lexicon(0.85)
    bank = lexicon.senses[[lexicon.forms["banks#n"]]] @ lexicon.ranked
    assert lexicon.domains[bank.argmax()] == "banking"

    rows = accuracy(some_names(corpus("weps1-pages"), tmp_path / "few"), "--method=domains-pr-cos")
    assert float(rows["domains-pr-cos"][0]) >= 0.70
    assert float(rows["domains-pr-cos"][2]) >= 0.60
