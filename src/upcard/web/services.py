"""The parts of a running server, which every route shares."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from functools import partial

from upcard.store import deleting
from upcard.store.database import Database
from upcard.store.errors import Outage, StoreError
from upcard.store.players import StoredPlayer
from upcard.table import challenges
from upcard.table.change import Shoes
from upcard.table.duplicate import Duplicate
from upcard.web.compute.worker import Worker
from upcard.web.http.address import Address
from upcard.web.http.errors import Busy, log
from upcard.web.http.limits import Limits, RateLimit
from upcard.web.live.clock import Clock
from upcard.web.live.outages import Outages
from upcard.web.live.player_cache import PlayerCache
from upcard.web.live.room import Room
from upcard.web.live.rooms import Rooms
from upcard.web.live.shared.batches import LoneWriter
from upcard.web.live.shared.clock import SharedClock
from upcard.web.live.shared.follower import Follower
from upcard.web.live.shared.rooms import SharedRooms
from upcard.web.live.writer import Writer

_PRUNING_SECONDS = 6 * 3600


class Services:
    def __init__(
        self,
        database: Database,
        address: Address,
        shoes: Shoes,
        limits: Limits,
        executor: Callable[[], Executor],
    ) -> None:
        self.database, self.address, self.limits = database, address, limits
        self.shoes = shoes
        self.executor = executor
        """Starts what a `Worker` runs on: a process, or in tests a thread."""
        self.writer = (Writer if database.is_sqlite else LoneWriter)(database, limits.queued_writes)
        self.worker = Worker(limits.queued_solves, executor)
        """Runs the quick solves that a player at a table waits for. Slow ones have another."""
        self.people = PlayerCache(database)
        rooms = Rooms if database.is_sqlite else SharedRooms
        self.rooms = rooms(database, self.writer, self.worker, self.people, shoes, limits)
        self.outages = Outages(database, self.writer, self.rooms, self.people, limits)
        self.requests = RateLimit(limits.requests, "requests")
        self.new_tables = RateLimit(limits.new_tables, "new tables")
        self.new_players = RateLimit(limits.new_players, "new players")
        self.key_guesses = RateLimit(limits.key_guesses, "wrong keys")
        self.solves = RateLimit(limits.solves, "questions for the solver")
        self.messages = RateLimit(limits.messages, "messages")
        self.sockets = 0

    async def admit(
        self, token: str | None, address: str, *, fresh: bool = True
    ) -> StoredPlayer | None:
        """Count a request against whoever sent it, and say which player that is, if any.

        Unless `fresh`, it may miss what another server has done to the player a moment ago.
        """
        player = self.people.recall(token) if token is not None else None
        await self.requests.admit(player.id if player else address)
        if token is None or (player and (self.database.is_sqlite or not fresh)):
            return player
        try:
            return await self.people.look_up(token)
        except Outage as error:
            self.outages.begin(error)
            raise

    async def check_viewer(self, room: Room, viewer: StoredPlayer | None) -> None:
        """Refuse another's attempt at a challenge to anyone who has not finished their own."""
        table, player = room.view.format, viewer.id if viewer else None
        if isinstance(table, Duplicate) and player != table.player:
            await asyncio.to_thread(
                challenges.check_finished, self.database, table.challenge, table.rounds, player
            )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        rooms, writers = self.rooms, [self.writer]
        chores = [self.outages.run(), self._keep_pruning()]
        if isinstance(rooms, SharedRooms):
            writers.append(rooms.table_writer)
            chores.append(SharedClock(self.database, rooms, self.limits).run())
            chores.append(Follower(self.database, rooms, self.people).run())
        else:
            chores.append(Clock(rooms, self.limits).run())
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            for writer in writers:
                await writer.close()
            self.worker.close()

    async def _keep_pruning(self) -> None:
        while True:
            try:
                await self._prune()
            except (StoreError, Busy) as error:
                log.error("%s", error)
            await asyncio.sleep(_PRUNING_SECONDS * self.limits.second)

    async def _prune(self) -> None:
        batch: deleting.Batch | None = deleting.Batch()
        while batch:
            job = partial(deleting.prune_batch, self.database, batch)
            kind, ids, batch = await self.writer.write(job)
            if forget := {"tables": self.rooms.drop, "players": self.people.forget}.get(kind):
                for deleted in ids:
                    forget(deleted)
