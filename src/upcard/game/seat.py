"""A seat in a round: the bet placed on it, and all that grows from that bet."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from upcard.game.errors import IllegalAction
from upcard.game.hand import Hand
from upcard.game.legality import why_not_bet
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.text import quote


class Bet(NamedTuple):
    """The chips put on a seat before the deal. Seats of one `player` share one bankroll."""

    seat: int
    amount: Cents
    player: str = ""
    side_bets: tuple[tuple[str, Cents], ...] = ()
    secret: bool = False
    """Whether a table hides the amounts from other players until the round ends."""

    @property
    def staked(self) -> Cents:
        staked = self.amount
        for _, stake in self.side_bets:
            staked += stake
        return staked


def button_of(bets: Sequence[Bet]) -> int:
    """A button that deals to the bets in the order given: 1, if that is the order of the seats."""
    return 1 if not bets or bets[0].seat <= bets[-1].seat else bets[0].seat


def check_bet(bet: Bet, rules: Rules, chips: Cents) -> None:
    """Refuse a bet that the table or the player's chips do not allow."""
    if not 1 <= bet.seat <= rules.seats:
        raise IllegalAction(f"There is no seat {bet.seat}. This table has {rules.seats}.")
    if refusal := why_not_bet(bet.amount, rules, chips):
        raise IllegalAction(refusal)
    if not bet.side_bets:
        return
    chips -= bet.amount
    offers = {offer.name: offer for offer in rules.side_bets}
    for name, stake in bet.side_bets:
        if name not in offers:
            open_bets = ", ".join(offers) or "none"
            raise IllegalAction(f"{quote(name)} is not open to bet. Side bets left: {open_bets}.")
        if refusal := why_not_bet(stake, offers.pop(name), chips):
            raise IllegalAction(refusal._replace(words=f"{name}: {refusal}"))
        chips -= stake


class Wager(NamedTuple):
    """Insurance or a side bet. `net` is None until it is settled; `line` is what won."""

    name: str
    stake: Cents
    net: Cents | None = None
    line: str | None = None


INSURANCE = "insurance"


class Seat(NamedTuple):
    """A seat's hands, left to right, and its other wagers. All of it is public."""

    bet: Bet
    hands: tuple[Hand, ...]
    wagers: tuple[Wager, ...] = ()

    @property
    def number(self) -> int:
        return self.bet.seat

    @property
    def net(self) -> Cents:
        """What the seat has won so far."""
        net = 0
        for hand in self.hands:
            net += hand.result.net if hand.result else 0
        for wager in self.wagers:
            net += wager.net or 0
        return net

    @property
    def at_stake(self) -> Cents:
        """The player's chips that are still at risk."""
        hands = sum(hand.stake for hand in self.hands if hand.result is None)
        return hands + sum(wager.stake for wager in self.wagers if wager.net is None)


def seat_before_deal(bet: Bet) -> Seat:
    """A seat with its bets down, and one hand that has no card yet."""
    return Seat(bet, (Hand((), int(bet.amount)),), tuple(starmap(Wager, bet.side_bets)))
