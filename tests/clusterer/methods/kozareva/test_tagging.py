import nltk
from nltk.tag import PerceptronTagger

from clusterer.methods.kozareva.tagging import content_words, tokenized


def test_sentences_do_not_end_at_initials_or_titles():
    assert tokenized("Dr. J. Hunter’s well-known book. It sold, e.g. here!") == [
        ["Dr", ".", "J", ".", "Hunter", "'s", "well-known", "book", "."],
        ["It", "sold", ",", "e", ".", "g", ".", "here", "!"],
    ]


def test_a_word_has_the_part_of_speech_that_its_sentence_gives_it(corpus, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(corpus("nltk_data").resolve())])
    (sentence,) = tokenized("They will work in a large room and quickly finish the work.")
    words = content_words(sentence, PerceptronTagger())
    assert words == ["work#v", "large#a", "room#n", "quickly#r", "finish#v", "work#n"]
