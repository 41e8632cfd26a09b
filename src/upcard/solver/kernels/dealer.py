"""The dealer's outcomes for many shoes at once, one shoe to a lane.

The chance that the dealer draws a given multiset of k cards is

    orders × (n₁ × (n₁ - 1) × …) × (n₂ × …) × … / (N × (N - 1) × … × (N - k + 1))

for a shoe of N cards, nᵣ of them of rank r. The products over the low ranks, and those over the
high ranks, recur in many multisets, so they are tabled first. A multiset then costs two loads and
two multiplies.

Shoes that differ in one rank share nearly all of that work. So `sum_groups` leaves one rank out
of the products, and `standing_chances` puts it in for each number of its cards that is wanted.
"""

import numpy as np

from upcard.compiler.arrays import Floats, Ints
from upcard.compiler.numbering import RANKS
from upcard.solver.jit import inner_step, kernel, step
from upcard.solver.kernels.hands import COUNTS, TENS
from upcard.solver.kernels.lanes import (
    WIDTH,
    add,
    divide,
    larger,
    load,
    multiply,
    spread,
    store,
    subtract,
)
from upcard.solver.kernels.layout import (
    CARDS_ROW,
    FIRST_DRAW_ROW,
    NO_RANK,
    ONES_ROW,
    Dealer,
    Int,
)


@kernel
def naturals_beside(dealer: Dealer, shoe: Ints, hands: Ints) -> Floats:
    """The chance that the next card makes a natural, with each of these hands out of the shoe."""
    chances, natural_rank = np.zeros(len(hands)), dealer.natural_rank
    for place in range(0 if natural_rank == NO_RANK else len(hands)):
        cards = in_deck = 0
        for rank in range(RANKS):
            cards += max(shoe[rank] - COUNTS[hands[place], rank], 0)
            in_deck += dealer.deck[rank]
        left = max(shoe[natural_rank] - COUNTS[hands[place], natural_rank], 0)
        chances[place] = left / cards if cards else dealer.deck[natural_rank] / in_deck
    return chances


@kernel
def chances_from(dealer: Dealer, shoe: Ints) -> Floats:
    """The chance of each outcome from one shoe, as `standing_chances` gives it."""
    work, sums, chances = new_work_table(dealer)
    cards, rank, skip = 0, np.int64(TENS), np.int64(0)
    for each in range(RANKS):
        store(work, each, spread(1.0 * shoe[each]))
        cards += shoe[each]
    store(work, CARDS_ROW, spread(1.0 * cards))
    sum_groups(dealer, rank, skip, work, sums)
    standing_chances(dealer, rank, skip, work, sums, chances)
    return chances[: dealer.outcomes * WIDTH : WIDTH]


@step
def new_work_table(dealer: Dealer) -> tuple[Floats, Floats, Floats]:
    """Rows of lanes, each on cache lines of its own: the work table, group sums and chances."""
    # `standing_chances` reuses the rows of the products for its own two short tables.
    work = FIRST_DRAW_ROW + max(len(dealer.draws) + len(dealer.products), 2 * (dealer.longest + 1))
    most_groups = 0
    for starts in dealer.starts:
        most_groups = max(most_groups, starts[-1, 1])
    sums = work + most_groups
    rows = sums + dealer.outcomes + 2
    memory = np.empty(rows * WIDTH + 8)
    memory = memory[-np.int64(memory.ctypes.data) % 64 // 8 :]
    return memory[: work * WIDTH], memory[work * WIDTH : sums * WIDTH], memory[sums * WIDTH :]


@inner_step
def sum_groups(dealer: Dealer, rank: Int, skip: Int, work: Floats, sums: Floats) -> None:
    """Fill `sums` with each group's ways to draw its cards of all other ranks.

    The cards left are in the first rows of `work`. The first `skip` outcomes are left out.
    """
    draws, products, terms, starts = dealer.draws, dealer.products, dealer.terms, dealer.starts
    store(work, ONES_ROW, spread(1.0))
    for index in range(len(draws)):
        ways = subtract(load(work, draws[index, 0]), spread(1.0 * draws[index, 1]))
        store(work, FIRST_DRAW_ROW + index, spread(1.0) if draws[index, 0] == rank else ways)
    for index in range(len(products)):
        product = multiply(load(work, products[index, 0]), load(work, products[index, 1]))
        store(work, FIRST_DRAW_ROW + len(draws) + index, product)
    ways, group = spread(0.0), np.int64(starts[rank, skip, 1])
    for place in range(np.uint64(starts[rank, skip, 0]), np.uint64(terms.shape[1])):
        term = terms[rank, place]
        product = multiply(load(work, term["low"]), load(work, term["high"]))
        ways = add(multiply(product, spread(term["orders"])), ways)
        if term["last"]:
            store(sums, group, ways)
            ways, group = spread(0.0), group + 1


@inner_step
def standing_chances(
    dealer: Dealer, rank: Int, skip: Int, work: Floats, sums: Floats, chances: Floats
) -> None:
    """Fill a row of `chances` for each outcome from `skip` on, and a last row for a natural.

    Where the dealer has peeked they are given that there is none. Other busts are the rest.
    """
    groups, starts, longest = dealer.groups, dealer.starts, dealer.longest
    of_rank, undrawn = FIRST_DRAW_ROW, FIRST_DRAW_ROW + longest + 1
    cards, one = load(work, CARDS_ROW), spread(1.0)
    # Each draw is padded to the longest, with any cards at all, so that one divisor serves all.
    whole, left = one, subtract(cards, spread(1.0 * longest))
    for count in range(longest, 0, -1):
        store(work, undrawn + count, whole)
        left = add(left, one)
        # Past the last card every product is 0 already, so any factor but 0 will do.
        whole = multiply(whole, larger(left, one))
    store(work, undrawn, whole)
    ways, left = one, load(work, rank)
    for count in range(longest + 1):
        store(work, of_rank + count, ways)
        ways, left = multiply(ways, left), subtract(left, one)
    natural = spread(0.0)
    if dealer.natural_rank != NO_RANK:
        natural = divide(load(work, dealer.natural_rank), larger(cards, one))
        if dealer.peeked:
            others = larger(subtract(cards, load(work, dealer.natural_rank)), one)
            whole, natural = divide(multiply(whole, others), larger(cards, one)), spread(0.0)
    store(chances, dealer.outcomes, natural)

    per_way = divide(one, whole)
    for outcome in range(np.uint64(skip), np.uint64(dealer.outcomes)):
        ways, end = spread(0.0), starts[rank, outcome + np.uint64(1), 1]
        for place in range(np.uint64(starts[rank, outcome, 1]), np.uint64(end)):
            group = groups[rank, place]
            rest = load(work, undrawn + group["cards"])
            rest = multiply(rest, load(work, of_rank + group["of_rank"]))
            ways = add(multiply(rest, load(sums, place)), ways)
        store(chances, outcome, multiply(ways, per_way))
