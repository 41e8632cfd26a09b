"""A shoe as the solver sees it: how many cards of each rank, aces first."""

import re
from collections.abc import Iterable, Sequence
from operator import index

import numpy as np

from upcard.compiler.arrays import Ints
from upcard.compiler.numbering import POINTS, in_suits
from upcard.game.cards import ACE, RANKS, SUITS, TEN, Card, parse_card, parse_ranks, rank_counts
from upcard.game.dealer import cards_showing, must_draw
from upcard.game.errors import UpcardError
from upcard.game.hand import TWENTY_ONE, Total
from upcard.game.rules import Rules
from upcard.game.text import quote

THIN_BELOW = 26
MOST_OF_A_RANK = 10_000
LONGEST_TEXT = 5_000

_SUIT = re.compile("[SHDC♠♥♦♣]", re.IGNORECASE)
_SUITED_CARD = re.compile(r"(?:10|[^\s,+-])[^\s,+-]?[\ufe0e\ufe0f]?")


def read_ranks(ranks: str | Iterable[int], name: str) -> tuple[int, ...]:
    """The points of cards written as `A7`, or given as points from 1 to 10."""
    if isinstance(ranks, list | tuple) and ranks and all(isinstance(rank, str) for rank in ranks):
        ranks = " ".join(map(str, ranks))
    if isinstance(ranks, str):
        if len(ranks) > LONGEST_TEXT:
            raise UpcardError(f"{name} is too long: at most {LONGEST_TEXT:,} characters are read.")
        return parse_ranks(ranks)
    try:
        points = tuple(map(index, ranks))
    except TypeError:
        points = (0,)
    if not all(ACE <= card <= TEN for card in points):
        raise UpcardError(
            f"{name} cannot be {quote(ranks)}. Write its ranks as text, such as 'A7'."
        )
    return points


def names_suits(hand: str) -> bool:
    return len(hand) <= LONGEST_TEXT and _SUIT.search(hand) is not None


def read_cards(hand: str | Iterable[int], rules: Rules) -> tuple[Card, ...]:
    """A hand written as `6s7s`, or by its ranks alone, which stand for cards of mixed suits."""
    if not (isinstance(hand, str) and names_suits(hand)):
        points = read_ranks(hand, "The hand")
        return in_suits(points, SUITS * len(points))
    try:
        cards = tuple(map(parse_card, _SUITED_CARD.findall(hand)))
    except UpcardError:
        raise UpcardError(
            f"{quote(hand)} is not a hand. Write its ranks (A, 2-9, T), such as A7, "
            "or every card with its suit (S, H, D, C), such as 6s7s."
        ) from None
    for card in cards:
        if card.points != TEN and cards.count(card) > rules.decks:
            raise UpcardError(f"The shoe holds {rules.decks} of {card}. Name another suit.")
    return cards


def read_face_up(up: str | int, rules: Rules) -> tuple[int, ...]:
    """The points of the dealer's up card, or of both cards where the game shows both."""
    points = read_ranks(up if isinstance(up, str) else [up], "The up card")
    if len(points) == cards_showing(rules):
        return points
    if cards_showing(rules) == 1:
        raise UpcardError(f"The up card is one rank, such as 'T' or '6', not {quote(up)}.")
    raise UpcardError(
        f"Both of the dealer's cards show in this game. Give both, such as 'T6', not {quote(up)}."
    )


def shoe_without(rules: Rules, removed: str | Iterable[int] = "") -> Ints:
    """What is left of the game's decks."""
    shoe = np.array(rank_counts(rules.decks, rules.pack))
    shoe = without(shoe, read_ranks(removed, "removed"), "Remove fewer, or use more decks.")
    if not shoe.any():
        raise UpcardError("That removes every card of the shoe. Remove fewer.")
    return shoe


def without(shoe: Ints, points: Sequence[int], cure: str) -> Ints:
    taken = counts_of(points)
    for rank in np.flatnonzero(taken > shoe):
        raise UpcardError(
            f"That takes {taken[rank]} of rank {RANKS[rank]} from a shoe with {shoe[rank]}. {cure}"
        )
    return shoe - taken


def counts_of(points: Sequence[int]) -> Ints:
    return np.bincount(np.array(points, np.int64), minlength=TEN + 1)[1:]


def read_counts(counts: Sequence[int] | Ints) -> Ints:
    shoe = np.array(counts)
    whole = shoe.shape == POINTS.shape and shoe.dtype.kind in "iu"
    if not whole or shoe.min() < 0 or shoe.max() > MOST_OF_A_RANK:
        raise UpcardError(
            f"A shoe is ten whole counts from 0 to {MOST_OF_A_RANK:,}, aces first, "
            f"not {quote(counts)}."
        )
    return shoe.astype(np.int64)


def is_thin(shoe: Ints, rules: Rules) -> bool:
    """Whether the shoe has under 26 cards, or so few points that a round might use it up."""
    if shoe.sum() < THIN_BELOW:
        return True
    # Dry, the table would hold every point, with one hand or the dealer still wanting a card.
    hands = min(rules.max_hands, int(shoe.max()))
    longest_hand = TWENTY_ONE - 1 + int(POINTS[shoe > 0].max())
    spare = int(shoe @ POINTS) - hands * longest_hand
    return any(must_draw(Total(hard, hard), rules) for hard in range(max(spare, 0), TWENTY_ONE))
