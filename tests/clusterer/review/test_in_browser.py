from threading import Event
from urllib.parse import urlsplit

from playwright.sync_api import expect

import clusterer
from clusterer.evaluation.weps import read_clusters
from crawler.store.pages import save_pages
from tests.clusterer import hunters
from tests.clusterer.hunters import FARMER, NAME, OBOIST, SURGEON, UNREAD
from tests.clusterer.review.conftest import serving

MUSIC = "She once played the oboe."


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def move(tab, rank, person=""):
    tab.fill("#search", f"result {rank}")
    press(tab, f"Move result {rank}")
    tab.select_option("#target", str(person))
    press(tab, "Move")
    tab.fill("#search", "")


def rename(tab, person, name):
    press(tab, f"Name person {person}")
    tab.fill("#given", name)
    tab.keyboard.press("Enter")


def said(store):
    return [(one.kind, one.ranks) for one in clusterer.list_corrections(store, NAME)]


def test_corrections_made_by_clicking_hold_after_a_new_run(store, serve, tab, tmp_path):
    for name in (NAME, "Mary Hunter"):
        hunters.fill(store, name)
    serve(store)
    tab.get_by_role("link", name=NAME).click()
    tab.get_by_label("Select result 2").check()
    tab.fill("#search", "merino")
    tab.get_by_label("Select result 8").check()
    press(tab.locator("#picked"), "Same person")
    expect(tab.locator("#p2 #r8")).to_be_visible()

    rename(tab, 2, "<b>My subject</b>")
    expect(tab.locator("#p2 h3")).to_have_text("<b>My subject</b>")

    move(tab, 7, 2)
    expect(tab.locator("#notices")).to_contain_text("moved 1 page: result 7 to person 2 (<b>My")
    tab.locator("#notices").get_by_role("link", name="result 7").click()
    expect(tab.locator("#p2 #r7")).to_be_in_viewport()

    found = clusterer.find_people(store, NAME, "hac")
    clusterer.write_report(found, tmp_path)
    assert found.person(2).label == "<b>My subject</b>"
    answer = read_clusters(tmp_path / "Jane_Hunter.clust.xml")
    assert set(map(frozenset, [(*SURGEON, 7, 8), (1, 3, 5, 9), [UNREAD]])) == set(answer)


def test_merging_renaming_and_undoing_brings_back_both_people_and_their_names(store, serve, tab):
    hunters.fill(store)
    serve(store)
    rename(tab, 1, "Oboist")
    rename(tab, 2, "Surgeon")
    expect(tab.locator(".person h3")).to_have_text(["Oboist", "Surgeon"])
    before = tab.locator("#people").inner_text()

    press(tab, "Merge person 1")
    tab.select_option("#into", "2")
    press(tab, "Merge")
    expect(tab.locator("#p2 h3")).to_have_text("Oboist / Surgeon")
    rename(tab, 2, "Both")
    expect(tab.locator(".person h3")).to_have_text(["Both"])

    press(tab.locator("#notices"), "Undo")
    expect(tab.locator("#p2 h3")).to_have_text("Oboist / Surgeon")
    press(tab, "Undo correction 1")
    expect(tab.locator("#corrections")).to_have_count(0)
    assert tab.locator("#people").inner_text() == before


def test_a_person_is_split_by_ticking_pages(case, serve, tab):
    serve(case)
    press(tab, "Split person 1")
    for rank in (3, 9):
        tab.check(f"#parts [value='{rank}']")
    press(tab, "Split")
    expect(tab.locator("#notices")).to_contain_text(
        "results 3 and 9 to person 5, a separate person"
    )
    assert [(kind, sorted(ranks)) for kind, ranks in said(case)] == [("split", [3, 9])]


def test_a_contradiction_is_shown_and_can_be_undone(case, serve, tab):
    ruling = clusterer.same(case, NAME, 2, 4)
    serve(case)
    for rank in (2, 4):
        tab.get_by_label(f"Select result {rank}").check()
    press(tab.locator("#picked"), "Different people")
    expect(tab.locator(".refused")).to_contain_text(f"contradicts correction {ruling.number}")
    press(tab, f"Undo correction {ruling.number}")
    expect(tab.locator("#corrections")).to_have_count(0)
    assert said(case) == []


def test_a_question_is_answered_once_by_a_double_click_and_can_be_taken_back(case, serve, tab):
    save_pages(case, [hunters.page(FARMER, f"{hunters.TEXTS[FARMER]} {MUSIC}")])
    serve(case)
    asked = clusterer.find_people(case, NAME, "hac").questions[0].pair
    tab.locator("#questions").get_by_role("button", name="Same person").first.dblclick(delay=150)
    expect(tab.locator("#notices")).to_contain_text("Saved")
    (ruling,) = clusterer.list_corrections(case, NAME)
    assert (ruling.same, ruling.rank, ruling.other) == (True, asked.rank, asked.other)
    press(tab.locator("#notices"), "Undo")
    expect(tab.locator("#notices")).to_contain_text("Undone")


def test_clicks_during_a_pending_save_are_each_saved_or_refused_in_words(case, serve, tab):
    worker, go_on = serve(case), Event()
    worker.submit(go_on.wait, 30)
    move(tab, 7, 2)
    move(tab, FARMER)
    rename(tab, 2, "Mine")
    tab.get_by_label("Select result 4").check()
    expect(tab.locator("#notices")).to_contain_text("Saving 3 actions")
    go_on.set()
    expect(tab.locator("#p2 h3")).to_have_text("Mine")
    expect(tab.locator("#notices .bar")).to_contain_text(
        ["result 7 to person 2", "Not saved (“Move result 8”): result 8 already", "is now “Mine”"]
    )
    expect(tab.get_by_label("Select result 4")).to_be_checked()
    assert said(case) == [("move", (7,))]


def test_a_stale_tab_overwrites_nothing_and_refreshes_itself(case, serve, tab):
    serve(case)
    press(tab, "Name person 1")
    clusterer.name_person(case, clusterer.find_people(case, NAME, "hac"), 1, "Theirs")
    tab.keyboard.type("Mine\n")
    expect(tab.locator(".refused")).to_contain_text("Not saved (“Name person 1”): the case was")
    expect(tab.locator("#p1 h3")).to_have_text("Theirs")

    clusterer.same(case, NAME, FARMER, OBOIST[0])
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.locator("#p1 #r8")).to_be_attached()
    expect(tab.locator("#notices")).to_contain_text("has been refreshed.")


def test_after_a_restart_the_old_tab_says_to_use_the_new_address(case, tab):
    with serving(case) as (url, _):
        tab.goto(url)
    rename(tab, 1, "Mine")
    expect(tab.locator(".refused")).to_contain_text("use the new address")
    press(tab.locator(".refused"), "Close")
    with serving(case, port=urlsplit(url).port):
        rename(tab, 1, "Mine")
        expect(tab.locator(".refused").last).to_contain_text(
            "was not saved. This review has stopped"
        )
    assert clusterer.find_people(case, NAME, "hac").namings == ()
    tab.goto("about:blank")
    assert all("Failed to load resource" in fault for fault in tab.faults)
    tab.faults.clear()


def test_a_page_is_settled_and_noted_for_a_subject_and_each_is_undone(store, serve, tab, sql):
    hunters.fill(store)
    serve(store)
    tab.fill("#search", "results 2, 4")
    for label in ("This is my subject: result 2", "Not them: result 4"):
        press(tab, label)
        expect(tab.get_by_label(label)).to_have_attribute("aria-pressed", "true")
    verdicts = dict(sql("SELECT rank, verdict FROM subject_results"))
    assert (verdicts[2], verdicts[4]) == ("subject", "other")
    expect(tab.locator("#r2 .verdict")).to_have_text("in the dossier")
    press(tab.locator("#notices"), "Undo")
    expect(tab.get_by_label("Not them: result 4")).to_have_attribute("aria-pressed", "false")

    press(tab, "Note on result 2")
    tab.fill("#note-text", "<i>Rang</i> the clinic")
    press(tab.locator("#note"), "Save")
    expect(tab.locator("#r2 .note")).to_have_text("<i>Rang</i> the clinic")
    assert clusterer.match_subject(store, NAME).results[2].note == "<i>Rang</i> the clinic"
    press(tab.locator("#notices"), "Undo")
    expect(tab.locator("#r2 .note")).to_have_count(0)
