"""The routes of the drills page. A drill in progress lives in the worker; each answer is stored."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from upcard.coach.drills.problem import Topic
from upcard.store.drills import add_attempt_once
from upcard.web.http.calls import Body
from upcard.web.http.errors import NotFound
from upcard.web.study.bodies import GameBody, StrategyBody, Text
from upcard.web.study.models import DrillScoreOut, MarkedOut
from upcard.web.study.work import drilling
from upcard.web.study.workers import StudyCaller

router = APIRouter(prefix="/drills")


class NewDrill(GameBody):
    topic: Annotated[Topic, Field(strict=False)]
    strategy: StrategyBody = StrategyBody()
    pace: float = 1


class DrillAnswer(Body):
    problem: int
    answer: Text
    seconds: Annotated[float, Field(allow_inf_nan=False)]


@router.get("")
async def scores(study: StudyCaller) -> dict[str, list[DrillScoreOut]]:
    return await study.compute(drilling.scores, study.database, study.call.player.id)


@router.post("")
async def start(study: StudyCaller, body: NewDrill) -> Response:
    terms = drilling.DrillTerms(body.topic, body.strategy, body.pace)
    player = study.call.player.id
    return await study.answer(drilling.start, body.game(), study.database, player, terms)


@router.post("/{drill_id}")
async def answer(study: StudyCaller, drill_id: str, body: DrillAnswer) -> MarkedOut:
    """Mark an answer, and set the next problem. Sent again, it is not counted again."""
    services, player = study.call.services, study.call.player.id
    given = drilling.GivenAnswer(body.problem, body.answer, body.seconds)
    with study.kept_here(NotFound):
        marked, attempt = await study.compute(drilling.answer, player, drill_id, given)
    await services.writer.write(partial(add_attempt_once, services.database, player, attempt))
    return marked | {"remarks": study.remarks}
