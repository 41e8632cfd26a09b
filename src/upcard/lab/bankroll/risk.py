"""What may become of a bankroll: for life, and over so many hours."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from upcard.game.errors import UpcardError
from upcard.lab.amounts import (
    MOST_CHIPS,
    Amount,
    read_bankroll,
    read_number,
    read_risk,
    read_unit,
    realistic_pace,
)
from upcard.lab.bankroll import ruin
from upcard.lab.betting.performance import Profitability, n0, score
from upcard.lab.sampling.estimate import Estimate, fields, propagate

if TYPE_CHECKING:
    from upcard.simulator.setup import Setup

USUAL_RISK = 0.05
USUAL_HOURS = 100
_HOURS = (1, 10, 100, 1000)


class Horizon(NamedTuple):
    """The prospects after some hours. The nets are in chips. A ruined player is not ahead."""

    hours: float
    chance_ahead: Estimate
    risk_of_ruin: Estimate
    worst_5_percent: Estimate
    median: Estimate
    best_5_percent: Estimate


@dataclass(frozen=True)
class RiskQuery:
    """What the player asks about. `risk` is the risk of ruin that they accept."""

    unit: float | None
    """The chips in a unit. Without it, the bankroll and every answer are in units."""
    bankroll: float | None
    risk: float
    hours: float
    rounds_per_hour: int
    goal: float | None = None
    """A sum to win."""

    @classmethod
    def read(
        cls,
        unit: Amount | None,
        bankroll: Amount | None,
        risk: Amount,
        hours: Amount,
        rounds_per_hour: int,
        goal: Amount | None = None,
    ) -> Self:
        return cls(
            read_unit(unit),
            read_bankroll(bankroll),
            read_risk(risk),
            read_number(hours, "The length of a trip", 0.01, 1e6, "100"),
            rounds_per_hour,
            None if goal is None else read_number(goal, "The goal", 0.01, MOST_CHIPS, "500"),
        )

    @property
    def money(self) -> str:
        return "units" if self.unit is None else "chips"

    @property
    def bet(self) -> float:
        """One unit, in the `money` of the answers."""
        return self.unit or 1

    def rounds_in(self, hours: float) -> int:
        return max(1, round(hours * self.rounds_per_hour))

    @property
    def trip(self) -> int:
        return self.rounds_in(self.hours)


def read_round(ev: Amount | None, sd: Amount | None) -> tuple[Estimate, Estimate]:
    """The mean and the standard deviation of a round, as a user gives them."""
    if ev is None or sd is None:
        raise UpcardError(
            "A mean and a standard deviation go together. Give both, or else a strategy."
        )
    return (
        Estimate(read_number(ev, "The mean", -1000, 1000, "0.0136 or 1.36%")),
        Estimate(read_number(sd, "The standard deviation", 0.001, 100_000, "3.3")),
    )


@dataclass(frozen=True)
class Risk:
    """The answers, for a game that wins `ev` units a round, with standard deviation `sd`."""

    query: RiskQuery
    ev: Estimate
    sd: Estimate
    rounds: int = 0
    """How many simulated rounds `ev` and `sd` were measured on."""
    played_out: ruin.SimulatedBankrolls | None = None
    setup: "Setup | None" = None
    seed: int | None = None
    seats: float | None = None
    """The seats in use in an average round of the simulation."""
    departures: Estimate | None = None
    """How often a round ends with leaving the table, for a strategy that leaves."""

    @property
    def departures_per_hour(self) -> Estimate | None:
        return self.departures and self.departures.times(self.query.rounds_per_hour)

    @property
    def verdict(self) -> Profitability:
        return Profitability.of(self.ev)

    @property
    def n0(self) -> Estimate | None:
        return n0(self.ev, self.sd)

    @property
    def score(self) -> Estimate | None:
        return score(self.ev, self.sd)

    @property
    def win_per_hour(self) -> Estimate:
        return self.ev.times(self.query.bet * self.query.rounds_per_hour)

    @property
    def sd_per_hour(self) -> Estimate:
        return self.sd.times(self.query.bet * self.query.rounds_per_hour**0.5)

    @property
    def realistic_pace(self) -> int | None:
        return None if self.seats is None else realistic_pace(self.seats)

    @property
    def realistic_win_per_hour(self) -> Estimate | None:
        pace = self.realistic_pace
        return None if pace is None else self.ev.times(self.query.bet * pace)

    @property
    def chance_of_goal(self) -> Estimate | None:
        """The chance of winning the goal before ruin, with no limit of time."""
        if (goal := self.query.goal) is None:
            return None
        return self._of_walk(lambda walk: walk.chance_of_winning(goal / self.query.bet))

    @property
    def bankroll_needed(self) -> Estimate | None:
        needed = ruin.estimate_bankroll(self.ev, self.sd, self.query.risk)
        return needed and needed.times(self.query.bet)

    @cached_property
    def trip_bankroll_needed(self) -> Estimate:
        query = self.query
        return propagate(
            lambda ev, sd: ruin.trip_bankroll(ev, sd, query.risk, query.trip), self.ev, self.sd
        ).times(query.bet)

    @property
    def bankroll(self) -> float:
        """The player's, or else the one for the accepted risk: for life, if any is enough."""
        return self.query.bankroll or (self.bankroll_needed or self.trip_bankroll_needed).value

    @property
    def walk(self) -> ruin.Walk:
        """The bankroll as a random walk, in units."""
        return ruin.Walk(self.ev.value, self.sd.value, self.bankroll / self.query.bet)

    @property
    def risk_of_ruin(self) -> Estimate:
        return self._of_walk(ruin.Walk.risk)

    def after(self, hours: float) -> Horizon:
        rounds = self.query.rounds_in(hours)

        def net(share: float) -> Estimate:
            return self._of_walk(lambda walk: walk.quantile(share, rounds) * self.query.bet)

        return Horizon(
            hours,
            self._of_walk(lambda walk: walk.chance_above(0, rounds)),
            self._of_walk(lambda walk: walk.risk_within(rounds)),
            *map(net, (0.05, 0.5, 0.95)),
        )

    def horizons(self) -> list[Horizon]:
        return [self.after(hours) for hours in sorted({*_HOURS, self.query.hours})]

    def record(self) -> dict[str, Any]:
        query, trip, played = self.query, self.after(self.query.hours), self.played_out
        return {
            "verdict": str(self.verdict),
            "ev": self.ev.value,
            "standard_error": self.ev.error,
            "bet": query.bet,
            "bankroll": self.bankroll,
            "wanted_risk": query.risk,
            "hours": query.hours,
            "rounds_per_hour": query.rounds_per_hour,
            "realistic_rounds_per_hour": self.realistic_pace,
            "goal": query.goal,
            **fields(
                sd=self.sd,
                score=self.score,
                win_per_hour=self.win_per_hour,
                sd_per_hour=self.sd_per_hour,
                realistic_win_per_hour=self.realistic_win_per_hour,
                chance_of_goal=self.chance_of_goal,
                departures_per_hour=self.departures_per_hour,
                n0=self.n0,
                risk_of_ruin=self.risk_of_ruin,
                trip_risk_of_ruin=trip.risk_of_ruin,
                chance_ahead=trip.chance_ahead,
                bankroll_needed=self.bankroll_needed,
                trip_bankroll_needed=self.trip_bankroll_needed,
            ),
            "by_hours": [
                {"hours": hours, **fields(**dict(zip(Horizon._fields[1:], figures, strict=True)))}
                for hours, *figures in self.horizons()
            ],
            "played_out": played
            and {
                "bankrolls": played.bankrolls,
                **fields(trip_risk_of_ruin=played.ruined, chance_ahead=played.ahead),
            },
            **({} if self.seed is None else {"seed": self.seed}),
        }

    def _of_walk(self, figure: Callable[[ruin.Walk], float]) -> Estimate:
        units = self.walk.bankroll
        return propagate(lambda ev, sd: figure(ruin.Walk(ev, sd, units)), self.ev, self.sd)
