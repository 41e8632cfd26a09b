"""A simulation's result on the screen."""

import math
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from upcard.game.text import plural
from upcard.lab.bankroll.earnings import Earnings
from upcard.lab.betting.performance import n0, score
from upcard.lab.captions import figure_words, game_words, strategy_words
from upcard.simulator.by_count import count_name, folded_rows
from upcard.simulator.result import Simulation
from upcard.terminal.figures import value_table
from upcard.terminal.lab.parts import chance, facts, win_rates

_BAR_WIDTH = 16
_ALWAYS_SHOWN = ("wins", "pushes", "losses", "naturals", "doubles", "splits")


def simulation_report(
    result: Simulation, earnings: Earnings, chart: str, *, own_player: bool
) -> RenderableType:
    """`chart` says in a few words who or what plays."""
    if not result.rounds:
        return Text("Stopped before any round was played.")
    # The answer comes last, so that a long table does not push it off the screen.
    parts = [_heading(result, chart), ""]
    if result.by_true_count:
        parts += [_by_count(result, show_bets=not own_player), ""]
    return Group(*parts, _figures(result, earnings), "", Text(result.verdict, "bold"))


def _heading(result: Simulation, chart: str) -> RenderableType:
    played = f"{plural(result.rounds, 'round')} in {result.seconds:.1f} s, seed {result.seed}"
    return facts(
        [
            ("Game", game_words(result.setup.rules)),
            ("Strategy", ", ".join([chart, *strategy_words(result.setup)])),
            ("Played", Text.assemble(played, (" (stopped early)" * result.stopped, "yellow"))),
        ]
    )


def _figures(result: Simulation, earnings: Earnings) -> Table:
    error = result.standard_error
    places = _places(error)
    rows: list[tuple[str, str | Text]] = [
        ("Value a round", _value(result.ev, error).append(" of a unit"))
    ]
    if math.isfinite(error):
        low, high = result.interval
        interval = f"{low:+.{places}%} to {high:+.{places}%}"
        rows.append(("95% interval", f"{interval} (each ± is one standard error)"))
    if result.tally.staked and result.average_bet != 1:
        per_unit = _value(result.ev_per_unit_bet, result.standard_error_per_unit_bet)
        bet = f"{result.average_bet:.3f} units a round"
        if result.share_played < 1:
            bet += f", playing {result.share_played:.1%} of the rounds"
        rows += [("Value per unit bet", per_unit), ("Average bet", bet)]
    rows.append(("Win rate", f"{result.win_rate_per_100:+.{places}f} units per 100 rounds"))
    if math.isfinite(result.sd):
        rows.append(("Standard deviation", f"{result.sd:.3f} units a round"))
    rows += _for_a_counter(result, earnings)
    if result.tally.played:
        shares = [
            f"{event} {share:.2%}"
            for event, share in result.frequencies.items()
            if share or event in _ALWAYS_SHOWN
        ]
        lines = zip(("Results", "Hands", ""), (shares[:3], shares[3:6], shares[6:]), strict=True)
        rows += [(title, ", ".join(line)) for title, line in lines if line]
    return facts(rows)


def _for_a_counter(result: Simulation, earnings: Earnings) -> Iterator[tuple[str, str | Text]]:
    pace = earnings.rounds_per_hour
    if math.isfinite(result.covariance):
        yield "Covariance", f"{result.covariance:.3f} between two hands of one unit"
    if math.isfinite(result.n0) and earnings.ev.clearly_positive:
        yield "SCORE", figure_words(score(earnings.ev, earnings.sd))
        yield "N0", f"{figure_words(n0(earnings.ev, earnings.sd))} rounds"
    if (win := earnings.win_per_hour) and earnings.unit:
        realistic = earnings.realistic_win_per_hour, earnings.realistic_pace
        rates = win_rates(win, pace, *realistic, "chips")
        yield from ((title and "In chips", text) for title, text in rates)
    if earnings.risk_of_ruin:
        money = "chips" if earnings.unit else "units"
        yield (
            "Risk of ruin",
            f"{chance(earnings.risk_of_ruin)} with {earnings.bankroll:,.0f} {money}",
        )
    for title, times in (("Departures", result.departures), ("Misplays", result.misplays)):
        if times:
            yield title, f"{times / result.rounds * pace:,.2f} an hour, at {plural(pace, 'round')}"


def _places(error: float) -> int:
    """The decimals of a percentage that show two digits of its error."""
    return max(0, -1 - math.floor(math.log10(error))) if error > 0 else 2


def _value(value: float, error: float) -> Text:
    places = _places(error)
    shown = Text.assemble((f"{value:+.{places}%}", f"bold {_colour(value)}"))
    return shown.append(f" ± {error:.{places}%}" if math.isfinite(error) else "")


def _colour(value: float) -> str:
    return "green" if value > 0 else "red"


def _by_count(result: Simulation, *, show_bets: bool) -> Table:
    ramp = result.setup.strategy.ramp
    bets = show_bets and not ramp.is_flat
    table = value_table()
    for title in (count_name(result), *["Bet"] * bets, "Advantage", "± error", "Frequency"):
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column(style="dim", no_wrap=True, overflow="crop")
    rows = folded_rows(result)
    tallest = max(row.frequency for _, row in rows)
    for label, row in rows:
        table.add_row(
            label,
            *[ramp.bet_text(row.true_count) if ramp.units(row.true_count) else "out"] * bets,
            Text(f"{row.ev:+.2%}", _colour(row.ev)),
            "" if row.standard_error is None else f"{row.standard_error:.2%}",
            f"{row.frequency:.2%}",
            "▇" * round(_BAR_WIDTH * row.frequency / tallest),
        )
    return table
