from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
from scipy.special import expit

from clusterer.evaluation.weps import write_answer
from clusterer.methods.learned import model
from clusterer.methods.learned.reading import topics, vocabulary
from clusterer.methods.learned.training.labelled import read_labelled
from clusterer.methods.learned.training.perceptrons import classifier
from clusterer.methods.learned.training.shapes import SHAPES
from clusterer.methods.learned.training.unlabelled import learn_vocabulary
from clusterer.methods.learned.training.validation import with_shapes
from crawler.store.cases import save_case
from crawler.store.database import open_store
from crawler.store.pages import save_pages
from crawler.store.records import Case, Seed
from tests.clusterer.kellers import NAME, people, result
from tests.commands import run_here

NAMES = ("Ada Brandt", "Carl Dunne", "Eva Frost", "Gil Harper")


def labelled(name, each=3):
    results, gold = people(each)
    site = name.split()[1].lower()
    renamed = [
        result(r.rank, r.page.blocks[0].replace(NAME, name), url=f"https://{site}{r.rank}.test/")
        for r in results
    ]
    return Case(name, tuple(renamed)), tuple(map(frozenset, sorted(gold)))


def store_with_gold(folder, names):
    with open_store(folder / "namesakes.db", create=True) as store:
        for case, gold in map(labelled, names):
            save_case(store, case.name, [Seed(r.url, rank=r.rank) for r in case.results])
            save_pages(store, [r.page for r in case.results])
            write_answer(folder / "gold", case.name, gold)


def test_a_model_trained_on_own_labels_is_cross_validated_and_can_be_run(tmp_path):
    store_with_gold(tmp_path, NAMES)
    trained = run_here(
        tmp_path, "clusterer", "train", "--gold", "gold", "--folds", 2, "--out", "own.npz"
    )
    assert trained.returncode == 0, trained.stderr
    (line,) = (line for line in trained.stdout.splitlines() if "cross-validated" in line)
    assert float(line.split()[-1]) > 0.9

    assert (
        run_here(tmp_path, "clusterer", "run", "--model", "own.npz", "--out", "own").returncode == 0
    )
    assert run_here(tmp_path, "clusterer", "run", "--out", "shipped").returncode == 0
    own, shipped = ((tmp_path / out / "people.csv").read_bytes() for out in ("own", "shipped"))
    assert own != shipped


def test_neither_hash_seeds_nor_threads_change_the_answer(cli, tmp_path):
    answers = set()
    for number in ("1", "2"):
        (folder := tmp_path / number).mkdir()
        store_with_gold(folder, NAMES[:1])
        settings = {"PYTHONHASHSEED": number, "OPENBLAS_NUM_THREADS": number}
        assert cli("clusterer", "run", env=settings, cwd=folder).returncode == 0
        answers.add((folder / "report" / "people.csv").read_bytes())
    assert len(answers) == 1


def test_one_labelled_name_is_too_few(tmp_path):
    store_with_gold(tmp_path, NAMES[:1])
    refused = run_here(tmp_path, "clusterer", "train", "--gold", "gold")
    assert (refused.returncode, "two or more" in refused.stderr) == (2, True)


def older_model():
    np.savez(content := BytesIO(), format=1)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is no model"),
        (b"not a model", "is no model"),
        (vocabulary.PATH.read_bytes(), "is no model"),
        (older_model(), "another version"),
    ],
    ids=len,
)
def test_a_file_that_is_no_current_model_is_refused_with_the_remedy(tmp_path, content, cause):
    (tmp_path / "bad.npz").write_bytes(content)
    refused = run_here(tmp_path, "clusterer", "run", "--model", "bad.npz")
    assert refused.returncode == 2
    assert cause in refused.stderr
    assert "python -m clusterer train" in refused.stderr


def test_the_shipped_files_are_small_and_hold_no_text_but_the_names_of_features():
    paths = model.PATH, vocabulary.PATH, topics.PATH
    assert sum(path.stat().st_size for path in paths) < 5_000_000
    for path in paths:
        with np.load(path, allow_pickle=False) as arrays:
            kinds = {array.dtype.kind for name, array in arrays.items() if "features" not in name}
            assert kinds <= set("fiu")


def test_cases_of_every_shape_are_dealt_and_no_person_is_in_two_folds():
    given = [
        example
        for number, name in enumerate(NAMES)
        for example in read_labelled(*labelled(name, 6), fold=number % 2)
    ]
    examples = with_shapes(given, {})
    assert {example.shape.rpartition(", ")[2] for example in examples} >= set(SHAPES)
    folds = {(who[0], e.fold) for e in examples for labels in e.people for who in labels}
    assert folds - {("blank", 0), ("blank", 1)} == set(zip(NAMES, (0, 1, 0, 1), strict=True))


def test_a_profile_has_no_trace_of_the_name():
    one, other = (read_labelled(*labelled(name), fold=0)[0] for name in NAMES[:2])
    first, second = ({k for p in e.profiles for k in p.terms.keys.tolist()} for e in (one, other))
    assert first == second


def test_gold_that_belongs_to_another_name_is_not_learned_from():
    case, right = labelled(NAMES[0], 20)
    ranks = Random(0).sample(range(80), 80)
    wrong = tuple(frozenset(ranks[at::4]) for at in range(4))
    assert read_labelled(case, right, fold=0)[0].teaches
    assert not any(example.teaches for example in read_labelled(case, wrong, fold=0))


def test_a_network_finds_its_features_by_name_and_never_runs_wild():
    random = np.random.default_rng(0)
    features = {name: random.normal(5, 2, size=4000) for name in ("for", "against")}
    labels = random.random(4000) < expit(2 * features["for"] - features["against"] - 5)
    network = classifier([features], labels, np.ones(4000), hidden=(4,), members=2)
    backwards = dict(reversed(features.items()))
    assert np.mean((network(backwards)[:, 0] > 0) == labels) > 0.85
    far = network({"for": np.array([100, 1000]), "against": np.array([5, 5])})
    assert far[0] == far[1]


def test_the_vocabulary_keeps_nothing_that_few_names_have():
    cases = [labelled(name)[0] for name in NAMES]
    own = replace(cases[0], name="Ida Jones", results=(result(1, "Ida Jones of Xanthippe Quarry"),))
    assert list(learn_vocabulary([*cases, own]).keys) == list(learn_vocabulary(cases).keys)
