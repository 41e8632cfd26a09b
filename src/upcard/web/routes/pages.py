"""The pages, their files, and the health route."""

import mimetypes
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from typing_extensions import TypedDict

from upcard.web.http.calls import Caller

router = APIRouter()
# Windows may have these as text/plain, which a browser refuses to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")
files = StaticFiles(directory=Path(__file__).parents[1] / "static", check_dir=False)
_PAGE = ["GET", "HEAD"]


class HealthOut(TypedDict):
    """`tables` counts those in memory."""

    status: Literal["ok"]
    tables: int
    sockets: int


@router.api_route("/", methods=_PAGE, include_in_schema=False)
async def lobby(request: Request) -> Response:
    return await files.get_response("index.html", request.scope)


@router.api_route("/t/{table_id}", methods=_PAGE, include_in_schema=False)
async def table(request: Request) -> Response:
    return await files.get_response("table.html", request.scope)


@router.api_route("/c/{challenge_id}", methods=_PAGE, include_in_schema=False)
async def challenge(request: Request) -> Response:
    return await files.get_response("challenge.html", request.scope)


@router.api_route("/study", methods=_PAGE, include_in_schema=False)
@router.api_route("/study/{name}", methods=_PAGE, include_in_schema=False)
async def study(request: Request) -> Response:
    name = request.path_params.get("name", "index")
    return await files.get_response(f"study/{name}.html", request.scope)


@router.api_route("/favicon.ico", methods=_PAGE, include_in_schema=False)
async def icon(request: Request) -> Response:
    """A browser asks for this beside anything that is not one of the pages."""
    return await files.get_response("icon.svg", request.scope)


@router.get("/health", tags=["Server"])
async def health(call: Caller) -> HealthOut:
    """Whether the server answers, and can write to its database."""
    services = call.services
    await services.outages.check()
    return {"status": "ok", "tables": len(services.rooms), "sockets": services.sockets}
