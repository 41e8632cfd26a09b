"""The clock of a server among many. Timers and presence are stored, so any server may act."""

import asyncio
import itertools
import time
from collections.abc import Collection

from upcard.store.database import Database
from upcard.store.sharing import steps, timers
from upcard.table import playing
from upcard.table.change import Change
from upcard.web.http.limits import Limits
from upcard.web.live.clock import Clock
from upcard.web.live.room import Room
from upcard.web.live.shared.batches import wait_at
from upcard.web.live.shared.follower import Retried
from upcard.web.live.shared.rooms import SharedRooms

_BEAT = 0.5
_SHORTEST_BEAT_SECONDS = 0.05
_BEATS_A_CLEARING = 20
_REPORTS_AN_ABSENCE = 6
"""A player who stays is reported present this many times within the limit on absence."""


class SharedClock(Clock):
    """Twice a second it also reports who is here, and ends the waits whose time is up."""

    _rooms: SharedRooms

    def __init__(self, database: Database, rooms: SharedRooms, limits: Limits) -> None:
        super().__init__(rooms, limits)
        self._database = database
        self._absence = limits.absent * limits.second
        self._report_lasts = self._absence / _REPORTS_AN_ABSENCE
        self._reported: dict[tuple[str, str], float] = {}
        """Until when the database counts each player as present, by table and player."""

    async def run(self) -> None:
        await asyncio.gather(super().run(), self._keep_beating())

    async def _keep_beating(self) -> None:
        retried = Retried()
        for beat in itertools.count():
            if not self._rooms.in_outage:
                with retried:
                    await self._beat(clearing=beat % _BEATS_A_CLEARING == 0)
            await asyncio.sleep(max(_BEAT * self._limits.second, _SHORTEST_BEAT_SECONDS))

    async def _beat(self, *, clearing: bool) -> None:
        now = time.monotonic()
        if clearing:
            long_ago = now - self._absence
            self._reported = {key: end for key, end in self._reported.items() if end > long_ago}
        present = [
            key
            for room in self._rooms
            for player, at in room.audience.heard.items()
            if at > self._reported.get(key := (room.table.id, player), 0)
        ]
        due = await asyncio.to_thread(self._store_beat, present, clearing)
        self._reported |= dict.fromkeys(present, now + self._report_lasts)
        for table_id in self._rooms.mistimed.union(due) - self._tasks.keys():
            self._start(table_id, self._rooms.apply_at(table_id, self._keep_time))
        self._rooms.mistimed.clear()

    def _store_beat(self, present: Collection[tuple[str, str]], clearing: bool) -> list[str]:
        with self._database.autocommitting() as connection:
            if present:
                timers.note_present(connection, present, self._report_lasts)
            if clearing:
                steps.delete_old(connection)
                timers.delete_absent(connection, self._absence)
            return timers.beat(connection)

    def _keep_time(self, change: Change) -> None:
        """Correct a table's stored timer, or else end its wait if the time is up.

        If several servers try this, the later ones find a new timer, so a wait ends only once.
        """
        state, connection = change.state, change.connection
        wait, timer = wait_at(state, self._limits.second), timers.timer_at(connection, state.id)
        if (wait and wait.key) != (timer and timer.key):
            timers.set_timer(connection, state.id, wait)
        elif timer and timer.left <= 0 and (hurried := playing.hurried(state)):
            playing.time_out(change, hurried)

    def _overdue(self, room: Room, now: float) -> None:
        """Always None: a room's own timer may be out of date, so `_beat` asks the database."""

    async def _clear_away(self, room: Room, absent: set[str]) -> None:
        """Ask the database first, as players who seem absent here may be on another server."""

        def read() -> dict[str, float]:
            with self._database.reading() as connection:
                return timers.seconds_away(connection, room.table.id, absent)

        for player, seconds in (await asyncio.to_thread(read)).items():
            room.audience.hear_of(player, seconds)
        if absent := room.audience.absent(absent):
            await super()._clear_away(room, absent)
