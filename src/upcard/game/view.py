"""What one viewer may see of a round. Nothing else leaves the engine, but for events."""

from typing import NamedTuple

from upcard.game.actions import Question
from upcard.game.cards import Card
from upcard.game.hand import Hand
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.seat import Seat
from upcard.game.state import Round


class View(NamedTuple):
    """The round as a viewer sees it: no hole card, face-down double, burn card or undealt card."""

    rules: Rules
    seats: tuple[Seat, ...]
    dealer: tuple[Card, ...]
    """The dealer's face-up cards."""
    hole_down: bool
    cards_left: int
    turn: Question | None
    """What the round waits for, from anyone; None once it is over."""
    question: Question | None
    """The same, if it is the viewer who must answer."""
    chips: Cents | None
    """The viewer's, not counting what is staked; None for a spectator."""

    @property
    def up(self) -> Card:
        return self.dealer[0]

    @property
    def seat(self) -> Seat:
        """The seat whose turn it is."""
        if self.turn is None:
            raise LookupError("The round is over, so it is nobody's turn.")
        return _seat_asked(self.seats, self.turn)

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        return self.seat.hands[self.turn.hand if self.turn else 0]


def view(state: Round, viewer: str | None = None) -> View:
    """The round as the player `viewer` sees it, or as a spectator does."""
    return View(
        state.rules,
        state.seats,
        state.dealer,
        state.hole is not None,
        state.shoe.cards_left,
        state.question,
        state.question if viewer is not None and viewer == asked_player(state) else None,
        None if viewer is None else dict(state.chips).get(viewer),
    )


def asked_player(state: Round) -> str | None:
    """The player who must answer; None once the round is over."""
    return _seat_asked(state.seats, state.question).bet.player if state.question else None


def _seat_asked(seats: tuple[Seat, ...], question: Question) -> Seat:
    for seat in seats:
        if seat.bet.seat == question.seat:
            return seat
    raise LookupError(f"Seat {question.seat} has no hand in this round.")
