"""Duplicate blackjack: the format of the table at which one player attempts a challenge."""

import hmac
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

from upcard.game.errors import IllegalAction
from upcard.game.money import CHIP, Cents
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.table.errors import NotAllowed
from upcard.table.fairness import TWO_ENDED_METHOD, SealedShoe, seal
from upcard.table.formats import Format
from upcard.table.state import Settings, TableState

if TYPE_CHECKING:
    from upcard.table.change import Change

SETTINGS = Settings(hints=False, chat=False)
_USUAL_BET = 10
# Four hands, each doubled, and insurance come to eight and a half bets.
_BETS_A_ROUND = 10


def flat_bet(rules: Rules) -> int:
    """The bet on every deal, in whole chips: ten, or the nearest that the rules allow."""
    return min(max(_USUAL_BET, rules.min_bet), rules.max_bet)


def table_rules(rules: Rules) -> Rules:
    """The game for one seat at the flat bet, with a fresh shuffle for every round.

    No card is burned, so that even one deck is too long for its two ends to meet.
    """
    bet = flat_bet(rules)
    return replace(rules, seats=1, min_bet=bet, max_bet=bet, side_bets=(), penetration=0, burn=0)


@dataclass(frozen=True)
class Duplicate(Format):
    """A table for `player` alone. Its `rounds` deals follow from the challenge's `secret`."""

    name: ClassVar[str] = "challenge"
    frees_seats: ClassVar[bool] = False
    is_listed: ClassVar[bool] = False
    challenge: str
    player: str
    game: str
    """The name of the challenge's game, before `table_rules` narrowed it."""
    rounds: int
    bet: int
    secret: str = field(repr=False)

    @property
    def table_chips(self) -> Cents:
        """More than can be lost, so that no play is ever out of reach."""
        return self.rounds * _BETS_A_ROUND * self.bet * CHIP

    @property
    def fresh_bankroll(self) -> Cents:
        return 0

    def seal(self, table: str, number: int, rules: Rules, seed: str) -> SealedShoe:
        """A deal's seed is shown once it is played, and tells nothing of the secret."""
        shared = hmac.new(self.secret.encode(), b"%d" % number, "sha256").hexdigest()
        return replace(seal(table, number, rules, shared), method=TWO_ENDED_METHOD)

    def check_sitting(self, state: TableState, player: str) -> None:
        if player != self.player:
            raise NotAllowed("This is another player's attempt. A challenge is played once, alone.")

    def check_leaving(self) -> None:
        raise NotAllowed("A challenge keeps your seat. Close it, and come back when you like.")

    def check_seating(self, state: TableState) -> None:
        raise NotAllowed("A challenge is played alone. Send friends its link instead.")

    def check_settings(self, settings: Settings) -> None:
        if settings != SETTINGS:
            raise NotAllowed("A challenge has no hints, chat, pause or timer, for any player.")

    def check_seeding(self) -> None:
        raise NotAllowed("A challenge takes no seeds, as everyone must get the same cards.")

    def check_sitting_out(self) -> None:
        raise NotAllowed("Every deal of a challenge is played. Place the bet when you are ready.")

    def check_bet(self, state: TableState, bet: Bet) -> None:
        super().check_bet(state, bet)
        if bet.amount != self.bet * CHIP or bet.side_bets:
            raise IllegalAction(
                f"This challenge has a flat bet, and no side bets. Answer 'bet {self.bet}'."
            )

    def take_bets(self, change: "Change") -> bool:
        dealt = change.state.dealt
        return (dealt.number if dealt else 0) < self.rounds and super().take_bets(change)
