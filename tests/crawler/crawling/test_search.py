"""Search services, played by a server on loopback. The results are on the test's own web."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from crawler.store.cases import load_seeds
from crawler.store.records import Seed
from tests.servers import free_port
from tests.web import page

KEY = "secret-key"
BAD_KEY = "check BRAVE_API_KEY"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.asked.append((address.path, dict(parse_qsl(address.query)), self.headers))
        replies = self.server.replies
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(monkeypatch, web):
    """A server that gives its `replies` in turn, and then repeats the last."""

    async def note_wait(seconds):
        server.waits.append(seconds)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.waits = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("SEARXNG_URL", f"http://me:pass@127.0.0.1:{server.server_port}/sx/")
        monkeypatch.setenv("BRAVE_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("BRAVE_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("crawler.seeds.search.sleep", note_wait)
        yield server
        server.shutdown()


@pytest.fixture
def search(walk, db, store, web):
    """Search and crawl, and return the seeds that are stored for the name."""
    web.replies |= {f"http://n{n}.test/": page() for n in range(12)}

    def run(name, *arguments, person="Ada Quill"):
        arguments = arguments if "--subjects" in arguments else ("--person", person, *arguments)
        run.done = walk("--db", db, "--search", name, "-s", "DOWNLOAD_DELAY=0", *arguments)
        return None if run.done.returncode else load_seeds(store, person)

    return run


def searxng(*numbers, **more):
    results = [{"url": f"http://n{n}.test/", "title": "T", "content": "C"} for n in numbers]
    return 200, {}, {"results": results, **more}


def brave(*numbers, more=True, headers=()):
    results = [{"url": f"http://n{n}.test/", "description": "D &amp; E"} for n in numbers]
    return (
        200,
        dict(headers),
        {"query": {"more_results_available": more}, "web": {"results": results}},
    )


def limits(limit, remaining, reset):
    return {
        "X-RateLimit-Limit": limit,
        "X-RateLimit-Remaining": remaining,
        "X-RateLimit-Reset": reset,
    }


def test_searxng_is_paged_until_it_has_nothing_new(service, search):
    service.replies = [searxng(1, 2), searxng(2, 3, unresponsive_engines=[["x", "timeout"]])]
    found = search("searxng", person="Ada !Quill")
    assert found == [Seed(f"http://n{n}.test/", "T", "C", n) for n in (1, 2, 3)]
    assert [asked[:2] for asked in service.asked] == [
        ("/sx/search", {"q": '"Ada Quill"', "format": "json", "pageno": page}) for page in "123"
    ]
    assert service.asked[0][2]["Authorization"] == "Basic bWU6cGFzcw=="


def test_unresponsive_engines_are_a_failure_and_not_the_end(service, search):
    failure = searxng(unresponsive_engines=[["google", "CAPTCHA"]])
    service.replies = [searxng(1), failure, searxng(2), failure]
    assert len(search("searxng")) == 2
    assert "Some results for Ada Quill are missing" in search.done.stderr
    assert search("searxng") is None
    assert "google, CAPTCHA" in search.done.stderr


def test_brave_is_asked_as_its_manual_says(service, search):
    service.replies = [brave(1), brave(2, more=False), brave(3)]
    assert [seed.snippet for seed in search("brave")] == ["D & E"] * 2
    path, query, headers = service.asked[-1]
    assert (path, headers["X-Subscription-Token"]) == ("/res/v1/web/search", KEY)
    assert query == {"q": '"Ada Quill"', "count": "20", "offset": "1"} | dict.fromkeys(
        ["spellcheck", "text_decorations"], "false"
    )


def test_brave_is_asked_for_ten_pages_at_most(service, search):
    service.replies = [brave(n) for n in range(12)]
    assert len(search("brave")) == len(service.asked) == 10


def test_rate_limits_are_obeyed(service, search):
    service.replies = [
        brave(1, headers=limits("1, 0", "0, 0", "2, 999999")),
        (429, {"Retry-After": "7"}, {}),
        brave(2, more=False),
    ]
    assert len(search("brave")) == 2
    assert service.waits == [2, 7]


@pytest.mark.parametrize(
    ("name", "reply", "cause"),
    [
        ("searxng", (403, {}, b""), "JSON is switched off"),
        ("searxng", (200, {}, b"<html>"), "did not answer in SearXNG's JSON"),
        ("searxng", (503, {}, b""), "HTTP 503"),
        ("searxng", searxng(), "found no results"),
        ("searxng", (429, {}, b"Too Many Requests"), "server.limiter: false"),
        ("brave", (422, {}, {"error": {"code": "SUBSCRIPTION_TOKEN_INVALID", "x": KEY}}), BAD_KEY),
        ("brave", (401, {}, b""), BAD_KEY),
        ("brave", (422, {}, {"error": {"code": "VALIDATION"}}), "does not accept the query"),
        ("brave", (403, {}, b""), "the plan does not allow"),
        ("brave", (429, limits("1, 2000", "1, 0", "1, 999999"), {}), "quota is used up"),
    ],
)
def test_a_failure_names_its_cause_and_no_secret(service, search, name, reply, cause):
    service.replies = [reply]
    search(name)
    (line,) = search.done.stderr.splitlines()
    assert (search.done.returncode, cause in line) == (1, True)
    assert (BAD_KEY in line) == (cause == BAD_KEY)
    assert KEY not in line
    assert "pass@" not in line


def test_the_key_does_not_follow_a_redirect(service, search):
    service.replies = [(302, {"Location": "/elsewhere"}, b""), brave(1, more=False)]
    search("brave")
    assert [headers["X-Subscription-Token"] for *_, headers in service.asked] == [KEY, None]


def test_a_server_that_is_down_is_named(search, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("SEARXNG_URL", f"127.0.0.1:{free_port()}")
    search("searxng")
    assert re.search(r"SearXNG at 127\.0\.0\.1:\d+ did not answer", search.done.stderr)


@pytest.mark.parametrize(
    ("name", "cause"), [("searxng", "SEARXNG_URL"), ("brave", "BRAVE_API_KEY")]
)
def test_a_service_that_is_not_set_up_says_what_to_set(search, name, cause):
    search(name)
    assert (search.done.returncode, cause in search.done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "replies"),
    [
        ("searxng", [searxng(1, 2), searxng(2), searxng(3)]),
        ("brave", [brave(1, 2), brave(), brave(3, more=False)]),
    ],
)
def test_a_page_with_nothing_new_does_not_hide_the_next(service, search, name, replies):
    service.replies = replies
    assert len(search(name)) == 3


def test_the_search_server_is_exempt_from_the_guard_but_its_results_are_not(service, search, sql):
    inside = f"http://127.0.0.1:{service.server_port}/admin"
    service.replies = [(200, {}, {"results": [{"url": inside}, {"url": "http://n1.test/"}]})]
    search("searxng")
    assert sql("SELECT status FROM search_results ORDER BY rank") == [("private",), ("ok",)]
    assert {path for path, *_ in service.asked} == {"/sx/search"}


@pytest.fixture
def subjects(tmp_path):
    (tmp_path / "subjects.csv").write_text(
        "id,name,alias,employer,born,url\n"
        "1,Ada Quill,Ada Penn,Norvane,1979,n9.test/\n"
        "2,ada quill,,Brennock,1962,http://n1.test/\n"
        "3,John Pike,,Acme,1970,\n"
    )
    return ["--subjects", tmp_path / "subjects.csv"]


def test_a_table_of_subjects_gives_a_case_a_name_and_tells_the_service_only_names(
    service, search, subjects, store
):
    service.replies = [brave(*found, more=False) for found in [(1, 2), (2, 3), (4,)]]
    seeds = search("brave", *subjects)
    assert [seed.url for seed in seeds] == [f"http://n{n}.test/" for n in (1, 2, 3, 9)]
    assert [seed.url for seed in load_seeds(store, "John Pike")] == ["http://n4.test/"]
    assert [query["q"] for _, query, _ in service.asked] == [
        '"Ada Quill"',
        '"Ada Penn"',
        '"John Pike"',
    ]
    assert not re.search(
        "Norvane|Brennock|Acme|1979|n9", str([(q, dict(h)) for _, q, h in service.asked])
    )
    assert "Next: python -m clusterer match --subjects " in search.done.stdout


def test_each_query_is_one_more_search_for_the_name(service, search):
    service.replies = [brave(n, more=False) for n in range(3)]
    assert len(search("brave", "--query", "fraud", "--query", '"county court"')) == 3
    assert [query["q"] for _, query, _ in service.asked] == [
        '"Ada Quill"',
        '"Ada Quill" fraud',
        '"Ada Quill" "county court"',
    ]


def test_a_name_with_no_results_is_reported_and_is_no_failure(service, search, subjects):
    service.replies = [brave(1, more=False), brave(more=False)]
    assert search("brave", *subjects)
    assert search.done.stderr == "Brave found no results for John Pike.\n"


def test_a_list_that_outlasts_the_quota_is_crawled_so_far_and_carried_on(service, search, tmp_path):
    names = [f"Ada Quill{letter}" for letter in "abcdefg"]
    (tmp_path / "subjects.csv").write_text("\n".join(["name", *names]))
    for first in names[:2]:
        service.replies, service.asked = [brave(1, more=False), (402, {}, b"")], []
        search("brave", "--subjects", tmp_path / "subjects.csv")
        assert (service.asked[0][1]["q"], len(service.asked)) == (f'"{first}"', 4)
        assert f"{first}: 1 result (1 ok)" in search.done.stdout
        assert "6 of 7 cases failed" in search.done.stderr
