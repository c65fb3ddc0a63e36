"""Real Postgres and Dask servers on loopback, each started for the tests and stopped after."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

POSTGRES_PASSWORD = "open-sesame"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def postgres_programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    if found := shutil.which("pg_ctl"):
        return Path(found).resolve().parent
    return max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


@contextmanager
def postgres_server():
    """Yield a server's URL, less the database."""
    # Postgres refuses to run as root.
    user = "postgres" if getpass.getuser() == "root" else None
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="namesakes-pg-") as folder:

        def run(program, *arguments):
            command = [postgres_programs() / program, "-D", "data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(POSTGRES_PASSWORD)
        if user:
            shutil.chown(folder, user)
        run("initdb", "-U", "test", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N")
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        run("pg_ctl", "start", "-w", "-l", "log", "-o", options)
        try:
            yield f"postgresql://test:{POSTGRES_PASSWORD}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@dataclass
class Cluster:
    address: str
    workers: list[subprocess.Popen]


@contextmanager
def dask_servers(workers=2, env=None):
    """Yield a scheduler with single-threaded worker processes, which stay dead if killed."""
    from distributed import Client

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="namesakes-dask-"))
        contact = Path(folder, "scheduler.json")

        def start(*arguments):
            common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *common, "--scheduler-file", contact],
                cwd=folder,
                env=os.environ | {"OMP_NUM_THREADS": "1"} | (env or {}),
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        started = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        yield Cluster(address, started)
