import json

import pytest
from scipy.stats import ttest_rel

from clusterer.evaluation.scoring import TTest, paired_t_tests, score
from clusterer.evaluation.weps import write_answer

GOLD = {"Ann Lee": [{0, 1}, {2, 3}], "Bo Chan": [{0, 1, 2}], "José O'Neil": [{0}, {1, 2, 3, 4}]}
ALONE = {name: [{rank} for rank in range(5)] for name in GOLD}
SCORE = ("clusterer", "score", "--gold", "gold", "--answers", "answers")


@pytest.fixture
def folder(tmp_path):
    def write(name, clusterings):
        for person, clusters in clusterings.items():
            write_answer(tmp_path / name, person, clusters)
        return tmp_path / name

    write("gold", GOLD)
    return write


def test_json_has_each_name_and_the_mean(cli_here, folder):
    folder("answers", GOLD | {"Ann Lee": [{0, 1, 2, 3, 99}]})
    done = cli_here(*SCORE, "--format", "json")
    scores = json.loads(done.stdout)
    assert (list(scores), list(scores["names"]), done.stderr) == (["names", "mean"], [*GOLD], "")
    assert scores["names"]["Ann Lee"] == pytest.approx(
        {"purity": 0.5, "inverse_purity": 1, "purity_f": 2 / 3}
        | {"bcubed_precision": 0.5, "bcubed_recall": 1, "bcubed_f": 2 / 3}
    )
    assert scores["mean"]["bcubed_f"] == pytest.approx(8 / 9)


def test_answers_meet_their_gold_despite_letter_case_accents_and_punctuation(folder, tmp_path):
    names = ["ANN LEE", "bo-chan", "Jose ONeil"]
    answers = folder("answers", dict(zip(names, GOLD.values(), strict=True)))
    assert score(tmp_path / "gold", answers).mean.bcubed_f == 1


def test_an_answer_is_never_scored_against_the_gold_of_a_similar_name(folder):
    gold = folder("both", {"Jose Paz": [{0, 1}], "José Paz": [{0, 1}]})
    assert score(gold, folder("answers", {"José Paz": [{0, 1}]})).unanswered == ("Jose Paz",)


def test_a_missing_answer_is_reported_and_cannot_raise_the_mean(cli_here, folder):
    folder("answers", {"Ann Lee": GOLD["Ann Lee"], "Bo Chan": [], "Cy Moss": [{0}]})
    done = cli_here(*SCORE, "--format", "json")
    assert json.loads(done.stdout)["names"]["Bo Chan"]["bcubed_f"] == pytest.approx(0.5)
    missing, spare = done.stderr.splitlines()
    assert "no answer for 2 of 3 names" in missing
    assert missing.endswith("Bo Chan, José O'Neil")
    assert spare.endswith("no gold for 1 name in answers: Cy Moss")


def test_against_adds_scipys_paired_t_test(cli_here, folder):
    folder("answers", GOLD)
    folder("other", ALONE)
    scores = json.loads(cli_here(*SCORE, "--against", "other", "--format", "json").stdout)
    expected = ttest_rel([1] * 3, [row["bcubed_f"] for row in scores["against"]["names"].values()])
    found = scores["t_test"]["bcubed_f"]
    assert (found["t"], found["p"]) == pytest.approx((expected.statistic, expected.pvalue))
    assert scores["t_test"]["purity"] == {"difference": 0, "t": 0, "p": 1}
    assert cli_here(*SCORE, "--against", "other").stdout.split()[-1] == f"{expected.pvalue:.2g}"


@pytest.mark.parametrize(("names", "p"), [("A", None), ("AB", 0)])
def test_a_t_test_with_no_spread_has_no_t(folder, names, p):
    gold = folder("pairs", dict.fromkeys(names, ({0, 1},)))
    alone = folder("alone", dict.fromkeys(names, ({0}, {1})))
    tests = paired_t_tests(score(gold, gold), score(gold, alone))
    assert tests["bcubed_recall"] == TTest(0.5, None, p)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--answers", "nowhere"), "cannot read the folder nowhere"),
        (("--answers", "."), "holds no NAME.clust.xml"),
        (("--answers", "strangers"), "no answer in strangers is for a name in gold"),
        (("--gold", "unlabelled"), "places no result"),
        (("--alpha", "2"), "alpha must be from 0 to 1"),
    ],
)
def test_bad_input_gets_one_line(cli_here, folder, options, cause):
    folder("answers", GOLD)
    folder("strangers", {"Cy Moss": [{0}]})
    folder("unlabelled", {"Ann Lee": []})
    done = cli_here(*SCORE, *options)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
