"""What a route is given: the caller, known and rate-limited, and a body that is checked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, TypeVarTuple

from fastapi import Depends, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection
from starlette.responses import Response

from upcard.store.players import StoredPlayer
from upcard.web.http.errors import NoPlayer
from upcard.web.live.room import Room
from upcard.web.services import Services

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_NEEDS_TOKEN = "This needs a player. Send 'Authorization: Bearer TOKEN', from taking a seat."


class Body(BaseModel):
    """A request's JSON. A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


RulesField = Annotated[
    Any, Field(description="A preset, shorthand, or an object of options.", examples=["classic"])
]
"""For `game.load.parse_rules`, which says better than pydantic what is wrong."""


@dataclass(frozen=True)
class Call:
    services: Services
    address: str
    token: str | None
    viewer: StoredPlayer | None
    fresh: bool = True
    """Whether the viewer and the room must show all that other servers have stored."""

    @property
    def player(self) -> StoredPlayer:
        """The viewer, of a route that is not for spectators."""
        if self.viewer is None:
            raise NoPlayer(_NEEDS_TOKEN)
        return self.viewer

    @property
    def key(self) -> str:
        """Whom a `RateLimit` should count this against."""
        return self.viewer.id if self.viewer else self.address

    async def room(self, table_id: str) -> Room:
        room = await self.services.rooms.open(table_id, fresh=self.fresh)
        await self.services.check_viewer(room, self.viewer)
        room.audience.hear(self.viewer)
        return room

    def view(self, room: Room) -> Response:
        return Response(room.view_json(self.viewer), media_type="application/json")

    async def solve(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """Run a quick solve in the worker."""
        await self.services.solves.admit(self.key)
        return await self.services.worker.run(function, *arguments)


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class _Bearer(SecurityBase):
    model = HTTPBearer(description="The token given on taking a seat. Spectators send none.")
    scheme_name = "token"

    def __init__(self, *, fresh: bool = True) -> None:
        self._fresh = fresh

    async def __call__(self, request: Request) -> Call:
        services, address = services_of(request), address_of(request)
        scheme, _, rest = request.headers.get("authorization", "").partition(" ")
        # Another scheme, such as Basic, is meant for a proxy in front of us.
        token = rest.strip() if scheme.lower() == "bearer" else None
        viewer = await services.admit(token, address, fresh=self._fresh)
        return Call(services, address, token, viewer, self._fresh)


async def _without_token(request: Request) -> Call:
    services, address = services_of(request), address_of(request)
    return Call(services, address, None, await services.admit(None, address))


Caller = Annotated[Call, Depends(_Bearer())]
Answerer = Annotated[Call, Depends(_Bearer(fresh=False))]
"""For an answer, which is checked against the table as stored, and so need not read it first."""
AnonymousCaller = Annotated[Call, Depends(_without_token)]
"""For a route that ignores any token, so that an unknown one is not in its way."""
