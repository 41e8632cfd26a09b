"""A ramp in a file: its steps as text, or a table with counts and bets."""

import re
from collections.abc import Collection

from upcard.game.errors import UpcardError
from upcard.game.remarks import remark
from upcard.game.text import decode, quote
from upcard.strategy.files.grid import Grid, Line, read_grids, words
from upcard.strategy.files.workbook import is_workbook
from upcard.strategy.ramp import Ramp
from upcard.strategy.ramp_text import EXAMPLE, is_bet
from upcard.strategy.spans import SPAN, with_signs

_COUNTS = re.compile(r"(?i)count|\b[tr]c\b")
_UNITS = re.compile(r"(?i)unit")
_BETS = re.compile(r"(?i)bet|wager|stake|chips|amount|[$€£]")
_MONEY = re.compile(r"(?i)chips|dollars|[$€£]")
_HANDS = re.compile(r"(?i)\b(hands|spots|boxes)\b(?!.*(per|/|%))")
_SECOND_CHOICE = re.compile(r"(?i)total|running|\brc\b")
_OF_A_STEP = re.compile(
    r"(?i)\d|^\s*flat\s*$|\b(negative|positive|zero|sit|wong out|leave|otherwise|else)\b"
)


def parse_ramp(data: bytes, name: str) -> Ramp:
    """The ramp in a file's content."""
    grids = read_grids(data, name, least_columns=2)
    try:
        for grid in (*grids, *(grid.transposed() for grid in grids)):
            if steps := _table(grid):
                return Ramp.read(steps)
        if is_workbook(data, name):
            raise UpcardError("A ramp's table needs the headings Count and Bet.")
        return Ramp.of("\n".join(filter(_holds_steps, decode(data).split("\n"))))
    except UpcardError as error:
        raise UpcardError(f"{name}: {error}") from None


def _holds_steps(line: str) -> bool:
    """Whether a line is more than a title. A step such as `negative: sit out` has no digit."""
    if line.lstrip().startswith("#") or not re.search(r"\w", line):
        return False
    if not (is_step := bool(_OF_A_STEP.search(line))):
        _leave_out(line.strip())
    return is_step


def _leave_out(text: str) -> None:
    remark(f"Left out text that is no part of the ramp: {quote(text)}.")


def _table(grid: Grid) -> list[tuple[str, str]]:
    """The steps under a header, or those of a table that is two bare columns."""
    for place, header in enumerate(grid.lines):
        counts = _column(header, _COUNTS)
        bets = _column(header, _UNITS, but=counts) or _column(header, _BETS, but=counts)
        if counts and bets:
            if len(counts) + len(bets) > 2:
                read = " and ".join(quote(header[each[0]].text) for each in (counts, bets))
                remark(f"Read the ramp from the columns {read}.")
            return _steps(grid.lines[place + 1 :], header, counts[0], bets[0])
    pairs = [tuple(cell.text for cell in line) for line in grid.lines]
    if all(len(pair) == 2 and _is_counts(pair[0]) and is_bet(pair[1]) for pair in pairs):
        return [(pair[0], pair[1]) for pair in pairs]
    return []


def _column(header: Line, name: re.Pattern[str], but: Collection[int] = ()) -> list[int]:
    """The places of the headings with this name. A total bet or a running count comes last."""
    places = (
        place
        for place, cell in enumerate(header)
        if name.search(cell.text) and not re.search(r"\d", cell.text) and place not in but
    )
    return sorted(places, key=lambda place: bool(_SECOND_CHOICE.search(header[place].text)))


def _steps(lines: tuple[Line, ...], header: Line, counts: int, bets: int) -> list[tuple[str, str]]:
    in_money = _MONEY.search(header[bets].text) and not _UNITS.search(header[bets].text)
    hands = _column(header, _HANDS, but=(counts, bets))
    if hands and "total" in header[bets].text.lower():
        raise UpcardError("The table gives the total of the bets. Give the bet on each hand.")
    steps = []
    for line in lines:
        bet = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", line[bets].text)
        if not _is_counts(line[counts].text) and not is_bet(bet):
            _leave_out(words(line))
            continue
        if not is_bet(bet):
            raise UpcardError(f"{quote(bet)}, in row {line[bets].row}, is not a bet. {EXAMPLE}")
        if in_money and bet[0].isdigit() and not _MONEY.search(bet):
            bet = re.sub(r"[\d.,]+\D*$", r"$\g<0>", bet)
        spots = line[hands[0]].text.removesuffix(".0") if hands else ""
        if spots not in ("", "1") and re.search(r"\d", bet):
            bet = "sit out" if spots == "0" else f"{spots}x{bet}"
        steps.append((line[counts].text, bet))
    return steps


def _is_counts(text: str) -> bool:
    return bool(re.fullmatch(SPAN, with_signs(text)))
