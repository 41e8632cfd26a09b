"""The hands that each row of a chart stands for, with their values and how often they come."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from upcard.compiler.arrays import Flags, Floats, Ints, Masks
from upcard.compiler.compiled import NO_TYPE, UNSPLIT, HandType
from upcard.compiler.numbering import DEALT, FIRST_BUST, HANDS, HIT, PAIRS, draw_orders
from upcard.game.hand import Hand
from upcard.solver.column import Column, shows_natural
from upcard.solver.deal import OpeningDeal
from upcard.solver.dealer import FaceUp
from upcard.solver.lookups import Lookups
from upcard.solver.plays import showing_of
from upcard.strategy.rows import ChartColumn, Kind, Row, column_of, row_of, total_row

_COUNTS, _SIZES = HANDS.counts[:FIRST_BUST], HANDS.size[:FIRST_BUST]


class RowHands(NamedTuple):
    """Some hands of a row, against each way that the dealer's cards make a chart's column."""

    rows: Ints
    """Each hand's row in the solver's arrays."""
    values: Floats
    """[hand, play]"""
    legal: Masks
    weights: Floats
    """How likely each is, up to a common factor. None is 0."""

    @classmethod
    def joined(cls, parts: Sequence["RowHands"]) -> "RowHands":
        whole = cls(*map(np.concatenate, zip(*parts, strict=True)))
        kept = whole.weights > 0
        return cls(whole.rows[kept], whole.values[kept], whole.legal[kept], whole.weights[kept])


def chart_columns(deal: OpeningDeal, *, exposed: bool) -> dict[ChartColumn, list[FaceUp]]:
    """The dealer's starts that fall in each column of a chart of this shape."""
    columns: dict[ChartColumn, list[FaceUp]] = {}
    for face_up in deal.shoes:
        if not shows_natural(deal.lookups, face_up):
            column = column_of(showing_of(face_up if exposed else face_up[:1]))
            columns.setdefault(column, []).append(face_up)
    return columns


def dealt_hands(deal: OpeningDeal, column: Column, row: Row, *, before_peek: bool) -> RowHands:
    """The row's two-card hands. Pairs count for a total only where it has no others: hard 20."""
    lookups, dealt = column.lookups, column.lookups.dealt
    in_row = _dealt_in(row._replace(free=False))[lookups.hand_of[dealt]]
    hand_type, weights = _type_of(lookups, row), deal.chances[column.face_up]
    if before_peek and hand_type == UNSPLIT:
        values = column.before_peek()
    else:
        values = _values(column, hand_type)[0, dealt]
        weights = weights * (1 - column.ended_by_natural(dealt))
    legal = _legal(column, row, hand_type)[dealt]
    return RowHands(dealt[in_row], values[in_row], legal[in_row], weights[in_row])


def all_hands(column: Column, row: Row, chances: Floats) -> RowHands:
    """Every hand that the row can come to play, weighted by `chances[row of the solver]`."""
    lookups, hand_type = column.lookups, _type_of(column.lookups, row)
    rows = np.flatnonzero(_hands_in(row._replace(free=False))[lookups.hand_of])
    stage, stage_type = 0, hand_type
    if row.kind is Kind.DOUBLED:
        types = lookups.payouts(hand_type).types
        stage = len(types) - 1
        stage_type = int(types[stage])
    values, legal = _values(column, hand_type)[stage, rows], _legal(column, row, stage_type)[rows]
    return RowHands(rows, values, legal, chances[rows])


def hand_chances(deal: OpeningDeal, column: Column, draws: Flags) -> Floats:
    """[row]: the chance of the dealer's start and of this hand, where the marked hands draw."""
    lookups, drawn = column.lookups, np.arange(int(_SIZES.max()))
    shoe = column.shoe
    falling = (np.append(shoe, shoe.sum())[:, None] - drawn).clip(0).cumprod(axis=1, dtype=float)
    falling = np.insert(falling, 0, 1, axis=1)
    one_order = falling[np.arange(len(shoe)), _COUNTS].prod(axis=1) / falling[-1, _SIZES].clip(1)
    orders = draw_orders(draws[:FIRST_BUST] | (_SIZES < 2))[:FIRST_BUST, 0]
    chances: Floats = (deal.chances[column.face_up].sum() * one_order * orders)[lookups.hand_of]
    chances[lookups.dealt] *= lookups.shares
    return chances


@cache
def _hands_in(row: Row) -> Flags:
    """[hand]: whether the row can come to play it."""
    rows, of_hand = _rows_of_hands(doubled=row.kind is Kind.DOUBLED)
    in_row: Flags = np.array([row in each for each in rows])[of_hand]
    return in_row


@cache
def _dealt_in(row: Row) -> Flags:
    dealt: Flags = _hands_in(row) & (_SIZES == 2)
    unpaired = dealt.copy()
    unpaired[PAIRS] = False
    return unpaired if unpaired[DEALT].any() else dealt


@cache
def _rows_of_hands(*, doubled: bool) -> tuple[list[tuple[Row, ...]], Ints]:
    def rows(hand: Hand) -> tuple[Row, ...]:
        return (row_of(hand),) if doubled else (row_of(hand), total_row(hand))

    hand_type = HandType(Hand((), doubled=doubled))
    none: tuple[Row, ...] = ()
    found = hand_type.survey(rows, hand_type.hands()[:FIRST_BUST], "a chart's row", none)
    return found.answers, found.of_hand.astype(np.int64)


def _type_of(lookups: Lookups, row: Row) -> int:
    """The type of hand that plays by the row, before any double."""
    if not row.free:
        return UNSPLIT
    compiled = lookups.compiled
    # Of the ranks whose split is free, the row's own if it is a pair's, and else the highest.
    rights = compiled.halves[UNSPLIT, :, 1].tolist()
    own = [rights[row.number - 1]] if row.kind is Kind.PAIR else []
    free = (n for n in own + rights[::-1] if n != NO_TYPE and compiled.types[n].blank.free_stake)
    return int(next(free, UNSPLIT))


def _legal(column: Column, row: Row, hand_type: int) -> Masks:
    allowed = column.plays.allowed
    legal: Masks = allowed[hand_type]
    if row.free and row.kind is Kind.SOFT:  # Its type knows nothing of a hand of aces alone.
        legal = legal | allowed[UNSPLIT] & 1 << HIT
    return legal


def _values(column: Column, hand_type: int) -> Floats:
    return column.values_of(int(column.lookups.compiled.unsplit[hand_type]))
