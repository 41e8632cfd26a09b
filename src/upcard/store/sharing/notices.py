"""Notices, which wake other servers. They hold only ids, and losing one costs only a delay."""

import json
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from upcard.store.database import Database
from upcard.store.errors import StoreError
from upcard.store.migrate import SERVER_LOCK

NOTIFY = "SELECT pg_notify('upcard', payload) FROM json_array_elements_text(%s) AS payload"
"""Its parameter is from `Notice.payloads`."""

_MOST_IDS = 100
"""Of each kind in one notification, which PostgreSQL limits to 8,000 bytes."""
_QUIET_SECONDS = 2
_PAUSE_SECONDS = 0.5


class Notice(NamedTuple):
    """What a commit changed: tables, players' chips, and players' names or tokens."""

    tables: Collection[str] = ()
    chips: Collection[str] = ()
    players: Collection[str] = ()
    sender: str = ""
    """The mark of the server that sent it, which ignores its own notices."""

    def payloads(self) -> str:
        """The notice in parts that each fit in a notification, as a JSON list."""
        kinds = [list(ids) for ids in (self.tables, self.chips, self.players)]
        parts = (
            [*(ids[start : start + _MOST_IDS] for ids in kinds), self.sender]
            for start in range(0, max(map(len, kinds)), _MOST_IDS)
        )
        return json.dumps([json.dumps(part) for part in parts])


def note_players(connection: Connection, player_ids: Collection[str]) -> None:
    """With the commit, tell any servers that these players' names or tokens have changed."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(NOTIFY, (Notice(players=player_ids).payloads(),))


def listen(
    database: Database, hear: Callable[[Notice | None], object], stopped: threading.Event
) -> None:
    """Pass on every notice until `stopped` is set, and None wherever some may have been missed.

    The connection also holds the lock that keeps a newer version from migrating under this server.
    """
    import psycopg

    while not stopped.is_set():
        with suppress(StoreError, psycopg.Error), database.autocommitting() as connection:
            driver: Any = connection.connection.driver_connection
            try:
                driver.execute(f"LISTEN upcard; SELECT pg_advisory_lock_shared({SERVER_LOCK})")
                hear(None)
                while not stopped.is_set():
                    for notification in driver.notifies(timeout=_QUIET_SECONDS):
                        hear(_read(notification.payload))
                    driver.execute("SELECT 1")  # Only a query shows that a connection has died.
            finally:
                connection.invalidate()  # This ends the session, and with it the lock.
        stopped.wait(_PAUSE_SECONDS)


def _read(payload: str) -> Notice | None:
    """Any user of the database may notify, so a payload need not be ours."""
    try:
        *kinds, sender = json.loads(payload)
        tables, chips, players = map(frozenset, kinds)
    except (ValueError, TypeError, RecursionError):
        return None
    return Notice(tables, chips, players, sender)
