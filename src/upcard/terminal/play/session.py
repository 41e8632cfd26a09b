"""One run of the game: finish what was left unfinished, sit down, play, and stand up."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from upcard.game.errors import UpcardError
from upcard.game.money import Cents, format_chips
from upcard.game.rules import Rules
from upcard.game.text import plural
from upcard.store import players, tables
from upcard.store.claims import claim
from upcard.store.database import Database
from upcard.store.errors import InUse
from upcard.store.names import MAX_NAME_LENGTH, clean_name
from upcard.store.players import StoredPlayer
from upcard.strategy.strategy import Strategy
from upcard.table import seating
from upcard.table.change import Change, Shoes
from upcard.table.formats import ORDINARY, Practice
from upcard.table.history import entries
from upcard.table.table import FAIR_SHOES, Table
from upcard.table.view import TableView
from upcard.terminal.play.adviser import Adviser
from upcard.terminal.play.loop import GameLoop
from upcard.terminal.play.screen import Screen
from upcard.terminal.play.signals import uninterrupted


@dataclass(frozen=True)
class TableRequest:
    """The table that is wanted. `names` has an entry for each seat that a person takes."""

    rules: Rules
    names: Sequence[str]
    bots: int = 0
    bot_strategy: Strategy | None = None
    shoes: Shoes = FAIR_SHOES
    practice_bankroll: Cents = 0

    def __post_init__(self) -> None:
        for name in self.names:
            # Any other name may be one that an older release stored, so the store must judge it.
            if not (0 < len(name.strip()) <= MAX_NAME_LENGTH and name.isprintable()):
                clean_name(name)
        if (wanted := len(self.names) + self.bots) > self.rules.seats:
            raise UpcardError(
                f"That takes {wanted} seats, and this table has {self.rules.seats}. "
                "Ask for fewer names, spots or bots."
            )


class PlaySession:
    """One run of the terminal game. Within its `with` block, no other process gets its tables."""

    def __init__(self, database: Database, request: TableRequest) -> None:
        self._database, self._request = database, request
        self._seated = [players.local_player(database, name) for name in request.names]
        self._claims = ExitStack()
        self._found: list[TableView] = []
        self._tables: list[Table] = []

    def __enter__(self) -> "PlaySession":
        return self

    def __exit__(self, *_: object) -> None:
        self._claims.close()

    def play(self, screen: Screen, adviser: Adviser) -> None:
        """Play until `Quit` is raised."""
        kept = None
        for table_id in self._unfinished():
            table = self._resume(table_id, screen, adviser)
            kept = table if table and self._suits(table.view()) else kept
        if kept is None:
            if any(table.view().occupants for table in self._tables):
                screen.tell("That hand is done. Now to the table that you asked for.")
            with uninterrupted():
                kept = self._new_table()
        GameLoop(self._database, kept, screen, adviser).play()

    @property
    def has_newcomer(self) -> bool:
        """Whether someone here has never finished a round."""
        return not all(any(entries(self._database, [p.id], last=1)) for p in self._seated)

    def leave(self, *, stored: bool = True) -> list[str]:
        """Take back any bet that was not dealt to, and say how everyone stands."""
        for table in self._tables:
            table.refresh()
            _return_bets(table)
        with self._database.reading() as connection:
            chips = players.chips_of(connection, {player.id for player in self._seated})
        if self._tables:
            chips = dict(self._tables[-1].now.state.spendable(chips))
        people = {player.id: player for player in self._seated}.values()
        lines = [self._farewell(player, chips[player.id], len(people) == 1) for player in people]
        if stored and not all(table.view().betting for table in self._tables):
            lines.append("The hand is kept as it stands. Your next game starts by finishing it.")
        return lines

    def _unfinished(self) -> list[str]:
        with self._database.reading() as connection:
            found = [t for p in self._seated for t in tables.tables_with_stakes(connection, p.id)]
        return list(dict.fromkeys(table_id for table_id, kind in found if kind == "terminal"))

    def _resume(self, table_id: str, screen: Screen, adviser: Adviser) -> Table | None:
        try:
            self._claims.enter_context(claim(self._database, table_id))
        except InUse:
            screen.tell("Some of these chips are staked in another game, which is still running.")
            return None
        strategy = self._request.bot_strategy
        table = self._visited(Table(self._database, table_id, "terminal", bot_strategy=strategy))
        if _return_bets(table):
            screen.tell("A bet from last time was never dealt to, and is back in its bankroll.")
        elif not table.view().betting:
            screen.tell("Resuming the hand that was left unfinished.")
            GameLoop(self._database, table, screen, adviser).finish_round()
        return table

    def _suits(self, table: TableView) -> bool:
        wanted = [player.id for player in self._seated] + [None] * self._request.bots
        sitting = [None if occupant.who.bot else occupant.who.id for occupant in table.occupants]
        return (table.rules, sitting) == (self._request.rules, wanted)

    def _new_table(self) -> Table:
        request, chips = self._request, self._request.practice_bankroll
        table = Table.create(
            self._database,
            request.rules,
            "terminal",
            format=Practice(chips, host_only=False) if chips else ORDINARY,
            shoes=request.shoes,
            bot_strategy=request.bot_strategy,
        )
        self._claims.enter_context(claim(self._database, table.id))
        table.apply(_sit_down, self._seated, request.bots)
        return self._visited(table)

    def _visited(self, table: Table) -> Table:
        self._tables.append(table)
        self._found.append(table.view())
        return table

    def _farewell(self, player: StoredPlayer, chips: Cents, alone: bool) -> str:
        rounds = net = 0
        for sign, views in ((1, [table.view() for table in self._tables]), (-1, self._found)):
            for score in (s for view in views for s in view.scores if s.who.id == player.id):
                rounds, net = rounds + sign * score.rounds, net + sign * score.net
        leaves = "You leave" if alone else f"{player.name} leaves"
        way = f"{'up' if net > 0 else 'down'} {format_chips(abs(net))}" if net else "all square"
        played = f" after {plural(rounds, 'round')}: {way}" if rounds else ""
        return f"{leaves} with {format_chips(chips)} chips{played}."


def _sit_down(change: Change, people: Sequence[StoredPlayer], bots: int) -> None:
    for player in people:
        seating.sit(change, player)
    for _ in range(bots):
        seating.add_bot(change, people[0].id)


def _return_bets(table: Table) -> bool:
    """Give back the bets of a table that has dealt no card to them. True if it did so."""
    view = table.view()
    if not (view.betting and any(occupant.bet for occupant in view.occupants)):
        return False
    table.apply(_everyone_leaves)
    return True


def _everyone_leaves(change: Change) -> None:
    # In one command: were the undecided to leave first, the others would be dealt to.
    for player in {occupant.who.id for occupant in change.state.occupants}:
        seating.leave(change, player)
