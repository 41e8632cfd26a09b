"""`upcard prune`: deleting what is old and holds nothing."""

import typer

from upcard.cli.database_options import DatabaseOption, existing_database
from upcard.cli.options import DataOption, JsonOption, new_app
from upcard.cli.output import print_json
from upcard.game.text import plural

app = new_app()


@app.command(epilog="Example: upcard prune")
def prune(
    context: typer.Context,
    data: DataOption = None,
    database_url: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete tables, players and challenges over 30 days old that hold nothing."""
    from upcard.store import deleting

    with existing_database(context, data, database_url) as database:
        deleted = deleting.prune(database)
    if as_json:
        print_json(deleted)
    else:
        tables, players, challenges = (plural(deleted[kind], kind[:-1]) for kind in deleted)
        print(f"Deleted {tables}, {players} and {challenges}.")
