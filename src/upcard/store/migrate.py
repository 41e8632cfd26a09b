"""Bringing a database up to this version's format, and refusing one that is not ours to touch."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from upcard.store.errors import InUse, StoreError, newer_format
from upcard.store.schema import REVISIONS

SERVER_LOCK = "hashtext('server')"
"""The advisory lock that every running server holds: shared, or in release 1 alone."""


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


def upgrade(connection: Connection, where: str) -> None:
    """Migrate within the caller's transaction, which on SQLite must have foreign keys off."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        from upcard.store.postgres import allow_a_migration

        allow_a_migration(connection)
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('upcard migration'))"))
        if is_current(connection, where):
            return  # Another process has just done it.
        if not connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({SERVER_LOCK})")):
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
