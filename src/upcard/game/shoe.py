"""The shoe: cards in order, and the dealer's place among them."""

from collections.abc import Iterable
from typing import NamedTuple

from upcard.game.cards import Card
from upcard.game.errors import OutOfCards
from upcard.game.rules import Rules
from upcard.game.shuffle import Shuffle


class Shoe(NamedTuple):
    """`cards[:start]` are discards, `cards[start:position]` this round's, and the rest undealt."""

    cards: tuple[Card, ...]
    start: int = 0
    position: int = 0
    shuffle: Shuffle | None = None
    refills: int = 0
    two_ended: bool = False
    """The dealer draws from the far end, so nothing that a player does changes those cards."""

    @property
    def cards_left(self) -> int:
        return len(self.cards) - self.position

    def __repr__(self) -> str:
        return f"<Shoe with {self.cards_left} cards left>"


def new_shoe(rules: Rules, shuffle: Shuffle) -> Shoe:
    """The game's decks, shuffled, with the burn cards discarded."""
    return Shoe(shuffle(rules.deck * rules.decks, 0), rules.burn, rules.burn, shuffle)


def stacked_shoe(cards: Iterable[Card]) -> Shoe:
    """A shoe that deals just these cards, in order, and burns none."""
    return Shoe(tuple(cards))


def is_spent(shoe: Shoe, rules: Rules) -> bool:
    """Whether the shoe must be shuffled before another round. A new one always deals one."""
    return shoe.refills > 0 or shoe.position >= max(rules.cut_card, rules.burn + 1)


def last_card_next(shoe: Shoe) -> Shoe:
    """The shoe with its last card moved up to be drawn, so `cards` stays in the order dealt."""
    dealt, undealt = shoe.cards[: shoe.position], shoe.cards[shoe.position :]
    return shoe._replace(cards=dealt + undealt[-1:] + undealt[:-1])


def refilled(shoe: Shoe, rules: Rules) -> Shoe:
    """An empty shoe, filled with its discards to finish a round.

    Seven seats can put a whole deck on the table. With no discard left, a new deck is opened.
    """
    if shoe.shuffle is None:
        raise OutOfCards(f"Too few cards: the round needs more than {len(shoe.cards)}. Add cards.")
    discards, on_table = shoe.cards[: shoe.start], shoe.cards[shoe.start :]
    number = shoe.refills + 1
    cards = on_table + shoe.shuffle(discards or rules.deck, number)
    return Shoe(cards, 0, len(on_table), shoe.shuffle, number)
