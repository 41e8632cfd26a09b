"""A table as cells of text, whichever kind of file it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from upcard.game.errors import UpcardError
from upcard.game.text import decode
from upcard.strategy.files.html_table import html_rows, is_html
from upcard.strategy.files.json_table import is_json, json_rows
from upcard.strategy.files.text_table import split_text, tidy, tidy_line
from upcard.strategy.files.workbook import is_workbook, read_workbook

MAX_BYTES = 1_000_000
MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_CELLS = 30_000
_COLOURS_AND_FENCES = re.compile(r"(?m)\x1b\[[\d;]{0,40}m|^```\w*$")


class GridCell(NamedTuple):
    """Some text, and where a spreadsheet shows it (both numbers start at 1)."""

    text: str
    row: int
    column: int


Line = Sequence[GridCell]


@dataclass(frozen=True, slots=True)
class Grid:
    """Lines of equal length, with no line or column that is wholly empty."""

    source: str
    """The file, and the sheet if it has several: how messages name this grid."""
    title: str
    """The name of the sheet, or of the file within a folder."""
    lines: tuple[Line, ...]
    text_lines: Sequence[str] = ()
    """The lines as they were written, if the file is plain text."""

    def transposed(self) -> "Grid":
        return replace(self, lines=tuple(zip(*self.lines, strict=True)))

    def prose(self, line: Line) -> str:
        """The line as a sentence, in which a comma or a semicolon is only punctuation."""
        if self.text_lines:
            return tidy_line(self.text_lines[line[0].row - 1])
        return " | ".join(cell.text for cell in line if cell.text)

    def place(self, cell: GridCell) -> str:
        return f"{self.source}, row {cell.row}, column {cell.column}"


def words(line: Line) -> str:
    """The text of these cells, joined by spaces."""
    return " ".join(cell.text for cell in line if cell.text)


def read_grids(
    data: bytes, name: str, least_columns: int = 3, *, has_dates: bool = False
) -> list[Grid]:
    """The tables in a file: one for text, and one for each sheet of a workbook."""
    if len(data) > MAX_BYTES:
        raise UpcardError(f"{name} is too large: the limit is {MAX_BYTES:,} bytes.")
    if is_workbook(data, name):
        sheets = read_workbook(data, name, (MAX_ROWS, MAX_COLUMNS), has_dates=has_dates)
        text_lines = list[str]()
    else:
        try:
            rows, text_lines = _text_rows(data, least_columns)
        except UpcardError as error:
            raise UpcardError(f"{name}: {error}") from None
        if len(rows) > MAX_ROWS:
            raise UpcardError(f"{name} is too long: the limit is {MAX_ROWS:,} rows.")
        sheets = {name: rows}
    if sum(map(_area, sheets.values())) > MAX_CELLS:
        raise UpcardError(f"{name} is too large: the limit is {MAX_CELLS:,} cells.")
    return [
        _grid(name if len(sheets) == 1 else f"{name}, sheet {title!r}", title, rows, text_lines)
        for title, rows in sheets.items()
    ]


def _text_rows(data: bytes, least_columns: int) -> tuple[list[list[str]], list[str]]:
    """The rows of a text file, and the line of each if it is plain text."""
    if data.startswith(b"%PDF") or re.match(rb"\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE svg|<svg)", data):
        raise UpcardError("A PDF or a picture cannot be read. Give the table as CSV or xlsx.")
    text = _COLOURS_AND_FENCES.sub("", decode(data)).rstrip()
    if is_json(text):
        return json_rows(text), []
    if is_html(text):
        return html_rows(text, MAX_ROWS, MAX_COLUMNS), []
    lines = text.split("\n", MAX_ROWS)
    return split_text(lines, least_columns), lines


def _area(rows: Sequence[Sequence[str]]) -> int:
    """The cells of the rows and columns that hold anything."""
    columns = {column for row in rows for column, text in enumerate(row) if text}
    return len(columns) * sum(map(any, rows))


def _grid(source: str, title: str, rows: Iterable[Sequence[str]], text_lines: list[str]) -> Grid:
    filled: dict[int, dict[int, str]] = {}
    for row, texts in enumerate(rows, 1):
        for column, raw in enumerate(texts, 1):
            if raw and (text := tidy(raw)):
                if column > MAX_COLUMNS:
                    raise UpcardError(
                        f"{source}, row {row} is too wide: the limit is {MAX_COLUMNS} columns."
                    )
                filled.setdefault(row, {})[column] = text
    columns = sorted({column for texts in filled.values() for column in texts})
    lines = tuple(
        tuple(GridCell(texts.get(column, ""), row, column) for column in columns)
        for row, texts in filled.items()
    )
    return Grid(source, title, lines, text_lines)
