"""The servers of load.py: starting them on a scratch database, and reading what they use."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from sqlalchemy import NullPool, create_engine

from upcard.store.database import read_url


class Servers(NamedTuple):
    """Servers on one database. `postgres` is the parent of its processes, if they are local."""

    name: str
    ports: list[int]
    processes: list[psutil.Process]
    postgres: psutil.Process | None

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def postgres_cpu_seconds(self) -> float:
        """All of PostgreSQL's processes count, so nothing else should be using it."""
        seconds = 0.0
        for process in _with_children(self.postgres) if self.postgres else ():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])  # With children that have ended.
        return seconds

    def largest_bytes(self) -> int:
        """The memory of the largest server, with its workers."""
        return max(
            sum(each.memory_info().rss for each in _with_children(process))
            for process in self.processes
        )


@contextmanager
def running(tree: Path, count: int, postgres_url: str | None) -> Iterator[Servers]:
    """So many servers from the checkout `tree`, on a new database of PostgreSQL or else SQLite."""
    with ExitStack() as stack:
        where, postgres = ["--data", stack.enter_context(tempfile.TemporaryDirectory())], None
        if postgres_url:
            url, postgres = stack.enter_context(_scratch_database(postgres_url))
            where = ["--database", url]
        command = [sys.executable, "-m", "upcard", "serve", "--port", "0", "--json", *where]
        environment = {**os.environ, "PYTHONPATH": str(tree / "src")}
        servers = Servers(f"{tree.name} ×{count}", [], [], postgres)
        for _ in range(count):
            server = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)
            stack.enter_context(server)
            stack.callback(server.terminate)
            assert server.stdout
            if not (started := server.stdout.readline()):
                sys.exit(f"A server of {tree} did not start.")
            servers.ports.append(int(json.loads(started)["url"].rpartition(":")[2]))
            servers.processes.append(psutil.Process(server.pid))
        yield servers


@contextmanager
def _scratch_database(postgres_url: str) -> Iterator[tuple[str, psutil.Process | None]]:
    url, name = read_url(postgres_url), f"upcard_load_{secrets.token_hex(4)}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with engine.connect() as connection:
        postgres = _parent_of(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar_one())
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False), postgres
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def _parent_of(backend: int) -> psutil.Process | None:
    with suppress(psutil.Error):
        if (process := psutil.Process(backend)).name().startswith("postgres"):
            return process.parent()
    return None


def _with_children(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]
