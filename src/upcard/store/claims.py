"""Claims that one process holds at a time, and that end with it, even on `kill -9`."""

from contextlib import AbstractContextManager, nullcontext

from upcard.store.database import Database
from upcard.store.sqlite import file_claim


def claim(database: Database, name: str) -> AbstractContextManager[None]:
    """Hold `name` on a SQLite file for a block, or raise `InUse` at once.

    A claim is a courtesy that keeps two processes apart. Chips are safe without it. PostgreSQL is
    for sharing, so nothing is claimed there.
    """
    return file_claim(database.file, name) if database.file else nullcontext()
