"""Floors for the shipped model. It has seen these sources, though not the cases that are dealt."""

from itertools import islice
from random import Random
from statistics import fmean

import pytest

from benchmarks.accuracy.corpora import SNIPPETS, standard_cases
from benchmarks.accuracy.frames import modern_pages, strangers
from benchmarks.accuracy.mentions import STANDARD, MentionCorpus
from benchmarks.accuracy.sources import Scorecard
from clusterer.findings import Certainty
from clusterer.methods.table import Parameters


def scored(cases):
    card = Scorecard()
    for case in cases:
        card.add(case, Parameters())
    return card


def sure_and_right(card):
    return card.right[Certainty.VERY_LIKELY] / card.given[Certainty.VERY_LIKELY]


def test_very_ambiguous_names_are_sorted_on_their_snippets(corpus):
    corpus(SNIPPETS)
    card = scored(case for case, _ in islice(standard_cases(SNIPPETS), 10))
    assert fmean(card.f) >= 0.79
    assert sure_and_right(card) >= 0.93


@pytest.mark.parametrize(
    ("source", "language", "floor"), [("chess-wiki", "", 0.72), ("slavic-news", "ru", 0.65)]
)
def test_a_shared_field_or_language_does_not_make_one_person(corpus, source, language, floor):
    corpus(f"mentions/{source}.jsonl.xz")
    mentions, random = MentionCorpus(source), Random("floors")
    cases = [mentions.case(mentions.people(0, 1), STANDARD, random, language) for _ in range(4)]
    card = scored(cases)
    assert fmean(card.f) >= floor
    assert sure_and_right(card) >= 0.9


def test_unrelated_modern_pages_are_left_alone(corpus):
    corpus("modern-pages.jsonl.xz")
    card = scored([strangers(modern_pages()[::7], Random(0))])
    assert card.joined.total() <= 0.08 * card.given.total()
