"""The study's two workers, and the bounds on what they are given."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Annotated, TypeVar, TypeVarTuple

from fastapi import Depends, FastAPI, Request
from pydantic_core import to_json
from sqlalchemy import URL
from starlette.responses import Response

from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.game.shorthand import game_title
from upcard.web.compute.worker import Worker
from upcard.web.http.calls import Call, Caller
from upcard.web.http.errors import Busy, TooFast
from upcard.web.services import Services
from upcard.web.study.models import AboutOut
from upcard.web.wire.wording import Remarks

MOST_JOBS = 16
MOST_JOBS_EACH = 4
LONGEST_JOB = 30 * 60
"""In seconds."""
_ONE_SERVER = (
    "If this keeps happening, tell whoever runs this site that the study pages need each player "
    "to stay with one server."
)

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class StudyWorkers:
    """A click never waits behind a simulation, as short and long work have a process each."""

    def __init__(self, services: Services) -> None:
        self.short = Worker(services.limits.queued_solves, services.executor, background=True)
        # A job queues one step at a time, so jobs take turns. A step may outlive its job.
        self.long = Worker(2 * MOST_JOBS, services.executor, background=True)
        self.jobs: dict[str, str] = {}
        """Who asked for each job in progress."""

    @contextmanager
    def job_for(self, caller: str) -> Iterator[str]:
        """Count a long job against the limits while it runs. Yields the job's key."""
        if list(self.jobs.values()).count(caller) >= MOST_JOBS_EACH:
            raise TooFast(
                f"You have {MOST_JOBS_EACH} simulations or reviews running. Cancel one, or wait."
            )
        if len(self.jobs) >= MOST_JOBS:
            raise Busy("The server has too many simulations and reviews running. Try again soon.")
        key = secrets.token_hex(8)
        self.jobs[key] = caller
        try:
            yield key
        finally:
            del self.jobs[key]


@asynccontextmanager
async def running_workers(app: FastAPI) -> AsyncIterator[None]:
    app.state.study_workers = workers = StudyWorkers(app.state.services)
    try:
        yield
    finally:
        both = (workers.short, workers.long)
        await asyncio.gather(*(asyncio.to_thread(each.close) for each in both))


@dataclass(frozen=True)
class StudyCall:
    """A request to a study route, with the remarks that have been made in answering it."""

    request: Request
    call: Call
    remarks: list[str]

    @property
    def workers(self) -> StudyWorkers:
        workers: StudyWorkers = self.request.app.state.study_workers
        return workers

    async def compute(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """Run a function in the worker for short work, and return its result."""
        await self.call.services.solves.admit(self.call.key)
        return await self.workers.short.run(function, *arguments)

    async def answer(
        self,
        function: Callable[[Rules, *_Arguments], Mapping[str, object]],
        rules: Rules,
        *arguments: *_Arguments,
    ) -> Response:
        """Respond with a function's result for a game, with that game and the remarks added."""
        result = await self.compute(function, rules, *arguments)
        about = AboutOut(game=game_title(rules), remarks=self.remarks)
        return Response(to_json({**result, **about}), media_type="application/json")

    @contextmanager
    def kept_here(self, gone: type[UpcardError]) -> Iterator[None]:
        """Use something in this server's memory. If it is `gone`, another server may have it."""
        try:
            yield
        except gone as error:
            if self.call.services.database.is_sqlite:
                raise
            raise gone(f"{error} {_ONE_SERVER}") from None

    @property
    def database(self) -> URL:
        """Where a worker reads history for itself: decoding it here would hold up the tables."""
        database = self.call.services.database
        if database.is_sqlite and database.file is None:
            raise UpcardError("This server keeps no history of play. Tell whoever runs it.")
        return database.engine.url


async def _study_call(request: Request, call: Caller, remarks: Remarks) -> StudyCall:
    return StudyCall(request, call, remarks)


StudyCaller = Annotated[StudyCall, Depends(_study_call)]
