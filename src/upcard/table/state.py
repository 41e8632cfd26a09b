"""The state of a table. It holds the undealt cards, so screens get only a view of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from upcard.game.cards import Card
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.script import Script
from upcard.game.seat import Bet, Seat, button_of
from upcard.game.shoe import Shoe, is_spent
from upcard.game.state import Round
from upcard.game.view import asked_player
from upcard.table.fairness import SealedShoe
from upcard.table.formats import ORDINARY, Format
from upcard.table.record import RoundRecord, Who


class Settings(NamedTuple):
    """What the host may change."""

    timer: int = 30
    """Seconds to answer, where there is company."""
    hints: bool = True
    paused: bool = False
    """While paused, nobody is timed and no new round is dealt."""
    chat: bool = True


class Occupant(NamedTuple):
    """Whoever holds a seat. While betting, one with no `prompt` and no `bet` is sitting out."""

    seat: int
    who: Who
    prompt: int | None = None
    bet: Bet | None = None
    last_bet: Bet | None = None
    missed: int = 0
    """Timeouts since the player last answered."""
    bot_chips: Cents = 0


class PlayerScore(NamedTuple):
    """How someone has done at this table."""

    who: Who
    rounds: int
    net: Cents


class DealtRound(NamedTuple):
    """The round in play, or the last one, which is shown until the next deal."""

    number: int
    shoe: SealedShoe
    position: int
    who: tuple[Who, ...]
    chips_before: tuple[tuple[str, Cents], ...]
    round: Round
    timeouts: tuple[int, ...] = ()
    prompt: int = 0

    def record(self, at: float) -> RoundRecord:
        state = self.round
        bets = tuple([seat.bet for seat in state.seats])
        script = Script(
            state.rules, state.cards, bets, state.actions, self.chips_before, button=button_of(bets)
        )
        place = (self.shoe.table, self.number, self.shoe.number, self.position)
        return RoundRecord(*place, at, script, self.who, self.timeouts, state.net)


@dataclass(frozen=True)
class TableState:
    id: str
    rules: Rules
    settings: Settings
    next_shoe: SealedShoe
    """Committed to, and taking players' seeds until its first card is dealt."""
    seeders: tuple[str, ...] = ()
    """The player behind each of the next shoe's seeds."""
    host: str | None = None
    host_left: bool = False
    """The host left a table with nobody else at it, so the next person to sit takes over."""
    occupants: tuple[Occupant, ...] = ()
    arrivals: tuple[Who, ...] = ()
    """The people who have had a seat, earliest first."""
    removed: tuple[str, ...] = ()
    latecomers: tuple[str, ...] = ()
    """Those who sat down after the coming round's first bet. Each restarted its timer."""
    scores: tuple[PlayerScore, ...] = ()
    dealt: DealtRound | None = None
    last_prompt: int = 0
    last_event: int = 0
    last_message: int = 0
    format: Format = ORDINARY
    table_chips: Mapping[str, Cents] = field(default_factory=dict)
    """Where the table has chips of its own, what each person has left once they have bet."""

    def changed(self, **changes: Any) -> "TableState":
        """What `dataclasses.replace` gives, in a third of the time: a command makes many."""
        state, known, names = object.__new__(TableState), vars(self), self.__dataclass_fields__
        assert changes.keys() <= names.keys()
        vars(state).update({name: known[name] for name in names}, **changes)
        return state

    @property
    def in_play(self) -> DealtRound | None:
        """The round that waits for an answer; None while bets are being taken."""
        return self.dealt if self.dealt and self.dealt.round.question else None

    @property
    def shoe(self) -> Shoe | None:
        """The shoe in use; None where the next card comes from a new one."""
        if self.dealt is None or self.dealt.shoe.final:
            return None
        shoe = self.dealt.round.shoe
        return shoe if self.in_play or not is_spent(shoe, self.rules) else None

    @property
    def exposed(self) -> tuple[Card, ...]:
        """Every card that has been shown and is not back in the shoe."""
        shoe = self.shoe
        if shoe is None or self.dealt is None:
            return ()
        state = self.dealt.round
        in_hands = [card for seat in state.seats for hand in seat.hands for card in hand.cards]
        return (*shoe.cards[self.rules.burn : shoe.start], *in_hands, *state.dealer)

    @cached_property
    def asked(self) -> str | None:
        """The id of whoever must answer the round in play."""
        return asked_player(self.dealt.round) if self.dealt else None

    @cached_property
    def people(self) -> frozenset[str]:
        """The ids of those seated who are not bots."""
        return frozenset([each.who.id for each in self.occupants if not each.who.bot])

    @cached_property
    def stakeholders(self) -> frozenset[str]:
        """The ids of the people with chips on the table, seated or not."""
        playing = dealt.who if (dealt := self.in_play) else ()
        betting = [occupant.who for occupant in self.occupants if occupant.bet]
        return frozenset([who.id for who in (*playing, *betting) if not who.bot])

    @cached_property
    def secret_bets(self) -> Mapping[str, Bet]:
        """By player, the bets that are secret now: down for the coming round, or in play."""
        dealt = self.in_play
        seats: Iterable[Seat | Occupant] = dealt.round.seats if dealt else self.occupants
        return {bet.player: bet for seat in seats if (bet := seat.bet) and bet.secret}

    @property
    def has_bets(self) -> bool:
        """Whether anyone has bet on the coming round."""
        return any(occupant.bet for occupant in self.occupants)

    @cached_property
    def needs_bots(self) -> bool:
        """Whether a bot has a seat, or a hand to finish."""
        playing = dealt.who if (dealt := self.in_play) else ()
        return any([each.who.bot for each in self.occupants] + [who.bot for who in playing])

    @property
    def uses_bankrolls(self) -> bool:
        """Whether people bet their own chips. Otherwise no bankroll or ledger is written."""
        return not self.format.table_chips

    def spendable(self, bankrolls: Mapping[str, Cents]) -> Mapping[str, Cents]:
        """What the owners of these bankrolls can bet here."""
        if self.uses_bankrolls:
            return bankrolls
        start = self.format.table_chips
        return {player: self.table_chips.get(player, start) for player in bankrolls}

    def knows(self, player: str) -> bool:
        """Whether the player has had a seat here."""
        return any(who.id == player for who in self.arrivals)

    def occupant_at(self, seat: int) -> Occupant | None:
        for occupant in self.occupants:
            if occupant.seat == seat:
                return occupant
        return None

    def seats_of(self, player: str) -> list[Occupant]:
        return [occupant for occupant in self.occupants if occupant.who.id == player]
