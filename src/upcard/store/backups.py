"""Copying a SQLite database to one file, and putting such a copy back."""

import itertools
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from upcard.saving import replacing
from upcard.store import sqlite
from upcard.store.database import make_data_folder
from upcard.store.errors import InUse, StoreError, cause_of, newer_format
from upcard.store.schema import REVISIONS

_COMPANIONS = ("-wal", "-shm", "-journal")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def back_up(database: Path, backup: Path) -> None:
    """Copy the database as it is at one moment, while others go on writing. It is not migrated."""
    with _explained(f"back up {database}"):
        if not database.is_file():
            raise StoreError(f"There is no database at {database}. Name its folder with --data.")
        _check_apart(database, backup)
        if sqlite.beside(Path(os.path.realpath(backup)), "-wal").exists():
            raise StoreError(f"{backup} is a database that may be in use. Choose another name.")
        if backup.is_file() and backup.stat().st_size and not _is_backup(backup):
            raise StoreError(f"{backup} exists, and is not a backup. Choose another name.")
        with replacing(backup, private=True) as draft:
            if draft == backup:
                raise StoreError(f"A backup must be a file, and {backup} is not. Choose a name.")
            _copy_checked(database, "mode=rw", draft, "An earlier backup may still be whole.")


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Gives the file in which the old data is kept."""
    with _explained(f"restore {backup}"):
        if not backup.is_file():
            raise StoreError(f"There is no file {backup}. Name one that 'upcard backup' wrote.")
        _check_apart(database, backup)
        make_data_folder(database.parent)
        # A database that was copied by hand may have its last commits in a log beside it.
        has_log = sqlite.beside(backup.resolve(), "-wal").exists()
        with sqlite.file_claim(database, "server"), replacing(database, private=True) as draft:
            mode = "mode=ro" if has_log else "immutable=1"
            _copy_checked(backup, mode, draft, "Nothing was changed. Choose another backup.")
            _check_unused(database)
            return _keep(database)


def _check_apart(database: Path, backup: Path) -> None:
    own = [database, *(sqlite.beside(database, suffix) for suffix in _COMPANIONS)]
    same = backup.exists() and database.exists() and backup.samefile(database)
    if same or Path(os.path.realpath(backup)) in own:
        raise StoreError(f"{backup} is the database itself. Name another file.")


def _is_backup(file: Path) -> bool:
    uri = f"{file.resolve().as_uri()}?immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            return _has_our_tables(connection)
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return False
        raise


def _has_our_tables(connection: sqlite3.Connection) -> bool:
    tables = connection.execute("SELECT name FROM sqlite_master").fetchall()
    return {("alembic_version",), ("players",), ("ledger",)} <= set(tables)


def _copy_checked(source: Path, mode: str, draft: Path, cure: str) -> None:
    """Fill an empty file with a whole copy of `source`, which must be upcard's and undamaged."""
    damaged = StoreError(f"{source} is damaged, or is not upcard's database. {cure}")
    if sqlite.is_cut_short(source):
        raise damaged
    uri = f"{source.resolve().as_uri()}?{mode}"
    try:
        with (
            closing(sqlite3.connect(uri, uri=True, timeout=sqlite.WAIT_SECONDS)) as original,
            closing(sqlite3.connect(draft)) as copy,
        ):
            # The first read takes the snapshot, and fails if the file stays locked.
            original.execute("BEGIN")
            if not _has_our_tables(original):
                raise damaged
            copy.execute("PRAGMA journal_mode=OFF")
            original.backup(copy)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # So that it opens on a read-only disk.
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise damaged
            revision = copy.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            raise damaged from None
        raise
    if revision not in REVISIONS:
        raise newer_format(str(source)) if revision else damaged


def _check_unused(database: Path) -> None:
    """Fold the log into the database, which SQLite allows only if nothing else has it open."""
    if not database.exists() or sqlite.is_cut_short(database):
        return
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse(f"{database} is in use. Stop what has it open, and try again.") from None
        if not _is_damage(error):
            raise


def _keep(database: Path) -> Path | None:
    """Give the database a second name, and move to that name any log that it has left."""
    stem = f"{database.stem}-replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (f"{stem}{f'-{n}' * (n > 1)}{database.suffix}" for n in itertools.count(1))
    kept = next(path for path in map(database.with_name, names) if not path.exists())
    if database.exists():
        try:
            os.link(database, kept)
        except OSError:  # Some disks have no links.
            with replacing(kept, private=True) as draft:
                shutil.copyfile(database, draft)
    for suffix in _COMPANIONS:
        if (companion := sqlite.beside(database, suffix)).exists():
            companion.replace(sqlite.beside(kept, suffix))
    return kept if kept.exists() else None


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE


@contextmanager
def _explained(task: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(
            f"Cannot {task}: {cause_of(error)}. "
            "Check that the disk has space, and that both files may be read and written."
        ) from None
