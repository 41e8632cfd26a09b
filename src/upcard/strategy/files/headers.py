"""The header of a chart: the dealer's up cards or, where both cards show, the dealer's totals."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from upcard.game.cards import ACE
from upcard.strategy.files.grid import Line
from upcard.strategy.files.labels import Label, read_label, read_up_card
from upcard.strategy.files.marks import is_play
from upcard.strategy.files.titles import ROW_KINDS, RowGroup, read_title
from upcard.strategy.rows import DEALER_TOTALS, UPS, ChartColumn, DealerTotal, Kind

NEARLY_ALL = len(UPS) - 2
_FEWEST_TOTALS = 5


class Header(NamedTuple):
    """The chart's columns that each of the file's stands for, from the place `start` on."""

    start: int
    columns: tuple[tuple[ChartColumn, ...], ...]
    exposed: bool = False

    @property
    def stop(self) -> int:
        return self.start + len(self.columns)

    @property
    def missing(self) -> list[int]:
        """The up cards that have no column."""
        return [] if self.exposed else [up for up in UPS if (up,) not in self.columns]


def find_headers(line: Line, dealer: Kind | None = None) -> list[Header]:
    """The headers in a line. `dealer` is the kind of bare totals, if a title has said."""
    if sum(bool(cell.text) for cell in line) < _FEWEST_TOTALS:
        return []
    return list(_up_card_headers(line)) or list(_total_headers(line, dealer))


def short_header(line: Line) -> Header | None:
    """A header of only a few up cards, as a table of surrenders or rescues has."""
    cards = {place: read_up_card(cell.text) for place, cell in enumerate(line) if cell.text}
    places = [place for place, card in cards.items() if card]
    ups = tuple((cards[place] or 0,) for place in places)
    if len(set(ups)) < max(2, len(ups)) or places[-1] - places[0] >= len(places):
        return None
    others = [line[place].text for place in cards if place not in places]
    if any(read_label(text) or (is_play(text) and not read_title(text)) for text in others):
        return None
    return Header(places[0], ups)


def looks_like_a_header(line: Line) -> bool:
    """Whether a line that was not understood has a short, different heading for each column."""
    texts = [cell.text for cell in line if cell.text]
    headings = {text for text in texts if len(text) <= 30 and not is_play(text)}
    return len(headings) >= NEARLY_ALL or (len(texts) < 3 and _counts_along(" ".join(texts)))


def _counts_along(text: str) -> bool:
    digits = "".join(char for char in text if char in "3456789")
    return "3456789" in digits or "9876543" in digits


def _up_card_headers(line: Line) -> Iterator[Header]:
    cards = [read_up_card(cell.text) if cell.text else None for cell in line]
    for is_card, group in groupby(range(len(line)), lambda place: cards[place] is not None):
        places = list(group)
        ups = [cards[place] or 0 for place in places]
        beside = line[max(places[0] - 1, 0) : places[-1] + 2]
        if is_card and len(set(ups)) >= NEARLY_ALL and all(cell.text != "12" for cell in beside):
            is_numbered = ups[0] == ACE == ups[-1] and line[places[0]].text == "1"
            yield Header(places[0] + is_numbered, tuple((up,) for up in ups[is_numbered:]))


def _total_headers(line: Line, dealer: Kind | None) -> Iterator[Header]:
    labels = [_total_label(cell.text) for cell in line]
    for _, group in groupby(range(len(line)), lambda place: labels[place] is not None):
        places = list(group)
        run = [label for place in places if (label := labels[place])]
        columns = _totals(run, dealer)
        totals = [total for column in columns for total in column]
        known = [total for total in totals if total in DEALER_TOTALS]
        is_high = sum(total.number > 11 for total in known) >= _FEWEST_TOTALS - 1
        if len(run) >= _FEWEST_TOTALS and is_high and len(set(totals)) == len(totals):
            kept = (tuple(total for total in column if total in known) for column in columns)
            yield Header(places[0], tuple(kept), exposed=True)


def _total_label(text: str) -> Label | None:
    label = read_label(text) if text else None
    if label and (label.section, label.numbers) == (RowGroup.PAIR, (ACE,)):
        return Label(RowGroup.SOFT, (12,))
    is_total = label and ROW_KINDS[label.section] in (Kind.HARD, Kind.SOFT) and not label.by_cards
    return label if is_total else None


def _totals(labels: Sequence[Label], dealer: Kind | None) -> list[tuple[DealerTotal, ...]]:
    """Bare numbers are hard totals until they start again, and soft ones from there."""
    kind, seen, columns = dealer or Kind.HARD, set[int](), []
    for label in labels:
        if label.section is None and seen & set(label.numbers):
            kind = Kind.SOFT
        seen.update(label.numbers)
        own = ROW_KINDS[label.section] if label.section else kind
        columns.append(tuple(DealerTotal(own, number) for number in label.numbers))
    return columns
