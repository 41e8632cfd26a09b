"""Holding tables, recording each change to them, and reading what other servers have changed."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from upcard.store.errors import newer_format
from upcard.store.players import StoredPlayer
from upcard.store.prepared import held_by, run_sql
from upcard.store.schema import REVISIONS
from upcard.store.sharing.notices import NOTIFY, Notice
from upcard.store.sharing.timers import NOW, SECONDS_LEFT, SET_TIMERS, StoredTimer, Wait, timer_rows

_KEPT_SECONDS = 60
_REVISION = "(SELECT version_num FROM alembic_version)"

_HOLD = f"""
SELECT {_REVISION}, json_object_agg(id, version)
FROM (SELECT id, version FROM tables WHERE id = ANY(%s::text[]) FOR UPDATE SKIP LOCKED) AS held
"""

_HOLD_PLAYERS = """
SELECT json_object_agg(id, chips) FROM (
    SELECT id, chips FROM players WHERE id = ANY(%s::text[]) ORDER BY id FOR NO KEY UPDATE
) AS held
"""

_RECORD = f"""
WITH recorded AS (
    INSERT INTO steps (table_id, version, state, chips, events, player_id, prompt, answer, at)
    SELECT *, {NOW} FROM json_to_recordset(%s) AS step (
        table_id text, version bigint, state text, chips text, events text,
        player_id text, prompt bigint, answer text
    )
    ON CONFLICT DO NOTHING
), {SET_TIMERS}
{NOTIFY}
"""

# The state before the first step is left out, as a reader shows only the states after steps.
_READ = f"""
SELECT {_REVISION}, (
    SELECT json_object_agg(id, json_build_array(
        tables.version,
        CASE WHEN tables.version <> known THEN tables.state END,
        (
            SELECT json_agg(json_build_array(
                version,
                CASE WHEN version > greatest(known, tables.version - most) + 1 THEN state END,
                chips,
                events
            ) ORDER BY version)
            FROM steps WHERE table_id = id AND version > greatest(known, tables.version - most)
        ),
        (SELECT json_build_array(wait, {SECONDS_LEFT}) FROM timers WHERE table_id = id)
    ))
    FROM json_to_recordset(%s) AS asked (id text, known bigint, most int) JOIN tables USING (id)
), (
    SELECT json_agg(json_build_array(id, name, chips)) FROM players WHERE id = ANY(%s::text[])
)
"""

_ANSWERED = """
SELECT version, state, chips, events, player_id, prompt, answer FROM steps
WHERE table_id = %s AND player_id = %s AND prompt = %s::numeric
"""

_DELETE_OLD = f"""
DELETE FROM steps WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM steps WHERE at < {NOW} - {_KEPT_SECONDS} FOR UPDATE SKIP LOCKED
))
"""


class Step(NamedTuple):
    """The change that made a table's `version`, with the state and chips from before it.

    `chips` and `events` are JSON. The last three fields are set if the change was an answer.
    """

    version: int
    state: str | None
    chips: str
    events: str
    player_id: str | None = None
    prompt: int | None = None
    answer: str | None = None


class Known(NamedTuple):
    """The version of a table that a server has, and the most steps that it wants after it."""

    id: str
    known: int
    most: int


class TableNews(NamedTuple):
    """A table as it is stored. `state` is None where the reader's version is still the latest."""

    version: int
    state: str | None
    steps: list[Step]
    timer: StoredTimer | None


def check_format(connection: Connection) -> None:
    """Refuse to go on if a newer version has migrated the database since it was opened."""
    _check_revision(connection.exec_driver_sql(f"SELECT {_REVISION}").scalar_one())


def hold_free_tables(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    """The versions of those tables that nobody else holds. They are held until the commit."""
    [(revision, versions)] = run_sql(connection, _HOLD, [_array(ids)])
    _check_revision(revision)
    held_by(connection).versions.update(versions or {})
    return versions or {}


def hold_players(connection: Connection, ids: Collection[str]) -> None:
    """Hold bankrolls until the commit, waiting for each in the order of the ids."""
    [(chips,)] = run_sql(connection, _HOLD_PLAYERS, [_array(ids)])
    held_by(connection).chips.update(chips or {})


def read_news(
    connection: Connection, tables: Sequence[Known], player_ids: Collection[str]
) -> tuple[dict[str, TableNews], dict[str, StoredPlayer]]:
    """Tables and players by id, all as they were at one moment. Deleted ones are left out."""
    asked = orjson.dumps([table._asdict() for table in tables]).decode()
    [(revision, found, players)] = run_sql(connection, _READ, [asked, _array(player_ids)])
    _check_revision(revision)
    news = {
        table_id: TableNews(
            version, state, [Step(*step) for step in steps or ()], timer and StoredTimer(*timer)
        )
        for table_id, (version, state, steps, timer) in (found or {}).items()
    }
    return news, {player[0]: StoredPlayer(*player) for player in players or ()}


def record(
    connection: Connection,
    steps: Mapping[str, Sequence[Step]],
    timers: Mapping[str, Wait | None],
    notice: Notice,
) -> None:
    """Store the steps and the new timers of held tables. The notice goes out with the commit."""
    rows = [{"table_id": table, **step._asdict()} for table in steps for step in steps[table]]
    values = orjson.dumps(rows).decode(), timer_rows(timers), notice.payloads()
    run_sql(connection, _RECORD, values)


def answered(connection: Connection, table_id: str, player_id: str, prompt: int) -> Step | None:
    """The step in which a player answered a prompt, if it is still kept."""
    row = connection.exec_driver_sql(_ANSWERED, (table_id, player_id, prompt)).first()
    return Step(*row) if row else None


def delete_old(connection: Connection) -> None:
    connection.exec_driver_sql(_DELETE_OLD)


def _array(ids: Collection[str]) -> str:
    """psycopg takes far longer to write a list than to pass on its text. Ids are hexadecimal."""
    return "{" + ",".join(ids) + "}"


def _check_revision(revision: str) -> None:
    if revision != REVISIONS[-1]:
        raise newer_format("The database")
