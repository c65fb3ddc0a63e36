"""Why a URL gave no page, in words for the store."""

import os
import ssl

import aiohttp

from crawler.store.records import Page, Status


class FetchError(Exception):
    """A fetch that ended with no response to read."""

    def __init__(
        self, status: Status, detail: str, *, transient: bool = False, retry: bool = False
    ) -> None:
        super().__init__(detail)
        self.status = status
        #: Worth trying in a later crawl.
        self.transient = transient or retry
        #: Worth trying in this one.
        self.retry = retry

    def page(self, url: str) -> Page:
        return Page(url, self.status, str(self), transient=self.transient)


class TimedOutError(FetchError):
    """Not retried in this crawl, or a dead site would set its length."""

    def __init__(self, how: str) -> None:
        super().__init__(Status.FAILED, f"timed out: {how}", transient=True)


def explain(error: Exception) -> FetchError:
    """Never in aiohttp's own words, which may quote a proxy's password."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", "not verified")
            return FetchError(Status.FAILED, f"bad certificate: {reason}", transient=True)
        case aiohttp.ClientSSLError() | ssl.SSLError():
            return FetchError(Status.FAILED, "no secure connection could be made", transient=True)
        case aiohttp.ClientProxyConnectionError():
            return FetchError(Status.FAILED, "the proxy cannot be reached", transient=True)
        case aiohttp.ClientHttpProxyError():
            return FetchError(Status.FAILED, f"the proxy said HTTP {error.status}", transient=True)
        case aiohttp.ClientConnectorDNSError():
            return FetchError(Status.FAILED, f"{error.host} was not found in DNS", transient=True)
        case aiohttp.ClientConnectorError():
            reason = os.strerror(error.errno) if error.errno else "no address answered"
            return FetchError(Status.FAILED, f"cannot connect: {reason}", transient=True)
        case aiohttp.ClientConnectionError() | aiohttp.ClientPayloadError() | OSError():
            return FetchError(Status.FAILED, "the reply broke off, or is corrupt", retry=True)
        case ValueError():
            return FetchError(Status.FAILED, "the URL cannot be requested")
    return FetchError(Status.FAILED, "the reply is not valid HTTP", transient=True)
