"""Figures about bets: a ramp, a fan of bankrolls, and a ranking."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from upcard.lab.bankroll.risk import Risk
from upcard.lab.bankroll.ruin import random_paths
from upcard.lab.betting.report import Fit, RampReport
from upcard.lab.captions import game_words
from upcard.lab.sampling.estimate import CLEAR, Estimate, ratio
from upcard.plots.palette import BAD, GOOD, INK, MUTED, SERIES
from upcard.plots.style import WHISKERS, bars, count_axis, new_figure, ranking, subtitle
from upcard.strategy.describe import count_kind

if TYPE_CHECKING:
    from upcard.lab.betting.compare import Ranked

_RARE = 0.002
_MOST_ROWS = 60


def ramp_figure(report: RampReport) -> Figure:
    played, setup, ramp = report.judged.judged_on, report.setup, report.ramp
    whose = {Fit.OWN: "Your", Fit.SAFEST: "The safest"}.get(report.fit, "The best")
    figure, (bet, advantage, frequency) = new_figure(
        f"{whose} ramp of 1-{report.judged.spread} for {setup.strategy.count}",
        rows=3,
        size=(8, 7.5),
    )
    (rounds, net, _), spots = played.sums_with(ramp), played.spots_with(ramp)
    subtitle(bet, game_words(setup.rules))
    shares = rounds.sum(axis=0) / max(rounds.sum(), 1)
    shown = np.flatnonzero(shares >= _RARE * min(1, 10 * shares.max()))
    counts = played.counts[shown].tolist()
    chips = report.stakes.unit * np.array([ramp.units(count) for count in counts])
    for hand in range(spots.max()):
        on_it = chips * (spots[shown] > hand)
        bet.bar(counts, on_it, bottom=hand * on_it, color=SERIES[0], edgecolor="white")
    evs, errors = np.array(
        [ratio(net[:, place], rounds[:, place] * spots[place]) for place in shown]
    ).T
    colours = [GOOD if ev > 0 else BAD for ev in evs]
    advantage.bar(counts, evs, yerr=CLEAR * errors, color=colours, error_kw={"elinewidth": 1})
    advantage.axhline(0, color=INK, linewidth=0.8)
    frequency.bar(counts, shares[shown], color=MUTED)
    bet.set_ylabel("Bet, in chips")
    advantage.set_ylabel(f"Advantage\n({WHISKERS})", fontsize="small")
    frequency.set_ylabel("Share of rounds")
    for axes in (advantage, frequency):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    count_axis(frequency, f"{count_kind(setup.strategy)} before the deal")
    figure.align_ylabels()
    return figure


def fan_figure(risk: Risk, seed: int) -> Figure:
    query, walk = risk.query, risk.walk
    paths = risk.played_out.paths if risk.played_out else random_paths(walk, query.trip, seed)
    hours = paths.rounds / query.rounds_per_hour
    figure, (axes,) = new_figure(f"What may become of {risk.bankroll:,.0f} {query.money}")
    source = "played out card by card" if risk.played_out else "drawn at random"
    subtitle(
        axes,
        f"{walk.ev:+.4f} units a round, standard deviation {walk.sd:.2f}; "
        f"{len(paths.nets)} paths {source}",
    )

    def line(share: float) -> list[float]:
        nets = (walk.quantile(share, rounds) if rounds else 0 for rounds in paths.rounds)
        return [risk.bankroll + net * query.bet for net in nets]

    for tail, alpha, label in ((0.05, 0.15, "9 players in 10"), (0.25, 0.3, "half of them")):
        axes.fill_between(
            hours, line(tail), line(1 - tail), color=SERIES[0], alpha=alpha, lw=0, label=label
        )
    for nets in paths.nets:
        ruined = nets[-1] <= -walk.bankroll
        colour, alpha = (BAD, 0.9) if ruined else (MUTED, 0.45)
        axes.plot(hours, risk.bankroll + nets * query.bet, color=colour, alpha=alpha, lw=0.6)
    axes.plot(hours, line(0.5), color=SERIES[0], linewidth=2, label="the median")
    axes.axhline(risk.bankroll, color=INK, linewidth=0.8, linestyle="--")
    axes.set(xlabel="Hours", ylabel=f"Bankroll, in {query.money}", xlim=(0, hours[-1]))
    axes.set_ylim(bottom=max(0, axes.get_ylim()[0]))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.12g}"))
    axes.legend(frameon=False, loc="upper left")
    return figure


def ranking_figure(rows: Sequence["Ranked"]) -> Figure:
    from upcard.lab.betting.compare import game_legend, shared_traits

    shared, shown = shared_traits(rows), rows[:_MOST_ROWS]
    labels = [
        ", ".join(word for name, word in row.traits.items() if name not in shared) for row in shown
    ]
    figure, axes = ranking("SCORE, each with its best ramp", labels)
    common = "; ".join(f"{name}: {word}" for name, word in shared.items() if name != "Game")
    legend = game_legend(shown)
    figure.set_figheight(figure.get_figheight() + 0.2 * len(legend))
    subtitle(axes, "\n".join([*legend, common]).strip())
    scores = [row.best.performance.score for row in shown]
    bars(axes, [score or Estimate(0) for score in scores])
    for place, score in enumerate(scores):
        if score is None:
            axes.text(0, place, " no clear edge", color=BAD, va="center")
    axes.set_xlim(left=0)
    axes.set_xlabel(f"SCORE ({WHISKERS})")
    return figure
