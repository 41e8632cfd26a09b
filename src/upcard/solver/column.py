"""All that is solved against one up card. Columns are independent, and a round is their sum."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.compiler.arrays import Floats, Ints
from upcard.compiler.compiled import UNSPLIT
from upcard.compiler.numbering import EMPTY, HANDS, PAIRS, RANKS, SPLIT
from upcard.solver.dealer import FaceUp
from upcard.solver.kernels.dealer import naturals_beside
from upcard.solver.kernels.player import mean_of_best, play_out
from upcard.solver.lookups import Lookups, Plays
from upcard.solver.splits import as_if_unsplit, value_splits


class Column(NamedTuple):
    """The value of each play for each hand, against one up card or one pair of them."""

    lookups: Lookups
    face_up: FaceUp
    shoe: Ints
    """It lacks the dealer's face-up cards."""
    plays: Plays
    values: Floats
    """[row, play], given no natural where the dealer has peeked. NaN where it cannot occur."""
    start: int
    """The hand that every solved one follows from."""
    solved: dict[int, Floats]
    """What `values_of` has found so far."""

    def values_of(self, hand_type: int, blank: Floats | None = None) -> Floats:
        """[stage, row, play] for any type of hand, but for its splits. It is solved on demand."""
        lookups = self.lookups
        if hand_type not in self.solved:
            values = lookups.blank_values(1)[0] if blank is None else blank
            dealer, payouts = lookups.dealers[self.face_up], lookups.payouts(hand_type)
            play_out(dealer, payouts, self.shoe, self.plays.allowed, self.start, values)
            self.solved[hand_type] = values
        return self.solved[hand_type]

    def natural(self, rows: Ints) -> Floats:
        """The chance of a dealer natural beside each of these rows' cards."""
        if shows_natural(self.lookups, self.face_up):
            return np.ones(len(rows))
        return naturals_beside(
            self.lookups.dealers[self.face_up], self.shoe, self.lookups.hand_of[rows]
        )

    def ended_by_natural(self, rows: Ints) -> Floats:
        """The chance that a natural ends the round first, which `values` leave out."""
        return self.natural(rows) * self.lookups.dealers[self.face_up].peeked

    def before_peek(self) -> Floats:
        """[dealt row, play], with the dealer's natural counted."""
        lookups, values = self.lookups, self.values.take(self.lookups.dealt, axis=0)
        if not may_end_by_natural(lookups, self.face_up):
            return values
        lost = lookups.against_natural(self.plays.early_surrender)
        return values + self.natural(lookups.dealt)[:, None] * (lost - values)

    def worth(self, chances: Floats, bonus: Floats | None = None) -> float:
        """The column's share of a round that deals each row by these chances.

        Each makes its best allowed play, where `bonus[dealt row, play]` is won on the side.
        """
        allowed = self.plays.allowed[UNSPLIT].take(self.lookups.dealt)
        values = self.before_peek()
        return mean_of_best(values if bonus is None else values + bonus, allowed, chances)


def shows_natural(lookups: Lookups, face_up: FaceUp) -> bool:
    """Whether the dealer's face-up cards are a natural themselves."""
    return face_up in lookups.shown_naturals


def may_end_by_natural(lookups: Lookups, face_up: FaceUp) -> bool:
    """Whether a dealer natural can end the round before anyone plays."""
    dealer = lookups.dealers[face_up]
    return (dealer.peeked and dealer.natural_rank < RANKS) or shows_natural(lookups, face_up)


def solve_column(
    lookups: Lookups,
    shoe: Ints,
    face_up: FaceUp,
    plays: Plays,
    start: int = EMPTY,
    hand_type: int = UNSPLIT,
    blank: Floats | None = None,
) -> Column:
    """Value `start` and all that follows it, making the best of the `plays` at every turn.

    `shoe` holds the cards of `start`. `blank` is one of `lookups.blank_values` to fill, where the
    caller has one.
    """
    blank = lookups.blank_values(1)[0] if blank is None else blank
    if shows_natural(lookups, face_up):  # Nobody plays, so `before_peek` needs only numbers here.
        return Column(lookups, face_up, shoe, plays, np.zeros_like(blank[0]), start, {})
    column = Column(lookups, face_up, shoe, plays, blank[0], start, {})
    column.values_of(hand_type, blank)
    most_hands = _most_hands(lookups, plays, hand_type)
    if most_hands is not None:
        allowed, dealer = plays.allowed, lookups.dealers[face_up]
        if not plays.is_strategy:
            allowed = as_if_unsplit(lookups, hand_type, allowed, column.values_of)
        value_splits(lookups, dealer, shoe, hand_type, allowed, most_hands, column.values)
    return column


@lru_cache(maxsize=16)  # The legal plays come again with every solve.
def _most_hands(lookups: Lookups, plays: Plays, hand_type: int) -> Ints | None:
    """`plays.most_hands`, with 1 for a pair that is never split; None if none is."""
    splits = plays.allowed[hand_type].take(PAIRS) & 1 << SPLIT
    for row, suited in enumerate(lookups.suited, len(HANDS.after)):
        splits[suited.hand == PAIRS] |= plays.allowed[hand_type, row] & 1 << SPLIT
    return np.where(splits, plays.most_hands, 1) if splits.any() else None
