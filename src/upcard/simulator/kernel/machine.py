"""The fast way to play one seat: every card is one array read, in all the shoes by turns.

Nothing here branches on a card. The few steps that depend on the count, and the few rounds (splits
and insurance) that are handed over to `round.py`, are picked out as sets of lanes. Arithmetic and
reads have loops of their own, so that the arithmetic compiles to vector code.
`lookups/machine.py` builds the states.
"""

import numpy as np
from numba import int64, uint32, uint64

from upcard.simulator.kernel.lanes import lanes_in, take
from upcard.simulator.kernel.layout import (
    ENDS,
    FORK,
    GROUP,
    HAND_OVER,
    LANES,
    SHORTEST_ROUND,
    START,
    Game,
    Integer,
    Work,
    inlined,
    spliced,
)
from upcard.simulator.kernel.log import OUTCOME, POSITION, entry, position_of
from upcard.simulator.kernel.round import play_to


@spliced
def run_machine(game: Game, work: Work) -> None:
    """Log the rounds that end within the first `game.depth` cards of each shoe."""
    state, running = work.state, work.running
    for lane in range(LANES):
        state[0, lane], running[0, lane] = START, game.first_running
    # In so few cards a shoe ends one round at most, so the logs can wait for them all.
    for first in range(game.burn, game.depth, SHORTEST_ROUND):
        taken = uint64(min(SHORTEST_ROUND, game.depth - first))
        for row in range(int64(taken)):
            _take_card(game, work, row, first + row)
        for row in range(int64(taken), SHORTEST_ROUND):
            for lane in range(LANES):
                state[row + 1, lane] = START
        _write_logs(work, first)
        for lane in range(LANES):
            state[0, lane], running[0, lane] = state[taken, lane], running[taken, lane]
        _hand_over(game, work, first + int64(taken))


@inlined
def _take_card(game: Game, work: Work, row: int, position: int) -> None:
    """Fill the next row of `work.state` and `work.running`."""
    cards, kinds = work.cards[position * LANES :], game.kinds
    before, state, running = work.state[row], work.state[row + 1], work.running[row + 1]
    for lane in range(LANES):
        work.step[lane] = before[lane] * kinds + cards[lane]
    for lane in range(LANES):
        state[lane] = game.next[work.step[lane]]
    if game.counted:
        # The tags of two shoes' cards are looked up at once.
        pairs, tags = cards[:LANES].view(np.uint16), work.tags[:].view(np.uint32)
        for pair in range(LANES // 2):
            tags[pair] = game.two_tags[pairs[pair]]
        for lane in range(LANES):
            running[lane] = work.running[row, lane] + work.tags[lane]
    for first in range(0, LANES if game.indexed else 0, GROUP):
        forked = lanes_in(state, uint64(first), FORK)
        while forked:
            bit, forked = take(forked)
            number = uint64(first) + bit
            fork = game.fork[work.step[number]]
            passes = running[number] >= game.threshold[fork[2], uint64(position)]
            state[number] = fork[uint64(passes)]


@inlined
def _write_logs(work: Work, first: int) -> None:
    """Write a word for every shoe. Where no round ended it is not counted, and is written over."""
    for lane in range(LANES):
        lower, running = uint32(0), work.running[0, lane]
        for row in range(1, SHORTEST_ROUND + 1):
            state, after = work.state[row, lane], work.running[row, lane]
            ending = uint32(uint32(state << OUTCOME) | uint32(first + row << POSITION))
            lower = ending if state < ENDS else lower
            running = after if state < ENDS else running
        work.lower[lane], work.upper[lane] = lower, running
        work.place[lane] = work.logged[lane]
        work.logged[lane] += lower != 0
    for lane in range(LANES):
        work.word[lane] = entry(0, work.upper[lane]) | work.lower[lane]
    for lane in range(LANES):
        work.log[work.place[lane]] = work.word[lane]


@spliced
def _hand_over(game: Game, work: Work, dealt: Integer) -> None:
    """Have the waiting rounds played. Their shoes then skip the cards that those used."""
    state = work.state[0]
    for first in range(0, LANES, GROUP):
        waiting = lanes_in(state, uint64(first), HAND_OVER)
        if waiting:
            play_to(game, work, uint64(first), waiting, dealt)
        while waiting:
            bit, waiting = take(waiting)
            lane = uint64(first) + bit
            state[lane] = START + max(position_of(work.lanes[lane].dealt) - dealt, 0)
