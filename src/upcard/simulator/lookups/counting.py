"""A strategy's count as numbers: tags, the true count as a straight line, bets and errors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import Card
from upcard.game.rules import Rules
from upcard.simulator.kernel.layout import MAX_COUNT, Game
from upcard.simulator.kernel.log import POSITION, RUNNING
from upcard.simulator.setup import Setup
from upcard.strategy.mistakes import misjudgments, threshold
from upcard.strategy.ramp import MAX_UNITS
from upcard.strategy.strategy import Strategy
from upcard.strategy.true_count import Rounding

EVERY_COUNT = range(-MAX_COUNT, MAX_COUNT + 1)

# A true count is a fraction over 41,600 at most, so it is never this near a step without being on
# it; yet this is far more than a float's error. So the kernel's rounding is exact.
_NUDGE = 1e-9
# What to add before rounding down: at zero or above, and below zero.
_OFFSETS = {
    Rounding.FLOOR: (_NUDGE, _NUDGE),
    Rounding.ROUND: (0.5 + _NUDGE, 0.5 + _NUDGE),
    Rounding.TRUNCATE: (_NUDGE, 1 - _NUDGE),
}
_HUGE = 10**30


def fill_count(game: Game, rules: Rules, strategy: Strategy, cards: Sequence[Card]) -> None:
    """Fill in the count, the side count and the errors. `cards` has one card of each kind."""
    game["counted"] = strategy.count is not None
    if strategy.count is not None:
        game["tag"][: len(cards)] = [strategy.count.scaled_tags[card] for card in cards]
        game["scale"] = strategy.count.scale
    if strategy.count is not None and strategy.side_count is not None:
        game["aces"] = strategy.count.aces_in_a_deck * rules.decks
        game["ace_weight"] = strategy.count.scaled_ace_weight
        game["usual_aces"][: game["size"] + 1] = [
            float(strategy.usual_aces(unseen)) for unseen in range(game["size"] + 1)
        ]
    game["advance"] = (1 << POSITION) + (game["tag"].astype(np.int64) << RUNNING)
    pairs = np.arange(len(game["two_tags"]), dtype=np.uint16).view(np.uint8)
    game["two_tags"] = game["tag"].take(pairs, mode="clip").astype(np.int16).view(np.uint32)
    game["first_running"] = strategy.start(rules.decks)
    for unseen in range(game["size"] + 1):
        game["slope"][unseen] = strategy.count_at(_HUGE, unseen) / _HUGE
    game["offset"] = np.add(_OFFSETS[strategy.rounding], MAX_COUNT)
    game["play_errors"] = threshold(strategy.play_errors)
    game["count_errors"] = threshold(strategy.count_errors)
    game["adjusts_count"] = any((game["ace_weight"], strategy.count_errors, strategy.deck_error))
    if strategy.deck_error:
        game["misjudges"] = True
        game["misjudgments"] = misjudgments(strategy.deck_error * len(rules.deck))


def fill_bets(game: Game, setup: Setup) -> None:
    """Fill in the bet and the spots at each count, cover, and when to enter and to leave."""
    strategy = setup.strategy
    game["bet"] = [strategy.ramp.units(count) for count in EVERY_COUNT]
    game["spots"] = [setup.spots_at(count) for count in EVERY_COUNT]
    game["stake"] = game["bet"].astype(np.int64) * game["spots"]
    game["if_bet"] = np.where(game["bet"], ~np.uint64(0), 0)
    game["bets_after"] = [strategy.bets_after(last_bet) for last_bet in range(MAX_UNITS + 1)]
    game["table_change"] = strategy.table_change or 0
    game["enter_at"] = sum(not strategy.enters(count) for count in EVERY_COUNT)
    game["leave_below"] = sum(map(strategy.leaves, EVERY_COUNT))
    if game["bet"].all() and not game["enter_at"] and not np.ptp(game["spots"]):
        game["fixed_spots"] = game["spots"][0]


def least_running(game: Game, count: int, unseen: NDArray[np.int64]) -> NDArray[np.int64]:
    """The lowest running count that reaches `count`, with so many cards unseen."""
    distance = count + MAX_COUNT - game["offset"][int(count <= 0)]
    return np.asarray(np.ceil(distance / game["slope"][unseen]), np.int64)
