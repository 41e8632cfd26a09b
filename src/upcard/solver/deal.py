"""The start of a round: the dealer's face-up cards, the player's two, and how likely each is."""

import numpy as np

from upcard.compiler.arrays import Floats, Ints
from upcard.compiler.numbering import DEALT, points_of
from upcard.game.cards import rank_counts
from upcard.game.dealer import cards_showing
from upcard.game.rules import Rules
from upcard.solver.column import Column, solve_column
from upcard.solver.dealer import FaceUp
from upcard.solver.lookups import Plays, lookups_for
from upcard.strategy.chart import Chart
from upcard.strategy.codes import QualifiedCode

_LOW, _HIGH = np.array([points_of(hand) for hand in range(DEALT.start, DEALT.stop)]).T - 1
_IS_PAIR = np.equal(_LOW, _HIGH).astype(np.int64)


class OpeningDeal:
    """A round about to be dealt from a shoe. One too small to deal it gives way to a fresh deck.

    Two face-up cards count as the same in either order where the rules allow that, unless
    `in_order`. `marked` is as in `lookups_for`.
    """

    def __init__(
        self, rules: Rules, shoe: Ints, *, marked: bool = False, in_order: bool = False
    ) -> None:
        # To pass `marked=False` would make the cache hold the same lookups twice.
        self.lookups = lookups = lookups_for(rules, marked=True) if marked else lookups_for(rules)
        self._in_order = in_order
        if shoe.sum() < cards_showing(rules) + 2:
            shoe = np.array(rank_counts(1, rules.pack))

        ways, rest = np.ones(len(lookups.dealers), np.int64), shoe[None]
        for card in lookups.face_up_cards:
            ways *= (rest * card).sum(axis=1)
            rest = np.maximum(rest - card, 0)
        dealt = ways[:, None] * rest[:, _LOW] * (rest[:, _HIGH] - _IS_PAIR) * (2 - _IS_PAIR)
        every_way = dealt.sum(dtype=float)  # The largest shoes would overflow an integer.
        chances = (dealt / every_way)[:, lookups.hand_of[lookups.dealt] - DEALT.start]
        chances *= lookups.shares

        self.shoes: dict[FaceUp, Ints] = {}
        """For each start that the shoe can give the dealer, the cards that are left."""
        self.chances: dict[FaceUp, Floats] = {}
        """The chance of each dealt row together with each such start."""
        for face_up, possible, left, own in zip(lookups.dealers, ways, rest, chances, strict=True):
            if possible:
                key = self.merged(face_up)
                self.chances[key] = own + self.chances[key] if key in self.shoes else own
                self.shoes[key] = left

    @classmethod
    def for_chart(cls, rules: Rules, shoe: Ints, chart: Chart) -> "OpeningDeal":
        """The deal, with all that this chart tells apart."""
        marked = any(isinstance(code, QualifiedCode) and code.mark for code in chart.codes)
        return cls(rules, shoe, marked=marked, in_order=not chart.shape.exposed)

    def merged(self, face_up: FaceUp) -> FaceUp:
        """The key in `shoes` and `chances` for these cards."""
        legal = self.lookups.legal
        if (
            self._in_order
            or len(face_up) == 1
            or legal[face_up[0] - 1] is not legal[face_up[-1] - 1]
        ):
            return face_up
        return tuple(sorted(face_up, reverse=True))

    def column(
        self, face_up: FaceUp, plays: Plays | None = None, blank: Floats | None = None
    ) -> Column:
        """The values against the dealer's cards, of these plays or else of all that are legal."""
        plays = plays or self.lookups.legal[face_up[0] - 1]
        return solve_column(self.lookups, self.shoes[face_up], face_up, plays, blank=blank)

    def columns(self) -> dict[FaceUp, Column]:
        """Perfect play against every start."""
        # One block, which the allocator reuses. Many small ones are paged in afresh for each solve.
        blanks = zip(self.shoes, self.lookups.blank_values(len(self.shoes)), strict=True)
        return {face_up: self.column(face_up, blank=blank) for face_up, blank in blanks}

    def worth(self, face_up: FaceUp, plays: Plays) -> float:
        """What the rounds with these cards up add to the value of a round."""
        return self.column(face_up, plays).worth(self.chances[face_up])
