"""`upcard drill`: practise the chart and the count."""

from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import (
    DEFAULT_NAME,
    ERROR_FLAGS,
    AsciiOption,
    DataOption,
    GameOption,
    PlainOption,
    RulesOption,
    SeedOption,
    SetOption,
    chosen_game,
    new_app,
)
from upcard.cli.output import print_json
from upcard.cli.solving import solving
from upcard.cli.strategy_options import Parts, strategy_flags
from upcard.coach.drills.drill import NEED_THE_SOLVER, PACE
from upcard.coach.drills.problem import Topic, topic_named
from upcard.strategy.build import build_strategy

_SETS_OF_ONE, _SETS_OF_EACH = 40, 8
_HELP = "Practise the chart and the count. What you get wrong comes back.\n\n\b\n" + "\n".join(
    f"{topic:<15}{topic.about}" for topic in Topic
)

app = new_app()


@app.command(help=_HELP, epilog="Example: upcard drill running-count --pace 0.5")
@strategy_flags(
    without=("enter_at", "leave_below", "table_change", "max_rise", "max_fall", *ERROR_FLAGS)
)
def drill(
    *,
    which: Annotated[
        str | None,
        typer.Argument(
            metavar="DRILL",
            help="One of those above. By default, basic.",
            autocompletion=lambda: list(Topic),
        ),
    ] = None,
    questions: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=100_000, help="Stop after so many. Or quit with q."),
    ] = None,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long each card shows, from 0.1 to 10.")
    ] = PACE,
    progress: Annotated[
        bool, typer.Option("--progress", help="Show your accuracy and speed over time instead.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Show that progress as JSON.")] = False,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="Who practises.")
    ] = DEFAULT_NAME,
    game_source: GameOption = None,
    rules_source: RulesOption = None,
    settings: SetOption = None,
    seed: SeedOption = None,
    data: DataOption = None,
    parts: Parts,
    plain: PlainOption = False,
    ascii_only: AsciiOption = False,
) -> None:
    from upcard.coach.drills.scores import score
    from upcard.store.database import Database
    from upcard.store.players import local_player
    from upcard.table.drilling import answer_drill, start_drill
    from upcard.terminal.coach.drill_loop import run_drill
    from upcard.terminal.coach.drill_screen import open_drill_screen

    topic = None if which is None else topic_named(which)
    if progress or as_json:
        _show_progress(data, name, topic, as_json=as_json, ascii_only=ascii_only)
        return
    game = chosen_game(game_source, rules_source, settings, parts["strategy"])
    own = build_strategy(game, **parts)
    with Database.in_folder(data) as database:
        player = local_player(database, name)
        chosen = topic or Topic.BASIC
        with solving() if chosen in NEED_THE_SOLVER else nullcontext():
            session = start_drill(database, player.id, chosen, game, own, pace=pace, seed=seed)
        with open_drill_screen(plain=plain, ascii_only=ascii_only) as screen:
            if topic is None:
                screen.say(f"Other drills: {', '.join(list(Topic)[1:])}.", "dim")
            run_drill(
                screen, session, partial(answer_drill, database, player.id, session), questions
            )
    if session.attempts:
        with suppress(OSError):  # The terminal has hung up.
            print(f"\n{score(session.attempts).text} Add --progress to see it over time.")


def _show_progress(
    data: Path | None, name: str, topic: Topic | None, *, as_json: bool, ascii_only: bool
) -> None:
    from upcard.coach.drills.scores import over_time, scores_record
    from upcard.store.database import Database
    from upcard.store.drills import attempts
    from upcard.table.reviewing import player_named
    from upcard.terminal.coach.scores import scores_view
    from upcard.terminal.console import new_console
    from upcard.terminal.play.theme import theme_for

    with Database.existing(data) as database:
        player = player_named(database, name)
        scores = over_time(attempts(database, player.id, topic and [topic]) if player else ())
    if as_json:
        print_json({"progress": scores_record(scores)})
        return
    console = new_console()
    theme = theme_for(console.encoding, ascii_only=ascii_only)
    console.print(scores_view(scores, theme, _SETS_OF_ONE if topic else _SETS_OF_EACH))
