"""The examples of docs/extending.md, run as they are written against a web on loopback."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from crawler.items import PageItem
from tests.web import page, redirect, reply, serving

MANUAL = (Path(__file__).parents[3] / "docs/extending.md").read_text(encoding="utf-8")
SET_UP, *COMMANDS = re.findall(r"^```shell\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)
FILES = re.findall(r"^```python\n# (\w+\.py)\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


@pytest.fixture
def example(tmp_path, web):
    """Run the command that has these words, beside the manual's files, and return its output."""
    for name, code in FILES:
        (tmp_path / name).write_text(code, encoding="utf-8")

    def run(words, urls=(), more="", **variables):
        (command,) = (command.strip() for command in COMMANDS if words in command)
        (tmp_path / "urls.txt").write_text("\n".join(urls))
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", f"{SET_UP}{command} -s DOWNLOAD_DELAY=0 {more}"],
            cwd=tmp_path,
            env=os.environ | {"PATH": path} | variables,
            capture_output=True,
            encoding="utf-8",
            timeout=200,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def stored(db):
    with closing(sqlite3.connect(db)) as connection:
        rows = connection.execute("SELECT url, status, text FROM page_text")
        return {url: (status, text) for url, status, text in rows}


def test_a_feed_has_every_page_with_the_documented_fields(example, web, tmp_path):
    web["http://a.test/"], web["http://a.test/x"] = redirect("/x"), page("Zoë", "http://b.test/")
    example("items.jsonl", ["http://a.test/"])
    lines = (tmp_path / "items.jsonl").read_text(encoding="utf-8").splitlines()
    items = {item["url"]: item for item in map(json.loads, lines)}
    assert items["http://a.test/"]["redirect"] == "http://a.test/x"
    assert items["http://a.test/x"]["text"].startswith("Zoë")
    assert (items["http://b.test/"]["status"], len(lines)) == ("gone", 3)
    assert all(item["cases"] == ["Jane Hunter"] for item in items.values())
    assert all(f"`{field}`" in MANUAL for field in PageItem.fields)
    assert stored(tmp_path / "namesakes.db")["http://a.test/x"][0] == "ok"


def test_the_middleware_and_the_pipeline_do_as_they_say(example, web, tmp_path):
    with serving() as mine:
        mine["http://a.test/"] = page("Call her on +44 113 496 0000.")
        mine["http://b.test/"] = reply("<p class=paywall>Subscribe to read on.</p>")
        mine["http://c.test/"] = page("Hi.")
        mine["http://janehunter.test/"] = page()
        example("my_settings", mine.replies, MY_PROXY=mine.proxy["http_proxy"])
    assert web.log == []
    assert not any("janehunter" in hit.url for hit in mine.log)
    assert stored(tmp_path / "masked.db") == {
        "http://a.test/": ("ok", "Call her on [telephone]."),
        "http://b.test/": ("failed", ""),
        "http://c.test/": ("pending", ""),
        "http://janehunter.test/": ("failed", ""),
    }


def test_the_shell_follows_a_redirect_to_a_response_that_has_selectors(example, web):
    web["http://news.test/oboist"] = redirect("/2024/oboist")
    web["http://news.test/2024/oboist"] = reply("<title>An oboist</title>")
    assert example("scrapy shell") == "An oboist\n"


def test_the_shell_opens_a_private_address_that_is_typed_but_none_that_it_is_led_to(cli, web):
    web[f"http://{web.address}/"] = page("Typed.")
    web["http://a.test/"] = redirect(f"http://{web.address}/led")
    code = "[response.css('p::text').get(), fetch('http://a.test/')][0]"
    env = {"SCRAPY_SETTINGS_MODULE": "crawler.settings", "no_proxy": "127.0.0.1"}
    done = cli(
        "scrapy", "shell", f"http://{web.address}/", "-c", code, "-sDOWNLOAD_DELAY=0", env=env
    )
    assert done.stdout == "Typed.\n"
    assert web.pages_asked == [f"http://{web.address}/", "http://a.test/"]


def test_a_browser_renders_an_empty_page_through_the_proxy(example, web, tmp_path):
    pytest.importorskip("scrapy_playwright")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no Chromium")
    script = "document.body.innerHTML = '<p>Jane ' + 'Hunter plays.</p>'"
    image = f'<img src="http://{web.address}/private">'
    web["http://shell.test/"] = reply(f"<body>{image}<script>{script}</script></body>")
    web["http://plain.test/"] = page("Plain.")
    # The browser can look up no name, so it reaches nothing but the test's proxy.
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    launch = json.dumps({"executable_path": chromium, "args": offline})
    example("browser_settings", web.replies, f"-s PLAYWRIGHT_LAUNCH_OPTIONS='{launch}'")
    assert stored(tmp_path / "rendered.db") == {
        "http://shell.test/": ("ok", "Jane Hunter plays."),
        "http://plain.test/": ("ok", "Plain."),
    }
    assert web.pages_asked.count("http://plain.test/") == 1
    assert not any("private" in url for url in web.pages_asked)
