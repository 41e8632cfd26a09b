"""Events, numbered, in the order that they happened."""

from typing import Literal, NotRequired, TypeAlias, assert_never

from typing_extensions import TypedDict

from upcard.game import events as on
from upcard.game.actions import Verb
from upcard.game.hand import Hand
from upcard.game.money import as_number
from upcard.table.view import TableView
from upcard.web.wire.hands import (
    BetOut,
    DealerOut,
    HandOut,
    ResultOut,
    WagerOut,
    bet_out,
    dealer_out,
    hand_out,
    result_out,
    wager_out,
)
from upcard.web.wire.view import ViewOut


class _Numbered(TypedDict):
    number: int


class _AtHand(_Numbered):
    seat: int
    hand: int
    hands: list[HandOut]


class PlacedBetOut(BetOut):
    seat: int


class BeganOut(_Numbered):
    """The bets are final. The round's first card is at `position` in shoe number `shoe`."""

    type: Literal["began"]
    round: int
    shoe: int
    position: int
    bets: list[PlacedBetOut]


class DealtOut(_Numbered):
    """A card was dealt or turned over. `card` is null if it is face down.

    At a seat, `hands` are its hands with the card. For the dealer `seat` is null, and `dealer`
    is the hand.
    """

    type: Literal["dealt", "revealed"]
    seat: int | None
    hand: int
    card: str | None
    total: str
    hands: NotRequired[list[HandOut]]
    dealer: NotRequired[DealerOut]


class ActedOut(_AtHand):
    """A player answered, and put up `staked` more chips. `hands` are the seat's, after it."""

    type: Literal["acted"]
    action: Verb
    staked: float
    totals: NotRequired[list[str]]


class PeekedOut(_Numbered):
    type: Literal["peeked"]
    natural: bool


class SettledOut(_AtHand, ResultOut):
    """A hand was paid or collected, and `paid` went back to the player's chips."""

    type: Literal["settled"]
    paid: float


class WagerSettledOut(_Numbered, WagerOut):
    type: Literal["wager-settled"]
    seat: int
    paid: float


class BareEventOut(_Numbered):
    type: Literal["finished", "shuffled", "refilled"]


EventOut: TypeAlias = (
    BeganOut | DealtOut | ActedOut | PeekedOut | SettledOut | WagerSettledOut | BareEventOut
)


class PushOut(TypedDict):
    """A message on a table's socket: what has just happened, and the table after it."""

    events: list[EventOut]
    view: ViewOut


def events_out(events: tuple[on.Event, ...], after: TableView) -> list[EventOut]:
    first = after.last_event - len(events) + 1
    if after.round and after.tournament and after.tournament.finished:
        # Bots may have played on since these events, whose hands met their own round's dealer.
        shown = [e.hands for e in events if isinstance(e, on.Dealt | on.Revealed) and not e.seat]
        if shown:
            after = after._replace(round=after.round._replace(dealer=shown[-1][0].cards))
    return [_event(number, event, after) for number, event in enumerate(events, first)]


def _event(number: int, event: on.Event, after: TableView) -> EventOut:
    match event:
        case on.Dealt() | on.Revealed():
            return _dealt(number, event, after)
        case on.Acted():
            return _acted(number, event, after)
        case on.Settled():
            return {
                "number": number,
                "type": "settled",
                "seat": event.seat,
                "hand": event.hand,
                "hands": _hands(event.hands, after),
                **result_out(event.result),
                "paid": as_number(event.paid),
            }
        case on.WagerSettled():
            return {
                "number": number,
                "type": "wager-settled",
                "seat": event.seat,
                **wager_out(event.wager),
                "paid": as_number(event.paid),
            }
        case on.Began():
            shoe, position = after.dealt_from
            return {
                "number": number,
                "type": "began",
                "round": after.round_number,
                "shoe": shoe,
                "position": position,
                "bets": [{"seat": bet.seat, **bet_out(bet)} for bet in event.bets],
            }
        case on.Peeked():
            return {"number": number, "type": "peeked", "natural": event.natural}
        case on.Finished():
            return {"number": number, "type": "finished"}
        case on.Shuffled():
            return {"number": number, "type": "shuffled"}
        case on.Refilled():
            return {"number": number, "type": "refilled"}
        case _:
            assert_never(event)


def _dealt(number: int, event: on.Dealt | on.Revealed, after: TableView) -> DealtOut:
    dealt: DealtOut = {
        "number": number,
        "type": "dealt" if isinstance(event, on.Dealt) else "revealed",
        "seat": event.seat,
        "hand": event.hand,
        "card": str(event.card) if event.card else None,
        "total": str(event.total),
    }
    if event.seat is None:
        [hand] = event.hands
        dealt["dealer"] = dealer_out(hand.cards, after.rules, hole_down=hand.has_face_down_card)
    else:
        dealt["hands"] = _hands(event.hands, after)
    return dealt


def _acted(number: int, event: on.Acted, after: TableView) -> ActedOut:
    acted: ActedOut = {
        "number": number,
        "type": "acted",
        "seat": event.seat,
        "hand": event.hand,
        "hands": _hands(event.hands, after),
        "action": event.action.verb,
        "staked": as_number(event.staked),
    }
    if event.action.verb is Verb.SPLIT:
        acted["totals"] = [hand["total"] for hand in acted["hands"][event.hand :][:2]]
    return acted


def _hands(hands: tuple[Hand, ...], after: TableView) -> list[HandOut]:
    dealer = after.round.dealer if after.round else ()
    return [hand_out(hand, dealer, after.rules) for hand in hands]
