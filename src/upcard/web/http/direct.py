"""The kind of route that answers take. FastAPI's general way would cost a fifth of their CPU."""

import json
from collections.abc import Callable
from typing import Any, get_type_hints

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from upcard.web.http.calls import Body


class DirectRoute(APIRoute):
    """A route that FastAPI finds and documents, but whose endpoint is called directly.

    The endpoint takes one dependency as `call`, its path's texts, and a `Body` as `body`, and
    returns a `Response`. Add the route to the application itself: a router would rebuild it.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        [caller] = self.dependant.dependencies
        assert caller.call
        self._caller = caller.call
        self._model: type[Body] = get_type_hints(endpoint)["body"]
        self.app = self._serve

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        call, body = await self._caller(request), self._checked(await request.body())
        response = await self.endpoint(call=call, body=body, **request.path_params)
        await response(scope, receive, send)

    def _checked(self, text: bytes) -> Body:
        """The body, or the error that FastAPI would raise for it."""
        try:
            return self._model.model_validate(json.loads(text))
        except ValidationError as error:
            problems = [{**each, "loc": ("body", *each["loc"])} for each in error.errors()]
            raise RequestValidationError(problems) from None
        except (ValueError, RecursionError):
            raise HTTPException(400) from None
