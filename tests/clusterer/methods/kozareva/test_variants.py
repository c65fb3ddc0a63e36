import math

import numpy as np
import pytest

from clusterer.methods.kozareva.lexicon import load_lexicon
from clusterer.methods.kozareva.location import lexicon_path
from clusterer.methods.kozareva.similarity import cosine, euclidean
from clusterer.methods.kozareva.vectors import DomainVectors, binary, by_pagerank, by_tfidf
from clusterer.methods.table import METHODS, compare, stamp
from namesakes.errors import BadInputError
from tests.clusterer.papers import case, clusters, result, save_small_lexicon, snippets


def weights(of, lexicon, weighting):
    vector = DomainVectors(of, lexicon, weighting).vectors[0]
    return {name: weight for name, weight in zip(lexicon.domains, vector, strict=True) if weight}


def test_a_gloss_links_to_the_sense_that_shares_a_domain_or_else_to_the_first(small_lexicon):
    edges = np.argwhere(small_lexicon.graph.toarray()).tolist()
    assert edges == [[0, 2], [1, 3], [4, 1], [4, 3], [5, 0], [6, 5]]


def test_the_three_weightings(small_lexicon):
    pages = snippets("bank loan vault", "money", "violin")
    assert weights(pages, small_lexicon, binary) == {"economy": 2, "geography": 1, "law": 1}
    assert weights(pages, small_lexicon, by_tfidf) == pytest.approx(
        {"economy": 2 * math.log(2), "geography": math.log(4), "law": math.log(4)}
    )
    # `loan` keeps only its top domain, and `vault`, which has no label, gets one through a gloss.
    assert weights(snippets("loan"), small_lexicon, by_pagerank) == {"law": 1}
    assert weights(snippets("vault vault"), small_lexicon, by_pagerank) == {"economy": 2}


def test_short_sentences_and_the_name_count_for_nothing(small_lexicon):
    page = case(result(0, blocks=["Money, money! Jane Hunter plays violin.", "River bank"]))
    assert weights(page, small_lexicon, binary) == {"music": 1}


def test_the_two_similarities():
    vectors = np.array([[3.0, 4], [3, 1], [9, 12], [0, 0]])
    assert cosine(vectors)[0] == pytest.approx([1, 13 / 5 / math.sqrt(10), 1, 0])
    assert euclidean(vectors)[0] == pytest.approx([1, 1 - 3 / 15, 1 - 10 / 15, 0])


@pytest.mark.parametrize("method", [name for name, row in METHODS.items() if row.lexicon])
def test_pages_of_one_domain_are_one_person(small_lexicon, method):
    pages = snippets("river", "violin", "a river", "the violin", "")
    assert clusters(pages, method) == ((0, 2), (1, 3), (4,))


def test_the_evidence_is_the_shared_domains_with_each_pages_words(small_lexicon):
    comparison = compare(snippets("money river", "teller loan loan", "violin"), "domains-bin-cos")
    assert comparison.evidence(0, 1)[0].details == ("economy (money / loan, teller)",)
    assert comparison.evidence(0, 2) == ()


def test_another_damping_ranks_the_domains_again(small_lexicon):
    violin = 7
    assert load_lexicon(0.85).ranked[[violin]].sum() == pytest.approx(0.15)
    assert load_lexicon(0.5).ranked[[violin]].sum() == pytest.approx(0.5)


@pytest.mark.parametrize("kept", [None, 0, 0.5])
def test_a_missing_or_damaged_lexicon_says_how_to_build_it(small_lexicon, kept):
    whole = lexicon_path().read_bytes()
    lexicon_path().unlink()
    if kept is not None:
        lexicon_path().write_bytes(whole[: int(kept * len(whole))])
    with pytest.raises(BadInputError, match="python -m clusterer lexicon"):
        compare(snippets("money"), "domains-bin-cos")


def test_a_new_lexicon_changes_the_stamp_of_the_methods_that_read_it(small_lexicon):
    lexicon_path().write_bytes(b"older")
    before = stamp("domains-pr-cos"), stamp("hac")
    save_small_lexicon()
    assert stamp("domains-pr-cos") != before[0]
    assert stamp("hac") == before[1]
