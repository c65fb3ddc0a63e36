import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from crawler.seeds.search import search
from crawler.store.records import Seed
from namesakes.errors import BadInputError, NamesakesError
from tests.servers import free_port

KEY = "secret-key"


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
def service(monkeypatch):
    """A server that gives its `replies` in turn, and then repeats the last."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.waits = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("SEARXNG_URL", f"http://me:pass@127.0.0.1:{server.server_port}/sx/")
        monkeypatch.setenv("BRAVE_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("BRAVE_API_KEY", KEY)
        monkeypatch.setattr("crawler.seeds.search.time.sleep", server.waits.append)
        yield server
        server.shutdown()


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


def test_searxng_is_paged_until_it_has_nothing_new(service):
    service.replies = [searxng(1, 2), searxng(2, 3, unresponsive_engines=[["x", "timeout"]])]
    found = search("searxng", "Ada !Quill")
    assert found.seeds == tuple(Seed(f"http://n{n}.test/", "T", "C") for n in (1, 2, 3))
    assert [asked[:2] for asked in service.asked] == [
        ("/sx/search", {"q": '"Ada Quill"', "format": "json", "pageno": page}) for page in "123"
    ]
    assert service.asked[0][2]["Authorization"] == "Basic bWU6cGFzcw=="


def test_unresponsive_engines_are_a_failure_and_not_the_end(service, capsys):
    failure = searxng(unresponsive_engines=[["google", "CAPTCHA"]])
    service.replies = [searxng(1), failure, searxng(2), failure]
    assert len(search("searxng", "Ada Quill").seeds) == 2
    assert "failed after 2 results" in capsys.readouterr().err
    with pytest.raises(NamesakesError, match="google, CAPTCHA"):
        search("searxng", "Ada Quill")


def test_brave_is_asked_as_its_manual_says(service):
    service.replies = [brave(1), brave(2, more=False), brave(3)]
    assert [seed.snippet for seed in search("brave", "Ada Quill").seeds] == ["D & E"] * 2
    path, query, headers = service.asked[-1]
    assert (path, headers["X-Subscription-Token"]) == ("/res/v1/web/search", KEY)
    assert query == {"q": '"Ada Quill"', "count": "20", "offset": "1"} | dict.fromkeys(
        ["spellcheck", "text_decorations"], "false"
    )


def test_brave_is_asked_for_ten_pages_at_most(service):
    service.replies = [brave(n) for n in range(12)]
    assert len(search("brave", "Ada Quill").seeds) == len(service.asked) == 10


def test_rate_limits_are_obeyed(service):
    service.replies = [
        brave(1, headers=limits("1, 0", "0, 0", "2, 999999")),
        (429, {"Retry-After": "7"}, {}),
        brave(2, more=False),
    ]
    assert len(search("brave", "Ada Quill").seeds) == 2
    assert service.waits == [2, 7]


@pytest.mark.parametrize(
    ("name", "reply", "cause"),
    [
        ("searxng", (403, {}, b""), "JSON is switched off"),
        ("searxng", (200, {}, b"<html>"), "did not answer in SearXNG's JSON"),
        ("searxng", (503, {}, b""), "HTTP 503"),
        ("searxng", searxng(), "found no results"),
        ("brave", (422, {}, {"error": KEY}), "check BRAVE_API_KEY"),
        ("brave", (429, limits("1, 2000", "1, 0", "1, 999999"), {}), "quota is used up"),
    ],
)
def test_a_failure_names_its_cause_and_no_secret(service, name, reply, cause):
    service.replies = [reply]
    with pytest.raises(NamesakesError, match=cause) as failure:
        search(name, "Ada Quill")
    assert KEY not in str(failure.value)
    assert "pass@" not in str(failure.value)


def test_the_key_does_not_follow_a_redirect(service):
    service.replies = [(302, {"Location": "/elsewhere"}, b""), brave(1, more=False)]
    search("brave", "Ada Quill")
    assert [headers["X-Subscription-Token"] for *_, headers in service.asked] == [KEY, None]


def test_a_server_that_is_down_is_named(monkeypatch):
    monkeypatch.setenv("SEARXNG_URL", f"127.0.0.1:{free_port()}")
    with pytest.raises(NamesakesError, match=r"SearXNG at 127\.0\.0\.1:\d+ did not answer"):
        search("searxng", "Ada Quill")


@pytest.mark.parametrize(
    ("name", "cause"), [("searxng", "SEARXNG_URL"), ("brave", "BRAVE_API_KEY")]
)
def test_a_service_that_is_not_set_up_says_what_to_set(name, cause):
    with pytest.raises(BadInputError, match=cause):
        search(name, "Ada Quill")


@pytest.mark.parametrize(
    ("name", "replies"),
    [
        ("searxng", [searxng(1, 2), searxng(2), searxng(3)]),
        ("brave", [brave(1, 2), brave(), brave(3, more=False)]),
    ],
)
def test_a_page_with_nothing_new_does_not_hide_the_next(service, name, replies):
    service.replies = replies
    assert len(search(name, "Ada Quill").seeds) == 3
