"""A shoe's log: one word a round, after a first word for the shoe before any round.

A word holds the round's outcome (a place in `work.outcomes`), and the position and
running count that it leaves, from which the next bet is made.
"""

from numba import int64, uint32, uint64

from upcard.simulator.kernel.layout import COUNTS, MAX_COUNT, Game, Integer, Lane, Work, helper

POSITION, OUTCOME, RUNNING = 7, 18, 32
"""The bits at which they start. Adding two words adds their positions and their counts. Below
`POSITION` a word may hold its lane: with no outcome, its lower half is a card's place."""
POSITIONS = 1 << OUTCOME - POSITION


@helper
def entry(position: int, running: int) -> Integer:
    return int64(position) << POSITION | int64(running) << RUNNING


@helper
def outcome_of(word: int) -> Integer:
    return uint64(uint32(word)) >> uint64(OUTCOME)


@helper
def position_of(word: int) -> Integer:
    return word >> POSITION & POSITIONS - 1


@helper
def running_of(word: int) -> Integer:
    return word >> RUNNING


@helper
def last_word(work: Work, lane: Lane) -> Integer:
    """The lane, and the position and running count that the rounds in its log have left."""
    word = work.log[uint64(work.logged[lane.number] - 1)]
    return entry(position_of(word), running_of(word)) + lane.number


@helper
def slot_at(game: Game, unseen: int, running: float) -> Integer:
    """The count, as a slot, for this running count with so many cards unseen."""
    slot = int64(running * game.slope[uint64(unseen)] + game.offset[uint64(running < 0)])
    return uint64(min(max(slot, 0), COUNTS - 1))


@helper
def slot_after(game: Game, word: int) -> Integer:
    """The count on which the next bet is made. By then all but the burn cards have been shown."""
    if not game.counted:
        return uint64(MAX_COUNT)
    return slot_at(game, game.size + game.burn - position_of(word), running_of(word))
