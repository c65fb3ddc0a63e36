"""Running a benchmark's parts, and measuring what a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Cost:
    seconds: float
    #: Of the command and of every process that it started.
    cpu_seconds: float
    #: The peak of its largest process.
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.1f} CPU s, {self.megabytes:.0f} MB"


def cost_of(*arguments: object, env: Mapping[str, str] | None = None) -> Cost:
    """Run `python -m ...`, which must succeed."""
    before, began, peak = _children_cpu(), time.monotonic(), 0
    command = psutil.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        stdout=subprocess.DEVNULL,
    )
    family, polls = [command], 0
    while command.poll() is None:
        with suppress(psutil.Error):
            # Listing children reads every process on the machine, so it is done seldom.
            if (polls := polls + 1) % 25 == 0:
                family = [command, *command.children()]
            peak = max(peak, *(process.memory_info().rss for process in family))
        time.sleep(0.01)
    if command.returncode:
        sys.exit(f"{arguments} exited with {command.returncode}")
    return Cost(time.monotonic() - began, _children_cpu() - before, peak / 1e6)


def run_parts(*parts: Callable[[Path], None]) -> None:
    """Run the parts named on the command line, or else all, each in a scratch folder."""
    named = {part.__name__: part for part in parts}
    if not set(sys.argv[1:]) <= named.keys():
        sys.exit(f"the parts are: {', '.join(named)}")
    for name in sys.argv[1:] or named:
        print(f"\n{name}: {named[name].__doc__}")
        with tempfile.TemporaryDirectory(prefix="namesakes-") as scratch:
            named[name](Path(scratch))


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system
