"""Money, chances and the pace of play, read as people write them."""

import math
import re
from typing import TypeAlias

from upcard.game.errors import UpcardError
from upcard.game.text import plain_signs, quote
from upcard.simulator.limits import whole_within

Amount: TypeAlias = float | str

MOST_CHIPS = 1e12
USUAL_PACE = 100
REALISTIC = "realistic"
_FASTEST = 10_000
_THOUSANDS = re.compile(r"[-+]?[1-9]\d*(,\d{3})+(\.\d*)?")
_PACE_BY_SEATS = (209, 139, 105, 84, 70, 60, 52)
"""Rounds an hour with one to seven seats in use (Kilby and Fox, Casino Operations Management)."""


def read_number(value: Amount, what: str, low: float, high: float, example: str) -> float:
    """A number such as `2.5`, `10,000`, `$50`, `1e4`, `1/2` or `5%`, from `low` to `high`."""
    plain = re.sub("%$", "/100", plain_signs(str(value)).strip().lstrip("$€£"))
    over, slash, under = plain.partition("/")
    try:
        number = _decimal(over) / (_decimal(under) if slash else 1)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not low <= number <= high:
        raise UpcardError(
            f"{what} takes a number from {low:,.12g} to {high:,.13g}, such as {example}, "
            f"not {quote(value)}."
        )
    return number


def _decimal(text: str) -> float:
    """A comma is taken only between thousands, since elsewhere it may be a decimal point."""
    return float(text.replace(",", "") if _THOUSANDS.fullmatch(text.strip()) else text)


def read_bankroll(value: Amount | None) -> float | None:
    return None if value is None else read_number(value, "The bankroll", 1, MOST_CHIPS, "10000")


def read_unit(value: Amount | None) -> float | None:
    return None if value is None else read_number(value, "The bet of one unit", 0.01, 1e9, "10")


def read_risk(value: Amount) -> float:
    return read_number(value, "The risk of ruin", 1e-9, 0.99, "5% or 0.05")


def read_pace(value: int | str) -> int | None:
    """Rounds an hour, or None for the word that asks for `realistic_pace`."""
    if str(value).strip().lower() == REALISTIC:
        return None
    return whole_within(value, f"The rounds an hour, unless {REALISTIC!r},", 1, _FASTEST)


def realistic_pace(seats: float) -> int:
    """The rounds that a casino deals in an hour, with so many seats in use on average.

    >>> realistic_pace(1), realistic_pace(1.5), realistic_pace(6)
    (209, 174, 60)
    """
    whole, part = divmod(min(max(seats, 1), len(_PACE_BY_SEATS)) - 1, 1)
    fewer, *more = _PACE_BY_SEATS[int(whole) :]
    return round(fewer + part * (more[0] - fewer)) if more else fewer
