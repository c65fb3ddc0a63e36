from email.message import EmailMessage

import pytest

from crawler.importing import import_path
from crawler.importing.bodies import ImportLimits
from crawler.importing.collection import read_collection
from crawler.importing.corpus import read_corpus
from crawler.seeds.weps import find_descriptions
from crawler.store.cases import load_case
from crawler.store.records import Kind
from namesakes.errors import BadInputError
from tests.documents import pdf, shown

RESULTS = "SELECT rank, url, status FROM search_results ORDER BY person, rank"


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def description(name, urls, attribute="search_string"):
    docs = "".join(f'<doc rank="{n}" title="T" url="{url}"/>' for n, url in urls.items())
    return f'<corpus {attribute}="{name}">{docs}</corpus>'


@pytest.fixture
def corpora(tmp_path):
    """A case in each layout. Ada's first result links to Ben's, which links on."""
    ada = {7: "http://a.test/", 0: "http://unsaved.test/"}
    files = {
        "one/description_files/Ada_Quill.xml": description("Ada Quill", ada),
        "one/web_pages/Ada_Quill/raw/007/index.html": "<p>Ada <a href=//b.test>",
        "one/truth_files/Ada_Quill.clust.xml": "never read",
        "two/metadata/BEN_STONE.xml": description(
            "&quot;BEN STONE&quot;", {1: "http://b.test/"}, "searchString"
        ),
        "two/web_pages/Ben_Stone/001.html": "<p>Ben <a href=//c.test><a href=//a.test>",
    }
    return write(tmp_path / "weps", files)


def test_both_weps_layouts_are_stored_and_walked_as_one_graph(corpora, cli_here, db, store, sql):
    run = cli_here("crawler", "import", corpora, "--db", db)
    assert (run.returncode, run.stderr) == (0, "")
    assert "2 cases: 3 results (2 ok, 1 pending)" in run.stdout
    unsaved, saved = load_case(store, "Ada Quill").results
    assert (unsaved.rank, unsaved.title, saved.rank, saved.page.blocks) == (0, "T", 7, ("Ada",))
    assert {kind: [page.url for page in pages] for kind, pages in saved.related.items()} == {
        Kind.PPR8: ["http://b.test/", "http://c.test/"],
        Kind.PPR16: ["http://b.test/", "http://c.test/"],
        Kind.COCITED: ["http://c.test/"],
    }
    before = sql(RESULTS)
    import_path(corpora / "two", db, None, ImportLimits())
    assert sql(RESULTS) == before


def test_workers_give_each_case_its_own_pages(corpora, monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "2")
    cases = read_corpus(find_descriptions(corpora), None, ImportLimits())
    texts = {case.results.name: [page.blocks for page in case.pages.values()] for _, case in cases}
    assert texts == {"Ada Quill": [("Ada",)], "BEN STONE": [("Ben",)]}


def test_person_picks_one_case_of_a_corpus(corpora, db):
    assert list(import_path(corpora, db, "ben stone", ImportLimits()).cases) == ["BEN STONE"]
    with pytest.raises(BadInputError, match="no case"):
        import_path(corpora, db, "Cy Young", ImportLimits())


def test_a_bad_case_is_reported_and_stops_no_other(corpora, cli_here):
    write(corpora, {"one/description_files/Bad.xml": "<html>"})
    run = cli_here("crawler", "import", corpora)
    assert run.returncode == 1
    assert "Bad.xml is not a WePS description" in run.stderr
    assert "Imported 2 cases" in run.stdout


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"photo.png": b"\x89PNG"}, [], "holds no WePS corpus"),
        ({"a.warc": "not one"}, [], "is not a WARC"),
        ({"1.html": "nobody", "2.html": "at all"}, [], "--person"),
        ({"1.html": "x", "2.html": "y"}, ["-s", "MAX_RESULTS=1"], "limit of 1"),
        ({"1.html": "x"}, ["-s", "MAX_RESULTS=many"], "positive number"),
    ],
)
def test_bad_input_is_refused_in_one_line_and_makes_no_store(
    cli_here, tmp_path, files, options, cause
):
    run = cli_here("crawler", "import", write(tmp_path / "in", files), *options)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert cause in run.stderr
    assert not (tmp_path / "namesakes.db").exists()


def test_saved_pages_get_their_own_urls_and_their_shared_name(tmp_path, db, sql):
    archive = EmailMessage()
    archive.add_related(
        "<p>Ada Quill", subtype="html", headers=["Content-Location: http://m.test/"]
    )
    claim = "<link href='http://c.test/?a&amp;b' rel=canonical><p>Ada Quill"
    files = {
        "2.html": "<!-- saved from url=(0014)http://a.test/ -->\n<p>Ada Quill <a href=x>",
        "2_files/advert.html": "<p>Buy",
        "10.HTM": claim,
        "11.html": claim,
        "12.mhtml": archive.as_bytes(),
        "13.pdf": pdf(shown("Ada Quill")),
        "style.css": "p {}",
        "w.test/people/ada": "<html>Ada Quill",
    }
    folder = write(tmp_path / "saved", files)
    assert import_path(folder, db, None, ImportLimits()).inferred == "Ada Quill"
    urls = ["http://a.test/", "http://c.test/?a&b", (folder / "11.html").as_uri()]
    urls += ["http://m.test/", (folder / "13.pdf").as_uri(), "http://w.test/people/ada"]
    assert sql(RESULTS) == [(rank, url, "ok") for rank, url in enumerate(urls, 1)]
    assert ("http://a.test/", "http://a.test/x") in sql("SELECT * FROM link_graph")


def test_a_saved_page_never_replaces_anothers_that_claims_the_same_url(tmp_path, db, sql):
    for name in ("Ada Quill", "Ben Stone", "Ada Quill", "Ben Stone"):
        files = {"1.html": f"<link rel=canonical href=http://a.test/><p>{name}"}
        import_path(write(tmp_path / name, files), db, name, ImportLimits())
    texts = "SELECT person, text FROM search_results r JOIN page_text t ON t.url = r.page_url"
    assert sorted(sql(texts)) == [("Ada Quill", "Ada Quill"), ("Ben Stone", "Ben Stone")]


def test_a_saved_page_has_its_bytes_and_the_date_that_the_browser_noted(tmp_path):
    single = "<!--\n Page saved with SingleFile \n url: http://a.test/ \n saved date: {}\n--><p>Ada"
    single = single.format("Mon May 06 2024 09:08:09 GMT+0200 (Central European Summer Time)")
    archive = EmailMessage()
    archive["Date"] = "Mon, 6 May 2024 07:08:09 -0000"
    archive.add_related("<p>Ada", subtype="html")
    files = {"1.html": single, "2.mhtml": archive.as_bytes()}
    pages = read_collection(write(tmp_path, files), ImportLimits()).pages
    assert [str(page.fetched_at) for page in pages.values()] == ["2024-05-06 07:08:09+00:00"] * 2
    assert pages["http://a.test/"].capture.body == single.encode()


def test_only_a_browsers_own_folders_are_left_out_in_silence(tmp_path):
    files = dict.fromkeys(["ada.HTM", "ada_files/advert.html", "ada-news/1.html"], "<p>Ada")
    results = read_collection(
        write(tmp_path, files | {"cv.docx": b"PK\3\4"}), ImportLimits()
    ).results
    assert [seed.url.rpartition("/")[2] for seed in results.seeds] == ["1.html", "ada.HTM"]
    assert ["cv.docx is left out" in problem for problem in results.problems] == [True]


def test_a_corpus_that_cannot_keep_its_ranks_or_its_name_says_so(tmp_path, db, capsys):
    for url in ("http://a.test/", "http://b.test/"):
        write(tmp_path, {"metadata/Ada_Quill.xml": description("Ada Quill", {1: url})})
        import_path(tmp_path / "metadata", db, None, ImportLimits())
    assert capsys.readouterr().err.count("its ranks are not those of the gold") == 1
    import_path(tmp_path / "metadata", db, "Ben Stone", ImportLimits())
    assert 'are for "Ada Quill"' in capsys.readouterr().err


def test_every_real_page_is_read(corpus, cli_here):
    run = cli_here("crawler", "import", corpus("weps1-pages"), "--person", "Jane Hunter")
    assert (run.returncode, run.stderr) == (0, "")
    assert "Jane Hunter: 99 results (99 ok)" in run.stdout
