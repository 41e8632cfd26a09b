"""The drill of basic strategy, or of the player's own chart."""

from collections import defaultdict

from upcard.coach.drills.hands import (
    BET,
    asked_words,
    dealt,
    every_situation,
    item_of,
    marks_of,
    real_cost,
    scene_of,
)
from upcard.coach.drills.problem import DrillSettings, Problem, ProblemSource
from upcard.coach.formatting import game_words, play_names
from upcard.coach.played import PlayedDecision
from upcard.coach.situation import Situation
from upcard.coach.standard import Lesson, counter_after, lesson, with_chart
from upcard.game.money import format_chips
from upcard.strategy.rows import Kind
from upcard.strategy.strategy import Strategy

_OBVIOUS = 0.1
_RARE = 0.2


class BasicStrategy(ProblemSource):
    def __init__(self, settings: DrillSettings) -> None:
        super().__init__(settings)
        self._situations: dict[str, list[Situation]] = defaultdict(list)
        for situation in every_situation(self.rules):
            self._situations[item_of(situation)].append(situation)
        self.items = {item: _weight(situations[0]) for item, situations in self._situations.items()}
        chart = "the basic chart" if self.strategy.chart is None else "your chart"
        self.intro = (
            f"Play each hand by {chart} for {game_words(self.rules)} rules. "
            f"The shoe is fresh, and costs are for a bet of {format_chips(BET)}."
        )

    def problem(self, item: str) -> Problem:
        situation = dealt(self.random.choice(self._situations[item]), self.random)
        key = marks_of(situation, self._taught(situation))
        return Problem(
            item,
            asked_words(situation),
            key,
            scene=scene_of(situation),
            names=play_names(situation),
        )

    def misplay(self, decision: PlayedDecision) -> tuple[str, float] | None:
        situation = decision.situation
        cost = real_cost(decision, self._taught(situation))
        if cost and self.strategy.indices:
            # Leaving the chart for one's own index is no misplay.
            own = with_chart(self.strategy, situation.rules)
            count = counter_after(own, situation.rules, decision.exposed).count
            cost *= lesson(situation, own, count).verb is not decision.action.verb
        return (item_of(situation), cost) if cost else None

    def _taught(self, situation: Situation) -> Lesson:
        return lesson(
            situation, with_chart(Strategy(chart=self.strategy.chart), situation.rules), 0
        )


def _weight(situation: Situation) -> float:
    """Hands that hardly anyone gets wrong come up less often."""
    row = situation.row
    highest = 17 if len(situation.dealer) == 1 else 20
    obvious = row.kind is Kind.HARD and not 8 <= row.number <= highest
    rare = len(situation.hand.cards) > 2 or row.free
    return (_OBVIOUS if obvious else 1) * (_RARE if rare else 1)
