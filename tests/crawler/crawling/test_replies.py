"""Whatever a site sends, the result has the right status and the crawl goes on."""

import gzip
import sys
import time
import zlib
from itertools import chain, repeat

import brotli
import pytest

from crawler.store.records import Status
from tests.crawler.crawling.marks import on_both_databases
from tests.web import in_turn, page, redirect, reply

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

WORDS = b"<p>Jane Hunter plays the oboe.</p>"
TEXT = ("Jane Hunter plays the oboe.",)


def statuses(pages):
    return [page.status.value for page in pages]


def test_a_malformed_link_costs_no_other_and_a_malformed_redirect_fails(fetch):
    linking, moved = fetch(page("x", "http://[oops/", "http://b.test/"), redirect("http://[oops/"))
    assert linking.links == ("http://b.test/",)
    assert (moved.status, moved.transient) == (Status.FAILED, False)


def test_redirects_are_followed_as_a_browser_would(fetch, web):
    ends = {
        "/caf\xe9": "http://site0.test/caf%E9",
        "/café".encode().decode("latin-1"): "http://site1.test/caf%C3%A9",
        "a/../b c?d#e": "http://site2.test/b%20c?d",
        "///a.test/x": "http://a.test/x",
        "HTTP://user:secret@B.TEST:80": "http://b.test/",
    }
    web.replies |= dict.fromkeys(ends.values(), reply(WORDS))
    pages = fetch(*map(redirect, ends, [301, 302, 303, 307, 308]))
    assert [(page.url, page.blocks) for page in pages] == [(end, TEXT) for end in ends.values()]


def test_a_site_that_insists_on_a_tracking_parameter_is_read(fetch, web):
    web["http://site0.test/?utm_source=x"] = reply(WORDS)
    (found,) = fetch(redirect("/?utm_source=x"))
    assert (found.url, found.blocks) == ("http://site0.test/", TEXT)


def test_redirect_loops_fail_even_when_entered_from_both_ends(fetch, web):
    pages = fetch(redirect("/"), redirect("http://site2.test/"), redirect("http://site1.test/"))
    assert statuses(pages) == ["failed"] * 3
    assert all("loop" in page.detail for page in pages)


def test_ten_redirects_are_followed_and_eleven_are_not(crawl, web):
    web.replies |= {f"http://a.test/{n}": redirect(f"/{n - 1}") for n in range(1, 12)}
    web["http://a.test/0"] = reply(WORDS)
    assert "REDIRECT_MAX_TIMES" in crawl("http://a.test/11")["http://a.test/11"].page.detail
    assert crawl("http://a.test/10")["http://a.test/10"].page.blocks == TEXT


@on_both_databases
def test_every_way_to_one_page_fetches_it_once_and_keeps_each_result(crawl, web):
    web["http://a.test/x"] = reply('<base href="http://b.test/d/"><a href="e?utm_source=x">e</a>')
    web["http://c.test/"] = redirect("HTTP://A.TEST:80/x#top")
    web["http://d.test/"] = redirect("http://a.test/x?utm_source=x")
    web["http://e.test/"] = reply('<meta http-equiv="refresh" content="0; url=http://a.test/x">')
    web["http://f.test/"] = reply("Moved.", "Refresh: 0; url=http://a.test/x")
    results = crawl("HTTP://A.TEST:80/x#top", *(f"http://{name}.test/" for name in "cdef"))
    found = [(result.page.url, result.page.links) for result in results.values()]
    assert found == [("http://a.test/x", ("http://b.test/d/e",))] * 5
    assert web.pages_asked.count("http://a.test/x") == 1


def test_an_article_whose_meta_refresh_leads_nowhere_keeps_its_text(fetch, web):
    refresh = '<meta http-equiv="refresh" content="0; url=http://dead.test/">'
    web["http://a.test/"] = reply(refresh.encode() + WORDS * 30)
    article, notice = fetch(redirect("http://a.test/"), reply(refresh + "Moved."))
    assert (article.status, article.blocks[:1]) == (Status.OK, TEXT)
    assert notice.status == Status.GONE


def test_hosts_with_underscores_or_accents_are_fetched(crawl, web):
    web["http://my_blog.a.test/"] = web["http://xn--bcher-kva.test/"] = reply(WORDS)
    results = crawl("http://my_blog.a.test/", "http://bücher.test/")
    assert [result.page.blocks for result in results.values()] == [TEXT, TEXT]


def test_sloppy_headers_are_accepted(fetch):
    pages = fetch(
        reply(WORDS, "Content-Security-Policy: " + "x" * 12_000),
        reply(WORDS, *(f"Set-Cookie: c{n}=1" for n in range(200))),
        reply(WORDS, "X-Folded: a", " b", "X-Latin: \xe9"),
        lambda: [b"HTTP/1.0 200 OK\nContent-Type: text/html\n\n" + WORDS],
        b"HTTP/1.1 103 Early Hints\r\n\r\n" * 50 + reply(WORDS),
    )
    assert [page.blocks for page in pages] == [TEXT] * 5


def test_a_reply_that_aiohttp_may_refuse_is_read_or_fails_with_the_cause(fetch):
    pages = fetch(
        reply(WORDS, f"Content-Length: {len(WORDS)}"),
        reply(WORDS, f"Content-Length: {len(WORDS)}, {len(WORDS)}", length=False),
        reply(b"%x\r\n%s\r\n0\r\n\r\n" % (len(WORDS), WORDS), "Transfer-Encoding: chunked"),
        reply(WORDS, "X Spaced: 1", "X-Late : 1", "no colon", ": no name", "X-Nul: \0"),
        reply(WORDS) + b"\n<!-- made in 0.2 s -->\n\n",
    )
    for found in pages:
        assert found.blocks == TEXT or found.detail.startswith("the reply is not valid HTTP: ")
    assert pages[0].blocks or "Content-Length" in pages[0].detail


def test_what_follows_a_body_answers_no_other_request(fetch):
    pages = fetch(
        reply(WORDS) + page("A stranger."), reply(WORDS), CONCURRENT_REQUESTS=1, RETRY_TIMES=0
    )
    assert [found.blocks for found in pages] == [TEXT] * 2


def test_a_body_that_ends_early_is_kept_and_said_to_be_cut(fetch):
    packed = gzip.compress(WORDS + bytes(range(32, 127)) * 9)
    pages = fetch(
        lambda: [reply(WORDS, "Content-Length: 9999", length=False)],
        lambda: [reply(b"22\r\n" + WORDS + b"\r\n", "Transfer-Encoding: chunked", length=False)],
        lambda: [reply(packed, "Content-Encoding: gzip")[:-12]],
    )
    for found in pages:
        assert (found.status, found.blocks[:1]) == (Status.OK, TEXT)
        assert "truncated" in found.detail


def test_every_compression_is_read(fetch):
    packed = [
        ("gzip", gzip.compress(WORDS)),
        ("deflate", zlib.compress(WORDS)),
        ("deflate", zlib.compress(WORDS, wbits=-15)),
        ("br", brotli.compress(WORDS)),
        ("zstd", zstd.compress(WORDS)),
        ("X-GZIP", gzip.compress(WORDS)),
        ("gzip, br", brotli.compress(gzip.compress(WORDS))),
        ("gzip\r\nContent-Encoding: br", brotli.compress(gzip.compress(WORDS))),
        ("br, identity", brotli.compress(WORDS)),
        ("gzip", gzip.compress(WORDS) + b"<!-- cached -->"),
        ("UTF-8", WORDS),
    ]
    pages = fetch(*(reply(body, f"Content-Encoding: {name}") for name, body in packed))
    assert [page.blocks for page in pages] == [TEXT] * len(packed)


def test_replies_that_make_no_sense_fail_and_may_be_tried_later(fetch):
    pages = fetch(
        reply(WORDS, "Content-Encoding: gzip"),
        lambda: [b"SSH-2.0-OpenSSH\r\n\r\n"],
        list,
        lambda: chain([b"HTTP/1.1 200 OK\r\n"], repeat(b"X: y\r\n", 100_000)),
        reply(bytes(range(256)), "Content-Encoding: compress"),
    )
    assert [(page.status, page.transient) for page in pages] == [(Status.FAILED, True)] * 5
    assert not any("unforeseen" in page.detail for page in pages)


def test_bombs_and_endless_bodies_are_too_large_and_take_little_memory(web, cli, tmp_path):
    pytest.importorskip("resource")
    megabyte = b" " * 2**20
    packer = zlib.compressobj(wbits=31)
    first, block = (packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    web["http://gzip.test/"] = reply(first + block * 1023, "Content-Encoding: gzip")
    web["http://zstd.test/"] = reply(zstd.compress(megabyte) * 1024, "Content-Encoding: zstd")
    web["http://br.test/"] = reply(
        brotli.compress(megabyte * 300, quality=2), "Content-Encoding: br"
    )
    for n in range(40):
        web[f"http://{n}.endless.test/"] = lambda: chain(
            [reply(length=False)], repeat(megabyte, 99)
        )
    (tmp_path / "measured.py").write_text(
        "import resource, subprocess, sys\n"
        "subprocess.run([sys.executable, *sys.argv[1:]])\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)\n"
    )
    options = ["--person", "A B", "--seeds", ",".join(web.replies), "-s", "DOWNLOAD_DELAY=0"]
    said = cli("measured", "-m", "crawler", "walk", *options).stdout
    assert "(43 too-large)" in said
    assert int(said.split()[-1]) / (2**20 if sys.platform == "darwin" else 2**10) < 350


def test_the_limits_on_size_and_links_are_settings(fetch):
    links = (f"http://b.test/{n}" for n in range(9))
    at, over, linking = fetch(
        reply(b"x" * 5000),
        reply(b"x" * 5001),
        page("x", *links),
        DOWNLOAD_MAXSIZE=5000,
        MAX_LINKS=3,
    )
    assert statuses([at, over]) == ["ok", "too-large"]
    assert len(linking.links) == 3


def test_a_trickle_or_silence_fails_at_its_time_limit_and_is_not_retried(fetch, web):
    def trickle():
        yield reply(length=False)
        for _ in range(300):
            time.sleep(0.1)
            yield b"x"

    slow, silent = fetch(trickle, web.hang, DOWNLOAD_TIMEOUT=1.2, ANSWER_TIMEOUT=1)
    assert statuses([slow, silent]) == ["failed", "failed"]
    assert "time limit of 1.2 s" in slow.detail
    assert "no answer in 1 s" in silent.detail
    assert len(web.pages_asked) == 2


def test_text_is_decoded_as_a_browser_would(fetch):
    pages = fetch(
        reply("<p>Zoë</p>".encode("utf-8-sig"), kind="text/html; charset=iso-8859-1"),
        reply('<meta charset="iso-8859-2"><p>Zoë</p>'.encode("iso-8859-2")),
        reply("<p>Zoë</p>".encode("cp1252")),
        reply("<p>Zoë</p>".encode()),
    )
    assert [page.blocks for page in pages] == [("Zoë",)] * 4


@on_both_databases
def test_nul_and_very_long_urls_are_stored(crawl, web):
    url = "http://a.test/" + "".join(f"{n * 7919:x}" for n in range(900))
    web[url] = reply(b"<title>a\0b</title><p>Jane\0 Hunter</p>")
    assert len(url) > 4000
    assert crawl(url)[url].page.blocks == ("Jane Hunter",)


def test_markup_made_to_stall_a_parser_is_read_or_refused(fetch):
    pages = fetch(
        reply("<div>" * 100_000),
        reply("<div>" * 50_000 + "</b>" * 50_000),
        reply("<p>" + "".join(f"<b id={n}>" for n in range(3000)) + "<p>x" * 3000),
        reply(WORDS),
    )
    assert set(statuses(pages)) <= {"ok", "too-large"}
    assert pages[-1].blocks == TEXT


def test_pdf_and_plain_text_give_their_text_and_links(fetch):
    words = "Jane Hunter, see http://b.test/cv"
    pdf = (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 99]/Contents 4 0 R/Resources"
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<<>>stream\nBT /F 9 Tf 9 9 Td ({words}) Tj ET\nendstream endobj\n"
        "trailer<</Root 1 0 R>>"
    )
    for found in fetch(reply(pdf, kind="application/pdf"), reply(words, kind="text/plain")):
        assert (found.blocks, found.links) == ((words,), ("http://b.test/cv",))


def test_media_and_archives_are_unsupported_and_not_downloaded(fetch, web):
    def huge(kind, magic):
        return lambda: chain([reply(magic, kind=kind, length=False)], repeat(bytes(2**20), 500))

    pages = fetch(
        huge("image/png", b"\x89PNG"),
        huge("video/mp4", b""),
        huge("application/zip", b"PK\x03\x04"),
        huge("application/octet-stream", b"\x1f\x8b"),
    )
    assert statuses(pages) == ["unsupported"] * 4
    assert max(web.sent.values()) < 9 * 2**20


def test_refusals_and_challenges_are_blocked_with_no_text_and_no_second_try(fetch, web):
    pages = fetch(
        *(reply(WORDS, status=code) for code in (401, 403, 999)),
        reply("<title>Just a moment...</title><p>Checking your browser before you go on.</p>"),
        reply(WORDS, "cf-mitigated: challenge", status=503),
    )
    assert [(page.status, page.blocks) for page in pages] == [(Status.BLOCKED, ())] * 5
    assert len(web.pages_asked) == 5


def test_missing_pages_are_gone_and_passing_errors_are_retried(fetch):
    pages = fetch(
        reply(status=404),
        reply(status=410),
        in_turn(reply(status=500), b"", reply(WORDS)),
        reply(status=500),
    )
    assert statuses(pages) == ["gone", "gone", "ok", "failed"]


def test_an_empty_shell_keeps_its_metadata(fetch):
    (shell,) = fetch(
        reply(
            '<meta name="description" content="An oboist.">'
            '<meta property="og:title" content="Jane">'
            '<div id="root"></div><script src="app.js"></script>'
        )
    )
    assert (shell.status, shell.description) == (Status.OK, "An oboist.")
    assert "Jane" in shell.metadata + shell.title
