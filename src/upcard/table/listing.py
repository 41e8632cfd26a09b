"""The list of a player's tables, for finding the way back to one."""

from contextlib import suppress
from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.store import documents, tables
from upcard.store.database import Database
from upcard.store.errors import StoreError
from upcard.table import names
from upcard.table.formats import Format
from upcard.table.state import TableState
from upcard.table.stored_state import state_without_round
from upcard.table.tournament.format import Tournament

MAX_LISTED = 50
_MAX_READ = 500


class ListedTable(NamedTuple):
    id: str
    rules: Rules
    company: list[str]
    """The names of the other people who have had a seat, with those still seated first."""
    changed_at: float
    is_host: bool
    is_seated: bool
    has_stake: bool
    format: Format


def tables_of(database: Database, player: str) -> list[ListedTable]:
    """The tables that the player made or sat at.

    Those that hold their chips come first, then those with company, and each kind newest first.
    So no number of games alone can push a table of friends off the list.
    """
    found: list[tuple[tables.JoinedTable, TableState]] = []
    with database.reading() as connection:
        for row in tables.joined_tables(connection, player, _MAX_READ):
            with suppress(StoreError):  # One damaged table must not hide the others.
                found.append((row, documents.load(row.state, state_without_round)))
        found = [each for each in found if each[1].format.is_listed]
        found.sort(key=lambda each: (not each[0].has_stake, not _company(each[1], player)))
        current = [(row, names.refreshed(connection, state)) for row, state in found[:MAX_LISTED]]
    return [
        ListedTable(
            state.id,
            state.rules,
            _company(state, player),
            row.changed_at,
            state.host == player,
            player in state.people,
            row.has_stake,
            state.format,
        )
        for row, state in current
    ]


def unfinished_tournament(
    database: Database, player: str, rules: Rules, like: Tournament
) -> str | None:
    """The player's latest tournament in the terminal that has these terms and is not over."""
    with database.reading() as connection:
        rows = tables.joined_tables(connection, player, _MAX_READ, "terminal")
    for row in rows:
        with suppress(StoreError):
            state = documents.load(row.state, state_without_round)
            found = state.format
            if isinstance(found, Tournament) and not found.contest.finished:
                asked = (rules, like.contest.terms, like.bot_seats)
                if (state.rules, found.contest.terms, found.bot_seats) == asked:
                    return state.id
    return None


def _company(state: TableState, player: str) -> list[str]:
    labels, seated = names.labels(state), state.people
    others = [who for who in state.arrivals if who.id != player and who.id not in state.removed]
    others.sort(key=lambda who: who.id not in seated)
    return [labels.get(who.id, who.name) for who in others]
