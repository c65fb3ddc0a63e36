import pytest

from benchmarks import names
from benchmarks.data import MissingDataError
from clusterer.text.names import NameFinder, sound_key

PROPER_NOUNS = [
    "Warszawie Варшава Varšavě",
    "Johnson Джонсона Johnsonem",
    "Trump Тръмп Trumpovi Трампу",
    "Zełenskim Зеленського Zelensky Zelenskega",
    "Praha Праге Praga",
    "London Лондоне Londynie",
]


def test_one_proper_noun_has_one_key_and_others_have_others():
    keys = [{sound_key(word) for word in forms.split()} for forms in PROPER_NOUNS]
    assert [len(one) for one in keys] == [1] * len(keys)
    assert len(set.union(*keys)) == len(keys)


def test_names_are_found_in_slavic_news():
    try:
        corpus = names.articles(every=12)
    except MissingDataError as missing:
        pytest.skip(str(missing))
    finding = names.measure_finding(names.base_forms(corpus), least=3)
    assert finding.found >= 0.95
    assert finding.false_in_full <= 0.005
    agreement = {key: (same, different) for key, same, different in names.measure_keys(corpus)}
    assert agreement["sound_key"][0] >= 0.75
    assert agreement["sound_key"][1] <= 0.005


def test_a_name_of_endless_vowels_has_few_readings():
    assert NameFinder("Jo " + "Eje" * 13).find("Е" + "йе" * 18 + "бб") == []
