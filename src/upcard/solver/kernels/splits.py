"""The value of a split, as the weighted sum of one-hand values that `solver/splits.py` derives."""

import numpy as np

from upcard.compiler.arrays import Floats, Ints, Masks
from upcard.compiler.numbering import HIT, PAIRS, PLAYS, RANKS, SPLIT
from upcard.solver.jit import kernel, step
from upcard.solver.kernels.hands import AFTER, TENS
from upcard.solver.kernels.layout import Dealer, Int, Payouts
from upcard.solver.kernels.player import reach, value_plays
from upcard.solver.kernels.standing import may_run_short, stand_by_rank

FIRST, LATER = range(2)
"""The seat's leftmost hand, which may have a stake of its own, and each of the others."""

ANY_HAND, NEW_PAIR, PAIR_CHANCE, IS_SHORT = range(4)
"""A split hand's value, its value if its second card pairs it, the chance of that, and whether it
can come to a fresh deck."""


@kernel
def value_split_hands(
    dealer: Dealer,
    payouts: Payouts,
    shoe: Ints,
    allowed: Masks,
    most_hands: Ints,
    ranks: Ints,
    one_hand: Floats,
) -> None:
    """Fill `one_hand[:, rank, pair cards gone]` for these ranks, whose hands are of one type."""
    values = np.empty((one_hand.shape[2], len(payouts.types), allowed.shape[1], PLAYS))
    best, draws, rest = np.empty(len(AFTER)), np.empty(RANKS), shoe.copy()
    found, wanted = np.empty(0, np.uint16), np.empty(0, np.uint8)
    for rank in ranks:
        single = np.int64(AFTER[0, rank])
        most = max(most_hands[FIRST, rank], most_hands[LATER, rank])
        terms = 2 * most - 3 if shoe[rank] > 1 else 0
        rest[rank] = shoe[rank] - terms
        # The fullest of these shoes deals every hand that the others do, unless one runs short.
        together = 1 if may_run_short(dealer, rest) else terms
        for gone in range(terms):
            rest[rank], own = shoe[rank] - 1 - gone, values[gone]
            if gone % together == 0:
                found, wanted = reach(dealer, payouts, rest, allowed, single)
                varied, shoes = rank if together > 1 else TENS, values[gone : gone + together]
                stand_by_rank(dealer, payouts, rest, varied, found, wanted, shoes)
            short = value_plays(dealer, payouts, rest, allowed, found, wanted, own, best, draws)
            for each in range(len(one_hand)):
                row = one_hand[each, rank, gone]
                row[ANY_HAND], row[PAIR_CHANCE] = own[0, single, HIT], draws[rank]
                row[NEW_PAIR] = best[AFTER[single, rank]] if draws[rank] else 0.0
                row[IS_SHORT] = short
            if draws[rank] == 0:
                break
        rest[rank] = shoe[rank]


@kernel
def add_up_splits(
    one_hand: Floats, weights: Floats, most_hands: Ints, hand_of: Ints, values: Floats
) -> None:
    """Fill in the split of each pair's rows, from `one_hand[FIRST or LATER, rank, gone]`."""
    for rank in range(RANKS):
        most_first, most_later = most_hands[FIRST, rank], most_hands[LATER, rank]
        total, short = 0.0, False
        for each in (FIRST, LATER):
            all_paired = 1.0
            for gone in range(one_hand.shape[2]):
                row, weight = (
                    one_hand[each, rank, gone],
                    weights[most_first, most_later, each, gone],
                )
                total += all_paired * weight[ANY_HAND] * row[ANY_HAND]
                all_paired *= row[PAIR_CHANCE]
                total += all_paired * weight[NEW_PAIR] * row[NEW_PAIR]
                short |= row[IS_SHORT] > 0
        if short:
            first, later = one_hand[FIRST, rank], one_hand[LATER, rank]
            total = _walk_resplits(first, later, most_first, most_later)
        values[PAIRS[rank], SPLIT] = total
        for suited in range(len(AFTER), len(hand_of)):
            if hand_of[suited] == PAIRS[rank]:
                values[suited, SPLIT] = total


@step
def _walk_resplits(first: Floats, later: Floats, most_first: Int, most_later: Int) -> float:
    """A split that can come to a fresh deck, minding no other hand's cards but the pair cards.

    With a fresh deck in play the cards' order matters, and the weights would magnify that.
    """
    most = max(most_first, most_later)
    waiting, whole = np.zeros(most + 1), 0.0
    for hands in range(most, 1, -1):
        row = later[hands - 2]
        chance = row[PAIR_CHANCE] if hands < most_later else 0.0
        for count in range(1, hands):
            rest = chance * waiting[count + 1] + (1 - chance) * waiting[count - 1]
            waiting[count] = row[ANY_HAND] - chance * row[NEW_PAIR] + rest
        row = first[hands - 2]
        chance = row[PAIR_CHANCE] if hands < most_first else 0.0
        rest = chance * whole + (1 - chance) * waiting[hands - 1]
        whole = row[ANY_HAND] - chance * row[NEW_PAIR] + rest
    return whole
