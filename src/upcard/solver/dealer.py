"""The dealer's rules, turned into the polynomial that the dealer kernel evaluates."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from upcard.compiler.arrays import Floats, Indices, Ints
from upcard.compiler.compiled import CompiledRules
from upcard.compiler.dealer import NO_RESULT, DealerRules
from upcard.compiler.numbering import EMPTY, HANDS, POINTS, RANKS, draw_orders, index_of
from upcard.game.cards import Pack, card_of, rank_counts
from upcard.game.dealer import cards_showing, natural_comes_late
from upcard.game.hand import total
from upcard.solver.kernels.dealer import chances_from, naturals_beside
from upcard.solver.kernels.layout import (
    FIRST_DRAW_ROW,
    GROUP,
    NO_RANK,
    ONES_ROW,
    TERM,
    Dealer,
)

FaceUp: TypeAlias = tuple[int, ...]
"""The points of the dealer's one or two face-up cards, in the order dealt."""

_LOW_RANKS = 2
"""Cutting the ranks here gives the fewest products."""


def dealer_polynomials(compiled: CompiledRules) -> Mapping[FaceUp, Dealer]:
    """The dealer's chances from each start."""
    rules = compiled.rules
    by_hand = _polynomials(compiled.dealer, cards_showing(rules), rules.pack)
    return {
        face_up: by_hand[index_of(face_up)]._replace(
            peeked=not natural_comes_late(card_of(face_up[0]), rules)
        )
        for face_up in product(POINTS.tolist(), repeat=cards_showing(rules))
    }


def outcome_chances(rules: DealerRules, dealer: Dealer, shoe: Ints) -> dict[str, float]:
    """The chance of each way that the dealer's hand can end, drawing from `shoe`."""
    natural = natural_chance(dealer, shoe)
    if shoe @ POINTS <= dealer.most_needed:
        shoe = dealer.deck
    standing = chances_from(dealer._replace(peeked=True), shoe) * (1 - natural)
    totals = (str(total(cards).best) for cards in rules.examples)
    outcomes = dict(zip(totals, standing.tolist(), strict=False))
    return outcomes | {"bust": max(0.0, 1 - natural - sum(outcomes.values())), "natural": natural}


def natural_chance(dealer: Dealer, left: Ints) -> float:
    """The chance that the next card makes a natural."""
    return float(naturals_beside(dealer, left, np.array([EMPTY]))[0])


@lru_cache(maxsize=32)
def _polynomials(rules: DealerRules, showing: int, pack: Pack) -> Mapping[int, Dealer]:
    starts = [hand for hand in range(len(HANDS.after)) if HANDS.size[hand] == showing]
    is_outcome = (rules.result != NO_RESULT) & (rules.result < rules.bust)
    orders = draw_orders(rules.draws, starts) * is_outcome[:, None]
    deck = np.array(rank_counts(1, pack))
    return {start: _polynomial(rules, start, orders[:, n], deck) for n, start in enumerate(starts)}


def _polynomial(rules: DealerRules, start: int, orders: Floats, deck: Ints) -> Dealer:
    ends = np.flatnonzero(orders)
    drawn = HANDS.counts[ends] - HANDS.counts[start]

    draws = [
        (rank, before) for rank in range(RANKS) for before in range(drawn[:, rank].max(initial=0))
    ]
    products: list[tuple[int, int]] = []
    rows: dict[tuple[int, ...], int] = {(0,) * RANKS: ONES_ROW}

    def row_of(counts: tuple[int, ...]) -> int:
        if counts not in rows:
            rank = next(rank for rank, count in enumerate(counts) if count)
            fewer = (*counts[:rank], counts[rank] - 1, *counts[rank + 1 :])
            rows[counts] = FIRST_DRAW_ROW + draws.index((rank, fewer[rank]))
            if any(fewer):
                products.append((row_of(fewer), rows[counts]))
                rows[counts] = FIRST_DRAW_ROW + len(draws) + len(products) - 1
        return rows[counts]

    is_low = np.arange(RANKS) < _LOW_RANKS
    halves = zip((drawn * is_low).tolist(), (drawn * ~is_low).tolist(), strict=True)
    factors = [(row_of(tuple(low)), row_of(tuple(high))) for low, high in halves]
    # The kernels index by these unchecked, and fill the work table from its first row down.
    first_product = FIRST_DRAW_ROW + len(draws)
    assert all(max(pair) < row for row, pair in enumerate(products, first_product))
    assert all(max(pair) < first_product + len(products) for pair in factors)
    terms = np.zeros(len(ends), TERM)
    terms["orders"] = orders[ends]
    terms["low"], terms["high"] = _indices(factors).reshape(-1, 2).T
    by_rank, groups, starts = _grouped(terms, drawn, rules.result[ends], rules.bust)
    naturals = np.flatnonzero(rules.result[HANDS.after[start]] == rules.natural).tolist()
    most_needed = int(HANDS.points[rules.draws].max()) - int(HANDS.points[start])
    return Dealer(
        draws=_indices(draws).reshape(-1, 2),
        products=_indices(products).reshape(-1, 2),
        terms=by_rank,
        groups=groups,
        starts=starts,
        outcomes=rules.bust,
        longest=int(drawn.sum(axis=1).max(initial=0)),
        natural_rank=naturals[0] if naturals else NO_RANK,
        peeked=True,
        most_needed=most_needed if rules.draws[start] else -1,
        deck=deck,
    )


def _grouped(
    terms: NDArray[np.void], drawn: Ints, outcome_of: Ints, outcomes: int
) -> tuple[NDArray[np.void], NDArray[np.void], Indices]:
    """A dealer's `terms`, `groups` and `starts`, from the cards and the outcome of each term."""
    by_rank, groups = np.empty((RANKS, len(terms)), TERM), np.zeros((RANKS, len(terms)), GROUP)
    labels, starts = np.arange(outcomes + 1), []
    for rank in range(RANKS):
        keys = np.array([drawn[:, rank], drawn.sum(axis=1), outcome_of])
        order = np.lexsort(keys)
        keys, by_rank[rank] = keys[:, order], terms[order]
        by_rank[rank]["last"] = last = np.diff(keys, append=-1).any(axis=0)
        own = groups[rank, : last.sum()]
        own["of_rank"], own["cards"], outcome = keys[:, last]
        starts.append([np.searchsorted(keys[-1], labels), np.searchsorted(outcome, labels)])
    return by_rank, groups, _indices(starts).transpose(0, 2, 1).copy()


def _indices(numbers: ArrayLike) -> Indices:
    """The kernels index by these unchecked, so none may wrap around."""
    whole = np.array(numbers, np.int64)
    assert whole.max(initial=0) <= np.iinfo(np.uint16).max
    return whole.astype(np.uint16)
