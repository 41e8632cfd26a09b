"""The routes of the Lab page."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from upcard.game.load import parse_rules
from upcard.game.offers import MAX_BET
from upcard.strategy.ramp import MAX_SPOTS, MAX_UNITS
from upcard.web.http.calls import Body, RulesField
from upcard.web.study.bodies import Text
from upcard.web.study.plans import PlanBody
from upcard.web.study.progress import Progress
from upcard.web.study.work import planning, researching
from upcard.web.study.workers import StudyCaller

router = APIRouter(prefix="/lab")
MOST_GAMES = 6
Hands = Annotated[int, Field(ge=1, le=MAX_SPOTS)]
Spread = Annotated[int, Field(ge=1, le=MAX_UNITS)]
_MEDIA = {"toml": "application/toml", "pdf": "application/pdf"}


class RunBody(Body):
    plan: PlanBody
    hands: Hands
    rounds: Text
    seed: Text | None = None


class FitBody(Body):
    spread: Spread
    chip: Annotated[int, Field(ge=1, le=MAX_BET)] | None = None
    hands: Hands = 1
    sit_out: bool = False


class PricingBody(Body):
    run: Text
    plan: PlanBody
    fit: FitBody | None = None
    """If given, the best bets within these limits are priced in place of the plan's."""


class IndicesBody(Body):
    plan: PlanBody
    top: Annotated[int, Field(ge=1, le=100)]
    risk_averse: bool = False
    split_tens: bool = True


class GamesBody(Body):
    plan: PlanBody
    games: Annotated[dict[Text, RulesField], Field(min_length=1, max_length=MOST_GAMES)]
    spread: Spread
    sit_out: bool = False
    rounds: Text


class PlanFileBody(Body):
    plan: PlanBody
    title: Text


@router.post("/run")
async def run(study: StudyCaller, body: RunBody) -> Response:
    return Progress(study, partial(planning.run, body.plan, body.hands, body.rounds, body.seed))


@router.post("/figures")
async def figures(study: StudyCaller, body: PricingBody) -> Response:
    """Runs are made in the worker for long work, and copied to the other when first priced."""
    rules, fit = body.plan.game(), body.fit.model_dump() if body.fit else None
    try:
        return await study.answer(planning.figures, rules, body.plan, body.run, fit)
    except planning.RunGone:
        with study.kept_here(planning.RunGone):
            packed = await study.workers.long.run(planning.pack, body.run)
        await study.compute(planning.unpack, body.run, packed)
        return await study.answer(planning.figures, rules, body.plan, body.run, fit)


@router.post("/indices")
async def indices(study: StudyCaller, body: IndicesBody) -> Response:
    terms = body.model_dump(exclude={"plan"})
    return Progress(study, partial(researching.indices, body.plan, **terms))


@router.post("/ranking")
async def ranking(study: StudyCaller, body: GamesBody) -> Response:
    games = {name: parse_rules(rules) for name, rules in body.games.items()}
    terms = body.model_dump(exclude={"plan", "games"})
    return Progress(study, partial(researching.ranking, body.plan, games, **terms))


@router.post("/plan.{kind}")
async def download(
    study: StudyCaller, body: PlanFileBody, kind: Literal["toml", "pdf"]
) -> Response:
    content = await study.compute(planning.as_file, body.plan, body.title, kind)
    return Response(content, media_type=_MEDIA[kind])
