"""Many rounds, summed up. Amounts are chips."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, NamedTuple

from upcard.coach.played import PlayedRound
from upcard.coach.review.decision import Decision
from upcard.coach.review.own_chart import PlayedCell, own_chart
from upcard.coach.review.rounds import RoundReview, review_round
from upcard.game.money import CHIP, Cents, as_number

MAX_ROUNDS = 100_000
ROUNDS_PER_HOUR = 100
COSTLIEST = 10
_MOST_POINTS = 1000
_MOST_THREADS, _BATCH = 4, 50
"""Only the solver's kernels run side by side, so more threads would gain little."""
_GRAIN = 2.0**-32
"""Multiples of this add without rounding, up to millions of chips."""


class Bankroll(NamedTuple):
    """Running totals after so many rounds, from 0. A long review is sampled evenly."""

    rounds: list[int]
    actual: list[float]
    expected: list[float]
    after_mistakes: list[float]


@dataclass(frozen=True)
class Review:
    """`net` = `expected` + `mistakes` + `luck`."""

    rounds: tuple[RoundReview, ...]
    rounds_per_hour: float = ROUNDS_PER_HOUR

    @cached_property
    def net(self) -> Cents:
        return sum(played.net for played in self.rounds)

    @cached_property
    def expected(self) -> float:
        """What perfect play wins on average, with the same bets on the same shoes."""
        return _total(played.expected for played in self.rounds)

    @cached_property
    def mistakes(self) -> float:
        """Zero or less."""
        return _total(played.mistakes for played in self.rounds)

    @property
    def luck(self) -> float:
        return self.net / CHIP - (self.expected + self.mistakes)

    @cached_property
    def luck_error(self) -> float:
        """The standard deviation of `luck`, as the rounds' own swings put it."""
        return math.hypot(*(played.luck for played in self.rounds))

    @cached_property
    def side_bets(self) -> float:
        """Their part of `expected`."""
        return _total(played.from_side_bets for played in self.rounds)

    @cached_property
    def decisions(self) -> list[Decision]:
        return [decision for played in self.rounds for decision in played.decisions]

    @cached_property
    def costliest(self) -> list[Decision]:
        """Every decision that cost something, the dearest first."""
        return sorted((d for d in self.decisions if d.cost), key=lambda decision: -decision.cost)

    @cached_property
    def chart(self) -> list[PlayedCell]:
        return own_chart(self.decisions)

    def per_hour(self, chips: float) -> float:
        """An amount over these rounds, as an hour of such play."""
        return chips / max(1, len(self.rounds)) * self.rounds_per_hour

    def bankroll(self) -> Bankroll:
        count = len(self.rounds)
        places = sorted({count * point // _MOST_POINTS for point in range(_MOST_POINTS + 1)})

        def running(amount: Callable[[RoundReview], float]) -> list[float]:
            totals = list(accumulate(map(amount, self.rounds), initial=0.0))
            return [totals[place] for place in places]

        return Bankroll(
            places,
            running(lambda played: played.net / CHIP),
            running(lambda played: played.expected),
            running(lambda played: played.expected + played.mistakes),
        )

    def record(self) -> dict[str, Any]:
        """The review as JSON shows it."""
        return {
            "rounds": len(self.rounds),
            "bet": as_number(sum(played.bet for played in self.rounds)),
            "net": as_number(self.net),
            "expected": self.expected,
            "mistakes": self.mistakes,
            "luck": self.luck,
            "luck_error": self.luck_error,
            "expected_from": {
                "bets": _total(played.from_bets for played in self.rounds),
                "side_bets": self.side_bets,
                "adjustments": _total(played.adjustments for played in self.rounds),
            },
            "per_hour": {
                "rounds": self.rounds_per_hour,
                "expected": self.per_hour(self.expected),
                "mistakes": self.per_hour(self.mistakes),
            },
            "thin_rounds": sum(played.thin for played in self.rounds),
            "chart": [cell.record() for cell in self.chart],
            "decisions": [decision.record() for decision in self.decisions],
        }


def review(
    rounds: Iterable[PlayedRound],
    *,
    rounds_per_hour: float = ROUNDS_PER_HOUR,
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Review some rounds. `progress` hears how many are done, and may raise to stop the work."""
    done: list[RoundReview] = []
    waiting = iter(rounds)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "upcard-review") as pool:
        while batch := list(islice(waiting, _BATCH)):
            # The context carries the listener for remarks.
            for task in [pool.submit(copy_context().run, review_round, one) for one in batch]:
                done.append(task.result())
                if progress:
                    progress(len(done))
    return Review(tuple(done), rounds_per_hour)


def _total(amounts: Iterable[float]) -> float:
    return round(math.fsum(amounts) / _GRAIN) * _GRAIN
