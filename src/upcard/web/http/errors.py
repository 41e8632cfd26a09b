"""Refusals, as the network gets them: a status, a stable code and a message for people."""

import logging
from typing import Any, NamedTuple

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response
from typing_extensions import TypedDict

from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.store.errors import NoSuchPlayer, StoreError, Unconfirmed
from upcard.table.errors import ClosedPrompt, NoSuchChallenge, NoSuchTable, NotAllowed, NotNow
from upcard.web.wire.wording import worded

log = logging.getLogger("upcard")
NO_MORE_CONNECTIONS = "This server has all the connections that it can hold. Try again later."


class NoPlayer(UpcardError):
    code = "no-player"


class NotFound(UpcardError):
    code = "not-found"


class TooLarge(UpcardError):
    code = "too-large"


class TooFast(UpcardError):
    code = "too-fast"


class Busy(UpcardError):
    code = "busy"


_STATUS: dict[type[UpcardError], int] = {
    NoPlayer: 401,
    NoSuchPlayer: 401,
    NotAllowed: 403,
    NoSuchTable: 404,
    NoSuchChallenge: 404,
    NotFound: 404,
    ClosedPrompt: 409,
    NotNow: 409,
    TooLarge: 413,
    TooFast: 429,
    Busy: 503,
    StoreError: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
_NOT_JSON = 'The body must be a JSON object, such as {"name": "Ann"}.'
_NOT_STORED = "The server cannot use its storage, so nothing changed. Tell whoever runs it."
_UNCONFIRMED = (
    "The server lost touch with its storage, and cannot tell whether that was saved. "
    "Look at how things stand before you try again."
)


class Error(TypedDict):
    """A refusal. Nothing has changed, unless its message says that this is not known."""

    error: str
    message: str


class ErrorReply(NamedTuple):
    status: int
    body: Error

    def response(self) -> Response:
        headers = _HEADERS.get(self.status)
        return Response(to_json(self.body), self.status, headers, "application/json")


def refusal(error: UpcardError, connection: HTTPConnection | None = None) -> ErrorReply:
    """The answer to an error, in a page's words if `connection` comes from a page."""
    status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 400)
    message = str(error) if connection is None else worded(connection, str(error))
    if isinstance(error, StoreError):
        # The cause names the host's files, so it is for the host alone.
        log.error("%s", error)
        message = _UNCONFIRMED if isinstance(error, Unconfirmed) else _NOT_STORED
    return ErrorReply(status, {"error": error.code, "message": message})


def answer_errors(app: FastAPI) -> None:
    """Have every route refuse in the same form. A route need only raise `UpcardError`."""

    @app.exception_handler(UpcardError)
    async def ours(request: Request, error: UpcardError) -> Response:
        return refusal(error, request).response()

    @app.exception_handler(RequestValidationError)
    async def misshapen(_: Request, error: RequestValidationError) -> Response:
        return refusal(UpcardError(_in_words(error.errors()[0]))).response()

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 400:
            return refusal(UpcardError(_NOT_JSON)).response()
        asked = f"{request.method} {quote(request.scope['path'])}"
        message = f"There is no {asked} here. /openapi.json lists what there is."
        response = ErrorReply(
            error.status_code, {"error": "not-found", "message": message}
        ).response()
        response.headers.update(error.headers or {})
        return response


def _in_words(problem: dict[str, Any]) -> str:
    """One of pydantic's complaints."""
    name = quote(".".join(map(str, problem["loc"][1:])))
    if problem["type"] == "json_invalid" or len(problem["loc"]) < 2:
        return _NOT_JSON
    if problem["type"] == "missing":
        return f"{name} is missing. Add it."
    if problem["type"] == "extra_forbidden":
        return f"{name} is not a field of this request. Check its spelling, or leave it out."
    return f"{name} is wrong. {problem['msg']}."
