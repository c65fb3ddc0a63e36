from clusterer.text.full_text import Text, full_text, result_text
from crawler.store.records import Page, Result, Status
from tests.clusterer.papers import page

URL = "https://a.test/staff/glacier-survey/index.html"


def test_the_frame_is_not_read():
    framed = page(URL, "We use cookies", "Her work", title="Staff", frame_blocks=frozenset({0}))
    text = result_text(Result(1, URL, "Staff", "A snippet", framed), full_text)
    assert text == Text(("Staff", "A snippet"), ("Her work",))


def test_an_unread_result_is_its_title_snippet_and_path_and_not_the_error_page():
    wall = Page(URL, Status.BLOCKED, title="Just a moment", blocks=("Checking your browser",))
    text = result_text(Result(1, URL, "Title", "Snippet", wall), full_text)
    assert " ".join(text.headings).split() == ["Title", "Snippet", "staff", "glacier", "survey"]
    assert text.blocks == ()
