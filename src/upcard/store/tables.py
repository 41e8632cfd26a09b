"""The stored state of each table, and the answers that they have accepted."""

import time
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from upcard.store.prepared import Prepared, held_by
from upcard.store.schema import answers, players, table_players, tables

Kind = Literal["terminal", "online"]

_THE_TABLE = tables.c.id == bindparam("table")
_READ = Prepared(
    select(tables.c.version, tables.c.state).where(_THE_TABLE, tables.c.kind == bindparam("kind"))
)
_HOLD = Prepared(select(tables.c.version).where(_THE_TABLE).with_for_update())
_SAVE = Prepared(update(tables).where(_THE_TABLE))
_ADD_ANSWER = Prepared(insert(answers))


class StoredAnswer(NamedTuple):
    prompt: int
    player_id: str
    answer: str


class JoinedTable(NamedTuple):
    state: str
    changed_at: float
    has_stake: bool


def add_table(connection: Connection, table_id: str, kind: Kind, state: str) -> None:
    row = {"id": table_id, "kind": kind, "version": 0, "state": state, "stakeholders": ""}
    connection.execute(insert(tables), {**row, "changed_at": time.time()})


def read_table(connection: Connection, table_id: str, kind: Kind) -> tuple[int, str] | None:
    """A table's version and state."""
    rows = _READ.run(connection, table=table_id, kind=kind)
    return rows[0] if rows else None


def hold_table(connection: Connection, table_id: str) -> int | None:
    """A table's version. Nobody else can change the table until the commit."""
    if (version := held_by(connection).versions.get(table_id)) is not None:
        return version
    rows = _HOLD.run(connection, table=table_id)
    return rows[0][0] if rows else None


def save_table(
    connection: Connection, table_id: str, version: int, state: str, stakeholders: Iterable[str]
) -> None:
    """Store the state that follows `version`, of a table that is held."""
    row = {"version": version + 1, "state": state, "stakeholders": " ".join(sorted(stakeholders))}
    _SAVE.run(connection, table=table_id, changed_at=time.time(), **row)
    if table_id in (versions := held_by(connection).versions):
        versions[table_id] = version + 1


def tables_with_stakes(connection: Connection, player_id: str) -> list[tuple[str, Kind]]:
    """The tables on which a player has chips, oldest first."""
    query = select(tables.c.id, tables.c.kind).where(
        tables.c.stakeholders > "", tables.c.stakeholders.contains(player_id)
    )
    return [(row.id, row.kind) for row in connection.execute(query.order_by(tables.c.changed_at))]


def joined_tables(
    connection: Connection, player_id: str, most: int, kind: Kind = "online"
) -> list[JoinedTable]:
    """The tables that a player made or sat at: those with a stake, then the newest."""
    has_stake = tables.c.stakeholders.contains(player_id)
    query = (
        select(tables.c.state, tables.c.changed_at, has_stake)
        .join_from(table_players, tables)
        .where(table_players.c.player_id == player_id, tables.c.kind == kind)
        .order_by(has_stake.desc(), tables.c.changed_at.desc())
        .limit(most)
    )
    return [JoinedTable(*row) for row in connection.execute(query)]


def names_of(connection: Connection, player_ids: Collection[str]) -> dict[str, str]:
    """The current names of the players at a table, by id."""
    query = select(players.c.id, players.c.name).where(players.c.id.in_(player_ids))
    return {row.id: row.name for row in connection.execute(query)}


def add_answer(connection: Connection, table_id: str, answer: StoredAnswer) -> None:
    _ADD_ANSWER.run(connection, table_id=table_id, **answer._asdict())


def was_answered(connection: Connection, table_id: str, answer: StoredAnswer) -> bool:
    """Whether the table has already accepted just this answer from this player."""
    query = select(answers.c.prompt).filter_by(table_id=table_id, **answer._asdict())
    return connection.scalar(query) is not None
