import io
import json
from contextlib import redirect_stderr, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.seeds import read_cases
from crawler.seeds.typed_urls import seed_url
from crawler.store.records import Seed
from namesakes.errors import BadInputError

A, B = "http://a.test/0,,12,00.html", "https://b.test/x?y=1&copy=2"
SEEDS = (Seed(A, "Zoë, a diver", "She said “hi”"), Seed(B, "Café"))
CSV = f'url,title,snippet\n"{A}","Zoë, a diver",She said “hi”\n{B},Café,\n'
OBJECTS = [
    {"url": A, "title": "Zoë, a diver", "snippet": "She said “hi”"},
    {"URL": B, "title": "Café"},
]


@pytest.fixture
def read(tmp_path):
    def cases(text, person=None, encoding="utf-8"):
        (tmp_path / "seeds").write_bytes(text.encode(encoding))
        return read_cases(str(tmp_path / "seeds"), person)

    return cases


def urls(cases):
    return {case.name: [seed.url for seed in case.seeds] for case in cases}


def renamed(**names):
    return [{names.get(key.lower(), key): value for key, value in o.items()} for o in OBJECTS]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace("\n", "\r"),
        f"Links\n{CSV}",
        f"URLs (March),,\nSaved, link, by me\n{CSV}",
        "My results, March\r\n,,\r\n\r\n" + CSV.replace("\n", "\r\n,,\r\n"),
        f"sep=;\n Title ;Notes; U R L;SNIPPET\nZoë, a diver;;{A};She said “hi”\nCafé;x;{B}",
        f"Link\tTitle\tDescription\n{A}\tZoë, a diver\tShe said “hi”\n{B}\tCafé\n{A}\t\t\n",
        f"url,title,snippet\n{A},Zoë, a diver,She said “hi”\n{B},Café\n",
        f'url, title, snippet\n"{A}", "Zoë, a diver", "She said “hi”"\n{B}, Café\n',
        json.dumps(OBJECTS, indent=2, ensure_ascii=False),
        "\n\n".join(map(json.dumps, OBJECTS)),
    ],
)
def test_a_table_is_read_however_it_was_saved(read, capsys, text, encoding):
    (case,) = read(text, encoding=encoding)
    assert (case.name, case.seeds) == (None, SEEDS)
    assert all("read as windows-1252" in line for line in capsys.readouterr().err.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"# Mine\n\n  {A}  \n\n{B} # not sure\n{A}\n",
        f"Results\nURL\n{A}\n{B}\n",
        f'"{A}",\n<{B}>;\n',
        f"1. {A.removeprefix('http://')}\n2. Her blog: {B}\n",
        f"- [One]({A})\n- {B}, her blog\n",
        f"{A},{B}",
        f"Found on example.com today\n{A} as on example.org\n{B}",
        f"{A}\nLinks\n{B}",
        json.dumps([A, B]),
        f"// Saved today\n```json\n{json.dumps([A, B])}\n```",
    ],
)
def test_a_list_is_read_however_it_was_typed(read, text):
    assert urls(read(text)) == {None: [A, B]}


@pytest.mark.parametrize("argument", [f"{A},{B}", f"{A[7:]}, {B},", f"{A}\n{B}"])
def test_urls_are_split_only_where_another_starts(argument):
    assert urls(read_cases(argument, "Ada Quill")) == {"Ada Quill": [A, B]}


def test_a_long_list_of_urls_is_not_taken_for_a_file():
    assert len(read_cases(",".join(f"n{n}.test" for n in range(900)))[0].seeds) == 900


@pytest.mark.parametrize(
    "wrapped",
    [
        "https://www.google.co.uk/url?sa=t&q=&url=https%3A%2F%2Fb.test%2Fx%3Fy%3D1&usg=A",
        "https://scholar.google.de/scholar_url?url=https://b.test/x%3Fy%3D1&hl=en",
        "http://www.bing.com/news/apiclick.aspx?ref=FexRss&url=https%3a%2f%2fb.test%2fx%3fy%3d1&c=7",
        "https://eur01.safelinks.protection.outlook.com/ap/w-59584e83/?url=https://b.test/x%3Fy%3D1",
        "https://gcc02.safelinks.protection.office365.us/?url=https://b.test/x%3Fy%3D1&data=05",
        "https://statics.teams.cdn.office.net/a/atp-safelinks.html?url=https://b.test/x%3Fy%3D1",
        "/url?q=https://b.test/x%3Fy%3D1&sa=U",
        "//duckduckgo.com/l/?uddg=https%3A%2F%2Fb.test%2Fx%3Fy%3D1&rut=1",
        "https://www.bing.com/ck/a?!&&p=1&u=a1aHR0cHM6Ly9iLnRlc3QveD95PTE&ntb=1",
        "https://r.search.yahoo.com/_ylt=A/RV=2/RU=https%3a%2f%2fb.test%2fx%3fy%3d1/RK=2/RS=x",
    ],
)
def test_a_search_engines_wrapper_is_taken_off(wrapped):
    assert seed_url(wrapped) == "https://b.test/x?y=1"


@pytest.mark.parametrize(
    "reply",
    [
        {"query": "zoë quill diver", "results": renamed(snippet="content")},
        {
            "query": {"original": '"Zoë Quill" kelp'},
            "web": {"results": renamed(snippet="description")},
        },
        {"search_parameters": {"q": "Zoë Quill"}, "organic_results": renamed(url="link")},
    ],
    ids=["searxng", "brave", "serpapi"],
)
def test_a_saved_reply_gives_results_and_their_name(read, reply):
    text = json.dumps(reply).replace("Caf", "Zoë Quill").replace(", a diver", " <b>Quill</b>")
    (case,) = read(text.replace("Quill\\u00e9", "Quill"))
    assert case.name == "Zoë Quill"
    assert case.seeds == (Seed(A, "Zoë Quill", "She said “hi”"), Seed(B, "Zoë Quill"))


@pytest.mark.parametrize(
    ("query", "title"),
    [('"kelp forests" "Ada Quill"', "Ada Quill"), ('Ada Quill site:a.test -"obituary of"', "")],
)
def test_the_rest_of_a_query_is_not_taken_for_the_name(read, query, title):
    reply = {"query": query, "results": [{"url": A, "title": title}]}
    assert urls(read(json.dumps(reply))) == {"Ada Quill": [A]}


@pytest.mark.parametrize(("person", "warned"), [("Ben Quill", True), ("Ada J. Quill", False)])
def test_results_stored_under_another_persons_name_get_a_warning(read, capsys, person, warned):
    assert urls(read(f"person,url\nAda Quill,{B}", person)) == {person: [B]}
    assert ('are for "Ada Quill"' in capsys.readouterr().err) == warned


@pytest.mark.parametrize(
    ("text", "snippet"),
    [
        (f'url\tsnippet\n{A}\t"I dive ...\n{B}\t\n', '"I dive ...'),
        (f'url,snippet\n"{A}","Dives\nsee, http://c.test/"\n{B},', "Dives see, http://c.test/"),
    ],
)
def test_a_quote_or_a_url_in_a_snippet_costs_no_result(read, text, snippet):
    assert read(text)[0].seeds == (Seed(A, snippet=snippet), Seed(B))


@pytest.mark.parametrize("person", ["Ada Quill", "Quill, Ada", "李伟"])
@pytest.mark.parametrize("header", ["Name", "Full name", "customer_name"])
def test_a_name_column_makes_a_case_of_each_person(read, header, person):
    text = f"id;{header};employer;url\nC1;{person};Acme;{A}\nC3;Ben;Acme;{B}"
    assert urls(read(text)) == {person: [A], "Ben": [B]}


def test_names_in_json_or_in_two_columns_make_cases_too(read):
    objects = [{"name": "Ada Quill", "url": A}, {"name": "Ben Stone", "url": B}]
    for text in (json.dumps(objects), f"First name;Surname;URL\nAda;Quill;{A}\nBen;Stone;{B}"):
        assert urls(read(text)) == {"Ada Quill": [A], "Ben Stone": [B]}


def test_a_row_with_no_person_is_theirs_only_if_the_name_was_typed_once_at_the_top(read, capsys):
    assert urls(read(f"person;url\nAda Quill;{A}\n;{B}")) == {"Ada Quill": [A, B]}
    assert urls(read(f"person;url\n;{A}\nAda Quill;{B}")) == {"Ada Quill": [B]}
    assert "line 2: the person is missing" in capsys.readouterr().err


@pytest.mark.parametrize("copied", ["<b>Ada Quill</b>&nbsp;", "**Ada Quill**", "\x1b[32mAda Quill"])
def test_markup_around_a_name_makes_no_second_case(read, copied):
    assert urls(read(f"name,url\n{copied},{B}\nAda Quill,c.test")) == {
        "Ada Quill": [B, "http://c.test"]
    }


def test_a_name_column_of_titles_makes_one_case(read):
    (case,) = read(f"name;url\nAda Quill | Kelp Lab;{A}\nTeam;{B}")
    assert case.seeds == (Seed(A, "Ada Quill | Kelp Lab"), Seed(B, "Team"))


@pytest.mark.parametrize(
    "shown",
    [
        "http://news.test › 2025 › fraud",
        "news.test > wiki > node.js",
        "https://news.test/ » example.com",
        "https://news.test/2025/.../fraud",
        "news.test/2025/freight-fr…",
        "https://news.test/2025/freight-fr...",
    ],
)
@pytest.mark.parametrize("layout", ["{}\n{}", "news.test\n{}\n{}", "url\ttitle\n{}\tx\n{}\ty"])
def test_a_shortened_address_is_reported_and_never_crawled(read, capsys, shown, layout):
    assert urls(read(layout.format(shown, B))) == {None: [B]}
    assert f'"{shown}" is a shortened address' in capsys.readouterr().err


def test_text_copied_from_a_results_page_is_refused_with_the_cause(read):
    with pytest.raises(BadInputError, match=r"line 2: .* is a shortened address"):
        read("West News\nhttp://news.test › 2025 › fraud\nFinance chief jailed\n")


@pytest.mark.parametrize(
    "text",
    [
        "http://alice:secret@a.test/",
        "alice:secret@a.test/",
        "http://alice:se@cret@a.test/",
        "https://www.google.com/url?q=http://alice:secret%40a.test/",
        "url,title\nhttp://alice:secret@a.test/,http://alice:secret@a.test/",
        '<corpus><doc rank="1" url="http://alice:secret@a.test/"/></corpus>',
    ],
)
def test_a_password_is_dropped_on_reading(read, text):
    (case,) = read(text)
    assert [seed.url for seed in case.seeds] == ["http://a.test/"]
    assert "cret" not in repr(case)


@given(
    st.sampled_from(["http://", "ftp://", "htp://", "http:/", "", "see http://"]),
    st.text("/?#@:,; %[", max_size=2),
    st.sampled_from(["a.test/", "[oops/", "a.test › b"]),
)
def test_no_message_or_seed_holds_a_password(scheme, marks, rest):
    with redirect_stderr(io.StringIO()) as printed:
        try:
            outcome = read_cases(f"{scheme}alice:sec{marks}ret@{rest}")
        except BadInputError as error:
            outcome = error
    assert "sec" not in f"{outcome} {printed.getvalue()}"


@pytest.mark.parametrize(
    ("head", "line"),
    [("", "a.test/{}"), ("url,title\n", "a.test/{},x"), ("", '{{"url": "a.test/{}"}}')],
)
def test_reading_stops_at_the_limit(tmp_path, head, line):
    file = tmp_path / "seeds"
    file.write_text(head + "\n".join(map(line.format, range(4))))
    assert len(read_cases(str(file), limit=4)[0].seeds) == 4
    with pytest.raises(BadInputError, match="limit of 3"):
        read_cases(str(file), limit=3)


def test_ranks_are_the_files_unless_they_repeat(read):
    assert [seed.rank for seed in read(f"rank;url\n7.0;{A}\n0;{B}")[0].seeds] == [7, 0]
    assert [seed.rank for seed in read(f"rank;url\n1;{A}\n1;{B}")[0].seeds] == [None, None]


def test_a_person_column_makes_cases_and_person_picks_one(read, capsys):
    text = f"person;url\nAda Quill;{A}\nBen Stone;{A}\nada  quill;{B}\n;c.test"
    assert urls(read(text)) == {"Ada Quill": [A, B], "Ben Stone": [A]}
    assert "line 5: the person is missing" in capsys.readouterr().err
    assert urls(read(text, "Ben Stone")) == {"Ben Stone": [A]}
    with pytest.raises(BadInputError, match="none of the 2 cases"):
        read(text, "Cy Young")


def test_a_folder_makes_a_case_of_each_name_and_a_bad_file_stops_none(tmp_path, capsys):
    files = {"Ada_Quill.txt": A, "ada quill.csv": CSV, "x.tsv": f"url\tperson\n{B}\tBen Stone"}
    for name, text in (files | {"bad.json": "[{", ".hidden.txt": A}).items():
        (tmp_path / name).write_text(text, "utf-8")
    assert urls(read_cases(str(tmp_path))) == {"Ada Quill": [A, B], "Ben Stone": [B]}
    assert "bad.json: line 1 is not valid JSON" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{A}\n\nnot a url\n{B}", 'line 3: "not a url" is not a URL'),
        (f"{A}\nhttp://[oops/\n{B}", "line 2"),
        (f'url;title\n{A};"two\nlines"\n;a title\n{B};', "line 4: the URL is missing"),
        (f'url;title\n{A};x\nc.test;"never closed\n{B};y', "line 3: a quote is not closed"),
        (f'{{"url": "{A}"}}\n{{"url": \n{{"url": "{B}"}}', "line 2: this is not JSON"),
        (f'{{"url": "{A}"}}\n{{"url": ', "line 2: this is not JSON"),
        (f"query;url\nAda;{A}\nBen;{B}", 'line 1: "query" is ignored'),
        (f"url,person\n{B},\nhttp://c.test/,Quill,Ada", "line 3: too many cells"),
        (json.dumps([A, {"title": "x"}, B]), "item 2: the URL is missing"),
    ],
)
def test_a_line_that_cannot_be_used_is_reported_with_its_number(read, capsys, text, message):
    assert urls(read(text))[None] == [url for url in (A, B) if url in text]
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no seeds"),
        ("name,age\nAda,40", "holds no seeds"),
        (f"{B},Ada Quill\nhttp://c.test/,The lab", "no header names a url column"),
        (f"Ada Quill,{B}\nBen Stone,{A}", "no header names a url column"),
        ("PK\x03\x04", "save it as CSV"),
        (f"<!doctype html><a href='{A}'>", "crawler import"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("words\n" * 6000 + A, "few lines hold one", id="prose"),
    ],
)
def test_a_file_with_no_seeds_is_refused_with_the_cause(read, text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)


@pytest.mark.parametrize("argument", ["urls.txt", "data/results.csv", "seeds.md", "~nobody/x", " "])
def test_a_missing_file_is_not_taken_for_a_url(argument):
    with pytest.raises(BadInputError, match=r"there (is no file|are no seeds)"):
        read_cases(argument)


SLOPPY = """<?xml version="1.0"?>
<corpus searchString="&quot;ADA QUILL&quot;">
<!-- <doc rank="9" url="http://no.test/"/> -->
<doc rank="2" title="The "A > B" & co\x0b" url="http://b.test/?a=1&copy=2&amp;c=3">
  <snippet><![CDATA[R&amp;amp;B <b>singer</b> <!--]]></snippet></doc>
<doc url='http://a.test/' rank=1 />
<doc rank="x" url="http://c.test/"/>
"""


def test_a_sloppy_weps_description_loses_nothing_silently(read, capsys):
    (case,) = read(SLOPPY)
    assert case.name == "ADA QUILL"
    assert case.seeds == (
        Seed("http://a.test/", rank=1),
        Seed("http://b.test/?a=1&copy=2&c=3", 'The "A > B" & co', "R&B singer <!--", 2),
    )
    errors = capsys.readouterr().err
    assert "line 7: a <doc> needs a rank" in errors
    assert "ends before </corpus>" in errors


def test_weps1_as_published_gets_its_titles_and_snippets_the_right_way_round(read):
    doc = '<doc rank="{0}" title="... what she wrote ..." url="http://a.test/{0}"><snippet>Home</snippet></doc>'
    (case,) = read(f'<corpus search_string="A Q">{"".join(map(doc.format, range(20)))}</corpus>')
    assert {(seed.title, seed.snippet) for seed in case.seeds} == {
        ("Home", "... what she wrote ...")
    }


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([CSV, SLOPPY, f"{A}\n{B}", json.dumps({"results": OBJECTS})]))
    marks = st.sampled_from([*"\"',;\t\n\0<>[]{}:#/|", "\\ud800", "person", "rank", "9" * 5000])
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(marks | st.text(max_size=3)) + text[at + draw(st.integers(0, 9)) :]
    return text


@given(damaged())
def test_any_file_gives_seeds_or_a_clear_refusal(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "damaged"
    file.write_bytes(text.encode())
    with suppress(BadInputError):
        for case in read_cases(str(file)):
            assert case.seeds
            assert all(seed.url and "\n" not in seed.title + seed.snippet for seed in case.seeds)
