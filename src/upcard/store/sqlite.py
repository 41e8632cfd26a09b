"""What SQLite needs so that it loses nothing: its settings, its file, and its write-ahead log."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import SQLAlchemyError

from upcard.store.errors import RESTORE, InUse, StoreError, cause_of

WAIT_SECONDS = 15
LOG_BYTES = 4_000_000
"""The size at which the log is copied into the database. It is about SQLite's own default."""
_SMALLEST_PAGE = 512
_SETTINGS = (
    "synchronous=FULL",
    "fullfsync=ON",  # A plain fsync on macOS leaves the data in the drive's cache.
    "foreign_keys=ON",
    "temp_store=MEMORY",  # Otherwise the savepoints of each group of writes fill a new file.
    "wal_autocheckpoint=0",  # See `checkpoint_if_due`.
    f"journal_size_limit={LOG_BYTES}",
)


def new_engine(url: URL, *, on_disk: bool) -> Engine:
    # With no isolation level the driver begins nothing itself, so even a CREATE is rolled back.
    arguments = {"isolation_level": None, "timeout": WAIT_SECONDS, "check_same_thread": False}
    pool: dict[str, Any] = {"max_overflow": -1} if on_disk else {"poolclass": StaticPool}
    # A `Prepared` statement gives its values by name.
    engine = create_engine(
        url, connect_args=arguments, hide_parameters=True, paramstyle="named", **pool
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")

    return engine


def beside(file: Path, suffix: str) -> Path:
    """The path of a file that belongs to a database, such as its log, `-wal`."""
    return file.with_name(file.name + suffix)


def is_cut_short(file: Path) -> bool:
    return file.is_file() and file.stat().st_size < _SMALLEST_PAGE


def check_not_cut_short(file: Path) -> None:
    """SQLite would take an emptied file for a new database, and delete its log."""
    if is_cut_short(file):
        size = file.stat().st_size
        raise StoreError(
            f"{file} is damaged: it has been cut to {size} bytes. {RESTORE} "
            "To start afresh, delete it."
        )


def create_if_missing(file: Path) -> None:
    """Make an empty database in one step, so that a file of no bytes always means damage."""
    if file.exists():
        return
    with file_claim(file, "creation", wait=WAIT_SECONDS):
        if file.exists():
            return
        if (log := beside(file, "-wal")).exists():
            # It belongs to a database that was moved away, and would corrupt this one.
            log.replace(beside(file, "-wal.orphan"))
        draft = beside(file, ".new")
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
        draft.replace(file)


def use_write_ahead_log(engine: Engine) -> None:
    """Switch once the file is known to be ours. SQLite does not wait for this one lock itself."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except SQLAlchemyError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def checkpoint_if_due(engine: Engine, file: Path) -> None:
    """Copy a long log into the database, while no process can write.

    Before 3.51.3, SQLite can corrupt a database if one connection writes during another's
    checkpoint (sqlite.org/wal.html#walresetbug), and its automatic checkpoints allow that.
    """
    # The commits are safe in the log, so a failure can wait for the next attempt.
    with suppress(OSError, SQLAlchemyError):
        if os.path.getsize(f"{file}-wal") > LOG_BYTES:
            with engine.connect() as holder, engine.connect() as copier:
                holder.exec_driver_sql("BEGIN IMMEDIATE")
                copier.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()


@contextmanager
def file_claim(file: Path, name: str, *, wait: float = 0) -> Iterator[None]:
    """Hold a named lock that belongs to a database file, or raise `InUse`."""
    path = beside(file, f".{name}.lock")
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        raise InUse(f"Another upcard is using {file}. Stop it, or use another database.") from None
    except OSError as error:
        raise StoreError(
            f"Cannot write in {path.parent}: {cause_of(error)}. "
            "Make the folder writable, or choose another with --data."
        ) from None
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()
