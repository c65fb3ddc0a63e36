import http.client
import json
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import clusterer
from clusterer.review.editor import Editor
from clusterer.review.server import serve
from namesakes.errors import NamesakesError
from tests.clusterer.hunters import NAME
from tests.clusterer.review.conftest import serving


@pytest.fixture
def review(case):
    with serving(case) as (url, _):
        yield url


def request(url, method="GET", body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    connection.request(method, parts.path, body, {"Content-Type": "application/json"} | headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def posting(url, **action):
    version = re.search(r'data-version="(\w+)"', request(url).text)[1]
    return json.dumps({"version": version, "action": action})


def test_another_page_can_neither_read_nor_post(case, review):
    root = f"http://{urlsplit(review).netloc}"
    same = posting(review, type="Answer", same=True, ranks=[1, 2])
    refused = [
        request(f"{root}/"),
        request(f"{root}/guess/0"),
        request(review, Host="rebound.test"),
        request(review, Origin="http://other.test"),
        request(review, "OPTIONS", Origin="http://other.test"),
        request(f"{root}/guess/0", "POST", same),
        request(review, "POST", same, Origin="null"),
        request(review, "POST", same, Origin="http://127.0.0.1:1"),
        request(review, "POST", same, **{"Content-Type": "text/plain"}),
    ]
    assert [response.status for response in refused] == [403] * len(refused)
    assert not any("Hunter" in response.text for response in refused)
    assert clusterer.list_corrections(case, NAME) == []
    assert request(review).getheader("Content-Security-Policy") == "frame-ancestors 'none'"
    assert "Saved" in json.loads(request(review, "POST", same, Origin=root).text)["notice"]


def test_a_malformed_action_is_refused(review):
    for body in ("", "[]", posting(review, type="Answer", same=True, ranks=[1])):
        assert request(review, "POST", body).status == 400


def test_the_command_prints_an_address_that_serves_the_review(case):
    command = [sys.executable, "-m", "clusterer", "review", "--db", case.url, "--method", "hac"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert NAME in request(server.stdout.readline().split()[-1]).text
        finally:
            server.terminate()


def test_a_port_in_use_is_named(case):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(
            NamesakesError, match=f"cannot listen on port {port}: .*: choose another"
        ):
            serve(Editor(case, (), None), port, print)
