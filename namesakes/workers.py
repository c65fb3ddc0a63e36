"""Doing the same job for many cases: on this machine's cores, or on Dask workers."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from namesakes.errors import BadInputError, NamesakesError, cause_of
from namesakes.terminal import count, warn

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Jobs sent ahead for each worker: enough that a slow case idles nobody, few enough to bound memory.
_AHEAD = 8
# `ProcessPoolExecutor` refuses more there.
_MOST_ON_WINDOWS = 61
#: How long a Dask scheduler has to answer.
CONNECT_SECONDS = 10


def cores() -> int:
    """How many processes to run here: `NAMESAKES_WORKERS`, else one for each usable core."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    chosen = os.environ.get("NAMESAKES_WORKERS") or str(usable or 1)
    if not chosen.isdecimal() or int(chosen) < 1:
        raise BadInputError(f"NAMESAKES_WORKERS is a number of processes, not {chosen!r}")
    return min(int(chosen), _MOST_ON_WINDOWS) if sys.platform == "win32" else int(chosen)


def spread(
    job: Callable[[Item], Answer], items: Iterable[Item], *, scheduler: str | None = None
) -> Iterator[tuple[Item, Answer | Exception]]:
    """Yield each item, in order, with what `job` returned or raised for it.

    The job, items and answers must pickle. A job may be run twice, if its worker dies.
    """
    rest = iter(items)
    first = list(islice(rest, 2))
    pending = chain(first, rest)
    if scheduler:
        with _dask(scheduler) as (executor, width):
            yield from _in_order(executor, width, job, pending, deque())
    elif len(first) < 2 or cores() == 1:
        yield from ((item, _attempt(job, item)) for item in pending)
    else:
        yield from _locally(job, pending)


def is_abandoned() -> bool:
    """Within a job on Dask, whether its command has ended. Dask cannot stop a job's thread."""
    from distributed import get_client, get_worker

    worker = get_worker()
    wanted = get_client().processing([worker.address]).get(worker.address, ())
    return worker.get_current_task() not in wanted


def raise_failures(failures: Mapping[str, Exception], total: int) -> None:
    """End a batch of `total` cases: say why each of these failed, and raise if any did."""
    if not failures:
        return
    first = next(iter(failures.values()))
    if len(failures) == total and all(isinstance(e, BadInputError) for e in failures.values()):
        raise first
    if total == 1:
        raise NamesakesError(cause_of(first))
    for name, error in failures.items():
        warn(f"{name}: {cause_of(error)}")
    raise NamesakesError(f"{len(failures):,} of {count(total, 'case')} failed, as listed above")


def _attempt(job: Callable[[Item], Answer], item: Item) -> Answer | Exception:
    try:
        return job(item)
    except Exception as error:
        if os.environ.get("NAMESAKES_TRACEBACK") and not isinstance(error, NamesakesError):
            raise
        return error


def _in_order(
    executor: Executor,
    width: int,
    job: Callable[[Item], Answer],
    items: Iterator[Item],
    unanswered: deque[Item],
) -> Iterator[tuple[Item, Answer | Exception]]:
    futures: deque[Future[Answer]] = deque()
    while True:
        for item in islice(items, width * _AHEAD - len(futures)):
            unanswered.append(item)
            futures.append(executor.submit(job, item))
        if not futures:
            return
        answer = _attempt(Future.result, futures.popleft())
        if isinstance(answer, BrokenProcessPool):
            raise answer
        yield unanswered.popleft(), answer


def _locally(
    job: Callable[[Item], Answer], items: Iterator[Item]
) -> Iterator[tuple[Item, Answer | Exception]]:
    while True:
        unanswered: deque[Item] = deque()
        try:
            with _processes(cores()) as executor:
                yield from _in_order(executor, cores(), job, items, unanswered)
            return
        except BrokenProcessPool:
            # One death breaks the pool. Running its jobs singly shows which was to blame.
            for item in unanswered:
                with _processes(1) as executor:
                    answer = _attempt(Future.result, executor.submit(job, item))
                if isinstance(answer, BrokenProcessPool):
                    answer = NamesakesError("its process died, perhaps for lack of memory")
                yield item, answer


@contextmanager
def _processes(number: int) -> Iterator[Executor]:
    # Spawned, as a fork would share the parent's database connections.
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(number, context, initializer=_prepare_worker) as executor:
        try:
            yield executor
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _prepare_worker() -> None:
    # The workers fill the cores already, so threads in NumPy would only fight over them.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise NamesakesError("--scheduler needs the `dask` extra: pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise BadInputError(f"{address} is not a scheduler's address: {error}") from None
    except OSError:
        raise NamesakesError(f"no Dask scheduler answers at {address}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError:
            raise NamesakesError(
                f"the scheduler has no workers: start some with `dask worker {address}`"
            ) from None
        # Not pure: a job reads the store, so an earlier answer to the same job may be stale.
        yield client.get_executor(pure=False), sum(client.nthreads().values())
