"""Fisher-Yates on all the shoes at once, one position at a time, and only as deep as is dealt."""

import numpy as np
from numba import uint32, uint64
from numpy.typing import NDArray

from upcard.simulator.kernel.layout import GENERATORS, LANES, Game, Integer, Work, helper, inlined

_LOW_HALF = 2**32 - 1


@helper
def pick(work: Work, choices: int) -> None:
    """Fill `work.picks` with independent numbers, each uniform below `choices`.

    The generators are SFC64, in a loop that compiles to vector code. Each half of an output is
    scaled by Lemire's multiplication; a row with a value that would bias it is drawn again.
    """
    bound = uint64(uint32(choices))
    while True:
        least = uint32(_LOW_HALF)
        for g in range(GENERATORS):
            a, b, c = work.generator[0, g], work.generator[1, g], work.generator[2, g]
            output = a + b + work.generator[3, g]
            work.generator[0, g] = b ^ (b >> uint64(11))
            work.generator[1, g] = c + (c << uint64(3))
            work.generator[2, g] = (c << uint64(24) | c >> uint64(40)) + output
            work.generator[3, g] += uint64(1)
            low, high = (output & uint64(_LOW_HALF)) * bound, (output >> uint64(32)) * bound
            work.picks[g] = low >> uint64(32)
            work.picks[g + GENERATORS] = high >> uint64(32)
            least = min(least, min(uint32(low), uint32(high)))
        if least >= bound or least >= uint64(2**32) % bound:
            return


@helper
def place_of(position: int, lane: int) -> Integer:
    """Where one shoe's card lies in `work.cards`."""
    return uint32(position * LANES + lane)


@helper
def shuffle_to(game: Game, work: Work, depth: int) -> None:
    """Go on shuffling until the first `depth` cards of every shoe are final."""
    for position in range(work.shuffled, depth):
        pick(work, game.size - position)
        _swap_picks(work, work.cards[place_of(position, 0) :])
    work.shuffled = max(work.shuffled, depth)


@inlined
def _swap_picks(work: Work, cards: NDArray[np.uint8]) -> None:
    """Swap each shoe's first card with the one that it picked.

    Writes are what costs, so the first cards of eight shoes are read and written as one word.
    """
    for lane in range(LANES):
        work.picks[lane] = place_of(work.picks[lane], lane)
    words = cards[:LANES].view(np.uint64)
    for word in range(LANES // 8):
        old, new = words[word], uint64(0)
        for byte in range(8):
            place, shift = work.picks[8 * word + byte], uint64(8 * byte)
            new |= uint64(cards[place]) << shift
            cards[place] = old >> shift
        words[word] = new
