"""A game's rules as arrays: what each hand may do, what that makes of it, and what it pays."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.compiler.arrays import Flags, Indices, Ints, Masks
from upcard.compiler.dealer import DealerRules, dealer_rules
from upcard.compiler.numbering import (
    DEALT,
    DOUBLE,
    FIRST_BUST,
    HANDS,
    HIT,
    PAIRS,
    POINTS,
    RANKS,
    SPLIT,
    SURRENDER,
    mask_of,
)
from upcard.compiler.survey import (
    Answer,
    CannotCompile,
    Cards,
    Survey,
    WatchedCards,
    check_summaries,
    for_each,
    survey,
)
from upcard.game import legality, stakes
from upcard.game.actions import Verb
from upcard.game.cards import ACE, Card, card_of
from upcard.game.hand import Hand
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.settlement import settle, settle_alone, settle_at_once

UP_CARDS = tuple(map(card_of, POINTS.tolist()))
UNSPLIT = 0
"""The number of the type that every hand has when it is dealt."""
NO_TYPE = -1
_IS_DEALT = HANDS.size[: DEALT.stop] == 2

_Payout: TypeAlias = tuple[bool, tuple[tuple[Cents, ...], ...]]
"""Whether the hand is live, and its nets as the seat's first hand and as a later one."""


class HandType(NamedTuple):
    """All that the engine knows of a hand but its cards: its stakes, and what was done with it."""

    blank: Hand
    split_ace: bool = False

    @classmethod
    def of(cls, hand: Hand) -> "HandType":
        return cls(hand._replace(cards=()), hand.is_split_ace)

    def may_lead(self, card: Card) -> bool:
        """Whether such a hand can have this as its first card."""
        return not self.blank.from_split or (card.points == ACE) == self.split_ace

    def holding(self, cards: Cards) -> Hand:
        """The engine's hand of this type. The cards are given lowest first."""
        in_order = not cards or self.may_lead(cards[0])
        return self.blank._replace(cards=cards if in_order else cards[::-1])

    def hands(self) -> Flags:
        """[hand]: whether it can be of this type, and has the cards to be played or paid."""
        possible: Flags = HANDS.size >= 2 + self.blank.doubled
        if self.blank.from_split:
            aces = HANDS.counts[:, ACE - 1]
            possible &= aces > 0 if self.split_ace else aces < HANDS.size
        return possible

    def survey(
        self, question: Callable[[Hand], Answer], among: Flags, about: str, unasked: Answer
    ) -> Survey[Answer]:
        """The answers for the marked hands of this type."""
        return survey(
            lambda cards: question(self.blank._replace(cards=cards)),
            among,
            about,
            unasked=unasked,
            may_lead=self.may_lead,
        )


@dataclass(frozen=True, eq=False)
class CompiledRules:
    """The engine's answers for one game. Amounts are hundredths, for a bet of one chip."""

    rules: Rules
    dealer: DealerRules
    types: tuple[HandType, ...]
    legal: tuple[Masks, ...]
    """[up card][type, hand]: the plays, less any resplit and any early surrender.

    A hand with no choice stands, and one of under two cards hits. Up cards that are treated alike
    share one array.
    """
    early_surrender: Flags
    """[up card, dealt hand]: whether it is asked to surrender, ahead of insurance and the peek."""
    most_hands: Ints
    """[up card, rank]: how many hands a pair can be split into."""
    doubled: Ints
    """[type, hand]: the type that a double makes of it, before its card."""
    surrendered: Ints
    """[type]: the type that a surrender makes of it."""
    halves: Ints
    """[type, rank]: the types of the left and the right hand that a split makes of the pair."""
    unsplit: Ints
    """[type]: the type of an unsplit hand with the same stakes."""
    payout: Indices
    """[type, hand]: its row in `nets` and `live`, in mixed suits."""
    suited: Mapping[tuple[int, int], Mapping[str, int]]
    """[type, hand][suits of its cards, lowest first]: that row, where the suits change it."""
    nets: Ints
    """[payout, later, dealer's result]. `later` is 1 for all but the seat's leftmost hand."""
    live: Flags
    """[payout]: whether the dealer must draw against the hand."""

    def type_of(self, hand: Hand) -> int | None:
        """The type of a hand in play, whatever its bet; None if the game has no such hands."""
        return self._type_numbers.get(_proportions(HandType.of(hand)))

    @cached_property
    def _type_numbers(self) -> Mapping[Hashable, int]:
        return {_proportions(each): number for number, each in enumerate(self.types)}


def _proportions(hand_type: HandType) -> Hashable:
    hand = hand_type.blank
    share = hand.stake / hand.full_stake
    return hand._replace(stake=0, free_stake=0), share, hand_type.split_ace


@lru_cache(maxsize=64)
def compile_rules(rules: Rules) -> CompiledRules:
    """Explore every type of hand that the game can make. Raises `CannotCompile` for some rules."""
    return _Compiler(rules).compiled()


class _Compiler:
    """Starts from the type of a hand just dealt, and follows every play to the types it makes."""

    def __init__(self, rules: Rules) -> None:
        check_summaries()
        self._rules, self._dealer = rules, dealer_rules(rules)
        self._types = [HandType(Hand(()))]
        self._asked_about: dict[int, Flags] = {}
        blank = (False, ((0,) * len(self._dealer.examples),) * 2)
        self._payouts: dict[_Payout, int] = {blank: 0}
        self._suited: dict[tuple[int, int], dict[str, int]] = {}
        dealt, may = self._types[UNSPLIT], legality.may_surrender_early
        asked = self._about_cards(dealt, may, _IS_DEALT, "early surrender", False)
        self._early = np.outer(
            [legality.asks_early_surrender(up, rules) for up in UP_CARDS],
            asked[DEALT],
        )
        self._most_hands = np.array([self._hands_from(card) for card in UP_CARDS]).T

    def compiled(self) -> CompiledRules:
        legal, doubled, surrendered, halves, unsplit = [], [], [], [], []
        for number, hand_type in enumerate(self._types):  # The list grows as new types turn up.
            legal.append(self._legal(hand_type))
            plays = np.bitwise_or.reduce(legal[-1])
            if number == UNSPLIT:
                plays[DEALT] |= self._early.any(axis=0) * np.uint8(1 << SURRENDER)
            doubled.append(self._doubled(hand_type, plays & 1 << DOUBLE > 0))
            surrendered.append(self._surrendered(hand_type, plays & 1 << SURRENDER > 0))
            halves.append(self._halves(hand_type))
            unsplit.append(self._unsplit(hand_type))
        payout = np.array([self._payout(number) for number in range(len(self._types))])
        live = np.array([live for live, _ in self._payouts])
        dealer, nets = self._dealer.merged(np.array([nets for _, nets in self._payouts]))
        if np.ptp(nets[~live, :, : dealer.natural], axis=-1).any():
            raise CannotCompile("a hand that is settled at once depends on the dealer's total")
        shared: dict[bytes, Masks] = {}
        by_up = [
            shared.setdefault(masks.tobytes(), masks)
            for masks in np.stack(legal, 0).swapaxes(0, 1).copy()
        ]
        return CompiledRules(
            rules=self._rules,
            dealer=dealer,
            types=tuple(self._types),
            legal=tuple(by_up),
            early_surrender=self._early,
            most_hands=self._most_hands,
            doubled=np.array(doubled),
            surrendered=np.array(surrendered),
            halves=np.array(halves),
            unsplit=np.array(unsplit),
            payout=payout,
            suited=self._suited,
            nets=nets,
            live=live,
        )

    def _number(self, hand_type: HandType) -> int:
        if hand_type not in self._types:
            self._types.append(hand_type)
        return self._types.index(hand_type)

    def _legal(self, hand_type: HandType) -> Masks:
        """[up card, hand]"""
        rules, split = self._rules, hand_type.blank.from_split
        hand_counts = range(2, rules.max_hands + 1) if split else range(1, 2)
        kept = ~(1 << SPLIT) if split else ~0

        def plays(hand: Hand, up: Card) -> int:
            masks = for_each(hand_counts, lambda held: _mask(legality.plays(hand, up, rules, held)))
            if len({mask & kept for mask in masks}) > 1:
                raise CannotCompile("what a split hand may do depends on how many there are")
            return masks[0] & kept

        playing = hand_type.hands()[:FIRST_BUST] & (not hand_type.blank.surrendered)
        found = hand_type.survey(
            lambda hand: for_each(UP_CARDS, lambda up: plays(hand, up)),
            playing,
            "what a hand may do",
            (_mask(()),) * RANKS,
        )
        if found.by_suits:
            raise CannotCompile("what a hand may do depends on its suits")
        masks: Masks = np.array(found.answers, np.uint8).T.take(found.of_hand, axis=1)
        masks[:, : DEALT.start] = 1 << HIT
        if hand_type.blank.doubled and (masks[:, playing] & _TAKES_CARDS).any():
            raise CannotCompile("a doubled hand may take more cards")
        if (np.delete(masks, PAIRS, axis=1) & 1 << SPLIT).any():
            raise CannotCompile("a hand that is not a pair may be split")
        return masks

    def _hands_from(self, card: Card) -> tuple[int, ...]:
        """[up card]: how many hands a pair of this card can be split into."""

        def most(up: Card) -> int:
            pairs = ((Hand((card, card), from_split=hands > 1), hands) for hands in count(1))
            return next(hands for pair, hands in pairs if not self._splits(pair, hands, up))

        return for_each(UP_CARDS, most)

    def _splits(self, pair: Hand, hands: int, up: Card) -> bool:
        return Verb.SPLIT in legality.plays(pair, up, self._rules, hands)

    def _about_cards(
        self,
        hand_type: HandType,
        question: Callable[[Hand], Answer],
        among: Flags,
        about: str,
        unasked: Answer,
    ) -> NDArray[Any]:
        """[hand]: the answer to a question in which suits may play no part."""
        found = hand_type.survey(question, among, about, unasked)
        if found.by_suits:
            raise CannotCompile(f"{about} depends on the hand's suits")
        answers: NDArray[Any] = np.array(found.answers)[found.of_hand]
        return answers

    def _doubled(self, hand_type: HandType, doubling: Flags) -> Ints:
        def doubled(hand: Hand) -> int:
            return self._number(_like(stakes.after_double(hand, self._rules), hand_type))

        return self._about_cards(hand_type, doubled, doubling, "what a double stakes", NO_TYPE)

    def _surrendered(self, hand_type: HandType, surrendering: Flags) -> int:
        if not surrendering.any():
            return NO_TYPE
        number = self._number(_like(stakes.after_surrender(hand_type.blank), hand_type))
        self._asked_about[number] = np.pad(surrendering, (0, len(HANDS.size) - FIRST_BUST))
        return number

    def _halves(self, hand_type: HandType) -> Ints:
        """[rank]: the types of the left and the right hand."""
        rules, blank = self._rules, hand_type.blank
        splitting = np.zeros(DEALT.stop, bool)
        if not (blank.doubled or blank.surrendered):
            splitting[PAIRS] = self._most_hands.max(axis=0) > 1 + blank.from_split
        held = range(2, rules.max_hands + 1) if blank.from_split else range(1, 2)

        def halves(pair: Hand) -> tuple[int, int]:
            most = self._most_hands[:, pair.cards[0].points - 1]
            for hands in held:
                splits = for_each(UP_CARDS, partial(self._splits, pair, hands))
                if splits != tuple((hands < most).tolist()):
                    raise CannotCompile("whether a pair may be split depends on more than its rank")
            left, right = stakes.after_split(pair, rules)
            return self._number(HandType.of(left)), self._number(HandType.of(right))

        among = splitting & hand_type.hands()[: DEALT.stop]
        none = (NO_TYPE, NO_TYPE)
        types: Ints = self._about_cards(hand_type, halves, among, "what a split stakes", none)
        return types.take(PAIRS, axis=0)

    def _unsplit(self, hand_type: HandType) -> int:
        return self._number(HandType(hand_type.blank._replace(from_split=False)))

    def _payout(self, number: int) -> Indices:
        hand_type, rules = self._types[number], self._rules
        dealers = [WatchedCards(cards) for cards in self._dealer.examples]

        def row(hand: Hand) -> int:
            def nets(first: bool) -> tuple[Cents, ...]:
                return tuple([settle(hand, cards, rules, first=first).net for cards in dealers])

            alone = settle_alone(hand, rules)
            payout = alone is None, for_each((True, False), nets)
            early = settle_at_once(hand, rules, natural_possible=False)
            if early and early.net != payout[1][0][0]:
                raise CannotCompile("a hand is paid one amount at once, and another at the end")
            for one, other in () if alone else self._dealer.twins:
                if settle(hand, one, rules).net != settle(hand, other, rules).net:
                    raise CannotCompile("what a hand pays depends on whether the dealer's is soft")
            return self._payouts.setdefault(payout, len(self._payouts))

        among = self._asked_about.get(number, hand_type.hands())
        found = hand_type.survey(row, among, "what a hand pays", 0)
        if any(cards.read for cards in dealers):
            raise CannotCompile(
                "what a hand pays depends on the dealer's cards, beyond their total"
            )
        self._suited |= {(number, hand): rows for hand, rows in found.by_suits.items()}
        payouts: Indices = np.array(found.answers, np.uint16)[found.of_hand]
        return payouts


_TAKES_CARDS = mask_of((Verb.HIT, Verb.DOUBLE, Verb.SPLIT))


def _like(hand: Hand, before: HandType) -> HandType:
    """The type of a hand that has kept its cards."""
    return HandType(hand._replace(cards=()), before.split_ace)


@cache
def _mask(verbs: tuple[Verb, ...]) -> int:
    return mask_of(verbs or (Verb.STAND,))
