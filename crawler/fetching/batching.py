"""Using the store from the event loop: in a thread of its own, many items to a transaction."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batched(Generic[Item, Answer]):
    """Gathers items for `linger` seconds, and for as long as the last batch is still running."""

    def __init__(
        self, thread: Executor, job: Callable[[list[Item]], Answer], linger: float = 0
    ) -> None:
        self._thread = thread
        self._job = job
        self._linger = linger
        self._items: list[Item] = []
        self._newest: asyncio.Task[Answer] | None = None

    def __len__(self) -> int:
        return len(self._items)

    def add(self, item: Item) -> "asyncio.Future[Answer]":
        """Gives the answer for the whole batch. Cancelling that does not withdraw the item."""
        if not self._items or not self._newest:
            self._newest = asyncio.create_task(self._run(self._newest))
        self._items.append(item)
        return asyncio.shield(self._newest)

    async def drain(self) -> None:
        if self._newest:
            await self._newest

    async def _run(self, previous: "asyncio.Task[Answer] | None") -> Answer:
        await asyncio.sleep(self._linger)
        # Once a batch has failed so does every later one, and no failure goes unseen.
        if previous:
            await previous
        items, self._items = self._items, []
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._job, items)
