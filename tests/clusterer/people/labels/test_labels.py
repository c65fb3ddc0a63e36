import pytest

from clusterer import cluster_texts
from clusterer.people.labels import Describer
from crawler.store.records import Case, Page, Result, Status
from tests.clusterer.hunters import NAME, TEXTS, url


def described(*texts, title=""):
    pages = [(url(rank), text, title) for rank, text in enumerate(texts)]
    return cluster_texts(NAME, pages, "all-in-one")


def test_a_person_is_described_by_what_their_pages_say():
    about = described(TEXTS[2], TEXTS[4]).people[0].description
    assert about.label == "cardiac surgeon, Leeds Royal Hospital"
    assert about.variants == ("Jane M. Hunter",)
    assert about.places == ("Leeds",)
    assert about.sites == ("site0.test", "site1.test")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "Jane Hunter, oboist with the Tromsø Chamber Orchestra.",
            "oboist, Tromsø Chamber Orchestra",
        ),
        ("Marine biologist Jane Hunter works at Equinor.", "marine biologist, Equinor"),
        ("Jane Hunter, 54, is a baker in Lanett, AL.", "baker, Lanett"),
        (
            "Jane Hunter is Professor of Classics at Tufts University.",
            "professor of classics, Tufts University",
        ),
        ("Jane Hunter met Tom Smith of the Field Museum.", "found on site0.test"),
        ("Jane Hunter, Mayor Tom Smith and others came.", "found on site0.test"),
        ("Jane Hunter, wife of Tom Weaver.", "found on site0.test"),
        ("Jane Hunter, a lecturer in Nursing, lives in Beijing.", "lecturer in nursing, Beijing"),
        ("Jane Hunter of the Field Museum spoke.", "Field Museum"),
        (
            "Jane Hunter (1656–1740), antiquarian, was the grandchild of Colonel Hunter.",
            "antiquarian, 1656–1740",
        ),
        (
            "Jane Hunter is a professor at Florida International University. "
            "She has a degree from Florida State University.",
            "professor, Florida International University",
        ),
        (
            "Jane Hunter is a novelist. She was a nurse at Leeds Royal Hospital.",
            "novelist",
        ),
        ("Jane Hunter was interviewed by a journalist.", "found on site0.test"),
    ],
)
def test_a_label_reads_as_a_human_would_write_it(text, label):
    assert described(text).people[0].label == label


def test_a_label_does_not_give_one_persons_trade_with_anothers_firm():
    pianist = "Jane Hunter is a pianist based in Bergen."
    debtor = "Jane Hunter of Harbour Estates was sued."
    assert described(*[pianist] * 3, *[debtor] * 3).people[0].label == "pianist, Bergen"


def test_a_label_gives_the_firm_that_most_pages_give_with_the_role():
    passing = "Jane Hunter, chief executive, told Northgate Bank that it would be paid."
    now = "Jane Hunter, chief executive of Harbour Estates, was sued."
    once = "Jane Hunter was chief executive of Quay Holdings."
    label = described(passing, once, now, now).people[0].label
    assert label == "chief executive, Harbour Estates"


def test_a_surname_is_no_occupation():
    found = cluster_texts(
        "Tom Baker", [(url(0), "Tom Baker, Ann Baker. Baker, Tom.")], "all-in-one"
    )
    assert found.people[0].label == "found on site0.test"


def test_a_title_stands_in_where_the_text_gives_no_occupation():
    found = described("Jane Hunter, 3:41:07", title="Jane Hunter | Oslo marathon results")
    assert found.people[0].label == "“Oslo marathon results”"


def test_a_page_placed_with_two_people_describes_neither():
    page = Page(url(0), Status.OK, blocks=("Jane Hunter is a pianist.",))
    describer = Describer(Case(NAME, (Result(1, url(0), "", "", page),)))
    assert describer.describe([[0]])[0].label == "pianist"
    assert {one.label for one in describer.describe([[0], [0]])} == {"found on site0.test"}
