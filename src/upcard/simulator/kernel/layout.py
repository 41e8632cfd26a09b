"""The two records that the kernel works on: `GAME`, which it reads, and `WORK`, which it writes.

A record is one pointer, and its arrays have constant shapes and no reference counts, so passing
it between compiled functions costs nothing. The sizes are for the largest game.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

from upcard.compiler.numbering import PLAYS
from upcard.game.hand import TWENTY_ONE
from upcard.strategy.mistakes import QUANTILES
from upcard.strategy.ramp import MAX_UNITS

Game: TypeAlias = Any
Work: TypeAlias = Any
Lane: TypeAlias = Any
Integer: TypeAlias = Any
"""A machine integer, of whatever width Numba infers."""
F = TypeVar("F", bound=Callable[..., Any])

LANES = 128
"""Shoes in play at once. Their memory reads do not wait for each other."""
GENERATORS = LANES // 2
GROUP = 64
"""The lanes that play their rounds together. A set of them is one word, with a bit for each."""

MAX_KINDS = 32
"""The kinds of card: the ten ranks, and those whose suit or colour a game or a count reads."""
MAX_DECK = 52
MAX_CARDS = 8 * MAX_DECK
MAX_SEATS, MAX_SEAT_HANDS = 7, 4
SHORTEST_ROUND, LONGEST_HAND = 4, TWENTY_ONE + 1
MAX_DEALT = MAX_CARDS + (MAX_SEATS * MAX_SEAT_HANDS + 1) * LONGEST_HAND + MAX_DECK
"""A shoe, the longest round after its last card, and the rest of a deck opened for that round."""
MAX_ROUNDS = MAX_CARDS // SHORTEST_ROUND + 3
MAX_HANDS, MAX_DEALERS, MAX_RESULTS = 4096, 128, 16
"""The rule compiler's states of a player's hand and of the dealer's, and the dealer's results."""
MAX_BANDS = 256
MAX_ANSWERS = 2**23
MAX_COUNT = 1001
"""Counts are clipped to this, which is beyond any that a strategy may name."""
COUNTS = 2 * MAX_COUNT + 1
"""A count is stored as its `slot`: itself plus `MAX_COUNT`."""

PLAY, PLAY_WHEN_FULL, GIVE_UP_EARLY = QUESTIONS = range(3)
"""What a strategy is asked: its play, its play once the seat can hold no more hands, and whether
it surrenders early."""
IT_DEPENDS = PLAYS
"""Stands in for an answer that depends on the count, or that the player may get wrong."""
MISPLAY = 16
"""Where the player may err, an answer also holds the wrong play plus one, times this."""

EVENTS = ("wins", "pushes", "losses", "naturals", "doubles", "splits", "surrenders", "insured")
WON, PUSHED, LOST, NATURAL, DOUBLED, DID_SPLIT, SURRENDERED, INSURED = (
    1 << 8 * place for place in range(len(EVENTS))
)
"""Each event has a byte of one word, which is enough to add up a whole shoe."""

ENDS = 64
"""The machine's states below this end a round, and name its outcome."""
START = ENDS
MAX_SKIP = 128
"""State `START + n` lets n cards pass, and then starts a round."""
HAND_OVER = START + MAX_SKIP
"""The state in which a shoe waits for `play_to` to play its round."""
FORK = 2**16 - 1
"""Stands in for a state that depends on the count. Every real state has a lower number."""
MAX_STEPS = 2**19
"""A step is a state and a kind of card."""
MAX_TESTS = 256

GAME = np.dtype(
    [
        ("size", "i8"),
        ("burn", "i8"),
        ("cut", "i8"),
        ("deck_size", "i8"),
        ("deck", "u1", MAX_DECK),
        ("kinds", "u4"),
        ("points", "u1", MAX_KINDS),
        ("others", "u1"),
        ("fixed_spots", "u1"),  # The spots that are dealt at every count, or 0 if they vary.
        ("uses_machine", "u1"),
        ("tallies_quickly", "u1"),
        # The order of a round. `ends_round` is by up card: whether a natural is found before play.
        ("hole_card", "u1"),
        ("exposed", "u1"),
        ("face_down", "u1", PLAYS),
        ("max_hands", "i8"),
        ("ends_round", "u1", MAX_KINDS),
        # What a card or a play makes of each hand, and what the hand pays if it ends so.
        ("grow", "u2", (MAX_HANDS, MAX_KINDS)),
        ("two_cards", "u2", (MAX_KINDS, MAX_KINDS)),
        ("played", "u2", (MAX_HANDS, PLAYS)),  # Before its card. A split makes the left half.
        ("right_half", "u2", MAX_HANDS),
        ("live", "u1", MAX_HANDS),
        ("nets", "i2", (2, MAX_HANDS, MAX_RESULTS)),
        ("events", "u8", MAX_HANDS),
        # The dealer's hands.
        ("dealer_grow", "u1", (MAX_DEALERS, MAX_KINDS)),
        ("dealer_draws", "u1", MAX_DEALERS),
        ("dealer_result", "u1", MAX_DEALERS),
        ("natural", "u1"),
        ("insurance_nets", "i2", 2),
        # The count, and the bet at each count.
        ("tag", "i4", MAX_KINDS),
        ("two_tags", "u4", MAX_KINDS << 8),  # Two 16-bit tags, by two cards read as one number.
        ("advance", "i8", MAX_KINDS),  # What a card adds to a word of the log.
        ("first_running", "i8"),
        ("slope", "f8", MAX_CARDS + 1),
        ("offset", "f8", 2),
        ("bet", "u2", COUNTS),
        ("spots", "u1", COUNTS),
        ("stake", "i8", COUNTS),  # On all the spots.
        ("if_bet", "u8", COUNTS),  # Every bit is set where there is a bet, and none elsewhere.
        ("bets_after", "i8", (MAX_UNITS + 1, 2)),  # The least and most that cover allows.
        ("enter_at", "u8"),
        ("leave_below", "u8"),
        ("table_change", "i8"),
        # The side count, and the errors. Their shares are thresholds for a random number.
        ("adjusts_count", "u1"),  # Whether there is a side count, or an error that moves the count.
        ("aces", "i8"),
        ("ace_weight", "i8"),
        ("usual_aces", "f8", MAX_CARDS + 1),
        ("play_errors", "i8"),
        ("count_errors", "i8"),
        ("scale", "i8"),
        ("misjudges", "u1"),
        ("misjudgments", "i2", QUANTILES),
        # The strategy, by band of counts within which it plays alike. Band 0 is for the others.
        ("band", "u1", COUNTS),
        ("insures", "u1", (MAX_BANDS, MAX_KINDS)),
        ("acts_early", "u1", MAX_KINDS),  # Whether anyone ever insures or surrenders early.
        # `answers` is [band, column, hand, question], packed. `column` has where each one starts,
        # by the up card and a second card that shows.
        ("column", "u4", (MAX_KINDS, MAX_KINDS)),
        ("band_size", "u8"),
        ("answers", "u1", MAX_ANSWERS + MAX_ANSWERS // 2),
        ("any_count", "u8"),  # One more band, in which the user's answers may be `IT_DEPENDS`.
        # So many cards are shuffled at once, and read by the machine.
        ("depth", "i8"),
        ("counted", "u1"),
        ("indexed", "u1"),
        ("next", "u2", MAX_STEPS),
        ("fork", "u2", (MAX_STEPS, 3)),  # The state below a threshold, the other, and their test.
        ("threshold", "i4", (MAX_TESTS, MAX_CARDS)),
        ("end_net", "i4", ENDS),
        ("end_events", "u8", ENDS),
    ],
    align=True,
)

LANE = np.dtype(
    [
        # The round that `round.py` is playing. Two words as in the log hold the next card's place
        # with the count of every card, and how much of that the player has not seen.
        ("dealt", "i8"),
        ("hidden", "i8"),
        ("column", "u4"),
        ("up", "u1"),
        ("dealer", "u1"),
        ("seats", "u1"),
        ("first_logged", "u1"),
        ("hand", "u2", MAX_SEATS),  # Each seat's latest.
        ("waiting", "u1"),
        ("question", "u1", MAX_SEATS),
        ("insured", "u1", MAX_SEATS),
        ("finished", "u1", MAX_SEATS),
        ("live", "u1"),  # Whether one of the finished hands is.
        ("misplayed", "u2"),
        ("finished_hands", "u2", (MAX_SEATS, MAX_SEAT_HANDS - 1)),
        ("waiting_hands", "u2", MAX_SEAT_HANDS - 1),
        ("number", "u1"),
        # The player of `player.py`.
        ("entered", "u1"),
        ("decisions", "i2"),
        ("decisions_before", "i2"),
        ("aces_unseen", "i2"),
        ("aces_counted_to", "i2"),
        ("spare", "u1", 6),  # To a size of 128 bytes, so that finding a lane takes one shift.
    ],
    align=True,
)

_OUTCOME = np.dtype(
    # `squares` adds up the square of each spot's net.
    [("net", "i4"), ("misplayed", "i4"), ("squares", "i8"), ("events", "u8")],
    align=True,
)

WORK = np.dtype(
    [
        ("generator", "u8", (4, GENERATORS)),
        ("picks", "u4", LANES),
        ("cards", "u1", MAX_DEALT * LANES),  # The first card of every shoe, then the second...
        # Each shoe's state and running count in the machine, before and after each of a few cards.
        ("state", "u2", (SHORTEST_ROUND + 1, LANES)),
        ("running", "i4", (SHORTEST_ROUND + 1, LANES)),
        # What one loop of the machine leaves for the next.
        ("step", "u4", LANES),
        ("tags", "i2", LANES),
        ("lower", "u4", LANES),
        ("upper", "i4", LANES),
        ("word", "i8", LANES),
        ("place", "u4", LANES),
        # The rounds of `round.py`, and the play that each lane is about to make.
        ("lanes", LANE, LANES),
        ("play", "u2", LANES),
        ("logged", "u4", LANES),
        ("log", "i8", LANES * MAX_ROUNDS),
        ("outcomes", _OUTCOME, ENDS + LANES * MAX_ROUNDS),
        ("outcomes_used", "u8"),
        ("shuffled", "i8"),
        # Whether the one shoe in play is refilled when it runs out, and where its cards end.
        ("refills", "u1"),
        ("pile_end", "i8"),
        # The player of `player.py`.
        ("seed", "u8"),
        ("shoes_before", "i8"),
        ("key", "u8", LANES),
        ("slips", "i2", (LANES, MAX_CARDS + 1)),
        ("last_bet", "i8"),
        # The totals. `by_count` is [whether the player had entered, slot, sum], and its sums are
        # of the rounds, their nets, the squares of those, and the squares of each spot's net.
        ("by_count", "i8", (2, COUNTS, 4)),
        ("slots", "u2", MAX_ROUNDS),
        ("won", "i8"),
        ("squares", "i8"),  # Of what each round won. Only `tally_fully` adds them up.
        ("staked", "i8"),
        ("departures", "i8"),
        ("lost", "i8"),
        ("misplays", "i8"),
        ("event_totals", "i8", len(EVENTS)),
        ("moments", "f8", 6),
    ],
    align=True,
)

TRACE = np.dtype([("count", "i2"), ("bet", "i4"), ("net", "i4"), ("cards", "i2")], align=True)


def helper(function: F, **more: Any) -> F:
    """A compiled function that only other compiled functions call, and that is cached with them."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(error_model="numpy", **options, **more)(function))


def inlined(function: F) -> F:
    """A helper that runs for every round or decision, where the cost of a call would show."""
    return helper(function, forceinline=True)


def spliced(function: F) -> F:
    """A helper that is compiled only within its caller.

    Numba compiles a function again for each level of calls above it, which takes seconds.
    """
    return helper(function, inline="always")
