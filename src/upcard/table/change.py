"""A change to a table, made inside one transaction: all of it is stored, or none."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection

from upcard.game.events import Began, Event
from upcard.game.money import Cents
from upcard.game.seat import Bet
from upcard.game.shuffle import Shuffle
from upcard.store import documents, players, rounds, table_players, tables
from upcard.table.bots import Bots
from upcard.table.fairness import SealedShoe, secret_seed
from upcard.table.record import Who, record_to_document
from upcard.table.state import DealtRound, Occupant, TableState
from upcard.table.stored_state import shoe_to_document, state_to_document


@dataclass(frozen=True)
class Shoes:
    """Where a table's shoes come from. Practice games change the seeds, and tests the shuffle."""

    seed_of: Callable[[int], str] = secret_seed
    shuffle_of: Callable[[SealedShoe], Shuffle] = SealedShoe.shuffle


@dataclass
class Change:
    """What a command edits: the table's state, and its players' bankrolls, locked in `chips`."""

    connection: Connection
    state: TableState
    chips: dict[str, Cents]
    shoes: Shoes
    bots: Bots
    events: list[Event] = field(default_factory=list)
    moved: set[str] = field(default_factory=set)
    _skipping: bool = False

    @property
    def spendable(self) -> Mapping[str, Cents]:
        """What each player can bet here: their bankroll, or else the table's own chips."""
        return self.state.spendable(self.chips)

    def set(self, **fields: Any) -> None:
        self.state = self.state.changed(**fields)

    def seat(self, occupant: Occupant) -> None:
        """Put an occupant in their seat, in place of the one there."""
        others = [other for other in self.state.occupants if other.seat != occupant.seat]
        self.set(occupants=tuple(sorted([*others, occupant], key=lambda each: each.seat)))

    def new_prompt(self) -> int:
        self.set(last_prompt=self.state.last_prompt + 1)
        return self.state.last_prompt

    def tell(self, *events: Event) -> None:
        if not self._skipping:
            self.events += events
            self.set(last_event=self.state.last_event + len(events))

    def skip_ahead(self) -> None:
        """Tell nothing of the rounds that follow in this change, which no person has a part in."""
        self._skipping = True
        # A screen takes a `Began` to be of the round in the view that comes with it.
        if any(isinstance(event, Began) for event in self.events):
            self.events.clear()

    def move_chips(self, who: Who, amount: Cents) -> None:
        """Pay someone, or with a negative amount take a stake. A forgotten player gets nothing."""
        if who.bot:
            for occupant in self.state.seats_of(who.id):
                self.seat(occupant._replace(bot_chips=occupant.bot_chips + amount))
        elif not amount or who.id not in self.chips:
            return
        elif not self.state.uses_bankrolls:
            held = self.spendable[who.id] + amount
            self.set(table_chips={**self.state.table_chips, who.id: held})
        else:
            self.chips[who.id] += amount
            self.moved.add(who.id)

    def place_bet(self, occupant: Occupant, bet: Bet) -> None:
        """Put down a seat's bet for the coming round, and take it from the player's chips."""
        self.seat(occupant._replace(prompt=None, bet=bet, last_bet=bet._replace(secret=False)))
        self.move_chips(occupant.who, -bet.staked)

    def record_round(self, dealt: DealtRound) -> None:
        record = dealt.record(at=time.time())
        stored = documents.dump(record_to_document(record))
        round_id = rounds.add_round(
            self.connection, record.table, record.shoe, record.number, stored
        )
        if not self.state.uses_bankrolls:
            return  # A player's history is that of their own bankroll.
        lines = []
        for player in dict.fromkeys(who.id for who in dealt.who if who.id in self.chips):
            seats = [seat for seat in dealt.round.seats if seat.bet.player == player]
            bet, net = sum(seat.bet.amount for seat in seats), sum(seat.net for seat in seats)
            lines.append(rounds.LedgerLine(player, record.at, bet, net, self.chips[player]))
        rounds.add_lines(self.connection, lines, round_id)

    def retire_shoe(self, shoe: SealedShoe) -> None:
        stored = documents.dump(shoe_to_document(shoe))
        rounds.add_retired_shoe(self.connection, shoe.table, shoe.number, stored)

    def retire_last_shoe(self) -> None:
        """Play has ended, so retire any shoe that is in use: then it can be checked."""
        if (dealt := self.state.dealt) and self.state.shoe:
            shoe = replace(dealt.shoe, final=True)
            self.set(dealt=dealt._replace(shoe=shoe))
            self.retire_shoe(shoe)

    def save(self, version: int, before: TableState) -> str:
        """Store the state that follows `before`, which is stored as `version`. Gives its text."""
        state = self.state
        table_players.note_joined(self.connection, state.id, state.people - before.people)
        stored = documents.dump(state_to_document(state))
        stakeholders = state.stakeholders if state.uses_bankrolls else ()
        tables.save_table(self.connection, state.id, version, stored, stakeholders)
        players.set_chips(self.connection, {player: self.chips[player] for player in self.moved})
        return stored
