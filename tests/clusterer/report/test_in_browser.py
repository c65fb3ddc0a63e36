from dataclasses import replace

import pytest
from playwright.sync_api import expect

import clusterer
from clusterer.report import wording
from tests.clusterer import hunters
from tests.clusterer.hunters import NAME

HOSTILE = "</script></style></svg>\"'><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    with clusterer.open_store(tmp_path_factory.mktemp("store") / "s.db", create=True) as store:
        hunters.fill(store)
        return clusterer.find_people(store, NAME)


@pytest.fixture
def report(tab, found, tmp_path):
    tab.goto(clusterer.write_report(found, tmp_path).as_uri())
    return tab


def test_a_person_is_found_and_their_evidence_opened_by_keyboard(report, found):
    report.keyboard.press("/")
    report.keyboard.type("the OBOIST in tromso")
    expect(report.locator("article:visible h3")).to_have_text([found.people[0].label])
    expect(report.get_by_role("status")).to_have_text("1 person matches.")

    first = report.locator(".page:visible").first
    first.locator("h4 a").focus()
    while not first.locator("summary:focus").count():
        assert first.locator(":focus").count()
        report.keyboard.press("Tab")
    report.keyboard.press("Enter")
    rank = int(first.get_attribute("data-rank"))
    evidence = next(one for one in found.people[0].members if one.rank == rank).why.evidence
    shown = report.locator(".evidence > li:visible")
    expect(shown).to_contain_text([f"{wording.side(piece)}{piece.kind}" for piece in evidence])


def test_the_search_reaches_folded_pages_and_puts_them_back(report):
    expect(report.locator("#r8")).to_be_hidden()
    report.fill("#search", "merino")
    expect(report.locator(".page:visible .rank")).to_have_text(["8"])
    report.fill("#search", "svalbard")
    expect(report.locator(".page:visible .rank")).to_have_text(["7"])
    report.get_by_role("button", name="Show all").click()
    expect(report.locator(".page:visible")).to_have_count(5)
    report.fill("#search", "merino oboe")
    expect(report.get_by_role("status")).to_contain_text("Nothing matches every word. 2 people")
    report.fill("#search", "zeppelin")
    expect(report.get_by_role("status")).to_have_text("Nothing matches.")
    report.fill("#search", "")
    expect(report.locator("article:visible")).to_have_count(2)


def test_a_page_shows_its_link_date_and_sentence_and_an_unread_one_its_reason(report):
    expect(report.locator("#r2 h4 a")).to_have_attribute("href", hunters.url(2))
    expect(report.locator("#r2")).to_contain_text("fetched 2024-03-09")
    expect(report.locator("#r2 .sentence b")).to_have_text("Jane M. Hunter")
    expect(report.locator("#unread")).to_contain_text("The page is gone (HTTP 404)")


def test_the_picture_has_every_result_and_leads_to_it(report):
    expect(report.locator("svg:visible .dot")).to_have_count(10)
    expect(report.locator("svg:visible .knot")).to_have_count(1)
    report.locator("svg:visible [data-rank='8']").click()
    expect(report.locator("#r8")).to_be_in_viewport()


def test_printing_unfolds_every_page(report):
    report.evaluate("dispatchEvent(new Event('beforeprint'))")
    report.emulate_media(media="print")
    expect(report.locator(".page:visible")).to_have_count(10)


def test_text_from_pages_stays_text_and_fits_a_phone(tab, tmp_path):
    urls = ["javascript:alert(3)", " data:text/html,x", f"https://a.test/{HOSTILE}"]
    pages = [(url, f"{hunters.TEXTS[1]} {HOSTILE}", f"{HOSTILE}\u202e{'w' * 99}") for url in urls]
    found = replace(clusterer.cluster_texts(NAME, pages), name=HOSTILE)
    found = replace(found, people=tuple(replace(one, given_name=HOSTILE) for one in found.people))
    tab.set_viewport_size({"width": 320, "height": 640})
    tab.goto(clusterer.write_report([found, replace(found, name="B")], tmp_path).as_uri())
    tab.fill("#search", "nobody")
    expect(tab.locator(".card:visible")).to_have_count(0)
    tab.fill("#search", "onerror")
    tab.get_by_role("link", name=HOSTILE).click()

    expect(tab.locator("h1")).to_have_text(HOSTILE)
    expect(tab.locator("img, body script:not(:last-child)")).to_have_count(0)
    assert tab.evaluate("[...new Set([...document.links].map(a => a.protocol))].sort()") == [
        "file:",
        "https:",
    ]
    assert "\u202e" not in tab.content()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_search_does_not_find_a_page_by_the_stranger_it_was_compared_with(tab, found, tmp_path):
    lone = found.person_of(hunters.FARMER)
    why = replace(found.people[0].members[0].why, rank=hunters.FARMER, other=7)
    lone = replace(lone, members=(replace(lone.members[0], why=why),))
    results = found.results | {7: replace(found.results[7], title="Svalbard tour")}
    found = replace(found, results=results, people=(*found.people[:2], lone), questions=())
    tab.goto(clusterer.write_report(found, tmp_path).as_uri())
    tab.fill("#search", "svalbard")
    expect(tab.locator(".page:visible .rank")).to_have_text(["7"])
