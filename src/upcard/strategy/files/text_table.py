"""Splitting lines of text into cells: CSV and its kin, Markdown, and columns set out by spaces."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from upcard.game.errors import UpcardError
from upcard.game.text import plain_signs
from upcard.strategy.files.labels import read_label, read_up_card
from upcard.strategy.files.marks import is_play, read_mark
from upcard.strategy.files.titles import read_title

MAX_CELL_LENGTH = 200
_SEPARATORS = "\t;,|"
_WIDE_GAP = "  "
_CHART_CELLS = 8
_LONGEST_LINE = 1000
_MOST_LINES_IN_A_CELL = 10
_MOST_WORDS = 100
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_RULED_LINE = re.compile(r"[-=+|:_ \t\u2500-\u257f]*")
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*(?:--|- ?:?\|[ :]*-))[-|: ]*")
_COLUMN_GAP = re.compile(r"(?i)(?<=\S)(?<!\bv)(?<!\bvs)(?:\t| {3})\s*+(?!vs?\b)")
_BARS = str.maketrans("│┃║", "|||")
_QUOTES = str.maketrans("‘’′“”", "'''\"\"")
_EMPHASIS = re.compile(r"(\*\*|__|`|~~)(.+?)\1|^([*_])([^*_]+)\3$|</?[a-z]+(?: [^<>]*)?/?>")


@lru_cache(maxsize=1024)
def _tidy(text: str) -> str:
    visible = _INVISIBLE.sub("", plain_signs(text)).translate(_QUOTES)
    plain = _EMPHASIS.sub(lambda found: found[2] or found[4] or " ", visible.strip())
    plain = " ".join(re.sub(r"\\(?=[*|_$-])|&nbsp;", "", plain).split())
    # A quotation mark after a play is a bonus mark, as in S5".
    return plain if plain[:1].isalpha() and is_play(plain) else plain.strip("\"' ")


def tidy(text: str) -> str:
    """A cell's text without its quotation marks, emphasis and odd spaces."""
    return _tidy(text[:MAX_CELL_LENGTH])


def tidy_line(text: str) -> str:
    """A whole line, tidied as a cell is."""
    barred = _COLUMN_GAP.sub(" | ", text[:_LONGEST_LINE].replace('"', ""))
    return _tidy(barred).strip("|,; ")


def split_text(lines: Sequence[str], least_columns: int) -> list[list[str]]:
    """The cells of each line, split by the separator that the document mostly uses.

    A line of a chart is found whatever separates its cells, since documents mix their tables.
    """
    is_markdown = any(_MARKDOWN_RULE.fullmatch(line[:MAX_CELL_LENGTH]) for line in lines)
    lines = ["" if _RULED_LINE.fullmatch(line) else line.translate(_BARS) for line in lines]
    lines = _rejoined(lines)
    if re.fullmatch(r'"?sep=."?', lines[0], re.IGNORECASE):
        lines[0] = ""
    separator = "|" if is_markdown else _separator(lines, least_columns)
    rows, header = [], ""
    for line in lines:
        splits = (_split(line, mark) for mark in (separator, *_SEPARATORS) if mark.strip(" "))
        cells = next(filter(_is_chart_line, splits), None)
        if cells is None and is_markdown and line.lstrip().startswith("|"):
            cells = _split(line, "|")  # Its bars place each cell, whatever the cell looks like.
        elif cells is None and _is_header(_words(line)):
            header, cells = line, _words(line)
        elif cells is None:
            cells = _aligned(line, header) or next(filter(_is_chart_line, [_words(line)]), None)
        rows.append(cells or _split(line, separator))
    return rows


def _rejoined(lines: Sequence[str]) -> list[str]:
    """The lines, with a quoted cell that runs over several put back on the first of them."""
    joined = list(lines)
    for place, line in enumerate(joined):
        if line.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', line.replace('""', "")):
            rest = joined[place + 1 : place + _MOST_LINES_IN_A_CELL]
            closed = next((n for n, later in enumerate(rest, 1) if later.count('"') % 2), 0)
            joined[place : place + closed + 1] = [" ".join([line, *rest[:closed]]), *[""] * closed]
    return joined


def _separator(lines: Sequence[str], least_columns: int) -> str:
    def rows_of(separator: str) -> int:
        return sum(sum(map(bool, _split(line, separator))) >= least_columns for line in lines)

    best = max((*_SEPARATORS, _WIDE_GAP), key=rows_of)
    widths = {len(line.split()) for line in lines if line.strip()}
    is_spaced = rows_of(best) < 2 and len(widths) == 1 and least_columns <= min(widths) <= 6
    return " " if is_spaced else best


def _split(line: str, separator: str) -> list[str]:
    if not separator.strip(" "):
        return re.split(f"{separator}+", line.strip())
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise UpcardError(f"This is not a table ({error}). Save it as CSV or xlsx.") from None


def _words(line: str) -> list[str]:
    words = line.replace("|", " ").split()
    return words if len(words) <= _MOST_WORDS else []


def _is_chart_line(cells: Sequence[str]) -> bool:
    """Whether the cells hold a row of plays, or of the dealer's cards."""
    texts = [tidy(cell) for cell in cells[:_MOST_WORDS] if cell.strip()]
    if len(texts) < _CHART_CELLS:
        return False
    runs = groupby(texts, lambda text: is_play(text) or _is_column(text))
    longest = max(len(list(run)) * fits for fits, run in runs)
    marks = sum(read_mark(text) is not None for text in texts)
    return longest >= _CHART_CELLS or marks >= max(_CHART_CELLS, len(texts) * 2 / 3)


def _is_column(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d\d?", text) or read_up_card(text))


def _is_header(words: Sequence[str]) -> bool:
    """Whether the words are a row of the dealer's cards, which may be a short one: `9 10 A`."""
    columns = [word for word in words if _is_column(word)]
    if any(is_play(word) and not read_title(word) for word in words):
        return False
    is_short = len(columns) >= max(3, len(words) - 1) and all(map(read_up_card, columns))
    return is_short or _is_chart_line(words)


def _aligned(line: str, header: str) -> list[str] | None:
    """The line's words, each in the column that it stands under; None if they are not so set.

    Only the place of a word can tell its column where some cells of the row are blank.
    """
    if not re.search(r"\S  +\S+  +\S", header) or not 1 < len(_words(line)) <= _MOST_WORDS:
        return None
    columns = list(re.finditer(r"[^\s|]+", header))
    cells: list[list[str]] = [[] for _ in columns]
    margin: list[str] = []
    for word in re.finditer(r"[^\s|]+", line):
        text = tidy(word[0])
        place = next((n for n, head in enumerate(columns) if head.end() > word.start()), None)
        if place is None:
            return None
        is_under = _is_column(columns[place][0]) and columns[place].start() < word.end()
        if is_under and is_play(text) and not cells[place]:
            cells[place].append(text)
        elif is_under or (is_play(text) and not read_label(text)):
            return None
        else:
            label = place - _is_column(columns[place][0])
            if label >= 0 and _is_column(columns[label][0]):
                return None
            (cells[label] if label >= 0 else margin).append(text)
    texts = [" ".join(words) for words in cells]
    return [" ".join(margin), *texts] if margin else texts
