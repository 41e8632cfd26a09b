"""Every hand that play can reach, and the moves between them, before any are merged.

A node is one integer, made of a hand's type, whether it waits for a double's card, and its cards.
Node 0 has no cards. It also stands for the end of a move that is never legal.
"""

from collections.abc import Callable, Collection, Hashable
from itertools import count
from typing import NamedTuple

import numpy as np

from upcard.compiler.arrays import Flags, Ints, Masks
from upcard.compiler.compiled import NO_TYPE, UNSPLIT, CompiledRules
from upcard.compiler.numbering import (
    DEALT,
    DOUBLE,
    EMPTY,
    FIRST_BUST,
    HANDS,
    HIT,
    PAIRS,
    RANKS,
    SPLIT,
    STAND,
    SURRENDER,
    cards_of,
    in_suits,
    index_of,
    points_of,
)
from upcard.compiler.survey import CannotCompile
from upcard.game.cards import ACE, TEN, Card
from upcard.game.hand import Hand

_PLAIN = len(HANDS.size)
_NATURAL = index_of((ACE, TEN))


class Holdings(NamedTuple):
    """The cards of each of `HANDS`, and after them those whose suits may come to matter."""

    hand: Ints
    suits: dict[int, str]
    """For the latter: the suits of the cards, lowest first, and a pair's in the order dealt."""
    after: Ints
    """[holding, kind of card]"""
    halves: Ints
    """[holding]: each card of a pair, as a holding by itself."""


class HandGraph:
    """Its methods take an array of nodes, and answer for each."""

    def __init__(
        self,
        compiled: CompiledRules,
        hand_key: Callable[[Hand], Hashable],
        card_key: Callable[[Card], Hashable],
    ) -> None:
        if not np.isin(compiled.most_hands, (1, 2, compiled.rules.max_hands)).all():
            raise CannotCompile("pairs differ in how often they may be split again")
        self._compiled = compiled
        # [distinct up card, type, hand], and [type, hand] for the plays that are ever legal.
        distinct = np.array(list({id(masks): masks for masks in compiled.legal}.values()))
        self._legal = _with_busts(distinct)
        self._plays = plays = np.bitwise_or.reduce(self._legal)
        plays[UNSPLIT, DEALT] |= compiled.early_surrender.any(axis=0) * np.uint8(1 << SURRENDER)
        plays[:, PAIRS] |= (compiled.halves[..., 0] != NO_TYPE) * np.uint8(1 << SPLIT)
        keys = [
            each.survey(hand_key, (masks != 1 << STAND) & each.hands(), "a strategy's play", None)
            for masks, each in zip(plays, compiled.types, strict=True)
        ]
        suited = {hand for _, hand in compiled.suited}.union(*(key.by_suits for key in keys))
        suited_ranks = {points for hand in suited for points in points_of(hand)}
        self.cards, self.kind_of = _kinds(compiled.rules.deck, suited_ranks, card_key)
        # Most hands are bust, so one of them stands for all that pay as it does.
        busts = FIRST_BUST + first_equal(compiled.payout[:, FIRST_BUST:].T.astype(np.int64))
        after = np.concatenate([np.arange(FIRST_BUST), busts])[HANDS.after]
        self._holdings = holdings = _holdings(after, self.cards, suited, suited_ranks)

        # [type, holding]: the row of its payout, and a number for what the strategy reads of it.
        self._payouts = compiled.payout[:, holdings.hand]
        self._keys = np.zeros(self._payouts.shape, np.int64)
        places: dict[Hashable, int] = {}  # One numbering for all types, as their hands may merge.
        for number, key in enumerate(keys):
            own = np.array([places.setdefault(answer, len(places)) for answer in key.answers])
            self._keys[number] = own[key.of_hand[holdings.hand]]
            for holding, suits in holdings.suits.items():
                hand = holdings.hand.item(holding)
                if rows := compiled.suited.get((number, hand)):
                    self._payouts[number, holding] = rows[suits]
                if answers := key.by_suits.get(hand):
                    self._keys[number, holding] = places.setdefault(answers[suits], len(places))

    def reachable(self) -> tuple[Ints, Ints]:
        """The nodes that play can reach, rising, and [node, move] as places among them.

        The moves are each kind of card, a double, a surrender, and the two halves of a split.
        """
        seen = np.zeros(self._node(len(self._compiled.types), 0), bool)
        new, found, moves = np.zeros(1, np.int64), [], []
        while len(new):
            seen[new] = True
            found.append(new)
            moves.append(self._moves(new))
            new = np.unique(moves[-1][~seen[moves[-1]]])
        nodes, order = np.unique(np.concatenate(found), return_index=True)
        places = np.zeros(len(seen), np.int64)
        places[nodes] = np.arange(len(nodes))
        return nodes, places[np.concatenate(moves)[order]]

    def traits(self, nodes: Ints) -> Ints:
        """[node, trait]: all that a hand is by itself, whatever it may become."""
        types, waits, holdings, hands = self._parts(nodes)
        plays = self._plays[types, hands]
        with_its_cards = [
            self._payouts[types, holdings],
            self._keys[types, holdings],
            plays,
            *self._legal[:, types, hands],
            hands * (plays >> SPLIT & 1),  # How often a pair may be split goes by its rank.
        ]
        # A simulation counts these events, so they stay apart even where they pay the same.
        done = [(each.blank.doubled, each.blank.surrendered) for each in self._compiled.types]
        events = np.array(done)[types], (types == UNSPLIT) & (hands == _NATURAL)
        own = np.array(with_its_cards, np.int64).T
        own[waits] = 0
        return np.column_stack([*events, waits, own]).astype(np.int64)

    def examples(self, nodes: Ints) -> tuple[Hand, ...]:
        """The engine's hands."""
        types, _, holdings, hands = (part.tolist() for part in self._parts(nodes))
        suits = [self._holdings.suits.get(holding, "") for holding in holdings]
        return tuple(
            self._compiled.types[number].holding(in_suits(points_of(hand), own) or cards_of(hand))
            for number, hand, own in zip(types, hands, suits, strict=True)
        )

    def waits(self, nodes: Ints) -> Flags:
        """Whether the hand has doubled, and has yet to get its card."""
        return self._parts(nodes)[1]

    def payouts(self, nodes: Ints) -> Ints:
        """Rows of the compiled `nets` and `live`."""
        types, _, holdings, _ = self._parts(nodes)
        return self._payouts[types, holdings].astype(np.int64)

    def legal(self, nodes: Ints) -> Masks:
        """[up card's rank, whether the seat is full, node]"""
        types, waits, _, hands = self._parts(nodes)
        masks = _with_busts(np.array(self._compiled.legal))[:, types, hands]
        masks[:, waits] = 1 << HIT
        resplits = (self._plays[types, hands] & 1 << SPLIT > 0) & (types != UNSPLIT) & ~waits
        again = resplits & (self._compiled.most_hands[:, _rank_of_pair(hands)] > 2)
        return np.stack([masks | again * np.uint8(1 << SPLIT), masks], axis=1)

    def early_surrender(self, nodes: Ints) -> Flags:
        """[up card's rank, node]"""
        types, _, _, hands = self._parts(nodes)
        asked = np.zeros((RANKS, len(nodes)), bool)
        dealt = (types == UNSPLIT) & (hands >= DEALT.start) & (hands < DEALT.stop)
        asked[:, dealt] = self._compiled.early_surrender[:, hands[dealt] - DEALT.start]
        return asked

    def _moves(self, nodes: Ints) -> Ints:
        compiled, (types, waits, holdings, hands) = self._compiled, self._parts(nodes)
        plays = np.where(waits, 1 << HIT, self._plays[types, hands])
        doubled = compiled.doubled[types, hands.clip(max=FIRST_BUST - 1)]
        halves = compiled.halves[types, _rank_of_pair(hands)]
        after = {
            HIT: self._node(types, self._holdings.after[holdings].T),
            DOUBLE: self._node(doubled, holdings, waits=True),
            SURRENDER: self._node(compiled.surrendered[types], holdings),
            SPLIT: self._node(halves.T, self._holdings.halves[holdings].T),
        }
        return np.vstack([to * (plays >> play & 1) for play, to in after.items()]).T

    def _node(self, types: Ints | int, holdings: Ints | int, *, waits: bool = False) -> Ints:
        return np.asarray((2 * types + waits) * len(self._holdings.hand) + holdings, np.int64)

    def _parts(self, nodes: Ints) -> tuple[Ints, Flags, Ints, Ints]:
        """Each node's type, whether it waits for a double's card, its holding and its hand."""
        stages, holdings = np.divmod(nodes, len(self._holdings.hand))
        return stages // 2, stages % 2 > 0, holdings, self._holdings.hand[holdings]


def first_equal(rows: Ints) -> Ints:
    """For each row, the place of the first that equals it."""
    packed = np.ascontiguousarray(rows, np.int32).view(f"V{4 * rows.shape[1]}").ravel().tolist()
    first: dict[bytes, int] = {}
    return np.fromiter(map(first.setdefault, packed, count()), np.int64, len(rows))


def _with_busts(masks: Masks) -> Masks:
    """[up card, type, hand], lengthened by the bust hands, which stand."""
    return np.pad(masks, ((0, 0), (0, 0), (0, _PLAIN - FIRST_BUST)), constant_values=1 << STAND)


def _rank_of_pair(hands: Ints) -> Ints:
    """It means nothing for a hand that is no pair."""
    return np.searchsorted(PAIRS, hands).clip(max=RANKS - 1)


def _kinds(
    deck: tuple[Card, ...], suited_ranks: Collection[int], card_key: Callable[[Card], Hashable]
) -> tuple[tuple[Card, ...], dict[Card, int]]:
    """One card of each kind, the ten ranks first, and the kind of every card."""
    kinds: dict[Hashable, Card] = {}
    example_of = {
        card: kinds.setdefault(
            (card.points, card.suit * (card.points in suited_ranks), card_key(card)), card
        )
        for card in sorted(deck, key=lambda card: card.suit != "S")
    }
    cards = tuple(kinds.values())
    return cards, {card: cards.index(example) for card, example in example_of.items()}


def _holdings(
    plain_after: Ints,
    cards: tuple[Card, ...],
    suited: Collection[int],
    suited_ranks: Collection[int],
) -> Holdings:
    """Suits are kept for the `suited` hands, and for any first two cards of `suited_ranks`."""
    found, numbers = [(EMPTY, "")], {(EMPTY, ""): EMPTY}

    def grown(hand: int, suits: str, card: Card) -> int:
        child = HANDS.after.item(hand, card.points - 1)
        if child not in suited and not (child < DEALT.stop and card.points in suited_ranks):
            return plain_after.item(hand, card.points - 1)
        place = sum(points <= card.points for points in points_of(hand))
        holding = child, suits[:place] + card.suit + suits[place:]
        if holding not in numbers:
            numbers[holding] = _PLAIN + len(found) - 1
            found.append(holding)
        return numbers[holding]

    # The list grows as new holdings turn up. A bust hand takes no card, so any row will do for it.
    rows = [
        [hand < FIRST_BUST and grown(hand, suits, card) for card in cards] for hand, suits in found
    ]
    after = np.zeros((_PLAIN + len(found) - 1, len(cards)), np.int64)
    after[:FIRST_BUST] = plain_after[:, [card.points - 1 for card in cards]]
    after[list(numbers.values())] = rows
    halves = np.zeros((len(after), 2), np.int64)
    halves[PAIRS] = HANDS.after[EMPTY, :, None]
    for (hand, suits), number in numbers.items():
        if hand in PAIRS:
            halves[number] = [numbers[halves.item(hand, 0), suit] for suit in suits]
    hands = np.array([*range(_PLAIN), *(hand for hand, _ in found[1:])])
    return Holdings(hands, {numbers[each]: each[1] for each in found[1:]}, after, halves)
