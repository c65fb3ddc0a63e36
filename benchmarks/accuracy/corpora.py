"""The shared corpora, as `learned` is trained and judged on them."""

from collections.abc import Iterator

from benchmarks.data import imported, unpacked
from clusterer.evaluation.weps import read_gold
from clusterer.methods.comparison import Comparison
from clusterer.methods.learned.method import compare_profiles
from clusterer.methods.learned.training.examples import Example, read_examples
from clusterer.methods.learned.training.labelled import Labelled, read_labelled
from clusterer.methods.learned.training.validation import held_out
from crawler.store.database import open_store

PAGES, SNIPPETS = CORPORA = ("weps1-pages", "weps1-snippets")


def shared_examples() -> list[Example]:
    """Both labelled corpora and every derived copy, in five folds."""
    cases = []
    for corpus in CORPORA:
        with open_store(imported(corpus)) as store:
            cases += read_labelled(store, read_gold(unpacked(corpus)))
    return list(read_examples(cases, folds=5))


def corpus_of(case: Labelled) -> str:
    """Which corpus a case as it was given is from."""
    return PAGES if case.has_text else SNIPPETS


def held_out_comparisons() -> Iterator[tuple[Labelled, Comparison]]:
    """Each name of both corpora, compared by a model that has not seen it."""
    for example, model in held_out(shared_examples()):
        if not example.labelled.conditions:
            yield example.labelled, compare_profiles(example.profiles, model)
