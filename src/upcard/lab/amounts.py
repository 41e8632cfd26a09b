"""Money, chances and the pace of play, read as people write them."""

import math
from typing import TypeAlias

from upcard.game.errors import UpcardError
from upcard.game.text import plain_signs, quote

Amount: TypeAlias = float | str

MOST_CHIPS = 1e12
USUAL_PACE = 100
REALISTIC = "realistic"
_FASTEST = 10_000
_PACE_BY_SEATS = (209, 139, 105, 84, 70, 60, 52)
"""Rounds an hour with one to seven seats in use (Kilby and Fox, Casino Operations Management)."""


def read_number(value: Amount, what: str, low: float, high: float, example: str) -> float:
    """A number such as `2.5`, `10,000`, `$50`, `1e4`, `1/2` or `5%`, from `low` to `high`."""
    plain = plain_signs(str(value)).strip()[:100].lstrip("$€£")
    whole, *groups = plain.partition(".")[0].split(",")
    if whole.strip("+-0") and all(len(group) == 3 for group in groups):
        plain = plain.replace(",", "")
    over, _, under = plain.replace("%", "/100").partition("/")
    try:
        number = float(over) / float(under if "/" in plain.replace("%", "/") else 1)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not low <= number <= high:
        raise UpcardError(
            f"{what} takes a number from {low:,.12g} to {high:,.13g}, such as {example}, "
            f"not {quote(value)}."
        )
    return number


def read_bankroll(value: Amount | None) -> float | None:
    return None if value is None else read_number(value, "The bankroll", 1, MOST_CHIPS, "10000")


def read_unit(value: Amount | None) -> float | None:
    return None if value is None else read_number(value, "The bet of one unit", 0.01, 1e9, "10")


def read_risk(value: Amount) -> float:
    return read_number(value, "The risk of ruin", 1e-9, 0.99, "5% or 0.05")


def read_pace(value: int | str) -> int | None:
    """Rounds an hour, or None for the word that asks for `realistic_pace`."""
    text = str(value).strip().lower()
    if text == REALISTIC:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _FASTEST):
        raise UpcardError(
            f"The rounds an hour must be a whole number from 1 to {_FASTEST:,}, "
            f"or the word {REALISTIC}, not {quote(value)}."
        )
    return int(text)


def realistic_pace(seats: float) -> int:
    """The rounds that a casino deals in an hour, with so many seats in use on average.

    >>> realistic_pace(1), realistic_pace(1.5), realistic_pace(6)
    (209, 174, 60)
    """
    whole, part = divmod(min(max(seats, 1), len(_PACE_BY_SEATS)) - 1, 1)
    fewer, *more = _PACE_BY_SEATS[int(whole) :]
    return round(fewer + part * (more[0] - fewer)) if more else fewer
