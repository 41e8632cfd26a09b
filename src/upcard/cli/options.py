"""The flags that mean the same in every command."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from upcard.cli.help import App
from upcard.game.errors import UpcardError
from upcard.game.load import load_game, with_settings
from upcard.game.presets import PRESETS
from upcard.game.remarks import collected, remark
from upcard.game.rules import Rules
from upcard.game.shorthand.reading import FOR_THE_USUAL_GAME

MAX_GAMES = 50
DEFAULT_NAME = "Player"
ERROR_FLAGS = ("play_errors", "count_errors", "deck_error")
"""The flags of a strategy that only a simulated player needs."""

_GAME_HELP = 'A preset, a TOML file, or a game as players write it: "6D H17 DAS LS".'
_RULES_HELP = "The older form of --game: its words change the classic game, not the usual one."


def new_app() -> typer.Typer:
    """The Typer app of one command's module."""
    return App()


def _presets(incomplete: str) -> list[str]:
    return [name for name in PRESETS if name.startswith(incomplete)]


def _game_flag(flag: str, text: str) -> Any:
    return typer.Option(flag, metavar="GAME", help=text, autocompletion=_presets)


GameOption = Annotated[str | None, _game_flag("--game", _GAME_HELP)]
RulesOption = Annotated[str | None, _game_flag("--rules", _RULES_HELP)]
ManyGamesOption = Annotated[
    list[str] | None, _game_flag("--game", f"{_GAME_HELP} Repeat to compare.")
]
ManyRulesOption = Annotated[list[str] | None, _game_flag("--rules", _RULES_HELP)]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule option. May be repeated."),
]
SeedOption = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", min=0, max=2**63 - 1, help="Make the run repeat."),
]
DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="UPCARD_DATA",
        help="Where bankrolls and history are kept. By default, your data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
RemovedOption = Annotated[
    str, typer.Option("--removed", metavar="RANKS", help="Ranks gone from the shoe, such as 55T.")
]


def _run_flag(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="The run")


RoundsOption = Annotated[
    str | None, _run_flag("--rounds", "N", "How many rounds to play, such as 1e9 or 50M.")
]
PrecisionOption = Annotated[
    str | None,
    _run_flag(
        "--precision", "ERROR", "Play until the standard error is this small, such as 0.01%."
    ),
]
ThreadsOption = Annotated[
    int | None, _run_flag("--threads", "N", "Default: one a core. The result is the same with any.")
]
SchedulerOption = Annotated[
    str | None,
    _run_flag("--scheduler", "ADDRESS", "Run on a Dask cluster, such as tcp://127.0.0.1:8786."),
]


def _screen_flag(flag: str, text: str) -> Any:
    return typer.Option(flag, help=text, rich_help_panel="Screen")


FastOption = Annotated[bool, _screen_flag("--fast", "Deal without pauses.")]
PlainOption = Annotated[
    bool, _screen_flag("--plain", "Plain lines, as in a pipe. For screen readers.")
]
AsciiOption = Annotated[bool, _screen_flag("--ascii", "Draw with ASCII alone: no suit symbols.")]


def chosen_game(
    game: str | None, rules: str | None, settings: Iterable[str] | None, strategy: str | None = None
) -> Rules:
    """The game that `--game` or `--rules`, and `--set`, give. By default, the plan's or classic."""
    if game is not None and rules is not None:
        raise UpcardError("--game and --rules both name the game. Give --game alone.")
    if game is not None:
        return load_game(game, settings or ())
    if rules is not None:
        return _released_game(rules, settings or ())
    if strategy is not None:
        from upcard.strategy.files.strategy_file import plan_game

        if planned := plan_game(strategy):
            return with_settings(planned, settings or ())
    return load_game("classic", settings or ())


def chosen_games(
    games: Sequence[str] | None,
    rules: Sequence[str] | None,
    settings: Iterable[str] | None,
    strategy: str | None = None,
) -> list[tuple[str, Rules]]:
    """Each game to compare, with the text that named it: those of `--game`, then of `--rules`."""
    if len(games or ()) + len(rules or ()) > MAX_GAMES:
        raise UpcardError(f"At most {MAX_GAMES} games can be compared at once. Give fewer.")
    named = [(text, chosen_game(text, None, settings)) for text in games or ()]
    for text in rules or ():
        game = chosen_game(None, text, settings)
        # The same words may name another game under --game.
        named.append((text if dict(named).get(text, game) == game else f"classic {text}", game))
    return named or [("classic", chosen_game(None, None, settings, strategy))]


def _released_game(source: str, settings: Iterable[str]) -> Rules:
    """The game of `--rules`. Where the classic game was assumed, the remark names `--game` too."""
    with collected() as remarks:
        rules = load_game(source, settings, start="classic")
    for text in remarks:
        remark(text + " Or give the same words to --game." * (FOR_THE_USUAL_GAME in text))
    return rules
