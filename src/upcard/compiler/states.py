"""A game as two small state machines, one for a player's hand and one for the dealer's.

Hands share a state only if they play alike, pay alike, and do so again after any cards and plays.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

import numpy as np

from upcard.compiler.arrays import Flags, Ints, Masks
from upcard.compiler.compiled import CompiledRules
from upcard.compiler.dealer import NO_RESULT
from upcard.compiler.hand_graph import HandGraph, first_equal
from upcard.compiler.numbering import EMPTY, HANDS, RANKS, cards_of
from upcard.compiler.survey import CannotCompile, Cards
from upcard.game.cards import Card
from upcard.game.hand import Hand, total
from upcard.game.rules import Rules
from upcard.game.settlement import settle_alone

START = 0
"""The state of no cards, in both machines."""


@dataclass(frozen=True, eq=False)
class GameStates:
    """An entry for a move that is never legal holds `START`. Nets are for a bet of one chip."""

    cards: tuple[Card, ...]
    """One of each kind of card that is told apart: the ten ranks in order, and then any others."""
    kind_of: Mapping[Card, int]

    hands: tuple[Hand, ...]
    """A hand in each state. A doubled one has one state before its card, and another after."""
    grow: Ints
    """[state, kind of card]"""
    doubled: Ints
    surrendered: Ints
    halves: Ints
    """[state]: the left and the right hand of a split, with one card each."""
    legal: Masks
    """[up card's rank, whether the seat is full, state]. A hand with no choice stands."""
    early_surrender: Flags
    """[up card's rank, state]: whether it is asked, ahead of insurance and the peek."""
    nets: Ints
    """[state, later, dealer's result]. `later` is 1 for all but the seat's leftmost hand."""
    live: Flags
    """[state]: whether the dealer must draw against a hand that ends in it."""

    dealers: tuple[Cards, ...]
    """A dealer's hand in each state. Two-card hands share one only with the same total."""
    dealer_grow: Ints
    """[dealer's state, kind of card]"""
    dealer_draws: Flags
    dealer_result: Ints
    """[dealer's state]. A dealer who stops with no live hand to beat has result 0."""
    natural: int
    """The result of a dealer natural, which is the last."""


def game_states(
    compiled: CompiledRules,
    hand_key: Callable[[Hand], Hashable] = lambda hand: None,
    card_key: Callable[[Card], Hashable] = lambda card: None,
) -> GameStates:
    """The machines for a game. A strategy's keys keep apart the hands and cards that it must.

    `hand_key` is asked about every hand that has a choice to make.
    """
    rules, graph = compiled.rules, HandGraph(compiled, hand_key, card_key)
    nodes, moves = graph.reachable()
    waiting = graph.examples(nodes[graph.waits(nodes)]) if rules.double_face_down else ()
    first_alike = _first_alike(graph.traits(nodes), moves)
    kept, state_of = np.unique(first_alike, return_inverse=True)
    nodes, moves, kinds = nodes[kept], state_of[moves[kept]], len(graph.cards)
    hands, payouts = graph.examples(nodes), graph.payouts(nodes)
    live = compiled.live[payouts]
    if waiting:
        live[[hand.doubled for hand in hands]] = _live_face_down(waiting, rules)
    dealers, dealer_grow, dealer_hands = _dealer_machine(compiled)
    return GameStates(
        cards=graph.cards,
        kind_of=graph.kind_of,
        hands=hands,
        grow=moves[:, :kinds],
        doubled=moves[:, kinds],
        surrendered=moves[:, kinds + 1],
        halves=moves[:, kinds + 2 :],
        legal=graph.legal(nodes),
        early_surrender=graph.early_surrender(nodes),
        nets=compiled.nets[payouts],
        live=live,
        dealers=dealers,
        dealer_grow=dealer_grow[:, [card.points - 1 for card in graph.cards]],
        dealer_draws=compiled.dealer.draws[dealer_hands],
        dealer_result=compiled.dealer.result[dealer_hands].clip(NO_RESULT + 1),
        natural=compiled.dealer.natural,
    )


def _live_face_down(doubled: tuple[Hand, ...], rules: Rules) -> bool:
    """Whether the dealer draws against a double whose card is face down, given each such hand."""
    live = {settle_alone(hand._replace(has_face_down_card=True), rules) is None for hand in doubled}
    if len(live) > 1:
        raise CannotCompile("the dealer draws against some face-down doubles, but not all")
    return live.pop()


def _first_alike(traits: Ints, moves: Ints) -> Ints:
    """For each node, the first that no run of moves tells apart from it (Moore's algorithm)."""
    alike, moving = first_equal(traits), np.flatnonzero(moves.any(axis=1))
    while True:
        finer = moving[first_equal(np.column_stack([alike[moving], alike[moves[moving]]]))]
        if (finer == alike[moving]).all():
            return alike
        alike[moving] = finer


def _dealer_machine(compiled: CompiledRules) -> tuple[tuple[Cards, ...], Ints, list[int]]:
    """Each state's cards, [state, rank] for the next state, and each state's hand."""
    dealer, hands = compiled.dealer, [EMPTY]
    states: dict[Hashable, int] = {}

    def state(hand: int) -> int:
        size = HANDS.size.item(hand)
        # The dealer draws by the total alone, and only a second card can make a natural.
        shown = total(cards_of(hand)) if size <= 2 or dealer.draws[hand] else None
        key = shown, size == 1, dealer.result.item(hand)
        if (found := states.setdefault(key, len(hands))) == len(hands):
            hands.append(hand)
        return found

    grow = [
        list(map(state, HANDS.after[hand].tolist())) if dealer.draws[hand] else [START] * RANKS
        for hand in hands  # The list grows as new states turn up.
    ]
    return tuple(map(cards_of, hands)), np.array(grow), hands
