import json
from pathlib import Path

import pytest

from crawler.extraction import read_page

PAGES = Path(__file__).with_name("pages")
STUDIES = "Owen Varley studies otters in the estuary and teaches river ecology."
TRAINED = "He trained at Dunmere College and leads the wetland survey."
PROSE = "Ada Quill has studied the kelp forests of the north coast for twenty years. " * 4
ARTICLE = f"<p>{PROSE}<p>{PROSE}"
MENU = "".join(f"<li><a href=/{n}>Section {n}</a>" for n in range(5))


def content(markup):
    page = read_page("http://a.test/", markup.encode(), "text/html")
    return [block for at, block in enumerate(page.blocks) if at not in page.frame_blocks]


@pytest.mark.parametrize(
    ("name", "blocks"),
    [
        ("gdpr-class", ["On data law", STUDIES, TRAINED]),
        ("noscript", ["Blog", STUDIES, TRAINED]),
        ("shadow-root", [STUDIES, TRAINED]),
        ("sidebar-wrapper", ["A new chair", "Owen Varley has been appointed to the chair."]),
        ("spans", ["12 May 2020 Owen Varley editor"]),
        ("superscript", ["Owen Varley a,b, Ida Penn c"]),
    ],
)
def test_a_page_gives_its_sentences_with_the_name_a_word_apart(name, blocks):
    assert content((PAGES / f"{name}.html").read_text(encoding="utf-8"))[: len(blocks)] == blocks


@pytest.mark.parametrize(
    "name", ["l-sidebar-fixed", "share", "modal", "gdpr", "comments", "social", "menu-pusher"]
)
@pytest.mark.parametrize("outer", ["div", "main", "article"])
def test_an_article_is_not_lost_to_the_class_of_its_wrapper(outer, name):
    markup = f"<nav>{MENU * 20}</nav><{outer}><h1>Kelp</h1><div class={name}>{ARTICLE}</div>"
    assert content(markup) == ["Kelp", PROSE.strip(), PROSE.strip()]


def test_unmarked_menus_around_an_article_are_frame_but_contact_details_are_not():
    markup = (
        f"<ul>{MENU}</ul><h1>Kelp</h1>{ARTICLE}<ul>{MENU}</ul><h2>More</h2><ul>{MENU}</ul>"
        f"<p><a href=mailto:ada@quill.test>ada@quill.test</a><ul>{MENU}</ul><p>Tel. 01632 960 123"
    )
    assert content(markup) == ["Kelp", *[PROSE.strip()] * 2, "ada@quill.test", "Tel. 01632 960 123"]


def test_comments_are_frame_though_they_are_longer_than_the_article():
    comments = "<li class=comment>A reader has much to say about all of this, and says it." * 30
    assert content(f"{ARTICLE}<ol id=comments>{comments}</ol>") == [PROSE.strip()] * 2


def test_a_list_of_facts_after_the_prose_is_content():
    facts = ["Born", "1962", "Employer", "Kelp & Co"]
    markup = ARTICLE + "<dl><dt>{}<dd>{}<dt>{}<dd>{}</dl>".format(*facts) + MENU
    assert content(markup)[2:] == facts


@pytest.mark.parametrize("facts", ["<dl><dt>Born<dd>1962</dl>", "<table><th>Born<td>1962</table>"])
def test_labels_and_values_beside_the_article_are_content(facts):
    assert content(f"<article>{ARTICLE}</article>{MENU}{facts}{MENU}")[2:] == ["Born", "1962"]


def test_what_stands_between_a_name_and_the_first_section_is_content():
    heading = ["Ada Quill", "Diver", "Research"]
    assert content("<h1>{}</h1><p>{}<h1>{}</h1>".format(*heading) + ARTICLE)[:3] == heading


@pytest.mark.parametrize("footer", ["footer", "div id=footer"])
def test_small_print_is_frame_though_it_is_the_only_prose(footer):
    assert content(f"<p>Ada Quill<p>Diver<{footer}>{PROSE}") == ["Ada Quill", "Diver"]


def test_a_page_of_links_with_no_article_keeps_them():
    assert len(content(f"<h1>Ada Quill</h1>{MENU}")) == 6


def test_a_consent_notice_is_not_the_content_of_an_empty_shell():
    assert content(f"<div id=app></div><div id=cookie-banner>{PROSE}</div>") == []


def test_an_article_that_only_json_ld_holds_is_content():
    data = json.dumps({"@type": "NewsArticle", "articleBody": f"{STUDIES}\n{TRAINED}"})
    script = f"<script type=application/ld+json>{data}</script>"
    assert content(f"{script}<p>Loading") == ["Loading", STUDIES, TRAINED]
    assert content(f"{script}<p>{STUDIES}<p>{TRAINED}") == [STUDIES, TRAINED]


def test_the_language_is_that_of_the_content():
    german = "Ada Quill erforscht seit zwanzig Jahren die Tangwälder der Nordküste."
    markup = f"<html lang=en><nav>{PROSE}</nav><p>{german}"
    assert read_page("http://a.test/", markup.encode(), "text/html").language == "de"
