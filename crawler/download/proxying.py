"""How a request reaches its site: directly, through a proxy, or through a proxy's tunnel."""

import base64
from dataclasses import dataclass
from functools import lru_cache

from scrapy import Request
from scrapy.exceptions import DownloadFailedError
from yarl import URL


@dataclass(frozen=True, slots=True)
class Route:
    """How a request is put to aiohttp. Requests for one `server` share connections."""

    server: str
    url: URL
    headers: list[tuple[str, str]]
    tunnel: URL | None = None
    tunnel_headers: dict[str, str] | None = None


@lru_cache
def parse_proxy(given: str) -> URL | None:
    """The URL of an HTTP proxy, or None if this is no such thing."""
    try:
        url = URL(given if "://" in given else f"http://{given}")
        return url if url.scheme in ("http", "https") and url.host and url.port else None
    except ValueError:
        return None


def route_of(request: Request) -> Route:
    url = URL(request.url.partition("#")[0], encoded=True)
    given = request.headers.to_tuple_list()
    headers = [(name, value) for name, value in given if name.lower() != "proxy-authorization"]
    server = f"{url.scheme}://{url.raw_authority}"
    if not request.meta.get("proxy"):
        return Route(server, url, headers)
    if not (proxy := parse_proxy(request.meta["proxy"])):
        raise DownloadFailedError("the proxy is not an HTTP proxy: write http://HOST:PORT")
    login = request.headers["Proxy-Authorization"] if len(headers) < len(given) else None
    if proxy.user:
        login = b"Basic " + base64.b64encode(f"{proxy.user}:{proxy.password or ''}".encode())
    for_proxy = {"Proxy-Authorization": login.decode("latin-1")} if login else {}
    if url.scheme == "https":
        return Route(server, url, headers, proxy.origin(), for_proxy)
    # Plain HTTP needs no tunnel: the proxy is asked for the whole URL (RFC 9112, 3.2.2). aiohttp's
    # own `proxy` does the same, but opens a connection for each site.
    authority = proxy.raw_authority.rpartition("@")[2]
    whole = URL.build(
        scheme=proxy.scheme, authority=authority, path=request.url.partition("#")[0], encoded=True
    )
    host = [] if b"Host" in request.headers else [("Host", url.host_port_subcomponent or "")]
    return Route(authority, whole, [*host, *headers, *for_proxy.items()])
