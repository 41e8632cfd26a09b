"""The visible sheets of an xlsx workbook, as text."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

from upcard.game.errors import UpcardError
from upcard.strategy.files.labels import read_label
from upcard.strategy.files.marks import is_play

MAX_UNPACKED_BYTES = 5_000_000
MAX_SHEETS = 20
_MOST_MERGES = 1000
_MOST_MERGED_ROWS = 40
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+[1-9]\d*):([A-Z]+\d+)"')
_MONEY = re.compile(r"[€£]|(?<!\[)\$")
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes, name: str) -> bool:
    """Whether to read this as xlsx. The content decides, since uploads may be named anything."""
    if data.startswith(_OLD_EXCEL):
        raise UpcardError(f"{name} is an old or locked Excel file. Save it as xlsx or CSV.")
    return data.startswith(_ZIP)


def read_workbook(
    data: bytes, name: str, limits: tuple[int, int], *, has_dates: bool
) -> dict[str, list[list[str]]]:
    """Each sheet's rows, by the sheet's title, as far as the limits of rows and columns.

    Unless the table `has_dates`, a date is what a spreadsheet made of a typed `5-8` or `2-2`.
    """
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UpcardError(
                    f"{name} is too large: a workbook may unpack to {MAX_UNPACKED_BYTES:,} bytes."
                )
            # Its warnings are about styling, which is not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(sheets) > MAX_SHEETS:
                raise UpcardError(f"{name} has too many sheets: the limit is {MAX_SHEETS}.")
            return {sheet.title: _rows(sheet, archive, limits, has_dates) for sheet in sheets}
    except UpcardError:
        raise
    except Exception:  # a damaged workbook fails in zipfile, zlib, XML or openpyxl, in many ways
        raise UpcardError(
            f"{name} is not an xlsx workbook that can be read. Save it again as xlsx or CSV."
        ) from None


def _rows(
    sheet: Any, archive: zipfile.ZipFile, limits: tuple[int, int], has_dates: bool
) -> list[list[str]]:
    """A sheet's rows. A play in merged cells stands in each of them."""
    from openpyxl.utils import coordinate_to_tuple

    rows = [
        [_text(cell, has_dates) for cell in row]
        for row in sheet.iter_rows(1, limits[0], 1, limits[1])
    ]
    # openpyxl lists merged cells only in the mode that builds every one of them, however many.
    merged = _MERGED.findall(archive.read(sheet._worksheet_path))[:_MOST_MERGES]
    for corners in merged:
        (top, left), (bottom, right) = (coordinate_to_tuple(cell.decode()) for cell in corners)
        covered = rows[top - 1 : min(bottom, top + _MOST_MERGED_ROWS)]
        first = covered[0] if covered else []
        if left <= len(first) and is_play(play := first[left - 1]) and _follows_a_hand(first, left):
            for row in covered:
                row[left - 1 : right] = [play] * len(row[left - 1 : right])
    return rows


def _follows_a_hand(row: list[str], column: int) -> bool:
    """Whether a hand is named to the left: a title such as `Split` has none."""
    return any(map(read_label, row[: column - 1]))


def _text(cell: Any, has_dates: bool) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        typed = sorted((value.month, value.day))
        return "-".join(map(str, (value.year, value.month, value.day) if has_dates else typed))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_money = isinstance(value, int | float) and _MONEY.search(cell.number_format or "")
    return f"${value}" if is_money else str(value)
