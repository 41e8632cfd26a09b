"""A player, apart from any table: their name, their key, and being forgotten."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response
from typing_extensions import TypedDict

from upcard.game.money import as_number
from upcard.store import deleting, players, table_players, tables
from upcard.store.database import Database
from upcard.store.errors import DamagedDocument, NoSuchPlayer
from upcard.table import seating
from upcard.table.change import Change
from upcard.table.dealing import carry_on
from upcard.table.errors import NoSuchTable, NotNow
from upcard.web.http.calls import AnonymousCaller, Body, Caller
from upcard.web.http.errors import NoPlayer

router = APIRouter(prefix="/api", tags=["Players"])

MOST_BROWSER_TOKENS = 50
_MOST_OFFERED = 2 * MOST_BROWSER_TOKENS  # The page's and the cookie's together.
_COOKIE = "upcard-tokens"
_COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow.
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


class Named(Body):
    name: str


class Key(Body):
    key: str


class BrowserTokens(Body):
    tokens: Annotated[list[str], Field(max_length=MOST_BROWSER_TOKENS)]
    discard: list[str] = Field(default_factory=list, max_length=_MOST_OFFERED)


class TokenOut(TypedDict):
    token: str


class MeOut(TypedDict):
    """`chips` does not count what is staked, at `tables`."""

    id: str
    name: str
    chips: float
    tables: list[str]
    has_key: bool


class KeyOut(TypedDict):
    """`url` opens the lobby with the key, and `qr` is that link as a picture in a data URL."""

    key: str
    url: str
    qr: str
    local_only: bool


class BrowserPlayerOut(TypedDict):
    token: str
    id: str
    name: str
    chips: float


class BrowserOut(TypedDict):
    """Every token that a browser holds, and the players of those that this server knows."""

    tokens: list[str]
    players: list[BrowserPlayerOut]


@router.post("/players")
async def make_player(call: Caller, body: Named) -> TokenOut:
    """A new player, with no seat yet."""
    services = call.services
    await services.new_players.admit(call.address)
    make = partial(players.new_online_player, services.database, body.name)
    player, token = await services.writer.write(make)
    services.people.keep(player, token)
    return {"token": token}


@router.get("/me")
async def me(call: Caller) -> MeOut:
    """Your name and chips, and the tables that hold a stake of yours."""
    try:
        return await asyncio.to_thread(_me, call.services.database, call.player.id)
    except NoSuchPlayer:
        call.services.people.forget(call.player.id)  # Another process has pruned them.
        raise


def _me(database: Database, player_id: str) -> MeOut:
    with database.reading() as connection:
        player = players.player_with_id(connection, player_id)
        return {
            "id": player.id,
            "name": player.name,
            "chips": as_number(player.chips),
            "tables": [table for table, _ in tables.tables_with_stakes(connection, player.id)],
            "has_key": players.has_key(connection, player.id),
        }


@router.patch("/me")
async def rename(call: Caller, body: Named) -> MeOut:
    """Change your name."""
    services = call.services
    player = await services.writer.write(
        partial(players.rename, services.database, call.player, body.name)
    )
    services.people.note_name(player)
    for room in services.rooms:
        if room.now.state.knows(player.id):
            with suppress(NoSuchTable):
                await services.rooms.apply(room, seating.rename, player)
    return await me(call)


@router.delete("/me")
async def forget_me(call: Caller) -> dict[str, str]:
    """Leave every table, and delete your chips, history, key, messages and saved items for good.

    A dealt hand stands. Rounds that you played stay in their tables' records, under your name.
    """
    services, player_id = call.services, call.player.id
    for table_id in await asyncio.to_thread(_tables_of, services.database, player_id):
        try:
            await services.rooms.apply_at(table_id, partial(_forget_at_table, player_id))
        except (NoSuchTable, DamagedDocument):
            # Nobody can play at it, so it must not keep the player from being deleted.
            await services.writer.write(partial(_erase, services.database, table_id, player_id))
    delete = partial(deleting.delete_player, services.database, player_id)
    if not await services.writer.write(delete, lambda _: services.people.forget(player_id)):
        raise NotNow("You have just joined a table on another device. Close it, and try again.")
    for room in services.rooms:
        for watcher in room.audience.watchers:
            if watcher.player and watcher.player.id == player_id:
                watcher.player = None
                room.tell(watcher)
    return {}


def _tables_of(database: Database, player_id: str) -> list[str]:
    with database.reading() as connection:
        return table_players.tables_of(connection, player_id)


def _erase(database: Database, table_id: str, player_id: str) -> None:
    with database.writing() as connection:
        table_players.erase(connection, table_id, player_id)


def _forget_at_table(player_id: str, change: Change) -> None:
    seating.unseat(change, player_id)
    carry_on(change)  # This may end the round, which would put them back on the scoreboard.
    seating.forget(change, player_id)
    table_players.erase(change.connection, change.state.id, player_id)


@router.post("/me/key")
async def make_key(call: Caller, request: Request) -> KeyOut:
    """A secret that stands for you on another device. It replaces your older key."""
    services, player_id = call.services, call.player.id
    await services.solves.admit(call.key)
    key = await services.writer.write(partial(players.new_key, services.database, player_id))
    site, local_only = services.address.url_to_share(request)
    url = f"{site}/#key={key}"  # A browser never sends what follows the #, so no log has it.
    qr = segno.make_qr(url, mask=2).svg_data_uri(scale=6, light="white")
    return {"key": key, "url": url, "qr": qr, "local_only": local_only}


@router.post("/tokens")
async def use_key(call: AnonymousCaller, body: Key) -> TokenOut:
    """A token for one more device, for the player whose key this is."""
    services = call.services
    await services.key_guesses.admit(call.address)
    found = await services.writer.write(partial(players.token_for_key, services.database, body.key))
    if found is None:
        raise NoPlayer(
            "This server does not know that key. It may have been replaced by a newer one. "
            "Whoever runs the server can give you another."
        )
    services.key_guesses.refund(call.address)
    player, token = found
    services.people.forget(player.id)  # The new token may have taken the place of an old one.
    services.people.keep(player, token)
    return {"token": token}


@router.post("/browser", include_in_schema=False)
async def browser_players(
    call: AnonymousCaller, body: BrowserTokens, request: Request, response: Response
) -> BrowserOut:
    """Merge a page's tokens with their copy in a cookie, and say which this server knows.

    Safari clears a page's storage after a week away, but spares a cookie that a server has set.
    The cookie is sent to this route alone and authorises nothing, so another site gains nothing by
    it. Unknown tokens are kept too, since they belong to another data folder that may come back.
    """
    offered = dict.fromkeys([*body.tokens, *request.cookies.get(_COOKIE, "").split(".")])
    tokens = [each for each in offered if _TOKEN.fullmatch(each) and each not in body.discard]
    tokens, known = tokens[:_MOST_OFFERED], {}
    if tokens:
        known = await asyncio.to_thread(players.players_with_tokens, call.services.database, tokens)
    tokens = sorted(tokens, key=lambda token: token not in known)[:MOST_BROWSER_TOKENS]
    if tokens or body.discard:
        response.set_cookie(
            _COOKIE,
            ".".join(tokens),
            max_age=_COOKIE_SECONDS if tokens else 0,
            path="/api/browser",
            secure=request.headers.get("origin", "").startswith("https:"),
            httponly=True,
            samesite="strict",
        )
    return {
        "tokens": tokens,
        "players": [
            {"token": token, "id": player.id, "name": player.name, "chips": as_number(player.chips)}
            for token, player in known.items()
        ],
    }
