"""The queue in which the server's writes wait. Those that wait together are stored together."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from upcard.store.database import Database
from upcard.store.errors import Outage, StoreError, Unconfirmed
from upcard.web.http.errors import Busy

_Result = TypeVar("_Result")
_GATHERING_SECONDS = 0.02


class _Job(NamedTuple):
    write: Any
    then: Callable[[Any], None] | None
    done: asyncio.Future[Any]


class Writer:
    """Commits up to 32 writes at once, as a disk takes as long to confirm one as many."""

    most_together = 32

    def __init__(self, database: Database, most_queued: int) -> None:
        self._database, self._most_queued = database, most_queued
        self.on_failure: Callable[[StoreError], None] = lambda _: None
        """Called when a whole commit fails, before any of its callers is told."""
        self._thread = ThreadPoolExecutor(1, "upcard-writer")
        self._queue: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._expected, self._gathered = 0, asyncio.Event()

    async def write(
        self, job: Callable[[], _Result], then: Callable[[_Result], None] | None = None
    ) -> _Result:
        """Run `job`, which uses `Database.writing`, off the event loop. Returns once it is stored.

        `then` is called with each stored result in the order of storing, even if the caller left.
        """
        result: _Result = await self._join(job, then)
        return result

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    def _join(self, job: object, then: Callable[[Any], None] | None) -> asyncio.Future[Any]:
        if len(self._queue) >= self._most_queued:
            raise Busy("The server is too busy to store this. Try again in a moment.")
        done = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(job, then, done))
        if len(self._queue) >= self._expected:
            self._gathered.set()
        self._draining = self._draining or asyncio.create_task(self._drain())
        return done

    def _store(self, jobs: Sequence[Any]) -> list[Any]:
        """Each job's result or error. This runs in the writer's thread."""
        return self._database.write_together(jobs)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            count, began = min(len(self._queue), self.most_together), loop.time()
            jobs = [self._queue.popleft() for _ in range(count)]
            writes = [job.write for job in jobs]
            try:
                results = await loop.run_in_executor(self._thread, self._store, writes)
            except Exception as error:
                results = [error] * len(jobs)
                if isinstance(error, StoreError):
                    self._refuse_waiting(error)
                    self.on_failure(error)
            for job, result in zip(jobs, results, strict=True):
                _finish(job, result)
            self._expected = max(count, self._expected - 1)
            await self._gather(began + _GATHERING_SECONDS)
        self._draining = None

    async def _gather(self, deadline: float) -> None:
        """Wait briefly for a group as large as the recent ones, as a commit also costs CPU."""
        if max(1, len(self._queue)) < self._expected:
            self._gathered.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._gathered.wait()

    def _refuse_waiting(self, error: StoreError) -> None:
        """Each group would otherwise wait out a deadline of its own, one after another."""
        untried = Outage(str(error)) if isinstance(error, Unconfirmed) else error
        while self._queue:
            _finish(self._queue.popleft(), untried)


def _finish(job: _Job, result: object) -> None:
    try:
        if job.then and not isinstance(result, Exception):
            job.then(result)
    except Exception as error:  # A fault at one table must not stop the queue.
        result = error
    if job.done.cancelled():
        return
    if isinstance(result, Exception):
        job.done.set_exception(result)
    else:
        job.done.set_result(result)
