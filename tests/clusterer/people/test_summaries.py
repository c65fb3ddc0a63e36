from clusterer import cluster_texts
from tests.clusterer.hunters import NAME, url


def described(text):
    return cluster_texts(NAME, [(url(0), text)], "all-in-one")


def test_the_quoted_sentence_is_prose_rather_than_a_heading():
    found = described(
        "Jane Hunter\nHome\nIn May, J. Hunter sailed alone from Bergen to the Faroes."
    )
    sentence = found.results[1].sentence
    assert (sentence.before, sentence.name) == ("In May, ", "J. Hunter")


def test_a_page_without_the_name_is_flagged_and_quoted_from_its_start():
    result = described("A history of the oboe.").results[1]
    assert "no-name" in result.flags
    assert str(result.sentence) == "A history of the oboe."
