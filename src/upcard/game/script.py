"""A round written down: its rules, cards, bets and actions. All else is replayed from these."""

from collections.abc import Iterator
from dataclasses import dataclass

from upcard.game.actions import Action
from upcard.game.cards import Card
from upcard.game.errors import IllegalAction, UpcardError
from upcard.game.money import Cents
from upcard.game.round import Step, act, deal
from upcard.game.rules import Rules
from upcard.game.seat import Bet
from upcard.game.shoe import stacked_shoe
from upcard.game.state import Round


@dataclass(frozen=True, slots=True)
class Script:
    """`chips` is what each player held before betting; None means enough for any play."""

    rules: Rules
    cards: tuple[Card, ...]
    bets: tuple[Bet, ...]
    actions: tuple[Action, ...]
    chips: tuple[tuple[str, Cents], ...] | None = None
    name: str = ""
    button: int = 1
    """The seat from which play goes round."""


def steps(script: Script) -> Iterator[Step]:
    """The round after the deal and after each action, which must end it exactly."""
    _check_cards(script)
    chips = None if script.chips is None else dict(script.chips)
    state, events = deal(
        script.rules, stacked_shoe(script.cards), script.bets, chips, script.button
    )
    yield state, events
    for number, action in enumerate(script.actions, 1):
        if state.question is None:
            raise UpcardError(
                f"Actions are left over: the round ends before action {number} ({action}). "
                "Remove it and any after it."
            )
        try:
            state, events = act(state, action)
        except IllegalAction as error:
            raise IllegalAction(f"Action {number} ({action}) is illegal. {error}") from None
        yield state, events
    if asked := state.question:
        raise UpcardError(
            f"An action is missing: seat {asked.seat} has yet to answer. "
            f"Add one of: {', '.join(asked.can)}."
        )


def _check_cards(script: Script) -> None:
    deck = set(script.rules.deck)
    for card in script.cards:
        if card not in deck:
            raise UpcardError(
                f"{card} is not in a {script.rules.pack.capitalize()} deck, which has no 10s. "
                "Use a jack, queen or king."
            )


def replay(script: Script) -> Round:
    """The finished round."""
    *_, (state, _) = steps(script)
    return state
