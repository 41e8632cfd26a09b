"""`upcard backup`: all that is stored, as one file."""

from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.database_options import DatabaseOption, sqlite_file
from upcard.cli.options import DataOption, JsonOption, new_app
from upcard.cli.output import print_json
from upcard.game.text import printable

app = new_app()


@app.command(epilog="Example: upcard backup friday.sqlite")
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The backup to write or replace.")],
    data: DataOption = None,
    database_url: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy all players, tables and history to one file. It is safe while the server runs."""
    from upcard.store.backups import back_up

    database = sqlite_file(context, data, database_url, "pg_dump")
    back_up(database, file)
    if as_json:
        print_json({"backup": str(file), "database": str(database)})
    else:
        print(printable(f"Backed up {database} to {file}."))
