"""What is over: finished rounds, retired shoes, and each player's ledger."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, case, func, insert, select

from upcard.game.money import Cents
from upcard.store.prepared import Prepared
from upcard.store.schema import ledger, retired_shoes, rounds

_ADD_ROUND = Prepared(insert(rounds).returning(rounds.c.id))
_ADD_LINE = Prepared(insert(ledger).inline())
_ADD_SHOE = Prepared(insert(retired_shoes))


class LedgerLine(NamedTuple):
    """A round's first bets and result, or a fresh bankroll's gift; and the chips after it."""

    player_id: str
    at: float
    bet: Cents
    net: Cents
    chips: Cents


class Totals(NamedTuple):
    rounds: int
    won: int
    lost: int
    bet: Cents
    net: Cents
    fresh_bankrolls: int


def add_round(connection: Connection, table_id: str, shoe: int, number: int, record: str) -> int:
    rows = _ADD_ROUND.run(connection, table_id=table_id, shoe=shoe, number=number, record=record)
    return int(rows[0][0])


def add_lines(connection: Connection, lines: Sequence[LedgerLine], round_id: int | None) -> None:
    for line in lines:
        _ADD_LINE.run(connection, round_id=round_id, **line._asdict())


def add_retired_shoe(connection: Connection, table_id: str, number: int, record: str) -> None:
    _ADD_SHOE.run(connection, table_id=table_id, number=number, record=record)


def retired_shoe(connection: Connection, table_id: str, number: int) -> str | None:
    query = select(retired_shoes.c.record).filter_by(table_id=table_id, number=number)
    record: str | None = connection.scalar(query)
    return record


def rounds_of_shoe(connection: Connection, table_id: str, shoe: int) -> list[str]:
    """The records of a shoe's finished rounds, in order."""
    query = select(rounds.c.record).filter_by(table_id=table_id, shoe=shoe)
    return list(connection.scalars(query.order_by(rounds.c.number)))


def latest_rounds(connection: Connection, table_id: str, most: int) -> list[str]:
    """The records of a table's last rounds, newest first."""
    query = select(rounds.c.record).filter_by(table_id=table_id).limit(most)
    return list(connection.scalars(query.order_by(rounds.c.shoe.desc(), rounds.c.number.desc())))


def line_before_last(connection: Connection, player_ids: Sequence[str], count: int) -> int:
    """The id after which the players' last `count` ledger lines begin."""
    query = select(ledger.c.id).where(ledger.c.player_id.in_(player_ids))
    return connection.scalar(query.order_by(ledger.c.id.desc()).offset(count).limit(1)) or 0


def lines_after(
    connection: Connection, player_id: str, after: int, most: int
) -> list[tuple[int, LedgerLine, str | None]]:
    """A player's next ledger lines: each one's id, itself, and its round's record."""
    query = (
        select(ledger.c.id, *(ledger.c[name] for name in LedgerLine._fields), rounds.c.record)
        .outerjoin(rounds)
        .where(ledger.c.player_id == player_id, ledger.c.id > after)
        .order_by(ledger.c.id)
        .limit(most)
    )
    return [(row[0], LedgerLine(*row[1:-1]), row[-1]) for row in connection.execute(query)]


def totals(connection: Connection, player_id: str) -> Totals:
    played = ledger.c.round_id.is_not(None)
    query = select(
        func.count(ledger.c.round_id),
        func.count(case((played & (ledger.c.net > 0), 1))),
        func.count(case((played & (ledger.c.net < 0), 1))),
        func.sum(ledger.c.bet),
        func.sum(case((played, ledger.c.net))),
        func.count(case((~played, 1))),
    ).where(ledger.c.player_id == player_id)
    return Totals(*(int(figure or 0) for figure in connection.execute(query).one()))
