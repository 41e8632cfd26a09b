"""The kinds of value that a rule option takes. Each reads a value or says what would do."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import NoReturn

from upcard.game.errors import RulesError
from upcard.game.money import CHIP
from upcard.game.text import misspelt, nearest, quote

_TRUE = ("true", "yes", "on")
_FALSE = ("false", "no", "off")
_NUMBER = re.compile(r"-?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})", re.ASCII)


def known_name(name: object, choices: Collection[str], kind: str) -> str:
    """The choice that `name` spells, in any letter case and with `-`, `_` or a space alike."""
    if isinstance(name, str) and name in choices:
        return name
    plain = _plain(str(name))
    if spelled := next((choice for choice in choices if _plain(choice) == plain), None):
        return spelled
    meant = misspelt(plain, choices)
    cure = f"Did you mean '{meant}'?" if meant else f"Choose from {', '.join(choices)}."
    raise RulesError(f"{quote(name)} is not {kind}. {cure}")


def _plain(name: str) -> str:
    return name.strip().lower().replace("_", "-").replace(" ", "-")


def _refuse(name: str, value: object, takes: str, closest: object = None) -> NoReturn:
    cure = "" if closest is None else f" Did you mean {closest}?"
    raise RulesError(f"{name} cannot be {quote(value)}: it takes {takes}.{cure}")


def _number(value: object) -> Fraction | None:
    if isinstance(value, int) and not isinstance(value, bool):
        return Fraction(value)
    text = f"{value:.15f}" if isinstance(value, float) else str(value).strip()
    return Fraction(text) if _NUMBER.fullmatch(text) else None


@dataclass(frozen=True)
class Switch:
    """True or false."""

    def read(self, name: str, value: object) -> bool:
        word = str(value).strip().lower()
        if word not in (*_TRUE, *_FALSE, "0", "1"):
            _refuse(name, value, "true or false", misspelt(word, ("true", "false")))
        return word in (*_TRUE, "1")


@dataclass(frozen=True)
class Whole:
    """A whole number in a range, or 0 where that turns the option off."""

    low: int
    high: int
    or_zero: bool = False

    def read(self, name: str, value: object) -> int:
        takes = "0, or " * self.or_zero + f"a whole number from {self.low} to {self.high:,}"
        number = _number(value)
        if number is None:
            _refuse(name, value, takes)
        closest = min(max(round(number), self.low), self.high)
        if number != closest and not (self.or_zero and number == 0):
            _refuse(name, value, takes, closest)
        return int(number)


@dataclass(frozen=True)
class Share:
    """From 0 to 1, or a percentage."""

    def read(self, name: str, value: object) -> float:
        takes = "a share from 0 to 1, such as 0.75 or 75%"
        percent = isinstance(value, str) and value.strip().endswith("%")
        number = _number(str(value).strip()[:-1] if percent else value)
        if number is None:
            _refuse(name, value, takes)
        share = number / 100 if percent else number
        if not 0 <= share <= 1:
            closest = float(share / 100) if 10 <= share <= 100 else int(share > 1)
            _refuse(name, value, takes, closest)
        return float(share)


@dataclass(frozen=True)
class OneOf:
    """One of a few words."""

    words: tuple[str, ...]

    def read(self, name: str, value: object) -> str:
        word = _plain(str(value))
        if word not in self.words:
            meant = misspelt(word, self.words)
            _refuse(name, value, ", ".join(self.words), meant and f"'{meant}'")
        return word


@dataclass(frozen=True)
class Ratio:
    """Odds such as `3:2`, which pay whole hundredths of a chip. `words` are the usual ones."""

    words: tuple[str, ...]

    def read(self, name: str, value: object) -> str:
        takes = "odds from 1:1 to 3:1 that pay whole hundredths of a chip: " + ", ".join(self.words)
        text = str(value).strip().lower()
        match = re.fullmatch(r"([1-9]\d{0,2}) *(?:[:/]|to) *([1-9]\d{0,2})", text, re.ASCII)
        odds = Fraction(int(match[1]), int(match[2])) if match else _number(value)
        if not odds:
            _refuse(name, value, takes, f"'{nearest(text, self.words)}'")
        if not match or not 1 <= odds <= 3 or (odds * CHIP).denominator != 1:
            meant = max(odds, 1 / odds)
            closest = min(self.words, key=lambda word: abs(parse_odds(word) - meant))
            _refuse(name, value, takes, f"'{closest}'")
        return f"{odds.numerator}:{odds.denominator}"


def parse_odds(odds: str) -> Fraction:
    """What `3:2` pays for each chip."""
    return Fraction(odds.replace(":", "/"))
