"""Making and listing tables, coming and going, and what the host may do."""

import asyncio
import io
from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import Field
from pydantic_core import to_json
from starlette.responses import Response
from typing_extensions import TypedDict

from upcard.coach.formatting import game_words
from upcard.game.errors import UpcardError
from upcard.game.load import parse_rules
from upcard.game.rules import Rules
from upcard.store.players import StoredPlayer, new_online_player
from upcard.table import listing, seating
from upcard.table.change import Change
from upcard.table.duplicate import Duplicate
from upcard.table.formats import Practice
from upcard.table.state import Settings
from upcard.table.table import Update
from upcard.web.compute import advising
from upcard.web.http.calls import Body, Call, Caller, RulesField
from upcard.web.live.room import Room
from upcard.web.routes.tournaments import Stage, TournamentTerms, stage_of
from upcard.web.study.plans import saved_plan
from upcard.web.wire.view import ViewOut
from upcard.web.wire.wording import Remarks

router = APIRouter(prefix="/api/tables", tags=["Tables"])
_USUAL = Settings()


class PracticeTerms(Body):
    """A table for you alone, with chips of its own. You are seated for each of the plan's hands."""

    plan: Annotated[str | None, Field(description="A saved plan's name.", max_length=200)] = None
    bankroll: Annotated[
        int | None, Field(description="By default the plan's, or else 100 of its top bets.")
    ] = None


class NewTable(Body):
    rules: RulesField = "classic"
    timer: Annotated[int, Field(description="Seconds to answer, with company.")] = _USUAL.timer
    hints: bool = _USUAL.hints
    practice: PracticeTerms | None = None
    tournament: TournamentTerms | None = None


class WhichSeat(Body):
    seat: Annotated[int | None, Field(description="By default, the lowest that is free.")] = None


class Sitting(WhichSeat):
    name: Annotated[str | None, Field(description="Needed only without a token.")] = None
    near: Annotated[
        int | None, Field(description="Without `seat`: take the free seat closest to this one.")
    ] = None


class NewSettings(Body):
    timer: int | None = None
    hints: bool | None = None
    paused: bool | None = None
    chat: bool | None = None


class NewHost(Body):
    player: Annotated[str, Field(description="The id of a seated person.")]


class TableOut(TypedDict):
    """The table's page is /t/ID."""

    id: str
    remarks: list[str]


class ListedTableOut(TypedDict):
    """`players` names the other people who have sat there. `at` is when it last changed."""

    id: str
    rules: str
    players: list[str]
    at: float
    host: bool
    seated: bool
    staked: bool
    practice: bool
    tournament: Stage | None


class TableListOut(TypedDict):
    tables: list[ListedTableOut]


class SeatedOut(TypedDict):
    token: str
    view: ViewOut


class InvitationOut(TypedDict):
    """`local_only` says that no other computer can open `url`."""

    url: str
    local_only: bool


@router.post("")
async def make_table(call: Caller, remarks: Remarks, body: NewTable | None = None) -> TableOut:
    """Make an unlisted table. Its host is you or, without a token, the first to sit."""
    body = body or NewTable()
    rules, settings = parse_rules(body.rules), Settings(body.timer, body.hints)
    if body.practice and body.tournament:
        raise UpcardError("A table is for practice or for a tournament. Ask for one of them.")
    await call.services.new_tables.admit(call.address)
    host = call.viewer.id if call.viewer else None
    if body.practice:
        table_id = await _practice_table(call, rules, settings, body.practice)
    elif body.tournament:
        rules, tournament = body.tournament.planned(rules)
        table_id = await call.services.rooms.create(rules, host, settings, tournament)
    else:
        table_id = await call.services.rooms.create(rules, host, settings)
    return {"id": table_id, "remarks": remarks}


async def _practice_table(
    call: Call, rules: Rules, settings: Settings, terms: PracticeTerms
) -> str:
    player, rooms = call.player, call.services.rooms
    own, chips = advising.StrategyText(), terms.bankroll
    if terms.plan:
        plan = await asyncio.to_thread(saved_plan, call.services.database, player.id, terms.plan)
        own = advising.StrategyText(plan=plan.model_dump_json())
        chips = round(plan.bankroll) if chips is None and plan.bankroll else chips
    bankroll, spots = await call.solve(advising.practice_needs, rules, own, chips)
    table_id = await rooms.create(rules, player.id, settings, Practice(bankroll))
    await rooms.apply(await call.room(table_id), _sit_in_the_middle, player, spots)
    return table_id


def _sit_in_the_middle(change: Change, player: StoredPlayer, spots: int) -> None:
    seats = change.state.rules.seats
    for _ in range(min(spots, seats)):
        seating.sit(change, player, near=(seats + 1) // 2)


@router.get("")
async def list_tables(call: Caller) -> TableListOut:
    """The tables that you made or sat at: first those with your chips, then those with company."""
    await call.services.solves.admit(call.player.id)
    listed = await asyncio.to_thread(listing.tables_of, call.services.database, call.player.id)
    return {
        "tables": [
            {
                "id": table.id,
                "rules": game_words(table.rules),
                "players": table.company,
                "at": table.changed_at,
                "host": table.is_host,
                "seated": table.is_seated,
                "staked": table.has_stake,
                "practice": isinstance(table.format, Practice),
                "tournament": stage_of(table.format),
            }
            for table in listed
        ]
    }


@router.post("/{table_id}/seats", response_model=SeatedOut)
async def sit(call: Caller, table_id: str, body: Sitting | None = None) -> Response:
    """Take a seat, as a new player unless you send a token. Name a `seat` to take a second."""
    body, room = body or Sitting(), await call.room(table_id)
    player, token = call.viewer, call.token
    if player:
        await call.services.rooms.apply(room, _sit_once, player, body)
    else:
        player, token = await _seat_newcomer(call, room, body)
    seated = b'{"token":%s,"view":%s}' % (to_json(token), room.view_json(player))
    return Response(seated, media_type="application/json")


def _sit_once(change: Change, player: StoredPlayer, body: Sitting) -> None:
    if body.seat is not None or not change.state.seats_of(player.id):
        seating.sit(change, player, body.seat, near=body.near)


async def _seat_newcomer(call: Call, room: Room, body: Sitting) -> tuple[StoredPlayer, str]:
    """One write makes the player and seats them, so a full table leaves no player behind."""
    if (name := body.name) is None:
        raise UpcardError('A new player needs a name. Send one, such as {"name": "Ann"}.')
    services, made = call.services, list[tuple[StoredPlayer, str]]()

    def job() -> Update:
        made.append(new_online_player(services.database, name))
        return room.table.apply(seating.sit, made[0][0], body.seat, near=body.near)

    await services.new_players.admit(call.address)
    await services.rooms.write(room, job)
    player, token = made[0]
    services.people.keep(player, token)
    room.audience.hear(player)
    return player, token


@router.delete("/{table_id}/seats", response_model=ViewOut)
async def leave(call: Caller, table_id: str) -> Response:
    """Give up all your seats. An undealt bet comes back; a dealt hand stands, and is paid."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, seating.leave, call.player.id)
    return call.view(room)


@router.delete("/{table_id}/seats/{seat}", response_model=ViewOut)
async def free_seat(call: Caller, table_id: str, seat: int) -> Response:
    """Give up one of your seats or, as the host, remove whoever has it."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, _free_seat, call.player.id, seat)
    return call.view(room)


def _free_seat(change: Change, player: str, seat: int) -> None:
    occupant = change.state.occupant_at(seat)
    (seating.remove if occupant and occupant.who.id != player else seating.leave)(
        change, player, seat
    )


@router.delete("/{table_id}/removed/{player}", response_model=ViewOut)
async def readmit(call: Caller, table_id: str, player: str) -> Response:
    """As the host, let someone who was removed sit and chat again."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, seating.readmit, call.player.id, player)
    return call.view(room)


@router.post("/{table_id}/host", response_model=ViewOut)
async def hand_over(call: Caller, table_id: str, body: NewHost) -> Response:
    """As the host, make another seated person the host."""
    room = await call.room(table_id)
    await call.services.rooms.apply(room, seating.hand_over, call.player.id, body.player)
    return call.view(room)


@router.post("/{table_id}/bots", response_model=ViewOut)
async def add_bot(call: Caller, table_id: str, body: WhichSeat | None = None) -> Response:
    """As the host, seat a bot that plays basic strategy."""
    room = await call.room(table_id)
    if call.player.id == room.view.host:
        await call.services.rooms.teach_bots(room)
    await call.services.rooms.apply(
        room, seating.add_bot, call.player.id, (body or WhichSeat()).seat
    )
    return call.view(room)


@router.patch("/{table_id}/settings", response_model=ViewOut)
async def change_settings(call: Caller, table_id: str, body: NewSettings) -> Response:
    """As the host, set the timer, allow or forbid hints and chat, or pause."""
    room, host = await call.room(table_id), call.player.id

    def configure(change: Change) -> None:
        changed = change.state.settings._replace(**body.model_dump(exclude_none=True))
        seating.configure(change, host, changed)

    await call.services.rooms.apply(room, configure)
    return call.view(room)


@router.get("/{table_id}/invitation")
async def invitation(call: Caller, table_id: str, request: Request) -> InvitationOut:
    """The link to send to friends."""
    room = await call.room(table_id)
    site, local_only = call.services.address.url_to_share(request)
    format = room.view.format
    page = f"c/{format.challenge}" if isinstance(format, Duplicate) else f"t/{room.table.id}"
    return {"url": f"{site}/{page}", "local_only": local_only}


@router.get("/{table_id}/qr.svg", response_class=Response)
async def qr_code(call: Caller, table_id: str, request: Request) -> Response:
    """The link to send to friends, as a QR code in SVG."""
    url, image = (await invitation(call, table_id, request))["url"], io.BytesIO()
    await call.services.solves.admit(call.key)
    segno.make_qr(url, mask=2).save(image, kind="svg", scale=6, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")
