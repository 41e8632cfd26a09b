"""The routes of the analysis page."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import Response

from upcard.game.load import parse_game, parse_rules
from upcard.game.rules import options_of
from upcard.game.shorthand import game_title
from upcard.web.http.calls import Body, Caller, RulesField
from upcard.web.study.bodies import (
    ChartTable,
    FileName,
    GameBody,
    Text,
    read_table,
)
from upcard.web.study.menus import menus_out
from upcard.web.study.models import MenusOut, ReadChartOut, ReadIndicesOut, TypedGameOut
from upcard.web.study.progress import Progress
from upcard.web.study.work import charts, comparing, hands, simulating
from upcard.web.study.workers import StudyCaller

router = APIRouter()
_MEDIA = {"csv": "text/csv", "pdf": "application/pdf"}


class GameText(Body):
    text: Text


class ChartBody(GameBody):
    chart: ChartTable | None = None


class TwoGames(GameBody):
    other: RulesField


@router.get("/menus")
async def menus(call: Caller) -> MenusOut:
    return menus_out(call.services.limits)


@router.post("/typed-game")
async def typed_game(study: StudyCaller, body: GameText) -> TypedGameOut:
    """The options of a game as players write it."""
    rules = parse_game(body.text)
    return {"options": options_of(rules), "game": game_title(rules), "remarks": study.remarks}


@router.post("/game")
async def game(study: StudyCaller, body: ChartBody) -> Response:
    """The edge and the basic chart, and what the player's own chart costs."""
    return await study.answer(charts.priced, body.game(), body.chart)


@router.post("/cells/{row}/{up}")
async def cell(study: StudyCaller, body: GameBody, row: str, up: str) -> Response:
    return await study.answer(hands.cell, body.game(), row, up)


@router.post("/hand")
async def hand(study: StudyCaller, body: hands.OneHand) -> Response:
    return await study.answer(hands.hand, body.game(), body)


@router.post("/effects")
async def effects(study: StudyCaller, body: GameBody) -> Response:
    return await study.answer(comparing.effects, body.game())


@router.post("/comparison")
async def comparison(study: StudyCaller, body: TwoGames) -> Response:
    return await study.answer(comparing.side_by_side, body.game(), parse_rules(body.other))


@router.post("/chart.{kind}")
async def download(study: StudyCaller, body: ChartBody, kind: Literal["csv", "pdf"]) -> Response:
    chart = None if body.chart is None else read_table(body.chart)
    content = await study.compute(charts.as_file, body.game(), chart, kind)
    return Response(content, media_type=_MEDIA[kind])


@router.post("/files/chart")
async def upload_chart(study: StudyCaller, request: Request, name: FileName) -> ReadChartOut:
    chart = await study.compute(charts.chart_in, await request.body(), name)
    return {"chart": chart, "remarks": study.remarks}


@router.post("/files/indices")
async def upload_indices(study: StudyCaller, request: Request, name: FileName) -> ReadIndicesOut:
    text, plays = await study.compute(charts.indices_in, await request.body(), name)
    return {"text": text, "plays": plays, "remarks": study.remarks}


@router.post("/simulation")
async def simulation(study: StudyCaller, body: simulating.SimulationBody) -> Response:
    return Progress(study, partial(simulating.steps, body))
