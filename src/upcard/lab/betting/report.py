"""The answer about a ramp: its bets in chips, its figures, and what they mean in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from upcard.lab.betting.performance import Profitability
from upcard.lab.betting.ramp import JudgedRamp, with_ramp
from upcard.lab.betting.stakes import Stakes
from upcard.lab.sampling.estimate import Estimate
from upcard.simulator.setup import Setup
from upcard.strategy.files.strategy_file import strategy_toml
from upcard.strategy.ramp import Ramp, off_limits

_ROOM = 1.2
"""A bankroll that would bear bets this much larger is worth a word."""


class Fit(StrEnum):
    """How a ramp was chosen."""

    OWN = "own"
    BEST_SCORE = "best-score"
    WITHIN_RISK = "within-risk"
    SAFEST = "safest"


@dataclass(frozen=True, eq=False, repr=False)
class RampReport:
    """What a ramp wins, and at what risk. Each figure has a `value` and an `error`."""

    fit: Fit
    judged: JudgedRamp
    stakes: Stakes
    seed: int

    @property
    def ramp(self) -> Ramp:
        """The bets, with the chips in a unit."""
        return replace(self.judged.ramp, unit=self.stakes.unit)

    @property
    def setup(self) -> Setup:
        return with_ramp(self.judged.setup, self.ramp)

    @property
    def win_per_hour(self) -> Estimate:
        return self.stakes.win_per_hour

    @property
    def risk_of_ruin(self) -> Estimate | None:
        return self.stakes.risk_of_ruin

    @property
    def score(self) -> Estimate | None:
        return self.judged.performance.score

    @property
    def n0(self) -> Estimate | None:
        return self.judged.performance.n0

    @property
    def is_too_risky(self) -> bool:
        risk = self.risk_of_ruin
        return risk is not None and risk.value > self.stakes.wanted_risk

    @property
    def summary(self) -> str:
        """Whether the ramp wins, and in what sense it is the best."""
        verdict, sit_out = self.judged.performance.verdict, self.judged.sit_out
        unclear = "within its error of zero. More rounds may settle it, but any edge is too small"
        if self.fit is Fit.OWN:
            return {
                Profitability.WINS: "Your ramp beats this game.",
                Profitability.UNCLEAR: f"Your ramp's win is {unclear} for a SCORE.",
                Profitability.LOSES: "Your ramp does not beat this game.",
            }[verdict]
        ramp = f"ramp of 1-{self.judged.spread}{', sitting out,' * sit_out}"
        risk = f"{100 * self.stakes.wanted_risk:.3g}% risk of ruin"
        if self.fit is Fit.SAFEST:
            return f"No {ramp} keeps this bankroll within a {risk}. This is the safest there is."
        if verdict is Profitability.UNCLEAR:
            return f"No {ramp} clearly beats this game: the best is {unclear} for a SCORE."
        if verdict is Profitability.LOSES:
            least = "Sit out every round." if sit_out else "These bets lose least."
            return f"No {ramp} beats this game. {least}"
        within = f" It wins the most an hour within a {risk}."
        is_within = self.fit is Fit.WITHIN_RISK and not self.is_too_risky
        return f"The best {ramp} beats this game.{within * is_within}"

    def warnings(self) -> Iterator[str]:
        stakes, ramp = self.stakes, self.ramp
        yield from off_limits(self.ramp, self.stakes.unit, self.setup.rules)
        if stakes.ideal_unit is None or stakes.bankroll_needed is None:
            return
        if self.is_too_risky:
            yield (
                "Your bankroll is too small for these bets. At the risk that you asked for, "
                f"they need {stakes.bankroll_needed.value:,.0f} chips."
            )
        elif stakes.unit >= stakes.largest_unit and stakes.ideal_unit >= _ROOM * stakes.unit:
            yield (
                f"The table's maximum holds the top bet to {ramp.top * stakes.unit:,}. "
                f"Your bankroll would bear {stakes.ideal_unit * ramp.top:,.0f}."
            )

    def plan(self) -> str:
        """The text of a plan file: the whole strategy, with its game and its unit."""
        return strategy_toml(self.setup.strategy, self.setup.rules)

    def record(self) -> dict[str, Any]:
        """The answer as `upcard lab ramp --json` prints it."""
        unit = self.stakes.unit
        return {
            "fit": str(self.fit),
            "summary": self.summary,
            "warnings": list(self.warnings()),
            **self.judged.record(),
            **self.stakes.record(),
            "bets": [step.record(unit) for step in self.judged.steps()],
            "by_count": [row.record(unit) for row in self.judged.by_count()],
            "seed": self.seed,
        }

    def __repr__(self) -> str:
        win = self.win_per_hour.value
        return f"<RampReport {self.ramp}, unit {self.stakes.unit}: {win:+.2f} an hour>"
