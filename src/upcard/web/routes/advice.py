"""A hint before a decision, the coach's verdict after it or after a bet, and the count."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field
from typing_extensions import TypedDict

from upcard.coach.standard import Standard
from upcard.game.actions import Verb
from upcard.game.errors import UpcardError
from upcard.game.shoe import is_spent
from upcard.table.betting import placed_bets
from upcard.table.errors import ClosedPrompt, NotAllowed, NotNow
from upcard.table.prompts import parse_bet
from upcard.table.view import TableView
from upcard.web.compute import advising
from upcard.web.http.calls import Body, Call, Caller
from upcard.web.live.room import Room
from upcard.web.routes.play import Prompted
from upcard.web.study.plans import saved_plan
from upcard.web.wire.wording import Remarks

router = APIRouter(prefix="/api/tables/{table_id}", tags=["Advice"])
_PLAN = "The name of a saved plan, which then takes the place of any other strategy or count."
_CASINO = "Name no total, and round the decks left as a player does."


class OwnStrategy(Body):
    chart: Annotated[str | None, Field(description="The text of a chart's file.")] = None
    count: Annotated[str | None, Field(description="A name, or ten tags.", max_length=200)] = None
    indices: Annotated[str | None, Field(description="A name, or a file's text.")] = None


class Asking(Prompted):
    standard: Annotated[Standard, Field(strict=False)] = Standard.BASIC
    strategy: OwnStrategy | None = None
    plan: Annotated[str | None, Field(description=_PLAN, max_length=200)] = None
    casino: Annotated[bool, Field(description=_CASINO)] = False

    async def own(self, call: Call) -> advising.StrategyText:
        parts = advising.StrategyText(**(self.strategy or OwnStrategy()).model_dump())
        return await _with_plan(call, parts, self.plan)


class AskingOfBet(Prompted):
    plan: Annotated[str, Field(description="The name of a saved plan.", max_length=200)]
    casino: Annotated[bool, Field(description="Allow for judging the decks by eye.")] = False


class _Remarked(TypedDict):
    """`remarks` say what was assumed, and what in your strategy does not suit this game."""

    remarks: list[str]


class _Said(_Remarked):
    headline: str
    why: str
    text: str


class ValuedOut(TypedDict):
    """In chips. `cost` is how much less than the advised answer this one wins on average."""

    verb: Verb
    value: float
    cost: float


class HintOut(_Said):
    """`do` is ready to send as an answer."""

    do: str
    best: Verb
    choices: list[ValuedOut]


class VerdictOut(_Said):
    """`better` is null, and `cost` 0, unless the answer was a mistake."""

    mistake: bool
    hand: str
    played: Verb
    better: Verb | None
    cost: float


class BetVerdictOut(_Said):
    """`judged` is false, and the words are empty, until you have answered for your last seat."""

    judged: bool
    mistake: bool


class CountOut(_Remarked):
    """`ev` is that of a round dealt from the unseen cards; approximate where they are `thin`.

    With `shuffle_due`, the round in play is the shoe's last, and `ev` is a fresh shoe's.
    """

    count: str
    running_count: float
    true_count: float | None
    decks_unseen: float
    aces_seen: int | None
    ev: float
    thin: bool
    shuffle_due: bool
    text: str


@router.post("/hint", response_model=HintOut)
async def hint(call: Caller, table_id: str, body: Asking, remarks: Remarks) -> Any:
    """What to answer to your open prompt, and what each other answer would cost."""
    table = (await _room_with_hints(call, table_id)).now.view(call.player.id)
    prompt = table.you.prompt if table.you else None
    if prompt is None or prompt.id != body.prompt:
        raise ClosedPrompt("That question is not open to you. Look at the table again.")
    if table.round is None or prompt.question is None:
        raise UpcardError("There is no hint for a bet. Ask for the count instead.")
    terms = (body.standard, await body.own(call), body.casino)
    advised = await call.solve(advising.hint, table.round, table.exposed, *terms)
    return advised | {"remarks": remarks}


@router.post("/coaching", response_model=VerdictOut)
async def coaching(call: Caller, table_id: str, body: Asking, remarks: Remarks) -> Any:
    """The verdict on a decision that you have just made, by what you could see then."""
    then, text = await _just_answered(call, table_id, body.prompt, bet=False)
    assert then.round
    terms = (body.standard, await body.own(call), body.casino)
    verdict = await call.solve(advising.verdict, then.round, then.exposed, text, *terms)
    return verdict | {"remarks": remarks}


@router.post("/bet-coaching", response_model=BetVerdictOut)
async def bet_coaching(call: Caller, table_id: str, body: AskingOfBet, remarks: Remarks) -> Any:
    """The verdict on a bet that you have just made, or on sitting out, against a saved plan."""
    then, text = await _just_answered(call, table_id, body.prompt, bet=True)
    own = await _with_plan(call, advising.StrategyText(), body.plan)
    amount = parse_bet(text, 0, call.player.id).amount if text else 0
    bets = await asyncio.to_thread(placed_bets, call.services.database, then, amount)
    verdict = await call.solve(advising.bet_verdict, then.rules, bets, own, body.casino)
    return verdict | {"remarks": remarks}


@router.get("/count", response_model=CountOut)
async def count(
    call: Caller,
    table_id: str,
    remarks: Remarks,
    count: Annotated[str, Query(max_length=200)] = "hi-lo",
    plan: Annotated[str | None, Query(description=_PLAN, max_length=200)] = None,
    casino: Annotated[bool, Query(description=_CASINO)] = False,
) -> Any:
    """The count of the cards shown since the shuffle, and the exact edge of the next round."""
    room = await _room_with_hints(call, table_id)
    own = await _with_plan(call, advising.StrategyText(count=count), plan)
    dealt = room.now.state.in_play
    due = dealt is not None and is_spent(dealt.round.shoe, room.rules)
    report = await call.solve(
        advising.count, room.rules, room.view.exposed, own, dealt is not None, due, casino
    )
    return report | {"remarks": remarks}


async def _with_plan(
    call: Call, own: advising.StrategyText, name: str | None
) -> advising.StrategyText:
    if not name:
        return own
    plan = await asyncio.to_thread(saved_plan, call.services.database, call.player.id, name)
    return replace(own, plan=plan.model_dump_json())


async def _just_answered(
    call: Call, table_id: str, prompt: int, *, bet: bool
) -> tuple[TableView, str]:
    """The table as the player saw it at a recent prompt, and their answer: "" for sitting out."""
    room, player = await _room_with_hints(call, table_id), call.player.id
    if answered := await call.services.rooms.answered(room, player, prompt):
        then = answered.before.view(player)
        if then.betting == bet:
            return then, answered.text
    kind = "bet" if bet else "decision"
    raise NotNow(f"That is not a {kind} that you have just made. Ask straight after one.")


async def _room_with_hints(call: Call, table_id: str) -> Room:
    room, player = await call.room(table_id), call.player
    if not room.view.settings.hints:
        # A table that can never have hints says so itself.
        room.view.format.check_settings(room.view.settings._replace(hints=True))
        cure = "Allow them in its settings" if player.id == room.view.host else "Ask its host"
        raise NotAllowed(f"Hints are off at this table. {cure}.")
    return room
