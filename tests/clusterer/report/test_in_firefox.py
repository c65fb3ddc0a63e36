"""The report in Debian's Firefox. Playwright cannot drive it, so these speak WebDriver BiDi."""

import asyncio
import json
import shutil
import subprocess
from itertools import count

import aiohttp
import pytest

import clusterer
from tests.clusterer import hunters

OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@pytest.fixture
def firefox(tmp_path):
    """The address of a running Firefox's remote agent."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("there is no Firefox")
    (profile := tmp_path / "profile").mkdir()
    settings = (f'user_pref("{key}", {json.dumps(value)});\n' for key, value in OFFLINE.items())
    (profile / "user.js").write_text("".join(settings))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
        finally:
            process.kill()


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self.context, self.errors = socket, count(), None, []

    async def send(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        while (message := await self._socket.receive_json(timeout=60))["type"] == "event":
            self.errors += [message["params"]["text"]] * (message["params"]["level"] == "error")
        assert message["type"] == "success", message
        return message["result"]

    async def value(self, expression):
        target = {"context": self.context}
        script = f"Promise.resolve({expression}).then(JSON.stringify)"
        done = await self.send(
            "script.evaluate", expression=script, target=target, awaitPromise=True
        )
        return json.loads(done["result"]["value"])

    async def press(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        source = {"type": "key", "id": "keyboard", "actions": actions}
        await self.send("input.performActions", context=self.context, actions=[source])

    async def open(self, url):
        await self.send("session.new", capabilities={})
        await self.send("session.subscribe", events=["log.entryAdded"])
        self.context = (await self.send("browsingContext.create", type="tab"))["context"]
        await self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")


ENTER = "\ue007"
VISIBLE = "all({!r}).filter((e) => e.checkVisibility()).map((e) => e.textContent)".format


def test_searching_opening_evidence_and_going_back(firefox, tmp_path):
    pages = [(hunters.url(rank), text) for rank, text in hunters.TEXTS.items()]
    found = clusterer.cluster_texts(hunters.NAME, pages, "hac")
    address = clusterer.write_report(found, tmp_path / "report").as_uri()

    async def use():
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{firefox}/session") as socket:
            tab = Tab(socket)
            await tab.open(address)
            assert len(await tab.value(VISIBLE("svg.wide .dot"))) == len(pages)
            await tab.press("/tours SVALBARD")
            assert await tab.value(VISIBLE(".page .rank")) == ["7"]

            await tab.value("(one('#r7 .why summary').focus(), 0)")
            await tab.press(ENTER)
            assert "oboe" in await tab.value(VISIBLE("#r7 blockquote mark"))
            lefts = "all('#r7 blockquote').map((quote) => quote.getBoundingClientRect().left)"
            left, right = await tab.value(lefts)
            assert left < right

            await tab.value("(one('#r7 .why a').focus(), 0)")
            await tab.press(ENTER)
            assert await tab.value("one('#search').value") == ""
            await tab.value("new Promise((done) => ((onpopstate = () => done(0)), history.back()))")
            assert await tab.value(VISIBLE(".page .rank")) == ["7"]
            assert tab.errors == []

    asyncio.run(use())
