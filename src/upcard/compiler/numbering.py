"""One numbering of ranks, plays and hands, for both kernels.

A rank is an index: 0 for an ace, 9 for a ten. A hand is a multiset of ranks, so the order and the
suits of its cards are lost. Hands of up to two cards are numbered first, by size. The longer ones
follow by their points, and the bust ones come last. So a hand comes after all that lead to it.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.compiler.arrays import Flags, Floats, Indices, Ints
from upcard.game.actions import Verb
from upcard.game.cards import PACK, SUITS, Card
from upcard.game.hand import TWENTY_ONE

RANKS = 10
POINTS = np.arange(1, RANKS + 1)

VERBS = (Verb.STAND, Verb.HIT, Verb.DOUBLE, Verb.SPLIT, Verb.SURRENDER)
"""The plays, by number. Between two of equal value, the earlier one is made."""
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(VERBS))
PLAYS = len(VERBS)

COUNT_BITS = 5
_PLACES = 1 << COUNT_BITS * np.arange(RANKS)
_SUITED = {(card.points, card.suit): card for card in reversed(PACK)}


class Hands(NamedTuple):
    """Every hand that is not bust, and then every hand that one more card can bust."""

    counts: NDArray[np.uint8]
    """[hand, rank]: how many cards of the rank it holds."""
    packed: Ints
    """The same counts in one integer, `COUNT_BITS` to a rank, aces lowest."""
    size: NDArray[np.uint8]
    points: NDArray[np.uint8]
    """Aces count 1."""
    safe: NDArray[np.uint8]
    """[hand that is not bust]: the ranks below this one do not bust it."""
    after: Indices
    """[hand that is not bust, rank]: the hand that such a card makes of it."""


def _all_hands() -> Hands:
    levels, points, busts = [np.zeros(1, np.int64)], [np.zeros(1, np.int64)], []
    while len(levels[-1]):
        grown, first = np.unique(levels[-1][:, None] + _PLACES, return_index=True)
        totals = (points[-1][:, None] + POINTS).ravel()[first]
        levels.append(grown[totals <= TWENTY_ONE])
        points.append(totals[totals <= TWENTY_ONE])
        busts.append(grown[totals > TWENTY_ONE])
    by_points = np.argsort(np.concatenate(points[3:]), kind="stable")
    standing = np.concatenate([*levels[:3], np.concatenate(levels[3:])[by_points]])
    packed = np.concatenate([standing, *busts])
    counts = packed[:, None] // _PLACES % (1 << COUNT_BITS)
    order = np.argsort(packed)
    after = order[np.searchsorted(packed[order], standing[:, None] + _PLACES)]
    return Hands(
        counts.astype(np.uint8),
        packed,
        counts.sum(axis=1).astype(np.uint8),
        (counts @ POINTS).astype(np.uint8),
        np.minimum(TWENTY_ONE - counts[: len(standing)] @ POINTS, RANKS).astype(np.uint8),
        after.astype(np.uint16),
    )


HANDS = _all_hands()
EMPTY = 0
FIRST_BUST = len(HANDS.after)
DEALT = slice(*np.searchsorted(HANDS.size[:FIRST_BUST].clip(max=3), [2, 3]).tolist())
"""The hands of two cards."""


def index_of(points: Iterable[int]) -> int:
    """The number of the hand of these cards. Only the last of them may bust it."""
    hand = EMPTY
    for card in points:
        hand = HANDS.after.item(hand, card - 1)
    return hand


PAIRS = np.array([index_of((card, card)) for card in POINTS.tolist()])
"""The pair of each rank."""


def points_of(hand: int) -> tuple[int, ...]:
    """A hand's cards, lowest first."""
    return tuple(POINTS.repeat(HANDS.counts[hand]).tolist())


def in_suits(points: Iterable[int], suits: Iterable[str]) -> tuple[Card, ...]:
    """Cards of these points and these suits. Spare suits are ignored."""
    return tuple(_SUITED[card] for card in zip(points, suits, strict=False))


@cache
def cards_of(hand: int) -> tuple[Card, ...]:
    """A hand's cards, lowest first, in mixed suits."""
    return in_suits(points_of(hand), SUITS * TWENTY_ONE)


def mask_of(verbs: Iterable[Verb]) -> int:
    """A set of plays, in which bit `1 << play` stands for each."""
    return sum(1 << VERBS.index(verb) for verb in verbs)


def draw_orders(draws: Flags, starts: Iterable[int] = (EMPTY,)) -> Floats:
    """[hand, start]: in how many orders it comes about, where just the marked hands draw."""
    starts = list(starts)
    orders = np.zeros((len(HANDS.size), len(starts)))
    orders[starts, range(len(starts))] = 1
    drawing = np.flatnonzero(draws[:FIRST_BUST])
    for size in np.unique(HANDS.size[drawing]):
        level = drawing[HANDS.size[drawing] == size]
        for rank in range(RANKS):
            orders[HANDS.after[level, rank]] += orders[level]
    return orders
