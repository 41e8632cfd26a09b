"""Hiding a secret bet until its round ends. Every amount that follows from it is shown as 0."""

from collections.abc import Iterable
from dataclasses import replace

from upcard.game import events as on
from upcard.game.hand import Hand
from upcard.game.seat import Bet, Seat, Wager
from upcard.game.state import Round
from upcard.game.view import View


def hidden_bet(bet: Bet) -> Bet:
    return bet._replace(amount=0, side_bets=tuple((name, 0) for name, _ in bet.side_bets))


def hidden_view(seen: View, players: Iterable[str]) -> View:
    """A round in play, without the amounts of these players."""
    seats = tuple(_seat(seat) if seat.bet.player in players else seat for seat in seen.seats)
    turn = seen.turn
    if turn and seen.seat.bet.player in players:
        turn = turn._replace(can=(), max_insurance=0)
    return seen._replace(seats=seats, turn=turn)


def hidden_events(events: list[on.Event], in_play: Round) -> list[on.Event]:
    """Events of a round that is not over, without the amounts of its secret bets."""
    seats = {seat.number for seat in in_play.seats if seat.bet.secret}
    return [_event(event, seats) for event in events] if seats else events


def _event(event: on.Event, seats: set[int]) -> on.Event:
    match event:
        case on.Began():
            return on.Began(tuple(hidden_bet(bet) if bet.secret else bet for bet in event.bets))
        case on.Dealt() | on.Revealed() if event.seat in seats:
            return replace(event, hands=_hands(event.hands))
        case on.Acted() if event.seat in seats:
            action = event.action._replace(amount=0)
            return replace(event, action=action, staked=0, hands=_hands(event.hands))
        case on.Settled() if event.seat in seats:
            result = event.result._replace(net=0)
            return replace(event, result=result, paid=0, hands=_hands(event.hands))
        case on.WagerSettled() if event.seat in seats:
            return replace(event, wager=_wager(event.wager), paid=0)
    return event


def _seat(seat: Seat) -> Seat:
    return Seat(hidden_bet(seat.bet), _hands(seat.hands), tuple(map(_wager, seat.wagers)))


def _hands(hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
    return tuple(
        hand._replace(stake=0, free_stake=0, result=hand.result and hand.result._replace(net=0))
        for hand in hands
    )


def _wager(wager: Wager) -> Wager:
    return wager._replace(stake=0, net=None if wager.net is None else 0)
