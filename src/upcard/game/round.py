"""A round as a state machine. `deal` and `act` each give the next state and what happened.

Read from the top, the private functions follow a round in the order that it is dealt.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from upcard.game import legality, stakes
from upcard.game.actions import Action, Phase, Question, Verb
from upcard.game.cards import Card
from upcard.game.dealer import cards_showing, may_have_natural, must_draw, natural_comes_late, peeks
from upcard.game.errors import IllegalAction
from upcard.game.events import Began, Event, Finished, Peeked
from upcard.game.hand import is_natural, total
from upcard.game.money import PLENTY, Cents
from upcard.game.mutable_round import MutableRound
from upcard.game.rules import Rules
from upcard.game.seat import INSURANCE, Bet, Wager, check_bet, seat_before_deal
from upcard.game.settlement import (
    settle,
    settle_alone,
    settle_at_once,
    settle_insurance,
    settle_side_bet,
)
from upcard.game.shoe import Shoe
from upcard.game.side_bets import Deal
from upcard.game.state import Round

Step: TypeAlias = tuple[Round, tuple[Event, ...]]


def deal(
    rules: Rules,
    shoe: Shoe,
    bets: Sequence[Bet],
    chips: Mapping[str, Cents] | None = None,
    button: int = 1,
) -> Step:
    """Take the bets and deal. `chips` is what each player holds before betting: plenty if None.

    Cards and questions go round the table from the seat numbered `button`.
    """
    placed = tuple(sorted(bets))
    if button > 1:
        placed = tuple(sorted(placed, key=lambda bet: bet.seat < button))
    left = _take_bets(rules, placed, chips)
    current = MutableRound(rules, map(seat_before_deal, placed), left, shoe)
    current.events.append(Began(placed))
    _deal_first_cards(current)
    return current.at_rest(_ask_early_surrender(current, 0), ()), tuple(current.events)


def act(state: Round, action: Action) -> Step:
    """Answer the round's question, and go on to the next one or to the end."""
    asked = state.question
    if asked is None:
        raise IllegalAction("The round is over. There is nothing to answer.")
    current = MutableRound.resume(state)
    place = 0
    while current.bets[place].seat != asked.seat:
        place += 1
    hands, chips = current.hands[place], current.chips[current.bets[place].player]
    if refusal := legality.why_not(
        action, asked, hands[asked.hand], state.dealer[0], state.rules, len(hands), chips
    ):
        raise IllegalAction(refusal)
    _carry_out(current, place, asked.hand, action)
    if asked.phase is Phase.PLAY:
        question = _ask_play(current, place, asked.hand + (action.verb == Verb.STAND))
    elif asked.phase is Phase.INSURANCE:
        question = _ask_insurance(current, place + 1)
    else:
        question = _ask_early_surrender(current, place + 1)
    return current.at_rest(question, (*state.actions, action)), tuple(current.events)


def _take_bets(
    rules: Rules, bets: tuple[Bet, ...], chips: Mapping[str, Cents] | None
) -> dict[str, Cents]:
    """What each player holds once the bets, in their order of play, are down."""
    if not bets:
        raise IllegalAction("A round needs at least one bet. Place one on a seat.")
    left: dict[str, Cents] = {}
    last_seat = None
    for bet in bets:
        if bet.seat == last_seat:
            raise IllegalAction(f"There are two bets on seat {bet.seat}. Keep one.")
        held = left.get(bet.player, PLENTY if chips is None else chips[bet.player])
        check_bet(bet, rules, held)
        left[bet.player], last_seat = held - bet.staked, bet.seat
    return left


def _deal_first_cards(current: MutableRound) -> None:
    for place in range(len(current.bets)):
        current.deal_to(place, 0)
    current.deal_to_dealer()
    for place in range(len(current.bets)):
        current.deal_to(place, 0)
    if cards_showing(current.rules) == 2:
        current.deal_to_dealer()
    elif current.rules.has_hole_card:
        current.deal_hole_card()
    if current.rules.side_bets:
        _settle_wagers(current, None if may_have_natural(current.dealer[0]) else False)


def _ask_early_surrender(current: MutableRound, first_place: int) -> Question | None:
    if legality.asks_early_surrender(current.dealer[0], current.rules):
        for place in range(first_place, len(current.bets)):
            if legality.may_surrender_early(current.hands[place][0]):
                can = (Verb.SURRENDER, Verb.DECLINE)
                return Question(Phase.EARLY_SURRENDER, current.bets[place].seat, 0, can)
    return _ask_insurance(current, 0)


def _ask_insurance(current: MutableRound, first_place: int) -> Question | None:
    if legality.offers_insurance(current.dealer[0], current.rules):
        for place, bet in enumerate(current.bets[first_place:], first_place):
            most = legality.max_insurance(bet.amount, current.chips[bet.player])
            # To pass over a secret bet would show that it had taken the player's last chip.
            if (most or bet.secret) and not current.hands[place][0].surrendered:
                can = (Verb.INSURE, Verb.DECLINE) if most else (Verb.DECLINE,)
                return Question(Phase.INSURANCE, bet.seat, 0, can, most)
    return _check_for_natural(current)


def _check_for_natural(current: MutableRound) -> Question | None:
    """A dealer natural that shows, or that a peek finds, ends the round. Otherwise play starts."""
    up = current.dealer[0]
    if may_have_natural(up) and not natural_comes_late(up, current.rules):
        natural = is_natural((up, current.hole) if current.hole else current.dealer)
        if peeks(up, current.rules):
            current.events.append(Peeked(natural))
        if natural:
            _finish(current)
            return None
        _settle_wagers(current, dealer_natural=False)
    for place, hands in enumerate(current.hands):
        if hands[0].is_natural:
            _settle_if_decided(current, place, 0)
    return _ask_play(current, 0, 0)


def _ask_play(current: MutableRound, first_place: int, index: int) -> Question | None:
    rules, up = current.rules, current.dealer[0]
    for place in range(first_place, len(current.bets)):
        bet = current.bets[place]
        while index < len(current.hands[place]):
            if len(current.hands[place][index].cards) == 1:
                current.deal_to(place, index)
            hands, chips = current.hands[place], current.chips[bet.player]
            if can := legality.plays(hands[index], up, rules, len(hands), chips):
                return Question(Phase.PLAY, bet.seat, index, can)
            _settle_if_decided(current, place, index)
            index += 1
        index = 0
    _finish(current)
    return None


def _carry_out(current: MutableRound, place: int, index: int, action: Action) -> None:
    hand, rules = current.hands[place][index], current.rules
    match action.verb:
        case Verb.HIT:
            current.take_answer(place, index, action, 0)
            current.deal_to(place, index)
        case Verb.STAND | Verb.DECLINE:
            current.take_answer(place, index, action, 0)
        case Verb.DOUBLE:
            cost = stakes.cost_to_double(hand, rules)
            current.take_answer(place, index, action, cost, stakes.after_double(hand, rules))
            (current.deal_face_down if rules.double_face_down else current.deal_to)(place, index)
        case Verb.SPLIT:
            cost = stakes.cost_to_split(hand, rules)
            current.take_answer(place, index, action, cost, *stakes.after_split(hand, rules))
        case Verb.SURRENDER:
            current.take_answer(place, index, action, 0, stakes.after_surrender(hand))
            _settle_if_decided(current, place, index)
        case Verb.INSURE:
            current.take_answer(place, index, action, action.amount)
            current.wagers[place] += (Wager(INSURANCE, action.amount),)


def _settle_if_decided(current: MutableRound, place: int, index: int) -> None:
    hand = current.hands[place][index]
    if hand.result is None:
        late = natural_comes_late(current.dealer[0], current.rules)
        if result := settle_at_once(hand, current.rules, natural_possible=late):
            current.pay_hand(place, index, result)


def _finish(current: MutableRound) -> None:
    current.show_second_card()
    natural = is_natural(current.dealer)
    _settle_wagers(current, natural)
    if _has_hand_to_beat(current):
        while must_draw(total(current.dealer), current.rules):
            current.deal_to_dealer()
    current.turn_doubles()
    for place, hands in enumerate(current.hands):
        for index, hand in enumerate(hands):
            # A natural can give back some of a bust that was already collected.
            if hand.result is None or natural:
                result = settle(hand, current.dealer, current.rules, first=index == 0)
                if hand.result is None or hand.result.net != result.net:
                    current.pay_hand(place, index, result)
    current.events.append(Finished())


def _has_hand_to_beat(current: MutableRound) -> bool:
    for hands in current.hands:
        for hand in hands:
            if not (hand.result or settle_alone(hand, current.rules)):
                return True
    return False


def _settle_wagers(current: MutableRound, dealer_natural: bool | None) -> None:
    """Settle insurance and side bets. While a natural is unknown (None), some must wait."""
    for place, wagers in enumerate(current.wagers):
        for wager in wagers:
            if wager.net is not None:
                continue
            if wager.name == INSURANCE:
                net = settle_insurance(wager.stake, dealer_natural=bool(dealer_natural))
                current.pay_wager(place, wager, net)
                continue
            offer = next(offer for offer in current.rules.side_bets if offer.name == wager.name)
            cases = (False, True) if dealer_natural is None else (dealer_natural,)
            lines = {offer.best_line(Deal(*_first_cards(current, place), case)) for case in cases}
            if len(lines) == 1:
                line = lines.pop()
                current.pay_wager(
                    place, wager, settle_side_bet(wager.stake, line), line and line[0]
                )


def _first_cards(current: MutableRound, place: int) -> tuple[Card, Card, Card]:
    """The two cards that a seat was dealt, though it may have split since, and the up card."""
    shoe = current.shoe
    first = shoe.start + place
    return shoe.cards[first], shoe.cards[first + len(current.bets) + 1], current.dealer[0]
