"""`--database`, and how the host's commands choose between it and `--data`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.game.errors import UpcardError
from upcard.game.remarks import remark

if TYPE_CHECKING:
    from upcard.store.database import Database

_HELP = "A PostgreSQL URL, in place of SQLite in the data folder."

DatabaseOption = Annotated[
    str | None, typer.Option("--database", metavar="URL", envvar="UPCARD_DATABASE", help=_HELP)
]
# The terminal's games are always in the data folder, so the server's variable must not hide them.
HistoryDatabaseOption = Annotated[str | None, typer.Option("--database", metavar="URL", help=_HELP)]


def existing_database(context: typer.Context, data: Path | None, url: str | None) -> "Database":
    from upcard.store.database import Database

    database = Database.existing(data, _unambiguous(context, url))
    if database.is_sqlite and not database.file:
        remark("There is no database in that place. If you expected one, check its name.")
    return database


def sqlite_file(context: typer.Context, data: Path | None, url: str | None, tool: str) -> Path:
    """The database's file. PostgreSQL has none, so the user is sent to its own `tool`."""
    from upcard.store.database import FILE_NAME, data_folder, file_of, read_url

    url = _unambiguous(context, url)
    file = file_of(read_url(url)) if url else data_folder(data) / FILE_NAME
    if file is None:
        raise UpcardError(f"This command is for SQLite. For PostgreSQL, use its own {tool}.")
    return Path(os.path.realpath(file))


def variable_hides_folder(context: typer.Context, url: str | None) -> bool:
    """Whether `--data` was typed while only UPCARD_DATABASE names a database."""
    sources = (context.get_parameter_source(name) for name in ("data", "database_url"))
    typed_data, typed_url = (bool(each and each.name == "COMMANDLINE") for each in sources)
    return bool(url) and typed_data and not typed_url


def _unambiguous(context: typer.Context, url: str | None) -> str | None:
    """A server would use the variable, but to pass over a folder that was typed could lose data."""
    if variable_hides_folder(context, url):
        raise UpcardError(
            "UPCARD_DATABASE names a database and --data names a folder. A server would use the "
            "database. Leave out --data to use it too, or unset UPCARD_DATABASE to use the folder."
        )
    return url
