"""Which fetches may become requests, which take several times the memory while they wait."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from scrapy.settings import BaseSettings

from crawler.middlewares.semaphore import PrioritySemaphore

# Enough that the rate limiter has a site to turn to while most sit out their delay.
_SITES_PER_CONNECTION = 5
_LEAST_SITES = 500


@dataclass(slots=True, weakref_slot=True)
class _SiteQueue:
    places: PrioritySemaphore
    admitted: int = 0


class Admission:
    """Admits a few requests for each of so many sites, the highest priority first.

    It counts sites and not requests, so that the long queues of a few cannot hold up the rest.
    """

    def __init__(self, settings: BaseSettings) -> None:
        connections = settings.getint("CONCURRENT_REQUESTS") or math.inf
        self._sites = PrioritySemaphore(max(_LEAST_SITES, _SITES_PER_CONNECTION * connections))
        # One more than can be under way, to be ready for the site's next turn.
        self._per_site = settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN") + 1
        self._queues: WeakValueDictionary[str, _SiteQueue] = WeakValueDictionary()

    @asynccontextmanager
    async def place(self, site: str, priority: int) -> AsyncIterator[None]:
        """Wait for a place in the downloader, and hold it."""
        queue = self._queues.setdefault(site, _SiteQueue(PrioritySemaphore(self._per_site)))
        await queue.places.acquire(priority)
        try:
            await self._join(queue, priority)
            try:
                yield
            finally:
                queue.admitted -= 1
                if not queue.admitted:
                    self._sites.release()
        finally:
            queue.places.release()

    async def _join(self, queue: _SiteQueue, priority: int) -> None:
        if not queue.admitted:
            await self._sites.acquire(priority)
            if queue.admitted:
                # Another of its requests was admitted meanwhile.
                self._sites.release()
        queue.admitted += 1
