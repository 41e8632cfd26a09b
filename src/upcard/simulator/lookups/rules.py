"""The compiled rules, copied into the kernel's record."""

import numpy as np
from numpy.typing import ArrayLike

from upcard.compiler.numbering import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER
from upcard.compiler.states import START, GameStates
from upcard.compiler.survey import CannotCompile
from upcard.game.dealer import cards_showing, natural_comes_late
from upcard.game.hand import Hand
from upcard.game.legality import max_insurance
from upcard.game.money import CHIP
from upcard.game.rules import Rules
from upcard.game.settlement import settle_insurance
from upcard.simulator.kernel.layout import (
    DOUBLED,
    NATURAL,
    SURRENDERED,
    Game,
)


def fill_rules(game: Game, rules: Rules, states: GameStates) -> None:
    """Fill in the cards, the order of a round, and the hands of the players and the dealer."""
    game["deck_size"], game["kinds"] = len(rules.deck), len(states.cards)
    game["hole_card"], game["exposed"] = rules.has_hole_card, cards_showing(rules) == 2
    game["face_down"][DOUBLE], game["max_hands"] = rules.double_face_down, rules.max_hands
    game["natural"] = states.natural
    played = dict.fromkeys((STAND, HIT), np.arange(len(states.hands)))
    played |= {DOUBLE: states.doubled, SPLIT: states.halves[:, 0], SURRENDER: states.surrendered}
    lookups: dict[str, ArrayLike] = {
        "deck": [states.kind_of[card] for card in rules.deck],
        "points": [card.points for card in states.cards],
        "ends_round": [not natural_comes_late(up, rules) for up in states.cards],
        "grow": states.grow,
        "two_cards": states.grow[states.grow[START]],
        "played": np.column_stack([played[play] for play in range(PLAYS)]),
        "right_half": states.halves[:, 1],
        "live": states.live,
        "nets": states.nets.swapaxes(0, 1),
        "events": [_events(hand) for hand in states.hands],
        "dealer_grow": states.dealer_grow,
        "dealer_draws": states.dealer_draws,
        "dealer_result": states.dealer_result,
        "insurance_nets": [
            settle_insurance(max_insurance(CHIP), dealer_natural=natural)
            for natural in (False, True)
        ],
    }
    for name, values in lookups.items():
        _copy(values, game[name])


def _events(hand: Hand) -> int:
    return NATURAL * hand.is_natural | DOUBLED * hand.doubled | SURRENDERED * hand.surrendered


def _copy(values: ArrayLike, field: Game) -> None:
    """Copy into the first places of a field, whose size and type are fixed."""
    values = np.asarray(values)
    corner = field[tuple(map(slice, values.shape))]
    if corner.shape != values.shape:
        raise CannotCompile("it tells apart more cards or hands than the simulator can hold")
    corner[...] = values
    if (corner != values).any():
        raise CannotCompile("a hand wins or loses more than the simulator can hold")
