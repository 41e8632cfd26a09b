"""A split as a short weighted sum of one-hand values.

The order of the cards in a shoe is immaterial to a fixed way of playing. So each split hand may be
valued as if it and the dealer drew first, knowing only what it took to get there: so many further
pair cards, and so many cards that were not. Write x for "a pair card comes out". Then "another card
comes out" is 1 - x, and the whole tree of resplits is a polynomial in x. Its term in xᵏ is one
hand, played with k more pair cards gone, times the chance that k cards in a row are pair cards.
"""

from collections.abc import Callable

import numpy as np

from upcard.compiler.arrays import Floats, Ints, Masks
from upcard.compiler.numbering import RANKS
from upcard.solver.kernels.layout import Dealer
from upcard.solver.kernels.player import best_plays
from upcard.solver.kernels.splits import (
    ANY_HAND,
    FIRST,
    IS_SHORT,
    LATER,
    NEW_PAIR,
    add_up_splits,
    value_split_hands,
)
from upcard.solver.lookups import MOST_HANDS, Lookups

_TERMS = 2 * MOST_HANDS - 3


def _tree(waiting: int, hands: int, most_hands: tuple[int, int]) -> Floats:
    """The weights for `waiting` hands that each need a second card. Resplitting is forced."""
    weights = np.zeros((2, _TERMS, 2))
    if not waiting:
        return weights
    which = FIRST if waiting == hands else LATER
    rest = _tree(waiting - 1, hands, most_hands)
    weights[which, 0, ANY_HAND] = 1
    if hands < most_hands[which]:
        weights[which, 0, NEW_PAIR] = -1
        weights[:, 1:] += (_tree(waiting + 1, hands + 1, most_hands) - rest)[:, :-1]
    return weights + rest


_LIMITS = range(MOST_HANDS + 1)
WEIGHTS = np.array([[_tree(2, 2, (first, later)) for later in _LIMITS] for first in _LIMITS])
"""[most hands for `FIRST`, and for `LATER`, either of them, pair cards gone]: the weight of a hand
with any second card, and of a new pair."""


def value_splits(
    lookups: Lookups,
    dealer: Dealer,
    shoe: Ints,
    hand_type: int,
    allowed: Masks,
    most_hands: Ints,
    values: Floats,
) -> None:
    """Fill in `values[row, SPLIT]` for each pair of this type. Its hands play as `allowed`."""
    one_hand = np.zeros((2, RANKS, _TERMS, IS_SHORT + 1))
    for payouts, ranks, which in lookups.split_hands(hand_type, dealer.peeked):
        value_split_hands(dealer, payouts, shoe, allowed, most_hands, ranks, one_hand[which])
    add_up_splits(one_hand, WEIGHTS, most_hands, lookups.hand_of, values)


def as_if_unsplit(
    lookups: Lookups, hand_type: int, allowed: Masks, values_of: Callable[[int], Floats]
) -> Masks:
    """A split hand makes the play, of those still allowed, that is best for its cards unsplit.

    `values_of` gives the values of a type of unsplit hand, as each kind of stake plays its own way.
    """
    chosen = allowed.copy()
    for split_type, unsplit_type, stage in lookups.split_choices(hand_type):
        chosen[split_type] = best_plays(values_of(unsplit_type)[stage], allowed[split_type])
    return chosen
