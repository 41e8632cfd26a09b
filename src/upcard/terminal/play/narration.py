"""What happens at a table, in sentences. A person who plays alone is "you"."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.game import events as happened
from upcard.game import outcomes
from upcard.game.actions import Verb
from upcard.game.cards import Card
from upcard.game.dealer import cards_showing
from upcard.game.events import Event
from upcard.game.hand import Hand, Outcome, total
from upcard.game.money import format_chips
from upcard.game.seat import Bet
from upcard.table.record import Who
from upcard.table.tournament.standings import TournamentView
from upcard.terminal.play.cards import card_words
from upcard.terminal.play.scene import Scene, is_hidden


class Sentence(NamedTuple):
    """A sentence. It is `news` if the drawn table alone would not make it plain."""

    text: str = ""
    news: bool = False


def told(scene: Scene, event: Event) -> Sentence:
    """The event in words, given the scene after it. The deal is told a hand at a time."""
    match event:
        case happened.Shuffled():
            return Sentence("The cards are shuffled.", news=bool(scene.rules.penetration))
        case happened.Began(bets) if scene.tournament:
            return Sentence(_bets(scene, bets))
        case happened.Refilled():
            return Sentence("The shoe ran out, and was refilled to finish the round.", news=True)
        case happened.Dealt(None, _, card) | happened.Revealed(None, _, card):
            return Sentence(_dealer_card(scene, card, isinstance(event, happened.Revealed)))
        case happened.Dealt(int(seat), hand, card) | happened.Revealed(int(seat), hand, card):
            return Sentence(_card(scene, seat, hand, card, isinstance(event, happened.Revealed)))
        case happened.Acted():
            return Sentence(_answer(scene, event))
        case happened.Peeked(natural=False):
            return Sentence("Dealer checks the hole card: no blackjack.", news=True)
        case happened.Settled(seat, hand, result):
            settled = event.hands[hand]
            words = outcomes.outcome_words(settled, totals=not scene.casino).lower()
            if bonus := settled.bonus:
                words = f"{bonus.name} pays {outcomes.odds_words(bonus.odds)}"
            net = f", {format_chips(result.net, signed=True)}" if result.net else ""
            early = result.outcome is Outcome.BUST or scene.turn is not None or scene.hole_down
            news = early and not scene.place(seat).who.bot
            return Sentence(f"{hand_name(scene, seat, hand)}: {words}{net}.", news)
        case happened.WagerSettled(seat, wager):
            whose = "" if _only_seat(scene, seat) else f"{_subject(scene, seat, None)}: "
            words = outcomes.wager_words(wager)
            if not wager.stake:  # It goes with a secret bet.
                words = f"{outcomes.wager_title(wager.name)} is settled."
            return Sentence(whose + words, news=not scene.place(seat).who.bot)
        case happened.Finished():
            return Sentence(_result(scene), news=True)
    return Sentence()


def rule_notes(scene: Scene, event: Event) -> list[str]:
    """Any rule that the event brought into play on a person's hand, and that may surprise them."""
    if not isinstance(event, happened.Dealt | happened.Revealed) or event.seat is None:
        return []
    note = outcomes.hand_note(event.hands[event.hand], scene.rules)
    return [note] if note and not scene.place(event.seat).who.bot else []


def standing(scene: Scene) -> list[str]:
    """All that lies on the felt, for someone who did not see it dealt."""
    lines = [
        f"{hand_name(scene, place.number, index)}, for {_stake_words(hand)}: "
        f"{_holding(scene, hand)}."
        for place in scene.places
        if place.seat
        for index, hand in enumerate(place.seat.hands)
    ]
    return [*lines, _dealer_shows(scene)]


def round_words(tournament: TournamentView) -> str:
    """Where a tournament has got to: "Round 9 of 12", or "Tie-break 1"."""
    extra = tournament.round - tournament.terms.rounds
    if extra > 0:
        return f"Tie-break {extra}"
    return f"Round {tournament.round} of {tournament.terms.rounds}"


def before_betting(scene: Scene, tournament: TournamentView) -> list[str]:
    """All that the felt shows a player whose turn it is to bet: round, button, stacks and bets."""
    button = tournament.button
    assert button
    stacks = (
        f"{_name(scene, who)} {format_chips(entrant.chips)}"
        + f" ({format_chips(gap)} behind)" * bool(gap)
        for who, entrant, _, gap, _ in tournament.standings
        if not entrant.is_out
    )
    from_button = sorted(scene.places, key=lambda place: place.number < button)
    bets = [p.seat.bet for p in from_button if p.seat and not p.seat.hands[0].cards]
    holder = _name(scene, scene.place(button).who)
    return [
        f"{round_words(tournament)}. Button: {holder}. Stacks: {', '.join(stacks)}.",
        *[_bets(scene, bets)] * bool(bets),
    ]


def _bets(scene: Scene, bets: Sequence[Bet]) -> str:
    each = (
        f"{_name(scene, scene.place(bet.seat).who)} "
        + (format_chips(bet.amount) if bet.amount else "in secret")
        for bet in bets
    )
    return f"Bets: {', '.join(each)}."


def _name(scene: Scene, who: Who) -> str:
    return "you" if scene.people == [who] else who.name


def tray_by_eye(scene: Scene) -> str:
    """The discard tray, to the nearest twentieth of the shoe."""
    share = round(20 * scene.discards / scene.rules.shoe_size) / 20
    return f"The discard tray is {f'about {share:.0%} full' if share else 'about empty'}."


def _stake_words(hand: Hand) -> str:
    real, free = format_chips(hand.stake), f"a free {format_chips(hand.free_stake)}"
    stakes = [real] * bool(hand.stake) + [free] * bool(hand.free_stake)
    return " and ".join(stakes) or "a secret bet"


def _dealer_shows(scene: Scene) -> str:
    points = _total(scene, scene.dealer) if len(scene.dealer) > 1 else ""
    return f"Dealer shows {', '.join(map(card_words, scene.dealer))}{points}."


def cards_and_total(hand: Hand, *, totals: bool = True) -> str:
    cards = ", ".join(map(card_words, hand.cards))
    words = outcomes.outcome_words(hand, totals=totals).lower()
    return f"{cards} ({words})" if words else cards


def _holding(scene: Scene, hand: Hand) -> str:
    return cards_and_total(hand, totals=not scene.casino)


def _total(scene: Scene, cards: Sequence[Card]) -> str:
    return "" if scene.casino else f" ({total(cards)})"


def hand_name(scene: Scene, seat: int, hand: int | None) -> str:
    """Whose hand it is and, where they have several, which: "Ann (seat 2, hand 1)"."""
    subject = _subject(scene, seat, hand)
    return "Your hand" if subject == "You" else subject


def _subject(scene: Scene, seat: int, hand: int | None) -> str:
    who = scene.place(seat).who
    which = [f"seat {seat}"] if sum(place.who == who for place in scene.places) > 1 else []
    if hand is not None and len(scene.seat(seat).hands) > 1:
        which.append(f"hand {hand + 1}")
    if scene.people == [who]:
        return ", ".join(which).capitalize() or "You"
    return f"{who.name} ({', '.join(which)})" if which else who.name


def _only_seat(scene: Scene, seat: int) -> bool:
    return [place.number for place in scene.places if not place.who.bot] == [seat]


def _does(scene: Scene, seat: int, hand: int | None, verb: str) -> str:
    subject = _subject(scene, seat, hand)
    return f"{subject} {verb}" if subject == "You" else f"{subject} {verb}s"


def _answer(scene: Scene, event: happened.Acted) -> str:
    verb = event.action.verb
    if verb is Verb.SURRENDER and event.hands[event.hand].doubled:
        return f"{_does(scene, event.seat, event.hand, 'take')} the rescue."
    first_split = verb is Verb.SPLIT and len(event.hands) == 2
    does = _does(scene, event.seat, None if first_split else event.hand, verb)
    if is_hidden(scene.seat(event.seat)):
        return f"{does}."
    if verb is Verb.INSURE:
        return f"{does} for {format_chips(event.staked)}."
    free = verb in (Verb.DOUBLE, Verb.SPLIT) and not event.staked
    return f"{does} for free." if free else f"{does}."


def _card(scene: Scene, seat: int, index: int, card: Card | None, turned: bool) -> str:
    hand = scene.seat(seat).hands[index]
    if len(hand.cards) == 1:
        return ""
    if len(hand.cards) == 2 and card:
        return f"{_does(scene, seat, index, 'hold')} {_holding(scene, hand)}."
    drawn = f"{_does(scene, seat, index, 'turn' if turned else 'draw')} {card_words(card)}"
    return f"{drawn}{_total(scene, hand.cards)}." if card else f"{drawn}."


def _dealer_card(scene: Scene, card: Card | None, turned: bool) -> str:
    if card is None or len(scene.dealer) < cards_showing(scene.rules):
        return ""
    if len(scene.dealer) == cards_showing(scene.rules):
        return _dealer_shows(scene)
    does = "turns" if turned else "draws"
    return f"Dealer {does} {card_words(card)}{_total(scene, scene.dealer)}."


def _result(scene: Scene) -> str:
    playing = {who: seats for who in scene.people if (seats := scene.seats_of(who))}
    nets = {who: sum(seat.net for seat in seats) for who, seats in playing.items()}
    several = len(scene.people) > 1
    if several or scene.casino or not playing:
        dealer = [] if scene.casino else [outcomes.dealer_words(scene.dealer, scene.rules)]
        each = [outcomes.net_words(net, who.name if several else None) for who, net in nets.items()]
        return " ".join(dealer + (each or ["You watched that round."]))
    hands = [hand for seats in playing.values() for seat in seats for hand in seat.hands]
    return outcomes.result_words(scene.dealer, hands, sum(nets.values()), scene.rules)
