"""What the player knows before each round of some simulated shoes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.compiler.numbering import POINTS
from upcard.game.cards import rank_counts
from upcard.simulator.blocks import new_work
from upcard.simulator.kernel.block import play_rounds
from upcard.simulator.kernel.layout import LANES, MAX_COUNT, MAX_ROUNDS, TRACE
from upcard.simulator.kernel.log import POSITION, POSITIONS, RUNNING
from upcard.simulator.lookups.game import game_lookups
from upcard.simulator.setup import Setup


class CountsBeforeRounds(NamedTuple):
    """One entry for each round."""

    unseen: NDArray[np.int64]
    """[round, rank]: the cards not yet shown, aces first. Burn cards are among them."""
    running: NDArray[np.int64]
    """The running count, times the count's `scale`."""


def dealt_states(setup: Setup, seed: int, numbers: range) -> CountsBeforeRounds:
    """Every round of `LANES` whole shoes for each of `numbers`, dealt to the cut card."""
    parts = [_states(setup, seed, number) for number in numbers]
    return CountsBeforeRounds(*map(np.concatenate, zip(*parts, strict=True)))


def counts_at(
    setup: Setup, running: NDArray[Any], unseen: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """`Strategy.count_at` for arrays, and the same counts before they are rounded."""
    game = game_lookups(setup)[0]
    exact = running * game["slope"].take(unseen)
    return np.floor(exact + game["offset"].take(running < 0)).astype(np.int64) - MAX_COUNT, exact


def betting_counts(setup: Setup, states: CountsBeforeRounds) -> NDArray[np.int64]:
    """`Strategy.betting_count_at` for each round."""
    game, unseen = game_lookups(setup)[0], states.unseen.sum(axis=1)
    extra_aces = states.unseen[:, 0] - game["usual_aces"].take(unseen)
    return counts_at(setup, states.running + game["ace_weight"] * extra_aces, unseen)[0]


def _states(setup: Setup, seed: int, number: int) -> CountsBeforeRounds:
    games, works = game_lookups(setup), new_work(seed, number)
    play_rounds(games, works, 1, np.zeros(0, TRACE))  # The kernel plays out every lane at once.
    game, work = games[0], works[0]
    log = work["log"].reshape(LANES, MAX_ROUNDS)
    positions = log >> POSITION & POSITIONS - 1
    lanes, places = np.nonzero(np.logical_and.accumulate(positions < game["cut"], axis=1))
    dealt, running = positions[lanes, places] - game["burn"], log[lanes, places] >> RUNNING
    rank_of_kind = np.equal.outer(game["points"], POINTS).astype(np.int16)
    shown = rank_of_kind[work["cards"].reshape(-1, LANES)[game["burn"] : game["cut"]]]
    before = shown.cumsum(axis=0, dtype=np.int16) - shown
    full = np.array(rank_counts(setup.rules.decks, setup.rules.pack))
    return CountsBeforeRounds(full - before[dealt, lanes], running)
