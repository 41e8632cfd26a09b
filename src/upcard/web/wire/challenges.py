"""A challenge: its terms, its standings and, for those who have finished it, its deals."""

import math
from collections.abc import Sequence

from typing_extensions import TypedDict

from upcard.coach.formatting import order_words
from upcard.coach.review.decision import Decision
from upcard.game.actions import Verb
from upcard.game.money import as_number, format_chips
from upcard.game.script import Script, replay
from upcard.store.challenges import StoredAttempt
from upcard.table.challenges import Challenge
from upcard.table.ranking import Finisher
from upcard.web.wire.hands import DealerOut, HandOut, dealer_out, hand_out


class AttemptOut(TypedDict):
    """Your attempt. `played` counts the rounds that are over."""

    table: str
    played: int
    finished: bool


class ListedChallengeOut(TypedDict):
    """Its page is /c/ID. `day` is set for a day's challenge, and `you` once you have begun."""

    id: str
    day: str | None
    rules: str
    rounds: int
    bet: int
    you: AttemptOut | None


class FinisherOut(TypedDict):
    """In chips, `mistakes` is what they cost: zero or less. `flawless` counts deals with none."""

    player: str
    name: str
    label: str
    place: int
    mistakes: float
    net: float
    flawless: int


class ChoiceMadeOut(TypedDict):
    """An answer in words, what it gave up in chips, and the better answer if there was one."""

    words: str
    cost: float
    better: str | None


class PlayOfDealOut(TypedDict):
    """One way to play a deal, and the ids of those who played it so."""

    players: list[str]
    actions: list[str]
    choices: list[ChoiceMadeOut]
    hands: list[HandOut]
    dealer: DealerOut
    net: float
    cost: float


class ComparedOut(TypedDict):
    """A deal's lines, best first. The first is perfect play, even if nobody played it."""

    number: int
    lines: list[PlayOfDealOut]


def listed_out(challenge: Challenge, own: StoredAttempt | None) -> ListedChallengeOut:
    finished = challenge.is_finished(own)
    return {
        "id": challenge.id,
        "day": challenge.day,
        "rules": challenge.game,
        "rounds": challenge.rounds,
        "bet": challenge.bet,
        "you": {"table": own.table, "played": own.played, "finished": finished} if own else None,
    }


def finisher_out(finisher: Finisher) -> FinisherOut:
    return {
        "player": finisher.player,
        "name": finisher.name,
        "label": finisher.label,
        "place": finisher.place,
        "mistakes": finisher.mistakes,
        "net": as_number(finisher.net),
        "flawless": finisher.flawless,
    }


def line_out(script: Script, decisions: Sequence[Decision], players: list[str]) -> PlayOfDealOut:
    end = replay(script)
    [seat] = end.seats
    return {
        "players": players,
        "actions": list(map(str, script.actions)),
        "choices": list(map(_choice_out, decisions)),
        "hands": [hand_out(hand, end.dealer, end.rules) for hand in seat.hands],
        "dealer": dealer_out(end.dealer, end.rules, done=True),
        "net": as_number(seat.net),
        "cost": math.fsum(decision.cost for decision in decisions),
    }


def _choice_out(decision: Decision) -> ChoiceMadeOut:
    situation, played = decision.situation, decision.played
    words = order_words(played.verb, situation)
    if played.verb is Verb.INSURE:
        words += f" for {format_chips(played.amount)}"
    better = order_words(decision.best, situation) if decision.cost else None
    return {"words": words, "cost": decision.cost, "better": better}
