"""A chart, cell by cell: what each play there is worth, and where the chart falls short."""

from collections.abc import Iterable, Iterator

import numpy as np

from upcard.compiler.compiled import UNSPLIT
from upcard.compiler.numbering import DOUBLE, FIRST_BUST, HIT, VERBS, cards_of, points_of
from upcard.game.rules import Rules
from upcard.solver.basic import basic_chart, column_worth
from upcard.solver.deal import OpeningDeal
from upcard.solver.dealer import FaceUp
from upcard.solver.findings import CellCost, ExactPlay
from upcard.solver.kernels.player import TIE, best_plays
from upcard.solver.plays import chart_plays, showing_of
from upcard.solver.row_hands import RowHands, all_hands, chart_columns, dealt_hands, hand_chances
from upcard.solver.shoe import read_face_up, read_ranks, shoe_without
from upcard.strategy.chart import Chart
from upcard.strategy.rows import ChartColumn, DealerTotal, Kind, Row, column_of, shape_for

_ROUNDING = 1e-15


def costliest_cells(
    rules: Rules, chart: Chart, removed: str | Iterable[int] = ""
) -> list[CellCost]:
    """Each cell where taking the basic chart's code gains something, the greatest gain first.

    Empty for a chart whose columns are not this game's, as its cells have nothing to compare with.
    """
    gone = read_ranks(removed, "removed")
    deal = OpeningDeal.for_chart(rules, shoe_without(rules, gone), chart)
    basic = basic_chart(rules, gone)
    if chart.shape.exposed != basic.shape.exposed:
        return []
    columns = chart_columns(deal, exposed=chart.shape.exposed)
    now = {column: column_worth(deal, chart, starts) for column, starts in columns.items()}
    costs = []
    for row, column, code in chart.cells():
        better = basic[row, column]
        if column in now and code != better:
            mended = column_worth(deal, chart.changed({(row, column): better}), columns[column])
            costs.append(CellCost(row, column, code, better, mended - now[column]))
    return sorted((cell for cell in costs if cell.cost > _ROUNDING), key=lambda cell: -cell.cost)


def cell_values(
    rules: Rules, row: Row, up: str | ChartColumn, removed: str | Iterable[int] = ""
) -> dict[str, float]:
    """Each legal play's value, then perfect play, averaged over the row's two-card hands.

    A doubled row's are averaged over the hands that a double can make. Values are given no dealer
    natural where the dealer has peeked, unless early surrender is among them. Empty where the shoe
    deals no such hand, as for hard 21.
    """
    deal = OpeningDeal(rules, shoe_without(rules, removed))
    wanted = up if isinstance(up, DealerTotal) else column_of(showing_of(read_face_up(up, rules)))
    parts = []
    for face_up in chart_columns(deal, exposed=shape_for(rules).exposed).get(wanted, ()):
        column = deal.column(face_up)
        if row.kind is Kind.DOUBLED:
            may_double = column.plays.allowed[UNSPLIT] & 1 << DOUBLE > 0
            hands = all_hands(column, row, hand_chances(deal, column, may_double))
            parts.append(hands._replace(weights=hands.weights * ~np.isnan(hands.values[:, 0])))
        else:
            parts.append(dealt_hands(deal, column, row, before_peek=column.plays.early_surrender))
    if not parts or not len((hands := RowHands.joined(parts)).rows):
        return {}
    legal = np.bitwise_and.reduce(hands.legal)
    means = np.average(hands.values, axis=0, weights=hands.weights).tolist()
    return {verb.value: means[play] for play, verb in enumerate(VERBS) if legal >> play & 1}


def exact_plays(rules: Rules, chart: Chart, removed: str | Iterable[int] = "") -> list[ExactPlay]:
    """The plays that depend on the exact ranks, those that gain most in a round first."""
    deal = OpeningDeal.for_chart(rules, shoe_without(rules, removed), chart)
    columns = chart_columns(deal, exposed=chart.shape.exposed)
    found = [play for up in columns for play in _exact_plays(deal, chart, up, columns[up])]
    return sorted(found, key=lambda play: -play.gain * play.frequency)


def _exact_plays(
    deal: OpeningDeal, chart: Chart, up: ChartColumn, starts: list[FaceUp]
) -> Iterator[ExactPlay]:
    """The hands whose best play is not the chart's, over all the starts that make its column."""
    lookups, rows = deal.lookups, np.arange(len(deal.lookups.hand_of))
    weighted, frequency = np.zeros((len(rows), len(VERBS))), np.zeros(len(rows))
    made = chart_plays(lookups, chart, starts[0]).allowed[UNSPLIT]
    allowed = lookups.legal[starts[0][0] - 1].allowed[UNSPLIT]
    for face_up in starts:
        column = deal.column(face_up)
        values, played = column.values.copy(), 1 - column.ended_by_natural(rows)
        if column.plays.early_surrender:
            values[lookups.dealt], played[lookups.dealt] = column.before_peek(), 1
        chances = hand_chances(deal, column, made == 1 << HIT) * played
        weighted += np.where(chances[:, None] > 0, values, 0) * chances[:, None]
        frequency += chances
    means = weighted / np.where(frequency > 0, frequency, 1)[:, None]
    best = best_plays(means, allowed)
    for row in np.flatnonzero((best != made) & (frequency > 0)).tolist():
        mine, better = (int(masks[row]).bit_length() - 1 for masks in (made, best))
        gain = float(means[row, better] - means[row, mine])
        # A list of ranks cannot name a play that holds for only some suits.
        in_mixed_suits = row < FIRST_BUST or lookups.place_of(cards_of(lookups.hand_of[row])) == row
        if gain > TIE and in_mixed_suits:
            cards = points_of(lookups.hand_of.item(row))[::-1]
            yield ExactPlay(cards, up, VERBS[mine], VERBS[better], gain, float(frequency[row]))
