import codecs
import json

import pytest

from crawler.extraction import read_page
from crawler.store.records import Status

URL = "http://a.test/dir/page"
PROSE = "Ada Quill has studied the kelp forests of the north coast for twenty years. " * 3


def read(markup, content_type="text/html", **limits):
    body = markup if isinstance(markup, bytes) else markup.encode()
    return read_page(URL, body, content_type, **limits)


def content(page):
    return [block for n, block in enumerate(page.blocks) if n not in page.frame_blocks]


@pytest.mark.parametrize(
    ("markup", "blocks"),
    [
        ("<p>one<p>two<br>three</p>four", ["one", "two", "three", "four"]),
        ("<td>A<b>da</b> <a href=x>Qu</a><span>ill</span>&nbsp;\n wrote", ["Ada Quill wrote"]),
        ("Ada<!-- --> Qu<wbr>i&shy;l\0l", ["Ada Quill"]),
        ("<span>Ada Quill</span><span>Editor</span>", ["Ada Quill Editor"]),
        ("<span>A</span><span>da</span> Mc<b>Quill</b>", ["Ada McQuill"]),
        (
            "<span>12 May 2020</span><span>Ada Quill</span><i>editor",
            ["12 May 2020 Ada Quill editor"],
        ),
        ("<time>May 2020</time><cite>Ada Quill</cite>Editor", ["May 2020 Ada Quill Editor"]),
        (
            "Ada Quill<sup>a,b</sup>, <sup>c</sup>Ida Penn<a href=#n>1",
            ["Ada Quill a,b, c Ida Penn 1"],
        ),
        ("M<sup>c</sup>Quill came 1<sup>st</sup> in CO<sub>2</sub>", ["McQuill came 1st in CO2"]),
        ("<font size=5>Q</font>UILL <span>李</span><span>伟文</span>", ["QUILL 李伟文"]),
        ("<x-a><template shadowrootmode=open>yes<template>no</template></template></x-a>", ["yes"]),
        ("<dl><dt>Born<dd>1962</dl><table><th>Role<td>Diver", ["Born", "1962", "Role", "Diver"]),
        ("<script>a<b && c()</script><style>p{}</style><svg><text>no</text></svg>yes", ["yes"]),
        ("<math><title><nav>no</nav></title></math>yes", ["yes"]),
        ("<!-- <b -->yes", ["yes"]),
        ('<img alt="a > b" src=x><font face=\'a\' title="<x>">yes</font>', ["yes"]),
        ('<a href="x"<b>a tag that lacks its end</b></a>', ["a tag that lacks its end"]),
        ("<p>shown text<p hidden>no<p style='display: none'>no", ["shown text"]),
        ("<body style='display:none'><div hidden>scripts show it</div>", ["scripts show it"]),
        ("<pre>one\n\nTwo\nThree</pre>", ["one", "Two", "Three"]),
        ("<?xml version='1.0'?><html><script src='x'/><p>XHTML", ["XHTML"]),
        ("<html role=main><p>text</p></html><p>after the end", ["text", "after the end"]),
    ],
)
def test_the_text_is_what_a_browser_shows(markup, blocks):
    assert list(read(markup).blocks) == blocks


@pytest.mark.parametrize(
    ("body", "charset", "text"),
    [
        (codecs.BOM_UTF8 + "Zoë".encode(), "iso-8859-1", "Zoë"),
        ("Zoë".encode("utf-16"), "utf-8", "Zoë"),
        ("<meta charset=koi8-r>Иван".encode("koi8-r"), None, "Иван"),
        ("<meta charset=koi8-r>Иван".encode(), '"UTF-8"', "Иван"),
        ("“Zoë”".encode("cp1252"), "iso-8859-1", "“Zoë”"),
        ("Zoë Müller".encode(), None, "Zoë Müller"),
        ("Le café de Zoë à Orléans".encode("cp1252"), None, "Le café de Zoë à Orléans"),
        (
            "山田太郎のホームページです".encode("shift_jis"),
            "nonsense",
            "山田太郎のホームページです",
        ),
    ],
)
def test_the_charset_is_chosen_as_a_browser_chooses_it(body, charset, text):
    assert read(body, f"text/html; charset={charset}" if charset else "text/html").blocks == (text,)


def test_links_are_canonical_and_a_bad_one_costs_no_other():
    page = read(
        '<base href="http://b.test/base/"><a href="http://[oops/">x</a><a href="javascript:x()">'
        '<A HREF="rel?utm_source=x&amp;a=1#top"><a href="HTTP://B.TEST:80/base/rel?a=1">'
        '<map><area href="//c.test"></map><a href="mailto:Ada@Quill.test?subject=Hi">'
    )
    assert page.links == ("http://b.test/base/rel?a=1", "http://c.test/")
    assert page.emails == ("ada@quill.test",)


def test_the_frames_of_a_frameset_are_its_links():
    page = read("<frameset><frame src=menu><frame src='http://b.test/'></frameset>")
    assert page.links == ("http://a.test/dir/menu", "http://b.test/")


def test_links_past_the_limit_are_dropped():
    assert len(read("".join(f"<a href={n}>x</a>" for n in range(9)), max_links=4).links) == 4


def test_menus_footers_and_notices_are_kept_but_set_apart():
    page = read(
        "<nav><a href=/menu>Menu</a><a href=/both>Both</a></nav><div class='cookie-banner'>OK</div>"
        f"<article><header>Byline</header><p>{PROSE}<a href=/both></a><a href=/story></a>"
        "<iframe src=/advert></iframe></article><div id=siteFooter>Legal</div>"
    )
    assert content(page) == ["Byline", PROSE.strip()]
    assert len(page.blocks) == 5
    framed = {page.links[position] for position in page.frame_links}
    assert framed == {"http://a.test/menu", "http://a.test/advert"}


@pytest.mark.parametrize(
    "wrapper", ["<div class='page sidebar'>", "<nav><main>", "<header><h1>Ada Quill</h1>"]
)
def test_content_is_not_taken_for_frame_because_of_its_wrapper(wrapper):
    assert PROSE.strip() in content(read(f"{wrapper}<p>{PROSE}"))


@pytest.mark.parametrize(
    "attributes",
    [
        "hidden id=S:0",
        "role=tabpanel hidden",
        "class=accordion-content style=display:none",
        "style='display: none' id=full_bio",
        "class='wow fadeIn' style='visibility: hidden'",
        "class=paywall",
        "id=social-work",
        "id=block-9f3ad41c77e0",
        "class='ab ac ad ae'",
        "class='article-body js-ad-container'",
        "class='post type-post area-informed-consent'",
        "class='pt-navbar cookie-consent-pending'",
    ],
)
def test_what_scripts_reveal_or_a_class_misnames_is_content(attributes):
    page = read(f"<main><h1>Staff</h1><div {attributes}>A diver</div><p>{PROSE}</main>")
    assert "A diver" in content(page)


@pytest.mark.parametrize(
    "attributes",
    ["class=ad", "id=ad300x250", "class=social-links", "class='navbar-collapse' hidden"],
)
def test_frame_within_the_content_is_still_set_apart(attributes):
    page = read(f"<main><h1>Staff</h1><div {attributes}>Follow us</div><p>{PROSE}</main>")
    assert "Follow us" not in content(page)


def test_an_empty_shell_still_has_its_metadata():
    graph = [
        {"@type": "WebSite", "name": "The site"},
        {"@type": "Person", "name": "Ada <b>Quill</b>", "worksFor": {"name": "Kelp &amp; Co"}},
    ]
    page = read(
        "<title>Ada <i>Quill</i></title><meta NAME=Description content='A diver'>"
        "<meta property=og:description content='Dives'><div id=app></div>"
        f"<script type='application/ld+json'>{json.dumps({'@graph': graph})}</script>"
        "<script type='application/ld+json'>{broken</script>"
    )
    assert (page.title, page.description, page.blocks) == ("Ada Quill", "A diver", ())
    assert page.metadata.split("\n") == ["Dives", "Ada Quill", "Kelp & Co"]


@pytest.mark.parametrize(
    ("markup", "target"),
    [
        ("<meta http-equiv=Refresh content=\"0; URL='next#top'\">", "http://a.test/dir/next"),
        ("<meta http-equiv=refresh content='300; url=next'>", None),
        ("<meta http-equiv=refresh content=5>", None),
        ("<noscript><meta http-equiv=refresh content='0;url=no-js'></noscript>", None),
    ],
)
def test_only_a_prompt_refresh_to_elsewhere_is_a_redirect(markup, target):
    assert read(markup).redirect == target


@pytest.mark.parametrize(
    ("markup", "status"),
    [
        ("<title>Just a moment...</title><p>a.test", Status.BLOCKED),
        ("<h1>Please verify you are a human</h1>", Status.BLOCKED),
        ("<script>window._cf_chl_opt={}</script>", Status.BLOCKED),
        (f"<title>Attention Required! | Cloudflare</title>{PROSE}", Status.BLOCKED),
        ("<title>Security check | The Daily Kelp</title>One more step", Status.BLOCKED),
        ("<script src=https://ct.captcha-delivery.com/c.js></script>", Status.BLOCKED),
        ("<link rel=preconnect href=https://ct.captcha-delivery.com>Ada Quill", Status.OK),
        (f"<title>Access Denied - a novel by Ada Quill</title>{PROSE}", Status.OK),
        (f"<title>Access denied</title>{PROSE * 9}", Status.OK),
        (f"<title>Contact</title>{PROSE}<form>Confirm you are not a robot</form>", Status.OK),
    ],
)
def test_a_challenge_is_blocked_but_a_page_that_mentions_one_is_not(markup, status):
    page = read(markup)
    assert page.status == status
    assert bool(page.blocks) == (status == Status.OK)
