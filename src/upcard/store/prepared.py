"""The statements that every answer runs. SQLAlchemy writes them, and the driver runs them.

`Connection.execute` takes several times as long to prepare one of these as SQLite takes to run it.
"""

from typing import Any, cast

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler


class Prepared:
    """A statement that is compiled once for each kind of database.

    Values and results are not converted, so they must be text or numbers. Every call must give
    values for the same names: in an INSERT or an UPDATE, these choose the columns.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def run(self, connection: Connection, **values: object) -> list[tuple[Any, ...]]:
        """The rows that it gives. It fails just as `Connection.execute` would."""
        dialect = connection.dialect
        sql, constants = self._compiled.get(dialect.name) or self._compile(dialect, list(values))
        if not connection.in_transaction():
            connection.begin()  # Otherwise SQLAlchemy would see nothing to commit.
        driver: Any = connection.connection.dbapi_connection
        try:
            cursor = driver.execute(sql, constants | values)
            return cursor.fetchall() if cursor.description else []
        except dialect.loaded_dbapi.Error as error:
            if lost := dialect.is_disconnect(error, driver, None):
                connection.invalidate(error)
            raise DBAPIError.instance(
                sql, None, error, dialect.loaded_dbapi.Error, connection_invalidated=lost
            ) from error

    def _compile(self, dialect: Dialect, names: list[str]) -> tuple[str, dict[str, Any]]:
        compiled = cast(SQLCompiler, self._statement.compile(dialect=dialect, column_keys=names))
        binds = compiled.bind_names.items()
        constants = {name: bind.value for bind, name in binds if not bind.required}
        self._compiled[dialect.name] = compiled.string, constants
        return compiled.string, constants
