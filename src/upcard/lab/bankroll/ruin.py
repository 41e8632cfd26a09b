"""A bankroll as a random walk with drift, which stops when it is empty. Bets are never resized."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import log_ndtr, ndtr

from upcard.compiler.arrays import Floats
from upcard.lab.sampling.estimate import Estimate

PATHS, POINTS = 30, 400
"""A plot shows so many bankrolls, each at so many moments."""
_FAR = 40
"""Standard deviations, beyond which there is no chance that a float can hold."""


class Walk(NamedTuple):
    """The mean and standard deviation of a round, and the bankroll, all in one unit."""

    ev: float
    sd: float
    bankroll: float

    def risk(self) -> float:
        """The chance of ever losing the bankroll.

        >>> round(Walk(0.0136, 3.3, 1000).risk(), 4)
        0.0823
        """
        return math.exp(min(0, self._exponent))

    def chance_of_winning(self, goal: float) -> float:
        """The chance of winning so much before ruin, however long that takes.

        >>> Walk(0, 1.15, 300).chance_of_winning(100)
        0.75
        """
        rate, span = 2 * abs(self.ev) / self.sd**2, self.bankroll + goal
        if not rate * span:
            return self.bankroll / span
        with_an_edge = math.expm1(-rate * self.bankroll) / math.expm1(-rate * span)
        return with_an_edge if self.ev > 0 else with_an_edge * math.exp(-rate * goal)

    def risk_within(self, rounds: float) -> float:
        """The chance of losing it within so many rounds."""
        below = ndtr((-self.bankroll - self.ev * rounds) / self._swing(rounds))
        return min(1.0, float(below) + self._recovered(-self.bankroll, rounds))

    def chance_above(self, net: float, rounds: float) -> float:
        """The chance of lasting so many rounds, and having won more than `net` by then."""
        above = ndtr((self.ev * rounds - net) / self._swing(rounds))
        return max(0.0, float(above) - self._recovered(net, rounds))

    def quantile(self, share: float, rounds: float) -> float:
        """The net that this share of players do not exceed. The ruined have lost the bankroll."""
        if self.chance_above(-self.bankroll, rounds) <= 1 - share:
            return -self.bankroll
        highest = max(0, self.ev * rounds) + _FAR * self._swing(rounds)
        return _root(
            lambda net: self.chance_above(net, rounds) - 1 + share, -self.bankroll, highest
        )

    @property
    def _exponent(self) -> float:
        return -2 * self.ev * self.bankroll / self.sd**2

    def _swing(self, rounds: float) -> float:
        return self.sd * math.sqrt(rounds)

    def _recovered(self, net: float, rounds: float) -> float:
        """The chance of a path that would end above `net`, but is ruined on the way."""
        reflected = (self.ev * rounds - 2 * self.bankroll - net) / self._swing(rounds)
        return math.exp(min(0, self._exponent + log_ndtr(reflected)))


@dataclass(frozen=True, eq=False)
class Paths:
    """A few players' nets in units, [player, point], after `rounds[point]` rounds."""

    rounds: Floats
    nets: Floats


@dataclass(frozen=True, eq=False)
class SimulatedBankrolls:
    bankrolls: int
    ruined: Estimate
    ahead: Estimate
    paths: Paths


def random_paths(walk: Walk, rounds: int, seed: int) -> Paths:
    """Paths of normal steps, where there are no cards to play."""
    points, step = np.linspace(0, rounds, POINTS + 1, retstep=True)
    steps = np.random.default_rng(seed).normal(
        walk.ev * step, walk.sd * math.sqrt(step), (PATHS, POINTS)
    )
    nets = np.insert(steps.cumsum(axis=1), 0, 0, axis=1)
    return Paths(points, np.where((nets <= -walk.bankroll).cumsum(axis=1), -walk.bankroll, nets))


def risk_at_kelly(share: float) -> float:
    """The risk of ruin of bets that are sized once, at this share of the Kelly bet."""
    return math.exp(-2 / share)


def kelly_at_risk(risk: float) -> float:
    return -2 / math.log(risk)


def estimate_bankroll(ev: Estimate, sd: Estimate, risk: float) -> Estimate | None:
    """The bankroll that runs this risk for life. With no clear edge, none is enough."""
    if not ev.clearly_positive:
        return None
    bankroll = sd.value**2 / ev.value / kelly_at_risk(risk)
    return Estimate(bankroll, bankroll * math.hypot(ev.error / ev.value, 2 * sd.error / sd.value))


def trip_bankroll(ev: float, sd: float, risk: float, rounds: float) -> float:
    """The bankroll that runs this risk within so many rounds."""
    most = max(0, -ev * rounds) + _FAR * sd * math.sqrt(rounds)
    return _root(lambda bankroll: Walk(ev, sd, bankroll).risk_within(rounds) - risk, 0, most)


def _root(function: Callable[[float], float], low: float, high: float) -> float:
    return float(brentq(function, low, high, maxiter=1000))
