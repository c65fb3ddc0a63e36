import re
from functools import partial
from random import Random

import numpy as np
import pytest
from scipy.special import expit

from clusterer.evaluation.weps import write_answer
from clusterer.methods.learned import model, vocabulary
from clusterer.methods.learned.training.descent import classifier
from clusterer.methods.learned.training.examples import read_examples
from clusterer.methods.learned.training.labelled import Labelled, merged, rewritten
from clusterer.methods.learned.training.unlabelled import learn_vocabulary
from crawler.store.cases import save_case
from crawler.store.database import open_store
from crawler.store.pages import save_pages
from crawler.store.records import Case, Seed
from tests.clusterer.kellers import NAME, people, result

NAMES = ("Ada Brandt", "Carl Dunne", "Eva Frost", "Gil Harper")


def labelled(name, each=3):
    results, gold = people(each)
    site = name.split()[1].lower()
    renamed = [
        result(r.rank, r.page.blocks[0].replace(NAME, name), url=f"https://{site}{r.rank}.test/")
        for r in results
    ]
    return Labelled(Case(name, tuple(renamed)), tuple(map(frozenset, sorted(gold))))


def store_with_gold(folder, names):
    with open_store(folder / "namesakes.db", create=True) as store:
        for case in map(labelled, names):
            save_case(store, case.case.name, [Seed(r.url, rank=r.rank) for r in case.case.results])
            save_pages(store, [r.page for r in case.case.results])
            write_answer(folder / "gold", case.case.name, case.gold)


def test_a_model_trained_on_own_labels_is_cross_validated_and_can_be_run(cli, tmp_path):
    store_with_gold(tmp_path, NAMES)
    trained = cli("clusterer", "train", "--gold", "gold", "--folds", 2, "--out", "own.npz")
    assert trained.returncode == 0, trained.stderr
    (line,) = (line for line in trained.stdout.splitlines() if "cross-validated" in line)
    assert float(line.split()[-1]) > 0.9

    assert cli("clusterer", "run", "--model", "own.npz", "--out", "own").returncode == 0
    assert cli("clusterer", "run", "--out", "shipped").returncode == 0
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


def test_one_labelled_name_is_too_few(cli, tmp_path):
    store_with_gold(tmp_path, NAMES[:1])
    refused = cli("clusterer", "train", "--gold", "gold")
    assert (refused.returncode, "two or more" in refused.stderr) == (2, True)


@pytest.mark.parametrize("content", [b"", b"not a model", vocabulary.PATH.read_bytes()], ids=len)
def test_a_file_that_is_no_model_is_refused(cli, tmp_path, content):
    (tmp_path / "bad.npz").write_bytes(content)
    refused = cli("clusterer", "run", "--model", "bad.npz")
    assert (refused.returncode, "is no model" in refused.stderr) == (2, True)


def test_the_shipped_files_are_small_and_hold_only_numbers():
    assert model.PATH.stat().st_size + vocabulary.PATH.stat().st_size < 5_000_000
    for path in (model.PATH, vocabulary.PATH):
        with np.load(path, allow_pickle=False) as arrays:
            assert {array.dtype.kind for array in arrays.values()} <= set("fiu")


def test_no_page_is_in_two_folds_however_it_is_copied():
    cases = [
        labelled(name).changing(partial(rewritten, rewrite=partial(mark, number)))
        for number, name in enumerate(NAMES)
    ]
    folds = {
        (marker, example.fold)
        for example in read_examples(cases, folds=2)
        for marker in re.findall(r"marker\d", " ".join(example.profiles.wording.terms.texts))
    }
    assert folds == {("marker0", 0), ("marker1", 1), ("marker2", 0), ("marker3", 1)}


def mark(number, text):
    return text.replace(" is ", f" is marker{number} ")


def test_merged_names_leave_no_trace_of_the_second():
    both = merged([labelled(NAMES[0]), labelled(NAMES[1])])
    assert all(each.page.blocks[0].startswith(NAMES[0]) for each in both.case.results)
    assert not any("dunne" in each.page.url for each in both.case.results)


def test_gold_that_belongs_to_another_name_is_not_learned_from():
    right, wrong = labelled(NAMES[0], 20), labelled(NAMES[1], 20)
    ranks = Random(0).sample(range(80), 80)
    wrong = Labelled(wrong.case, tuple(frozenset(ranks[at::4]) for at in range(4)))
    examples = read_examples([right, wrong], folds=2)
    assert {example.labelled.case.name for example in examples if example.share} == {NAMES[0]}


def test_a_network_learns_and_keeps_to_its_signs_whatever_the_data_says():
    random = np.random.default_rng(0)
    rows = random.normal(size=(4000, 2)).astype(np.float32)
    labels = (random.random(4000) < expit(3 * rows[:, 0] - rows[:, 1])).astype(np.float32)
    network = classifier(rows, labels, np.ones(4000), signs=[1, 1], hidden=4, members=2)
    assert np.mean((network(rows)[:, 0] > 0) == labels) > 0.75
    assert (network(rows + np.float32([0, 1])) >= network(rows) - 1e-5).all()


def test_the_vocabulary_keeps_nothing_that_few_names_have():
    cases = [labelled(name).case for name in NAMES]
    own = Case("Ida Jones", (result(1, "Ida Jones of Xanthippe Quarry"),))
    assert list(learn_vocabulary([*cases, own]).keys) == list(learn_vocabulary(cases).keys)
