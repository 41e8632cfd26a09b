"""Players, cards, hands and bets, as views, events and history all show them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from upcard.game.cards import Card
from upcard.game.hand import Hand, Outcome, Result, is_natural, total
from upcard.game.money import as_number
from upcard.game.outcomes import hand_note, result_reason
from upcard.game.rules import Rules
from upcard.game.seat import Bet, Wager
from upcard.game.settlement import dealer_pushes
from upcard.table.record import Who


class WhoOut(TypedDict):
    """`label` is the name to show: `name`, with a number if someone else here has that name."""

    player: str
    name: str
    label: str
    bot: bool


class BetOut(TypedDict):
    """The amounts of a `secret` bet are 0 until its round ends."""

    amount: float
    side_bets: dict[str, float]
    secret: NotRequired[bool]


class ResultOut(TypedDict):
    outcome: Outcome
    net: float


class CardsOut(TypedDict):
    """A face-down card is null, and counts in neither `total` nor `points`.

    `total` is for people to read, such as "7 or 17", and `points` is its higher figure.
    """

    cards: list[str | None]
    total: str
    points: int


class HandOut(CardsOut):
    """`stake` is the player's own chips, and `free_stake` what the house put up.

    `bonus` names the bonus that was paid. `note` explains a rule that may surprise the hand's
    player, and `reason` says why it won or lost.
    """

    stake: float
    free_stake: float
    doubled: bool
    result: ResultOut | None
    bonus: str | None
    note: str | None
    reason: str | None


class WagerOut(TypedDict):
    """Insurance or a side bet. `net` is null until it is settled; `line` is what won."""

    name: str
    stake: float
    net: float | None
    line: str | None


class DealerOut(CardsOut):
    """`bust` is false for a 22 that pushes."""

    natural: bool
    bust: bool


def who_out(who: Who, labels: Mapping[str, str]) -> WhoOut:
    label = labels.get(who.id, who.name)
    return {"player": who.id, "name": who.name, "label": label, "bot": who.bot}


def bet_out(bet: Bet) -> BetOut:
    side_bets = {name: as_number(stake) for name, stake in bet.side_bets}
    out: BetOut = {"amount": as_number(bet.amount), "side_bets": side_bets}
    if bet.secret:
        out["secret"] = True
    return out


def result_out(result: Result) -> ResultOut:
    return {"outcome": result.outcome, "net": as_number(result.net)}


def hand_out(hand: Hand, dealer: Sequence[Card], rules: Rules) -> HandOut:
    points = hand.total
    return {
        "cards": _cards(hand.cards, hand.has_face_down_card),
        "total": str(points),
        "points": points.best,
        "stake": as_number(hand.stake),
        "free_stake": as_number(hand.free_stake),
        "doubled": hand.doubled,
        "result": result_out(hand.result) if hand.result else None,
        "bonus": hand.bonus.name if hand.bonus else None,
        "note": hand_note(hand, rules),
        "reason": result_reason(hand, dealer, rules),
    }


def wager_out(wager: Wager) -> WagerOut:
    net = None if wager.net is None else as_number(wager.net)
    return {"name": wager.name, "stake": as_number(wager.stake), "net": net, "line": wager.line}


def dealer_out(
    cards: Sequence[Card], rules: Rules, *, hole_down: bool = False, done: bool = False
) -> DealerOut:
    """Once the dealer is `done`, a soft total is shown as one figure."""
    points = total(cards)
    return {
        "cards": _cards(cards, hole_down),
        "total": str(points.best if done else points) if cards else "",
        "points": points.best,
        "natural": is_natural(cards),
        "bust": points.bust and not dealer_pushes(points, rules),
    }


def _cards(face_up: Iterable[Card], one_down: bool) -> list[str | None]:
    return [*map(str, face_up), *[None] * one_down]
