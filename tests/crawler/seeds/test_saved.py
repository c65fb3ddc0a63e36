"""Seeds that another program saved: workbooks, bookmarks and results pages."""

from email.message import EmailMessage
from pathlib import Path
from urllib.parse import quote

import pytest

from crawler.seeds import read_cases
from crawler.store.records import Seed
from namesakes.errors import BadInputError


@pytest.fixture
def read(tmp_path):
    def read(text, person=None):
        (tmp_path / "saved").write_text(text, "utf-8")
        (case,) = read_cases(str(tmp_path / "saved"), person)
        return case

    return read


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_workbook_reads_like_a_table(capsys, suffix):
    (case,) = read_cases(str(Path(__file__).parent / "workbooks" / f"results.{suffix}"))
    assert case.name == "Zoë Quill"
    assert case.seeds == (
        Seed("http://a.test/0,,1.html", 'Kelp, and "otters"', rank=3),
        Seed("http://b.test/", "Team", rank=7),
    )
    assert ('only the sheet "Results" is read' in capsys.readouterr().err) == (suffix == "xlsx")


BOOKMARKS = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<TITLE>Bookmarks</TITLE>
<DL><p>
<DT><A HREF="place:sort=8">Most visited</A>
<DT><H3>Ada Quill</H3>
<DD>The diver
<DL><p>
  <DT><A HREF="http://a.test/?a=1&amp;b=2" ICON="data:image/png;base64,AA">Kelp &amp; otters</A>
  <DD>Her lab
  <DT><H3>Press</H3>
  <DL><p><DT><A HREF="http://b.test/">News</A></DL><p>
</DL><p>
<DT><A HREF="http://bank.test/">My bank</A>
</DL>"""


def test_bookmarks_give_the_persons_folder_or_else_all(read, capsys):
    theirs = (
        Seed("http://a.test/?a=1&b=2", "Kelp & otters", "Her lab"),
        Seed("http://b.test/", "News"),
    )
    assert read(BOOKMARKS, "ada quill").seeds == theirs
    assert not capsys.readouterr().err
    assert read(BOOKMARKS).seeds == (*theirs, Seed("http://bank.test/", "My bank"))
    assert "all 3 folders" in capsys.readouterr().err


RESULTS = (
    Seed("http://lab.test/ada?id=1", "Ada Quill | Kelp Lab", "Ada Quill studies the kelp forests."),
    Seed(
        "http://news.test/2025/fraud", "Finance chief jailed", "Ada Quill, 62, was jailed in May."
    ),
    Seed("http://code.test/aq", "aquill", "Ada Quill writes compilers in Rust."),
)
PAGE = """<!DOCTYPE html>{note}<title>Results</title><style>h3 {{ color: blue }}</style>
<div><a href="http://accounts.other.test/">Sign in</a> <a href="/images?q=x">Images</a></div>
<form action="/search"><textarea name="q">"Ada Quill" kelp</textarea></form>
<main>{results}
<div><h2><a href="/search?q=Ada+Quill+obituary">Ada Quill, the poet of 1901</a></h2></div>
</main>
<aside><h2><a href="http://wiki.test/poet">Ada Quill, poet</a></h2></aside>
<footer><a href="http://x.test/">Terms</a><a href="http://y.test/">Privacy</a></footer>"""
LAYOUTS = {
    "heading in link": """<div><div><span><a href="/url?q={wrapped}&amp;sa=U"><h3>{title}</h3>
        <div><span>Site</span><cite>x.test › y</cite></div></a></span><div>About this</div></div>
        <div><span>{snippet}</span></div><a href="http://cache.test/?{wrapped}">Cached</a></div>""",
    "link in heading": """<li><a href="{url}">{url}</a><h2><a href="{url}">{title}</a></h2>
        <p>{snippet}</p></li>""",
    "linked snippet": """<div><h2><a href="/out?to={wrapped}">{title}</a></h2>
        <a href="/out?to={wrapped}">{snippet}</a></div>""",
    "no heading": """<div><a href="{url}"><div>Site</div><div>x.test › y</div><div>{title}</div></a>
        <div>{snippet}</div></div>""",
    "table": """<tr><td>1.</td><td><a href="{url}">{title}</a></td></tr>
        <tr><td></td><td>{snippet}</td></tr><tr><td>x.test/y</td></tr>""",
    "address in title": """<li><h3><a href="{url}"><span>x.test<span> › y</span></span>{title}</a>
        </h3><p>{snippet}</p></li>""",
    "flat": """<h3><a href="{url}">{title}</a></h3> <p>{snippet}</p>""",
}
NOTE = "<!-- saved from url=(0040)https://find.test/search?q=%22Ada+Quill%22 -->"


def results_page(layout, note=NOTE, results=RESULTS):
    rows = "".join(
        LAYOUTS[layout].format(
            url=seed.url,
            wrapped=quote(seed.url, ""),
            title=seed.title,
            snippet=seed.snippet.replace("Quill", "<em>Quill</em>"),
        )
        for seed in results
    )
    return PAGE.format(note=note, results=f"<table>{rows}</table>" if layout == "table" else rows)


@pytest.mark.parametrize("note", [NOTE, ""], ids=["noted", "bare"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_results_page_gives_its_results_whatever_its_markup(read, layout, note):
    case = read(results_page(layout, note))
    assert (case.name, case.seeds) == ("Ada Quill", RESULTS)


def test_a_results_page_may_be_a_single_file_archive(read):
    archive = EmailMessage()
    archive.add_related(results_page("link in heading"), subtype="html", cte="quoted-printable")
    assert read(archive.as_string()).seeds == RESULTS


@pytest.mark.parametrize("results", [RESULTS[:1], RESULTS])
def test_a_result_with_no_snippet_takes_none_from_elsewhere(read, results):
    bare = tuple(Seed(seed.url, seed.title) for seed in results)
    assert read(results_page("link in heading", results=bare)).seeds == bare


def test_adverts_are_no_results(read):
    adverts = """<main><div><span>Sponsored</span><h3><a href="http://spy.test/">Find her</a></h3>
        <p>Criminal records of Ada Quill, and more</p></div>
        <h3><a href="http://ads.test/pagead/aclk?adurl=http://b.test/">Buy</a></h3>"""
    assert read(results_page("link in heading").replace("<main>", adverts)).seeds == RESULTS


def test_saved_pages_of_one_search_make_one_case(tmp_path):
    for number, seed in enumerate(RESULTS):
        (tmp_path / f"{number}.html").write_text(results_page("flat", results=[seed]), "utf-8")
    assert [(case.name, case.seeds) for case in read_cases(str(tmp_path))] == [
        ("Ada Quill", RESULTS)
    ]


def test_an_ordinary_page_is_not_taken_for_results(read):
    article = """<html><title>Research news</title><input name=q><p>Ada Quill works at
        <a href="http://a.test/">a lab</a> and <a href="http://b.test/">a museum</a>."""
    with pytest.raises(BadInputError, match="shows no search results"):
        read(article)
