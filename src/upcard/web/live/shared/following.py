"""Reading what has happened at tables since this server last showed them."""

import json
import time
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import Connection

from upcard.game.errors import UpcardError
from upcard.store.players import StoredPlayer, chips_of
from upcard.store.sharing import steps
from upcard.store.sharing.timers import StoredTimer
from upcard.table import names
from upcard.table.errors import NoSuchTable
from upcard.table.state import TableState
from upcard.table.table import Snapshot, Table
from upcard.web.live.room import Room

_MOST_STEPS = 32
"""Watchers who are further behind get a gap in their events, and draw the view as it is."""


class Push(NamedTuple):
    """A table at one version, and the events that led to it as JSON, if there were any."""

    now: Snapshot
    events: bytes = b""


class Missed(NamedTuple):
    """What a room has yet to show, oldest first, and its stored timer at the time `read_at`."""

    pushes: list[Push]
    timer: StoredTimer | None
    read_at: float


class Reading(NamedTuple):
    """What one read found. A room whose table is deleted or damaged has the error."""

    rooms: dict[Room, Missed | UpcardError]
    players: dict[str, StoredPlayer]


def read(connection: Connection, rooms: Collection[Room], watching: Collection[str]) -> Reading:
    """Read rooms' tables, their players, and the players who are `watching`, in one statement."""
    if not rooms:
        return Reading({}, {})
    known, player_ids = [], set(watching)
    for room in rooms:
        most = _MOST_STEPS if room.audience.watchers else 1
        known.append(steps.Known(room.table.id, room.now.version, most))
        player_ids.update(room.now.chips, (who.id for who in room.now.state.arrivals))
    tables, players = steps.read_news(connection, known, player_ids)
    reading, read_at = Reading({}, players), time.monotonic()
    for room in rooms:
        try:
            if (news := tables.get(room.table.id)) is None:
                raise NoSuchTable
            reading.rooms[room] = Missed(
                _pushes(connection, room, news, players), news.timer, read_at
            )
        except UpcardError as error:
            reading.rooms[room] = error
    return reading


def before(table: Table, step: steps.Step, earlier: TableState | None = None) -> Snapshot:
    """The table as a step found it."""
    assert step.state
    return Snapshot(step.version - 1, table.parse(step.state, earlier), json.loads(step.chips))


def _pushes(
    connection: Connection, room: Room, news: steps.TableNews, players: Mapping[str, StoredPlayer]
) -> list[Push]:
    """Each missed version that had events, and then the latest, which the table adopts."""
    shown = room.now.state
    state = shown if news.state is None else room.table.parse(news.state, shown)
    named = {who.id: players[who.id].name for who in state.arrivals if who.id in players}
    state = names.with_names(state, named)
    present = {*state.people, *state.stakeholders, *(() if news.state else room.now.chips)}
    chips = {player: players[player].chips for player in present if player in players}
    chips |= chips_of(connection, present - chips.keys())  # Those who have just sat down.
    if state is shown and chips == room.now.chips:
        return []
    latest = Snapshot(news.version, state, chips)
    room.table.adopt(latest)
    pushes = [
        Push(before(room.table, after, shown), step.events.encode())
        for step, after in pairwise(news.steps)
        if step.events and after.version == step.version + 1
    ]
    events = "".join(step.events for step in news.steps if step.version == news.version)
    return [*pushes, Push(latest, events.encode())]
