"""The queue in which the rate limiter's requests wait."""

import asyncio
import heapq
import itertools


class PrioritySemaphore:
    """Admits the waiter with the highest priority, and of those the earliest."""

    def __init__(self, size: float) -> None:
        self.free = size
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    async def acquire(self, priority: int) -> None:
        if self.free:
            self.free -= 1
            return
        admitted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (-priority, next(self._arrivals), admitted))
        try:
            await admitted
        except asyncio.CancelledError:
            if not admitted.cancelled():
                self.release()
            raise

    def release(self) -> None:
        while self._waiting:
            if not (admitted := heapq.heappop(self._waiting)[2]).cancelled():
                admitted.set_result(None)
                return
        self.free += 1
