import asyncio
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.extraction import read_page, read_page_async, readable
from crawler.store.records import Status
from crawler.urls import canonical
from tests.documents import pdf, shown

URL = "http://a.test/"


def test_plain_text_has_paragraphs_and_the_links_written_in_it():
    text = (
        b"Ada Quill has studied the kelp of the north\nCoast (see http://b.test/k).\n\nwww.c.test"
    )
    page = read_page(URL, text, "text/plain")
    assert page.blocks[0].startswith("Ada Quill has studied the kelp of the north Coast")
    assert page.links == ("http://b.test/k", "http://www.c.test/")


@pytest.mark.parametrize(
    "content_type", ["application/pdf", "application/octet-stream", "text/html"]
)
def test_a_pdf_has_its_text_and_links_whatever_its_label(content_type):
    page = read_page(URL, pdf(shown("Ada Quill"), shown("See http://written.test/")), content_type)
    assert (page.status, page.title) == (Status.OK, "A title")
    assert page.blocks == ("Ada Quill", "See http://written.test/")
    assert page.links == ("http://linked.test/", "http://written.test/")


def test_a_pdf_with_no_text_or_too_many_pages_says_so():
    assert "scan" in read_page(URL, pdf(b""), "").detail
    assert "500 of the PDF's 501" in read_page(URL, pdf(*[shown("x")] * 501), "").detail
    assert read_page(URL, b"%PDF-1.4 and no more", "").status == Status.FAILED


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("image/svg+xml", b"<svg>"),
        ("text/html", b"\x89PNG\r\n"),
        ("application/zip", b"x"),
        ("", gzip.compress(b"x")),
        ("application/octet-stream", bytes(range(256))),
    ],
)
def test_images_and_archives_are_unsupported_from_their_first_bytes(content_type, body):
    assert not readable(content_type, body)
    assert read_page(URL, body, content_type).status == Status.UNSUPPORTED


@pytest.mark.parametrize(
    "opening", [b"<b id=%d>", b"<B\nid='%d'>", b"<f<i>ont id=%d>", b"<a id=%d>"]
)
def test_unclosed_formatting_is_not_copied_into_every_paragraph(opening):
    body = b"<p>" + b"".join(opening % n for n in range(3000)) + b"<p>x" * 3000
    assert read_page(URL, body, "text/html").blocks[-3000:] == ("x",) * 3000


def test_a_large_ordinary_page_is_read_whole():
    body = (
        b"<p>Some words, and <a href=/x>a link</a>, as most paragraphs of most pages have" * 99000
    )
    assert len(read_page(URL, body, "text/html").blocks) == 99000


@pytest.mark.parametrize(
    "body",
    [
        lambda: b"<div>" * 300_000,
        lambda: b"<div>" * 100_000 + b"</q>" * 100_000,
        lambda: pdf(shown("x") * 3_000_000),
    ],
    ids=["nested", "stray end tags", "pdf bomb"],
)
def test_a_page_past_the_limits_is_refused_while_others_are_read(body):
    async def both():
        heavy = asyncio.create_task(read_page_async(URL, body(), ""))
        await asyncio.sleep(0)
        light = await read_page_async(URL, b"<p>light", "")
        assert not heavy.done()
        return await heavy, light

    heavy, light = asyncio.run(both())
    assert (heavy.status, light.blocks) == (Status.TOO_LARGE, ("light",))
    assert read_page(URL, pdf(shown("next")), "").blocks == ("next",)


TAGS = """a b body br button div font frame frameset h1 head header html iframe main math meta nav
noscript option p plaintext pre script select span svg table td template textarea title tr xmp"""
ATTRIBUTES = [
    *("", "/", " hidden", " role=main", " class=nav", " href", " href=//[", " href=x", " src=y"),
    *(" type=application/ld+json", " http-equiv=refresh content='0;url=//b.test'", ' a="'),
]
MARKUP = st.lists(
    st.builds(
        "<{}{}{}>".format,
        st.sampled_from(["", "", "/"]),
        st.sampled_from(TAGS.split()),
        st.sampled_from(ATTRIBUTES),
    )
    | st.sampled_from(["<!--", "-->", "&#0;", "&#1;", "\0#", "&#xD800;", '{"name":"\\ud800\\n"}'])
    | st.text(max_size=5),
    min_size=8,
    max_size=60,
).map("".join)


@given(
    MARKUP.map(str.encode) | st.binary(), st.sampled_from(["text/html", "text/plain"]) | st.text()
)
def test_any_body_gives_a_page_that_can_be_stored(body, content_type):
    page = read_page(URL, body, content_type)
    for line in (*page.blocks, page.title, page.description, *page.metadata.split("\n")):
        assert line == " ".join(line.split())
        assert not {0, 1} & set(line.encode())
    assert all(page.blocks)
    assert all(canonical(link) == link for link in page.links)
    assert page.frame_blocks <= set(range(len(page.blocks)))
    assert page.frame_links <= set(range(len(page.links)))
