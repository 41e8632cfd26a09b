"""The web application, put together."""

from collections.abc import Callable
from concurrent.futures import Executor
from importlib.metadata import version

from fastapi import FastAPI

from upcard.store.database import Database
from upcard.table.change import Shoes
from upcard.table.table import FAIR_SHOES
from upcard.web.compute.worker import own_process
from upcard.web.http.address import Address
from upcard.web.http.errors import Error, answer_errors
from upcard.web.http.guard import Guard
from upcard.web.http.limits import Limits
from upcard.web.routes import (
    advice,
    challenges,
    chat,
    pages,
    play,
    players,
    records,
    rules,
    socket,
    tables,
    tournaments,
)
from upcard.web.services import Services
from upcard.web.study import routes as study

# Routes are tried in this order, so the busiest come first.
ROUTERS = (
    play.router,
    tables.router,
    socket.router,
    chat.router,
    advice.router,
    players.router,
    rules.router,
    records.router,
    tournaments.router,
    challenges.router,
    study.router,
    pages.router,
)


def create_app(
    database: Database,
    address: Address | None = None,
    *,
    shoes: Shoes = FAIR_SHOES,
    limits: Limits | None = None,
    executor: Callable[[], Executor] = own_process,
) -> FastAPI:
    services = Services(database, address or Address(), shoes, limits or Limits(), executor)
    app = FastAPI(
        title="upcard",
        summary="Blackjack tables, for play money.",
        version=version("upcard"),
        lifespan=lambda _: services.running(),
        responses={"4XX": {"model": Error, "description": "Refused. Nothing has changed."}},
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        # These two pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.services = services
    answer_errors(app)
    app.add_middleware(Guard, services.limits, services.address.public_url)
    play.add_answers(app)
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", pages.files)
    return app
