"""Deleting a player who asks for it, and old things that hold nothing.

No round or retired shoe is ever deleted, so every history and fairness record stays whole.
"""

import itertools
import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, delete, exists, select

from upcard.store import schema
from upcard.store.database import Database
from upcard.store.schema import messages, players, table_players, tables
from upcard.store.sharing import notices

KEPT_DAYS = 30
_BATCH = 500
_Prunable = Literal["tables", "players", "challenges"]


class Batch(NamedTuple):
    """One transaction of a pruning: which rows it goes through, and the id that it starts after."""

    kind: _Prunable = "tables"
    after: str = ""


class Pruned(NamedTuple):
    """The ids that a batch deleted, and the batch to run next, if any."""

    kind: _Prunable
    ids: list[str]
    next: Batch | None


def prune(database: Database) -> dict[str, int]:
    """Run every batch. Gives how many tables, players and challenges were deleted."""
    counts = dict.fromkeys(map(str, _PRUNABLE), 0)
    batch: Batch | None = Batch()
    while batch:
        kind, ids, batch = prune_batch(database, batch)
        counts[kind] += len(ids)
    return counts


def prune_batch(database: Database, batch: Batch) -> Pruned:
    """Look at the next few rows, so that play never waits long. Tables go before their players."""
    rows, is_empty = _PRUNABLE[batch.kind]
    empty = is_empty(time.time() - KEPT_DAYS * 86_400)
    with database.writing() as connection:
        page = select(rows.c.id).where(rows.c.id > batch.after).order_by(rows.c.id).limit(_BATCH)
        looked_at = list(connection.scalars(page))
        held = select(rows.c.id).where(rows.c.id.in_(looked_at), empty)
        ids = list(connection.scalars(held.with_for_update(skip_locked=True)))
        if ids:
            # Asked again, as on PostgreSQL one may have been used just before it was held.
            ids = list(connection.scalars(select(rows.c.id).where(rows.c.id.in_(ids), empty)))
            _delete(connection, rows, ids)
    if len(looked_at) == _BATCH:
        return Pruned(batch.kind, ids, batch._replace(after=looked_at[-1]))
    following = dict(itertools.pairwise(_PRUNABLE)).get(batch.kind)
    return Pruned(batch.kind, ids, Batch(following) if following else None)


def delete_player(database: Database, player_id: str) -> bool:
    """Delete a player and all that is theirs alone, unless they have yet to leave a table."""
    with database.writing() as connection:
        connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update())
        if connection.scalar(select(exists().where(table_players.c.player_id == player_id))):
            return False
        _delete(connection, players, [player_id])
        return True


def _empty_table(long_ago: float) -> ColumnElement[bool]:
    return and_(
        tables.c.changed_at < long_ago,
        tables.c.stakeholders == "",
        ~exists().where(schema.rounds.c.table_id == tables.c.id),
        ~exists().where(schema.attempts.c.table_id == tables.c.id),
        ~exists().where(messages.c.table_id == tables.c.id, messages.c.at >= long_ago),
    )


def _empty_player(long_ago: float) -> ColumnElement[bool]:
    belongings = (schema.ledger, schema.drill_answers, schema.saved_items, schema.attempts)
    # A table's state names its host and its last few dozen players, with any who have stakes.
    present = (table_players.c.joined_at >= long_ago) | tables.c.state.contains(players.c.id)
    return and_(
        players.c.created_at < long_ago,
        players.c.key_hash.is_(None),
        *(~exists().where(rows.c.player_id == players.c.id) for rows in belongings),
        ~exists().where(messages.c.player_id == players.c.id, messages.c.at >= long_ago),
        ~exists().where(
            table_players.c.player_id == players.c.id,
            table_players.c.table_id == tables.c.id,
            present,
        ),
    )


def _empty_challenge(long_ago: float) -> ColumnElement[bool]:
    begun = exists().where(schema.attempts.c.challenge_id == schema.challenges.c.id)
    return and_(schema.challenges.c.created_at < long_ago, ~begun)


_PRUNABLE: dict[_Prunable, tuple[Table, Callable[[float], ColumnElement[bool]]]] = {
    "tables": (tables, _empty_table),
    "players": (players, _empty_player),
    "challenges": (schema.challenges, _empty_challenge),
}


def _delete(connection: Connection, parent: Table, ids: Sequence[str]) -> None:
    """Delete rows, and first the rows of every other table of the schema that refer to them."""
    for child in reversed(schema.metadata.sorted_tables):
        for key in child.foreign_keys:
            if key.references(parent):
                connection.execute(delete(child).where(key.parent.in_(ids)))
    connection.execute(delete(parent).where(parent.c.id.in_(ids)))
    if parent is players:
        notices.note_players(connection, ids)
