"""Files of index plays: reading a list or a chart's cells, and writing the normal form."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from upcard.game.actions import Verb
from upcard.game.cards import ACE, RANKS
from upcard.game.errors import UpcardError
from upcard.game.remarks import remark
from upcard.game.text import quote
from upcard.strategy.codes import Code
from upcard.strategy.count import Count
from upcard.strategy.files.cells import CellReader
from upcard.strategy.files.chart_file import written_rows
from upcard.strategy.files.grid import Grid, read_grids
from upcard.strategy.files.headers import find_headers
from upcard.strategy.files.index_columns import COLUMNS, H17_COLUMN
from upcard.strategy.files.index_list import ListReader
from upcard.strategy.files.labels import read_label, read_up_card
from upcard.strategy.files.marks import DOUBLE, SURRENDER, read_mark
from upcard.strategy.files.notes import Notes
from upcard.strategy.files.titles import ROW_KINDS, RowGroup
from upcard.strategy.indices import INSURANCE, IndexPlay, check_indices
from upcard.strategy.numbers import count_value
from upcard.strategy.rows import ROWS, Kind, Row, rank_name

_VERBS = {
    **{verb.value: verb for verb in Verb},
    **{code.value: code.verb for code in Code},
    DOUBLE: Verb.DOUBLE,
    SURRENDER: Verb.SURRENDER,
}


class LoadedIndices(NamedTuple):
    """Index plays, and the count that they say that they are for."""

    plays: tuple[IndexPlay, ...]
    for_count: Count | None


def parse_indices(data: bytes, name: str = "The indices") -> tuple[IndexPlay, ...]:
    """The index plays in a file's content. `name` is for messages: no file is opened."""
    return load_indices(data, name).plays


def load_indices(data: bytes, name: str) -> LoadedIndices:
    """The index plays of a list, or of a chart's cells. What was assumed is remarked on."""
    grids, notes = read_grids(data, name, least_columns=2), Notes()
    reader = ListReader(notes)
    for grid in grids:
        reader.read(grid)
    in_cells = [] if reader.in_tables else _in_cells(grids, notes)
    plays = reader.plays(in_cells)
    if not plays:
        raise UpcardError(
            f"{name} holds no index plays. Write lines such as '16 vs 10: stand at 0', or a table "
            f"with the header {','.join(COLUMNS)} and rows such as hard 16,T,0,stand,hit."
        )
    try:
        check_indices(plays)
        count = _only_count(reader.counts)
    except UpcardError as error:
        raise UpcardError(f"{name}: {error}") from None
    for note in notes.lines():
        remark(f"{name}: {note}")
    return LoadedIndices(plays, count)


def _in_cells(grids: Sequence[Grid], notes: Notes) -> list[IndexPlay]:
    if not any(
        find_headers(line) for grid in grids for line in (*grid.lines, *grid.transposed().lines)
    ):
        return []
    rows = [row for row in written_rows(grids, Notes()) if row.has_header]
    return list(CellReader(rows, notes).indices())


def _only_count(names: Iterable[str]) -> Count | None:
    counts = {Count.of(name) for name in sorted(names)}
    if len(counts) > 1:
        raise UpcardError(f"These are indices for {len(counts)} counts. Keep those of one.")
    return next(iter(counts), None)


def count_cell(count: Count) -> str:
    """Its name, or else its tags by rank: a spreadsheet takes `-1,1,...` for a formula."""
    if count.is_named:
        return count.name
    return " ".join(f"{rank}={float(tag):g}" for rank, tag in zip(RANKS, count.tags, strict=True))


def indices_csv(
    plays: Sequence[IndexPlay], extra_columns: Mapping[str, Sequence[object]] | None = None
) -> str:
    """The file that `parse_indices` reads, with any further columns: a value for each play."""
    records = [index_fields(play) for play in plays]
    for column, values in (extra_columns or {}).items():
        for record, value in zip(records, values, strict=True):
            record[column] = value
    columns = dict.fromkeys([*COLUMNS, *(column for record in records for column in record)])
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def index_fields(play: IndexPlay) -> dict[str, object]:
    """A play by column, as `index_play` reads it."""
    values = (play.hand, rank_name(play.up), play.index, str(play.at_or_above), str(play.below))
    h17 = {} if play.index_with_h17 is None else {H17_COLUMN: play.index_with_h17}
    return {**dict(zip(COLUMNS, values, strict=True)), **h17}


def index_play(fields: Mapping[str, object]) -> IndexPlay:
    """The play that these values describe, by column."""
    text = {column: str(fields.get(column, "")).strip() for column in (*COLUMNS, H17_COLUMN)}
    row = _row(text["hand"])
    up = read_up_card(text["up"]) if row or text["up"] else ACE
    if up is None:
        raise UpcardError(f"up cannot be {quote(text['up'])}. Write 2 to 9, T or A.")
    return IndexPlay(
        row,
        up,
        count_value(text["index"], "index"),
        _verb(text["at_or_above"], "at_or_above"),
        _verb(text["below"], "below"),
        count_value(text[H17_COLUMN], H17_COLUMN) if text[H17_COLUMN] else None,
    )


def _row(text: str) -> Row | None:
    if text.lower() == INSURANCE:
        return None
    label = read_label(text)
    if label and label.section is not RowGroup.LETTER_S and len(label.numbers) == 1:
        kind, number = ROW_KINDS[label.section], label.numbers[0]
        row = Row(kind, ACE if (kind, number) == (Kind.PAIR, 11) else number)
        if row in ROWS:
            return row
    raise UpcardError(
        f"hand cannot be {quote(text)}. Write 'hard 16', 'soft 18', 'pair T' or 'insurance'."
    )


def _verb(text: str, column: str) -> Verb:
    verb = _VERBS.get(text.lower()) or _VERBS.get(read_mark(text) or "")
    if verb is None:
        raise UpcardError(f"{column} cannot be {quote(text)}. Write one of {', '.join(Verb)}.")
    return verb
