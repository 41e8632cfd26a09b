"""Numbers as people type them into tags, ramps and indices."""

import re
from fractions import Fraction

from upcard.game.errors import UpcardError
from upcard.game.text import plain_signs, quote

MAX_COUNT = 1000
_NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d{0,20})?|\.\d{1,20}|\d{1,9}/[1-9]\d{0,8})", re.ASCII)


def exact_number(value: object) -> Fraction | None:
    """The exact value of `3`, `"+1.5"`, `"1,5"` or `"1/2"`; None for anything else."""
    if isinstance(value, int) and not isinstance(value, bool):
        return Fraction(value) if abs(value) < 10**9 else None
    if isinstance(value, float | Fraction):
        return Fraction(str(value)) if -(10**9) < value < 10**9 else None
    text = plain_signs(str(value)).strip()
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def whole_number(value: object, what: str, cure: str = "") -> int:
    """The integer that `value` spells, or a refusal that starts with `what`."""
    number = exact_number(value)
    if number is None or number.denominator != 1:
        advice = cure if number is not None else ""
        raise UpcardError(f"{what} must be a whole number, not {quote(value)}. {advice}".strip())
    return int(number)


def count_value(value: object, what: str) -> int:
    """A true or running count given by the user."""
    count = whole_number(value, what)
    if abs(count) > MAX_COUNT:
        raise UpcardError(f"{what} must lie between -{MAX_COUNT} and {MAX_COUNT}, not {count}.")
    return count


def number_within(value: object, what: str, low: float, high: float, example: str) -> Fraction:
    """The number that `value` spells, or a refusal that starts with `what`."""
    number = exact_number(value)
    if number is None or not low <= float(number) <= high:
        raise UpcardError(
            f"{what} must be a number from {low:g} to {high:g}, not {quote(value)}. {example}"
        )
    return number


def share_value(value: object, what: str) -> float:
    """A share, written as `2%` or `0.02`. A bare 1 is refused, as it may mean 1% or all."""
    in_percent = isinstance(value, str) and value.strip().endswith("%")
    number = exact_number(str(value).strip()[:-1] if in_percent else value)
    if number is None or not (0 <= number <= 100 if in_percent else 0 <= number < 1):
        raise UpcardError(
            f"{what} must be a share from 0% to 100%, not {quote(value)}. Write it as 2% or 0.02."
        )
    return float(number / 100 if in_percent else number)
