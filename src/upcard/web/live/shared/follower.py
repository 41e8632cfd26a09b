"""Pushing what other servers have changed: at once on a notice, and in any case soon."""

import asyncio
import threading
import time
from contextlib import suppress

from upcard.game.errors import UpcardError
from upcard.store.database import Database
from upcard.store.sharing import notices
from upcard.web.http.errors import log
from upcard.web.live.player_cache import PlayerCache
from upcard.web.live.room import Room
from upcard.web.live.shared.rooms import SharedRooms

SWEEP_SECONDS = 2
"""How often every watched table is read, whether or not a notice has named it."""


class Retried:
    """A context for work that is tried again and again. It logs the first of a run of failures."""

    def __init__(self) -> None:
        self._failing = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        failed = isinstance(error, Exception)
        if failed and not self._failing:
            log.error("%s", error, exc_info=not isinstance(error, UpcardError))
        self._failing = failed
        return failed


class Follower:
    """The background task that keeps watched rooms up to date. Others are read when asked for."""

    def __init__(self, database: Database, rooms: SharedRooms, people: PlayerCache) -> None:
        self._database, self._rooms, self._people = database, rooms, people
        self._behind: set[Room] = set()
        self._next_sweep = 0.0
        self._woken = asyncio.Event()
        self._retried = Retried()

    async def run(self) -> None:
        loop, stopped = asyncio.get_running_loop(), threading.Event()

        def hear(notice: notices.Notice | None) -> None:
            if notice is None or notice.sender != self._rooms.table_writer.sender:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._hear, notice)

        listening = (self._database, hear, stopped)
        threading.Thread(None, notices.listen, "upcard-notices", listening, daemon=True).start()
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._next_sweep - time.monotonic()):
                        await self._woken.wait()
                await self._catch_up()
        finally:
            stopped.set()

    def _hear(self, notice: notices.Notice | None) -> None:
        if notice is None:
            self._people.distrust()
            self._next_sweep = 0
        else:
            named = self._rooms.named_in(notice.tables, notice.chips)
            self._behind.update(room for room in named if room.audience.watchers)
            for player in notice.players:
                self._people.forget(player)
            if notice.players:
                self._behind.update(room for room in self._rooms if _shows(room, notice))
        if self._behind or notice is None:
            self._woken.set()

    async def _catch_up(self) -> None:
        self._woken.clear()
        rooms, self._behind = self._behind, set()
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            rooms.update(room for room in self._rooms if room.audience.watchers)
        if rooms:
            with self._retried:
                await self._rooms.look_at(rooms)


def _shows(room: Room, notice: notices.Notice) -> bool:
    """Whether a room shows the name of a player whom the notice names."""
    shown = room.audience.watching.union(who.id for who in room.now.state.arrivals)
    return not shown.isdisjoint(notice.players)
