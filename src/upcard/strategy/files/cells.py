"""From the rows that a file gives to a whole chart, and the index plays in its cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upcard.game.actions import Verb
from upcard.game.cards import ACE, TEN
from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.strategy.chart import Chart
from upcard.strategy.codes import BonusMark, CellCode, Code, qualified
from upcard.strategy.files.grid import GridCell
from upcard.strategy.files.hands import LabelResolver
from upcard.strategy.files.index_phrase import read_cell_phrase
from upcard.strategy.files.index_sides import WrittenIndex, settle
from upcard.strategy.files.layout import WrittenRow
from upcard.strategy.files.marks import DOUBLE, NO, SURRENDER, YES, read_annotated, read_mark
from upcard.strategy.files.notes import Notes, listed
from upcard.strategy.files.titles import RowGroup
from upcard.strategy.indices import IndexPlay
from upcard.strategy.rows import (
    Cell,
    ChartColumn,
    DealerTotal,
    Kind,
    Row,
    Shape,
    cell_name,
    column_name,
)

MAX_PLAYS = 6000
_ALWAYS = {
    **{Row(kind, 21): Code.STAND for kind in (Kind.HARD, Kind.SOFT)},
    **{Row(Kind.PAIR, points): Code.BY_TOTAL for points in (5, TEN)},
}
_AGAINST_ONE_CARD = {
    **{Row(Kind.HARD, total): Code.HIT for total in range(4, 8)},
    **{Row(Kind.HARD, total): Code.STAND for total in range(18, 21)},
    Row(Kind.SOFT, 12): Code.HIT,
    Row(Kind.SOFT, 20): Code.STAND,
}
_PAIRS_ALONE = (Row(Kind.HARD, 4), Row(Kind.SOFT, 12))
"""The totals that only a pair makes, which charts leave out."""
_SURRENDERS = (YES, SURRENDER, *(code for code in Code if code.verb is Verb.SURRENDER))
_CODES = "H, S, Dh, Ds, Rh or Rs; or for a pair P, Ph, Rp or -"


class _WrittenCell(NamedTuple):
    """A cell of the file, and the cell of the chart that it speaks of."""

    row: Row
    column: ChartColumn
    entry: WrittenRow
    cell: GridCell

    @property
    def place(self) -> str:
        return self.entry.grid.place(self.cell)

    def refusal(self, problem: str) -> UpcardError:
        what = quote(self.cell.text) if self.cell.text else "an empty cell"
        return UpcardError(f"{self.place} ({cell_name(self.row, self.column)}): {what} {problem}")


class CellReader:
    """Reads the cells of one file's rows, and notes what it has to assume."""

    def __init__(self, entries: Sequence[WrittenRow], notes: Notes) -> None:
        self._notes = notes
        hands = LabelResolver(entries, notes)
        self._cells: list[_WrittenCell] = []
        for entry in entries:
            rows = hands.rows(entry)
            self._cells += [
                _WrittenCell(row, up, entry, cell) for row in rows for up, cell in entry.cells
            ]
            if len(self._cells) > MAX_PLAYS:
                raise entry.refusal(f"is past the limit of {MAX_PLAYS:,} plays. Give one chart.")
        self._shape = Shape(
            rescue=any(cell.row.kind is Kind.DOUBLED for cell in self._cells),
            free=any(cell.row.free for cell in self._cells),
            exposed=any(isinstance(cell.column, DealerTotal) for cell in self._cells),
        )
        # Elsewhere a star is a footnote, and `S4+` is an index.
        self._has_bonuses = self._shape.rescue or any(map(_is_spanish, self._cells))

    def chart(self, name: str) -> Chart:
        """The chart that the rows make, with the obvious play in the rows that people leave out."""
        codes: dict[Cell, CellCode] = {}
        sources: dict[Cell, _WrittenCell] = {}
        surrenders = []
        for written in self._cells:
            key = written.row, written.column
            if isinstance(written.column, DealerTotal) != self._shape.exposed:
                raise written.refusal("is under an up card, but others are under dealer's totals.")
            if _is_surrender(written.entry, repeats_a_row=key in codes):
                surrenders.append(written)
                continue
            code, first = self._code(written), sources.setdefault(key, written)
            if codes.setdefault(key, code) != code:
                raise written.refusal(
                    f"contradicts {quote(first.cell.text)} at {first.place}. Give each hand one "
                    "play, and label soft hands and pairs as such: 'soft 18', 'pair 8'."
                )
        self._fill(codes, name, free=False)
        if all(codes[Row(Kind.PAIR, ACE), up] is Code.STAND for up in self._shape.columns):
            self._notes.add("Read S as stand, even for a pair of aces. For a split, write P")
        for written in sorted(surrenders, key=lambda written: written.row.free):
            if written.row.free:
                self._fill(codes, name, free=True)
            self._merge_surrender(written, codes)
        self._fill(codes, name, free=True)
        return Chart.build(lambda row, column: codes[row, column], self._shape)

    def indices(self) -> Iterator[IndexPlay]:
        """The index plays that are written in cells."""
        for written in self._cells:
            is_surrender = _is_surrender(written.entry, repeats_a_row=False)
            if found := self._index(written, is_surrender=is_surrender):
                yield found[0]

    def _index(self, written: _WrittenCell, *, is_surrender: bool) -> tuple[IndexPlay, Verb] | None:
        """The index play in a cell, if it has one, and what it plays at a neutral count."""
        row, up, entry, cell = written
        annotated = read_annotated(cell.text)
        if annotated and (self._has_bonuses or not (annotated.cards and annotated.footnote)):
            return None
        phrase = None if entry.is_numbers else read_cell_phrase(cell.text)
        if phrase is None:
            return None
        if isinstance(up, DealerTotal) or row.free or row.kind is Kind.DOUBLED:
            raise written.refusal(
                "is an index, which only a real hand against an up card can have."
            )
        may_split = row.kind is Kind.PAIR and row.number != 5
        decides = Verb.SURRENDER if is_surrender else Verb.SPLIT if may_split else None
        try:
            play = settle(WrittenIndex(row, up, phrase, decides, in_cell=True), self._notes)
        except UpcardError as error:
            raise written.refusal(f"cannot be read as an index. {error}") from None
        self._notes.add("Read the numbers in cells as index plays", play.summary(play.index))
        is_above = play.index < 0 or (play.index == 0 and "0+" not in cell.text)
        return play, play.at_or_above if is_above else play.below

    def _code(self, written: _WrittenCell) -> CellCode:
        row, text = written.row, written.cell.text
        if row.kind is Kind.DOUBLED:
            return _rescue(written)
        if found := self._index(written, is_surrender=False):
            return _code_for(*found)
        annotated = read_annotated(text)
        if annotated is None:
            raise written.refusal(f"is not a play. Write {_CODES}.")
        mark, cards, bonus, footnote = annotated
        if bonus is BonusMark.ANY_678 and not (self._has_bonuses and bonus.fits(row)):
            bonus, footnote = None, "*"
        if footnote:
            self._notes.add("Left out the footnote signs in cells", cell_name(row, written.column))
        plain = self._plain_code(written, mark, counts_cards=bool(cards))
        if not plain.fits(row):
            raise written.refusal(
                "is for pairs alone. Write H, S, Dh, Ds, Rh or Rs; "
                "or if this row is a pair, label it so: 'pair 8' or '8,8'."
            )
        code = qualified(plain, cards, bonus)
        if not code.fits(row) or (cards and plain is Code.HIT):
            raise written.refusal(
                "has a number of cards, or a bonus mark, that cannot apply to this hand. "
                "If the number is an index, write it with a sign, such as 4+."
            )
        return code

    def _plain_code(self, written: _WrittenCell, mark: str, *, counts_cards: bool) -> Code:
        row, total = written.row, written.row.by_total
        if mark == DOUBLE:
            would_stand = total.number >= (18 if total.kind is Kind.SOFT else 12)
            is_surely_hit = counts_cards or (total.kind is Kind.HARD and not self._shape.exposed)
            if is_surely_hit or not would_stand:
                return Code.DOUBLE_OR_HIT
            note = "Read a bare double as Ds (double, else stand), where authors differ"
            self._notes.add(note, str(row))
            return Code.DOUBLE_OR_STAND
        if mark == SURRENDER:
            code = Code.SURRENDER_OR_HIT
            if (row.kind, row.number) == (Kind.PAIR, 8):
                code = Code.SURRENDER_OR_SPLIT
            elif total.kind is Kind.HARD and total.number >= 17:
                code = Code.SURRENDER_OR_STAND
            self._notes.add(f"Read a bare surrender as {code} ({code.meaning})", str(row))
            return code
        return Code({YES: Code.SPLIT, NO: Code.BY_TOTAL}.get(mark, mark))

    def _fill(self, codes: dict[Cell, CellCode], name: str, *, free: bool) -> None:
        """Fill the cells of real or free hands that are left out, or refuse the chart."""
        absent = [cell for cell in self._shape.cells if cell[0].free == free and cell not in codes]
        for row, column in sorted(absent, key=lambda cell: cell[0] in _PAIRS_ALONE):
            if found := self._obvious(row, column, codes):
                codes[row, column], note, place = found
                self._notes.add(note, place)
        missing = [cell for cell in absent if cell not in codes]
        given_rows = {row for row, _ in codes}
        given_columns = {written.column for written in self._cells}
        if rows := list(dict.fromkeys(str(row) for row, _ in missing if row not in given_rows)):
            raise UpcardError(
                f"{name} has no row for {listed(rows)}. Add what is missing: a chart needs hard 8 "
                "to 17, soft 13 to 19 and the pairs. "
                "For several files, give --strategy their folder."
            )
        if missing:
            columns = (column_name(column) for _, column in missing if column not in given_columns)
            cells = list(dict.fromkeys(columns)) or [cell_name(*cell) for cell in missing]
            raise UpcardError(
                f"{name} has no column or cell for {listed(cells)}. Add what is missing."
            )

    def _obvious(
        self, row: Row, column: ChartColumn, codes: dict[Cell, CellCode]
    ) -> tuple[CellCode, str, str] | None:
        """The play for a cell that is left out, a note of it, and the place to name there."""
        real = row._replace(free=False)
        if row.free:
            note = "Took free hands that are not given to play as real ones"
            return codes[real, column], note, str(real)
        if row.kind is Kind.DOUBLED:
            return Code.STAND, "Took doubled hands to stand wherever no rescue is given", ""
        usual = _ALWAYS if self._shape.exposed else _ALWAYS | _AGAINST_ONE_CARD
        if code := usual.get(row):
            how = "played by their totals" if code is Code.BY_TOTAL else f"always {code.meaning}"
            return code, f"Filled in rows that are not given, as {how}", str(row)
        total = column.number if isinstance(column, DealerTotal) else 0
        if total >= 17 and (as_hard := codes.get((row, DealerTotal(Kind.HARD, total)))):
            return as_hard, "Took the dealer's soft totals that are not given as hard", str(column)
        next_total = row._replace(number=row.number + 1)
        if row in _PAIRS_ALONE and (above := codes.get((next_total, column))):
            return above, "Filled in rows that are not given, from the next total", str(row)
        return None

    def _merge_surrender(self, written: _WrittenCell, codes: dict[Cell, CellCode]) -> None:
        row, column, _, cell = written
        annotated = read_annotated(cell.text)
        if found := self._index(written, is_surrender=True):
            surrenders = found[1] is Verb.SURRENDER
        elif cell.text and annotated is None:
            raise written.refusal("does not say whether to surrender. Write Y or N.")
        else:
            surrenders = annotated is not None and annotated.mark in _SURRENDERS
        if not surrenders:
            return
        code = codes[row.by_total if codes[row, column] is Code.BY_TOTAL else row, column].plain
        if code.verb is Verb.SPLIT:
            codes[row, column] = Code.SURRENDER_OR_SPLIT
        elif code in (Code.STAND, Code.DOUBLE_OR_STAND):
            codes[row, column] = Code.SURRENDER_OR_STAND
        elif code.verb is not Verb.SURRENDER:
            codes[row, column] = Code.SURRENDER_OR_HIT
        note = "Applied the surrender rows to these rows, and to no other pair or soft hand"
        self._notes.add(note, str(row))


def _is_spanish(written: _WrittenCell) -> bool:
    """Whether the cell has a number of cards or a bonus mark that cannot be a footnote."""
    mark = read_annotated(written.cell.text)
    if mark is None or mark.footnote:
        return False
    return bool(mark.cards) or mark.bonus not in (None, BonusMark.ANY_678)


def _is_surrender(entry: WrittenRow, *, repeats_a_row: bool) -> bool:
    """Whether the row says only when to surrender. "Late surrender" may head a whole chart, too."""
    if entry.section is RowGroup.SURRENDER and not entry.label.surrender:
        marks = {read_mark(cell.text) for _, cell in entry.cells}
        return repeats_a_row or marks <= {*_SURRENDERS, NO, Code.BY_TOTAL, None}
    return entry.label.surrender


def _rescue(written: _WrittenCell) -> Code:
    mark = read_mark(written.cell.text)
    if mark in (YES, SURRENDER, Code.SURRENDER_OR_STAND):
        return Code.SURRENDER_OR_STAND
    if written.cell.text and mark not in (NO, Code.STAND, Code.BY_TOTAL):
        raise written.refusal("does not say whether to rescue the double. Write R or S.")
    return Code.STAND


def _code_for(play: IndexPlay, verb: Verb) -> Code:
    """The chart's code for one side of an index play."""
    other = play.below if verb is play.at_or_above else play.at_or_above
    stands = other is Verb.STAND
    if verb is Verb.DOUBLE:
        return Code.DOUBLE_OR_STAND if stands else Code.DOUBLE_OR_HIT
    if verb is Verb.SURRENDER:
        fallback = Code.SURRENDER_OR_STAND if stands else Code.SURRENDER_OR_HIT
        return Code.SURRENDER_OR_SPLIT if other is Verb.SPLIT else fallback
    return {Verb.HIT: Code.HIT, Verb.STAND: Code.STAND, Verb.SPLIT: Code.SPLIT}[verb]
