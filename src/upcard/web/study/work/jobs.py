"""Long jobs, kept in the worker between their steps, so that the server handles nothing large."""

import time
from collections.abc import Callable, Collection, Generator, Iterator
from concurrent.futures import CancelledError, Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from pydantic_core import to_json

from upcard.game.errors import UpcardError
from upcard.game.remarks import listening, remark
from upcard.web.http.errors import Busy

STEP_SECONDS = 0.2
MOST_ROUNDS = 10**9

Steps = Iterator[dict[str, Any]]
"""A long job. It yields its news after each `STEP_SECONDS` of work, or thereabouts."""

_jobs: dict[str, Steps] = {}
_Result = TypeVar("_Result")


def read_page_rounds(text: str) -> int:
    from upcard.simulator.limits import read_rounds

    if (rounds := read_rounds(text)) > MOST_ROUNDS:
        raise UpcardError(f"This page plays at most {MOST_ROUNDS:,} rounds. Ask for fewer.")
    return rounds


def begin(key: str, job: Callable[[], Steps], wanted: Collection[str]) -> bytes | None:
    """Take a job's first step. Any job that is no longer `wanted` is dropped."""
    for abandoned in _jobs.keys() - wanted:
        del _jobs[abandoned]
    _jobs[key] = job()
    return advance(key)


def drop(key: str) -> None:
    """End a job early, and any threads that it has."""
    _jobs.pop(key, None)


def advance(key: str) -> bytes | None:
    """A job's next news, as a line of JSON. None once it has ended."""
    if key not in _jobs:
        raise Busy("The solver stopped, and is starting afresh. Try again.")
    news = next(_jobs[key], None)
    if news is None:
        del _jobs[key]
        return None
    return to_json(news) + b"\n"


def in_steps(function: Callable[..., _Result]) -> Generator[dict[str, Any], None, _Result]:
    """Yields a step's news as `function(progress=...)` works, and returns its result.

    The function runs on a thread that waits between steps, and ends if the job is dropped.
    """
    news: SimpleQueue[dict[str, Any] | str | None] = SimpleQueue()
    go_on: SimpleQueue[bool] = SimpleQueue()
    result: Future[_Result] = Future()
    due = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal due
        # A step with all done would tell the page that the whole job has ended.
        if done < total and time.monotonic() >= due:
            news.put({"stage": stage, "done": done, "total": total, "result": None})
            if not go_on.get():
                raise CancelledError
            due = time.monotonic() + STEP_SECONDS

    def work() -> None:
        try:
            with listening(news.put):
                result.set_result(function(progress=progress))
        except Exception as error:
            result.set_exception(error)
        finally:
            news.put(None)

    Thread(target=work, name="upcard-job", daemon=True).start()
    try:
        while (heard := news.get()) is not None:
            if isinstance(heard, str):
                remark(heard)
            else:
                yield heard
                go_on.put(True)
    finally:
        go_on.put(False)
    return result.result()
