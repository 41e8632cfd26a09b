"""What everyone may see of a tournament. No stack moves in it until a round has ended."""

from typing import NamedTuple

from upcard.game.money import Cents
from upcard.table.record import Who
from upcard.table.state import TableState
from upcard.table.tournament.contest import Entrant, Terms
from upcard.table.tournament.format import Tournament

_FORGOTTEN = "A former player"


class Standing(NamedTuple):
    who: Who
    entrant: Entrant
    place: int
    gap: Cents
    """How far behind the leader."""
    has_secret_bet: bool


class TournamentView(NamedTuple):
    terms: Terms
    started: bool
    finished: bool
    round: int
    """The one being bet on or played, or else the last. Those past `terms.rounds` break a tie."""
    button: int | None
    standings: tuple[Standing, ...]
    """Best first. Before the start, they are those who are seated."""
    next: str | None


def tournament_view(state: TableState) -> TournamentView | None:
    """None unless the table is a tournament."""
    if not isinstance(state.format, Tournament):
        return None
    contest = state.format.contest
    started, running = bool(contest.entrants), bool(contest.entrants) and not contest.finished
    if not started:
        contest = contest.entered({each.who.id: each.seat for each in state.occupants})
    known = {who.id: who for who in (*state.arrivals, *(each.who for each in state.occupants))}
    places = contest.places()
    ranked = sorted(contest.entrants, key=lambda entrant: places[entrant.id])
    standings = (
        Standing(
            known.get(entrant.id, Who(entrant.id, _FORGOTTEN)),
            entrant,
            places[entrant.id],
            max(0, ranked[0].chips - entrant.chips),
            contest.has_secret_bet(entrant),
        )
        for entrant in ranked
    )
    return TournamentView(
        contest.terms,
        started,
        contest.finished,
        contest.played + running,
        contest.contenders[0].seat if running else None,
        tuple(standings),
        state.format.next,
    )
