"""When a request may go: each site at its own pace, and the earliest wanted page first."""

import asyncio
import heapq
import itertools
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic
from weakref import WeakValueDictionary

from crawler.fetching.batching import Batched
from crawler.fetching.policy import Policy
from crawler.store.database import Store
from crawler.store.sites import put_off_turns, take_turns

# Requests sent exactly a gap apart would often arrive a little closer.
_MARGIN = 1.03


class Slots:
    """A semaphore that admits the waiter with the lowest number."""

    def __init__(self, size: float) -> None:
        self.free = size
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    async def acquire(self, number: int) -> None:
        if self.free:
            self.free -= 1
            return
        admitted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (number, next(self._arrivals), admitted))
        await admitted

    def release(self) -> None:
        while self._waiting:
            if not (admitted := heapq.heappop(self._waiting)[2]).cancelled():
                admitted.set_result(None)
                return
        self.free += 1


@dataclass(slots=True, weakref_slot=True)
class Site:
    """What this process knows of a site's pace. Times are on the monotonic clock."""

    name: str
    #: Seconds from one request to the next.
    gap: float
    connections: Slots
    #: Held by the request that goes next, until it has been sent.
    front: Slots = field(default_factory=lambda: Slots(1))
    ready_at: float = 0
    #: Seconds for which it has asked to be left alone since it last gave an answer.
    refusing: float = 0
    paused_until: float = 0
    #: Requests that timed out, and whether any for a page did not.
    silences: int = 0
    has_answered: bool = False


class Turns:
    """A slot lost to a cancelled request is not regained: only the end of a crawl cancels."""

    def __init__(self, policy: Policy, store: Store, thread: Executor) -> None:
        self.slots = Slots(policy.concurrency)
        self._policy = policy
        self._sites: WeakValueDictionary[str, Site] = WeakValueDictionary()
        self._claims: Batched[Site, dict[str, float]] = Batched(
            thread, lambda sites: take_turns(store, {site.name: site.gap for site in sites})
        )
        self._delays: Batched[Site, None] = Batched(
            thread,
            lambda sites: put_off_turns(store, {s.name: s.ready_at - monotonic() for s in sites}),
            linger=0.02,
        )

    def site(self, name: str) -> Site:
        """The site, which is remembered for as long as anything holds it."""
        if (site := self._sites.get(name)) is None:
            site = Site(name, self._policy.delay, Slots(self._policy.site_concurrency))
            self._sites[name] = site
        return site

    def put_off(self, site: Site, seconds: float) -> None:
        """Send the site nothing for this long, from here or from any other crawl on the store."""
        site.ready_at = max(site.ready_at, monotonic() + seconds * _MARGIN)
        # Should this fail, so will the next save, which reports it.
        self._delays.add(site).cancel()

    async def close(self) -> None:
        await self._claims.drain()
        await self._delays.drain()

    @asynccontextmanager
    async def turn(
        self, site: Site, number: int, reconsider: Callable[[], Awaitable[None]]
    ) -> AsyncIterator[Callable[[], None]]:
        """Wait until a request may go, and yield what to call when it has been sent.

        `reconsider` may raise to give the request up, and is called after each wait.
        """
        at_front = True

        def step_back() -> None:
            nonlocal at_front
            if at_front:
                at_front = False
                site.front.release()

        def sent() -> None:
            # From now and not from the turn, since connecting takes longer than reusing.
            if site.gap:
                self.put_off(site, site.gap)
            step_back()

        await site.front.acquire(number)
        await site.connections.acquire(number)
        try:
            while True:
                await self.slots.acquire(number)
                try:
                    await reconsider()
                    if await self._take_turn(site):
                        if not site.gap:
                            step_back()
                        yield sent
                        return
                finally:
                    self.slots.release()
                await asyncio.sleep(site.ready_at - monotonic())
        finally:
            site.connections.release()
            step_back()

    async def _take_turn(self, site: Site) -> bool:
        if site.ready_at > monotonic():
            return False
        if site.gap and site.name in (waits := await self._claims.add(site)):
            site.ready_at = max(site.ready_at, monotonic() + waits[site.name] + 0.005)
        return site.ready_at <= monotonic()
