"""Every way to depart from a chart, and what it gains in a given shoe."""

from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from upcard.compiler.arrays import Flags, Floats, Ints
from upcard.compiler.compiled import UNSPLIT
from upcard.compiler.numbering import (
    DEALT,
    FIRST_BUST,
    HANDS,
    HIT,
    PLAYS,
    RANKS,
    STAND,
    SURRENDER,
    VERBS,
    cards_of,
    draw_orders,
)
from upcard.game import legality
from upcard.game.actions import Verb
from upcard.game.cards import ACE, TEN, card_of
from upcard.game.dealer import cards_showing
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.solver.column import may_end_by_natural
from upcard.solver.deal import OpeningDeal
from upcard.solver.decision import INSURED_SHARE, insurance_worth
from upcard.solver.lookups import lookups_for
from upcard.solver.plays import chart_plays
from upcard.solver.shoe import shoe_without
from upcard.strategy.chart import Chart
from upcard.strategy.indices import IndexPlay
from upcard.strategy.rows import UPS, Row, row_of

_ANSWERS = (*VERBS, Verb.INSURE, Verb.DECLINE)
_INSURE = _ANSWERS.index(Verb.INSURE)
_SQUARES = {
    Verb.HIT: 0.92,
    Verb.STAND: 0.92,
    Verb.DOUBLE: 3.7,
    Verb.SPLIT: 3.0,
    Verb.SURRENDER: 0.25,
}
"""The mean square of a hand's result, which is much the same wherever a play is a close one."""
_LONGEST = 6
"""Longer hands are too rare to move an index."""
_HOPELESS = 0.45
"""No count makes up for a play that loses so much of the bet in a full shoe."""


class Deviation(NamedTuple):
    """Playing `other` where the chart plays `usual`. No row means insurance."""

    row: Row | None
    up: int
    usual: Verb
    other: Verb

    def from_index(self, index: int, *, above: bool) -> IndexPlay:
        """The play that departs from the chart at and above this index, or else below it."""
        verbs = (self.other, self.usual) if above else (self.usual, self.other)
        return IndexPlay(self.row, self.up, index, *verbs)

    @property
    def question(self) -> tuple[Row | None, int, Verb]:
        """A strategy has at most one index for each question."""
        return self.row, self.up, self.from_index(0, above=True).decides


class _Case(NamedTuple):
    """One hand that meets a choice, and the orders in which a player of the chart comes to it."""

    choice: Deviation
    hand: int
    orders: float


class _ColumnCases(NamedTuple):
    """The cases against one up card, laid out to be read from a solved column at once."""

    cases: Ints
    hands: Ints
    places: Ints
    """[usual or other, case]: where the play's value is among the column's flattened values."""
    against_natural: Floats
    """What `other` gains where a dealer natural ends the round first."""
    insures: Flags


class Deviations:
    """A chart's choices. Each has cases: the unsplit hands, card for card, in which it arises."""

    def __init__(self, rules: Rules, chart: Chart) -> None:
        check_index_plays(rules)
        self.rules = rules
        cases = [case for up in UPS for case in _cases(rules, chart, up)]
        self._arrange(cases)
        chances, gains = self.weigh(shoe_without(rules))
        close = self.summed(chances * (gains + _HOPELESS)) > 0
        self._arrange(list(compress(cases, close[self.choice_of])))

    def weigh(self, shoe: Ints) -> tuple[Floats, Floats]:
        """For each case: its chance in a round from this shoe, and what `other` gains in it."""
        deal, gains = OpeningDeal(self.rules, shoe), np.full(len(self.sizes), np.nan)
        for (up,) in deal.shoes:
            gains[self._of_up[up].cases] = self._gains(deal, up)
        possible = np.isfinite(gains)
        return np.where(possible, self.chances(shoe), 0), np.where(possible, gains, 0)

    def chances(self, shoe: Ints | Floats) -> Floats:
        """Each case's chance in a round from this shoe, which may hold fractions of cards."""
        left = (np.append(shoe, shoe.sum())[:, None] - np.arange(_LONGEST + 1)).clip(0)
        ways = np.insert(left.cumprod(axis=1, dtype=float), 0, 1, axis=1)
        dealt = ways.take(self._draws).prod(axis=0) / ways[-1].clip(1).take(self._drawn)
        return np.asarray(dealt.take(self._draws_of) * self._orders, float)

    def added_squares(self, shoe: Ints) -> Floats:
        """For each case: roughly what `other` adds to the mean square of the round's result."""
        # Insurance wins when the hand loses, so on the whole it takes a little variance away.
        natural = shoe[TEN - 1] / max(shoe.sum(), 1)
        insured = natural + (1 - natural) * INSURED_SHARE**2 - 2 * natural
        added: Floats = np.where(self._insures, insured, self._added_squares)
        return added

    def summed(self, by_case: Floats) -> Floats:
        """For each choice, the sum over its cases."""
        return np.asarray(np.bincount(self.choice_of, by_case, len(self.all)), float)

    def _arrange(self, cases: list[_Case]) -> None:
        numbers: dict[Deviation, int] = {}
        self.choice_of = np.array([numbers.setdefault(case.choice, len(numbers)) for case in cases])
        """For each case, its place in `all`."""
        self.all = list(numbers)
        ups = np.array([case.choice.up for case in cases])
        hands = np.array([case.hand for case in cases])
        answers = np.array([list(map(_ANSWERS.index, case.choice[2:])) for case in cases]).T
        self._insures = answers[1] == _INSURE
        usual, other = np.array([_SQUARES.get(verb, 0) for verb in _ANSWERS])[answers]
        self._added_squares = other - usual
        plays = np.where(self._insures, STAND, answers)
        self._of_up = {
            up: self._column_cases(up, np.flatnonzero(ups == up), hands, plays) for up in UPS
        }
        self._orders = np.array([case.orders for case in cases])
        self.shown: Ints = HANDS.counts[hands] + np.eye(RANKS, dtype=np.int64)[ups - 1]
        """[case, rank]: the hand's cards and the up card."""
        self.sizes: Ints = self.shown.sum(axis=1)
        # Many cases show the same cards, whose chance is then worked out once.
        keys = self.shown @ (_LONGEST + 2) ** np.arange(RANKS)
        _, first, self._draws_of = np.unique(keys, return_index=True, return_inverse=True)
        self._draws = (self.shown[first] + (_LONGEST + 2) * np.arange(RANKS)).T.copy()
        """[rank, set of cards]: its place in the flattened table of ways that `chances` makes."""
        self._drawn = self.sizes[first]

    def _column_cases(self, up: int, cases: Ints, hands: Ints, plays: Ints) -> _ColumnCases:
        lookups, hands, plays = lookups_for(self.rules), hands[cases], plays[:, cases]
        # A longer hand is played only once the peek has found no natural.
        lost = np.zeros((len(lookups.hand_of), PLAYS))
        lost[lookups.dealt] = lookups.against_natural(lookups.legal[up - 1].early_surrender)
        places = hands * PLAYS + plays
        usual, other = lost.take(places)
        return _ColumnCases(cases, hands, places, other - usual, self._insures[cases])

    def _gains(self, deal: OpeningDeal, up: int) -> Floats:
        """What `other` gains in each case against one up card, allowing for a dealer natural."""
        column, own = deal.column((up,)), self._of_up[up]
        usual, other = column.values.take(own.places)
        gains: Floats = other - usual
        if may_end_by_natural(deal.lookups, (up,)):
            gains += column.natural(own.hands) * (own.against_natural - gains)
        if up == ACE:
            natural = column.natural(own.hands[own.insures])
            gains[own.insures] = INSURED_SHARE * insurance_worth(natural)
        return gains


def has_index_plays(rules: Rules) -> bool:
    """Whether the game has them. An index play is for a hand against one up card."""
    return cards_showing(rules) == 1


def check_index_plays(rules: Rules) -> None:
    """Refuse a game that has no index plays."""
    if not has_index_plays(rules):
        raise UpcardError(
            "Index plays are not offered where both of the dealer's cards show, as in Double "
            "Exposure. The lab can still find such a game's bets and its risk."
        )


def _cases(rules: Rules, chart: Chart, up: int) -> Iterator[_Case]:
    lookups, card = lookups_for(rules), card_of(up)
    made = chart_plays(lookups, chart, (up,)).allowed[UNSPLIT]
    legal = lookups.legal[up - 1].allowed[UNSPLIT]
    orders = draw_orders(made == 1 << HIT)[:, 0]
    wishes = cache(lambda row: chart.wishes(row, up, rules))
    in_shoe = np.all(HANDS.counts <= shoe_without(rules, [up]), axis=1)
    met = (orders > 0) & in_shoe & (HANDS.size >= 2) & (HANDS.size <= _LONGEST)
    for hand in np.flatnonzero(met[:FIRST_BUST]).tolist():
        usual, row = VERBS[int(made[hand]).bit_length() - 1], _row_of(hand)
        # A hand that hits for a bonus, as under S4, does so at every count.
        fixed = chart.wishes(row, up, rules, Hand(cards_of(hand))) != wishes(row)
        # A pair that the chart plays like its total shares the total's indices.
        like_total = wishes(row) == wishes(row.by_total)
        for play, other in enumerate(VERBS):
            if legal.item(hand) >> play & 1 and other is not usual and not fixed:
                own = row.by_total if like_total and other is not Verb.SPLIT else row
                yield _Case(Deviation(own, up, usual, other), hand, orders[hand])
        gave_up = made[hand] == 1 << SURRENDER and legality.asks_early_surrender(card, rules)
        if hand < DEALT.stop and legality.offers_insurance(card, rules) and not gave_up:
            yield _Case(Deviation(None, ACE, Verb.DECLINE, Verb.INSURE), hand, orders[hand])


@cache
def _row_of(hand: int) -> Row:
    return row_of(Hand(cards_of(hand)))
