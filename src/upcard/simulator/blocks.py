"""A run is cut into blocks, each with shoes of its own that follow from the seed and its number.

Threads and workers only decide who plays which block, so they cannot change the result.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.simulator.kernel.block import play_rounds
from upcard.simulator.kernel.layout import EVENTS, GENERATORS, MAX_COUNT, TRACE, WORK, Game
from upcard.simulator.lookups.game import game_lookups
from upcard.simulator.setup import Setup
from upcard.simulator.tally import Moments, SpotSums, Sums, Tally

_CACHE_LINE = 64
_NO_TRACE = np.zeros(0, TRACE)


class Block(NamedTuple):
    seed: int
    number: int
    rounds: int


def block_size(setup: Setup) -> int:
    """The rounds in a block: enough to dwarf its last, partial shoe, yet quick to interrupt."""
    return 1_000_000 if setup.seats == 1 else 250_000


def blocks_of(setup: Setup, seed: int, rounds: int) -> Iterator[Block]:
    size = block_size(setup)
    for number, first in enumerate(range(0, rounds, size)):
        yield Block(seed, number, min(size, rounds - first))


def new_work(seed: int, number: int) -> NDArray[np.void]:
    """A block's `WORK` record, with its shuffles and its mistakes seeded."""
    memory = np.zeros(WORK.itemsize + _CACHE_LINE, np.uint8)
    works = memory[-memory.ctypes.data % _CACHE_LINE :][: WORK.itemsize].view(WORK)
    sequence = np.random.SeedSequence(seed, spawn_key=(number,))
    words = sequence.generate_state(3 * GENERATORS + 1, "u8")
    works["generator"][0] = [*words[:-1].reshape(3, GENERATORS), np.ones(GENERATORS, np.uint64)]
    works["seed"] = words[-1]
    return works


def play_block(setup: Setup, block: Block) -> Tally:
    games, works = game_lookups(setup), new_work(block.seed, block.number)
    play_rounds(games, works, block.rounds, _NO_TRACE)
    game, work = games[0], works[0]
    rows = work["by_count"]
    tally = _by_count(game, rows[1], entered=True)
    if game["enter_at"]:
        tally += _by_count(game, rows[0], entered=False)
    squares = tally.total.squares if game["tallies_quickly"] else int(work["squares"])
    return replace(
        tally,
        total=Sums(block.rounds, int(work["won"]), squares),
        by_count=dict(sorted(tally.by_count.items())),
        by_spot=dict(sorted(tally.by_spot.items())),
        staked=int(work["staked"]),
        events=dict(zip(EVENTS, work["event_totals"].tolist(), strict=True)),
        moments=Moments(*map(int, work["moments"])),
        departures=int(work["departures"]),
        lost=int(work["lost"]),
        misplays=int(work["misplays"]),
    )


def _by_count(game: Game, rows: NDArray[np.int64], *, entered: bool) -> Tally:
    """The rounds of one half of `work.by_count`. Its `total` has only the ramp's squares."""
    slots = np.flatnonzero(rows[:, 0])
    columns = slots - MAX_COUNT, entered * game["bet"][slots], game["spots"][slots], *rows[slots].T
    by_count, by_spot, played, won_squares = {}, {}, 0, 0
    for at, bet, spots, rounds, net, squares, spot_squares in np.column_stack(columns).tolist():
        # Where a round was sat out, one seat stood in for all the spots.
        seats, times = (spots, 1) if bet else (1, spots)
        by_count[at] = Sums(rounds, times * net, times**2 * squares)
        pairs = rounds * seats * (seats - 1)
        by_spot[at] = SpotSums(rounds * seats, net, spot_squares, pairs, squares - spot_squares)
        played, won_squares = played + rounds * (bet > 0), won_squares + bet**2 * squares
    watched = {} if entered else by_count
    return Tally(
        Sums(squares=won_squares), played, by_count=by_count, by_spot=by_spot, watched=watched
    )


def traced_rounds(setup: Setup, seed: int) -> Iterator[NDArray[np.void]]:
    """The rounds that this seed simulates, in order and without end, a block at a time.

    Each has the `count` before the deal, the `bet` on a spot, the `net` in hundredths as if that
    bet were one unit, and the `cards` dealt. A round lost in changing tables is all zeros.
    """
    games = game_lookups(setup)
    for number in count():
        trace = np.zeros(block_size(setup), TRACE)
        play_rounds(games, new_work(seed, number), len(trace), trace)
        yield trace
