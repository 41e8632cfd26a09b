"""The drills of turning a running count into a true count, and into a bet."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from upcard.coach.count_report import by_eye
from upcard.coach.drills.counting import deepest
from upcard.coach.drills.problem import DrillSettings, Number, Problem, ProblemSource
from upcard.game.errors import UpcardError
from upcard.game.remarks import remark
from upcard.game.rules import Rules
from upcard.game.text import plural
from upcard.strategy.count import HI_LO
from upcard.strategy.describe import count_kind, count_text
from upcard.strategy.ramp import Ramp, off_limits
from upcard.strategy.strategy import Strategy
from upcard.strategy.true_count import Rounding

USUAL_RAMP = Ramp.of({1: 1, 2: 2, 3: 4, 4: 6, 5: 8})
_FARTHEST_TRUE_COUNT = 7
_MOST_SURPRISE = 3
_MOST_EXTRA_ACES = 3
_ASKS_FOR_HANDS = 1 / 3
"""The share of the problems, on a ramp with hands, that ask for those and not for the bet."""
_NO_RAMP = (
    "Your bets are flat, which leaves nothing to practise, so this drill uses a common ramp. "
    "Give a ramp of your own to practise that."
)
_ROUNDED = {
    Rounding.FLOOR: "rounded down",
    Rounding.ROUND: "rounded to the nearest",
    Rounding.TRUNCATE: "rounded towards zero",
}


class CountReading(NamedTuple):
    """A running count with so many decks left, and the count that the strategy makes of them."""

    running: float
    decks: float
    result: int
    surprise: float
    """How many standard deviations the running count is from its average at this depth."""

    @property
    def words(self) -> str:
        return (
            f"The running count is {count_text(self.running)}, "
            f"with {plural(self.decks, 'deck')} left."
        )

    def working(self, strategy: Strategy) -> str:
        quotient = self.running / self.decks
        division = f"{count_text(self.running)} / {self.decks:g} = {count_text(round(quotient, 2))}"
        rounded = f", {_ROUNDED[strategy.rounding]}" * (quotient != self.result)
        return f"The true count is {count_text(self.result)}: {division}{rounded}."


class TrueCount(ProblemSource):
    def __init__(self, settings: DrillSettings) -> None:
        super().__init__(settings)
        if not (self.strategy.count or HI_LO).uses_true_count:
            raise UpcardError(
                f"The count {self.strategy.count} is unbalanced, so it has no true count. "
                "Drill running-count, or choose a balanced count such as hi-lo."
            )
        self._readings: dict[str, list[CountReading]] = defaultdict(list)
        for reading in _readings(
            self.strategy, self.rules, -_FARTHEST_TRUE_COUNT, _FARTHEST_TRUE_COUNT
        ):
            side = "negative" if reading.running < 0 else "positive"
            if reading.surprise <= _MOST_SURPRISE:
                item = f"a {side} count with {plural(reading.decks, 'deck')}"
                self._readings[item].append(reading)
        self.items = dict.fromkeys(self._readings, 1.0)
        self.intro = (
            "The true count is the running count divided by the decks left, "
            f"{_ROUNDED[self.strategy.rounding]}."
        )

    def problem(self, item: str) -> Problem:
        reading = self.random.choice(self._readings[item])
        key = Number(reading.result, count_text(reading.result), reading.working(self.strategy))
        return Problem(item, f"{reading.words} What is the true count?", key)


class BetSize(ProblemSource):
    def __init__(self, settings: DrillSettings) -> None:
        super().__init__(settings)
        self._system = self.strategy.count or HI_LO
        self._divided = self._system.uses_true_count
        self._ace_weight = self._system.scaled_ace_weight / self._system.scale
        self._ramp = USUAL_RAMP if self.strategy.ramp.is_flat else self.strategy.ramp
        self._money = "chip" if self._ramp.unit else "unit"
        if self._ramp.unit:
            for warning in off_limits(self._ramp, self._ramp.unit, self.rules):
                remark(warning)
        steps, name = self._ramp.steps, count_kind(self.strategy).lower()
        self._readings: dict[str, list[CountReading]] = defaultdict(list)
        for reading in _readings(self.strategy, self.rules, steps[0][0] - 2, steps[-1][0] + 1):
            self._readings[f"the bet at {count_text(reading.result)}"].append(reading)
        for item, readings in self._readings.items():
            # A count that is always rare is asked at the depth where it is least so.
            limit = max(_MOST_SURPRISE, min(reading.surprise for reading in readings))
            self._readings[item] = [each for each in readings if each.surprise <= limit]
        if not self._readings:
            raise UpcardError(
                "The count never reaches a step of this ramp in this game. Check the ramp."
            )
        self.items = dict.fromkeys(self._readings, 1.0)
        bets = "".join(f", {self._bet(count)} from {count_text(count)}" for count, _ in steps[1:])
        rounded = f", {_ROUNDED[self.strategy.rounding]}" * self._divided
        self.intro = f"Bet by the {name}{rounded}: {self._bet(steps[0][0], named=True)}{bets}."
        if self.strategy.side_count:
            self.intro += (
                f" First add {self._ace_weight:g} to the running count for each ace left over the "
                f"usual {self._system.aces_in_a_deck} a deck, or take it off for each one short."
            )
        if self.strategy.ramp.is_flat:
            self.intro = f"{_NO_RAMP} {self.intro}"

    def problem(self, item: str) -> Problem:
        reading = self.random.choice(self._readings[item])
        count, (given, aces_working) = reading.result, self._before_aces(reading)
        working = f"At {count_text(count)} the ramp bets {self._bet(count, named=True)}."
        if self._divided:
            working = f"{reading.working(self.strategy)} {working}"
        answer, asked = self._amount(count), f"How many {self._money}s do you bet?"
        if self._ramp.spots and self.random.random() < _ASKS_FOR_HANDS:
            answer = self._ramp.spots_at(count) if answer else 0
            asked = "How many hands do you play?"
        elif self._ramp.spots:
            asked = f"How many {self._money}s do you bet on each hand?"
        return Problem(
            item, f"{given} {asked}", Number(answer, str(answer), aces_working + working)
        )

    def _amount(self, count: int) -> int:
        return self._ramp.units(count) * (self._ramp.unit or 1)

    def _bet(self, count: int, *, named: bool = False) -> str:
        """`4`, `4 units` or `2 hands of 50 chips`."""
        spots, amount = self._ramp.spots_at(count), self._amount(count)
        each = plural(amount, self._money) if named else str(amount)
        return f"{spots} hands of {each}" if spots > 1 else each

    def _before_aces(self, reading: CountReading) -> tuple[str, str]:
        """What the player is told, and how a side count makes the reading's count from that."""
        if not self.strategy.side_count:
            return reading.words, ""
        usual = reading.decks * self._system.aces_in_a_deck
        in_shoe = self.rules.decks * self._system.aces_in_a_deck
        reach = min(_MOST_EXTRA_ACES, int(usual), int(in_shoe - usual))
        extra = self.random.randint(-reach, reach)
        plain = reading._replace(running=reading.running - extra * self._ace_weight)
        seen = plural(round(in_shoe - usual - extra), "ace")
        return (
            f"{plain.words} You have seen {seen}.",
            f"That leaves {plural(round(usual + extra), 'ace')} where {usual:g} are usual, "
            f"so bet by a running count of {count_text(reading.running)}. ",
        )


def _readings(
    strategy: Strategy, rules: Rules, lowest: int, highest: int
) -> Iterator[CountReading]:
    """Every whole running count and round number of decks that can make a count in this range."""
    system, deck = strategy.count or HI_LO, len(rules.deck)
    step = by_eye(strategy.deck_estimate, rules).cards(0, deck)
    tags = sorted(system.scaled_tags[card] for card in rules.deck * rules.decks)
    # A single deck that is judged in whole decks counts as one deck all the way through.
    for seen in range(step, deepest(rules) + 1, step) or [deck // 2]:
        unseen = rules.shoe_size - seen
        decks = max(unseen, step) / deck
        reach = decks if system.uses_true_count else 1
        surprise = _surprise_after(tags, seen)
        for running in range(math.floor((lowest - 1) * reach), math.ceil((highest + 1) * reach)):
            count = strategy.count_at(running * system.scale, unseen)
            moved = surprise(running * system.scale - strategy.start(rules.decks))
            if lowest <= count <= highest and moved is not None:
                yield CountReading(running, decks, count, moved)


def _surprise_after(tags: Sequence[int], seen: int) -> Callable[[int], float | None]:
    """For so many cards of a shoe with these sorted tags: how far a sum lies from the average.

    It is in standard deviations, and None for a sum that those cards cannot have.
    """
    least, most = sum(tags[:seen]), sum(tags[-seen:])
    spacing = math.gcd(*(tag - tags[0] for tag in tags)) or 1
    mean = seen * statistics.fmean(tags)
    variance = seen * statistics.pvariance(tags) * (len(tags) - seen) / (len(tags) - 1)

    def surprise(total: int) -> float | None:
        if not least <= total <= most or (total - least) % spacing:
            return None
        return abs(total - mean) / (math.sqrt(variance) or 1)

    return surprise
