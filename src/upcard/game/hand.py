"""A hand: its cards, its total and the stake riding on it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from upcard.game.cards import ACE, TEN, Card
from upcard.game.money import CHIP, Cents

TWENTY_ONE = 21
_NATURALS = {(ACE, TEN), (TEN, ACE)}


class Total(NamedTuple):
    """What cards add up to: `best` with an ace as 11 where that fits, `hard` with aces as 1."""

    best: int
    hard: int

    @property
    def soft(self) -> bool:
        return self.hard < self.best < TWENTY_ONE

    @property
    def bust(self) -> bool:
        return self.best > TWENTY_ONE

    def __str__(self) -> str:
        return f"{self.hard} or {self.best}" if self.soft else str(self.best)


# Totals are asked for with every card, so each is made once.
_WITHOUT_ACE = tuple(Total(hard, hard) for hard in range(32))
_WITH_ACE = tuple(Total(hard + 10 if hard + 10 <= TWENTY_ONE else hard, hard) for hard in range(32))


def total(cards: Iterable[Card]) -> Total:
    """The total of some cards."""
    hard, totals = 0, _WITHOUT_ACE
    for card in cards:
        points = card.points
        hard += points
        if points == ACE:
            totals = _WITH_ACE
    return totals[hard] if hard < 32 else Total(hard, hard)


def is_natural(cards: Sequence[Card]) -> bool:
    """Whether these, dealt as the first cards, are an ace and a ten-value card."""
    return len(cards) == 2 and (cards[0].points, cards[1].points) in _NATURALS


class Outcome(StrEnum):
    """How a hand ended."""

    NATURAL = "natural"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"
    """A split stake that comes back, as a dealer natural takes original bets only."""


class Result(NamedTuple):
    """A hand's outcome, and the chips that it won (or lost, below zero)."""

    outcome: Outcome
    net: Cents


class Bonus(NamedTuple):
    """A 21 that pays more than 1 to 1: its name, such as "6-7-8 of spades", and its odds."""

    name: str
    odds: str


class Hand(NamedTuple):
    """A player's face-up cards and stake. It holds nothing that the table cannot see."""

    cards: tuple[Card, ...]
    stake: Cents = CHIP
    """The player's own chips on the hand, a double's included."""
    from_split: bool = False
    doubled: bool = False
    surrendered: bool = False
    result: Result | None = None
    free_stake: Cents = 0
    """What the house put up. It wins as chips do, but is never lost or paid out itself."""
    has_face_down_card: bool = False
    """Whether a card lies face down. It joins `cards` when it is turned."""
    bonus: Bonus | None = None
    """The bonus that `result` paid, if any."""

    @property
    def full_stake(self) -> Cents:
        """What a win pays: the real stake and the free one."""
        return self.stake + self.free_stake

    @property
    def bet(self) -> Cents:
        """The seat's first bet, which every double and split matches."""
        return self.full_stake // 2 if self.doubled else self.full_stake

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def is_natural(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].points == ACE

    def with_card(self, card: Card) -> "Hand":
        """The hand with one more card face up: a new one, or the one that lay face down."""
        return self._replace(cards=(*self.cards, card), has_face_down_card=False)
