"""What happens as time passes: timers run out, absent players' seats are freed, idle tables go."""

import asyncio
import itertools
import time
from collections.abc import Coroutine
from typing import Any

from upcard.game.errors import UpcardError
from upcard.table import playing, seating
from upcard.web.http.errors import log
from upcard.web.http.limits import Limits
from upcard.web.live.room import Room
from upcard.web.live.rooms import Rooms

_TICK = 0.2
_TICKS_A_SWEEP = 25
_PAUSE_AFTER_FAILURE = 5


class Clock:
    """The background task that checks every room for these, several times a second."""

    def __init__(self, rooms: Rooms, limits: Limits) -> None:
        self._rooms, self._limits = rooms, limits
        self._tasks: dict[str, asyncio.Task[None]] = {}
        """What is under way at each table, by its id."""

    async def run(self) -> None:
        try:
            for tick in itertools.count(1):
                await asyncio.sleep(_TICK * self._limits.second)
                now = time.monotonic()
                for room in self._rooms:
                    if room.table.id in self._tasks:
                        continue
                    if wait := self._overdue(room, now):
                        self._start(room.table.id, self._rooms.apply(room, playing.time_out, wait))
                    elif tick % _TICKS_A_SWEEP == 0:
                        self._sweep(room)
        finally:
            for task in self._tasks.values():
                task.cancel()

    def _overdue(self, room: Room, now: float) -> tuple[int, int] | None:
        """The wait at a table whose time is up, if any."""
        return room.timer.wait if room.timer and room.timer.ends <= now else None

    def _sweep(self, room: Room) -> None:
        absent = room.audience.absent(seating.depended_on(room.now.state))
        if seating.in_the_way(room.now.state, absent):
            self._start(room.table.id, self._clear_away(room, absent))
        else:
            self._rooms.drop_if_quiet(room, self._limits.idle)

    async def _clear_away(self, room: Room, absent: set[str]) -> None:
        await self._rooms.apply(room, seating.clear_away, absent)

    def _start(self, table_id: str, command: Coroutine[Any, Any, None]) -> None:
        self._tasks[table_id] = asyncio.create_task(self._attempt(command))
        self._tasks[table_id].add_done_callback(lambda _: self._tasks.pop(table_id))

    async def _attempt(self, command: Coroutine[Any, Any, None]) -> None:
        """The table stays as it was if this fails, so a later tick tries again."""
        try:
            await command
        except Exception as error:
            log.error("%s", error, exc_info=not isinstance(error, UpcardError))
            await asyncio.sleep(_PAUSE_AFTER_FAILURE * self._limits.second)
