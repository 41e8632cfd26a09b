"""The routes of the drills page. A drill in progress lives in the worker; each answer is stored."""

from functools import partial

from fastapi import APIRouter
from starlette.responses import Response

from upcard.store.drills import add_attempt_once
from upcard.web.http.errors import NotFound
from upcard.web.study.coach_models import DrillScoreOut, MarkedOut
from upcard.web.study.work import drilling
from upcard.web.study.workers import StudyCaller

router = APIRouter(prefix="/drills")


@router.get("")
async def scores(study: StudyCaller) -> dict[str, list[DrillScoreOut]]:
    return await study.compute(drilling.scores, study.database, study.call.player.id)


@router.post("")
async def start(study: StudyCaller, body: drilling.NewDrill) -> Response:
    player = study.call.player.id
    return await study.answer(drilling.start, body.game(), study.database, player, body)


@router.post("/{drill_id}")
async def answer(study: StudyCaller, drill_id: str, body: drilling.DrillAnswer) -> MarkedOut:
    """Mark an answer, and set the next problem. Sent again, it is not counted again."""
    services, player = study.call.services, study.call.player.id
    with study.kept_here(NotFound):
        marked, attempt = await study.compute(drilling.answer, player, drill_id, body)
    await services.writer.write(partial(add_attempt_once, services.database, player, attempt))
    return marked | {"remarks": study.remarks}
