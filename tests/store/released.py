"""Release 1's populated database, in SQLite or copied into PostgreSQL."""

import json
import shutil
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, make_url, select, text

from tests.support import DATA
from upcard.store import migrate

RELEASE = DATA / "released" / "0.1.0"
BROWSER = json.loads((RELEASE / "table.json").read_text(encoding="utf-8"))
_KEPT_FOR_MINUTES = ("steps", "presence", "pulse")


def rows_of(url):
    """Every table's rows, parents first, read without upcard's help."""
    engine, found = _engine(url), MetaData()
    with engine.connect() as connection:
        found.reflect(connection)
        rows = {
            table.name: [
                row._asdict()
                for row in connection.execute(select(table).order_by(*table.primary_key))
            ]
            for table in found.sorted_tables
            if table.name not in _KEPT_FOR_MINUTES
        }
    engine.dispose()
    return rows


def fill_as_release_1(url, scratch):
    if url.startswith("sqlite"):
        shutil.copyfile(RELEASE / "upcard.sqlite", make_url(url).database)
        return
    copy = shutil.copyfile(RELEASE / "upcard.sqlite", scratch / "release.sqlite")
    engine, made = _engine(url), MetaData()
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(migrate.__file__).parent / "migrations"))
        command.upgrade(config, "0001")
        made.reflect(connection)
        for name, rows in rows_of(f"sqlite:///{copy}").items():
            if name != "alembic_version":
                connection.execute(insert(made.tables[name]), rows)
        for name in ("rounds", "ledger", "drill_answers"):
            connection.execute(text(f"SELECT setval('{name}_id_seq', max(id)) FROM {name}"))
    engine.dispose()


def _engine(url):
    return create_engine(url.replace("postgresql://", "postgresql+psycopg://"))
