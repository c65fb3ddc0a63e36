from hypothesis import given
from hypothesis import strategies as st

from clusterer.findings import Evidence, Explanation
from clusterer.people.quotes import PageText, Quoter
from clusterer.report import wording
from clusterer.text.names import NameFinder
from crawler.store.records import Case
from tests.clusterer.kellers import NAME, result


def quoted(first, second, *evidence):
    return Quoter(Case(NAME, (result(4, *first), result(7, *second)))).quoted(0, 1, evidence)


def marks(quote):
    return [quote.text[start:end] for start, end in quote.marks]


def test_each_page_is_quoted_in_its_own_spelling_and_what_is_not_on_both_is_dropped():
    spellings = (("James Thomas", "James Thomas"), ("Müller", "Mueller"), ("art", "art"))
    (piece,) = quoted(
        ["Maria Keller met James Thomas and Müller at a party."],
        ["Thomas, James wrote on art.", "MUELLER taught Maria Keller."],
        Evidence("names", 1, ("James Thomas", "Muller", "art"), spellings),
    )
    assert piece.details == ("Müller",)
    assert [(one.rank, marks(one)) for one in piece.quotes] == [(4, ["Müller"]), (7, ["MUELLER"])]
    assert piece.quotes[1].text == "MUELLER taught Maria Keller."


def test_pieces_of_an_address_are_shown_only_for_want_of_words():
    page = ["Maria Keller plays the oboe (m.keller@tromso-uni.test)."]

    def shown(*words):
        (piece,) = quoted(page, page, Evidence("words", 1, words, tuple((w, w) for w in words)))
        return piece.details

    address = "m.keller@tromso-uni.test"
    assert shown("uni.test", "oboe", "keller@tromso", address) == ("oboe", address)
    assert shown("tromso-uni") == ("tromso-uni",)


def test_facts_come_first_and_in_the_order_of_the_pair():
    born = (("born in 1979", "(b. 1962)"),)
    fact, words = quoted(
        ["Maria Keller, born in 1979, plays the oboe."],
        ["Maria Keller (b. 1962) sold an oboe."],
        Evidence("words", 3, ("oboe",), (("oboe", "oboe"),)),
        Evidence("birth", -1, ("born 1979", "born 1962"), born, fact=True),
    )
    assert [marks(one) for one in fact.quotes] == [["born in 1979"], ["(b. 1962)"]]
    assert words.details == ("oboe",)
    pair = Explanation(7, 4, 0, calibrated=True, evidence=(fact,), together=False)
    assert wording.details(fact, pair) == "born 1962 against born 1979"


def test_the_passage_that_has_the_name_is_preferred_and_a_link_needs_no_passage():
    page = ["Our shop sells an oboe or two.", "The oboe is what Maria Keller plays."]
    words, link = quoted(
        page, page, Evidence("words", 2, ("oboe",)), Evidence("links", 1, ("http://a.test/",))
    )
    assert words.quotes[0].text == page[1]
    assert (link.details, link.quotes) == (("http://a.test/",), ())


_WORDS = st.sampled_from(["oboe", "Oboe", "İz", "ΟΣ", "北京", "大学", "a-b", "x" * 70, "Keller"])
_BLOCKS = st.lists(st.lists(_WORDS, min_size=1, max_size=30).map(" ".join), min_size=1, max_size=4)


@given(_BLOCKS, st.lists(_WORDS, min_size=1, max_size=3))
def test_a_quote_is_part_of_one_paragraph_and_marks_only_what_was_sought(blocks, sought):
    quote = PageText(result(1, *blocks), NameFinder(NAME)).quote(sought)
    words = {word.lower() for block in blocks for word in block.split()}
    assert bool(quote) == any(word.lower() in words for word in sought)
    if quote:
        assert any(quote.text in block for block in blocks)
        assert (quote.cut_before or quote.cut_after) or quote.text in blocks
        assert quote.marks
        assert {mark.lower() for mark in marks(quote)} <= {word.lower() for word in sought}
