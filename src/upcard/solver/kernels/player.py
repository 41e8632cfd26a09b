"""The value of each play, by one pass forwards to find the hands and one back to value them.

A `shoe` here lacks the dealer's face-up cards but still holds the hand's own. Where the dealer has
peeked, every value is given that there is no natural. A hand that leaves too little to finish the
dealer's, or no card but the hole card, is `short`: from there on the cards come from a fresh deck.
"""

import numpy as np

from upcard.compiler.arrays import Floats, Indices, Ints, Masks
from upcard.compiler.numbering import DOUBLE, HIT, PLAYS, RANKS, STAND, SURRENDER
from upcard.solver.jit import inner_step, kernel, step
from upcard.solver.kernels.hands import AFTER, COUNTS, LEVEL_ENDS, POINTS, SAFE, SIZE, TENS
from upcard.solver.kernels.layout import NO_RANK, Dealer, Int, Payouts
from upcard.solver.kernels.standing import (
    DOUBLED_INTO,
    STANDS,
    may_run_short,
    size_and_spare,
    stand_by_aces,
    stand_by_rank,
)

_HITS, _DOUBLES, _SURRENDERS = 1 << HIT, 1 << DOUBLE, 1 << SURRENDER
_SEEN = DOUBLED_INTO << 1
_MANY_HANDS = 1700
"""From here on it is quicker to go through every hand by its aces than to take each one found."""

TIE = 1e-13
"""Values this close differ by rounding alone."""


@kernel
def play_out(
    dealer: Dealer,
    payouts: Payouts,
    shoe: Ints,
    allowed: Masks,
    start: Int,
    values: Floats,
) -> None:
    """Value the allowed plays, but for a split, of `start` and of every hand that can follow.

    `allowed` is [type, row], and `values` is [stage, row, play], of which other entries are left
    alone. Where several plays are allowed, the best is made.
    """
    found, wanted = reach(dealer, payouts, shoe, allowed, start)
    if len(found) > _MANY_HANDS and not may_run_short(dealer, shoe):
        stand_by_aces(dealer, payouts, shoe, wanted, values)
    else:
        stand_by_rank(dealer, payouts, shoe, np.int64(TENS), found, wanted, values[None])
    best, draws = np.empty(len(AFTER)), np.empty(RANKS)
    value_plays(dealer, payouts, shoe, allowed, found, wanted, values, best, draws)


@step
def reach(
    dealer: Dealer,
    payouts: Payouts,
    shoe: Ints,
    allowed: Masks,
    start: Int,
) -> tuple[Indices, Masks]:
    """The hands that can follow `start`, in order, and the plays to value for each."""
    in_any_suits = allowed[payouts.types[0]]
    if len(payouts.suited):
        in_any_suits = in_any_suits.copy()
        for row, hand in enumerate(payouts.suited):
            in_any_suits[hand] |= in_any_suits[len(AFTER) + row]
    cards, spare = size_and_spare(dealer, shoe)
    found, wanted = np.empty(len(AFTER) + 1, np.uint16), np.zeros(len(AFTER), np.uint8)
    wanted[start], count = in_any_suits[start] | _SEEN, np.uint64(0)
    # Hands of equal points mostly play alike, so the processor foresees the branches.
    level_start = np.uint64(start)
    for level_end in LEVEL_ENDS:
        first = count
        for candidate in range(level_start, level_end):
            found[count] = candidate
            count += np.uint64(wanted[candidate] != 0)
        level_start = max(level_start, level_end)
        for place in range(first, count):
            hand = found[place]
            if wanted[hand] & (_HITS | _DOUBLES):
                short = POINTS[hand] >= spare or cards - SIZE[hand] < 2
                plays = 0xFF if wanted[hand] & _HITS else 0
                marks = _SEEN | (DOUBLED_INTO if wanted[hand] & _DOUBLES else 0)
                for rank in range(np.uint64(SAFE[hand])):
                    if short or shoe[rank] > COUNTS[hand, rank]:
                        child = AFTER[hand, rank]
                        wanted[child] |= marks | in_any_suits[child] & plays
    return found[:count], wanted


@inner_step
def _chance_per_card(cards: int, natural_cards: int) -> tuple[float, float]:
    """The chance to draw one given card: of another rank, and of the rank that makes a natural.

    The hole card is known to be of another rank, so those are each a little less likely.
    """
    if natural_cards == 0 or natural_cards == cards:
        return 1.0 / cards, 1.0 / cards
    others = cards - natural_cards
    return (others - 1) / (others * (cards - 1)), 1.0 / (cards - 1)


@step
def value_plays(
    dealer: Dealer,
    payouts: Payouts,
    shoe: Ints,
    allowed: Masks,
    found: Indices,
    wanted: Masks,
    values: Floats,
    best: Floats,
    draws: Floats,
) -> bool:
    """The last step of `play_out`, once the hands are found and their stand values known.

    `best[hand]` gets the value of its best play, and `draws` the chance of each rank as the next
    card of the first hand, if that takes one. Returns whether any of the hands is short.
    """
    types, nets, suited = payouts.types, payouts.nets, payouts.suited
    cards, spare = size_and_spare(dealer, shoe)
    deck_cards, _ = size_and_spare(dealer, dealer.deck)
    natural_rank, natural = np.uint64(dealer.natural_rank), dealer.outcomes + 1
    any_short, thin = False, may_run_short(dealer, shoe)
    for hand in found[::-1]:
        plays = wanted[hand]
        if thin and (POINTS[hand] >= spare or SIZE[hand] >= cards):
            any_short = True
        value = values[0, hand, STAND] if plays & STANDS else -np.inf
        if plays & (_HITS | _DOUBLES | _SURRENDERS):
            short = thin and (POINTS[hand] >= spare or cards - SIZE[hand] < 2)
            unseen, natural_cards = deck_cards if short else cards - SIZE[hand], 0
            if natural_rank != NO_RANK:
                held = COUNTS[hand, natural_rank]
                natural_cards = dealer.deck[natural_rank] if short else shoe[natural_rank] - held
            usual, unusual = _chance_per_card(unseen, natural_cards * dealer.peeked)
            # Where a natural may yet turn up: its chance, and that of a bust followed by one.
            late = bust_and_late = 0.0 if dealer.peeked else natural_cards / unseen

            stage = payouts.doubled[hand]
            hit = bust = nets[payouts.bust[0], 0]
            double = doubled_bust = nets[payouts.bust[stage], 0]
            safe = np.uint64(SAFE[hand])
            for rank in range(safe):
                left = dealer.deck[rank] if short else shoe[rank] - COUNTS[hand, rank]
                draws[rank] = chance = left * (unusual if rank == natural_rank else usual)
                if plays & _HITS and chance > 0:
                    hit += chance * (best[AFTER[hand, rank]] - bust)
            for rank in range(safe if plays & _DOUBLES else np.uint64(0)):
                if draws[rank] > 0:
                    child = AFTER[hand, rank]
                    after, choices = values[stage, child, STAND], allowed[types[stage], child]
                    if choices & _SURRENDERS:
                        rescue = nets[payouts.surrender[stage, child], 0]
                        values[stage, child, SURRENDER] = rescue
                        after = max(after, rescue) if choices & STANDS else rescue
                    double += draws[rank] * (after - doubled_bust)
            for rank in range(safe if late else np.uint64(0)):
                still_natural = natural_cards - (rank == natural_rank)
                bust_and_late -= draws[rank] * still_natural / (unseen - 1)
            if plays & _HITS:
                hit += bust_and_late * (nets[payouts.bust[0], natural] - bust)
                values[0, hand, HIT], value = hit, max(value, hit)
            if plays & _DOUBLES:
                double += bust_and_late * (nets[payouts.bust[stage], natural] - doubled_bust)
                values[0, hand, DOUBLE], value = double, max(value, double)
            if plays & _SURRENDERS:
                payout = payouts.surrender[0, hand]
                given_up = nets[payout, 0] + late * (nets[payout, natural] - nets[payout, 0])
                values[0, hand, SURRENDER], value = given_up, max(value, given_up)
        if len(suited) and SIZE[hand] == 2:
            value = _over_suits(payouts, allowed[types[0]], hand, draws, values[0], value)
        # A hand that only splits has no value here, and is valued by the caller.
        best[hand] = value if value > -np.inf else 0.0
    return any_short


@inner_step
def _over_suits(
    payouts: Payouts, allowed: Masks, hand: Int, draws: Floats, values: Floats, plain: float
) -> float:
    """Fill in a hand's suited rows, and return its mean value over them, or else `plain`."""
    mean, has_rows = 0.0, False
    for place, bonus in enumerate(payouts.suit_bonus):
        if payouts.suited[place] == hand:
            row, value, has_rows = len(AFTER) + place, -np.inf, True
            for play in range(PLAYS):
                values[row, play] = values[hand, play]
            for rank in range(SAFE[hand]):
                values[row, HIT] += draws[rank] * bonus[rank]
            for play in (STAND, HIT, DOUBLE, SURRENDER):
                if allowed[row] >> play & 1:
                    value = max(value, values[row, play])
            mean += bonus[RANKS] * value if value > -np.inf else 0.0
    return mean if has_rows else plain


@kernel
def mean_of_best(values: Floats, allowed: Masks, chances: Floats) -> float:
    """The sum of each row's chance times the value of its best allowed play."""
    total = 0.0
    for row, chance in enumerate(chances):
        best = -np.inf
        for play in range(PLAYS):
            if allowed[row] >> play & 1:
                best = max(best, values[row, play])
        total += chance * best if chance > 0 else 0.0
    return total


@kernel
def best_plays(values: Floats, allowed: Masks) -> Masks:
    """Each row's best allowed play. One that was never valued keeps all that it is allowed."""
    chosen = np.empty(len(allowed), np.uint8)
    for row in range(len(allowed)):
        chosen[row], best, plays = allowed[row], -np.inf, allowed[row]
        play = np.uint64(0)
        while plays:
            if plays & 1 and values[row, play] > best + TIE:
                chosen[row], best = 1 << play, values[row, play]
            plays, play = plays >> 1, play + np.uint64(1)
    return chosen
