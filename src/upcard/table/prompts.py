"""Prompts: the numbered questions that a table puts to players, and the text of a bet."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from upcard.game import legality
from upcard.game.actions import Phase, Question, Verb
from upcard.game.errors import MalformedAction, Refusal
from upcard.game.money import Cents, as_number, parse_chips
from upcard.game.seat import Bet
from upcard.game.state import Round
from upcard.game.view import view
from upcard.table.state import TableState

BET, SECRET = "bet", "secret"


class Prompt(NamedTuple):
    """A numbered question to one player: a seat's bet, or else the round's `question`."""

    id: int
    seat: int
    question: Question | None = None
    refusals: Mapping[Verb, Refusal] = MappingProxyType({})
    """Why each play that the question does not offer is not allowed."""

    @property
    def can(self) -> tuple[str, ...]:
        return self.question.can if self.question else (BET,)


def prompt_for(state: TableState, player: str, chips: Cents) -> Prompt | None:
    """What the player must answer now. Several seats are asked for their bets in turn."""
    if dealt := state.in_play:
        asked = dealt.round.question
        if asked is None or state.asked != player:
            return None
        return Prompt(dealt.prompt, asked.seat, _within_means(dealt.round, asked, player, chips))
    for occupant in state.occupants:
        if occupant.prompt and occupant.who.id == player:
            return Prompt(occupant.prompt, occupant.seat)
    return None


def explained(prompt: Prompt, state: TableState, chips: Cents) -> Prompt:
    """The prompt with its `refusals`, which only a screen needs."""
    asked = prompt.question
    if not (state.dealt and asked and asked.phase is Phase.PLAY):
        return prompt
    seen = view(state.dealt.round)
    seat = seen.seat
    hand = seat.hands[asked.hand]
    refused = legality.refused_plays(hand, seen.up, state.rules, len(seat.hands), chips)
    refusals = {verb: refusal for verb, refusal in refused.items() if verb not in asked.can}
    return Prompt(prompt.id, prompt.seat, asked, refusals)


def _within_means(state: Round, asked: Question, player: str, chips: Cents) -> Question:
    """The question without the answers that bets at another table have made unaffordable."""
    if chips >= dict(state.chips)[player] or asked.phase is Phase.EARLY_SURRENDER:
        return asked
    seen = view(state)
    if asked.phase is Phase.INSURANCE:
        most = legality.max_insurance(seen.seat.bet.amount, chips)
        return asked._replace(can=asked.can if most else (Verb.DECLINE,), max_insurance=most)
    can = legality.plays(seen.hand, seen.up, state.rules, len(seen.seat.hands), chips)
    return asked._replace(can=can or (Verb.STAND,))


def parse_bet(text: str, seat: int, player: str) -> Bet:
    """A bet written as `bet 10`, or with side bets as `bet 10 21+3 5 perfect-pairs 1`.

    The word `secret` at its end makes it a secret bet.
    """
    words = text.lower().split()
    if secret := words[-1:] == [SECRET]:
        words.pop()
    if not words or words[0] != BET or len(words) % 2 or not "".join(words).isprintable():
        raise MalformedAction(
            "A bet is written 'bet 10', with each side bet's name and amount after it, if any."
        )
    amount, *stakes = map(parse_chips, words[1::2])
    return Bet(seat, amount, player, tuple(sorted(zip(words[2::2], stakes, strict=True))), secret)


def bet_text(bet: Bet) -> str:
    """The answer that places this bet."""
    stakes = (f"{name} {as_number(stake)}" for name, stake in ((BET, bet.amount), *bet.side_bets))
    return " ".join((*stakes, *[SECRET] * bet.secret))
