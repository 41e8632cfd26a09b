"""A bet ramp: how many units to bet at each count, and on how many spots."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from upcard.game.errors import UpcardError
from upcard.game.offers import MAX_BET
from upcard.game.remarks import remark
from upcard.game.rules import Rules
from upcard.game.text import plural, quote
from upcard.strategy.ramp_text import EXAMPLE, read_steps, split_steps

MAX_UNITS = 1000
MAX_STEPS = 100
MAX_SPOTS = 7

RampLike: TypeAlias = "Ramp | str | Mapping[int, int | str] | Mapping[str, int | str]"


@dataclass(frozen=True, slots=True)
class Ramp:
    """Steps of (count, units on each spot), by rising count. 0 units sits the round out."""

    steps: tuple[tuple[int, int], ...] = ((0, 1),)
    unit: int | None = None
    """The chips in one unit, if the ramp or its plan says."""
    spots: tuple[int, ...] = ()
    """The spots that each step plays. Empty if every step plays one."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.steps) <= MAX_STEPS:
            raise UpcardError(f"A ramp has 1 to {MAX_STEPS} steps. {EXAMPLE}")
        for (count, _), (following, _) in pairwise(self.steps):
            if count == following:
                raise UpcardError(f"The ramp gives count {count} twice. Keep one bet for it.")
            if count > following:
                raise UpcardError("The ramp's steps must be in order of rising count.")
        for count, units in self.steps:
            if self.unit and units > MAX_UNITS:
                raise UpcardError(
                    f"The bet of {units * self.unit:,} chips is over {MAX_UNITS:,} times the "
                    f"unit of {plural(self.unit, 'chip')}. Round the bets to larger chips."
                )
            if not 0 <= units <= MAX_UNITS:
                raise UpcardError(
                    f"The ramp bets {units} units at count {count}. "
                    f"A bet is 0 (sit out) to {MAX_UNITS} units."
                )
        if self.unit is not None and not 1 <= self.unit <= MAX_BET:
            raise UpcardError(f"A unit is 1 to {MAX_BET:,} chips, not {self.unit:,}.")
        if not self.top:
            raise UpcardError("The ramp never bets. Give at least one count 1 unit or more.")
        if self.spots:
            self._check_spots()

    def _check_spots(self) -> None:
        """Also makes equal ramps equal: a step that sits out has one spot, and all ones is ()."""
        steps = zip(self.spots, self.steps, strict=True)
        spots = tuple(spots if units else 1 for spots, (_, units) in steps)
        for each in spots:
            if not 1 <= each <= MAX_SPOTS:
                raise UpcardError(
                    f"A step of a ramp plays 1 to {MAX_SPOTS} hands, not {each}. "
                    "The hands come first: 2x4 is two hands of 4 units each."
                )
        object.__setattr__(self, "spots", spots if max(spots) > 1 else ())

    @classmethod
    def of(cls, ramp: RampLike) -> "Ramp":
        """The ramp for `"0:1,2:2x4"`, `"TC 0-1: $10, TC 2+: $40"`, `{0: 1, 2: 4}` or `"flat"`."""
        if isinstance(ramp, Ramp):
            return ramp
        if isinstance(ramp, str):
            return FLAT if ramp.strip().lower() == "flat" else cls.read(split_steps(ramp))
        if not isinstance(ramp, Mapping):
            raise UpcardError(f"{quote(ramp)} is not a ramp. {EXAMPLE}")
        return cls.read((str(count), str(bet)) for count, bet in ramp.items())

    @classmethod
    def read(cls, written: Iterable[tuple[str, str]]) -> "Ramp":
        """The ramp whose steps have these counts and bets, as people write them."""
        steps, spots, is_in_chips = read_steps(written)
        ramp = cls.in_chips(steps, spots) if is_in_chips else cls(steps, None, spots)
        if ramp.unit:
            remark(f"Read the ramp as {ramp}, with a unit of {plural(ramp.unit, 'chip')}.")
        return ramp

    @classmethod
    def in_chips(cls, steps: Iterable[tuple[int, int]], spots: Iterable[int] = ()) -> "Ramp":
        """The ramp for steps of (count, chips). Its unit is the largest that divides every bet."""
        steps = tuple(steps)
        unit = math.gcd(*(chips for _, chips in steps)) or 1
        return cls(tuple((count, chips // unit) for count, chips in steps), unit, tuple(spots))

    def units(self, count: int) -> int:
        """The bet on each spot at this count. Below the first step, the first bet applies."""
        return self.steps[self._step_at(count)][1]

    def spots_at(self, count: int) -> int:
        """The spots to play at this count; 1 where the ramp sits out."""
        return self.spots[self._step_at(count)] if self.spots else 1

    def _step_at(self, count: int) -> int:
        return max(bisect_right(self.steps, (count, MAX_UNITS)) - 1, 0)

    @property
    def top(self) -> int:
        """The largest bet on one spot."""
        return max(units for _, units in self.steps)

    @property
    def lowest(self) -> int:
        """The smallest bet on one spot, sitting out apart."""
        return min(units for _, units in self.steps if units)

    @property
    def most_spots(self) -> int:
        return max(self.spots, default=1)

    @property
    def is_flat(self) -> bool:
        """Whether the bet and the spots are the same at every count."""
        return all(units == self.top for _, units in self.steps) and len(set(self.spots)) < 2

    def bet_text(self, count: int, unit: int = 1) -> str:
        """The bet at this count as a step is written, `4` or `2x4`, and in chips given a unit."""
        spots, bet = self.spots_at(count), self.units(count) * unit
        return f"{spots}x{bet}" if spots > 1 else str(bet)

    def __str__(self) -> str:
        return ",".join(f"{count}:{self.bet_text(count)}" for count, _ in self.steps)


FLAT = Ramp()


def off_limits(ramp: Ramp, unit: float, rules: Rules) -> Iterator[str]:
    """A warning for each of the table's limits that the bets break, at `unit` chips a unit."""
    if (least := ramp.lowest * unit) < rules.min_bet:
        yield f"The bet of {least:,.12g} is under the table's minimum of {rules.min_bet:,}."
    if (top := ramp.top * unit) > rules.max_bet:
        yield f"The bet of {top:,.12g} is over the table's maximum of {rules.max_bet:,}."
