"""Opening the database, and its transactions. A commit is on the disk when it returns."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import platformdirs
from sqlalchemy import URL, Connection, Engine, delete, exc, insert, make_url, sql, update

from upcard.game.errors import UpcardError
from upcard.store import migrate, sqlite
from upcard.store.errors import RESTORE, NoSuchPlayer, Outage, StoreError, Unconfirmed, cause_of
from upcard.store.prepared import Prepared, forget_held
from upcard.store.schema import tables

FILE_NAME = "upcard.sqlite"
_DRAFTS = "upcard drafts"
_SAVEPOINT = Prepared(sql.text("SAVEPOINT job"))
_Result = TypeVar("_Result")


class Committed(Generic[_Result]):
    """A copy in memory of something stored. A new value takes effect only with its commit."""

    def __init__(self, value: _Result) -> None:
        self.value = value

    def seen_by(self, connection: Connection) -> _Result:
        """The value as a writing transaction has left it so far."""
        value: _Result = connection.info[_DRAFTS].get(self, self.value)
        return value

    def set_on_commit(self, connection: Connection, value: _Result) -> None:
        connection.info[_DRAFTS][self] = value


class Database:
    """SQLite or PostgreSQL, in the current format. Any thread may use it."""

    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.file = file_of(url)
        self.where = str(self.file or url)  # A URL's text hides its password.
        self._abandoned = threading.Event()
        self.engine = self._new_engine(url)
        # SQLite's own wait for a writer polls and sleeps; a lock hands over at once.
        self._write_turn: AbstractContextManager[Any] = (
            threading.RLock() if self.is_sqlite else nullcontext()
        )
        one_connection = self.is_sqlite and not self.file
        self._read_turn = self._write_turn if one_connection else nullcontext()
        self._group = threading.local()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @classmethod
    def in_folder(cls, folder: Path | None = None) -> Self:
        """The database of a data folder, by default the user's. Both are made if need be."""
        folder = data_folder(folder)
        make_data_folder(folder)
        return cls(URL.create("sqlite", database=str(folder / FILE_NAME)))

    @classmethod
    def in_memory(cls) -> Self:
        """A database that is gone when it is closed: for practice games."""
        return cls(URL.create("sqlite"))

    @classmethod
    def at_url(cls, text: str) -> Self:
        return cls(read_url(text))

    @classmethod
    def existing(cls, folder: Path | None, url: str | None = None) -> Self:
        """The database at a URL, or else in a folder. A missing file is empty, and is not made."""
        if file := file_of(read_url(url)) if url else data_folder(folder) / FILE_NAME:
            try:
                file.lstat()
            except FileNotFoundError:
                return cls.in_memory()
            except (OSError, ValueError):
                pass  # Opening it will say what is wrong.
        return cls.at_url(url) if url else cls.in_folder(folder)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection that only reads, and waits for no writer."""
        with self._explained("read"), self._read_turn, self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                # Each statement would see the latest commits even inside a transaction.
                connection.execution_options(isolation_level="AUTOCOMMIT")
            yield connection

    @contextmanager
    def autocommitting(self) -> Iterator[Connection]:
        """A connection whose statements each commit by themselves, so that it keeps no lock."""
        with self._explained("write to"), self.engine.connect() as connection:
            yield connection.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def writing(self, *, foreign_keys: bool = True) -> Iterator[Connection]:
        """A transaction that is stored whole when the block ends, or not at all."""
        if shared := getattr(self._group, "connection", None):
            with self._explained("write to"):
                yield shared
            return
        with self._explained("write to"), self._write_turn:
            with self.engine.connect() as connection:
                if self.is_sqlite:
                    if not foreign_keys:
                        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                        connection.detach()  # Nothing else may use it like this.
                    # A plain BEGIN would fail, not wait, if another process wrote after our read.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                drafts: dict[Committed[Any], Any] = {}
                connection.info[_DRAFTS] = drafts
                forget_held(connection)
                yield connection
                self._commit(connection)
                for copy, value in drafts.items():
                    copy.value = value
            if self.file:
                sqlite.checkpoint_if_due(self.engine, self.file)

    def write_together(self, jobs: Sequence[Callable[[], _Result]]) -> list[_Result | Exception]:
        """Run jobs that use `writing`, and wait for the disk only once.

        Gives each job's result or error. A job that fails is undone, and the rest are kept, unless
        it met an `Outage`: that is raised for all. So nothing that a job did may be told to anyone
        before this returns.
        """
        with self.group() as connection:
            return [_attempt(connection, job) for job in jobs]

    @contextmanager
    def group(self) -> Iterator[Connection]:
        """A transaction that every `writing` of this thread joins, until the block ends."""
        outer = getattr(self._group, "connection", None)
        with self.writing() as connection:
            self._group.connection = connection
            try:
                yield connection
            finally:
                self._group.connection = outer

    def check_writes(self) -> None:
        """Make the kinds of write that play makes, leaving nothing behind, or raise why not."""
        row = {"id": secrets.token_hex(), "kind": "", "state": "", "stakeholders": ""}
        with self.writing() as connection:
            connection.execute(insert(tables).values(**row, version=0, changed_at=0))
            connection.execute(update(tables).filter_by(id=row["id"]).values(version=1))
            connection.execute(delete(tables).filter_by(id=row["id"]))

    def abandon(self) -> None:
        """Have every thread that is waiting for PostgreSQL give up, as the program is ending."""
        self._abandoned.set()

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _new_engine(self, url: URL) -> Engine:
        if self.is_sqlite:
            return sqlite.new_engine(url, on_disk=self.file is not None)
        try:
            from upcard.store import postgres
        except ImportError:
            raise StoreError(
                "PostgreSQL needs the extra 'postgres'. In the checkout, run: "
                ".venv/bin/pip install '.[postgres]'"
            ) from None
        return postgres.new_engine(url, self._abandoned)

    def _prepare(self) -> None:
        if self.file:
            with self._explained("open"):
                sqlite.check_not_cut_short(self.file)
                sqlite.create_if_missing(self.file)
        with self.reading() as connection:
            current = migrate.is_current(connection, self.where)
        if self.file:
            with self._explained("write to"):
                sqlite.use_write_ahead_log(self.engine)
        if not current:
            # With foreign keys on, rebuilding a SQLite table would delete its children's rows.
            with self.writing(foreign_keys=not self.file) as connection:
                migrate.upgrade(connection, self.where, self.file)

    def _commit(self, connection: Connection) -> None:
        try:
            connection.commit()
        except exc.DBAPIError as error:
            unsynced = getattr(error.orig, "sqlite_errorname", "") == "SQLITE_IOERR_FSYNC"
            if not (error.connection_invalidated or unsynced):
                raise
            raise Unconfirmed(
                f"{self.where} did not confirm the last change: {cause_of(error)}. "
                "It may have been stored, so look before you repeat it."
            ) from error

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (exc.SQLAlchemyError, sqlite3.Error, UnicodeDecodeError, OSError) as error:
            raise self._error_for(verb, error) from error

    def _error_for(self, verb: str, error: Exception) -> UpcardError:
        cause = cause_of(error)
        if isinstance(error, exc.IntegrityError) and "foreign key" in cause.lower():
            return NoSuchPlayer()  # A table is read before it is written to, and a player is not.
        lost = getattr(error, "connection_invalidated", False)
        passing = isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError)
        kind = Outage if lost or passing else StoreError
        return kind(f"Cannot {verb} {self.where}: {cause}. {self._cure(cause)}")

    def _cure(self, cause: str) -> str:
        if "full" in cause or "I/O" in cause or "space" in cause:
            return "Free some disk space and try again; nothing was lost."
        if not self.is_sqlite:
            return "Check the database's address and that it is running."
        if "locked" in cause:
            return "Close the program that holds it and try again."
        if "readonly" in cause or "unable to open" in cause or "denied" in cause:
            return "Make the folder writable, or choose another with --data."
        return f"It is damaged. {RESTORE}"


def data_folder(chosen: Path | None = None) -> Path:
    """Where things are kept: the chosen folder, or else the user's."""
    if chosen:
        return Path(os.path.expanduser(chosen))
    return platformdirs.user_data_path("upcard", appauthor=False)


def make_data_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
        raise StoreError(
            f"Cannot use {folder} as the data folder: {cause}. Choose another with --data."
        ) from None


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite":
        return url
    raise StoreError(
        "That is not a database URL that upcard can use. "
        "Write postgresql://user:password@host/name or sqlite:///file."
    )


def file_of(url: URL) -> Path | None:
    """The SQLite file that a URL names; None for PostgreSQL, and for a database in memory."""
    on_disk = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(os.path.realpath(str(url.database))) if on_disk else None


def _attempt(connection: Connection, job: Callable[[], _Result]) -> _Result | Exception:
    drafts = connection.info[_DRAFTS]
    before = dict(drafts)
    _SAVEPOINT.run(connection)
    try:
        return job()
    except Outage:
        raise
    except Exception as error:
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT job")
        drafts.clear()
        drafts.update(before)
        forget_held(connection)
        return error
