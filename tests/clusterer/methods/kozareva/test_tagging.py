from itertools import islice

import nltk
from nltk.tag import PerceptronTagger

from clusterer.methods.kozareva.tagging import sentences
from clusterer.methods.kozareva.wordnet import read_tagger


def test_sentences_do_not_end_at_initials_or_titles():
    assert list(sentences("Dr. J. Hunter’s well-known book. It sold, e.g. here!")) == [
        ["Dr", ".", "J", ".", "Hunter", "'s", "well-known", "book", "."],
        ["It", "sold", ",", "e", ".", "g", ".", "here", "!"],
    ]


def test_an_endless_sentence_is_cut_and_loses_nothing():
    assert [len(sentence) for sentence in sentences("word " * 250)] == [120, 120, 10]


def test_the_tags_are_those_that_nltk_gives(corpus, monkeypatch):
    data = corpus("nltk_data")
    monkeypatch.setattr(nltk.data, "path", [str(data.resolve())])
    with (data / "corpora/wordnet/data.noun").open() as lines:
        glosses = [line.partition("|")[2] for line in islice(lines, 0, None, 60)]
    texts = [[], *(sentence for gloss in glosses for sentence in sentences(gloss))]
    theirs = [[tag for _, tag in tagged] for tagged in PerceptronTagger().tag_sents(texts)]
    assert read_tagger().tag(texts) == theirs
