"""The working copy of a round, which lives for one step of it and decides nothing."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Self

from upcard.game.actions import Action, Question
from upcard.game.cards import Card
from upcard.game.events import Acted, Dealt, Event, Refilled, Revealed, Settled, WagerSettled
from upcard.game.hand import Hand, Result, total
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.seat import Bet, Seat, Wager
from upcard.game.settlement import bonus_of
from upcard.game.shoe import Shoe, last_card_next, refilled
from upcard.game.state import FaceDown, Round


class MutableRound:
    """Moves cards and chips, and records each move as an event. A `place` indexes `bets`."""

    def __init__(
        self, rules: Rules, seats: Iterable[Seat], chips: dict[str, Cents], shoe: Shoe
    ) -> None:
        """A round with its bets down, about to be dealt."""
        self.rules, self.chips = rules, chips
        self.bets: list[Bet] = []
        self.hands: list[tuple[Hand, ...]] = []
        self.wagers: list[tuple[Wager, ...]] = []
        for seat in seats:
            self.bets.append(seat.bet)
            self.hands.append(seat.hands)
            self.wagers.append(seat.wagers)
        self.dealer: tuple[Card, ...] = ()
        self.hole: Card | None = None
        self.face_down: tuple[FaceDown, ...] = ()
        self._shoe, self._start, self._position = shoe, shoe.position, shoe.position
        self.events: list[Event] = []

    @classmethod
    def resume(cls, state: Round) -> Self:
        current = cls(state.rules, state.seats, dict(state.chips), state.shoe)
        current.dealer, current.hole, current.face_down = state.dealer, state.hole, state.face_down
        current._start = state.shoe.start
        return current

    def at_rest(self, question: Question | None, actions: tuple[Action, ...]) -> Round:
        return Round(
            self.rules,
            tuple(map(Seat, self.bets, self.hands, self.wagers)),
            tuple(self.chips.items()),
            self.shoe,
            self.dealer,
            question,
            actions,
            self.hole,
            self.face_down,
        )

    @property
    def shoe(self) -> Shoe:
        return self._shoe._replace(start=self._start, position=self._position)

    def _draw(self) -> Card:
        if self._position == len(self._shoe.cards):
            self._shoe = refilled(self.shoe, self.rules)
            self._start, self._position = self._shoe.start, self._shoe.position
            self.events.append(Refilled())
        self._position += 1
        return self._shoe.cards[self._position - 1]

    def _draw_for_dealer(self) -> Card:
        if self._shoe.two_ended:
            self._shoe = last_card_next(self.shoe)
        return self._draw()

    def _put(self, place: int, index: int, *hands: Hand) -> tuple[Hand, ...]:
        """The seat's hands once one of them is replaced, by two for a split."""
        self.hands[place] = _replaced(self.hands[place], index, *hands)
        return self.hands[place]

    def deal_to(self, place: int, index: int) -> None:
        hands = self.hands[place]
        event = _first_dealt_to_seat if len(hands[index].cards) < 2 else _dealt_to_seat
        dealt = event(self.bets[place].seat, hands, index, self._draw())
        self.hands[place] = dealt.hands
        self.events.append(dealt)

    def deal_face_down(self, place: int, index: int) -> None:
        self.face_down += (FaceDown(place, index, self._draw()),)
        hand = self.hands[place][index]._replace(has_face_down_card=True)
        hands = self._put(place, index, hand)
        self.events.append(Dealt(self.bets[place].seat, index, None, hand.total, hands=hands))

    def turn_doubles(self) -> None:
        for down in self.face_down:
            hand = self.hands[down.place][down.hand].with_card(down.card)
            seat, hands = self.bets[down.place].seat, self._put(down.place, down.hand, hand)
            self.events.append(Revealed(seat, down.hand, down.card, hand.total, hands=hands))
        self.face_down = ()

    def deal_to_dealer(self) -> None:
        self.dealer += (self._draw_for_dealer(),)
        event = _first_shown_by_dealer if len(self.dealer) == 1 else _shown_by_dealer
        self.events.append(event(Dealt, self.dealer))

    def deal_hole_card(self) -> None:
        self.hole = self._draw_for_dealer()
        self.events.append(_hole_card_dealt(self.dealer))

    def show_second_card(self) -> None:
        """Turn the hole card or, where there is none, deal the dealer's second card."""
        if self.hole:
            self.dealer += (self.hole,)
            self.hole = None
            self.events.append(_first_shown_by_dealer(Revealed, self.dealer))
        elif len(self.dealer) == 1:
            self.deal_to_dealer()

    def take_answer(
        self, place: int, index: int, action: Action, staked: Cents, *hands: Hand
    ) -> None:
        """Take the chips that an answer stakes, and put down any `hands` that it makes of one."""
        if hands:
            self._put(place, index, *hands)
        bet = self.bets[place]
        self.chips[bet.player] -= staked
        self.events.append(Acted(bet.seat, index, action, staked, hands=self.hands[place]))

    def pay_hand(self, place: int, index: int, result: Result) -> None:
        bet, hand = self.bets[place], self.hands[place][index]
        paid = hand.stake + result.net  # Also for a bust settled again, which got nothing back.
        self.chips[bet.player] += paid
        settled = hand._replace(result=result, bonus=bonus_of(hand, self.rules))
        hands = self._put(place, index, settled)
        self.events.append(Settled(bet.seat, index, result, paid, hands=hands))

    def pay_wager(self, place: int, wager: Wager, net: Cents, line: str | None = None) -> None:
        bet, settled = self.bets[place], wager._replace(net=net, line=line)
        self.chips[bet.player] += wager.stake + net
        wagers = self.wagers[place]
        self.wagers[place] = tuple(settled if other is wager else other for other in wagers)
        self.events.append(WagerSettled(bet.seat, settled, wager.stake + net))


def _replaced(hands: tuple[Hand, ...], index: int, *new: Hand) -> tuple[Hand, ...]:
    return new if len(hands) == 1 else hands[:index] + new + hands[index + 1 :]


def _dealt_to_seat(seat: int, hands: tuple[Hand, ...], index: int, card: Card) -> Dealt:
    hand = hands[index].with_card(card)
    return Dealt(seat, index, card, hand.total, hands=_replaced(hands, index, hand))


def _shown_by_dealer(kind: type[Dealt | Revealed], cards: tuple[Card, ...]) -> Event:
    return kind(None, 0, cards[-1], total(cards), hands=(Hand(cards, 0),))


@cache
def _hole_card_dealt(cards: tuple[Card, ...]) -> Dealt:
    return Dealt(None, 0, None, total(cards), hands=(Hand(cards, 0, has_face_down_card=True),))


# A hand's first two cards soon recur, and finding their event again is faster than making it.
_first_dealt_to_seat = lru_cache(maxsize=8192)(_dealt_to_seat)
_first_shown_by_dealer = cache(_shown_by_dealer)
