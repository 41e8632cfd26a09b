"""What a player's mistakes cost, and how many would wipe out the edge."""

import math
from dataclasses import dataclass, replace
from typing import Any

from upcard.game.errors import UpcardError
from upcard.lab.amounts import realistic_pace
from upcard.lab.bankroll.earnings import remark_on_money
from upcard.lab.betting.performance import Performance
from upcard.lab.betting.rounds import play_rounds
from upcard.lab.sampling.estimate import Estimate, fields
from upcard.lab.sampling.work_options import WorkOptions
from upcard.simulator.setup import Setup

USUAL_ROUNDS = 50_000_000
_PROBE = 0.05
"""The share of plays got wrong to measure a misplay's cost: about what wipes out a counter."""
_KINDS = ("play_errors", "count_errors", "deck_error")


@dataclass(frozen=True)
class Mistakes:
    """Money is in chips, or in units where no `unit` is known."""

    setup: Setup
    seed: int
    unit: float | None
    rounds_per_hour: int
    flawless: Performance
    probe: Performance
    with_errors: dict[str, Performance]
    """With each kind of error that the strategy has, alone, and with `all` of several."""

    def an_hour(self, ev: Estimate) -> Estimate:
        return ev.times((self.unit or 1) * self.rounds_per_hour)

    def cost(self, played: Performance) -> Estimate:
        """What some errors cost a round. The runs part ways at once, so they are independent."""
        ours, theirs = self.flawless.ev, played.ev
        return Estimate(ours.value - theirs.value, math.hypot(ours.error, theirs.error))

    @property
    def cost_of_a_misplay(self) -> Estimate:
        return self.cost(self.probe).times((self.unit or 1) / self.probe.misplays.value)

    @property
    def break_even(self) -> Estimate | None:
        """The misplays an hour that leave no edge. None if there is none to begin with."""
        edge, left, cost = self.flawless.ev, self.probe.ev, self.cost(self.probe)
        if not (edge.clearly_positive and cost.clearly_positive):
            return None
        error = math.hypot(edge.error * left.value, left.error * edge.value) / cost.value**2
        share = Estimate(edge.value / cost.value, error)
        return share.times(self.probe.misplays.value * self.rounds_per_hour)

    @property
    def break_even_share(self) -> Estimate | None:
        """The same, as a share of the decisions."""
        probed = self.probe.misplays.value * self.rounds_per_hour
        return self.break_even and self.break_even.times(_PROBE / probed)

    def record(self) -> dict[str, Any]:
        return {
            "bet": self.unit or 1,
            "rounds_per_hour": self.rounds_per_hour,
            **fields(
                win_per_hour=self.an_hour(self.flawless.ev),
                cost_of_a_mistake=self.cost_of_a_misplay,
                break_even_mistakes_per_hour=self.break_even,
                break_even_play_errors=self.break_even_share,
            ),
            "errors": [
                {
                    "kind": kind,
                    **fields(
                        win_per_hour=self.an_hour(played.ev),
                        cost_per_hour=self.an_hour(self.cost(played)),
                    ),
                }
                for kind, played in self.with_errors.items()
            ],
            "seed": self.seed,
        }


def price_mistakes(
    setup: Setup, unit: float | None, pace: int | None, rounds: int, work: WorkOptions
) -> Mistakes:
    """Play the strategy with no error, with misplays, and with each kind of its own errors."""
    flawless, unit = setup.strategy.without_errors(), unit or setup.strategy.ramp.unit
    remark_on_money(setup, unit, None)

    def played(stage: str, **errors: Any) -> Performance:
        erring = replace(setup, strategy=replace(flawless, **errors))
        return play_rounds(erring, rounds, work, stage).as_played()

    clean = played("Playing without a mistake")
    probe = played("Playing with misplays", play_errors=_PROBE)
    if not probe.misplays.value:
        raise UpcardError(
            f"This ramp hardly ever bets in {rounds:,} rounds. Start it at a lower count."
        )
    own = {kind: size for kind in _KINDS if (size := getattr(setup.strategy, kind))}
    runs = {kind: {kind: size} for kind, size in own.items()} | (
        {"all": own} if len(own) > 1 else {}
    )
    erring = {kind: played("Playing with your errors", **errors) for kind, errors in runs.items()}
    pace = pace or realistic_pace(clean.seats)
    return Mistakes(setup, work.seed, unit, pace, clean, probe, erring)
