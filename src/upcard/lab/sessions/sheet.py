"""Reading a spreadsheet of sessions: a date, the hours and the result in each row."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upcard.game.errors import UpcardError
from upcard.game.remarks import remark
from upcard.game.text import plural, quote
from upcard.lab.sessions.cells import (
    THREE_PLACES,
    decimal_marks,
    names_a_day,
    read_hours,
    read_money,
    run_backwards,
)
from upcard.strategy.files.grid import MAX_ROWS, Grid, GridCell, Line, read_grids

MOST_HOURS = 1000
_HOURS_IN_A_DAY = 24
_ROUNDING = 0.51
# A heading is the first of these kinds that it fits. The derived columns are never read.
_HEADINGS = {
    "derived": r"\b(cum\w*|running|to date|ytd|lifetime|expected|ev|theo\w*|per|rate|hourly|avg"
    r"|average|bankroll|balance)\b|/ ?h(ou)?r?\b|%",
    "date": r"\b(date|day|when)\b",
    "hours": r"\b(hours?|hrs?)\b|^h$|\(h\)",
    "minutes": r"\bmin(ute)?s\b|\(min\)|\b(duration|length|time)\W+(in )?min\b",
    "duration": r"\b(duration|length|time played|play(ing)? time|table time)\b",
    "result": r"\b(result|net|profit|p ?[/&n] ?l|w ?/ ?l)\b|\b(win|won|gain)\W+(or )?los[st]|\+/?-",
    "bought again": r"\b(re-? ?buys?|add-? ?ons?|top-? ?ups?)\b",
    "bought": r"\b(buy|bought|cash)[ -]?ins?\b|^in$",
    "cashed": r"\b(cash(ed)?|colou?r(ed)?)[ -]?out\b|^out$",
    "won": r"^(amount )?(wins?|won|winnings)\b",
    "lost": r"^(amount )?(loss(es)?|lost|lose)\b",
    "amount": r"^(amount|outcome|[$€£])\W*$",
    "time": r"^time$",
}
_LENGTHS = ("hours", "minutes", "duration", "time")
_RESULTS = (
    ("result",),
    ("cashed", "bought", "bought again"),
    ("cashed", "bought"),
    ("won", "lost"),
    ("won",),
    ("amount",),
)
"""The ways to keep a result: one column, or one less the others."""
_SUMMARY = re.compile(
    r"(?i)(\w+ ){0,2}((sub|grand ?)?totals?|sum|average|avg|mean|overall|ytd|to date)\b"
)
_STORED_FRACTION = re.compile(r"\$?(-?\d+\.\d*[1-9](e-\d+)?|-?\de-\d+)")
_A_DATE = re.compile(r"(?i)\d+[-/.]\d+[-/.]\d+|\d+-\d+|[a-z]{3}.*\d|\d.*[a-z]{3}")


class Session(NamedTuple):
    date: str
    hours: float
    net: float


class _Columns(NamedTuple):
    """The places, in a line, of the columns to read."""

    date: int | None
    length: int
    length_kind: str
    """One of `_LENGTHS`."""
    result: tuple[int, ...]
    last: int
    """The place of the last heading."""
    commas: int = 2
    """The commas in the line of headings of a text file."""


def read_sessions(data: bytes, name: str) -> list[Session]:
    """The sessions of every sheet that lists some, oldest first where the dates tell."""
    grids = read_grids(data, name, least_columns=2, has_dates=True)
    found = {grid.title: list(_sessions_of(grid, needs_dates=len(grids) > 1)) for grid in grids}
    found = {title: sessions for title, sessions in found.items() if sessions}
    if not found:
        raise UpcardError(
            f"No sessions were found in {name}. It needs a row for each, under headings such as "
            "Date, Hours and Result. If you keep start and end times, add a column of hours."
        )
    if len(grids) > 1:
        remark(f"Read {plural(len(found), 'sheet')} of {name}: {', '.join(found)}.")
    sessions = [session for sheet in found.values() for session in sheet]
    if not any(session.hours for session in sessions):
        raise UpcardError(f"The sessions in {name} add up to no hours. Fill in the hours of each.")
    return sessions[::-1] if run_backwards([session.date for session in sessions]) else sessions


def _sessions_of(grid: Grid, *, needs_dates: bool) -> Iterator[Session]:
    if grid.lines and grid.lines[-1][0].row >= MAX_ROWS:
        raise UpcardError(f"{grid.source} is too long: the limit is {MAX_ROWS - 1:,} rows.")
    columns, so_far, undated = _without_headings(grid), list[Session](), list[int]()
    points = [decimal_marks(cell.text for cell in column) for column in grid.transposed().lines]
    for line in grid.lines:
        if headed := _headed(grid, line):
            columns = None if needs_dates and headed.date is None else headed
        elif columns and (session := _session(grid, line, columns, points)):
            is_undated = columns.date is not None and not names_a_day(session.date)
            if is_undated and _is_sum(session, so_far):
                remark(f"{grid.source}, row {line[0].row} was taken for a total, and left out.")
                continue
            undated += [line[0].row] * is_undated
            so_far.append(session)
            yield session
    if 0 < len(undated) < len(so_far):
        remark(
            f"{grid.source} has {plural(len(undated), 'row')} with no day, starting at row "
            f"{undated[0]}. Each was counted as a session. If one is a total, label it Total."
        )
    longest = max((each.hours for each in so_far), default=0)
    if columns and columns.length_kind in ("duration", "time") and longest > _HOURS_IN_A_DAY:
        remark(
            f"The longest session in {grid.source} was read as {longest:,g} hours. "
            "If those are minutes, head the column Minutes."
        )


def _headed(grid: Grid, line: Line) -> _Columns | None:
    """The columns that this line names, if it is a row of headings."""
    if any(_is_money(cell.text) and re.search(r"\d", cell.text) for cell in line):
        return None
    places: dict[str, list[int]] = {}
    for place, cell in enumerate(line):
        text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", cell.text).lower()
        kind = next((kind for kind, says in _HEADINGS.items() if re.search(says, text)), "")
        places.setdefault(kind, []).append(place)
    if any("total" in line[place].text.lower() for place in places.get("bought", ())):
        places.pop("bought again", None)  # A total buy-in has them in it.
    length = next((kind for kind in _LENGTHS if kind in places), None)
    result = next((kinds for kinds in _RESULTS if places.keys() >= set(kinds)), None)
    if length is None or result is None:
        return None
    if places.keys() >= {"hours", "minutes"}:
        raise UpcardError(
            f"{grid.source} has a column of hours and one of minutes. Keep the time in one."
        )
    read = [_only(grid, line, places[kind]) for kind in (length, *result)]
    if length == "time":
        remark(f"The column Time in {grid.source} was read as how long each session lasted.")
    if "unit" in line[read[1]].text.lower():
        remark(f"The results in {grid.source} are in units, so the plan's figures must be too.")
    last = max(place for place, cell in enumerate(line) if cell.text)
    date = places["date"][0] if "date" in places else None
    commas = grid.text_lines[line[0].row - 1].count(",") if grid.text_lines else 0
    return _Columns(date, read[0], length, tuple(read[1:]), last, commas)


def _only(grid: Grid, line: Line, places: list[int]) -> int:
    """The one column of a kind. Beside `Hours`, `Total hours` is a running sum."""
    own = [place for place in places if "total" not in line[place].text.lower()] or places
    if len(own) > 1:
        first, second = (quote(line[place].text) for place in own[:2])
        raise UpcardError(
            f"{grid.source} has the columns {first} and {second}, and either might be the one to "
            "read. Rename one of them."
        )
    return own[0]


def _without_headings(grid: Grid) -> _Columns | None:
    if not grid.lines or len(first := grid.lines[0]) != 3 or not _A_DATE.match(first[0].text):
        return None
    if read_hours(first[1].text) is None or not _is_money(first[2].text):
        return None
    remark(f"{grid.source} has no headings, so its columns were read as date, hours and result.")
    return _Columns(0, 1, "duration", (2,), 2)


def _session(
    grid: Grid, line: Line, columns: _Columns, points: Sequence[set[str]]
) -> Session | None:
    """The session in this line; None for a note, a total or a day that was not played.

    `points` has the decimal marks that each column of the grid uses.
    """
    length, sums = line[columns.length], [line[place] for place in columns.result]
    label = next(cell.text for cell in line if cell.text)
    date = "" if columns.date is None else line[columns.date].text
    is_dated = bool(re.search(r"\d", date)) and not _SUMMARY.match(date)
    filled = [cell.text for cell in (length, *sums) if cell.text]
    is_note = sum(bool(cell.text) for cell in line) == 1 and not re.match(r"[-+($\d]", label)
    if not filled or is_note or (_SUMMARY.match(label) and not is_dated):
        return None
    hours = read_hours(length.text, in_minutes=columns.length_kind == "minutes")
    if hours is None or hours > MOST_HOURS:
        raise _refusal(grid, length, f"hours, up to {MOST_HOURS:,}, such as 2.5 or 2:30")
    _check_commas(grid, line, columns)
    marks = {mark for place in (columns.length, *columns.result) for mark in points[place]}
    # Of several columns, such as Won and Lost, all but one may be empty.
    is_filled = any(cell.text for cell in sums)
    amounts = [0.0 if is_filled and not cell.text else _money(grid, cell, marks) for cell in sums]
    net = amounts[0] - sum(map(abs, amounts[1:]))
    if net > 0 and any(cell.text.lower() in ("l", "loss", "lost", "lose") for cell in line):
        raise _refusal(grid, sums[0], "negative, as the row says that it was a loss")
    return Session(date, hours, net)


def _is_money(text: str) -> bool:
    return read_money(text) is not None or bool(THREE_PLACES.fullmatch(text))


def _money(grid: Grid, cell: GridCell, points: set[str]) -> float:
    """The sum in a cell. A number that a workbook stores has no mark for thousands."""
    stored = not grid.text_lines and _STORED_FRACTION.fullmatch(cell.text)
    amount = float(stored[1]) if stored else read_money(cell.text, points)
    if amount is None and THREE_PLACES.fullmatch(cell.text):
        raise _refusal(grid, cell, "a sum with no mark for thousands and at most two decimals")
    if amount is None:
        raise _refusal(grid, cell, "a sum of money, such as 250 or -1200.50")
    return amount


def _check_commas(grid: Grid, line: Line, columns: _Columns) -> None:
    """Refuse a row with more cells than headings, in which a comma may have split a number."""
    if not grid.text_lines:
        return
    written = grid.text_lines[line[0].row - 1]
    extra_comma = re.sub(r'"[^"]*"', "", written).count(",") > columns.commas
    if not extra_comma and not any(cell.text for cell in line[columns.last + 1 :]):
        return
    for place in (columns.length, *columns.result):
        joined = ",".join(cell.text for cell in line[place : place + 2])
        is_a_number = re.search(r"\d,\d", joined) and _is_money(joined)
        if is_a_number and joined in written and place + 1 < len(line):
            raise UpcardError(
                f"{grid.source}, row {line[0].row} has more cells than headings, as if a comma "
                "had split a number. Put that number in quotation marks, or drop its comma."
            )


def _is_sum(session: Session, above: list[Session]) -> bool:
    """Whether this adds up the last two or more sessions above it: a month's, or all."""
    hours = net = 0.0
    for added, each in enumerate(reversed(above), 1):
        hours, net = hours + each.hours, net + each.net
        if added > 1 and max(abs(session.hours - hours), abs(session.net - net)) <= _ROUNDING:
            return True
    return False


def _refusal(grid: Grid, cell: GridCell, wanted: str) -> UpcardError:
    has = f"holds {quote(cell.text)}" if cell.text else "is empty"
    return UpcardError(f"{grid.place(cell)} {has}. It should be {wanted}.")
