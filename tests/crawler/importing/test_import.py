import gzip
import random
from email.message import EmailMessage

import brotli
import pytest

from crawler.importing import import_path
from crawler.importing.collection import read_collection
from crawler.importing.saved import Limits
from crawler.store.cases import load_case
from crawler.store.records import Kind
from namesakes.errors import BadInputError
from tests.documents import pdf, record, shown, warc_gz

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


def test_both_weps_layouts_are_stored_and_walked_as_one_graph(corpora, cli, db, store, sql):
    run = cli("crawler", "import", corpora, "--db", db)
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
    import_path(corpora / "two", db, None, Limits())
    assert sql(RESULTS) == before


def test_person_picks_one_case_of_a_corpus(corpora, db):
    assert list(import_path(corpora, db, "ben stone", Limits()).cases) == ["BEN STONE"]
    with pytest.raises(BadInputError, match="no case"):
        import_path(corpora, db, "Cy Young", Limits())


def test_a_bad_case_is_reported_and_stops_no_other(corpora, cli):
    write(corpora, {"one/description_files/Bad.xml": "<html>"})
    run = cli("crawler", "import", corpora)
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
def test_bad_input_is_refused_in_one_line_and_makes_no_store(cli, tmp_path, files, options, cause):
    run = cli("crawler", "import", write(tmp_path / "in", files), *options)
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
    assert import_path(folder, db, None, Limits()).inferred == "Ada Quill"
    urls = ["http://a.test/", "http://c.test/?a&b", (folder / "11.html").as_uri()]
    urls += ["http://m.test/", (folder / "13.pdf").as_uri(), "http://w.test/people/ada"]
    assert sql(RESULTS) == [(rank, url, "ok") for rank, url in enumerate(urls, 1)]
    assert ("http://a.test/", "http://a.test/x") in sql("SELECT * FROM link_graph")


def test_a_saved_page_never_replaces_anothers_that_claims_the_same_url(tmp_path, db, sql):
    for name in ("Ada Quill", "Ben Stone", "Ada Quill", "Ben Stone"):
        files = {"1.html": f"<link rel=canonical href=http://a.test/><p>{name}"}
        import_path(write(tmp_path / name, files), db, name, Limits())
    texts = "SELECT person, text FROM search_results r JOIN page_text t ON t.url = r.page_url"
    assert sorted(sql(texts)) == [("Ada Quill", "Ada Quill"), ("Ben Stone", "Ben Stone")]


def test_only_a_browsers_own_folders_are_left_out_in_silence(tmp_path):
    files = dict.fromkeys(["ada.HTM", "ada_files/advert.html", "ada-news/1.html"], "<p>Ada")
    listing = read_collection(write(tmp_path, files | {"cv.docx": b"PK\3\4"}), Limits()).listing
    assert [seed.url.rpartition("/")[2] for seed in listing.seeds] == ["1.html", "ada.HTM"]
    assert ["cv.docx is left out" in problem for problem in listing.problems] == [True]


def test_a_corpus_that_cannot_keep_its_ranks_or_its_name_says_so(tmp_path, db, capsys):
    for url in ("http://a.test/", "http://b.test/"):
        write(tmp_path, {"metadata/Ada_Quill.xml": description("Ada Quill", {1: url})})
        import_path(tmp_path / "metadata", db, None, Limits())
    assert capsys.readouterr().err.count("its ranks are not those of the gold") == 1
    import_path(tmp_path / "metadata", db, "Ben Stone", Limits())
    assert 'are for "Ada Quill"' in capsys.readouterr().err


def chunked(body):
    return b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)


DIGEST = {"WARC-Payload-Digest": "sha1:A"}
RECORDS = [
    record("http://a.test/robots.txt", status=404),
    record("http://a.test/", status=301, headers={"Location": "/ada"}),
    record("http://a.test/ada", b"<p>plain", about=DIGEST),
    record("http://a.test/logo", b"\x89PNG", headers={"Content-Type": "image/png"}),
    record(
        "<http://b.test/>",
        chunked(gzip.compress(b"<p>gzip")),
        headers={"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"},
    ),
    record("http://c.test/", brotli.compress(b"<p>brotli"), headers={"Content-Encoding": "br"}),
    record("http://c.test/", status=503),
    record("http://d.test/", status=404),
    record("http://e.test/", kind="revisit", about=DIGEST),
    record("http://i.test/", kind="revisit", headers={"Content-Type": "text/html"}),
    record("http://f.test/", gzip.compress(bytes(11 << 20)), headers={"Content-Encoding": "gzip"}),
    record("http://g.test/", b"<p>decoded", headers={"Content-Encoding": "gzip"}),
    record("http://h.test/", status=302, headers={"Location": "http://a.test/ada"}),
]


@pytest.mark.parametrize(
    "pack", [b"".join, warc_gz, lambda records: gzip.compress(b"".join(records))]
)
def test_a_warc_is_stored_as_a_crawl_would_store_it(tmp_path, db, store, pack):
    import_path(write(tmp_path, {"a.warc": pack(RECORDS)}) / "a.warc", db, "Ada Quill", Limits())
    results = load_case(store, "Ada Quill").results
    assert [(r.url[7], r.page.status, *r.page.blocks) for r in results] == [
        ("a", "ok", "plain"),
        ("b", "ok", "gzip"),
        ("c", "ok", "brotli"),
        ("d", "gone"),
        ("e", "ok", "plain"),
        ("i", "pending"),
        ("f", "too-large"),
        ("g", "ok", "decoded"),
        ("h", "ok", "plain"),
    ]
    assert results[0].page.fetched_at.isoformat() == "2024-05-06T07:08:09+00:00"


@pytest.mark.parametrize("pack", [b"".join, warc_gz])
def test_a_warc_that_was_cut_short_keeps_its_whole_pages_and_says_so(tmp_path, pack):
    last = record("http://z.test/", random.Random(0).randbytes(900).hex().encode())
    saved = read_collection(write(tmp_path, {"a.warc": pack([*RECORDS[:3], last])[:-99]}), Limits())
    assert saved.listing.seeds[0].url == "http://a.test/"
    assert "record 4" in saved.listing.problems[0]


@pytest.mark.parametrize("seed", range(3))
def test_no_damage_to_a_warc_is_a_crash(tmp_path, seed):
    draw = random.Random(seed)
    for _ in range(30):
        data = bytearray(b"".join(RECORDS[:9]))
        for _ in range(draw.randint(1, 8)):
            at = draw.randrange(len(RECORDS[0] + RECORDS[1]), len(data))
            data[at : at + draw.randint(0, 9)] = draw.choice(
                [b"", b"\r\n", b"-", b"9" * 30, b"\xff"]
            )
        saved = read_collection(write(tmp_path, {"a.warc": bytes(data)}), Limits())
        assert saved.listing.seeds[0].url == "http://a.test/"


def test_every_real_page_is_read(corpus, cli):
    run = cli("crawler", "import", corpus("weps1-pages"), "--person", "Jane Hunter")
    assert (run.returncode, run.stderr) == (0, "")
    assert "Jane Hunter: 99 results (99 ok)" in run.stdout
