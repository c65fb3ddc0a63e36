"""Reading a heavy page in another process, which ends itself at a limit of time or memory.

The parsers are native code that nothing can interrupt from within. That process runs `serve`,
and is kept for the next heavy page.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress

from crawler.extraction.formats import Format, read_format
from crawler.store.records import Page, Status

_OUT_OF_TIME, _OUT_OF_MEMORY = 71, 72
_REUSABLE_MEGABYTES = 85

# By process id: a forked child must not talk to its parent's readers.
_idle: defaultdict[int, deque["subprocess.Popen[bytes]"]] = defaultdict(deque)


def read_isolated(kind: Format, url: str, body: bytes, content_type: str, max_links: int) -> Page:
    """`read_format`, refused as too large where it passes a limit."""
    reader = _take_reader()
    assert reader.stdin is not None
    assert reader.stdout is not None
    try:
        pickle.dump((kind, url, body, content_type, max_links), reader.stdin)
        reader.stdin.flush()
        answer: tuple[Page, bool] = pickle.load(reader.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        return _refusal(kind, url, body, _dismiss(reader))
    page, reusable = answer
    if reusable:
        _idle[os.getpid()].append(reader)
    else:
        _dismiss(reader)
    return page


def _limits(kind: Format, body: bytes) -> tuple[float, float]:
    """Seconds and megabytes. Processor time, so a busy machine gives the answer of an idle one."""
    beyond = max(0, len(body) // 10**6 - 1)
    return (10 if kind is Format.PDF else 1.2) + 0.25 * beyond, 170 + 12 * beyond


def _take_reader() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        while (reader := _idle[os.getpid()].pop()).poll() is not None:
            _dismiss(reader)
        return reader
    return subprocess.Popen(
        # -P keeps the working folder, which may hold anything, off the module path.
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def _dismiss(reader: "subprocess.Popen[bytes]") -> int:
    """Ask a reader to end. Closing its input would not do: a forked process may hold it open."""
    with suppress(OSError):
        reader.communicate(pickle.dumps(None))
    return reader.wait()


@atexit.register
def _dismiss_idle() -> None:
    for reader in _idle.pop(os.getpid(), ()):
        _dismiss(reader)


def _refusal(kind: Format, url: str, body: bytes, exit_status: int) -> Page:
    seconds, megabytes = _limits(kind, body)
    limits = {_OUT_OF_TIME: f"{seconds:g} s", _OUT_OF_MEMORY: f"{megabytes} MB of memory"}
    if limit := limits.get(exit_status):
        return Page(url, Status.TOO_LARGE, f"reading this {kind.value} takes over {limit}")
    return Page(url, Status.FAILED, f"the {kind.value} reader stopped", transient=True)


def serve() -> None:
    """Answer requests until there are no more."""
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    process = psutil.Process()
    busy = threading.Event()
    deadline = room = 0.0

    def megabytes() -> float:
        return process.memory_info().rss / 1e6

    def watch() -> None:
        while busy.wait():
            if time.process_time() > deadline:
                os._exit(_OUT_OF_TIME)
            if megabytes() > room:
                os._exit(_OUT_OF_MEMORY)
            time.sleep(0.01)

    threading.Thread(target=watch, daemon=True).start()
    # Not sys.stdout, which under PYTHONUNBUFFERED drops the rest of an interrupted write.
    answers = os.fdopen(sys.stdout.fileno(), "wb", closefd=False)
    while request := pickle.load(sys.stdin.buffer):
        seconds, room = _limits(request[0], request[2])
        deadline = time.process_time() + seconds
        # The last resort, should a parser hang while it holds the interpreter's lock.
        faulthandler.dump_traceback_later(60, exit=True)
        busy.set()
        page = read_format(*request)
        busy.clear()
        faulthandler.cancel_dump_traceback_later()
        # Memory that one page leaves behind must not count against the next.
        pickle.dump((page, megabytes() < _REUSABLE_MEGABYTES), answers)
        answers.flush()
