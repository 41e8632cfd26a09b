"""The compiled rules of a game, laid out for the solver's kernels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from upcard.compiler.arrays import Floats, Indices, Ints, Masks
from upcard.compiler.compiled import NO_TYPE, UNSPLIT, UP_CARDS, compile_rules
from upcard.compiler.numbering import (
    DEALT,
    FIRST_BUST,
    PLAYS,
    RANKS,
    STAND,
    SURRENDER,
    cards_of,
    index_of,
)
from upcard.compiler.survey import CannotCompile, Cards
from upcard.game.cards import Card
from upcard.game.dealer import natural_comes_late
from upcard.game.money import CHIP
from upcard.game.rules import Rules
from upcard.solver.dealer import dealer_polynomials
from upcard.solver.kernels.layout import Payouts
from upcard.solver.kernels.splits import FIRST, LATER
from upcard.solver.suits import suited_rows

MOST_HANDS = 4


@dataclass(frozen=True, eq=False)
class Plays:
    """What may be done against one up card. A strategy is the same, with one play to a hand."""

    allowed: Masks
    """[type, row]. An unsplit hand's includes early surrender; a split hand's, no resplit."""
    most_hands: Ints
    """[`FIRST` or `LATER`, rank]: such a hand splits again until there are so many."""
    early_surrender: bool
    """Whether surrender is asked ahead of the peek."""
    is_strategy: bool = False


class SplitHands(NamedTuple):
    """The ranks whose split makes hands of one type, and which of the seat's hands those are."""

    payouts: Payouts
    ranks: Ints
    which: slice


@lru_cache(maxsize=64)
def lookups_for(rules: Rules, *, marked: bool = False) -> "Lookups":
    """`marked` gives suited rows to the hands that a chart's bonus marks tell apart."""
    return Lookups(rules, marked=marked)


class Lookups:
    """All that the solver keeps of a game between solves."""

    def __init__(self, rules: Rules, *, marked: bool) -> None:
        self.rules = rules
        self.compiled = compiled = compile_rules(rules)
        if compiled.most_hands.max() > MOST_HANDS:
            raise CannotCompile(f"a pair may be split into more than {MOST_HANDS} hands")
        self.dealers = dealer_polynomials(compiled)
        """For each way that the dealer's face-up cards can be."""
        self.face_up_cards: Ints = np.eye(RANKS, dtype=np.int64)[np.array([*self.dealers]).T - 1]
        """[first or second card, place in `dealers`, rank]: 1 for that card's rank."""
        result, natural = compiled.dealer.result, compiled.dealer.natural
        self.shown_naturals = {each for each in self.dealers if result[index_of(each)] == natural}
        self.suited = suited_rows(compiled, marked=marked)
        self.hand_of: Ints = np.array([*range(FIRST_BUST), *(row.hand for row in self.suited)])
        """[row]"""
        self.dealt: Ints = np.r_[DEALT, FIRST_BUST : len(self.hand_of)]
        """The rows of two cards."""
        self.shares: Floats = np.ones(len(self.dealt))
        """[dealt row]: the share of its hand's deals that it stands for."""
        for place, row in enumerate(self.suited, DEALT.stop - DEALT.start):
            self.shares[[row.hand - DEALT.start, place]] = 0, row.share
        self.legal = tuple(self._legal())
        """[up card's rank]. Up cards that are treated alike share one."""
        self.payouts, self.split_hands = cache(self._payouts), cache(self._split_hands)
        self.split_choices, self.against_natural = cache(self._choices), cache(self._natural)
        self._stages = max(len(self._types_of(n)) for n in range(len(compiled.types)))
        doubled = [n for n, each in enumerate(compiled.types) if each.blank.doubled]
        self._rescues = any(map(self._has_choice, doubled))
        if self._rescues and any(natural_comes_late(up, rules) for up in UP_CARDS):
            raise CannotCompile("a double may be rescued before a dealer's blackjack is ruled out")

    def blank_values(self, count: int) -> Floats:
        """So many arrays of [stage, row, play], with NaN wherever a choice may look."""
        values = np.empty((count, self._stages, len(self.hand_of), PLAYS))
        values[:, : None if self._rescues else 1] = np.nan
        return values

    def cards_of(self, row: int) -> Cards:
        """A row's cards, lowest first."""
        return cards_of(row) if row < FIRST_BUST else self.suited[row - FIRST_BUST].cards

    def place_of(self, cards: Sequence[Card]) -> int:
        """The row of these very cards, which must not be bust."""
        hand = index_of(card.points for card in cards)
        if not self.suited:
            return hand
        suits = suits_of(cards)
        rows = enumerate(self.suited, FIRST_BUST)
        return next((n for n, row in rows if row.hand == hand and suits in row.suits), hand)

    def _legal(self) -> Iterator[Plays]:
        compiled, shared = self.compiled, dict[object, Plays]()
        for masks, early, most in zip(
            compiled.legal, compiled.early_surrender, compiled.most_hands, strict=True
        ):
            key = id(masks), early.tobytes(), most.tobytes()
            if key not in shared:
                allowed = masks.copy()
                allowed[UNSPLIT, DEALT] |= early * np.uint8(1 << SURRENDER)
                by_row = allowed.take(self.hand_of, axis=1)
                shared[key] = Plays(by_row, np.array([most, most]), bool(early.any()))
            yield shared[key]

    def _types_of(self, hand_type: int) -> list[int]:
        """The type at each stage."""
        doubled = set(self.compiled.doubled[hand_type].tolist()) - {NO_TYPE}
        return [hand_type, *sorted(doubled)]

    def _payouts(self, hand_type: int, which: int = FIRST) -> Payouts:
        compiled, types = self.compiled, self._types_of(hand_type)
        nets = np.ascontiguousarray(compiled.nets[:, which] / CHIP)
        stand = np.ascontiguousarray(compiled.payout[types, :FIRST_BUST])
        surrender = compiled.payout[compiled.surrendered[types], :FIRST_BUST]
        surrender[compiled.surrendered[types] == NO_TYPE] = 0
        bust = np.array([self._bust(each) for each in types], np.uint16)
        if compiled.live[surrender].any() or compiled.live[bust].any():
            raise CannotCompile("a bust or surrendered hand waits for the dealer to draw")
        like_a_bust = nets[:, : compiled.dealer.bust] == nets[:, compiled.dealer.bust, None]
        beaten = np.cumprod(like_a_bust, axis=1).sum(axis=1).astype(np.uint8)
        doubled = sum(
            (stage * (compiled.doubled[hand_type] == each) for stage, each in enumerate(types)),
            np.zeros(FIRST_BUST),
        )
        bonus = [(*row.bonus[hand_type], row.share) for row in self.suited]
        # The kernels index by these unchecked.
        assert max(stand.max(), surrender.max(), bust.max()) < len(nets)
        assert nets.shape[1] == compiled.dealer.bust + 2
        assert doubled.max() < len(types) <= self._stages
        return Payouts(
            types=np.array(types),
            nets=nets,
            stand=stand,
            surrender=np.ascontiguousarray(surrender),
            bust=bust,
            beaten=beaten[stand].min(axis=0),
            doubled=doubled.astype(np.uint8),
            suited=self.hand_of[FIRST_BUST:],
            suit_bonus=np.array(bonus, float).reshape(-1, RANKS + 1),
        )

    def _bust(self, hand_type: int) -> int:
        possible = self.compiled.types[hand_type].hands()[FIRST_BUST:]
        payouts: Indices = self.compiled.payout[hand_type, FIRST_BUST:][possible]
        if np.ptp(payouts):
            raise CannotCompile("what a bust hand loses depends on its cards")
        return int(payouts[0])

    def _split_hands(self, hand_type: int, peeked: bool) -> list[SplitHands]:
        compiled, groups = self.compiled, dict[tuple[int, int], list[int]]()
        for rank, (left, right) in enumerate(compiled.halves[hand_type].tolist()):
            if left != NO_TYPE:
                again = compiled.halves[[left, right], rank].tolist()
                if again[0][0] != NO_TYPE and again != [[left, right], [right, right]]:
                    raise CannotCompile("a second split is staked unlike the first")
                groups.setdefault((left, right), []).append(rank)
        nets = compiled.nets[..., : -1 if peeked else None]
        order_matters = (nets[:, FIRST] != nets[:, LATER]).any()
        found = []
        for (left, right), ranks in groups.items():
            if left == right and not order_matters:
                found.append(SplitHands(self.payouts(left), np.array(ranks), slice(None)))
            else:
                found += [
                    SplitHands(self.payouts(each, which), np.array(ranks), slice(which, which + 1))
                    for which, each in ((FIRST, left), (LATER, right))
                ]
        return found

    def _choices(self, hand_type: int) -> list[tuple[int, int, int]]:
        """Each type with a choice after a split, and the unsplit type and stage to choose as."""
        compiled, found = self.compiled, []
        for half in sorted(set(compiled.halves[hand_type].ravel().tolist()) - {NO_TYPE}):
            unsplit = compiled.unsplit.item(half)
            stages = self._types_of(unsplit)
            found += [
                (each, unsplit, stages.index(compiled.unsplit.item(each)))
                for each in self._types_of(half)
                if self._has_choice(each)
            ]
        return found

    def _has_choice(self, hand_type: int) -> bool:
        by_up = (plays.allowed[hand_type, DEALT.start :] for plays in self.legal)
        return any((allowed != 1 << STAND).any() for allowed in by_up)

    def _natural(self, early_surrender: bool) -> Floats:
        """[dealt row, play]: the result against a natural that ends the round before play."""
        compiled, hands = self.compiled, self.hand_of[self.dealt]
        payouts = np.repeat(compiled.payout[UNSPLIT, hands, None], PLAYS, axis=1)
        if early_surrender:
            payouts[:, SURRENDER] = compiled.payout[compiled.surrendered[UNSPLIT], hands]
        nets: Floats = compiled.nets[payouts, FIRST, compiled.dealer.natural] / CHIP
        return nets


def suits_of(cards: Sequence[Card]) -> str:
    """The suits of some cards, lowest card first."""
    return "".join(card.suit for card in sorted(cards, key=lambda card: card.points))
