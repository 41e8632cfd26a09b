"""The mixtures of suits that a two-card hand can have, where its third card may make them pay.

A hand's own cards deplete their suits. All other cards that are gone are taken to be of any suit
with equal chance, so the chance of a suit, given the rank, is the same in every shoe.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from upcard.compiler.compiled import UP_CARDS, CompiledRules
from upcard.compiler.numbering import DEALT, HANDS, STAND, in_suits, points_of
from upcard.compiler.survey import CannotCompile, Cards
from upcard.game.cards import SUITS
from upcard.game.dealer import natural_comes_late
from upcard.game.hand import Hand
from upcard.game.money import CHIP
from upcard.strategy.codes import BonusMark


class SuitedRow(NamedTuple):
    hand: int
    suits: tuple[str, ...]
    """The ways to suit its cards, lowest card first, that are all worth the same."""
    share: float
    """The chance that the hand has one of them."""
    bonus: tuple[tuple[float, ...], ...]
    """[type, rank]: what those suits add, on average, to a hand that draws the rank."""

    @property
    def cards(self) -> Cards:
        return in_suits(points_of(self.hand), self.suits[0])


def suited_rows(compiled: CompiledRules, *, marked: bool) -> list[SuitedRow]:
    """The rows that the game's payouts need and, if `marked`, those that a chart's marks do."""
    if not (compiled.suited or marked):
        return []
    _check(compiled)
    by_hand = (_rows_of(compiled, hand) for hand in range(DEALT.start, DEALT.stop))
    return [row for rows in by_hand if len(rows) > 1 for row in rows]


def _check(compiled: CompiledRules) -> None:
    late = any(natural_comes_late(up, compiled.rules) for up in UP_CARDS)
    for (hand_type, hand), by_suits in compiled.suited.items():
        finished = all(legal[hand_type, hand] == 1 << STAND for legal in compiled.legal)
        if HANDS.size[hand] != 3 or not finished or compiled.types[hand_type].blank.doubled:
            raise CannotCompile("suits change what a hand pays, other than a 21 hit to three cards")
        nets = compiled.nets[list(by_suits.values()), :, : None if late else -1]
        if np.ptp(nets - nets[0], axis=(1, 2)).any():
            raise CannotCompile("what a hand's suits add depends on the dealer's hand")


def _rows_of(compiled: CompiledRules, hand: int) -> list[SuitedRow]:
    alike: dict[Hashable, tuple[list[str], list[int], tuple[tuple[float, ...], ...]]] = {}
    for suits in map("".join, product(SUITS, repeat=2)):
        cards = in_suits(points_of(hand), suits)
        bonus = tuple(
            tuple(_bonuses(compiled, hand_type, hand, cards))
            for hand_type in range(len(compiled.types))
        )
        marks = tuple(mark.applies(Hand(cards)) for mark in BonusMark)
        names, ways, _ = alike.setdefault((bonus, marks), ([], [], bonus))
        names.append(suits)
        ways.append(_left(compiled, cards[1].points, cards[:1])[cards[1].suit])
    whole = sum(sum(ways) for _, ways, _ in alike.values())
    return [
        SuitedRow(hand, tuple(names), sum(ways) / whole, bonus)
        for names, ways, bonus in alike.values()
    ]


def _bonuses(compiled: CompiledRules, hand_type: int, hand: int, cards: Cards) -> Iterator[float]:
    for rank, after in enumerate(HANDS.after[hand].tolist()):
        by_suits = compiled.suited.get((hand_type, after))
        if by_suits is None:
            yield 0.0
            continue
        left, won = _left(compiled, rank + 1, cards), 0
        for suit, count in left.items():
            held = sorted([*((card.points, card.suit) for card in cards), (rank + 1, suit)])
            won += count * compiled.nets.item(by_suits["".join(suit for _, suit in held)], 0, 0)
        mixed = compiled.nets.item(compiled.payout.item(hand_type, after), 0, 0)
        yield (won / left.total() - mixed) / CHIP


def _left(compiled: CompiledRules, points: int, held: Cards) -> Counter[str]:
    """How many cards of these points each suit has in a full shoe, less those held."""
    rules = compiled.rules
    full = Counter([card.suit for card in rules.deck if card.points == points] * rules.decks)
    return full - Counter(card.suit for card in held if card.points == points)
