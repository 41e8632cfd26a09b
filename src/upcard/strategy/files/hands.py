"""Which rows of a chart a label means, given the rest of its file."""

from collections.abc import Sequence

from upcard.game.cards import ACE
from upcard.strategy.codes import Code
from upcard.strategy.files.layout import WrittenRow
from upcard.strategy.files.marks import NO, SURRENDER, YES, read_mark
from upcard.strategy.files.notes import Notes
from upcard.strategy.files.titles import ROW_KINDS, RowGroup
from upcard.strategy.rows import RESCUE_ROWS, ROWS, Kind, Row

_IN_A_RESCUE_TABLE = (None, YES, NO, SURRENDER, Code.SURRENDER_OR_STAND, Code.STAND, Code.BY_TOTAL)


class LabelResolver:
    """Settles the labels that authors use in more than one way, or refuses them."""

    def __init__(self, entries: Sequence[WrittenRow], notes: Notes) -> None:
        self._notes = notes
        lettered = [entry for entry in entries if entry.label.section is RowGroup.LETTER_S]
        self._s_means_split = any(map(_speaks_of_splitting, lettered))
        if self._s_means_split:
            notes.add("Read the letter s in a label as split, since those rows split")
        self._pairs_by_total = any(
            max(entry.label.numbers) > 11 for entry in entries if self._kind(entry) is Kind.PAIR
        )
        if self._pairs_by_total:
            notes.add("Read the pairs' numbers as totals: 16 is 8,8")
        bare = [
            entry for entry in entries if self._kind(entry) is Kind.SOFT and not entry.label.section
        ]
        self._soft_by_card = {n for entry in bare for n in entry.label.numbers} == set(range(2, 10))
        if self._soft_by_card:
            notes.add("Read the soft hands' numbers as the card beside the ace: 7 is A,7")

    def rows(self, entry: WrittenRow) -> list[Row]:
        """The rows of the chart that this row of the file speaks of."""
        free = entry.title.free if entry.label.free is None else entry.label.free
        return [row._replace(free=bool(free)) for row in self._real_rows(entry)]

    def _real_rows(self, entry: WrittenRow) -> list[Row]:
        kind, numbers = self._kind(entry), entry.label.numbers
        if kind is Kind.DOUBLED:
            totals = dict.fromkeys(max(number, RESCUE_ROWS[0].number) for number in numbers)
            return [Row(kind, total) for total in totals if Row(kind, total) in RESCUE_ROWS]
        if kind is Kind.PAIR:
            if numbers == (ACE,) and entry.section is RowGroup.SOFT:
                return [Row(Kind.PAIR, ACE) if _speaks_of_splitting(entry) else Row(Kind.SOFT, 12)]
            return [self._pair(entry, number) for number in numbers]
        if kind is Kind.SOFT and self._soft_by_card and not entry.label.section:
            return [Row(kind, 11 + number) for number in numbers]
        if entry.label.by_cards or (kind is Kind.SOFT and min(numbers) < 12):
            raise entry.refusal(
                "could mean more than one hand. "
                "Write a soft hand as 'soft 18' or 'A7', and a pair as 'pair 7' or '7,7'."
            )
        if max(numbers) < 4:
            self._notes.add("Left out totals that no hand has", entry.heading.text)
        return [Row(kind, number) for number in numbers if Row(kind, number) in ROWS]

    def _kind(self, entry: WrittenRow) -> Kind:
        section = entry.label.section or entry.section
        # A doubled hand's total may be called hard, but `pair 8` or `soft 18` starts another table.
        if entry.section is RowGroup.RESCUE and section is RowGroup.HARD:
            return Kind.DOUBLED if _only_rescues(entry) else Kind.HARD
        if section is RowGroup.LETTER_S:
            return Kind.PAIR if self._s_means_split else Kind.SOFT
        return ROW_KINDS[section]

    def _pair(self, entry: WrittenRow, number: int) -> Row:
        if self._pairs_by_total and not entry.label.by_cards:
            if number % 2:
                raise entry.refusal(
                    "could mean more than one hand, since other pairs are named by their totals. "
                    "Write pairs as 'pair 8' or '8,8', and other hands as 'hard 16' or 'soft 18'."
                )
            number //= 2
        row = Row(Kind.PAIR, ACE if number == 11 else number)
        if row not in ROWS:
            raise entry.refusal("is not a pair. Write it as 'pair 8' or '8,8'.")
        return row


def _speaks_of_splitting(entry: WrittenRow) -> bool:
    return any(read_mark(cell.text) in (Code.SPLIT, YES, NO) for _, cell in entry.cells)


def _only_rescues(entry: WrittenRow) -> bool:
    return all(read_mark(cell.text) in _IN_A_RESCUE_TABLE for _, cell in entry.cells)
