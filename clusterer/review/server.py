"""Serving the review so that only the user's own tab can read it or post to it.

Every address holds a secret, which no other page can know. The Host header must be ours, which
defeats a name rebound to loopback, and a browser's request must come from our own origin.
"""

import asyncio
import secrets
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from clusterer.report.html import IndexRow, index_page
from clusterer.review.actions import Action
from clusterer.review.editor import Editor, ShownCase, StaleViewError
from clusterer.review.pages import notice, review_page
from namesakes.errors import BadInputError, NamesakesError, cause_of

T = TypeVar("T")

_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(editor: Editor, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` is given the address once it can be opened."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise NamesakesError(
            f"cannot listen on port {port}: {error.strerror}: choose another"
        ) from None
    with listener, ThreadPoolExecutor(1) as worker:
        review = ReviewSite(editor, worker, listener.getsockname()[1])
        web.run_app(review.application(), sock=listener, print=lambda _: announce(review.url))


class _Post(msgspec.Struct):
    #: Of the case as the tab shows it.
    version: str
    action: Action


class ReviewSite:
    """The pages and actions of one review. `worker` is the one thread that uses the editor."""

    def __init__(self, editor: Editor, worker: ThreadPoolExecutor, port: int) -> None:
        self._editor = editor
        self._worker = worker
        self._prepared = ""
        self._hosts = {f"{_LOOPBACK}:{port}", f"localhost:{port}"}
        self._secret = secrets.token_urlsafe(16)
        self.url = f"http://{_LOOPBACK}:{port}/{self._secret}/"

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard])
        for path in ("/{secret}/", r"/{secret}/{case:\d{1,9}}"):
            application.add_routes([web.get(path, self._show), web.post(path, self._act)])
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        secret = request.match_info.get("secret", "").encode(errors="replace")
        origin = f"http://{request.host}"
        if not (
            request.host in self._hosts
            and secrets.compare_digest(secret, self._secret.encode())
            and request.headers.get("Origin", origin) == origin
            and (request.method != "POST" or request.content_type == "application/json")
        ):
            raise web.HTTPForbidden(
                text="Open the address that `review` printed. It is new at every start.",
                headers=_HEADERS,
            )
        try:
            response = await handler(request)
        except (NamesakesError, msgspec.DecodeError) as error:
            status = 400 if isinstance(error, BadInputError | msgspec.DecodeError) else 500
            response = web.Response(text=cause_of(error), status=status)
        response.headers.update(_HEADERS)
        return response

    async def _show(self, request: web.Request) -> web.Response:
        names = self._editor.names
        if names[1:] and "case" not in request.match_info:
            page = index_page([IndexRow(name, str(at)) for at, name in enumerate(names)])
            return web.Response(text=page, content_type="text/html")
        name = self._name(request)
        if "version" in request.query:
            return web.json_response(await self._run(self._poll, name, request.query["version"]))
        page = await self._run(lambda: self._page(self._editor.view(name)))
        if name != self._prepared:
            self._prepared = name
            self._worker.submit(self._editor.prepare, name)
        return web.Response(text=page, content_type="text/html")

    async def _act(self, request: web.Request) -> web.Response:
        post = msgspec.json.decode(await request.read(), type=_Post)
        return web.json_response(await self._run(self._reply, self._name(request), post))

    def _poll(self, name: str, version: str) -> dict[str, object]:
        """The page as it now stands, if that is not the version that the tab has."""
        if version == self._editor.version(name):
            return {}
        return {"stale": True, "page": self._page(self._editor.view(name))}

    def _reply(self, name: str, post: _Post) -> dict[str, object]:
        """A refusal is an answer for the page to show, and no failure of the request."""
        try:
            view, receipt = self._editor.act(name, post.action, post.version)
        except StaleViewError:
            return self._poll(name, post.version) | {"stale": True}
        except BadInputError as error:
            return {"refusal": str(error)}
        return {"page": self._page(view, with_words=False), "notice": notice(view, receipt)}

    def _name(self, request: web.Request) -> str:
        number = int(request.match_info.get("case", 0))
        if number >= len(self._editor.names):
            raise web.HTTPNotFound
        return self._editor.names[number]

    def _page(self, view: ShownCase, *, with_words: bool = True) -> str:
        return review_page(view, index="./" * bool(self._editor.names[1:]), with_words=with_words)

    async def _run(self, job: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._worker.submit(job, *arguments))
