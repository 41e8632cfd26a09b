"""Starting a tournament, and playing again. One is made, joined and played as any table is."""

from contextlib import suppress

from fastapi import APIRouter
from starlette.responses import Response
from typing_extensions import TypedDict

from upcard.table import seating
from upcard.table.errors import NotNow
from upcard.table.tournament import hosting
from upcard.web.http.calls import Caller
from upcard.web.wire.view import ViewOut

router = APIRouter(prefix="/api/tables/{table_id}", tags=["Tournaments"])


class NextTournamentOut(TypedDict):
    """Its page is /t/ID."""

    id: str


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
