"""Finding a chart in a grid: its headers, its titles and its rows, whichever way it is turned."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.strategy.files.grid import Grid, GridCell, Line, words
from upcard.strategy.files.headers import (
    NEARLY_ALL,
    Header,
    find_headers,
    looks_like_a_header,
    short_header,
)
from upcard.strategy.files.labels import Label, read_label, read_up_card
from upcard.strategy.files.marks import is_play
from upcard.strategy.files.notes import Notes
from upcard.strategy.files.titles import RowGroup, Title, read_title
from upcard.strategy.rows import UPS, ChartColumn, rank_name

_MOST_KINDS_IN_A_ROW = 6  # A line with more kinds of cell than this is a legend.
_SPARSE = (RowGroup.SURRENDER, RowGroup.RESCUE)
"""The sections in which people leave out cells, and whole columns."""
_ALWAYS = re.compile(r"always (.+)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[\d.,]*\d(e[+-]?\d+)?%?|#[a-z/0!?]+", re.IGNORECASE)


class WrittenRow(NamedTuple):
    """One row of a chart as it is written."""

    grid: Grid
    heading: GridCell
    """The whole label, though it may have been spread over several cells."""
    label: Label
    title: Title
    """What the titles above it say."""
    cells: tuple[tuple[ChartColumn, GridCell], ...]
    """Each cell, with its column."""
    has_header: bool

    @property
    def section(self) -> RowGroup | None:
        return self.title.section

    @property
    def is_numbers(self) -> bool:
        """Whether the row holds figures, such as values, and no plays."""
        texts = [cell.text for _, cell in self.cells if cell.text]
        return len(texts) >= NEARLY_ALL and all(map(_NUMBER.fullmatch, texts))

    def refusal(self, problem: str) -> UpcardError:
        return UpcardError(f"{self.grid.place(self.heading)}: {quote(self.heading.text)} {problem}")


def upright(grids: Sequence[Grid]) -> list[Grid]:
    """The grids with hands as rows. A square of pairs is turned as its neighbours are."""
    sideways = [
        _has_up_cards(grid.transposed(), below_corner=True) and not _has_dealer_totals(grid)
        for grid in grids
    ]
    surely = any(
        side and not _has_up_cards(grid) for grid, side in zip(grids, sideways, strict=True)
    )
    return [
        grid.transposed() if surely and side else grid
        for grid, side in zip(grids, sideways, strict=True)
    ]


def tables(grid: Grid, title: Title, notes: Notes) -> Iterator[list[WrittenRow]]:
    """The rows of each table in an upright grid, whose name says `title`."""
    for lines, stops in _bands(grid.lines):
        cuts = [0, *stops[:-1], None]
        blocks = [_BlockReader(grid, title, notes) for _ in cuts[1:]]
        for line in lines:
            parts = [line[start:stop] for start, stop in pairwise(cuts)]
            wide = _wide_title(line, parts)
            for block, part in zip(blocks, parts, strict=True):
                if wide:
                    block.title = block.title.then(wide)
                elif words(part):
                    block.read(part)
        title = blocks[0].title
        yield from (rows for block in blocks for rows in block.tables if rows)


def _has_up_cards(grid: Grid, *, below_corner: bool = False) -> bool:
    return any(
        not (header.exposed or header.missing) and header.start >= below_corner
        for line in grid.lines
        for header in find_headers(line)
    )


def _has_dealer_totals(grid: Grid) -> bool:
    """Whether totals head the rows too. A chart on its side has them only above its columns."""
    firsts = (next(cell.text for cell in line if cell.text) for line in grid.lines)
    totals = sum(bool(read_label(text)) and not read_up_card(text) for text in firsts)
    return totals > 2 and any(head.exposed for line in grid.lines for head in find_headers(line))


def _bands(lines: Sequence[Line]) -> Iterator[tuple[Sequence[Line], list[int]]]:
    """Runs of lines that have the same blocks side by side, and where each block stops."""
    start, last_row, stops = 0, -1, list[int]()
    for place, line in enumerate(lines):
        found = [header.stop for header in find_headers(line)]
        if not set(found) <= set(stops) and max(len(found), len(stops)) > 1:
            yield lines[start : last_row + 1], stops
            start, stops = max(start, last_row + 1), found
        elif found:
            stops = stops or found
        elif sum(is_play(cell.text) for cell in line) > 2:
            last_row = place
    yield lines[start:], stops


def _title_in(line: Line) -> Title | None:
    """The title that a line is. One that spans merged cells may be repeated in each."""
    texts = {cell.text for cell in line if cell.text}
    return read_title(texts.pop() if len(texts) == 1 else words(line))


def _wide_title(line: Line, parts: Sequence[Line]) -> Title | None:
    """A title such as `Free hands`, which stands alone above several blocks."""
    title = _title_in(line) if sum(bool(words(part)) for part in parts) == 1 else None
    return title if title and title.section is None and words(parts[0]) else None


class _BlockReader:
    """Reads the lines of one block from the top, and keeps the rows of each of its tables."""

    def __init__(self, grid: Grid, title: Title, notes: Notes) -> None:
        self.title = title
        self.tables: list[list[WrittenRow]] = [[]]
        self._grid, self._notes = grid, notes
        self._header: Header | None = None
        self._unread_header: Line | None = None
        self._in_another_table = False
        self._follows_chart = False
        """Whether the last line was the chart's header or one of its rows."""

    def read(self, line: Line) -> None:
        line = _spread(line, self._header) if self._header and self._follows_chart else line
        self._follows_chart = False
        if header := self._header_in(line):
            self._header, self._unread_header, self._follows_chart = header, None, True
            self._start_table()
        elif title := _title_in(line):
            self.title = self.title.then(title)
            self._start_table()
        elif row := self._row(line):
            if self._unread_header:
                raise UpcardError(
                    f"{self._grid.place(self._unread_header[0])}: "
                    f"{quote(words(self._unread_header))} may be a header, but it does not name "
                    "the dealer's cards. Head the columns 2 to 9, T and A, in their order."
                )
            self.tables[-1].append(row)
            self._follows_chart = True
        else:
            self._leave_out(line)

    def _start_table(self) -> None:
        self.tables.append([])
        self._in_another_table = False

    def _leave_out(self, line: Line) -> None:
        spaced = words(line).split()
        if (
            self.title.section in _SPARSE
            and read_label(spaced[0])
            and all(map(is_play, spaced[1:]))
        ):
            if spaced[1:] and not self._in_another_table:
                raise UpcardError(
                    f"{self._grid.place(line[0])}: {quote(words(line))} does not show which "
                    "columns its plays are in. Give the row a cell for each column."
                )
            return
        if looks_like_a_header(line):
            self._unread_header = line
        self._in_another_table |= sum(bool(cell.text) for cell in line) > 2
        self._notes.left_out(line)

    def _header_in(self, line: Line) -> Header | None:
        header = next(iter(find_headers(line)), None) or short_header(line)
        if header is None:
            return None
        corner = read_title(words(line[: header.start]))
        title = self.title.then(corner) if corner else self.title
        if header.missing and title.section not in _SPARSE:
            if len(header.columns) < NEARLY_ALL:
                self._unread_header = line
                return None
            raise UpcardError(
                f"{self._grid.place(line[header.start])}: this header has no column for the "
                f"dealer's {' or '.join(map(rank_name, header.missing))}. "
                "A chart has the columns 2 to 9, T and A."
            )
        self.title = title
        return next(iter(find_headers(line, title.dealer)), header)

    def _row(self, line: Line) -> WrittenRow | None:
        """The line as a row of the chart; None if it is prose."""
        columns = self._header.columns if self._header else tuple((up,) for up in UPS)
        start = _first_play(line, self._header)
        margin, heading = _heading(line[:start])
        label = read_label(heading.text)
        texts = [cell.text for cell in line[start:] if cell.text]
        plays = sum(map(is_play, texts))
        if label is None:
            if plays < NEARLY_ALL or len(set(texts)) > _MOST_KINDS_IN_A_ROW:
                return None
            raise UpcardError(
                f"{self._grid.place(heading)}: {quote(heading.text)} does not name a hand. "
                "Start each row with a label such as 'hard 16', 'soft 18' or 'pair 8'."
            )
        if margin:
            self.title = self.title.then(margin)
        # Under a header, a bare number is an index.
        plays += sum(bool(self._header and re.fullmatch(r"-?\d\d?", text)) for text in texts)
        is_prose = 2 * plays <= len(texts) or (self._in_another_table and plays < NEARLY_ALL)
        if is_prose and len(texts) != len(columns):
            return None
        last = line[-1]
        blanks = (
            last._replace(text="", column=last.column + n + 1) for n in range(len(columns) + 1)
        )
        *cells, beyond = [*line[start:], *blanks][: len(columns) + 1]
        if is_play(beyond.text):
            raise UpcardError(
                f"{self._grid.place(beyond)}: the row {quote(heading.text)} has more than "
                f"{len(columns)} plays. Give one for each of the dealer's cards, under a header "
                "that names them."
            )
        self._in_another_table = False
        placed = ((one, cell) for some, cell in zip(columns, cells, strict=True) for one in some)
        return WrittenRow(self._grid, heading, label, self.title, tuple(placed), bool(self._header))


def _spread(line: Line, header: Header) -> Line:
    """The line, with a lone cell such as `Always stand` written out under every column."""
    said = [cell for cell in line[header.start :] if cell.text]
    always = len({cell.text for cell in said}) == 1 and _ALWAYS.fullmatch(said[0].text)
    if not (always and is_play(always[1]) and read_label(words(line[: header.start]))):
        return line
    return [*line[: header.start], *(said[0]._replace(text=always[1]) for _ in header.columns)]


def _first_play(line: Line, header: Header | None) -> int:
    """Where a row's label ends: `hard 16` and `A,7` spill over where nobody quoted them."""
    filled = [place for place, cell in enumerate(line) if cell.text]
    below_corner = header.start if header else 0
    latest = filled[-1] + 1 - len(header.columns if header else UPS)
    for start in range(filled[0] + 1, len(line)):
        text = line[start].text
        is_label = start < max(below_corner, latest) and read_label(text)
        if is_play(text) and not is_label:
            return start
        if start >= below_corner and (start >= latest or not text):
            return start
    return len(line)


def _heading(cells: Line) -> tuple[Title | None, GridCell]:
    """The title in a row's margin, if it has one, and its label."""
    filled = [cell for cell in cells if cell.text]
    whole = (filled or cells)[0]._replace(text=words(filled))
    if len(filled) < 2:
        return None, whole
    margin, rest = read_title(filled[0].text), filled[1]._replace(text=words(filled[1:]))
    if read_label(whole.text):
        return margin, whole
    # An exporter may have numbered the lines, and a word may stand beside all of the rows.
    is_numbered = filled[0].text.isdigit() and (len(filled) > 2 or not filled[1].text.isdigit())
    is_aside = re.fullmatch(r"(?i)(your|my|player'?s?)( hands?| cards)?", filled[0].text)
    return margin, rest if margin or is_numbered or is_aside else whole
