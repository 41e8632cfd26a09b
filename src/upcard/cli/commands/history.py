"""`upcard history`: past rounds and totals, on screen or as a file."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.database_options import HistoryDatabaseOption
from upcard.cli.options import AsciiOption, DataOption, new_app
from upcard.cli.output import check_outputs, write
from upcard.game.errors import UpcardError
from upcard.game.text import nearest, quote

if TYPE_CHECKING:
    from upcard.store.database import Database
    from upcard.store.players import StoredPlayer

_SHOWN, _MOST_SHOWN = 15, 2_000

app = new_app()


class HistoryFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


_BY_SUFFIX = {
    ".csv": HistoryFormat.CSV,
    ".jsonl": HistoryFormat.JSONL,
    ".json": HistoryFormat.JSONL,
}


@app.command(epilog="Example: upcard history --name Ann --output rounds.jsonl")
def history(
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--name",
            metavar="NAME",
            help="Whose history. May be repeated. By default, all who played in the terminal, "
            "or on PostgreSQL everyone.",
        ),
    ] = None,
    last: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=10**9,
            help=f"Only the last N lines. By default {_SHOWN} on screen, and all in an export.",
        ),
    ] = None,
    kind: Annotated[
        HistoryFormat | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="jsonl is scripted rounds. By default a table, or as --output is named.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Export to this file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
    data: DataOption = None,
    database_url: HistoryDatabaseOption = None,
    ascii_only: AsciiOption = False,
) -> None:
    """Past rounds and totals, or an export of them as CSV or as scripted rounds to replay."""
    from upcard.store.database import Database
    from upcard.table.history import entries
    from upcard.terminal.history_export import write_csv, write_scripts

    kind = _format(kind, output, as_json)
    if kind is HistoryFormat.TABLE and last and last > _MOST_SHOWN:
        raise UpcardError(
            f"The screen shows up to {_MOST_SHOWN:,} lines. For more, add --format csv."
        )
    check_outputs(None, output)
    with Database.existing(data, database_url) as database:
        players = _players(database, names)
        if kind is HistoryFormat.TABLE:
            _show(database, players, last or _SHOWN, ascii_only)
            return
        found = entries(database, [player.id for player in players], last)
        text = io.StringIO()
        file = text if output else sys.stdout
        if kind is HistoryFormat.CSV:
            write_csv(found, {player.id: player.name for player in players}, file)
        else:
            write_scripts(found, file)
    if output:
        write(text.getvalue(), output, csv=kind is HistoryFormat.CSV)


def _format(kind: HistoryFormat | None, output: Path | None, as_json: bool) -> HistoryFormat:
    if as_json and kind not in (None, HistoryFormat.JSONL):
        raise UpcardError(f"--json and --format {kind} contradict each other. Keep one.")
    kind = HistoryFormat.JSONL if as_json else kind
    if output is None:
        return kind or HistoryFormat.TABLE
    kind = kind or _BY_SUFFIX.get(output.suffix.lower(), HistoryFormat.TABLE)
    if kind is HistoryFormat.TABLE:
        raise UpcardError("An export is csv or jsonl. End the file's name so, or add --format.")
    return kind


def _players(database: "Database", names: list[str] | None) -> list["StoredPlayer"]:
    from upcard.store.players import local_players, named, online_players

    local = local_players(database)
    if not names:
        return local if database.is_sqlite else local + online_players(database)
    online, chosen = online_players(database), []
    for name in names:
        found = named(local, name) or named(online, name)
        if not found:
            known = [player.name for player in local + online]
            cure = (
                f"Did you mean {quote(nearest(name, known))}?" if known else "Play a round first."
            )
            raise UpcardError(f"Nobody called {quote(name)} has played here. {cure}")
        chosen += found
    return list(dict.fromkeys(chosen))


def _show(database: "Database", players: list["StoredPlayer"], last: int, ascii_only: bool) -> None:
    from upcard.table.history import entries, totals
    from upcard.terminal.console import new_console
    from upcard.terminal.history import rounds_view, totals_view
    from upcard.terminal.play.theme import theme_for

    console = new_console()
    names = {player.id: player.name for player in players}
    theme = theme_for(console.encoding, ascii_only=ascii_only)
    rounds = rounds_view(entries(database, list(names), last), names, theme)
    console.print(rounds if rounds.row_count else "No rounds yet. Start with: upcard play")
    if players:
        console.line()
        console.print(totals_view((player, totals(database, player.id)) for player in players))
