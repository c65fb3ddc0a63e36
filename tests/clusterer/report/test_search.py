import pytest
from playwright.sync_api import expect

import clusterer
from clusterer.people import summaries
from tests.clusterer import hunters
from tests.clusterer.hunters import NAME

FILLER = "\n".join(f"Programme note {number} lists opus{number}." for number in range(3000))
TEXTS = hunters.TEXTS | {
    5: f"{hunters.TEXTS[5]}\n{FILLER}\nShe was charged with embezzlement by two companies.",
    9: hunters.TEXTS[9].replace("is the", "denies embezzlement. She is the"),
    10: "",
    11: "Jane Hunter 是北京大学的教授。",
}


def find(method="hac"):
    return clusterer.cluster_texts(
        NAME, [(hunters.url(r), text) for r, text in TEXTS.items()], method
    )


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return clusterer.write_report(find(), tmp_path_factory.mktemp("report")).as_uri()


def hits(tab, query):
    tab.fill("#search", query)
    return [int(rank) for rank in tab.locator(".page:visible .rank").all_inner_texts()]


def test_a_word_deep_in_a_long_page_is_found_ranked_and_marked(tab, address):
    tab.goto(address)
    before = tab.inner_text("main")
    assert hits(tab, "Embezzlement") == [9, 5]
    expect(tab.locator("#r9 .sentence mark")).to_have_text("embezzlement")
    expect(tab.locator("#r5 .deeper")).to_have_text("Elsewhere on the page: embezzlement")
    for query in ("company", "companies", "opus2999", "result 5", "#5"):
        assert hits(tab, query) == [5]
    assert hits(tab, "rosettes") == hits(tab, "fleece") == [8]
    assert sorted(hits(tab, "results 2, 8")) == [2, 8]
    assert hits(tab, "8")[0] == 8
    assert hits(tab, "北京") == [11]
    expect(tab.locator("#r11 .sentence mark")).to_have_text("北京")
    tab.fill("#search", "")
    assert tab.inner_text("main") == before


def test_finding_nothing_names_the_pages_that_were_not_searched_in_full(tab, tmp_path, monkeypatch):
    monkeypatch.setattr(summaries, "_SEARCH_ROOM", 5000)
    tab.goto(clusterer.write_report(find(), tmp_path).as_uri())
    assert hits(tab, "companies") == []
    expect(tab.locator("#unsearched details")).to_contain_text(
        ["1 page could not be read", "1 page could be searched only in part: result 5"]
    )


def test_back_returns_to_the_search_and_the_place(tab, address):
    tab.set_viewport_size({"width": 900, "height": 400})
    tab.goto(address)
    tab.fill("#search", "embezzlement")
    tab.click("#r5 .why summary")
    link = tab.locator("#r5 .why a")
    link.scroll_into_view_if_needed()
    top, other = tab.evaluate("scrollY"), link.get_attribute("href")
    link.click()
    expect(tab.locator(other)).to_be_in_viewport()
    tab.click("nav [href='#help']")
    expect(tab.locator("#search")).to_have_value("")
    tab.evaluate("history.go(-2)")
    expect(tab.locator("#search")).to_have_value("embezzlement")
    expect(link).to_be_in_viewport()
    assert tab.evaluate("scrollY") == pytest.approx(top, abs=1)


def test_one_click_lists_the_doubtful_pages_with_their_reasons(tab, tmp_path):
    found = find(None)
    doubts = {one.rank: one.doubt for person in found.people for one in person.doubtful}
    tab.goto(clusterer.write_report(found, tmp_path).as_uri())
    tab.click("nav [data-doubtful]")
    expect(tab.locator(".page:visible")).to_have_count(len(doubts))
    assert 10 in doubts
    for rank, doubt in doubts.items():
        expect(tab.locator(f"#r{rank} .reason")).to_have_text(f"Why doubtful: {doubt}")
