"""Formats: what differs between an ordinary table and one for practice or for competing.

The commands that seat, bet and deal call a format's methods, and never ask which format it is.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from upcard.game.errors import IllegalAction
from upcard.game.money import CHIP, Cents
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.store.documents import Document
from upcard.store.players import BANKROLL
from upcard.table.errors import NotAllowed
from upcard.table.fairness import SealedShoe, seal

if TYPE_CHECKING:
    from upcard.table.change import Change
    from upcard.table.state import Occupant, Settings, TableState

MAX_LATECOMERS = 3
"""How many people may restart one round's betting timer. Later ones wait for the next round."""


@dataclass(frozen=True)
class Format:
    """The ordinary table: anyone may sit, all bet at once from their bankrolls, and it never ends.

    Another format overrides what it does differently. Its fields are stored with the table.
    """

    name: ClassVar[str] = "ordinary"
    frees_seats: ClassVar[bool] = True
    """Whether those who are absent, or keep timing out, lose their seats."""
    is_listed: ClassVar[bool] = True
    """Whether it is in the list of its players' tables."""

    def to_document(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_document(cls, document: Document) -> Self:
        return cls(**document)

    # Whose chips

    @property
    def table_chips(self) -> Cents:
        """What each person starts with in the table's own chips; 0 where they use bankrolls."""
        return 0

    @property
    def fresh_bankroll(self) -> Cents:
        """What a broke player may start again with; 0 where they may not."""
        return BANKROLL

    def bot_bankroll(self, rules: Rules) -> Cents:
        return max(BANKROLL, 20 * rules.min_bet * CHIP)

    # Which cards

    def seal(self, table: str, number: int, rules: Rules, seed: str) -> SealedShoe:
        """The table's shoe with this number. `seed` is a fresh secret, which it need not use."""
        return seal(table, number, rules, seed)

    # Who may do what. Each check raises an `UpcardError` to refuse.

    def first_occupants(self) -> tuple["Occupant", ...]:
        """Those who are seated when the table is made."""
        return ()

    def check_sitting(self, state: "TableState", player: str) -> None:
        """Refuse the player a seat, or one more."""

    def check_leaving(self) -> None:
        """Refuse to let anyone give up a seat."""

    def check_seating(self, state: "TableState") -> None:
        """Refuse to let the host add a bot or remove anyone."""

    def check_settings(self, settings: "Settings") -> None:
        """Refuse settings, such as hints."""

    def check_seeding(self) -> None:
        """Refuse players' seeds."""

    def check_sitting_out(self) -> None:
        """Refuse to let anyone sit out, or sit in again."""

    def check_bet(self, state: "TableState", bet: Bet) -> None:
        """Refuse a bet that the rules may allow."""
        if bet.secret:
            raise IllegalAction("This table has no secret bets. Bet in the open.")

    # Whose turn, and when it ends

    @property
    def button(self) -> int:
        """The seat from which the coming round is dealt and played."""
        return 1

    def join_betting(self, change: "Change", player: str) -> bool:
        """Whether someone who sits now is asked to bet at once. A latecomer is noted."""
        state = change.state
        if state.in_play:
            return False
        if not state.has_bets or player in state.people or player in state.latecomers:
            return True
        if len(state.latecomers) >= MAX_LATECOMERS:
            return False
        change.set(latecomers=(*state.latecomers, player))
        return True

    def timed_bets(self, state: "TableState") -> int | None:
        """A key for the wait for bets, if it is timed: from the first bet, and each latecomer."""
        return -len(state.latecomers) if state.has_bets else None

    def time_out_bet(self, change: "Change", occupant: "Occupant") -> None:
        """Answer for someone who has not bet in time: they sit the round out."""
        change.seat(occupant._replace(prompt=None))

    def take_bets(self, change: "Change") -> bool:
        """Between rounds, ask for the bets that are due. True when it is time to deal.

        A format that has ended asks nobody and gives False.
        """
        state = change.state
        if any(occupant.prompt for occupant in state.occupants):
            return False
        if state.has_bets:
            return not state.settings.paused
        if state.latecomers:
            change.set(latecomers=())
        for occupant in state.occupants:
            if not occupant.who.bot:
                change.seat(occupant._replace(prompt=change.new_prompt()))
        return False

    def before_deal(self, change: "Change") -> None:
        """Put down the bots' bets. One that is broke starts again."""
        rules = change.state.rules
        least = rules.min_bet * CHIP
        # Where every person only watches, a bot that would sit out too bets the minimum.
        otherwise = 0 if change.state.has_bets else least
        for occupant in change.state.occupants:
            if occupant.who.bot:
                chips = occupant.bot_chips
                chips = chips if chips >= least else self.bot_bankroll(rules)
                if amount := change.bots.bet(change.state.exposed, chips) or otherwise:
                    bet = Bet(occupant.seat, amount, occupant.who.id)
                    change.place_bet(occupant._replace(bot_chips=chips), bet)

    def after_round(self, change: "Change") -> None:
        """Act on the round just paid, which is `change.state.dealt`."""


@dataclass(frozen=True)
class Practice(Format):
    """A table for its host, who plays with `bankroll` of its chips and never with their own."""

    name: ClassVar[str] = "practice"
    bankroll: Cents
    host_only: bool = True
    """False in the terminal, where several people may share the keyboard."""

    @property
    def table_chips(self) -> Cents:
        return self.bankroll

    @property
    def fresh_bankroll(self) -> Cents:
        return self.bankroll

    def check_sitting(self, state: "TableState", player: str) -> None:
        if self.host_only and player != state.host:
            raise NotAllowed(
                "This is someone's practice table. Watch, or open a table of your own."
            )


ORDINARY = Format()
