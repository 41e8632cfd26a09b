"""Tables' timers and players' presence, by the database's clock, so that servers agree on them.

Each server that can take answers updates the one row of `pulse` twice a second. If none has done so
for a few seconds, every timer and absence starts afresh, so an outage times nobody out.
"""

import json
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

_LAPSE_SECONDS = 3
_MOST_DUE = 50

NOW = "date_part('epoch', statement_timestamp())"
_SINCE = f"coalesce((SELECT since FROM pulse WHERE at > {NOW} - {_LAPSE_SECONDS}), {NOW})"
SECONDS_LEFT = f"greatest(ends_at, {_SINCE} + seconds) - {NOW}"

SET_TIMERS = f"""
waits AS (
    SELECT * FROM json_to_recordset(%s) AS given (table_id text, wait text, seconds float)
), stopped AS (
    DELETE FROM timers WHERE table_id = ANY(ARRAY(SELECT table_id FROM waits WHERE wait IS NULL))
), started AS (
    INSERT INTO timers (table_id, wait, seconds, ends_at)
    SELECT *, {NOW} + seconds FROM waits WHERE wait IS NOT NULL
    ON CONFLICT (table_id) DO UPDATE
    SET wait = excluded.wait, seconds = excluded.seconds, ends_at = excluded.ends_at
)"""
"""The part of a WITH clause that starts and stops timers. Its parameter is from `timer_rows`."""

_TIMER = f"SELECT wait, {SECONDS_LEFT} FROM timers WHERE table_id = %s"

# In a random order, so that servers share out a backlog.
_BEAT = f"""
WITH beat AS (
    INSERT INTO pulse (id, at, since) VALUES (1, {NOW}, {NOW})
    ON CONFLICT (id) DO UPDATE SET
        at = greatest(pulse.at, excluded.at),
        since = CASE
            WHEN pulse.at > excluded.at - {_LAPSE_SECONDS} THEN pulse.since ELSE excluded.at
        END
    RETURNING since
)
SELECT table_id FROM timers, beat WHERE ends_at <= {NOW} AND since + seconds <= {NOW}
ORDER BY random() LIMIT {_MOST_DUE}
"""

# In one order, so that two servers that note the same players cannot deadlock.
_NOTE_PRESENT = f"""
INSERT INTO presence (table_id, player_id, heard_at)
SELECT pair ->> 0, pair ->> 1, {NOW} + %s FROM json_array_elements(%s) AS pair ORDER BY 1, 2
ON CONFLICT (table_id, player_id) DO UPDATE SET heard_at = excluded.heard_at
"""

_AWAY = f"""
SELECT id, {NOW} - greatest(heard_at, {_SINCE}) FROM unnest(%s::text[]) AS id
LEFT JOIN presence ON player_id = id AND table_id = %s
"""

_DELETE_ABSENT = f"""
DELETE FROM presence WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM presence WHERE heard_at < {NOW} - %s FOR UPDATE SKIP LOCKED
))
"""


class Wait(NamedTuple):
    """What a table's timer counts down. A timer starts again whenever its `key` changes."""

    key: str
    seconds: float


class StoredTimer(NamedTuple):
    """The key of the wait that is being timed, and the seconds that it has left."""

    key: str
    left: float


def timer_rows(timers: Mapping[str, Wait | None]) -> str:
    """By table, the wait to start timing, or None to stop the timer."""
    return json.dumps(
        [
            {"table_id": table_id, "wait": wait and wait.key, "seconds": wait and wait.seconds}
            for table_id, wait in timers.items()
        ]
    )


def set_timer(connection: Connection, table_id: str, wait: Wait | None) -> None:
    """Start or stop the timer of a table that is held."""
    connection.exec_driver_sql(f"WITH {SET_TIMERS} SELECT", (timer_rows({table_id: wait}),))


def timer_at(connection: Connection, table_id: str) -> StoredTimer | None:
    row = connection.exec_driver_sql(_TIMER, (table_id,)).first()
    return StoredTimer(*row) if row else None


def beat(connection: Connection) -> list[str]:
    """Record that a server can take answers. Gives some of the tables whose time is up."""
    return list(connection.exec_driver_sql(_BEAT).scalars())


def note_present(
    connection: Connection, players: Collection[tuple[str, str]], seconds: float
) -> None:
    """Count players as present for some seconds more. Each is a table's id and a player's."""
    connection.exec_driver_sql(_NOTE_PRESENT, (seconds, json.dumps(list(players))))


def seconds_away(
    connection: Connection, table_id: str, player_ids: Collection[str]
) -> dict[str, float]:
    """By id, how long it is since any server heard from each player at a table."""
    rows = connection.exec_driver_sql(_AWAY, (list(player_ids), table_id))
    return {player: max(0, seconds) for player, seconds in rows}


def delete_absent(connection: Connection, seconds: float) -> None:
    """Forget those who have been away for this long."""
    connection.exec_driver_sql(_DELETE_ABSENT, (seconds,))
