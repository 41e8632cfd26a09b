"""What the table looks like at one instant, and how each event changes that.

A command's events arrive all at once, with the view that follows them. Scenes are the frames
in between.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from upcard.game import events as happened
from upcard.game.actions import Verb
from upcard.game.cards import Card
from upcard.game.events import Event
from upcard.game.hand import Hand
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.seat import INSURANCE, Bet, Seat, Wager, seat_before_deal
from upcard.table.record import Who
from upcard.table.tournament.standings import TournamentView
from upcard.table.view import TableView


class Place(NamedTuple):
    """A seat, who has it, and what lies before them."""

    number: int
    who: Who
    seat: Seat | None = None


@dataclass(frozen=True)
class Scene:
    rules: Rules
    places: tuple[Place, ...]
    chips: Mapping[str, Cents]
    """By player, for those whose chips are known."""
    cards_left: int | None = None
    dealer: tuple[Card, ...] = ()
    hole_down: bool = False
    turn: tuple[int, int | None] | None = None
    """The seat that is to answer, and its hand unless it is to bet."""
    discards: int = 0
    casino: bool = False
    """Whether totals and the cards left are kept from the player, who has the tray to go by."""
    tournament: TournamentView | None = None

    @classmethod
    def of(cls, table: TableView, *, casino: bool = False) -> Self:
        """A table at rest. The last round stays on the felt until a new bet replaces it."""
        dealt = table.round
        seats = {seat.number: seat for seat in dealt.seats} if dealt else {}
        places = tuple(
            Place(s.seat, s.who, seat_before_deal(s.bet) if s.bet else seats.get(s.seat))
            for s in table.occupants
        )
        turn: tuple[int, int | None] | None = None
        if dealt and dealt.turn:
            turn = (dealt.turn.seat, dealt.turn.hand)
        elif table.you and table.you.prompt:
            turn = (table.you.prompt.seat, None)
        chips = {occupant.who.id: occupant.chips for occupant in table.occupants}
        dealer = (dealt.dealer, dealt.hole_down) if dealt else ((), False)
        shoe = table.shoe
        discards = shoe.cards - shoe.cards_left if table.betting else table.dealt_from[1]
        shown = (table.rules, places, chips, shoe.cards_left, *dealer, turn, discards)
        return cls(*shown, casino, table.tournament)

    @property
    def people(self) -> list[Who]:
        return list(dict.fromkeys(place.who for place in self.places if not place.who.bot))

    def place(self, number: int) -> Place:
        return next(place for place in self.places if place.number == number)

    def seat(self, number: int) -> Seat:
        seat = self.place(number).seat
        if seat is None:
            raise LookupError(f"Seat {number} is not in the round.")
        return seat

    def seats_of(self, who: Who) -> list[Seat]:
        return [place.seat for place in self.places if place.who == who and place.seat]

    def with_bet(self, bet: Bet) -> Self:
        """The scene with a bet that is still being made."""
        chips = {**self.chips, bet.player: self.chips[bet.player] - bet.staked}
        return replace(self, chips=chips)._with(seat_before_deal(bet))

    def leading_to(self, chips: Mapping[str, Cents], events: Sequence[Event]) -> Self:
        """The scene with the bankrolls as they were before `events`, given `chips` after them."""
        before = dict(chips)
        for seat, amount in _payments(events):
            before[self.place(seat).who.id] -= amount
        return replace(self, chips=before)

    def after(self, event: Event) -> Self:
        chips = dict(self.chips)
        for seat, amount in _payments([event]):
            if (player := self.place(seat).who.id) in chips:
                chips[player] += amount
        scene = replace(self, chips=chips)
        if isinstance(event, happened.Dealt) and self.cards_left:
            scene = replace(scene, cards_left=self.cards_left - 1)
        match event:
            case happened.Began(bets):
                seats = {bet.seat: seat_before_deal(bet) for bet in bets}
                places = tuple(p._replace(seat=seats.get(p.number)) for p in self.places)
                return replace(scene, places=places, dealer=(), hole_down=False, turn=None)
            case happened.Dealt(None) | happened.Revealed(None):
                dealer = event.hands[0]
                hole_down = dealer.has_face_down_card
                return replace(scene, dealer=dealer.cards, hole_down=hole_down, turn=None)
            case happened.Dealt(int(seat), hand) | happened.Revealed(int(seat), hand):
                scene = replace(scene, turn=self.turn and (seat, hand))
                return scene._with_hands(seat, event.hands)
            case happened.Acted(seat, hand, action, staked):
                scene = replace(scene, turn=(seat, hand))._with_hands(seat, event.hands)
                insured = action.verb is Verb.INSURE
                return scene._with_wager(seat, Wager(INSURANCE, staked)) if insured else scene
            case happened.Settled(seat):
                return scene._with_hands(seat, event.hands)
            case happened.WagerSettled(seat, wager):
                return scene._with_wager(seat, wager)
            case happened.Peeked() | happened.Finished():
                return replace(scene, turn=None)
        return scene

    def _with_hands(self, number: int, hands: tuple[Hand, ...]) -> Self:
        return self._with(self.seat(number)._replace(hands=hands))

    def _with_wager(self, number: int, wager: Wager) -> Self:
        seat = self.seat(number)
        wagers = {other.name: other for other in (*seat.wagers, wager)}
        return self._with(seat._replace(wagers=tuple(wagers.values())))

    def _with(self, seat: Seat) -> Self:
        places = (p._replace(seat=seat) if p.number == seat.number else p for p in self.places)
        return replace(self, places=tuple(places))


def is_hidden(seat: Seat) -> bool:
    """Whether the seat's bet is still a secret, so that its amounts mean nothing."""
    return seat.bet.secret and not seat.hands[0].full_stake


def _payments(events: Iterable[Event]) -> Iterable[tuple[int, Cents]]:
    for event in events:
        if isinstance(event, happened.Acted):
            yield event.seat, -event.staked
        elif isinstance(event, happened.Settled | happened.WagerSettled):
            yield event.seat, event.paid
