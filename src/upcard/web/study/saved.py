"""The routes of a player's games, charts and plans. Each answers with all that is then saved."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from upcard.game.errors import UpcardError
from upcard.game.load import parse_rules
from upcard.game.remarks import collected
from upcard.game.rules import options_of
from upcard.game.shorthand import describe_game
from upcard.game.text import quote
from upcard.store.database import Database
from upcard.store.saved import SavedItem, SavedItems, SavedKind, items_of
from upcard.strategy.codes import parse_code
from upcard.web.http.calls import Body, Call, Caller
from upcard.web.study.bodies import ALL_ROWS, ChartTable, Text, read_table
from upcard.web.study.plans import PlanBody
from upcard.web.study.workers import StudyCaller

router = APIRouter(prefix="/saved")
# No name that was saved holds a control character, and a database may refuse to look for one.
ItemName = Annotated[Text, Field(pattern=r"^\P{Cc}*$")]


class NamedItem(Body):
    name: ItemName


class NewItem(Body):
    name: Text
    replace: bool = False
    """Whether an item that has this name gives way. Otherwise the new name gains a number."""

    @property
    def save(self) -> Callable[..., str]:
        return SavedItems.replace if self.replace else SavedItems.add


class NewGame(NewItem):
    content: dict[str, Any]


class NewChart(NewItem):
    content: ChartTable


class NewPlan(NewItem):
    content: PlanBody


class NewName(NamedItem):
    new_name: Text


class CellEdit(NamedItem):
    row: Text
    up: Text
    code: Text


class SavedGameOut(TypedDict):
    name: str
    options: dict[str, Any]
    description: str


class SavedChartOut(TypedDict):
    name: str
    table: ChartTable


class SavedPlanOut(TypedDict):
    name: str
    plan: PlanBody
    description: str


class DeletedOut(TypedDict):
    game: list[str]
    chart: list[str]
    plan: list[str]


class SavedOut(TypedDict):
    """All that a player has saved. After a change, `name` is what its item is now called."""

    games: list[SavedGameOut]
    charts: list[SavedChartOut]
    plans: list[SavedPlanOut]
    deleted: DeletedOut
    name: str | None


@router.get("")
async def saved(call: Caller) -> SavedOut:
    return await asyncio.to_thread(_saved_out, call.services.database, call.player.id, None)


@router.post("/game")
async def save_game(call: Caller, body: NewGame) -> SavedOut:
    with collected():  # The page made its remarks when the game was chosen.
        options = options_of(parse_rules(body.content))
    return await _change(call, "game", body.save, body.name, options)


@router.post("/chart")
async def save_chart(call: Caller, body: NewChart) -> SavedOut:
    return await _change(call, "chart", body.save, body.name, read_table(body.content).table())


@router.post("/plan")
async def save_plan(study: StudyCaller, body: NewPlan) -> SavedOut:
    options = options_of(body.content.game())
    await study.compute(body.content.check)
    content = body.content.model_dump(exclude_defaults=True) | {"rules": options}
    return await _change(study.call, "plan", body.save, body.name, content)


@router.post("/chart/edit")
async def edit_cell(call: Caller, body: CellEdit) -> SavedOut:
    code, row = parse_code(body.code), ALL_ROWS.get(body.row)
    if row is None or not code.fits(row):
        raise UpcardError(f"{quote(body.row)} cannot hold {quote(code)}. Choose another play.")
    return await _change(call, "chart", SavedItems.edit, body.name, body.row, {body.up: str(code)})


@router.post("/{kind}/rename")
async def rename(call: Caller, kind: SavedKind, body: NewName) -> SavedOut:
    return await _change(call, kind, SavedItems.rename, body.name, body.new_name)


@router.post("/{kind}/delete")
async def delete(call: Caller, kind: SavedKind, body: NamedItem) -> SavedOut:
    return await _change(call, kind, SavedItems.delete, body.name)


@router.post("/{kind}/restore")
async def restore(call: Caller, kind: SavedKind, body: NamedItem) -> SavedOut:
    return await _change(call, kind, SavedItems.restore, body.name)


async def _change(
    call: Call, kind: SavedKind, change: Callable[..., str], *arguments: object
) -> SavedOut:
    services, player = call.services, call.player.id
    await services.solves.admit(call.key)
    items = SavedItems(services.database, player, kind)
    name = await services.writer.write(partial(change, items, *arguments))
    return await asyncio.to_thread(_saved_out, services.database, player, name)


def _saved_out(database: Database, player: str, changed: str | None) -> SavedOut:
    items = items_of(database, player)
    kept = sorted((item for item in items if not item.deleted), key=lambda item: item.name.lower())
    deleted = [item for item in items if item.deleted]
    return {
        "games": [_game_out(item) for item in kept if item.kind == "game"],
        "charts": [
            {"name": item.name, "table": dict(item.content)}
            for item in kept
            if item.kind == "chart"
        ],
        "plans": [_plan_out(item) for item in kept if item.kind == "plan"],
        "deleted": {
            "game": [item.name for item in deleted if item.kind == "game"],
            "chart": [item.name for item in deleted if item.kind == "chart"],
            "plan": [item.name for item in deleted if item.kind == "plan"],
        },
        "name": changed,
    }


def _plan_out(item: SavedItem) -> SavedPlanOut:
    plan = PlanBody.model_validate(item.content)
    with collected():
        rules = plan.game()
    words = describe_game(rules)
    if bets := [step.chips for step in plan.strategy.bets or () if step.chips]:
        words = f"Your bets are {min(bets):,} to {max(bets):,}. The game is {words}."
    plan.rules = options_of(rules)
    return {"name": item.name, "plan": plan, "description": words}


def _game_out(item: SavedItem) -> SavedGameOut:
    with collected():
        rules = parse_rules(item.content)
    return {"name": item.name, "options": options_of(rules), "description": describe_game(rules)}
