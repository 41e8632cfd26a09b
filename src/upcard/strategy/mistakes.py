"""A player's mistakes: in play, in counting, and in judging the decks unseen.

Each mistake is a pure function of a seed, the shoe's number and a place in that shoe. So the
simulator's kernel, which has the same generator, makes the very same ones.
"""

import math
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate
from statistics import NormalDist

from upcard.game.actions import Verb
from upcard.game.hand import Hand

PLAYING, COUNTING, JUDGING = KINDS = range(3)
"""The kinds of mistake, each with random numbers of its own."""
CERTAIN = 2**32
"""A random number is below this."""
QUANTILES = 1024
SPLITMIX = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
"""The constants of the SplitMix64 generator, whose nth output needs none of those before it."""

_LEAST_TO_STAND, _MOST_TO_HIT, _MOST_SOFT_TO_HIT = 12, 16, 18


def hit_or_stand_mistake(hand: Hand, right: Verb, can: Collection[Verb]) -> Verb | None:
    """The other of hit and stand, or None where nobody would choose it."""
    total = hand.total
    if right is Verb.HIT:
        wrong, tempting = Verb.STAND, total.best >= _LEAST_TO_STAND
    else:
        wrong = Verb.HIT
        tempting = total.best <= (_MOST_SOFT_TO_HIT if total.soft else _MOST_TO_HIT)
    return wrong if tempting and wrong in can else None


def threshold(share: float) -> int:
    """A random number falls below this in that share of cases. Only a share of 0 gives 0."""
    return math.ceil(share * CERTAIN)


@lru_cache(maxsize=8)
def misjudgments(deviation: float) -> tuple[int, ...]:
    """Equally likely errors in whole cards, from a normal curve with this standard deviation."""
    curve = NormalDist()
    return tuple(
        round(deviation * curve.inv_cdf((place + 0.5) / QUANTILES)) for place in range(QUANTILES)
    )


class ShoeMistakes:
    """The mistakes that a seed holds in store for one shoe."""

    def __init__(self, seed: int, shoe: int) -> None:
        self._key = _splitmix(seed, shoe)

    def misplays(self, decision: int, share: float) -> bool:
        """Whether this decision of the shoe is played wrongly."""
        return self._random(PLAYING, decision) < threshold(share)

    def drifts(self, size: int, share: float) -> list[int]:
        """How many points off the running count is, after 0 to `size` cards have been seen."""
        numbers, limit = (self._random(COUNTING, card) for card in range(size)), threshold(share)
        slips = ((number < limit) * (1 if number % 2 else -1) for number in numbers)
        return list(accumulate(slips, initial=0))

    def judged(self, unseen: int, size: int, deviation: float) -> int:
        """The cards that seem unseen: at least half of the truth, and at most the whole shoe."""
        if unseen == size:
            return size
        error = misjudgments(deviation)[self._random(JUDGING, unseen) % QUANTILES]
        return min(max(unseen + error, unseen // 2), size)

    def _random(self, kind: int, place: int) -> int:
        return _splitmix(self._key, place * len(KINDS) + kind) >> 32


def _splitmix(seed: int, number: int) -> int:
    step, first, second = SPLITMIX
    word = (seed + (number + 1) * step) % 2**64
    word = (word ^ word >> 30) * first % 2**64
    word = (word ^ word >> 27) * second % 2**64
    return word ^ word >> 31
