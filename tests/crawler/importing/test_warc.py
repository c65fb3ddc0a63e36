import gzip
import hashlib
import random
import tracemalloc
import zipfile
from pathlib import Path

import brotli
import pytest

from crawler.importing import import_path
from crawler.importing.bodies import ImportLimits
from crawler.importing.collection import read_collection
from crawler.store.cases import load_case
from tests.documents import record, warc_gz

A, B, Z = "http://a.test/", "http://b.test/", "http://z.test/"


def archive(folder, *records, name="a.warc"):
    (folder / name).write_bytes(b"".join(records))
    return folder / name


def read(path):
    """Each result's URL, and the status and text of the page that it leads to."""
    saved = read_collection(path, ImportLimits())
    assert not saved.results.problems
    stored = {page.url: page for batch in saved.pages.batches() for page in batch}
    ends = {seed.url: stored[stored[seed.url].redirect or seed.url] for seed in saved.results.seeds}
    return {url: " ".join(page.blocks) or page.status for url, page in ends.items()}


def raw_record(kind, url, block, **fields):
    fields = {f"WARC-{name.replace('_', '-')}": value for name, value in fields.items()}
    fields |= {"WARC-Type": kind, "WARC-Target-URI": url, "Content-Length": len(block)}
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"WARC/1.1\r\n{head}\r\n".encode() + block + b"\r\n\r\n"


def request(url, header):
    return raw_record("request", url, f"GET / HTTP/1.1\r\n{header}\r\n\r\n".encode())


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
    import_path(archive(tmp_path, pack(RECORDS)), db, "Ada Quill", ImportLimits())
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
    saved = read_collection(archive(tmp_path, pack([*RECORDS[:3], last])[:-99]), ImportLimits())
    assert saved.results.seeds[0].url == "http://a.test/"
    assert "record 4" in saved.results.problems[0]


@pytest.mark.parametrize("seed", range(3))
def test_no_damage_to_a_warc_is_a_crash(tmp_path, seed):
    draw = random.Random(seed)
    for _ in range(30):
        data = bytearray(b"".join([first := record(Z, b"<p>Ada"), *RECORDS[:9]]))
        for _ in range(draw.randint(1, 8)):
            at = draw.randrange(len(first), len(data))
            data[at : at + draw.randint(0, 9)] = draw.choice(
                [b"", b"\r\n", b"-", b"9" * 30, b"\xff"]
            )
        saved = read_collection(archive(tmp_path, data), ImportLimits())
        assert saved.results.seeds[0].url == Z


OTTERS = "Ann Lee wrote about otters in a long sentence."


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("accessories.warc", {Z: OTTERS}),
        ("interim-100.warc", dict.fromkeys([A, B, Z], OTTERS)),
        ("node-js-page.warc", dict.fromkeys(["http://wiki.test/wiki/Node.js", Z], OTTERS)),
        ("not-modified.warc", dict.fromkeys([A, B], OTTERS)),
        ("revisit-first.warc", dict.fromkeys([B, A], OTTERS)),
        ("revisit-two-files", dict.fromkeys([A, B], OTTERS)),
        ("segments.warc", {A: f"{OTTERS} second half herons"}),
    ],
)
def test_an_archive_gives_its_pages_and_nothing_else(name, expected):
    assert list(read(Path(__file__).with_name("archives") / name).items()) == list(expected.items())


@pytest.mark.parametrize(
    "others",
    [
        [record(B, b"<p>Advert"), request(B, "Sec-Fetch-Dest: iframe")],
        [request(B, "X-Requested-With: XMLHttpRequest"), record(B, b"<p>More comments")],
        [request(B, "Accept: image/webp,*/*"), record(B, b"<p>Not found", status=404)],
        [record(B, b"<p>Fragment", about={"WARC-Resource-Type": "fetch"})],
        [record(B, b"ok", headers={"Content-Type": "text/plain"})],
        [record(B, b'{"html": "<p>Ada Quill"}')],
        [record(B, b"")],
        [record(f"{B}app.js", b"var a = 1", headers={"Content-Type": "text/plain"})],
        [record(f"{B}favicon.ico", b"<p>Home")],
        [record(B, status=302, headers={"Location": "/unsaved.gif"})],
        [
            record(B, status=302, headers={"Location": "/sync"}),
            record(f"{B}sync", status=302, headers={"Location": Z}),
            record(Z, status=204),
        ],
    ],
)
def test_what_a_page_loads_is_no_result(tmp_path, others):
    assert read(archive(tmp_path, record(A, b"<p>Ada"), *others)) == {A: "Ada"}


def test_a_missing_image_is_no_result_but_a_missing_page_is(tmp_path):
    page = b"<p>Ada<img alt=x src='/t?a&amp;b'><link href=/s rel=stylesheet><a href=//b.test/></a>"
    missing = [record(url, status=404) for url in (f"{A}t?a&b", f"{A}s", B)]
    assert read(archive(tmp_path, *missing, record(A, page))) == {B: "gone", A: "Ada"}


def test_redirects_are_followed_as_in_a_crawl(tmp_path):
    records = [
        record(A, status=302, headers={"Location": "/consent"}),
        record(f"{A}consent", status=302, headers={"Location": "/?utm_source=x"}),
        record(A, b"<p>Ada"),
        record(B, b"<p>Moved", headers={"Refresh": f"0; url={A}"}),
        record(Z, status=301, headers={"Location": "/loop"}),
        record(f"{Z}loop", status=301, headers={"Location": Z}),
    ]
    assert read(archive(tmp_path, *records)) == {A: "Ada", B: "Ada", Z: "failed"}


def test_a_revisit_never_takes_the_text_of_another_version(tmp_path):
    refers = {"WARC-Refers-To-Target-URI": A, "WARC-Payload-Digest": "sha1:B"}
    records = record(A, b"<p>Ada", about=DIGEST), record(B, kind="revisit", about=refers)
    assert read(archive(tmp_path, *records)) == {A: "Ada", B: "pending"}


@pytest.mark.parametrize("seed", range(5))
def test_segments_are_joined_wherever_they_were_cut_and_whatever_their_order(tmp_path, seed):
    draw = random.Random(seed)
    block = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(b"<p>Ada Quill")
    one, two = sorted(draw.sample(range(1, len(block)), 2))
    later = {"Segment_Origin_ID": "<1>"}
    segments = [
        raw_record("response", A, block[:one], Record_ID="<1>", Segment_Number=1),
        raw_record("continuation", A, block[one:two], Segment_Number=2, **later),
        raw_record(
            "continuation", A, block[two:], Segment_Number=3, Segment_Total_Length=9, **later
        ),
    ]
    for number, segment in enumerate(draw.sample(segments, 3)):
        archive(tmp_path, segment, name=f"{number}.warc")
    page = read_collection(tmp_path, ImportLimits()).pages[A]
    assert (page.blocks, page.truncated) == (("Ada Quill",), False)


@pytest.mark.parametrize(
    "sign",
    [
        {"about": {"WARC-Truncated": "length"}},
        {"about": {"WARC-Segment-Number": 1}},
        {"headers": {"Content-Length": 9000}},
        {"status": 206, "headers": {"Content-Range": "bytes 0-5/9000"}},
    ],
)
def test_part_of_a_page_is_marked_as_truncated(tmp_path, sign):
    saved = read_collection(archive(tmp_path, record(A, b"<p>Ada", **sign)), ImportLimits())
    assert saved.pages[A].truncated


def test_an_old_truncated_record_is_an_older_version(tmp_path, db, sql):
    whole = b"<p>Ada Quill studies kelp forests. <p>She lives in Oban."
    import_path(archive(tmp_path, record(A, whole)), db, "Ada Quill", ImportLimits())
    about = {"WARC-Date": "2011-01-01T00:00:00Z", "WARC-Truncated": "length"}
    old = record(A, b"<p>Ada Quill is a student of", about=about)
    import_path(archive(tmp_path, old), db, "Ben Stone", ImportLimits())
    assert "Oban" in sql("SELECT text FROM page_text")[0][0]
    versions = sql("SELECT fetched_at, sha256 FROM page_versions ORDER BY fetched_at")
    assert [str(date)[:4] for date, _ in versions] == ["2011", "2024"]
    assert versions[1][1] == hashlib.sha256(whole).hexdigest()


def test_a_page_that_has_gone_is_reported_once(tmp_path):
    later = record(A, status=404, about={"WARC-Date": "2025-01-01T00:00:00Z"})
    path, db = archive(tmp_path, later, record(A, b"<p>Ada Quill")), str(tmp_path / "store.db")
    changes = import_path(path, db, "Ada", ImportLimits()).changes
    assert "gone since 2025-01-01" in str(changes["Ada"][1])
    assert import_path(path, db, "Ada", ImportLimits()).changes == {"Ada": {}}


def test_a_wacz_is_read_as_its_archives(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.wacz", "w") as package:
        package.writestr("archive/data.warc.gz", warc_gz([record(A, b"<p>Ada")]))
    assert read(tmp_path / "a.wacz") == {A: "Ada"}


def test_memory_does_not_grow_with_the_archive(tmp_path, monkeypatch):
    monkeypatch.setattr("crawler.importing.spool._MAX_BYTES_IN_MEMORY", 1)
    body = b"<p>Ada<!--" + b"x" * 100_000
    path = archive(tmp_path, *(record(f"{A}{number}", body) for number in range(100)))
    read(archive(tmp_path, record(A, body), name="warm-up.warc"))
    tracemalloc.start()
    try:
        assert len(read_collection(path, ImportLimits()).pages) == 100
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()
