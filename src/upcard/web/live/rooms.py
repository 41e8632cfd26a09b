"""The tables in memory. Commands go through here: stored first, and only then shown."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec

from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.store.database import Database
from upcard.store.errors import StoreError, Unconfirmed
from upcard.store.players import StoredPlayer
from upcard.strategy.strategy import Strategy
from upcard.table import playing
from upcard.table.bots import Bots
from upcard.table.change import Change, Shoes
from upcard.table.errors import NoSuchTable
from upcard.table.formats import ORDINARY, Format
from upcard.table.state import Settings
from upcard.table.table import Table, Update
from upcard.web.compute import solving
from upcard.web.compute.worker import Worker
from upcard.web.http.errors import Busy
from upcard.web.http.limits import Limits
from upcard.web.live.player_cache import PlayerCache
from upcard.web.live.room import Answered, Command, Room
from upcard.web.live.writer import Writer

_Arguments = ParamSpec("_Arguments")
_TABLE_ID = re.compile(r"[0-9a-f]{24}")
_JUST_USED = 10


class Rooms:
    """The rooms of a server that has its database to itself. `SharedRooms` builds on this."""

    def __init__(
        self,
        database: Database,
        writer: Writer,
        worker: Worker,
        people: PlayerCache,
        shoes: Shoes,
        limits: Limits,
    ) -> None:
        self._database, self._writer, self._worker = database, writer, worker
        self._people, self._shoes, self._limits = people, shoes, limits
        self._rooms: dict[str, Room] = {}
        self._rooms_of: defaultdict[str, set[Room]] = defaultdict(set)
        self._in_doubt: set[Room] = set()
        """Those that may be behind the database, and are read again before they are shown."""
        self._held: set[Room] = set()
        """Those whose timers are stopped."""

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def __len__(self) -> int:
        return len(self._rooms)

    async def create(
        self, rules: Rules, host: str | None, settings: Settings, format: Format = ORDINARY
    ) -> str:
        """A new table's id. It comes into memory when it is first looked at."""
        self._make_space()
        create = partial(Table.store_new, self._database, rules, "online", host, settings)
        return await self._writer.write(partial(create, self._shoes, format))

    async def open(self, table_id: str, *, fresh: bool = True) -> Room:
        """A table's room, which is read from the database unless it is in memory.

        A `fresh` room shows what other servers have stored. A command does not need that.
        """
        if (room := self._rooms.get(table_id)) in self._in_doubt:
            await self._catch_up(room)
        if table_id not in self._rooms:
            if not _TABLE_ID.fullmatch(table_id):
                raise NoSuchTable
            table = await asyncio.to_thread(
                Table, self._database, table_id, "online", shoes=self._shoes
            )
            if table_id not in self._rooms:
                self._make_space()
                room = self._rooms[table_id] = Room(table, self._people, self._limits)
                self._relist(room, set(), set(room.now.chips))
            fresh = True
        room = self._rooms[table_id]
        if fresh:
            await self.refresh(room)
        return room

    async def refresh(self, room: Room) -> None:
        """Show what other servers have changed at a table. A server on SQLite has none."""

    async def apply(
        self,
        room: Room,
        command: Callable[Concatenate[Change, _Arguments], None],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> None:
        """Carry out a command of `table`. When this returns it is on the disk, and shown."""
        job = partial(room.table.apply, command, *args, **kwargs)
        newcomers = tuple(each.id for each in args if isinstance(each, StoredPlayer))
        await self._carry_out(Command(room, job, newcomers))

    async def answer(self, room: Room, player: str, prompt: int, text: str | None) -> None:
        """Apply a player's answer, or with None their sitting out, and keep it for the coach."""
        if text is None:
            job, text = partial(room.table.apply, playing.sit_out, player, prompt), ""
        else:
            job = partial(room.table.apply, playing.answer, player, prompt, text)
        update = await self._carry_out(Command(room, job, answer=(player, prompt, text)))
        if update.before:  # Otherwise it was sent a second time.
            room.answered.append((player, prompt, Answered(text, update.before)))

    async def answered(self, room: Room, player: str, prompt: int) -> Answered | None:
        """A player's answer to a prompt, if it is one of the latest."""
        return next((each[2] for each in room.answered if each[:2] == (player, prompt)), None)

    async def apply_at(self, table_id: str, command: Callable[[Change], None]) -> None:
        """Apply a command at any stored table, without keeping in memory one that nobody uses."""
        was_there = table_id in self._rooms
        room = await self.open(table_id)
        await self.apply(room, command)
        if not was_there:
            self.drop_if_quiet(room, 0)

    async def write(self, room: Room, job: Callable[[], Update]) -> None:
        """Run a job that applies a command, and stores something else in the same transaction."""
        await self._carry_out(Command(room, job))

    def hold_timers(self) -> None:
        """Stop every running timer, so that nobody is timed out while answers cannot be stored."""
        for room in self:
            if room.timer:
                self._held.add(room)
                room.hold_timer(True)

    async def resume(self) -> None:
        """After an outage, show what was really stored, and start the stopped timers afresh."""
        for room in list(self._in_doubt):
            with suppress(UpcardError):  # It stays in doubt, and its next visitor tries again.
                await self._catch_up(room)
        while self._held:
            self._held.pop().hold_timer(False)

    async def teach_bots(self, room: Room) -> None:
        """Have the worker compute the bots' chart, which they would otherwise do in the writer."""
        if not room.bots_ready:
            chart = await self._worker.run(solving.basic_chart, room.rules)
            room.table.bots, room.bots_ready = Bots(room.rules, Strategy(chart=chart)), True

    def drop_if_quiet(self, room: Room, seconds: float) -> None:
        """Take a table out of memory, if nobody has looked for so long and no timer runs."""
        quiet = room.audience.quiet_for > seconds * self._limits.second
        if quiet and not (self._is_timed_here(room) or room.in_use):
            self.drop(room.table.id)

    def drop(self, table_id: str) -> None:
        if room := self._rooms.get(table_id):
            self._in_doubt.discard(room)
            self._relist(room, set(room.now.chips), set())
            del self._rooms[table_id]

    async def _carry_out(self, command: Command) -> Update:
        room = command.room
        room.in_use += 1
        try:
            if room.now.state.needs_bots:
                await self.teach_bots(room)
            return await self._store(command)
        except UpcardError as error:
            if isinstance(error, StoreError):
                self._restart_timer(room)
            if isinstance(error, NoSuchTable):
                self.drop(room.table.id)
            elif isinstance(error, Unconfirmed):
                self._in_doubt.add(room)
            elif room.table.version_seen > room.table.now.version:
                self._in_doubt.add(room)  # Another process has changed it.
            raise
        finally:
            room.in_use -= 1

    async def _store(self, command: Command) -> Update:
        return await self._writer.write(command.job, partial(self._show, command.room))

    async def _catch_up(self, room: Room) -> None:
        await self._writer.write(room.table.catch_up, partial(self._show, room))

    def _is_timed_here(self, room: Room) -> bool:
        """Whether a table has a timer that would be lost if it left memory."""
        return room.timer is not None or room in self._held

    def _restart_timer(self, room: Room) -> None:
        if room.timer:
            room.hold_timer(True)
            room.hold_timer(False)

    def _make_space(self) -> None:
        if len(self) >= self._limits.tables:
            for room in self:
                self.drop_if_quiet(room, _JUST_USED)
        if len(self) >= self._limits.tables:
            raise Busy("This server has all the tables that it can hold. Try again later.")

    def _show(self, room: Room, update: Update, events: bytes = b"") -> None:
        """`events` are the update's, if they have been made into JSON already."""
        self._in_doubt.discard(room)
        if room in self._held:
            self._held.remove(room)
            room.hold_timer(False)
        if update.now.version == room.now.version:
            return
        # A version that was never shown may have moved anyone's chips.
        skipped = update.now.version > room.now.version + 1
        moved = {id: update.now.chips[id] for id in (update.now.chips if skipped else update.moved)}
        self._people.note_chips(moved)
        self._relist(room, set(room.now.chips), set(update.now.chips))
        room.show(update.now, events or update.events)
        sharing = {other for player in moved for other in self._rooms_of.get(player, ())}
        for other in sharing - {room}:
            other.show_chips(moved)

    def _relist(self, room: Room, before: set[str], after: set[str]) -> None:
        if self._rooms.get(room.table.id) is not room:
            return  # It left memory while a request still had it.
        for player in after - before:
            self._rooms_of[player].add(room)
        for player in before - after:
            self._rooms_of[player].discard(room)
            if not self._rooms_of[player]:
                del self._rooms_of[player]
