"""Bringing a database up to this version's format, and refusing one that is not ours to touch."""

from contextlib import nullcontext
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from upcard.store.errors import InUse, StoreError, newer_format
from upcard.store.schema import REVISIONS
from upcard.store.sqlite import file_claim

SERVER_LOCK = "hashtext('server')"
"""PostgreSQL's advisory lock that running servers share. In release 1, one server held it alone."""


def is_current(connection: Connection, where: str) -> bool:
    """Whether the database needs no migration. It only reads, and does not import Alembic."""
    names = inspect(connection).get_table_names()
    revision = None
    if "alembic_version" in names:
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is None and names:
        raise StoreError(f"{where} holds data that is not upcard's. Choose an empty database.")
    if revision is not None and revision not in REVISIONS:
        raise newer_format(where)
    return revision == REVISIONS[-1]


def upgrade(connection: Connection, where: str, file: Path | None) -> None:
    """Migrate within the caller's transaction, which on SQLite must have foreign keys off."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        from upcard.store.postgres import allow_a_migration

        allow_a_migration(connection)
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('upcard migration'))"))
    if is_current(connection, where):
        return  # Another process has just done it.
    if _is_being_served(connection, file):
        raise InUse(
            f"An older version of upcard is serving {where}, which this one must first bring "
            "to its own format. Stop every server, and try again."
        )
    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    command.upgrade(config, "head")
    if connection.dialect.name == "sqlite" and connection.scalar(text("PRAGMA foreign_key_check")):
        raise StoreError(f"{where} is damaged, and was left as it is. Restore it from a backup.")


def _is_being_served(connection: Connection, file: Path | None) -> bool:
    if connection.dialect.name == "postgresql":
        return not connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({SERVER_LOCK})"))
    try:
        with file_claim(file, "server") if file else nullcontext():
            return False
    except InUse:
        return True
