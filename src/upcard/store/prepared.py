"""What makes an answer's statements cheap: the driver runs them, and nothing is read twice.

`Connection.execute` takes several times as long to prepare one of these as SQLite takes to run it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

_HELD = "upcard held"


class Prepared:
    """A statement that is compiled once for each kind of database.

    Values and results are not converted, so they must be text or numbers. Every call must give
    values for the same names: in an INSERT or an UPDATE, these choose the columns.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def run(self, connection: Connection, **values: object) -> list[tuple[Any, ...]]:
        dialect = connection.dialect
        sql, constants = self._compiled.get(dialect.name) or self._compile(dialect, list(values))
        return run_sql(connection, sql, constants | values)

    def _compile(self, dialect: Dialect, names: list[str]) -> tuple[str, dict[str, Any]]:
        compiled = cast(SQLCompiler, self._statement.compile(dialect=dialect, column_keys=names))
        binds = compiled.bind_names.items()
        constants = {name: bind.value for bind, name in binds if not bind.required}
        self._compiled[dialect.name] = compiled.string, constants
        return compiled.string, constants


def run_sql(
    connection: Connection, sql: str, values: Sequence[object] | Mapping[str, object]
) -> list[tuple[Any, ...]]:
    """The rows that a statement gives. It fails just as `Connection.exec_driver_sql` would."""
    if not connection.in_transaction():
        connection.begin()  # Otherwise SQLAlchemy would see nothing to commit.
    dialect = connection.dialect
    driver: Any = connection.connection.dbapi_connection
    try:
        cursor = driver.execute(sql, values)
        return cursor.fetchall() if cursor.description else []
    except dialect.loaded_dbapi.Error as error:
        if lost := dialect.is_disconnect(error, driver, None):
            connection.invalidate(error)
        raise DBAPIError.instance(
            sql, None, error, dialect.loaded_dbapi.Error, connection_invalidated=lost
        ) from error


class Held(NamedTuple):
    """Tables' versions and players' chips, by id, that a transaction has locked in advance.

    Its commands find them here, and keep them up to date. It must delete none of these rows.
    """

    versions: dict[str, int]
    chips: dict[str, int]


def held_by(connection: Connection) -> Held:
    held: Held = connection.info[_HELD]
    return held


def forget_held(connection: Connection) -> None:
    """Have every row read again: at the start of a transaction, or once part of it is undone."""
    connection.info[_HELD] = Held({}, {})
