"""A table's view. All but `you` is the same for everyone, so it is built and encoded once."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from upcard.game.actions import Phase, Question
from upcard.game.cards import Card
from upcard.game.money import Cents, as_number
from upcard.game.outcomes import play_name
from upcard.game.rules import Rules
from upcard.game.seat import Seat
from upcard.store.players import StoredPlayer
from upcard.table.duplicate import Duplicate
from upcard.table.formats import Practice
from upcard.table.prompts import Prompt
from upcard.table.record import Who
from upcard.table.view import OccupantView, TableView, You
from upcard.web.wire.hands import (
    BetOut,
    DealerOut,
    HandOut,
    WagerOut,
    WhoOut,
    bet_out,
    dealer_out,
    hand_out,
    wager_out,
    who_out,
)
from upcard.web.wire.tournament import TournamentOut, tournament_out


class PlayedOut(WhoOut):
    """What a seat was dealt, and what it has won so far."""

    seat: int
    hands: list[HandOut]
    wagers: list[WagerOut]
    net: float


class SeatOut(PlayedOut):
    """`seated` is false, and `chips` null, for someone who left in mid-round.

    `next_player` is the person for whom a bot has given up its seat, while it finishes its hand.
    While its bet is `secret`, every amount is 0 and `chips` is the stack before the bet.
    """

    host: bool
    seated: bool
    chips: float | None
    asked_to_bet: bool
    next_bet: BetOut | None
    last_bet: BetOut | None
    next_player: WhoOut | None
    secret: bool


class ScoreOut(WhoOut):
    rounds: int
    net: float


class TurnOut(TypedDict):
    seat: int
    hand: int
    kind: Phase


class TimerOut(TypedDict):
    seconds: int
    left: float


class SettingsOut(TypedDict):
    timer: int
    hints: bool
    paused: bool
    chat: bool


class SealedOut(TypedDict):
    number: int
    commitment: str


class ShoeOut(SealedOut):
    cards: int
    left: int
    discards: int
    cut_card: int


class RefusalOut(TypedDict):
    code: str
    message: str


class PromptOut(TypedDict):
    """A question to you. `can` lists the verbs that answer it, and `refusals` the other plays.

    `names` gives the plays that go by another name here, such as "rescue" or "free double".
    """

    id: int
    can: list[str]
    kind: Phase | Literal["bet"]
    seat: int
    hand: NotRequired[int]
    min_bet: NotRequired[int]
    max_bet: NotRequired[int]
    last_bet: NotRequired[BetOut | None]
    max_insurance: NotRequired[float]
    refusals: NotRequired[dict[str, RefusalOut]]
    names: NotRequired[dict[str, str]]


class YouOut(TypedDict):
    """`chips` does not count what is staked. One who is `broke` may start at `fresh_bankroll`.

    `secret_bet` is the amount of your bet, while it is hidden.
    """

    id: str
    name: str
    chips: float
    seats: list[int]
    host: bool
    broke: bool
    fresh_bankroll: float
    removed: bool
    secret_bet: float | None
    prompt: PromptOut | None


class ChallengeProgressOut(TypedDict):
    """The challenge that a table is `player`'s attempt at. `played` counts the finished rounds."""

    id: str
    player: str
    rules: str
    rounds: int
    bet: int
    played: int
    finished: bool


class SharedOut(TypedDict):
    """At a `practice` table all chips are the table's own, and no player's bankroll changes."""

    id: str
    version: int
    last_event: int
    last_message: int
    rules: str
    practice: bool
    challenge: ChallengeProgressOut | None
    tournament: TournamentOut | None
    phase: Literal["betting", "playing"]
    round: int
    turn: TurnOut | None
    settings: SettingsOut
    dealer: DealerOut
    seats: list[SeatOut]
    free_seats: list[int]
    scores: list[ScoreOut]
    removed: list[WhoOut]
    shoe: ShoeOut
    next_shoe: SealedOut


class ViewOut(SharedOut):
    """A table as one viewer may see it. `you` is null for a spectator."""

    timer: TimerOut | None
    you: YouOut | None


def shared_out(view: TableView, version: int, name_of_rules: str) -> SharedOut:
    seen, shoe, settings = view.round, view.shoe, view.settings
    turn = seen.turn if seen else None
    if seen:
        dealer = dealer_out(seen.dealer, view.rules, hole_down=seen.hole_down, done=not turn)
    else:
        dealer = dealer_out((), view.rules)
    seats = _seats(view)
    in_hands = len(dealer["cards"]) + sum([len(h["cards"]) for s in seats for h in s["hands"]])
    return {
        "id": view.id,
        "version": version,
        "last_event": view.last_event,
        "last_message": view.last_message,
        "rules": name_of_rules,
        "practice": isinstance(view.format, Practice),
        "challenge": _challenge(view),
        "tournament": tournament_out(view.tournament, view.labels) if view.tournament else None,
        "phase": "playing" if turn else "betting",
        "round": view.round_number,
        "turn": {"seat": turn.seat, "hand": turn.hand, "kind": turn.phase} if turn else None,
        "settings": {
            "timer": settings.timer,
            "hints": settings.hints,
            "paused": settings.paused,
            "chat": settings.chat,
        },
        "dealer": dealer,
        "seats": seats,
        "free_seats": list(view.free_seats),
        "scores": [
            {**who_out(score.who, view.labels), "rounds": score.rounds, "net": as_number(score.net)}
            for score in view.scores
        ],
        "removed": [who_out(who, view.labels) for who in view.removed],
        "shoe": {
            "number": shoe.number,
            "commitment": shoe.commitment,
            "cards": shoe.cards,
            "left": shoe.cards_left,
            "discards": max(0, shoe.cards - shoe.cards_left - (in_hands if turn else 0)),
            "cut_card": view.rules.cut_card,
        },
        "next_shoe": {"number": view.next_shoe.number, "commitment": view.next_shoe.commitment},
    }


def you_out(you: You, player: StoredPlayer, table: TableView) -> YouOut:
    return {
        "id": you.id,
        "name": player.name,
        "chips": as_number(player.chips if you.chips is None else you.chips),
        "seats": list(you.seats),
        "host": you.is_host,
        "broke": you.is_broke,
        "fresh_bankroll": as_number(table.format.fresh_bankroll),
        "removed": you.is_removed,
        "secret_bet": as_number(you.secret_bet.amount) if you.secret_bet else None,
        "prompt": _prompt(you.prompt, table) if you.prompt else None,
    }


def played_out(
    number: int,
    who: Who,
    seat: Seat | None,
    dealer: Sequence[Card],
    rules: Rules,
    labels: Mapping[str, str] | None = None,
) -> PlayedOut:
    net: Cents = seat.net if seat else 0
    return {
        "seat": number,
        **who_out(who, labels or {}),
        "hands": [hand_out(hand, dealer, rules) for hand in seat.hands] if seat else [],
        "wagers": list(map(wager_out, seat.wagers)) if seat else [],
        "net": as_number(net),
    }


def _challenge(view: TableView) -> ChallengeProgressOut | None:
    if not isinstance(attempt := view.format, Duplicate):
        return None
    played = view.round_number - (not view.betting)
    return {
        "id": attempt.challenge,
        "player": attempt.player,
        "rules": attempt.game,
        "rounds": attempt.rounds,
        "bet": attempt.bet,
        "played": played,
        "finished": played == attempt.rounds,
    }


def _seats(view: TableView) -> list[SeatOut]:
    """The seats in use. A hand in play is shown as its player's, even if they have left."""
    seats = view.round.seats if view.round else ()
    dealt = {(seat.bet.seat, seat.bet.player): seat for seat in seats}
    occupants = {occupant.seat: occupant for occupant in view.occupants}
    whose = {occupant.seat: occupant.who for occupant in view.occupants}
    if not view.betting:
        whose |= {seat.bet.seat: who for seat, who in zip(seats, view.who, strict=True)}
    return [
        _seat(view, number, who, occupants.get(number), dealt.get((number, who.id)))
        for number, who in sorted(whose.items())
    ]


def _seat(
    view: TableView, number: int, who: Who, occupant: OccupantView | None, dealt: Seat | None
) -> SeatOut:
    dealer = view.round.dealer if view.round else ()
    own = occupant if occupant and occupant.who.id == who.id else None
    return {
        **played_out(number, who, dealt, dealer, view.rules, view.labels),
        "host": who.id == view.host,
        "seated": own is not None,
        "chips": as_number(own.chips) if own else None,
        "asked_to_bet": bool(own and own.asked_to_bet),
        "next_bet": bet_out(own.bet) if own and own.bet else None,
        "last_bet": bet_out(own.last_bet) if own and own.last_bet else None,
        "next_player": who_out(occupant.who, view.labels) if occupant and not own else None,
        "secret": own.is_secret if own else bool(dealt and dealt.bet.secret and not view.betting),
    }


def _prompt(prompt: Prompt, table: TableView) -> PromptOut:
    out: PromptOut = {"id": prompt.id, "can": list(prompt.can), "kind": "bet", "seat": prompt.seat}
    if asked := prompt.question:
        out["kind"], out["hand"] = asked.phase, asked.hand
        if asked.phase is Phase.INSURANCE:
            out["max_insurance"] = as_number(asked.max_insurance)
        if asked.phase is Phase.PLAY:
            out["refusals"] = {
                verb.value: {"code": refusal.code, "message": refusal.words}
                for verb, refusal in prompt.refusals.items()
            }
            out["names"] = _play_names(asked, table)
    else:
        last = next(
            occupant.last_bet for occupant in table.occupants if occupant.seat == prompt.seat
        )
        out["min_bet"], out["max_bet"] = table.rules.min_bet, table.rules.max_bet
        out["last_bet"] = bet_out(last) if last else None
    return out


def _play_names(asked: Question, table: TableView) -> dict[str, str]:
    assert table.round
    hand = table.round.hand
    return {
        verb.value: name
        for verb in asked.can
        if (name := play_name(verb, hand, table.rules)) != verb
    }
