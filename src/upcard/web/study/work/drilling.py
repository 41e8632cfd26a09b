"""The drills in progress. The least recently used gives way; its answers are already stored."""

import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from pydantic import Field
from sqlalchemy import URL

from upcard.coach.drills.problem import Topic
from upcard.coach.drills.repetition import Attempt
from upcard.coach.drills.scores import over_time, score, scores_record
from upcard.game.rules import Rules
from upcard.store import drills
from upcard.store.database import Database
from upcard.table.errors import ClosedPrompt
from upcard.web.http.calls import Body
from upcard.web.http.errors import NotFound
from upcard.web.study.bodies import GameBody, StrategyBody, Text
from upcard.web.study.coach_models import DrillScoreOut, MarkedOut, OpenedDrillOut, ProblemOut
from upcard.web.study.models import checked

if TYPE_CHECKING:
    from upcard.coach.drills.drill import Drill

MOST_DRILLS = 300
MOST_DRILLS_EACH = 4


class NewDrill(GameBody):
    topic: Annotated[Topic, Field(strict=False)]
    strategy: StrategyBody = StrategyBody()
    pace: float = 1


class DrillAnswer(Body):
    problem: int
    """The number of the problem that it answers."""
    answer: Text
    seconds: Annotated[float, Field(allow_inf_nan=False)]


@dataclass
class _OpenDrill:
    drill: "Drill"
    last: tuple[tuple[int, str], MarkedOut] | None = None
    """The problem and the answer that came last, and the reply."""


_open_drills: OrderedDict[tuple[str, str], _OpenDrill] = OrderedDict()


def scores(url: URL, player: str) -> dict[str, list[DrillScoreOut]]:
    with Database(url) as database:
        record = scores_record(over_time(drills.attempts(database, player)))
    return checked(dict[str, list[DrillScoreOut]], record)


def start(rules: Rules, url: URL, player: str, terms: NewDrill) -> OpenedDrillOut:
    from upcard.table.drilling import start_drill

    strategy = terms.strategy.built(rules)
    with Database(url) as database:
        drill = start_drill(database, player, terms.topic, rules, strategy, pace=terms.pace)
    own = [key for key in _open_drills if key[0] == player]
    if len(own) >= MOST_DRILLS_EACH:
        del _open_drills[own[0]]
    elif len(_open_drills) >= MOST_DRILLS:
        _open_drills.popitem(last=False)
    name = secrets.token_hex(8)
    _open_drills[player, name] = _OpenDrill(drill)
    return {"id": name, "intro": drill.intro, "problem": _problem(drill)}


def answer(player: str, name: str, given: DrillAnswer) -> tuple[MarkedOut, Attempt]:
    """The reply, and what to store. A repeat gets both again, as the first may not be stored."""
    if (opened := _open_drills.get((player, name))) is None:
        raise NotFound("This drill has ended, and your answers are kept. Start it again.")
    _open_drills.move_to_end((player, name))
    drill = opened.drill
    if opened.last and opened.last[0] == (given.problem, given.answer):
        return opened.last[1], drill.attempts[-1]
    if given.problem != len(drill.attempts) + 1:
        raise ClosedPrompt("That problem is not the open one. Start the drill again.")
    mark = drill.answer(given.answer, given.seconds, time.time())
    reply: MarkedOut = {
        "mark": {"correct": mark.correct, "text": mark.text},
        "score": score(drill.attempts).text,
        "next": _problem(drill),
        "remarks": [],
    }
    opened.last = (given.problem, given.answer), reply
    return reply, drill.attempts[-1]


def _problem(drill: "Drill") -> ProblemOut:
    record = drill.ask(time.time()).record()
    record |= {"number": len(drill.attempts) + 1, "repeat": drill.is_repeat}
    return checked(ProblemOut, record)
