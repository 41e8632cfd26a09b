"""The WebSocket that pushes a table's events and views. It takes no commands."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from upcard.game.errors import UpcardError
from upcard.store.players import StoredPlayer
from upcard.web.http.calls import Body, address_of, services_of
from upcard.web.http.errors import NO_MORE_CONNECTIONS, Busy, refusal
from upcard.web.http.limits import Limits
from upcard.web.http.pushing import outlet_of
from upcard.web.live.audience import Watcher
from upcard.web.live.room import Room

router = APIRouter()
_SAY_HELLO = 'Send {"token": "TOKEN"}, or {"token": null} to watch. Answers go over HTTP.'


class Hello(Body):
    token: str | None = None


@router.websocket("/api/tables/{table_id}/socket")
async def watch(socket: WebSocket, table_id: str) -> None:
    services = services_of(socket)
    services.sockets += 1
    # Starlette raises RuntimeError for a send after the close that a lost connection causes.
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        try:
            await socket.accept()
            if services.sockets > services.limits.sockets:
                raise Busy(NO_MORE_CONNECTIONS)
            await _serve(socket, table_id)
        except UpcardError as error:
            status, body = refusal(error)
            async with asyncio.timeout(services.limits.patience):
                await socket.send_text(to_json(body).decode())
                await socket.close(4000 + status, error.code)
        finally:
            services.sockets -= 1


async def _serve(socket: WebSocket, table_id: str) -> None:
    services = services_of(socket)
    limits = services.limits
    watcher = Watcher(outlet_of(socket))
    try:
        async with asyncio.timeout(limits.patience * limits.second):
            await _hear_hello(socket, watcher)
    except TimeoutError:
        raise UpcardError(f"No first message came. {_SAY_HELLO}") from None
    room = await services.rooms.open(table_id)
    await services.check_viewer(room, watcher.player)
    if not _has_space(room, watcher.player, limits):
        raise Busy("This table has all the watchers that it can hold. Try again later.")
    room.audience.watchers.add(watcher)
    try:
        await _answer_hellos(socket, watcher, room)
    finally:
        room.audience.watchers.discard(watcher)
        room.audience.hear(watcher.player)


def _has_space(room: Room, player: StoredPlayer | None, limits: Limits) -> bool:
    """Whether the table takes one more socket. A seated player gets one even if it is full."""
    watchers = room.audience.watchers
    if len(watchers) < limits.sockets_a_table:
        return True
    if player is None or not room.now.you(player.id).seats:
        return False
    own = [each for each in watchers if each.player and each.player.id == player.id]
    return len(own) < limits.sockets_a_seated_player


async def _answer_hellos(socket: WebSocket, watcher: Watcher, room: Room) -> None:
    while True:
        room.audience.hear(watcher.player)
        await services_of(socket).rooms.refresh(room)
        room.tell(watcher)
        await _hear_hello(socket, watcher)
        await services_of(socket).check_viewer(room, watcher.player)


async def _hear_hello(socket: WebSocket, watcher: Watcher) -> None:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        hello = Hello.model_validate_json(message.get("text") or message.get("bytes") or "")
    except ValidationError:
        raise UpcardError(f"That message means nothing here. {_SAY_HELLO}") from None
    watcher.player = await services_of(socket).admit(hello.token, address_of(socket))
