"""The value of standing, for many hands against one dealer."""

import numpy as np

from upcard.compiler.arrays import Floats, Indices, Ints, Masks
from upcard.compiler.numbering import COUNT_BITS, PLAYS, RANKS, STAND
from upcard.solver.jit import inner_step, step
from upcard.solver.kernels.dealer import new_work_table, standing_chances, sum_groups
from upcard.solver.kernels.hands import (
    ACE_FREE,
    ACES,
    AFTER,
    MOST_POINTS,
    PACKED,
    POINTS,
    SAFE,
    SIZE,
)
from upcard.solver.kernels.lanes import WIDTH, add, load, multiply, spread, store, subtract, unpack
from upcard.solver.kernels.layout import CARDS_ROW, Dealer, Int, Payouts

STANDS, DOUBLED_INTO = 1 << STAND, 1 << PLAYS
"""The marks of a hand that needs its stand value as it is, and after a double."""

_ANY_STAND = STANDS | DOUBLED_INTO
_COUNT_MASK = (1 << COUNT_BITS) - 1


@inner_step
def size_and_spare(dealer: Dealer, shoe: Ints) -> tuple[int, int]:
    """The shoe's cards, and the points that a hand can take before the dealer might run short."""
    cards = points = 0
    for rank in range(RANKS):
        cards += shoe[rank]
        points += shoe[rank] * (rank + 1)
    return cards, points - dealer.most_needed


@inner_step
def may_run_short(dealer: Dealer, shoe: Ints) -> bool:
    """Whether some hand could leave too few cards, so that a fresh deck comes into play."""
    cards, spare = size_and_spare(dealer, shoe)
    return spare <= MOST_POINTS or cards - MOST_POINTS < 2


@step
def stand_by_aces(
    dealer: Dealer,
    payouts: Payouts,
    shoe: Ints,
    wanted: Masks,
    values: Floats,
) -> None:
    """Fill in the stand values that are wanted, where none can run short.

    Hands that differ only in their aces share a lane, which takes one ace more at each step.
    """
    beaten, ace_free = payouts.beaten, ACE_FREE.copy()
    work, sums, chances = new_work_table(dealer)
    held, aces = np.zeros(WIDTH, np.int64), np.int64(ACES)  # A literal would compile anew.
    for first in range(0, len(ace_free), WIDTH):
        block = ace_free[first : first + WIDTH]
        _deal(shoe, block, held, work)
        sum_groups(dealer, aces, np.int64(0), work, sums)
        live = len(block)
        while live:
            skip = dealer.outcomes
            for lane in range(np.uint64(live)):
                skip = min(skip, beaten[block[lane]])
            standing_chances(dealer, aces, skip, work, sums, chances)
            _pay(payouts, block[:live], skip, chances, wanted, values)
            while live and SAFE[block[live - 1]] == 0:  # The hands of most points come last.
                live -= 1
            for lane in range(np.uint64(live)):
                block[lane] = AFTER[block[lane], ACES]
            _take_out(aces, work)


@step
def stand_by_rank(
    dealer: Dealer,
    payouts: Payouts,
    shoe: Ints,
    rank: Int,
    found: Indices,
    wanted: Masks,
    values: Floats,
) -> None:
    """Fill in `values[gone]`, the stand values with so many more cards of `rank` out of the shoe.

    Each hand has a lane. If any can run short, `values` must be of length 1.
    """
    cards, spare = size_and_spare(dealer, shoe)
    standing = _weakest_first(dealer, payouts, found, wanted)
    any_short = may_run_short(dealer, shoe)
    work, sums, chances = new_work_table(dealer)
    held = np.zeros(WIDTH, np.int64)
    for first in range(0, len(standing), WIDTH):
        block = standing[first : first + WIDTH]
        _deal(shoe, block, held, work)
        for lane, hand in enumerate(block[: WIDTH * any_short]):
            if POINTS[hand] >= spare or SIZE[hand] >= cards:
                work[CARDS_ROW * WIDTH + lane] = 0
                for each in range(RANKS):
                    work[each * WIDTH + lane] = dealer.deck[each]
                    work[CARDS_ROW * WIDTH + lane] += dealer.deck[each]
        skip = np.int64(payouts.beaten[block[0]])
        sum_groups(dealer, rank, skip, work, sums)
        for gone in range(len(values)):
            standing_chances(dealer, rank, skip, work, sums, chances)
            _pay(payouts, block, skip, chances, wanted, values[gone])
            _take_out(rank, work)


@step
def _weakest_first(dealer: Dealer, payouts: Payouts, found: Indices, wanted: Masks) -> Indices:
    """The hands that stand, sorted so that a block of strong ones can skip the totals they beat."""
    places, beaten = np.zeros(dealer.outcomes + 2, np.int64), payouts.beaten
    for hand in found:
        places[beaten[hand] + 1] += wanted[hand] & _ANY_STAND != 0
    for outcome in range(1, len(places)):
        places[outcome] += places[outcome - 1]
    standing = np.empty(places[-1], np.uint16)
    for hand in found:
        if wanted[hand] & _ANY_STAND:
            standing[places[beaten[hand]]] = hand
            places[beaten[hand]] += 1
    return standing


@inner_step
def _deal(shoe: Ints, block: Indices, held: Ints, work: Floats) -> None:
    """Give each lane the shoe less the cards of its hand."""
    for lane, hand in enumerate(block):
        held[lane] = PACKED[hand]
    cards = spread(0.0)
    for rank in range(RANKS):
        left = subtract(spread(1.0 * shoe[rank]), unpack(held, rank * COUNT_BITS, _COUNT_MASK))
        store(work, rank, left)
        cards = add(cards, left)
    store(work, CARDS_ROW, cards)


@inner_step
def _take_out(rank: Int, work: Floats) -> None:
    store(work, rank, subtract(load(work, rank), spread(1.0)))
    store(work, CARDS_ROW, subtract(load(work, CARDS_ROW), spread(1.0)))


@inner_step
def _pay(
    payouts: Payouts, block: Indices, skip: Int, chances: Floats, wanted: Masks, values: Floats
) -> None:
    """Weigh what each hand of a block wins by the dealer's chances, at each stage wanted."""
    nets, stand = payouts.nets, payouts.stand
    bust, natural = np.uint64(nets.shape[1] - 2), np.uint64(nets.shape[1] - 1)
    # `chances` has no row for a bust, so the natural's comes one earlier, and its last is spare.
    natural_row, spare_row = bust, natural
    marks = 0
    for hand in block:
        marks |= wanted[hand]
    for stage in range(np.uint64(len(stand) if marks & DOUBLED_INTO else 1)):
        mark, weighed = DOUBLED_INTO if stage else STANDS, -1
        for lane in range(np.uint64(len(block))):
            hand = block[lane]
            if wanted[hand] & mark:
                payout = stand[stage, hand]
                if payout != weighed:  # Neighbours mostly share one, so all lanes are weighed.
                    if_bust, weighed = nets[payout, bust], payout
                    gain = spread(nets[payout, natural] - if_bust)
                    change = multiply(load(chances, natural_row), gain)
                    for outcome in range(np.uint64(skip), bust):
                        gain = spread(nets[payout, outcome] - if_bust)
                        change = add(multiply(load(chances, outcome), gain), change)
                    store(chances, spare_row, add(spread(if_bust), change))
                values[stage, hand, STAND] = chances[spare_row * np.uint64(WIDTH) + lane]
