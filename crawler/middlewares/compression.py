"""Asking for compressed bodies, and decoding them within the size limit."""

import sys
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DecompressionError
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from crawler.download.codings import ContentCodingError, decompress
from crawler.download.errors import too_large
from crawler.download.handler import LARGE_BYTES, SNIFF_BYTES, STOPPED
from crawler.download.headers import header
from crawler.extraction import readable


class CompressionMiddleware:
    """Unlike Scrapy's, it reads any chain of codings, and never passes one on undecoded.

    It obeys the download handler's meta keys on the size of a body.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._stats = crawler.stats
        self._maxsize = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        # A site may compress though it was not asked to, so the setting stops only the asking.
        enabled = crawler.settings.getbool("COMPRESSION_ENABLED")
        self._accepted = b"gzip, deflate, br, zstd" if enabled else b"identity"

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        request.headers.setdefault(b"Accept-Encoding", self._accepted)

    async def process_response(self, request: Request, response: Response) -> Response:
        if not (codings := response.headers.getlist(b"Content-Encoding")) or not response.body:
            return response
        try:
            body, whole = await self._decode(request, response, b",".join(codings))
        except ContentCodingError as error:
            if response.status >= 300:
                return response
            self._stats.inc_value("httpcompression/error_count")
            raise DecompressionError(str(error)) from None
        self._stats.inc_value("httpcompression/response_count")
        self._stats.inc_value("httpcompression/response_bytes", len(body))
        headers = response.headers.copy()
        del headers[b"Content-Encoding"]
        kind = responsetypes.from_args(headers=headers, url=response.url, body=body)
        flags = response.flags if whole else [*response.flags, STOPPED]
        return kind(response.url, response.status, headers, body, flags, protocol=response.protocol)

    async def _decode(
        self, request: Request, response: Response, codings: bytes
    ) -> tuple[bytes, bool]:
        """As much of the body as is wanted, and whether that is all of it."""
        meta, names = request.meta, codings.decode("latin-1")
        maxsize = meta.get("truncate_at") or meta.get("download_maxsize", self._maxsize)
        maxsize = maxsize or sys.maxsize
        body = decompress(response.body, names, min(maxsize + 1, LARGE_BYTES))
        if len(body) < LARGE_BYTES and len(body) <= maxsize:
            return body, True
        content_type = header(response, "Content-Type")
        if response.status >= 300 or (
            meta.get("pages_only") and not readable(content_type, body[:SNIFF_BYTES])
        ):
            return body, False
        if len(body) <= maxsize:
            # It is decoded again from its start, so that waiting takes no memory.
            del body
            if "reserve_memory" in meta:
                await meta["reserve_memory"]()
            body = decompress(response.body, names, maxsize + 1)
        if len(body) > maxsize and "truncate_at" not in meta:
            del body
            raise too_large(maxsize)
        return body[:maxsize], len(body) <= maxsize
