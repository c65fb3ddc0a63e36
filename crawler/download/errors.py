"""Why a URL gave no response, as Scrapy's own exceptions and in words for the store."""

import os
import ssl

import aiohttp
from scrapy.exceptions import (
    CannotResolveHostError,
    DecompressionError,
    DownloadConnectionRefusedError,
    DownloadFailedError,
    DownloadTimeoutError,
    IgnoreRequest,
    ResponseDataLossError,
)

from crawler.store.records import Status

#: The failures of the network, any of which may have passed by the next crawl.
NETWORK_ERRORS = (
    CannotResolveHostError,
    DecompressionError,
    DownloadConnectionRefusedError,
    DownloadFailedError,
    DownloadTimeoutError,
    ResponseDataLossError,
)


class RefusedError(IgnoreRequest):
    """A policy refuses a request or its response. The page is stored with this status."""

    def __init__(self, status: Status, detail: str, *, transient: bool = False) -> None:
        super().__init__(detail)
        self.status = status
        #: Worth trying in a later crawl.
        self.transient = transient


def too_large(limit: int) -> RefusedError:
    detail = f"over the size limit of {limit:,} bytes (DOWNLOAD_MAXSIZE)"
    return RefusedError(Status.TOO_LARGE, detail)


def as_scrapy_error(error: BaseException, *, proxied: bool) -> Exception:
    """Never in aiohttp's own words, which may quote a proxy's password."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", "not verified")
            return DownloadFailedError(f"bad certificate: {reason}")
        case aiohttp.ClientSSLError() | ssl.SSLError():
            return DownloadFailedError("no secure connection could be made")
        case aiohttp.ClientHttpProxyError():
            return DownloadFailedError(f"the proxy said HTTP {error.status}")
        case aiohttp.ClientConnectorError() if proxied:
            return DownloadConnectionRefusedError("the proxy cannot be reached")
        case aiohttp.ClientConnectorDNSError():
            return CannotResolveHostError(f"{error.host} was not found in DNS")
        case aiohttp.ClientConnectorError():
            reason = os.strerror(error.errno) if error.errno else "no address answered"
            return DownloadConnectionRefusedError(f"cannot connect: {reason}")
        case aiohttp.ClientConnectionError() | aiohttp.ClientPayloadError() | OSError():
            return ResponseDataLossError("the reply broke off, or is corrupt")
        case ValueError():
            return RefusedError(Status.FAILED, "the URL cannot be requested")
    # The parser's first line names the fault. The rest quotes the reply.
    fault = getattr(error, "message", "").strip().partition("\n")[0].rstrip(":")[:80]
    return DownloadFailedError(f"the reply is not valid HTTP: {fault or 'it cannot be parsed'}")
