"""The index plays for a count and a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from upcard.game.remarks import remark
from upcard.lab.betting.ramp import fit_curve, with_ramp
from upcard.lab.indices.deviations import Deviations, check_index_plays
from upcard.lab.indices.gains import GainsByCount, gains_by_count
from upcard.lab.indices.left_out import LeftOut, is_left_out
from upcard.lab.indices.reading import Index, read_indices
from upcard.lab.sampling.work_options import WorkOptions
from upcard.simulator.setup import Setup
from upcard.strategy.files.index_columns import COUNT_COLUMN
from upcard.strategy.files.indices_file import count_cell, indices_csv
from upcard.strategy.indices import IndexPlay

USUAL_STATES = 2000
_ROUNDS_A_STATE = 15_000


@dataclass(frozen=True)
class IndexSet:
    setup: Setup
    """The game and the strategy, with the ramp that the gains are for."""
    states: int
    found: list[Index]
    """The greatest gain first."""
    top: int | None = None
    seed: int = 0
    risk_averse: bool = False
    """Whether each gain is less a charge for the variance that the play adds."""

    @property
    def kept(self) -> list[Index]:
        return self.found[: self.top]

    @property
    def plays(self) -> tuple[IndexPlay, ...]:
        return tuple(index.play for index in self.kept)

    @property
    def total_gain(self) -> float:
        """The sum of the gains of all the indices found, each measured alone."""
        return sum(index.gain.value for index in self.found)

    def csv(self) -> str:
        rows, count = [index.figures() for index in self.kept], self.setup.strategy.count
        assert count is not None
        columns = {
            name: ["" if row[name] is None else f"{row[name]:.3g}" for row in rows]
            for name in (rows[0] if rows else ())
        }
        return indices_csv(self.plays, {COUNT_COLUMN: [count_cell(count)] * len(rows)} | columns)

    def record(self) -> dict[str, Any]:
        return {
            "count": str(self.setup.strategy.count),
            "ramp": str(self.setup.strategy.ramp),
            "states": self.states,
            "indices": [index.record(self.setup.rules) for index in self.kept],
            "risk_averse": self.risk_averse,
            "seed": self.seed,
        }


def generate_indices(
    setup: Setup,
    states: int,
    work: WorkOptions,
    *,
    spread: int | None,
    top: int | None = None,
    risk_averse: bool = False,
    left_out: Sequence[LeftOut] = (),
) -> IndexSet:
    """The indices, ranked by gain with the best ramp of `spread`, or else the strategy's."""
    check_index_plays(setup.rules)
    setup = replace(setup, strategy=replace(setup.strategy.without_errors(), indices=()))
    if spread is not None or risk_averse:
        curve = fit_curve(setup, states * _ROUNDS_A_STATE, work.reseeded("indices"))
        setup = setup if spread is None else with_ramp(setup, curve.best_ramp(spread))
    assert setup.strategy.chart is not None
    by_count = gains_by_count(setup, Deviations(setup.rules, setup.strategy.chart), states, work)

    def read(gains: GainsByCount) -> IndexSet:
        found = [
            one for one in read_indices(gains, work.seed) if not is_left_out(one.play, left_out)
        ]
        return IndexSet(setup, states, found, top, work.seed)

    usual = read(by_count)
    if not risk_averse:
        return usual
    bets = np.array([setup.strategy.ramp.units(count) for count in curve.counts.tolist()])
    ev, variance = map(float, curve.moments(bets))
    if (ev := ev + sum(index.gain.value for index in usual.kept)) <= 0:
        remark(
            "These bets have no edge, so there is nothing to weigh a risk against. "
            "The indices are the usual ones, which seek the best mean."
        )
        return usual
    # SCORE is greatest when risk is priced for the bankroll whose Kelly bets these are.
    return replace(read(by_count.less_risk(variance / ev)), risk_averse=True)
