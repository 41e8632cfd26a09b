"""The transactions of a server that shares its database, in an order that cannot deadlock.

A batch of commands first takes those of its tables that are free, and never waits for one. It then
takes all of their players at once, in the order of their ids. Every other write concerns one
player at most, and has a transaction to itself.
"""

import json
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import orjson
from sqlalchemy import Connection

from upcard.store import documents
from upcard.store.database import Database
from upcard.store.sharing import steps
from upcard.store.sharing.notices import Notice
from upcard.store.sharing.timers import Wait
from upcard.table import playing
from upcard.table.state import TableState
from upcard.table.stored_state import state_to_document
from upcard.table.table import Update
from upcard.web.http.limits import Limits
from upcard.web.live.room import Command, Room
from upcard.web.live.shared import following
from upcard.web.live.writer import Writer
from upcard.web.wire.events import events_out


class Look(NamedTuple):
    """A job that only brings rooms up to date, with the players who are watching them."""

    rooms: Collection[Room]
    watching: Collection[str]


class Outcome(NamedTuple):
    """What became of a job. With no `result`, it was a look or a command to be tried again.

    `reading` is that of the whole batch, and is to be shown before any of its updates.
    """

    reading: following.Reading
    result: Update | Exception | None = None
    events: bytes = b""


class LoneWriter(Writer):
    """The writer of all but tables' commands. Each write has a transaction to itself."""

    most_together = 1

    def _store(self, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
        with self._database.group() as connection:
            steps.check_format(connection)
            return self._database.write_together(jobs)


class TableWriter(Writer):
    """The writer of commands and looks. They share one queue, so rooms are updated in order."""

    def __init__(self, database: Database, limits: Limits) -> None:
        super().__init__(database, limits.queued_writes)
        self.sender = secrets.token_hex(4)
        """What marks this server's own notices."""
        self._second = limits.second
        self._last_stored = WeakKeyDictionary[Room, tuple[TableState, str]]()

    async def submit(self, job: Command | Look, then: Callable[[Outcome], None]) -> Outcome:
        outcome: Outcome = await self._join(job, then)
        return outcome

    def _store(self, jobs: Sequence[Command | Look]) -> list[Outcome]:
        commands = [job for job in jobs if isinstance(job, Command)]
        looks = [job for job in jobs if isinstance(job, Look)]
        rooms = {room for look in looks for room in look.rooms}
        watching = {player for look in looks for player in look.watching}
        if not commands:
            with self._database.reading() as connection:
                return [Outcome(following.read(connection, rooms, watching))] * len(jobs)
        with self._database.group() as connection:
            held = steps.hold_free_tables(connection, {each.room.table.id for each in commands})
            rooms.update(
                c.room for c in commands if held.get(c.room.table.id) != c.room.now.version
            )
            reading = following.read(connection, rooms, watching)
            ready = [c for c in commands if c.room.table.id in held and not _lacks_chart(c.room)]
            done = self._carry_out(connection, ready)
        return [Outcome(reading, *done.get(id(job), ())) for job in jobs]

    def _carry_out(
        self, connection: Connection, commands: list[Command]
    ) -> dict[int, tuple[Update | Exception, bytes]]:
        """By the `id` of each command, its result and its events. Their tables are held."""
        steps.hold_players(connection, {id for each in commands for id in _players(each)})
        results = self._database.write_together([each.job for each in commands])
        done, moved = {}, set[str]()
        taken: defaultdict[str, list[steps.Step]] = defaultdict(list)
        timers: dict[str, Wait | None] = {}
        for command, result in zip(commands, results, strict=True):
            events = b""
            if isinstance(result, Update) and (before := result.before):
                if result.events:
                    events = orjson.dumps(events_out(result.events, result.now.view()))
                state = result.now.state
                found = self._text_of(command.room, before.state), json.dumps(before.chips)
                self._last_stored[command.room] = state, result.stored
                step = steps.Step(
                    result.now.version, *found, events.decode(), *command.answer or ()
                )
                taken[state.id].append(step)
                if (wait := wait_at(state, self._second)) != wait_at(before.state, self._second):
                    timers[state.id] = wait
                moved |= result.moved
            done[id(command)] = result, events
        if taken:
            steps.record(connection, taken, timers, Notice(taken, moved, sender=self.sender))
        return done

    def _text_of(self, room: Room, state: TableState) -> str:
        """A state's document, which is at hand if this server was the one to store it."""
        last, text = self._last_stored.get(room, (None, ""))
        return text if last is state else documents.dump(state_to_document(state))


def wait_at(state: TableState, second: float) -> Wait | None:
    """What a table's timer should be counting down."""
    wait, seconds = playing.hurried(state), state.settings.timer
    return wait and Wait(" ".join(map(str, (*wait, seconds))), seconds * second)


def _lacks_chart(room: Room) -> bool:
    """Whether another server has seated bots, whose chart would take seconds to compute here."""
    return room.table.now.state.needs_bots and not room.bots_ready


def _players(command: Command) -> set[str]:
    state = command.room.table.now.state
    return {*state.people, *state.stakeholders, *command.newcomers}
