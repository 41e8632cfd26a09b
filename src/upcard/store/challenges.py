"""Challenges, and each player's attempt at one."""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from upcard.store.schema import attempts, challenges, players, rounds

_CHALLENGE = (challenges.c.id, challenges.c.day, challenges.c.rounds, challenges.c.document)
# Counted from the rounds themselves, so that the answer which ends an attempt also finishes it.
_PLAYED = select(func.count()).where(rounds.c.table_id == attempts.c.table_id).scalar_subquery()
_ATTEMPTS = select(
    attempts.c.challenge_id,
    attempts.c.player_id,
    players.c.name,
    attempts.c.table_id,
    _PLAYED,
    attempts.c.result,
).join(players)


class StoredChallenge(NamedTuple):
    id: str
    day: str | None
    rounds: int
    document: str


class StoredAttempt(NamedTuple):
    """`played` counts its finished rounds. `result` is None until they have all been scored."""

    challenge: str
    player: str
    name: str
    table: str
    played: int
    result: str | None


def add_challenge(connection: Connection, challenge: StoredChallenge) -> None:
    connection.execute(insert(challenges), {**challenge._asdict(), "created_at": time.time()})


def challenge_with_id(connection: Connection, challenge_id: str) -> StoredChallenge | None:
    row = connection.execute(select(*_CHALLENGE).filter_by(id=challenge_id)).first()
    return None if row is None else StoredChallenge(*row)


def challenge_of_day(connection: Connection, day: str) -> StoredChallenge | None:
    row = connection.execute(select(*_CHALLENGE).filter_by(day=day)).first()
    return None if row is None else StoredChallenge(*row)


def add_attempt(connection: Connection, challenge_id: str, player_id: str, table_id: str) -> None:
    row = {"challenge_id": challenge_id, "player_id": player_id, "table_id": table_id}
    connection.execute(insert(attempts), {**row, "begun_at": time.time()})


def count_attempts(connection: Connection, challenge_id: str) -> int:
    query = select(func.count()).where(attempts.c.challenge_id == challenge_id)
    return connection.scalar(query) or 0


def attempt_of(connection: Connection, challenge_id: str, player_id: str) -> StoredAttempt | None:
    own = (attempts.c.challenge_id == challenge_id) & (attempts.c.player_id == player_id)
    return next(iter(_attempts(connection, own)), None)


def attempts_at(connection: Connection, challenge_id: str) -> list[StoredAttempt]:
    """Every attempt at a challenge, the earliest first."""
    return _attempts(connection, attempts.c.challenge_id == challenge_id)


def latest_attempts(connection: Connection, player_id: str, most: int) -> list[StoredAttempt]:
    """A player's attempts at any challenge, the latest first."""
    query = _ATTEMPTS.where(attempts.c.player_id == player_id).order_by(attempts.c.begun_at.desc())
    return [StoredAttempt(*row) for row in connection.execute(query.limit(most))]


def set_result(connection: Connection, table_id: str, result: str) -> None:
    """Store the result of the attempt at this table, unless it has one."""
    unscored = update(attempts).filter_by(table_id=table_id, result=None)
    connection.execute(unscored.values(result=result))


def _attempts(connection: Connection, which: ColumnElement[bool]) -> list[StoredAttempt]:
    query = _ATTEMPTS.where(which).order_by(attempts.c.begun_at, attempts.c.player_id)
    return [StoredAttempt(*row) for row in connection.execute(query)]
