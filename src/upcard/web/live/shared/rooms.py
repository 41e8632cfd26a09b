"""The tables in the memory of one server among many. Any of the others may change them."""

import asyncio
from collections.abc import Collection
from functools import partial

from upcard.game.errors import UpcardError
from upcard.store.database import Database
from upcard.store.players import StoredPlayer
from upcard.store.sharing import steps
from upcard.table.change import Shoes
from upcard.table.errors import NoSuchTable
from upcard.table.table import Update
from upcard.web.compute.worker import Worker
from upcard.web.http.errors import Busy
from upcard.web.http.limits import Limits
from upcard.web.live.player_cache import PlayerCache
from upcard.web.live.room import Answered, Command, Room
from upcard.web.live.rooms import Rooms
from upcard.web.live.shared import following
from upcard.web.live.shared.batches import Look, Outcome, TableWriter, wait_at
from upcard.web.live.writer import Writer

_FIRST_PAUSE, _LONGEST_PAUSE, _MOST_TRIES = 0.002, 0.1, 150
"""Retries at a table that another server holds. They last until a frozen server is cut off."""
_TIMER_SLACK = 0.5
"""The seconds by which a timer on show may differ from the stored one."""


class SharedRooms(Rooms):
    """Rooms that are checked against the database before each read and each command."""

    def __init__(
        self,
        database: Database,
        writer: Writer,
        worker: Worker,
        people: PlayerCache,
        shoes: Shoes,
        limits: Limits,
    ) -> None:
        super().__init__(database, writer, worker, people, shoes, limits)
        self.table_writer = TableWriter(database, limits)
        self.table_writer.on_failure = lambda error: writer.on_failure(error)
        self.in_outage = False
        self.mistimed: set[str] = set()
        """The tables whose stored timer is not the one that they need, as after an upgrade."""
        self._shown: following.Reading | None = None

    def named_in(self, table_ids: Collection[str], player_ids: Collection[str]) -> set[Room]:
        """The rooms of these tables, and those that show these players' chips."""
        rooms = {self._rooms[table] for table in table_ids if table in self._rooms}
        return rooms.union(*(self._rooms_of.get(player, ()) for player in player_ids))

    async def refresh(self, room: Room) -> None:
        room.in_use += 1
        try:
            found = (await self.look_at([room])).rooms[room]
        finally:
            room.in_use -= 1
        if isinstance(found, UpcardError):
            raise found

    async def look_at(self, rooms: Collection[Room]) -> following.Reading:
        """Show all that has been committed at these tables, by any server."""
        watching = {player for room in rooms for player in room.audience.watching}
        look = Look(rooms, watching)
        return (await self.table_writer.submit(look, partial(self._show_look, look))).reading

    async def answered(self, room: Room, player: str, prompt: int) -> Answered | None:
        def read() -> Answered | None:
            with self._database.reading() as connection:
                step = steps.answered(connection, room.table.id, player, prompt)
            return step and Answered(step.answer or "", following.before(room.table, step))

        return await super().answered(room, player, prompt) or await asyncio.to_thread(read)

    def hold_timers(self) -> None:
        self.in_outage = True
        super().hold_timers()

    async def resume(self) -> None:
        self.in_outage = False
        await super().resume()

    async def _store(self, command: Command) -> Update:
        room = command.room
        for tries in range(_MOST_TRIES):
            outcome = await self.table_writer.submit(command, partial(self._show_command, room))
            if isinstance(outcome.result, Update):
                return outcome.result
            if isinstance(failure := outcome.result or outcome.reading.rooms.get(room), Exception):
                raise failure
            if room.now.state.needs_bots:
                await self.teach_bots(room)
            await asyncio.sleep(min(_FIRST_PAUSE * 1.5**tries, _LONGEST_PAUSE))
        raise Busy("This table is too busy to store that. Try again in a moment.")

    async def _catch_up(self, room: Room) -> None:
        await self.refresh(room)

    def _is_timed_here(self, room: Room) -> bool:
        return False

    def _show_command(self, room: Room, outcome: Outcome) -> None:
        self._show_reading(outcome.reading)
        if isinstance(outcome.result, Update):
            self._show(room, outcome.result, outcome.events)

    def _show_look(self, look: Look, outcome: Outcome) -> None:
        self._show_reading(outcome.reading)
        for room in look.rooms:
            for watcher in room.audience.watchers:
                if (was := watcher.player) and was.id in look.watching:
                    watcher.player = stored = outcome.reading.players.get(was.id)
                    if stored is None:
                        self._people.forget(was.id)
                    if stored is None or stored.name != was.name:
                        room.tell(watcher)

    def _show_reading(self, reading: following.Reading) -> None:
        if reading is self._shown:
            return
        self._shown = reading
        self._note(reading.players.values())
        for room, found in reading.rooms.items():
            if isinstance(found, following.Missed):
                self._show_missed(room, found)
            elif isinstance(found, NoSuchTable):
                self.drop(room.table.id)

    def _note(self, players: Collection[StoredPlayer]) -> None:
        self._people.note_chips({player.id: player.chips for player in players})
        for player in players:
            self._people.note_name(player)

    def _show_missed(self, room: Room, missed: following.Missed) -> None:
        self._in_doubt.discard(room)
        *earlier, latest = missed.pushes or [following.Push(room.now)]
        wait, ends = wait_at(latest.now.state, self._limits.second), None
        if (wait and wait.key) != (missed.timer and missed.timer.key):
            self.mistimed.add(room.table.id)
        elif missed.timer:
            ends = missed.read_at + missed.timer.left
        if missed.pushes:
            self._relist(room, set(room.now.chips), set(latest.now.chips))
            for push in earlier:
                room.show(*push)
            room.show(*latest, ends)
        elif ends and room.timer and abs(ends - room.timer.ends) > _TIMER_SLACK:
            room.show(room.now, ends=ends)
