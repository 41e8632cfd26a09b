"""A table's prompts as questions for a person, and their replies as answers for the table."""

from collections.abc import Sequence

from upcard.coach.formatting import dealer_shows, hand_words
from upcard.game.actions import Phase, Question, Verb
from upcard.game.cards import Card
from upcard.game.dealer import must_draw
from upcard.game.errors import MalformedAction
from upcard.game.hand import total
from upcard.game.money import CHIP, Cents, as_number, format_chips
from upcard.game.offers import Offer
from upcard.game.outcomes import outcome_words, play_name, wager_title
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.game.settlement import surrender_loss
from upcard.game.text import quote
from upcard.table.view import TableView
from upcard.terminal.play.narration import hand_name
from upcard.terminal.play.scene import Scene
from upcard.terminal.play.screen import Ask, KeyChoice

HELP = KeyChoice("?", "help")
SIT_OUT = KeyChoice("o", "out")
FRESH = KeyChoice("f", "fresh")
KEYS = {
    Verb.HIT: "h",
    Verb.STAND: "s",
    Verb.DOUBLE: "d",
    Verb.SPLIT: "p",
    Verb.SURRENDER: "r",
    Verb.INSURE: "i",
    Verb.DECLINE: "n",
}
_VERBS = {word: verb for verb, key in KEYS.items() for word in (key, verb.value)}


def play_ask(scene: Scene, asked: Question) -> Ask:
    """A question of the round, with only the legal answers on offer."""
    hand = scene.seat(asked.seat).hands[asked.hand]
    holding = hand_words(hand) if scene.casino else outcome_words(hand).lower()
    holding = "doubled, " * hand.doubled + holding
    text = f"{hand_name(scene, asked.seat, asked.hand)}: {holding} against {_showing(scene)}."
    choices = tuple(KeyChoice(KEYS[verb], name) for verb, name in _names(scene, asked).items())
    if hand.doubled:
        back = format_chips(hand.stake - surrender_loss(hand))
        return Ask(f"{text} Rescue, and take back {back}?", choices)
    if Verb.INSURE in asked.can:
        most = format_chips(asked.max_insurance)
        return Ask(f"{text} Insure for {most}? Or type less:", choices, typed=True)
    return Ask(f"{text} Surrender?" if asked.phase is Phase.EARLY_SURRENDER else text, choices)


def _showing(scene: Scene) -> str:
    """What a hand is played against: the up card, or the dealer's total where two cards show."""
    if len(scene.dealer) > 1 and not scene.casino:
        points = total(scene.dealer)
        return f"the dealer's {points if must_draw(points, scene.rules) else points.best}"
    return dealer_shows(scene.dealer, casino=scene.casino)


def _names(scene: Scene, asked: Question) -> dict[Verb, str]:
    hand = scene.seat(asked.seat).hands[asked.hand]
    return {verb: play_name(verb, hand, scene.rules) for verb in asked.can}


def play_answer(reply: str, scene: Scene, asked: Question) -> str:
    """The action that a reply means. Whether it is legal is for the table to say."""
    names = _names(scene, asked)
    reply = next((verb for verb, name in names.items() if name == reply), reply)
    word, _, amount = reply.partition(" ")
    verb = _VERBS.get(word)
    if asked.phase is not Phase.PLAY:
        if asked.phase is Phase.INSURANCE and reply[:1] in tuple("0123456789.-"):
            return f"{Verb.INSURE} {reply}"
        yes = Verb.INSURE if asked.phase is Phase.INSURANCE else Verb.SURRENDER
        verb = {"y": yes, "yes": yes, "no": Verb.DECLINE}.get(word, verb)
    if verb is None:
        offered = " or ".join(f"{name} ({KEYS[verb]})" for verb, name in names.items())
        what = quote(reply) if reply else "Enter alone"
        raise MalformedAction(f"{what} is no answer here. Choose {offered}.")
    if verb is Verb.INSURE and not amount:
        amount = str(as_number(asked.max_insurance))
    return f"{verb} {amount}".strip()


def bettor_has(scene: Scene, seat: int) -> str:
    """The start of a question about a bet: "Ann has 995"."""
    who = scene.place(seat).who
    chips = format_chips(scene.chips[who.id])
    has = f"You have {chips}" if scene.people == [who] else f"{who.name} has {chips}"
    return f"Seat {seat}. {has}" if sum(p.who == who for p in scene.places) > 1 else has


def bet_ask(scene: Scene, seat: int, usual: Bet) -> Ask:
    sides = (f"{wager_title(name)} {format_chips(stake)}" for name, stake in usual.side_bets)
    standings = scene.tournament.standings if scene.tournament else ()
    secret = any(each.has_secret_bet and each.who.id == usual.player for each in standings)
    limits = _limits(scene.rules, scene.chips[usual.player]) + " (add 'secret' to hide it)" * secret
    return Ask(
        f"{bettor_has(scene, seat)}. Bet {limits}:",
        asides=(SIT_OUT,) if len(scene.places) > 1 and not scene.tournament else (),
        typed=True,
        enter=" + ".join([f"bet {format_chips(usual.amount)}", *sides]),
    )


def usual_bet(last: Bet | None, seat: int, player: str, rules: Rules, chips: Cents) -> Bet:
    """What Enter bets: the last bet where the player can afford it, or else the minimum."""
    if last and last.staked <= chips:
        return last
    return Bet(seat, last.amount if last and last.amount <= chips else rules.min_bet * CHIP, player)


def side_bet_ask(offer: Offer, table: TableView, chips: Cents, usual: Cents, casino: bool) -> Ask:
    edges = _edges(offer, table.rules, () if casino else table.exposed)
    return Ask(
        f"{wager_title(offer.name)}: {edges}. Bet {_limits(offer, chips)}, or 0:",
        asides=(HELP,),
        typed=True,
        enter=f"bet {format_chips(usual)}" if usual else "no bet",
    )


def _edges(offer: Offer, rules: Rules, exposed: Sequence[Card]) -> str:
    """The edge from a full shoe and, once cards have been shown, from those that have not."""
    from upcard.solver.side_bets import price_side_bet
    from upcard.solver.suited_shoe import unseen_cards

    full = price_side_bet(offer, rules).ev
    words = f"{_whose(full)} {abs(full):.2%}"
    if not exposed:
        return words
    now = price_side_bet(offer, unseen_cards(rules, exposed)).ev
    whose = "" if _whose(now) == _whose(full) else f"{_whose(now)} "
    return f"{words} (this deal: {whose}{abs(now):.2%})"


def _whose(ev: float) -> str:
    return "your edge" if ev > 0 else "house edge"


def _limits(limits: Rules | Offer, chips: Cents) -> str:
    return f"{limits.min_bet:,} to {min(limits.max_bet, chips // CHIP):,}"
