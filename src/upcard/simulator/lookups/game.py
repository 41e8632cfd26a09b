"""The whole `GAME` record of a setup."""

from functools import lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from upcard.compiler.compiled import compile_rules
from upcard.compiler.states import GameStates, game_states
from upcard.game.shoe import Shoe, is_spent
from upcard.simulator.kernel.layout import GAME
from upcard.simulator.lookups.bounds import check_bounds
from upcard.simulator.lookups.counting import fill_bets, fill_count
from upcard.simulator.lookups.machine import fill_machine
from upcard.simulator.lookups.plays import fill_plays
from upcard.simulator.lookups.rules import fill_rules
from upcard.simulator.setup import Setup

# The machine reads this far past the cut card. The few last rounds that are longer go on without.
_OVERRUN = 6


@lru_cache(maxsize=8)
def game_lookups(setup: Setup) -> NDArray[np.void]:
    """An array of one record, which threads share and nobody changes."""
    rules, states = setup.rules, setup_states(setup)
    games = np.zeros(1, GAME)
    game = games[0]
    game["size"], game["burn"] = rules.shoe_size, rules.burn
    game["cut"] = cut = next(dealt for dealt in count() if is_spent(Shoe((), dealt, dealt), rules))
    game["others"], game["depth"] = setup.others, cut
    fill_rules(game, rules, states)
    fill_count(game, rules, setup.strategy, states.cards)
    fill_bets(game, setup)
    counts = fill_plays(game, setup, states)
    strategy = setup.strategy
    remembers = strategy.has_errors or strategy.has_cover or game["ace_weight"] or game["enter_at"]
    game["tallies_quickly"] = not remembers and (game["counted"] or not game["leave_below"])
    if setup.seats == 1 and not strategy.has_errors:
        game["uses_machine"] = game["fixed_spots"] = 1
        game["depth"] = min(cut + _OVERRUN, rules.shoe_size)
        fill_machine(game, counts, len(states.hands))
    check_bounds(game, len(states.hands))
    return games


def setup_states(setup: Setup) -> GameStates:
    """The game's states, with any more that the charts and the count need."""
    keys, count = [chart.hand_key() for chart in setup.charts], setup.strategy.count
    return game_states(
        compile_rules(setup.rules),
        hand_key=lambda hand: tuple([key(hand) for key in keys]),
        card_key=lambda card: count and count.scaled_tags[card],
    )
