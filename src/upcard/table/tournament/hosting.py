"""Making a tournament, and the commands that start it and make the next."""

from dataclasses import replace

from upcard.game.errors import UpcardError
from upcard.game.remarks import remark
from upcard.game.rules import Rules
from upcard.store import tables
from upcard.table.change import Change
from upcard.table.errors import NotAllowed, NotNow
from upcard.table.state import TableState
from upcard.table.table import add_table
from upcard.table.tournament.contest import Contest, Terms
from upcard.table.tournament.format import Tournament

MAX_PLAYERS = 7


def planned(rules: Rules, terms: Terms, bots: int) -> tuple[Rules, Tournament]:
    """A new table's rules and format. It gets more seats if the rules have too few."""
    if not 0 <= bots < MAX_PLAYERS:
        raise UpcardError(f"A tournament takes up to {MAX_PLAYERS - 1} bots. Choose within that.")
    if rules.seats <= max(bots, 1):
        remark(f"This game has too few seats for the tournament, so its table has {MAX_PLAYERS}.")
        rules = replace(rules, seats=MAX_PLAYERS)
    bot_seats = tuple(range(rules.seats - bots + 1, rules.seats + 1))
    return rules, Tournament(Contest(terms), bot_seats)


def start(change: Change, host: str) -> None:
    """Start with those who are seated. A second time, this changes nothing."""
    state, tournament = change.state, _tournament_of(change.state)
    if host != state.host:
        raise NotAllowed("Only the table's host can start the tournament.")
    if tournament.contest.entrants:
        return
    if len(state.occupants) < 2:
        raise NotNow("A tournament needs two players. Invite a friend, or add a bot.")
    if not state.people:
        raise NotNow("Only bots are seated. Take a seat first.")
    contest = tournament.contest.entered({each.who.id: each.seat for each in state.occupants})
    change.set(format=replace(tournament, contest=contest))


def play_again(change: Change, player: str) -> None:
    """Make the next tournament, once, with the same terms and bots. Its host is this player."""
    state, tournament = change.state, _tournament_of(change.state)
    if not tournament.contest.finished:
        raise NotNow("This tournament is not over. Play again when it is.")
    # One at which nobody played may have been pruned since.
    if tournament.next and tables.read_table(change.connection, tournament.next, "online"):
        return
    if player != state.host and all(each.id != player for each in tournament.contest.entrants):
        raise NotAllowed("Only this tournament's players can make the next. Wait for one of them.")
    bot_seats = tuple(occupant.seat for occupant in state.occupants if occupant.who.bot)
    again = Tournament(Contest(tournament.contest.terms), bot_seats)
    settings = state.settings._replace(paused=False)
    following = add_table(
        change.connection, state.rules, "online", player, settings, change.shoes, again
    )
    change.set(format=replace(tournament, next=following))


def _tournament_of(state: TableState) -> Tournament:
    if not isinstance(state.format, Tournament):
        raise NotNow("This table is not a tournament. Make one from the lobby.")
    return state.format
