from crawler.store.cases import load_case, save_case
from crawler.store.database import open_store
from crawler.store.forgetting import forget
from crawler.store.pages import save_pages
from crawler.store.records import Kind, Page, Related, Seed, Status
from crawler.store.related import save_related


def url(name):
    return f"http://{name}.test/"


def test_forget_removes_the_pages_that_no_other_case_needs(store, db, cli, sql):
    save_case(store, "Ann Lee", [Seed(url(name)) for name in ("own", "both", "end", "related")])
    save_case(store, "Bo Chen", [Seed(url("both")), Seed(url("moved"))])
    names = ("own", "both", "end", "related", "passed", "walked")
    save_pages(
        store,
        [Page(url(name), Status.OK) for name in names]
        + [Page(url("moved"), Status.OK, redirect=url("end"))],
        [("Ann Lee", url("passed")), ("Ann Lee", url("walked")), ("Bo Chen", url("walked"))],
    )
    save_related(store, "Bo Chen", Kind.PPR8, {1: [Related(url("related"), 1)]})
    before = load_case(store, "Bo Chen")

    done = cli("crawler", "forget", "ann lee", "--db", db)

    assert "Forgot Ann Lee, and 2 pages" in done.stdout
    kept = {url(name) for name in ("both", "end", "related", "walked")}
    assert {row[0] for row in sql("SELECT url FROM page_text")} == kept
    assert load_case(store, "Bo Chen") == before
    assert cli("crawler", "status", "--db", db).stdout == "Bo Chen: 2 results (2 ok)\n"


def test_forgotten_text_is_gone_from_the_files(tmp_path):
    with open_store(tmp_path / "store.db", create=True) as store:
        save_case(store, "Ann Lee", [Seed(url("a"))])
        save_pages(store, [Page(url("a"), Status.OK, blocks=("a private matter " * 900,))])
        forget(store, "Ann Lee")
        left = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"private matter" not in left
    assert b"Ann Lee" not in left
