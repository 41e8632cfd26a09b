"""A tournament's terms, its start, and playing again. The rest is as at any table."""

from contextlib import suppress
from typing import Annotated, Literal, TypeAlias

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response
from typing_extensions import TypedDict

from upcard.game.rules import Rules
from upcard.table import seating
from upcard.table.errors import NotNow
from upcard.table.formats import Format
from upcard.table.tournament import hosting
from upcard.table.tournament.contest import CHIPS, MAX_ROUNDS, ROUNDS, checked_terms
from upcard.table.tournament.format import Tournament
from upcard.web.http.calls import Body, Caller
from upcard.web.wire.view import ViewOut

router = APIRouter(prefix="/api/tables/{table_id}", tags=["Tournaments"])
Stage: TypeAlias = Literal["waiting", "playing", "finished"]


class TournamentTerms(Body):
    """Equal chips for all, which are the table's own. The most after `rounds` rounds wins."""

    rounds: Annotated[int, Field(description=f"1 to {MAX_ROUNDS}.")] = ROUNDS
    chips: Annotated[
        int | None, Field(description=f"By default {CHIPS:,}, or 20 minimum bets if that is more.")
    ] = None
    bots: Annotated[int, Field(description="How many to seat at once.")] = 0
    secret_bet: Annotated[bool, Field(description="Each may once answer 'bet 50 secret'.")] = False
    eliminations: Annotated[
        list[int],
        Field(description="The rounds after which the lowest stack leaves.", max_length=MAX_ROUNDS),
    ] = Field(default_factory=list)

    def planned(self, rules: Rules) -> tuple[Rules, Tournament]:
        terms = checked_terms(rules, self.rounds, self.chips, self.secret_bet, self.eliminations)
        return hosting.planned(rules, terms, self.bots)


class NextTournamentOut(TypedDict):
    """Its page is /t/ID."""

    id: str


def stage_of(format: Format) -> Stage | None:
    """How far a tournament has got; None for any other table."""
    if not isinstance(format, Tournament):
        return None
    contest = format.contest
    return "finished" if contest.finished else "playing" if contest.entrants else "waiting"


@router.post("/start", response_model=ViewOut)
async def start(call: Caller, table_id: str) -> Response:
    """As the host, start the tournament with those who are seated. Again, it changes nothing."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, hosting.start, call.player.id)
    return call.view(room)


@router.post("/again")
async def play_again(call: Caller, table_id: str) -> NextTournamentOut:
    """Sit down at the next tournament, unless it is full or has started.

    The first player to ask makes it, with the same terms and bots, and is its host.
    """
    room, player, rooms = await call.room(table_id), call.player, call.services.rooms
    if room.view.tournament and room.view.tournament.finished and not room.view.tournament.next:
        await call.services.new_tables.admit(call.address)
    await rooms.apply(room, hosting.play_again, player.id)
    assert room.view.tournament
    assert room.view.tournament.next
    following = room.view.tournament.next
    seat = next(iter(room.now.you(player.id).seats), None)
    with suppress(NotNow):
        await rooms.apply(await call.room(following), seating.sit, player, near=seat)
    return {"id": following}
