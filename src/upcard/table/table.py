"""A live table. Each command is stored before it takes effect, or it does not happen."""

import secrets
import threading
from collections.abc import Callable, Mapping
from typing import Concatenate, NamedTuple, ParamSpec, Self

from sqlalchemy import Connection

from upcard.game.events import Event
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.store import documents, players, table_players, tables
from upcard.store.database import Committed, Database
from upcard.strategy.strategy import Strategy
from upcard.table import names, seating
from upcard.table.bots import Bots
from upcard.table.change import Change, Shoes
from upcard.table.dealing import carry_on
from upcard.table.errors import NoSuchTable
from upcard.table.formats import ORDINARY, Format
from upcard.table.state import Settings, TableState
from upcard.table.stored_state import state_from_document, state_to_document
from upcard.table.view import TableView, You, own_part, table_view

_Arguments = ParamSpec("_Arguments")
FAIR_SHOES = Shoes()


class Snapshot(NamedTuple):
    """A table at one version. `state` holds the shoe, so screens use `view` and `you`."""

    version: int
    state: TableState
    chips: Mapping[str, Cents]

    def view(self, viewer: str | None = None) -> TableView:
        return table_view(self.state, self.chips, viewer)

    def you(self, player: str) -> You:
        return own_part(self.state, self.chips, player)


class Update(NamedTuple):
    """What a command did. The last of `events` has the number `view.last_event`."""

    now: Snapshot
    events: tuple[Event, ...] = ()
    moved: frozenset[str] = frozenset()
    """The players whose chips changed."""
    before: Snapshot | None = None
    """The table as the command found it; None if the command changed nothing."""
    stored: str = ""
    """The document that it stored, if it changed anything."""


class Table:
    """A stored table. It runs the commands of `playing` and `seating`, given to `apply`."""

    def __init__(
        self,
        database: Database,
        table_id: str,
        kind: tables.Kind,
        *,
        shoes: Shoes = FAIR_SHOES,
        bot_strategy: Strategy | None = None,
    ) -> None:
        """Open a stored table where it left off, in mid-hand if so."""
        self.id, self._kind = table_id, kind
        self._database, self._shoes = database, shoes
        self._turn = threading.Lock()
        with database.reading() as connection:
            self._now = Committed(self._read(connection))
        self.version_seen = self.now.version
        """The version that the last command found, even if it was then refused."""
        self.bots = Bots(self.now.state.rules, bot_strategy)

    @classmethod
    def create(
        cls,
        database: Database,
        rules: Rules,
        kind: tables.Kind,
        *,
        host: str | None = None,
        settings: Settings | None = None,
        format: Format = ORDINARY,
        shoes: Shoes = FAIR_SHOES,
        bot_strategy: Strategy | None = None,
    ) -> Self:
        """A new, empty table."""
        table_id = cls.store_new(database, rules, kind, host, settings or Settings(), shoes, format)
        return cls(database, table_id, kind, shoes=shoes, bot_strategy=bot_strategy)

    @staticmethod
    def store_new(
        database: Database,
        rules: Rules,
        kind: tables.Kind,
        host: str | None,
        settings: Settings,
        shoes: Shoes,
        format: Format = ORDINARY,
    ) -> str:
        """Store a new table without opening it. Gives its id, which cannot be guessed."""
        with database.writing() as connection:
            return add_table(connection, rules, kind, host, settings, shoes, format)

    @property
    def now(self) -> Snapshot:
        """The table as it was last committed or read."""
        return self._now.value

    def view(self, viewer: str | None = None) -> TableView:
        return self.now.view(viewer)

    def apply(
        self,
        command: Callable[Concatenate[Change, _Arguments], None],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> Update:
        """Carry out a command, and all that follows from it until a person must answer.

        Inside `Database.write_together`, `now` changes only when the whole group is committed.
        """
        with self._turn:
            if command not in _NO_BOT_ACTS and self.now.state.needs_bots:
                self.bots.warm()  # It can take seconds, so not while holding the database.
            with self._database.writing() as connection:
                before = self._hold(connection)
                change = Change(
                    connection, before.state, dict(before.chips), self._shoes, self.bots
                )
                command(change, *args, **kwargs)
                carry_on(change)
                changed = change.state is not before.state or bool(change.moved)
                stored = change.save(before.version, before.state) if changed else ""
                after = Snapshot(before.version + changed, change.state, change.chips)
                self._now.set_on_commit(connection, after)
            events, moved = tuple(change.events), frozenset(change.moved)
            return Update(after, events, moved, before if changed else None, stored)

    def refresh(self) -> Snapshot:
        """Catch up with the store: a bankroll may have changed at another table."""
        with self._turn, self._database.reading() as connection:
            self._now.value = self._read(connection)
            return self.now

    def catch_up(self) -> Update:
        """Read the table once any commit in flight has ended, with its last players' chips too."""
        with self._turn, self._database.writing() as connection:
            stored = self._hold(connection)
            chips = players.chips_of(connection, {*self.now.chips, *stored.chips})
            self._now.set_on_commit(connection, stored)
        return Update(stored._replace(chips=chips), moved=frozenset(chips))

    def parse(self, text: str, earlier: TableState | None = None) -> TableState:
        """The state that one of this table's stored documents holds. See `state_from_document`."""
        return documents.load(
            text, lambda found: state_from_document(found, self._shoes.shuffle_of, earlier)
        )

    def adopt(self, committed: Snapshot) -> None:
        """Go on from a version that the caller has read."""
        self._now.value = committed

    def _hold(self, connection: Connection) -> Snapshot:
        """The table as it is stored. Nobody else can change it or its bankrolls until the commit.

        Only committed states are kept in memory, so one with the stored version is the stored one.
        """
        version, state, _ = self._now.seen_by(connection)
        if tables.hold_table(connection, self.id) != version:
            version, state, _ = self._read(connection)
        self.version_seen = version
        chips = players.chips_of(connection, state.people | state.stakeholders, hold=True)
        return Snapshot(version, state, chips)

    def _read(self, connection: Connection) -> Snapshot:
        stored = tables.read_table(connection, self.id, self._kind)
        if stored is None:
            raise NoSuchTable
        version, text = stored
        state = names.refreshed(connection, self.parse(text))
        return Snapshot(
            version, state, players.chips_of(connection, state.people | state.stakeholders)
        )


def add_table(
    connection: Connection,
    rules: Rules,
    kind: tables.Kind,
    host: str | None,
    settings: Settings,
    shoes: Shoes,
    format: Format,
) -> str:
    """`Table.store_new`, as part of a larger transaction."""
    table_id = secrets.token_hex(12)
    format.check_settings(seating.checked(settings))
    shoe = format.seal(table_id, 1, rules, shoes.seed_of(1))
    seated = format.first_occupants()
    state = TableState(table_id, rules, settings, shoe, host=host, occupants=seated, format=format)
    tables.add_table(connection, table_id, kind, documents.dump(state_to_document(state)))
    table_players.note_joined(connection, table_id, [host] if host else [])
    return table_id


_NO_BOT_ACTS: tuple[object, ...] = (seating.sit, seating.add_bot)
