"""A simulation's result in money: the win an hour, and the risk to a bankroll."""

import math
from dataclasses import dataclass
from typing import Any

from upcard.game.remarks import remark
from upcard.lab.amounts import realistic_pace
from upcard.lab.sampling.estimate import Estimate, fields, propagate
from upcard.simulator.result import Simulation
from upcard.simulator.setup import Setup
from upcard.strategy.ramp import off_limits


@dataclass(frozen=True)
class Earnings:
    """`ev` and `sd` are units a round. Without a `unit`, the bankroll is in units."""

    ev: Estimate
    sd: Estimate
    unit: float | None
    bankroll: float | None
    rounds_per_hour: int
    realistic_pace: int
    departures: float
    """For each round."""

    @property
    def win_per_hour(self) -> Estimate | None:
        return self._win_in(self.rounds_per_hour)

    @property
    def realistic_win_per_hour(self) -> Estimate | None:
        return self._win_in(self.realistic_pace)

    @property
    def sd_per_hour(self) -> Estimate | None:
        if self.unit is None or not self._is_measured:
            return None
        return self.sd.times(self.unit * math.sqrt(self.rounds_per_hour))

    @property
    def risk_of_ruin(self) -> Estimate | None:
        if self.bankroll is None or not self._is_measured:
            return None
        from upcard.lab.bankroll.ruin import Walk  # SciPy is slow to load.

        units = self.bankroll / (self.unit or 1)
        return propagate(lambda ev: Walk(ev, self.sd.value, units).risk(), self.ev)

    def record(self) -> dict[str, Any]:
        """The keys that `simulate` adds to its JSON, each only where it has a meaning."""
        leaving = {"departures_per_hour": self.departures * self.rounds_per_hour}
        leaving = leaving if self.departures else {}
        if self.unit is None and self.bankroll is None:
            return leaving
        return {
            **leaving,
            "bet": self.unit,
            "bankroll": self.bankroll,
            "rounds_per_hour": self.rounds_per_hour,
            "realistic_rounds_per_hour": self.realistic_pace,
            **fields(
                win_per_hour=self.win_per_hour,
                sd_per_hour=self.sd_per_hour,
                realistic_win_per_hour=self.realistic_win_per_hour,
                risk_of_ruin=self.risk_of_ruin,
            ),
        }

    @property
    def _is_measured(self) -> bool:
        return self.sd.value > 0

    def _win_in(self, rounds: int) -> Estimate | None:
        return self.ev.times(self.unit * rounds) if self.unit and self._is_measured else None


def earnings_of(
    result: Simulation, unit: float | None, bankroll: float | None, pace: int | None
) -> Earnings:
    """The earnings with this unit, or else the ramp's, and at this pace, or else the table's."""
    setup = result.setup
    unit = unit or setup.strategy.ramp.unit
    remark_on_money(setup, unit, bankroll)
    hands = sum(result.tally.events.get(event, 0) for event in ("wins", "pushes", "losses"))
    stand_ins = (result.rounds - result.tally.played) * (not setup.others)
    realistic = realistic_pace(setup.others + (hands + stand_ins) / max(result.rounds, 1))
    ev, sd = Estimate(result.ev, result.standard_error), Estimate(result.sd)
    departures = result.departures / max(result.rounds, 1)
    return Earnings(ev, sd, unit, bankroll, pace or realistic, realistic, departures)


def remark_on_money(setup: Setup, unit: float | None, bankroll: float | None) -> None:
    """Say so if the bankroll is taken as units, the unit is replaced, or a bet is off limits."""
    rules, ramp = setup.rules, setup.strategy.ramp
    if unit is not None and ramp.unit not in (None, unit):
        remark(f"A unit of {unit:,g} chips replaces the ramp's own, of {ramp.unit:,}.")
    if unit is None and bankroll is not None:
        remark(
            f"No unit is known, so the bankroll is taken as {bankroll:,.0f} units. "
            "If it is in chips, give the bet of one unit too."
        )
    elif unit is not None:
        for warning in off_limits(ramp, unit, rules):
            remark(warning)
