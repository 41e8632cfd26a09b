"""The lookups that the kernels read. Ranks, plays and hands are numbered as the compiler does.

An array of values or of plays has a row for each hand that is not bust. After those come the
suited rows: a two-card hand has one for each mixture of suits that is worth telling apart.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.compiler.arrays import Floats, Indices, Ints
from upcard.compiler.numbering import RANKS

Int: TypeAlias = int | np.int64

NO_RANK = RANKS


TERM = np.dtype(
    [("orders", np.float64), ("low", np.uint16), ("high", np.uint16), ("last", np.bool)], align=True
)
"""One multiset that the dealer can draw. The product of its `low` and `high` rows of the work table
counts the ways to draw it in each of its `orders`. A `last` term ends its group."""
GROUP = np.dtype([("cards", np.uint16), ("of_rank", np.uint16)])
"""Terms of one outcome that draw so many `cards`, and so many `of_rank`."""

# The first rows of the dealer kernel's work table hold the cards left of each rank.
CARDS_ROW, ONES_ROW, FIRST_DRAW_ROW = range(RANKS, RANKS + 3)


class Dealer(NamedTuple):
    """The chance of each of the dealer's outcomes, as a polynomial in the cards left.

    The outcomes are the dealer's results less the last two, an ordinary bust and a natural. The
    terms are listed once for each rank, in groups that draw equally many cards of that rank.
    """

    draws: Indices
    """(rank, cards of it drawn before): the work table's next row counts the ways to draw it."""
    products: Indices
    """The two earlier rows whose product is the work table's next row after those."""
    terms: NDArray[np.void]
    """[rank, term]"""
    groups: NDArray[np.void]
    """[rank, group]"""
    starts: Indices
    """[rank, outcome]: its first term and its first group. One more outcome marks the ends."""
    outcomes: int
    longest: int
    """The most cards that the dealer can draw."""
    natural_rank: int
    """The second card that makes a natural, or `NO_RANK`."""
    peeked: bool
    """Whether the player knows that there is no natural."""
    most_needed: int
    """Cards of so many points in all might not finish the dealer's hand."""
    deck: Ints
    """What is dealt from in that case."""


class Payouts(NamedTuple):
    """What one type of hand wins for each unit of the first bet.

    Its stage 0 is the hand as it is, and each further stage is a type that a double makes of it.
    """

    types: Ints
    """[stage]"""
    nets: Floats
    """[payout, dealer's result]"""
    stand: Indices
    """[stage, hand]: its payout."""
    surrender: Indices
    bust: Indices
    """[stage]"""
    beaten: NDArray[np.uint8]
    """[hand]: against so many of the first outcomes, it does as well as against a bust."""
    doubled: NDArray[np.uint8]
    """[hand]: its stage after a double."""
    suited: Ints
    """[suited row]: its hand."""
    suit_bonus: Floats
    """[suited row, rank]: what its suits add, on average, if it hits and draws the rank. The last
    column is the chance that the hand has these suits."""
