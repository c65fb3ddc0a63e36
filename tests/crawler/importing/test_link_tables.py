import pytest

from crawler.importing.link_tables import read_indegrees
from crawler.store.cases import save_case
from crawler.store.records import Seed
from crawler.store.related import load_indegrees
from namesakes.errors import BadInputError

INDEGREES = {"example.com": 12000, "xn--bcher-kva.test": 7}


@pytest.mark.parametrize(
    "text",
    [
        "domain,indegree\nexample.com,12000\nbücher.test,7\n",
        "example.com\t1.2E+04\nbücher.test\t7.0\n",
        "Links\n\nIn-Degree; Domain\n12.000;https://WWW.Example.com/\n;\n7,0;Bücher.test\n",
        'GlobalRank,Domain,TLD,RefSubNets\n1,example.com,com,"12,000"\n2,xn--bcher-kva.test,test,7',
    ],
)
def test_indegrees_are_read_however_they_were_saved(tmp_path, capsys, text):
    (tmp_path / "t").write_text(text, "utf-8")
    assert (read_indegrees(tmp_path / "t"), capsys.readouterr().err) == (INDEGREES, "")


@pytest.mark.parametrize("text", ["", "site,visitors\na.test,1", "domain,indegree\na.test,0.5"])
def test_a_table_with_no_indegrees_is_refused(tmp_path, text):
    (tmp_path / "t").write_text(text)
    with pytest.raises(BadInputError):
        read_indegrees(tmp_path / "t")


def test_indegree_stores_the_good_lines_and_reports_the_rest(tmp_path, cli_here, db, store):
    (tmp_path / "t.csv").write_text("domain,indegree\na.test,5\nb.test,-1\nc d,2\ne.test,1,000\n")
    run = cli_here("crawler", "indegree", "t.csv", "--db", db)
    assert [line.split(": ")[1] for line in run.stderr.splitlines()] == [
        "line 3",
        "line 4",
        "line 5",
    ]
    assert load_indegrees(store, ["a.test", "b.test", "e.test"]) == {"a.test": 5}


def test_related_pages_are_stored_in_the_files_order(tmp_path, cli_here, db, store, sql):
    save_case(store, "Ada Quill", [Seed("http://a.test/#top")])
    rows = "URL,Related URL\na.test,http://z.test/0,1.html\nHTTP://A.TEST/,y.test\nb.test,x.test"
    (tmp_path / "t.csv").write_text(rows)
    assert "for 1 result" in cli_here("crawler", "related", "t.csv", "--db", db).stdout
    assert sql("SELECT kind, related_url FROM related_pages ORDER BY position") == [
        ("imported", "http://z.test/0,1.html"),
        ("imported", "http://y.test/"),
    ]
    (tmp_path / "t.csv").write_text("url,related_url\nb.test,x.test")
    assert cli_here("crawler", "related", "t.csv", "--db", db).returncode == 2
