"""Challenges: the same deals for everyone with the link, ranked by the cost of mistakes."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from upcard.game.load import parse_rules
from upcard.game.remarks import remark
from upcard.store.challenges import StoredAttempt
from upcard.store.errors import DamagedDocument
from upcard.table import challenges, history, ranking, seating
from upcard.table.challenges import MAX_ROUNDS, USUAL_ROUNDS, Challenge
from upcard.table.ranking import Finisher
from upcard.web.compute import scoring
from upcard.web.http.calls import Body, Call, Caller, RulesField
from upcard.web.study.coach_models import PuzzleOut
from upcard.web.wire.challenges import (
    ComparedOut,
    FinisherOut,
    ListedChallengeOut,
    finisher_out,
    listed_out,
)
from upcard.web.wire.wording import Remarks

router = APIRouter(prefix="/api/challenges", tags=["Challenges"])
TODAY = "today"
"""Stands for the id of the day's challenge."""


class NewChallenge(Body):
    rules: RulesField = "classic"
    rounds: Annotated[int, Field(description=f"1 to {MAX_ROUNDS} deals.")] = USUAL_ROUNDS


class NewChallengeOut(TypedDict):
    """The challenge's page is /c/ID."""

    id: str
    remarks: list[str]


class ChallengeListOut(TypedDict):
    """The day's challenge, and the last others that you have begun."""

    today: ListedChallengeOut
    challenges: list[ListedChallengeOut]


class ChallengeOut(ListedChallengeOut):
    """`standings` has those who have finished, best first, and `playing` counts the others.

    `url` is the link for friends. `share` is your result as a line of text, once you have one.
    """

    standings: list[FinisherOut]
    playing: int
    url: str
    local_only: bool
    share: str | None


class OwnTableOut(TypedDict):
    table: str


class ComparedDealsOut(TypedDict):
    """`misses` are your own mistakes, the costliest first."""

    deals: list[ComparedOut]
    misses: list[PuzzleOut]


@router.post("")
async def make_challenge(
    call: Caller, remarks: Remarks, body: NewChallenge | None = None
) -> NewChallengeOut:
    """Make an unlisted challenge: deals from fresh shuffles, at a flat bet."""
    body, services = body or NewChallenge(), call.services
    rules = parse_rules(body.rules)
    if rules.side_bets:
        remark("A challenge has one flat bet, so this game's side bets are left out.")
    await services.new_tables.admit(call.address)
    make = partial(challenges.make, services.database, services.shoes, rules, body.rounds)
    return {"id": (await services.writer.write(make)).id, "remarks": remarks}


@router.get("")
async def list_challenges(call: Caller) -> ChallengeListOut:
    """The day's challenge, which changes at midnight UTC, and your own."""
    await call.services.solves.admit(call.key)
    database, daily = call.services.database, await _challenge(call, TODAY)
    if call.viewer is None:
        return {"today": listed_out(daily, None), "challenges": []}
    own = await asyncio.to_thread(challenges.attempt_of, database, daily.id, call.viewer.id)
    begun = await asyncio.to_thread(challenges.attempted, database, call.viewer.id)
    return {
        "today": listed_out(daily, own),
        "challenges": [listed_out(each, attempt) for each, attempt in begun if each.id != daily.id],
    }


@router.post("/{challenge_id}/attempts")
async def begin_attempt(call: Caller, challenge_id: str) -> OwnTableOut:
    """Your own table for this challenge, the same each time. Play it by the usual routes."""
    services, player = call.services, call.player
    challenge = await _challenge(call, challenge_id)
    begin = partial(challenges.begin, services.database, services.shoes, challenge, player.id)
    table_id = await services.writer.write(begin)
    await services.rooms.apply(await call.room(table_id), seating.sit, player, 1)
    return {"table": table_id}


@router.get("/{challenge_id}")
async def standings(call: Caller, challenge_id: str, request: Request) -> ChallengeOut:
    """The standings. `today` in place of an id gives the day's challenge."""
    challenge = await _challenge(call, challenge_id)
    attempts, finishers = await _ranked(call, challenge)
    site, local_only = call.services.address.url_to_share(request)
    url, viewer = f"{site}/c/{challenge.id}", call.viewer.id if call.viewer else None
    own = next((each for each in finishers if each.player == viewer), None)
    return {
        **listed_out(challenge, next((each for each in attempts if each.player == viewer), None)),
        "standings": list(map(finisher_out, finishers)),
        "playing": len(attempts) - len(finishers),
        "url": url,
        "local_only": local_only,
        "share": ranking.line_to_share(challenge, own, len(finishers), url) if own else None,
    }


@router.get("/{challenge_id}/deals")
async def deals(call: Caller, challenge_id: str) -> ComparedDealsOut:
    """Once you have finished: each deal, with what everyone did and what was best."""
    services, challenge = call.services, await _challenge(call, challenge_id)
    viewer = call.viewer.id if call.viewer else None
    await asyncio.to_thread(
        challenges.check_finished, services.database, challenge.id, challenge.rounds, viewer
    )
    played = [defaultdict[tuple[str, ...], list[str]](list) for _ in range(challenge.rounds)]
    for finisher in (await _ranked(call, challenge))[1]:
        for lines, score in zip(played, finisher.deals, strict=True):
            lines[score.actions].append(finisher.player)
    shoes = await asyncio.to_thread(challenge.deals, services.shoes)
    compared, misses = await call.solve(
        scoring.compared, challenge.rules, challenge.bet, shoes, played, call.player.id
    )
    return {"deals": compared, "misses": misses}


async def _challenge(call: Call, challenge_id: str) -> Challenge:
    services = call.services
    if challenge_id != TODAY:
        return await asyncio.to_thread(challenges.with_id, services.database, challenge_id)
    day = challenges.today()
    made = await asyncio.to_thread(challenges.daily, services.database, day)
    make = partial(challenges.make_daily, services.database, services.shoes, day)
    return made or await services.writer.write(make)


async def _ranked(call: Call, challenge: Challenge) -> tuple[list[StoredAttempt], list[Finisher]]:
    """Every attempt, and the standings. Any that has finished since the last look is scored first.

    So an answer never waits for the solver, and no crash can lose a score.
    """
    services = call.services
    await services.solves.admit(call.key)
    read = partial(asyncio.to_thread, ranking.attempts_at, services.database, challenge)
    attempts = await read()
    if due := [each for each in attempts if challenge.is_finished(each) and not each.result]:
        for attempt in due:
            with suppress(DamagedDocument):  # One damaged round must not hide the standings.
                await _score(call, attempt)
        attempts = await read()
    return attempts, await asyncio.to_thread(ranking.ranked, attempts)


async def _score(call: Call, attempt: StoredAttempt) -> None:
    services, table = call.services, attempt.table
    records = await asyncio.to_thread(history.latest_rounds, services.database, table, MAX_ROUNDS)
    scores = await services.worker.run(scoring.scores, [each.script for each in reversed(records)])
    await services.writer.write(partial(ranking.store_scores, services.database, table, scores))
