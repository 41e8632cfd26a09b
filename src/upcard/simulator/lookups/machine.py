"""One seat's rounds as a state machine, made from the other lookups.

A state is all that the rest of the round depends on, and a card leads from one state to the next.
Where an index decides, a step has two ends and a test of the running count that chooses. A round
that the machine cannot follow, or has no room for, is handed over to `kernel/round.py`.
"""

from functools import cache
from itertools import chain, groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from upcard.compiler import states
from upcard.compiler.numbering import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from upcard.simulator.kernel.layout import (
    ENDS,
    FORK,
    GIVE_UP_EARLY,
    HAND_OVER,
    LOST,
    MAX_SKIP,
    MAX_STEPS,
    MAX_TESTS,
    PLAY,
    PUSHED,
    QUESTIONS,
    START,
    WON,
    Game,
)
from upcard.simulator.lookups.counting import least_running


class Dealing(NamedTuple):
    """The first cards are coming out, and so many have been `dealt`."""

    dealt: int
    hand: int = states.START
    up: int = 0


class Against(NamedTuple):
    """The dealer's side while the player plays."""

    column: int
    dealer: int
    hidden_tag: int
    """What the hole card has added to the machine's running count, unknown to the player."""


class Drawing(NamedTuple):
    """The player takes the next card, to hit or to double. `becomes` is the hand, by that card."""

    becomes: tuple[int, ...]
    against: Against


class PlayedHand(NamedTuple):
    """A hand that has been played. `nets` is by the dealer's result."""

    nets: tuple[int, ...]
    live: bool
    events: int


class Showdown(NamedTuple):
    """The dealer takes the next card. `becomes` is the dealer's hand, by that card."""

    becomes: tuple[int, ...]
    hand: PlayedHand


State: TypeAlias = Dealing | Drawing | Showdown
Transition: TypeAlias = tuple[int, int, int]
"""The state below the test's threshold, the state at or above it, and the test; 0 is no test."""


def fill_machine(game: Game, counts: list[int], hands: int) -> None:
    """Fill the machine's lookups, given the lowest count of each of the user's bands."""
    builder = _Builder(game, counts, hands)
    # The list grows as new states turn up.
    first, *rows = (builder.row(state) for state in builder.states)
    steps = np.zeros((HAND_OVER + 1 + len(rows), game["kinds"], 3), np.uint16)
    steps[: START + 1] = first
    steps[START + 1 : HAND_OVER, :, 0] = np.arange(START, START + MAX_SKIP - 1)[:, None]
    steps[HAND_OVER, :, 0] = HAND_OVER
    numbers = np.fromiter(chain.from_iterable(chain(*rows)), np.uint16)
    steps[HAND_OVER + 1 :] = numbers.reshape(len(rows), -1, 3)
    steps = steps.reshape(-1, 3)
    game["next"][: len(steps)] = np.where(steps[:, 2], FORK, steps[:, 0])
    game["fork"][: len(steps)] = steps
    for (net, events), number in builder.ends.items():
        game["end_net"][number], game["end_events"][number] = net, events

    # A test is made once the card at its position is shown, and while a hole card is not.
    positions = np.arange(game["burn"], game["depth"])
    unseen = np.minimum(game["size"] + game["burn"] - positions - 1 + builder.hides, game["size"])
    for (count, hidden_tag), test in builder.tests.items():
        game["threshold"][test, positions] = least_running(game, count, unseen) + hidden_tag


class _Builder:
    """Numbers the states as it meets them. Methods that return an int return a state's number."""

    def __init__(self, game: Game, counts: list[int], hands: int) -> None:
        self._game, self._counts = game, counts
        kinds, band_size = int(game["kinds"]), int(game["band_size"])
        self._answers = game["answers"][band_size:][: len(counts) * band_size].reshape(
            -1, band_size
        )
        self._room = min(FORK, MAX_STEPS // kinds)
        self._grow = list(map(tuple, game["grow"][:hands, :kinds].tolist()))
        self._dealer_grow = list(map(tuple, game["dealer_grow"][:, :kinds].tolist()))
        # An up card's suit never matters, and the first ten kinds are the ranks.
        self._ranks = [points - 1 for points in game["points"][:kinds].tolist()]
        self._numbers: dict[State, int] = {}
        self._sides, self._plays = cache(self._find_sides), cache(self._find_plays)
        self._turn, self._after = cache(self._find_turn), cache(self._find_after)
        self._finished = cache(self._find_finished)
        self._dealer_turn = cache(self._find_dealer_turn)
        self.hides = bool(game["hole_card"] and not game["exposed"])
        self.states: list[State] = [Dealing(0)]
        self.ends: dict[tuple[int, int], int] = {}
        self.tests: dict[tuple[int, int], int] = {}

    def row(self, state: State) -> list[Transition]:
        """Where each kind of card leads."""
        match state:
            case Drawing(becomes, against):
                return [self._turn(hand, against) for hand in becomes]
            case Showdown(becomes, finished):
                return [(self._dealer_turn(dealer, finished), 0, 0) for dealer in becomes]
            case Dealing(1, hand):
                return [(self._number(Dealing(2, hand, up)), 0, 0) for up in self._ranks]
            case Dealing(2, hand, up) if not self._game["hole_card"]:
                against = self._sides(up)[0]
                return [self._first_turn(grown, up, against) for grown in self._grow[hand]]
            case Dealing(3, hand, up):
                return [self._first_turn(hand, up, against) for against in self._sides(up)]
            case Dealing(dealt, hand, up):
                return [(self._number(Dealing(dealt + 1, to, up)), 0, 0) for to in self._grow[hand]]

    def _find_sides(self, up: int) -> list[Against]:
        """The dealer's side for each second card, or the only one where none is dealt yet."""
        game, dealer = self._game, self._dealer_grow[states.START][up]
        if not game["hole_card"]:
            return [Against(game["column"].item(up, 0), dealer, 0)]
        return [
            Against(game["column"].item(up, second), grown, game["tag"].item(second) * self.hides)
            for second, grown in enumerate(self._dealer_grow[dealer])
        ]

    def _first_turn(self, hand: int, up: int, against: Against) -> Transition:
        game = self._game
        over = game["ends_round"][up] and game["dealer_result"][against.dealer] == game["natural"]
        return self._choice(self._plays(hand, against.column, up, over), hand, against)

    def _find_turn(self, hand: int, against: Against) -> Transition:
        return self._choice(self._plays(hand, against.column), hand, against)

    def _find_plays(
        self, hand: int, column: int, up: int | None = None, over: bool = False
    ) -> list[tuple[int, int]]:
        """Each play that the hand makes as the count rises, with the count at which it starts.

        With `up` it is the first turn, which may be `over` at once for a dealer natural.
        """
        answers = self._answers[:, column + hand * len(QUESTIONS) :]
        plays = np.where(over, STAND, answers[:, PLAY])
        if up is not None:
            insures = self._game["insures"][1 : 1 + len(plays), up]
            plays[insures > 0] = SPLIT  # Handed over, as a split is.
            plays[answers[:, GIVE_UP_EARLY] > 0] = SURRENDER
        bands = zip(plays.tolist(), self._counts, strict=True)
        return [next(run) for _, run in groupby(bands, lambda band: band[0])]

    def _choice(self, plays: list[tuple[int, int]], hand: int, against: Against) -> Transition:
        if len(plays) == 1:
            return self._after(plays[0][0], hand, against), 0, 0
        if len(plays) > 2 or len(self.tests) == MAX_TESTS - 1:
            return HAND_OVER, 0, 0
        (low, _), (high, index) = plays
        test = self.tests.setdefault((index, against.hidden_tag), len(self.tests) + 1)
        return self._after(low, hand, against), self._after(high, hand, against), test

    def _find_after(self, play: int, hand: int, against: Against) -> int:
        game = self._game
        if play == SPLIT:
            return HAND_OVER
        hand = game["played"].item(hand, play)
        if play in (HIT, DOUBLE):
            return self._number(Drawing(self._grow[hand], against))
        finished = self._finished(hand)
        if game["hole_card"]:
            return self._dealer_turn(against.dealer, finished)
        return self._number(Showdown(self._dealer_grow[against.dealer], finished))

    def _find_finished(self, hand: int) -> PlayedHand:
        game = self._game
        nets = tuple(game["nets"][0, hand].tolist())
        return PlayedHand(nets, bool(game["live"][hand]), game["events"].item(hand))

    def _find_dealer_turn(self, dealer: int, hand: PlayedHand) -> int:
        if hand.live and self._game["dealer_draws"][dealer]:
            return self._number(Showdown(self._dealer_grow[dealer], hand))
        net = hand.nets[self._game["dealer_result"][dealer]]
        end = net, hand.events | (WON if net > 0 else LOST if net else PUSHED)
        if end not in self.ends and len(self.ends) < ENDS:
            self.ends[end] = len(self.ends)
        return self.ends.get(end, HAND_OVER)

    def _number(self, state: State) -> int:
        if state not in self._numbers and HAND_OVER + len(self.states) < self._room:
            self._numbers[state] = HAND_OVER + len(self.states)
            self.states.append(state)
        return self._numbers.get(state, HAND_OVER)
