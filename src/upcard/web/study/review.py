"""The routes of the review page."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from upcard.web.study.bodies import FileName
from upcard.web.study.progress import Progress
from upcard.web.study.work import reviewing
from upcard.web.study.workers import StudyCaller

router = APIRouter()
Pace = Annotated[int, Query(ge=1, le=10_000)]


@router.post("/review")
async def own_rounds(
    study: StudyCaller,
    last: Annotated[int, Query(ge=1, le=reviewing.MOST_ROUNDS)],
    rounds_per_hour: Pace = 100,
) -> Response:
    player = study.call.player.id
    return Progress(study, partial(reviewing.stored, study.database, player, last, rounds_per_hour))


@router.post("/files/review")
async def file_rounds(
    study: StudyCaller, request: Request, name: FileName, rounds_per_hour: Pace = 100
) -> Response:
    return Progress(study, partial(reviewing.uploaded, await request.body(), name, rounds_per_hour))
