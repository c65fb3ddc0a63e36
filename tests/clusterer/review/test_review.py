import http.client
import json
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import clusterer
from clusterer.evaluation.weps import read_clusters
from clusterer.review.editor import Editor, Move, Name
from crawler.store.pages import save_pages
from namesakes.errors import BadInputError
from tests.clusterer import hunters
from tests.clusterer.hunters import FARMER, NAME, OBOIST, SURGEON, UNREAD

SAME = json.dumps({"type": "Verdict", "same": True, "ranks": [1, 2]})


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    path = tmp_path_factory.mktemp("review") / "store.db"
    command = [sys.executable, "-m", "clusterer", "review", "--db", path]
    with clusterer.open_store(path, create=True) as store:
        for name in (NAME, "Mary Hunter"):
            hunters.fill(store, name)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield store, server.stdout.readline().split()[-1]
            finally:
                server.terminate()


@pytest.fixture
def review(served):
    store, url = served
    yield url
    clusterer.undo(store, NAME, *(one.number for one in clusterer.list_corrections(store, NAME)))


def request(url, method="GET", body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    connection.request(method, parts.path, body, {"Content-Type": "application/json"} | headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_corrections_made_by_clicking_hold_after_a_new_run(served, review, tab, cli, tmp_path):
    tab.goto(review)
    tab.get_by_role("link", name=NAME).click()
    tab.get_by_label("Select result 2").check()
    tab.fill("#search", "merino")
    tab.get_by_label("Select result 8").check()
    tab.locator("#picked").get_by_role("button", name="Same person").click()
    expect(tab.locator("#p2 #r8")).to_be_visible()

    tab.get_by_role("button", name="Name person 2").click()
    tab.keyboard.type("<b>My subject</b>\n")
    expect(tab.locator("#p2 h3")).to_have_text("<b>My subject</b>")

    tab.fill("#search", "svalbard")
    tab.get_by_role("button", name="Move result 7").click()
    tab.select_option("#target", "2")
    tab.get_by_role("button", name="Move", exact=True).click()
    expect(tab.locator("#p2 #r7")).to_be_visible()

    done = cli("clusterer", "run", "--db", served[0].url, "--person", NAME)
    assert "Person 2: <b>My subject</b>" in done.stdout
    answer = read_clusters(tmp_path / "report" / "Jane_Hunter.clust.xml")
    assert set(map(frozenset, [(*SURGEON, 7, 8), (1, 3, 5, 9), [UNREAD]])) == set(answer)


def test_a_contradiction_is_shown_and_can_be_undone(served, review, tab):
    ruling = clusterer.same(served[0], "Mary Hunter", 2, 4)
    tab.goto(f"{review}1")
    tab.fill("#search", "cardiac")
    for rank in (2, 4):
        tab.get_by_label(f"Select result {rank}").check()
    tab.locator("#picked").get_by_role("button", name="Different people").click()
    expect(tab.locator("#notice")).to_contain_text(f"contradicts correction {ruling.number}")
    tab.fill("#search", "")
    tab.get_by_role("button", name=f"Undo correction {ruling.number}").click()
    expect(tab.locator("#corrections")).to_have_count(0)
    assert clusterer.list_corrections(served[0], "Mary Hunter") == []


def test_a_question_is_answered_once_by_a_double_click_and_can_be_taken_back(served, review, tab):
    tab.goto(f"{review}0")
    button = tab.locator("#questions").get_by_role("button", name="Different people").first
    ranks = tuple(map(int, button.get_attribute("data-pair").split()))
    button.dblclick(delay=300)
    expect(tab.locator("#notice")).to_contain_text("Saved")
    (ruling,) = clusterer.list_corrections(served[0], NAME)
    assert (ruling.same, ruling.rank, ruling.other) == (False, *ranks)
    tab.locator("#notice").get_by_role("button", name="Undo").click()
    expect(tab.locator("#notice")).to_contain_text("Undone")


def test_another_page_can_neither_read_nor_post(served, review):
    case, root = f"{review}0", f"http://{urlsplit(review).netloc}"
    refused = [
        request(f"{root}/"),
        request(f"{root}/guess/0"),
        request(case, Host="rebound.test"),
        request(case, Origin="http://other.test"),
        request(case, "OPTIONS", Origin="http://other.test"),
        request(f"{root}/guess/0", "POST", SAME),
        request(case, "POST", SAME, Origin="null"),
        request(case, "POST", SAME, Origin="http://127.0.0.1:1"),
        request(case, "POST", SAME, **{"Content-Type": "text/plain"}),
    ]
    assert [response.status for response in refused] == [403] * len(refused)
    assert not any("Hunter" in response.text for response in refused)
    assert clusterer.list_corrections(served[0], NAME) == []
    assert request(case).getheader("Content-Security-Policy") == "frame-ancestors 'none'"
    assert json.loads(request(case, "POST", SAME, Origin=root).text)["undo"]


@pytest.mark.parametrize("body", ["", "[]", '{"type": "Verdict", "same": true, "ranks": [1]}'])
def test_a_malformed_action_is_refused(review, body):
    assert request(f"{review}0", "POST", body).status == 400


def test_a_port_in_use_gets_one_line(served, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("clusterer", "review", "--db", served[0].url, "--port", taken.getsockname()[1])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize("rank", OBOIST)
def test_a_moved_page_leaves_its_person_and_does_not_take_them_along(tmp_path, rank):
    with clusterer.open_store(tmp_path / "store.db", create=True) as store:
        hunters.fill(store)
        editor = Editor(store, (), None)
        for target in (None, 2):
            outcome = editor.act(NAME, Move(rank, target))
            oboist, surgeon = outcome.findings.person(1), outcome.findings.person(2)
            assert len(oboist.ranks) >= 3
            assert set(oboist.ranks) <= set(OBOIST) - {rank}
            assert set(surgeon.ranks) == {*SURGEON, *([rank] if target else [])}
            clusterer.undo(store, NAME, *outcome.made)
        with pytest.raises(BadInputError, match="already stands alone"):
            editor.act(NAME, Move(FARMER, None))


def test_a_page_that_is_moved_twice_drags_no_page_of_its_first_host_along(store):
    hunters.fill(store)
    editor = Editor(store, (), None)
    first = editor.act(NAME, Move(FARMER, 1))
    with pytest.raises(BadInputError, match=f"contradicts correction {first.made[0]}"):
        editor.act(NAME, Move(FARMER, 2))
    assert hunters.groups(editor.findings(NAME)) == hunters.groups(first.findings)


def test_a_name_stays_with_its_person_though_most_of_their_pages_are_moved(store):
    hunters.fill(store)
    editor = Editor(store, (), None)
    editor.act(NAME, Name(2, "My subject"))
    kept, *moved = (member.rank for member in editor.findings(NAME).person(2).members)
    for rank in moved:
        found = editor.act(NAME, Move(rank, 1)).findings
        assert [one.id for one in found.people if one.given_name] == [2]
    assert found.person(2).ranks == (kept,)


def test_a_page_moved_to_someone_not_listed_does_not_fall_to_the_next_best_person(store):
    hunters.fill(store)
    both = "Jane Hunter, principal oboist of the Tromsø Orchestra and cardiac surgeon in Leeds."
    save_pages(store, [hunters.page(FARMER, f"{both} She studies mitral valve repair.")])
    found = Editor(store, (), "hac").act(NAME, Move(FARMER, None)).findings
    assert hunters.groups(found) == {OBOIST, SURGEON, (FARMER,), (UNREAD,)}
    assert len(found.corrections) == 2
