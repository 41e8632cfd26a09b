"""The `upcard` command. It imports only the subcommand that is asked for."""

import importlib
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer

from upcard.cli import commands
from upcard.cli.help import App, Group
from upcard.cli.output import guarding_output, prepare_streams, remark
from upcard.game.errors import UpcardError
from upcard.game.remarks import listening
from upcard.game.text import nearest, printable, quote

_PANELS = {
    "Play": ("play", "tournament", "serve", "rules", "history", "replay", "verify"),
    "Improve": ("chart", "hand", "review", "drill"),
    "Analyse": ("edge", "simulate", "lab", "side-bets"),
    "Host": ("backup", "restore", "prune", "key"),
}
_PANEL_OF = {name: panel for panel, names in _PANELS.items() for name in names}


class _LazyGroup(Group):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_PANEL_OF)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _PANEL_OF:
            if ctx.resilient_parsing:
                return None
            meant = nearest(cmd_name, _PANEL_OF)
            raise UpcardError(f"{quote(cmd_name)} is not a command. Did you mean '{meant}'?")
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: Any = typer.main.get_command(module.app)
        command.name, command.rich_help_panel = cmd_name, _PANEL_OF[cmd_name]
        return command


app = App(_LazyGroup, add_completion=True)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("upcard", version("upcard"))
        raise typer.Exit


@app.callback(invoke_without_command=True, epilog="Example: upcard play")
def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Blackjack as the casino deals it, for play money, and all that can be computed about it."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main() -> None:
    """Run a command. Bad input is one message on standard error, and exit status 2."""
    prepare_streams()
    try:
        with listening(remark), guarding_output():
            app(prog_name="upcard")
    except UpcardError as error:
        with suppress(OSError):
            print("upcard:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
