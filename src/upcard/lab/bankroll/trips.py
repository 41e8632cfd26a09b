"""A strategy's risk: the formulas at its simulated figures, beside bankrolls played out."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from upcard.compiler.arrays import Floats, Ints
from upcard.game.errors import UpcardError
from upcard.game.money import CHIP
from upcard.lab.amounts import realistic_pace
from upcard.lab.bankroll.risk import Risk, RiskQuery
from upcard.lab.bankroll.ruin import PATHS, POINTS, Paths, SimulatedBankrolls
from upcard.lab.betting.ramp import with_ramp
from upcard.lab.betting.rounds import play_rounds
from upcard.lab.sampling.estimate import Estimate
from upcard.lab.sampling.work_options import WorkOptions
from upcard.simulator.blocks import traced_rounds
from upcard.simulator.setup import Setup

USUAL_ROUNDS = 200_000_000
_MOST_BANKROLLS = 4000
_PLAYED_OUT_SHARE = 4
_LONGEST_PLAYED = 5_000_000


def risk_of_strategy(
    setup: Setup, query: RiskQuery, rounds: int, work: WorkOptions, *, realistic: bool = False
) -> Risk:
    """The risk at the strategy's simulated figures, with simulated trips if enough of them fit.

    If `realistic`, the table's own pace replaces the query's.
    """
    played = play_rounds(setup, rounds, work, "Playing rounds").as_played()
    if not played.sd.value > played.sd.error:
        raise UpcardError(
            f"This ramp hardly ever bets in {rounds:,} rounds. Start it at a lower count."
        )
    if realistic:
        query = replace(query, rounds_per_hour=realistic_pace(played.seats))
    in_units = with_ramp(setup, replace(setup.strategy.ramp, unit=None))  # The query has the unit.
    risk = Risk(query, played.ev, played.sd, rounds, None, in_units, work.seed, played.seats)
    if played.departures.value:
        risk = replace(risk, departures=played.departures)
    bankrolls = min(_MOST_BANKROLLS, rounds // _PLAYED_OUT_SHARE // query.trip)
    if bankrolls < PATHS or query.trip > _LONGEST_PLAYED:
        return risk
    trips = work.reseeded("trips")
    return replace(
        risk, played_out=play_bankrolls(setup, risk.walk.bankroll, query.trip, bankrolls, trips)
    )


def play_bankrolls(
    setup: Setup, bankroll: float, rounds: int, bankrolls: int, work: WorkOptions
) -> SimulatedBankrolls:
    """Simulate `bankrolls` players, who each stop after `rounds` or on losing `bankroll` units."""
    points = np.unique(np.linspace(0, rounds, POINTS).round().astype(np.int64))
    ruined, ahead, paths = 0, 0, list[Floats]()
    for done, wins in zip(range(1, bankrolls + 1), _trips(setup, rounds, work.seed), strict=False):
        net = np.insert(wins.cumsum(), 0, 0)
        broke = net <= -bankroll * CHIP
        ruined += bool(broke.any())
        ahead += bool(net[-1] > 0 and not broke.any())
        if len(paths) < PATHS:
            paths.append(np.where(broke.cumsum(), -bankroll, net / CHIP)[points])
        work.progress("Playing bankrolls", done, bankrolls)
    shown = Paths(points.astype(float), np.array(paths))
    return SimulatedBankrolls(bankrolls, _share(ruined, bankrolls), _share(ahead, bankrolls), shown)


def _trips(setup: Setup, rounds: int, seed: int) -> Iterator[Ints]:
    """An endless series of trips, each an array of its rounds' wins in hundredths of a unit."""
    waiting = np.zeros(0, np.int64)
    for trace in traced_rounds(setup, seed):
        waiting = np.concatenate([waiting, trace["bet"].astype(np.int64) * trace["net"]])
        while len(waiting) >= rounds:
            yield waiting[:rounds]
            waiting = waiting[rounds:]


def _share(cases: int, of: int) -> Estimate:
    # Pulled towards a half, so that none out of a few is not given an error of nothing.
    cautious = (cases + 1) / (of + 2)
    return Estimate(cases / of, math.sqrt(cautious * (1 - cautious) / of))
