"""Which proxy, if any, a request goes through."""

import urllib.request

from yarl import URL

from crawler.fetching.policy import Policy
from namesakes.errors import BadInputError


class Proxies:
    """Those of this process: `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy`."""

    def __init__(self, policy: Policy) -> None:
        environment = urllib.request.getproxies() if policy.use_proxies else {}
        self._exceptions = {"no": environment["no"]} if "no" in environment else {}
        self._by_scheme = {
            scheme: _parse(key, environment[key])
            for scheme in ("http", "https")
            if (key := scheme if scheme in environment else "all") in environment
        }

    def __bool__(self) -> bool:
        return bool(self._by_scheme)

    def choose(self, url: str) -> URL | None:
        """The proxy for a canonical URL."""
        scheme, _, authority, _ = url.split("/", 3)
        bypass = urllib.request.proxy_bypass_environment  # type: ignore[attr-defined]
        if self._exceptions and bypass(authority, self._exceptions):
            return None
        return self._by_scheme.get(scheme[:-1])


def _parse(key: str, given: str) -> URL:
    try:
        url = URL(given if "://" in given else f"http://{given}")
        if url.scheme in ("http", "https") and url.host and url.port:
            return url
    except ValueError:
        pass
    # Not quoted, as it may hold a password.
    raise BadInputError(f"{key}_proxy is not an HTTP proxy: write http://HOST:PORT")
