"""Connections to PostgreSQL that give up on a server which has gone silent."""

import threading
import time
from collections.abc import Generator
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Connection, Engine, create_engine, event

ANSWER_SECONDS = 10.0
CONNECT_SECONDS = 5
_MIGRATION_SECONDS = 3600.0
_Result = TypeVar("_Result")


class _ImpatientConnection(psycopg.Connection[Any]):
    """The server's timeouts cannot help when the network is what fails, so the client keeps one."""

    seconds: float
    abandoned: threading.Event

    def wait(self, gen: PQGen[_Result], *args: Any, **kwargs: Any) -> _Result:
        try:
            return super().wait(self._in_time(gen), *args, **kwargs)
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError("the database did not answer in time") from None

    def _in_time(self, exchange: PQGen[_Result]) -> Generator[Any, Any, _Result]:
        """Pass an exchange through. psycopg resumes it ten times a second, ready or not."""
        deadline = time.monotonic() + self.seconds
        try:
            wanted = next(exchange)
            while True:
                ready = yield wanted
                if not ready and (time.monotonic() > deadline or self.abandoned.is_set()):
                    raise TimeoutError
                wanted = exchange.send(ready)
        except StopIteration as end:
            result: _Result = end.value
            return result


def new_engine(url: URL, abandoned: threading.Event) -> Engine:
    """Once `abandoned` is set, nothing waits for the database any longer."""
    engine = create_engine(
        url,
        hide_parameters=True,
        isolation_level="READ COMMITTED",  # What is read after a lock must be the latest.
        pool_pre_ping=True,
        pool_size=10,
        pool_timeout=ANSWER_SECONDS,
    )

    @event.listens_for(engine, "do_connect")
    def connect(_: object, __: object, args: list[Any], kwargs: dict[str, Any]) -> object:
        if abandoned.is_set():
            raise psycopg.OperationalError("upcard is stopping")
        options: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, **kwargs}
        connection = _ImpatientConnection.connect(*args, autocommit=True, **options)
        connection.seconds, connection.abandoned = ANSWER_SECONDS, abandoned
        # Without these, a session that we gave up on would keep its locks, or its place in line.
        limit = round(1000 * ANSWER_SECONDS)
        connection.execute(
            f"SET idle_in_transaction_session_timeout = {limit}; SET lock_timeout = {limit}"
        )
        connection.autocommit = False
        return connection

    return engine


def allow_a_migration(connection: Connection) -> None:
    """Lift the deadlines from a connection, which is then closed and not used again."""
    driver: Any = connection.connection.driver_connection
    driver.seconds = _MIGRATION_SECONDS
    connection.detach()
    connection.exec_driver_sql("SET idle_in_transaction_session_timeout = 0; SET lock_timeout = 0")
