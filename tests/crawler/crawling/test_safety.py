"""Private addresses, certificates and secrets. Every connection is to a server of the test's."""

import json
import socket
import ssl

import pytest
import trustme

from crawler.download.handler import HttpDownloadHandler
from crawler.store.records import Status
from tests.servers import POSTGRES_PASSWORD
from tests.web import page, redirect, serving


@pytest.fixture
def inside():
    """A server that stands for something on the user's own machine."""
    with serving() as server:
        server[f"http://{server.address}/"] = page("Internal.")
        yield server


def spellings(server):
    hosts = ["127.0.0.1", "localhost", "LOCALHOST.", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]
    return [f"http://{host}:{server.server_port}/{n}" for n, host in enumerate(hosts)]


@pytest.mark.parametrize("proxied", [True, False])
def test_this_machine_is_never_requested_however_it_is_spelt(crawl, web, inside, proxied):
    results = crawl(*spellings(inside), HTTPPROXY_ENABLED=proxied)
    assert [result.page.status for result in results.values()] == [Status.PRIVATE] * 6
    assert web.log == inside.log == []


def test_links_and_redirects_reach_neither_this_machine_nor_other_schemes(
    fetch, web, inside, tmp_path, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    (tmp_path / "secret.txt").write_text("Internal.")
    others = [(tmp_path / "secret.txt").as_uri(), f"ftp://{inside.address}/", "data:text/html,x"]
    web["http://site0.test/robots.txt"] = redirect(f"http://{inside.address}/robots.txt")
    linking, *moved = fetch(
        page("x", *spellings(inside), *others), *map(redirect, spellings(inside) + others), k=8
    )
    assert linking.status == Status.OK
    assert [found.status for found in moved] == [Status.PRIVATE] * 6 + [Status.UNSUPPORTED] * 3
    assert inside.log == []
    assert all(".test/" in hit.url for hit in web.log)


class Unguarded(HttpDownloadHandler):
    """Stands for another project's handler, which connects wherever a name leads."""

    async def download_request(self, request):
        return await super().download_request(request.replace(meta={"allow_private": True}))


@pytest.fixture
def _every_name_is_this_machine(monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: look_up("127.0.0.1", *rest))


@pytest.mark.usefixtures("_every_name_is_this_machine")
@pytest.mark.parametrize(("proxied", "most"), [(True, 10), (False, 90)])
def test_idle_connections_do_not_pile_up(crawl, web, proxied, most):
    web.replies |= {f"http://n{n}.test:{web.server_port}/": page() for n in range(150)}
    crawl(*web.replies, HTTPPROXY_ENABLED=proxied, allow_private=True, CONCURRENT_REQUESTS=4)
    assert len(web.pages_asked) == 150
    assert web.most_connections <= most


@pytest.mark.usefixtures("_every_name_is_this_machine")
@pytest.mark.parametrize("handlers", [{}, {"http": f"{__name__}.Unguarded"}])
def test_a_name_that_resolves_to_this_machine_is_not_connected_to(crawl, inside, handlers):
    url = f"http://intranet.test:{inside.server_port}/"
    results = crawl(url, HTTPPROXY_ENABLED=False, DOWNLOAD_HANDLERS=json.dumps(handlers))
    assert results[url].page.status == Status.PRIVATE
    assert inside.log == []


def test_an_intranet_can_be_allowed_and_no_proxy_is_honoured(crawl, web, inside, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    url = f"http://{inside.address}/"
    crawl(url)
    assert "--allow-private" in str(crawl.error)
    assert crawl(url, allow_private=True)[url].page.blocks == ("Internal.",)
    assert web.log == []


def test_the_systems_proxy_is_used_but_not_for_its_exceptions(crawl, web, inside, monkeypatch):
    """Windows and macOS keep both outside the environment, where only `urllib` finds them."""
    for name in web.proxy:
        monkeypatch.delenv(name)
    monkeypatch.setattr("urllib.request.getproxies", lambda: {"http": web.proxy["http_proxy"]})
    monkeypatch.setattr("urllib.request.proxy_bypass", lambda host: host == inside.address)
    web["http://a.test/"] = redirect(f"http://{inside.address}/")
    (result,) = crawl("http://a.test/", allow_private=True).values()
    assert (result.page.blocks, web.pages_asked) == (("Internal.",), ["http://a.test/"])


def test_a_proxys_password_goes_to_no_site(crawl, web, inside, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://me:secret@{web.address}")
    monkeypatch.setenv("no_proxy", inside.address)
    web["http://a.test/robots.txt"] = redirect(f"http://{inside.address}/rules.txt")
    crawl("http://a.test/", allow_private=True)
    assert [hit.headers["Proxy-Authorization"] for hit in inside.log] == [None]


@pytest.mark.parametrize("proxied", [True, False])
def test_https_is_read_only_with_a_good_certificate(web, cli, tmp_path, proxied):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    web.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("a.test", "127.0.0.1").configure_cert(web.tls)
    web.speaks_tls = not proxied
    hosts = ["a.test", "b.test"] if proxied else [web.address, f"localhost:{web.server_port}"]
    web.replies |= {f"https://{host}/": page() for host in hosts}
    options = ["--person", "A B", "--seeds", ",".join(web.replies), "-s", "DOWNLOAD_DELAY=0"]
    options += [] if proxied else ["--allow-private", "-s", "HTTPPROXY_ENABLED=False"]

    unknown = cli("crawler", "walk", *options)
    assert (unknown.returncode, web.log) == (1, [])
    assert "bad certificate" in unknown.stderr

    known = cli("crawler", "walk", *options, env={"SSL_CERT_FILE": str(tmp_path / "authority.pem")})
    assert "(1 ok, 1 failed)" in known.stdout
    assert web.pages_asked == [f"https://{hosts[0]}/"]


def test_no_password_reaches_the_fullest_log(either, web, postgres_db, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://me:{POSTGRES_PASSWORD}@{web.address}")
    web["http://a.test/"] = page()
    web["http://b.test/"] = lambda: [b"nonsense\r\n\r\n"]
    settings = ["-s", "LOG_LEVEL=DEBUG", "-s", "DOWNLOAD_DELAY=0"]
    done = either(*settings, db=postgres_db, person="A B", seeds=",".join(web.replies))
    assert "Crawled (200) <GET http://a.test/>" in done.stderr
    assert POSTGRES_PASSWORD not in done.stdout + done.stderr
    assert web.log[0].headers["Proxy-Authorization"].startswith("Basic ")
