"""A solved game: the value of a round, and of every play in it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from upcard.compiler.arrays import Ints
from upcard.compiler.numbering import PLAYS, SURRENDER, VERBS
from upcard.game import legality
from upcard.game.actions import Verb
from upcard.game.cards import ACE, card_of
from upcard.game.errors import UpcardError
from upcard.game.load import load_rules
from upcard.game.rules import Rules
from upcard.solver.column import may_end_by_natural, shows_natural
from upcard.solver.deal import OpeningDeal
from upcard.solver.decision import (
    INSURED_SHARE,
    asked_early_surrender,
    dealer_chances,
    decision_values,
    early_surrender_values,
    insurance_worth,
    legal_verbs,
    play_values,
)
from upcard.solver.described_hand import described_hand
from upcard.solver.plays import showing_of
from upcard.solver.shoe import (
    is_thin,
    read_counts,
    read_face_up,
    read_ranks,
    shoe_without,
    without,
)

_CHECK_CARDS = "Check the hand, the up card and the removed cards, which should not include them."


def solve(rules: Rules | str = "classic", removed: str | Iterable[int] = "") -> "Solution":
    """Solve a game exactly. `removed` lists the ranks already gone from the shoe, such as `55T`.

    >>> round(solve(Rules(decks=1)).ev, 6)
    -0.001116
    """
    rules = load_rules(rules)
    return Solution(rules, shoe_without(rules, removed))


class Solution:
    """Perfect play for one shoe, given as ten counts with aces first.

    Values are what the player wins, on average, for each unit of the first bet.
    """

    rules: Rules
    shoe: tuple[int, ...]
    ev: float
    """Of a whole round, never insuring."""
    thin: bool
    """Whether a round might run out of cards, so that the values need not be exact."""

    def __init__(self, rules: Rules, shoe: Sequence[int] | Ints) -> None:
        self._counts = read_counts(shoe)
        self._deal = deal = OpeningDeal(rules, self._counts)
        self._columns = deal.columns()
        self.rules = rules
        self.shoe = tuple(self._counts.tolist())
        self.ev = sum(column.worth(deal.chances[up]) for up, column in self._columns.items())
        self.thin = is_thin(self._counts, rules)

    def __repr__(self) -> str:
        return f"<Solution ev={self.ev:+.6f} cards={sum(self.shoe)}{' thin' * self.thin}>"

    def actions(
        self,
        hand: str | Iterable[int],
        up: str | int,
        *,
        split_hands: int = 1,
        before_peek: bool = False,
        free: bool = False,
        doubled: bool = False,
    ) -> dict[str, float]:
        """The value of each legal action, with best play after it.

        Where the dealer peeks, values are given that there is no natural. `before_peek` counts the
        natural instead, and gives `surrender` and `decline` where early surrender is asked.
        `split_hands` says that the hand is one of so many split from its first card.
        `free` says that a free split made it, and `doubled` that its last card was a double's.
        A hand may name its suits, as in `6s7s`. `up` is both dealer cards where both show.

        >>> values = solve().actions("T6", up="T")
        >>> max(values, key=values.get), round(values["stand"], 4)
        ('hit', -0.541)
        """
        rules, lookups = self.rules, self._deal.lookups
        face_up = read_face_up(up, rules)
        showing, first = showing_of(face_up), card_of(face_up[0])
        held, hands = described_hand(rules, hand, first, split_hands, free=free, doubled=doubled)
        points = [card.points for card in held.cards]
        left = without(self._counts, (*points, *points[:1] * (hands - 1), *face_up), _CHECK_CARDS)
        if shows_natural(lookups, face_up):
            raise UpcardError("The dealer shows a natural, so this hand is never played.")
        peeks = may_end_by_natural(lookups, face_up)
        if peeks and before_peek and (held.from_split or len(points) > 2):
            raise UpcardError("Before the peek a player holds just the two cards that were dealt.")
        if peeks and not before_peek and dealer_chances(rules, left, showing)["natural"] == 1:
            raise UpcardError(
                "Every card left gives the dealer a natural, so this hand is never played. "
                "Ask for its value before the peek."
            )
        verbs = legal_verbs(held, first, rules, hands)
        column = self._columns[self._deal.merged(face_up)]
        values = play_values(column, held, before_peek=before_peek)
        # Split and doubled hands are not kept, nor hands such as twelve aces that no play leads to.
        if held.from_split or held.doubled or math.isnan(values[Verb.STAND]):
            values = decision_values(rules, left, held, showing, verbs, hands)
        if before_peek and asked_early_surrender(lookups, held, first):
            values = early_surrender_values(column, held, values, verbs, first)
            verbs = tuple(values)
        return {verb.value: values[verb] for verb in (*VERBS, Verb.DECLINE) if verb in verbs}

    def dealer(self, up: str | int) -> dict[str, float]:
        """The chance of `17` to `21`, `bust` and `natural`, with only the up card dealt.

        Where a dealer's 22 pushes, `22` is given apart from `bust`.
        """
        face_up = read_face_up(up, self.rules)
        left = without(self._counts, face_up, _CHECK_CARDS)
        return dealer_chances(self.rules, left, showing_of(face_up))

    def insurance(self, hand: str | Iterable[int] = "") -> float:
        """What insurance wins for each unit staked on it, with the ace and the hand dealt."""
        if (ACE,) not in self._deal.lookups.dealers:
            raise UpcardError("Both of the dealer's cards show, so there is nothing to insure.")
        left = without(self._counts, (ACE, *read_ranks(hand, "The hand")), _CHECK_CARDS)
        natural = dealer_chances(self.rules, left, card_of(ACE))["natural"]
        return float(insurance_worth(np.array(natural)))

    @cached_property
    def ev_with_insurance(self) -> float:
        """The value of a round to a player who also insures, in full, whenever that pays."""
        ev = self.ev
        for face_up, column in self._columns.items():
            if legality.offers_insurance(card_of(face_up[0]), self.rules):
                worth = insurance_worth(column.natural(column.lookups.dealt)).clip(0)
                gains = np.outer(worth, [INSURED_SHARE] * PLAYS)
                chances = self._deal.chances[face_up]
                if column.plays.early_surrender:
                    gains[:, SURRENDER] = 0
                ev += column.worth(chances, gains) - column.worth(chances)
        return ev
