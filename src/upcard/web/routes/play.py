"""Reading a table's view, and playing."""

from typing import Annotated

from fastapi import APIRouter, FastAPI
from pydantic import Field
from starlette.responses import Response

from upcard.table import playing
from upcard.web.http.calls import Answerer, Body, Caller
from upcard.web.http.direct import DirectRoute
from upcard.web.wire.view import ViewOut

router = APIRouter(prefix="/api/tables/{table_id}", tags=["Playing"])


class Prompted(Body):
    prompt: Annotated[int, Field(description="The `id` of `you.prompt`.", strict=False)]


class Answer(Prompted):
    do: Annotated[str, Field(examples=["bet 10", "hit", "insure 5"])]


def add_answers(app: FastAPI) -> None:
    """Give the application its busiest route, which is tried before any that are added later."""
    app.router.add_api_route(
        f"{router.prefix}/answers",
        answer,
        methods=["POST"],
        response_model=ViewOut,
        tags=router.tags,
        route_class_override=DirectRoute,
    )


async def answer(call: Answerer, table_id: str, body: Answer) -> Response:
    """Answer your prompt. The same answer again succeeds, and changes nothing."""
    room = await call.room(table_id)
    await call.services.rooms.answer(room, call.player.id, body.prompt, body.do)
    return call.view(room)


@router.get("", response_model=ViewOut)
async def look(call: Caller, table_id: str) -> Response:
    """The view for your token, or a spectator's."""
    return call.view(await call.room(table_id))


@router.post("/sit-out", response_model=ViewOut)
async def sit_out(call: Caller, table_id: str, body: Prompted) -> Response:
    """Place no bet this round on the seat that is being asked for one. Bots play on."""
    room = await call.room(table_id)
    await call.services.rooms.answer(room, call.player.id, body.prompt, None)
    return call.view(room)


@router.delete("/sit-out", response_model=ViewOut)
async def sit_in(call: Caller, table_id: str) -> Response:
    """Undo sitting out, before the cards are dealt: you are asked for your bet again."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, playing.sit_in, call.player.id)
    return call.view(room)


@router.post("/bankroll", response_model=ViewOut)
async def take_fresh_bankroll(call: Caller, table_id: str) -> Response:
    """Start again with a new player's chips, if you are broke."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, playing.fresh_bankroll, call.player.id)
    return call.view(room)
