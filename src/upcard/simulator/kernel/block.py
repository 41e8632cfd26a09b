"""The kernel's entry points."""

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from upcard.simulator.kernel.lanes import EVERY_LANE
from upcard.simulator.kernel.layout import (
    ENDS,
    GROUP,
    LANES,
    MAX_ROUNDS,
    Game,
    Work,
    helper,
    spliced,
)
from upcard.simulator.kernel.log import entry
from upcard.simulator.kernel.machine import run_machine
from upcard.simulator.kernel.player import open_shoe
from upcard.simulator.kernel.round import play_to
from upcard.simulator.kernel.shuffle import place_of, shuffle_to
from upcard.simulator.kernel.tally import tally_flat, tally_fully, tally_quickly
from upcard.solver.jit import kernel

Records = NDArray[np.void]


@kernel
def play_rounds(games: Records, works: Records, rounds: int, trace: Records) -> None:
    """Play exactly so many rounds, shoe after shoe. `trace` gets each of them, unless empty."""
    game, work = games[0], works[0]
    _prepare(game, work)
    played = 0
    while played < rounds:
        _play_shoes(game, work)
        for lane in range(LANES):
            if played == rounds:
                break
            if len(trace) or not game.tallies_quickly:
                played += tally_fully(game, work, work.lanes[lane], rounds - played, trace[played:])
            elif game.counted:
                played += tally_quickly(game, work, lane, rounds - played)
            else:
                played += tally_flat(game, work, lane, rounds - played)
        work.shoes_before += LANES


@kernel
def shuffle_shoes(games: Records, works: Records, shoes: int) -> None:
    """Shuffle at least so many shoes as deep as `play_rounds` would, and play nothing."""
    game, work = games[0], works[0]
    _prepare(game, work)
    for _ in range(0, shoes, LANES):
        work.shuffled = 0
        shuffle_to(game, work, game.depth)


@helper
def _prepare(game: Game, work: Work) -> None:
    for position in range(game.size):
        for lane in range(LANES):
            work.cards[place_of(position, lane)] = game.deck[position % game.deck_size]
    for lane in range(LANES):
        work.lanes[lane].number = lane
    for end in range(ENDS):
        outcome, net = work.outcomes[end], game.end_net[end]
        outcome.net, outcome.squares, outcome.events = net, net * net, game.end_events[end]


@spliced
def _play_shoes(game: Game, work: Work) -> None:
    # A shuffle is uniform from any order, so the cards are left as the last shoes had them.
    work.shuffled, work.outcomes_used = 0, ENDS
    shuffle_to(game, work, game.depth)
    for lane in range(LANES):
        work.log[lane * MAX_ROUNDS] = entry(game.burn, game.first_running)
        work.logged[lane] = lane * MAX_ROUNDS + 1
    if game.uses_machine:
        run_machine(game, work)
    else:
        for lane in range(LANES):
            open_shoe(game, work, work.lanes[lane])
    for first in range(0, LANES, GROUP):
        play_to(game, work, uint64(first), uint64(EVERY_LANE), game.cut)
