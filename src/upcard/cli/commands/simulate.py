"""`upcard simulate`: play a strategy for very many rounds."""

import gc
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli import money_options as money
from upcard.cli.options import (
    GameOption,
    JsonOption,
    PrecisionOption,
    RoundsOption,
    RulesOption,
    SchedulerOption,
    SeedOption,
    SetOption,
    ThreadsOption,
    chosen_game,
    new_app,
)
from upcard.cli.output import check_outputs, draw, print_json, remark, write
from upcard.cli.strategy_options import Parts, strategy_flags
from upcard.game.errors import UpcardError
from upcard.game.text import printable
from upcard.lab.amounts import read_bankroll, read_pace, read_unit
from upcard.strategy.build import build_strategy

if TYPE_CHECKING:
    from upcard.lab.bankroll.earnings import Earnings
    from upcard.simulator.result import Simulation

app = new_app()

_INTERRUPTED = 130
_STDOUT = Path("-")


@app.command(
    epilog="Example: upcard simulate --game vegas-strip --count hi-lo "
    "--indices illustrious-18 --ramp 0:1,2:4,4:12 --rounds 1e9"
)
@strategy_flags()
def simulate(
    *,
    game_source: GameOption = None,
    rules_source: RulesOption = None,
    settings: SetOption = None,
    parts: Parts,
    player: Annotated[
        str | None,
        typer.Option(
            "--player",
            metavar="FILE:CLASS",
            help="Your own Python class, played by the plain engine.",
            rich_help_panel="Strategy",
        ),
    ] = None,
    spots: Annotated[int, typer.Option(metavar="N", help="The seats that you play.")] = 1,
    others: Annotated[
        int, typer.Option(metavar="N", help="Other players, who follow the basic chart.")
    ] = 0,
    bet: money.UnitOption = None,
    bankroll: money.BankrollOption = None,
    rounds_per_hour: money.PaceOption = "100",
    rounds: RoundsOption = None,
    precision: PrecisionOption = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table by count; - prints it.")
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw advantage and frequency by count: PNG, SVG, PDF."),
    ] = None,
) -> None:
    """Find what a chart, a count and a bet ramp win, by playing rounds: 1e8 unless told."""
    rules = chosen_game(game_source, rules_source, settings, parts["strategy"])
    if as_json and csv == _STDOUT:
        raise UpcardError("JSON and CSV cannot both be printed. Give --csv a file's name.")
    check_outputs(plot, None if csv == _STDOUT else csv)
    unit, chips, pace = read_unit(bet), read_bankroll(bankroll), read_pace(rounds_per_hour)
    built = build_strategy(rules, **parts)
    described: Parts = {"strategy": built} if player is None else parts
    if rules.side_bets:
        remark("Side bets are not simulated. `upcard side-bets` prices them exactly.")
    if plot and built.count is None:
        remark("The plot needs a count, so hi-lo is kept. It changes no bet or play.")
        described["count"] = "hi-lo"

    from upcard.terminal.simulation_progress import ProgressWatcher

    failure = None
    with ProgressWatcher() as watch:
        from upcard.simulator import simulate as simulator
        from upcard.simulator.player_file import player_from
        from upcard.solver.jit import on_compile

        try:
            with (
                on_compile(lambda: remark("Compiling, for the first run only...")),
                player_from(player) if player else nullcontext() as own_player,
            ):
                result = simulator.simulate(
                    rules,
                    **described,
                    player=own_player,
                    spots=spots,
                    others=others,
                    rounds=rounds,
                    precision=precision,
                    seed=seed,
                    threads=threads,
                    scheduler=scheduler,
                    progress=watch.progress,
                    cancel=watch.cancel,
                )
        except simulator.CutShort as error:
            result, failure = error.played, error

    from upcard.lab.bankroll.earnings import earnings_of

    earnings = earnings_of(result, unit, chips, pace)
    if as_json:
        print_json(result.record() | earnings.record())
    elif csv != _STDOUT:
        who = player or (built.chart and parts["strategy"]) or "the basic chart"
        _print_report(result, earnings, printable(who), own_player=player is not None)
    _write_files(result, csv, plot)
    if failure:
        raise failure
    if result.stopped:
        gc.freeze()  # Spares the exit a long walk through all of Numba's objects.
        raise typer.Exit(_INTERRUPTED)


def _print_report(
    result: "Simulation", earnings: "Earnings", who: str, *, own_player: bool
) -> None:
    from upcard.terminal.console import new_console
    from upcard.terminal.simulation import simulation_report

    new_console().print(simulation_report(result, earnings, who, own_player=own_player))


def _write_files(result: "Simulation", csv: Path | None, plot: Path | None) -> None:
    from upcard.simulator.by_count import count_csv

    if csv == _STDOUT:
        print(count_csv(result), end="")
    elif csv:
        write(count_csv(result), csv, csv=True)
    if plot and result.rounds:
        from upcard.plots.simulation import count_figure

        draw(count_figure(result), plot)
