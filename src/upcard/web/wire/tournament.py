"""A tournament's part of a table's view."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from upcard.game.money import as_number
from upcard.table.tournament.standings import TournamentView
from upcard.web.wire.hands import WhoOut, who_out


class StandingOut(WhoOut):
    """`chips` is the stack when the last round ended, and `gap` how far it is behind the leader's.

    `out_after` is the last round of someone who went out, and `left` says that they gave up.
    `stacks` is empty until the end, and then has their chips at the start and after each round.
    """

    seat: int
    chips: float
    place: int
    gap: float
    out_after: int | None
    left: bool
    secret_left: bool
    stacks: list[float]


class TournamentOut(TypedDict):
    """`round` is being bet on or played, or else was the last. Any past `rounds` breaks a tie.

    `chips` is the starting stack, and the lowest stack leaves after each of `eliminations`.
    `standings` are best first. `next` is the id of the table at which its players play again.
    """

    rounds: int
    chips: float
    secret_bet: bool
    eliminations: list[int]
    started: bool
    finished: bool
    round: int
    button: int | None
    standings: list[StandingOut]
    next: str | None


def tournament_out(tournament: TournamentView, labels: Mapping[str, str]) -> TournamentOut:
    terms = tournament.terms
    return {
        "rounds": terms.rounds,
        "chips": as_number(terms.chips),
        "secret_bet": terms.secret_bet,
        "eliminations": list(terms.eliminations),
        "started": tournament.started,
        "finished": tournament.finished,
        "round": tournament.round,
        "button": tournament.button,
        "standings": [
            {
                **who_out(who, labels),
                "seat": entrant.seat,
                "chips": as_number(entrant.chips),
                "place": place,
                "gap": as_number(gap),
                "out_after": entrant.rounds if entrant.is_out else None,
                "left": entrant.gave_up,
                "secret_left": has_secret_bet,
                "stacks": list(map(as_number, entrant.stacks)) if tournament.finished else [],
            }
            for who, entrant, place, gap, has_secret_bet in tournament.standings
        ],
        "next": tournament.next,
    }
