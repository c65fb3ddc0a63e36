"""Trying again after a broken reply, or a status that may pass."""

from scrapy import Request, Spider
from scrapy.downloadermiddlewares import retry
from scrapy.http import Response

from crawler.download.headers import is_challenge


class RetryMiddleware(retry.RetryMiddleware):
    """Scrapy's, except that it takes a test for robots as the site's last word."""

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Request | Response:
        if response.status not in self.retry_http_codes or is_challenge(response):
            return response
        return super().process_response(request, response)
