"""Hours, money and dates as typed into a spreadsheet. A reader gives None for other text."""

import calendar
import re
from collections.abc import Collection, Iterable, Sequence

_CURRENCY = re.compile(r"(?i)(?:us|ca?|au?|nz|hk)?[$€£¥]|\b(?:usd|eur|gbp|cad|aud|chf|chips)\b")
_NOTHING = ("-", "even", "push", "break even")
_DIGITS = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}(?:(?P=mark)\d{3}){0,3}|\d{0,12})"
    r"(?:(?P<point>[.,])(?P<part>\d{0,20}))?",
    re.ASCII,
)
THREE_PLACES = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*")
"""A number whose one mark may set off thousands or a fraction."""
_NUMBER = r"\d{1,5}(?:[.,]\d{1,20})?|[.,]\d{1,20}"
_CLOCK = re.compile(r"(?:(\d{1,2}) days?, )?(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")
_IN_WORDS = re.compile(
    rf"(?:({_NUMBER}) ?h(?:ou)?r?s?\.?,? ?)?(?:({_NUMBER}) ?(m(?:in(?:ute)?s?)?\.?)?)?"
)
_MONTHS = {name.lower(): month for month, name in enumerate(calendar.month_abbr) if name}
_MONTH = f"(?:{'|'.join(_MONTHS)})[a-z]*"
_A_DAY = re.compile(
    rf"(?i)\d[-/.]\d|^\d{{1,8}}$|\b\d\d?(?:st|nd|rd|th)?\W*{_MONTH}|{_MONTH}\W*\d\d?(?!\d)"
    r"|^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
)


def read_money(text: str, points: Collection[str] = ()) -> float | None:
    """A sum. `points` are the decimal marks of the numbers around it, which may settle `1.275`.

    >>> [read_money(text) for text in ("+$1,200", "(300)", "-1.200,50 €", "75-", "12,5")]
    [1200.0, -300.0, -1200.5, -75.0, 12.5]
    >>> [read_money("1.275", points) for points in (".", ",", "")]
    [1.275, 1275.0, None]
    """
    plain = _CURRENCY.sub("", text).strip()
    if plain.lower() in _NOTHING:
        return 0.0
    signed = re.fullmatch(r"\((.*)\)|-(.*)|(.*)-|\+?(.*)", plain)
    if signed is None or signed.lastindex is None:
        return None
    digits = _DIGITS.fullmatch(signed[signed.lastindex].strip())
    if not digits or not (digits["whole"] or digits["part"]):
        return None
    if digits["mark"] and digits["mark"] == digits["point"]:
        return None
    size = float(f"0{re.sub('[^0-9]', '', digits['whole'])}.{digits['part'] or 0}")
    if three := THREE_PLACES.fullmatch(digits[0]):
        # A program that prints a fraction leaves no 0 at its end, and seldom uses a comma.
        mark, is_round = three[1], digits[0].endswith("0")
        if set(points) == {mark} and not is_round:
            size /= 1000
        elif mark in points or not (points or is_round or mark == ","):
            return None
    return size if signed.lastindex == signed.re.groups else -size


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that can only be decimal points in these numbers."""
    found = (re.search(r"\d([.,])(?:\d\d?|\d{4,})\D*$", text) for text in texts)
    return {number[1] for number in found if number}


def read_hours(text: str, *, in_minutes: bool = False) -> float | None:
    """A length of time. A bare number is hours, unless its column is `in_minutes`.

    >>> [read_hours(text) for text in ("2.5", "2,5", "2:30", "2h 30m", "150 min")]
    [2.5, 2.5, 2.5, 2.5, 2.5]
    """
    plain = text.lower().removeprefix("+")
    if clock := _CLOCK.fullmatch(plain):
        if in_minutes and not clock[4]:  # 45:30 may be minutes and seconds
            return None
        days, *parts = (int(part or 0) for part in clock.groups())
        return 24 * days + sum(part / 60**place for place, part in enumerate(parts))
    words = _IN_WORDS.fullmatch(plain)
    if not plain or not words:
        return None
    hours, rest = (float((part or "0").replace(",", ".")) for part in words.groups()[:2])
    return hours + (rest / 60 if words[1] or words[3] or in_minutes else rest)


def names_a_day(text: str) -> bool:
    """Whether a cell names one day, and not a longer time such as `March 2024` or `Week 1`."""
    return bool(_A_DAY.search(text))


def run_backwards(dates: Sequence[str]) -> bool:
    """Whether the dates are newest first, with the day before the month or after it."""
    orders = [[_date(text, day_first) for text in dates] for day_first in (False, True)]
    read = [[date for date in order if date] for order in orders if None not in order]
    rising = any(order == sorted(order) for order in read)
    return not rising and any(order == sorted(order, reverse=True) for order in read)


def _date(text: str, day_first: bool) -> tuple[int, ...] | None:
    numbers = [int(number) for number in re.findall(r"[0-9]{1,4}", text)[:3]]
    named = [month for name, month in _MONTHS.items() if name in text.lower()]
    if named and len(numbers) >= 2:
        return numbers[1], named[0], numbers[0]
    if len(numbers) < 3:
        return None
    first, second, third = numbers
    if first > 31:
        return first, second, third
    month, day = (second, first) if day_first else (first, second)
    return (third, month, day) if month <= 12 else None
