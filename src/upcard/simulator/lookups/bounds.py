"""The limits that the kernel rests on. It checks no index, so they are checked here, once."""

from collections.abc import Iterator

import numpy as np

from upcard.compiler.arrays import Flags, Ints
from upcard.compiler.numbering import DOUBLE, HIT, PLAYS, SPLIT
from upcard.compiler.states import START
from upcard.compiler.survey import CannotCompile
from upcard.simulator.kernel import layout, log
from upcard.simulator.kernel.layout import Game
from upcard.strategy.ramp import MAX_UNITS


def check_bounds(game: Game, hands: int) -> None:
    """Refuse a `GAME` record with which the kernel could reach outside an array."""
    for limits in (_sizes(), _shoe(game), _hands(game, hands), _plays(game, hands), _machine(game)):
        for holds, what in limits:
            if not holds:
                raise CannotCompile(f"the simulator has no room for {what}")


def _sizes() -> Iterator[tuple[bool, str]]:
    fits = layout.LANES == 1 << log.POSITION and layout.MAX_DEALT < log.POSITIONS
    yield fits, "a place in the cards"
    yield layout.WORK["outcomes"].shape[0] <= 1 << log.RUNNING - log.OUTCOME, "the outcomes"
    one_seats_round = (layout.MAX_SEAT_HANDS + 1) * layout.LONGEST_HAND
    yield one_seats_round < layout.MAX_SKIP, "the cards that the machine skips"
    # Every spot takes two cards, and each event is added up in a byte.
    yield layout.MAX_CARDS // 2 + layout.MAX_SEATS < 256, "a shoe's events"


def _shoe(game: Game) -> Iterator[tuple[bool, str]]:
    yield 0 <= game["burn"] < game["cut"] <= game["depth"] <= game["size"], "the cut card"
    yield game["size"] <= layout.MAX_CARDS, "the shoe"
    yield 0 < game["deck_size"] <= layout.MAX_DECK, "the deck"
    yield game["deck"].max() < game["kinds"] <= layout.MAX_KINDS, "the kinds of card"
    spots = max(game["spots"].max(), game["fixed_spots"])
    yield int(game["others"]) + int(spots) <= layout.MAX_SEATS, "the seats"
    yield max(game["bet"].max(), game["bets_after"].max()) <= MAX_UNITS, "the bets"
    tag = int(np.abs(game["tag"]).max())
    yield tag < 2**15 and abs(game["first_running"]) + layout.MAX_DEALT * tag < 2**31, "the count"


def _hands(game: Game, hands: int) -> Iterator[tuple[bool, str]]:
    leads_to = [game[name][:hands].max() for name in ("grow", "played", "right_half", "two_cards")]
    yield max(leads_to) < hands <= layout.MAX_HANDS, "the players' hands"
    yield game["max_hands"] <= layout.MAX_SEAT_HANDS, "a seat's hands"
    yield game["dealer_grow"].max() < layout.MAX_DEALERS, "the dealer's hands"
    yield game["dealer_result"].max() < layout.MAX_RESULTS, "the dealer's results"
    grow = game["dealer_grow"][:, : game["kinds"]]
    too_long = _by_size(grow[START], 1, [(game["dealer_draws"] > 0, grow)])[-1]
    yield not len(too_long), "the dealer's longest hand"


def _plays(game: Game, hands: int) -> Iterator[tuple[bool, str]]:
    bands, size, questions = int(game["any_count"]), int(game["band_size"]), len(layout.QUESTIONS)
    yield game["band"].max() < bands <= layout.MAX_BANDS, "the indices"
    yield (bands + 1) * size <= len(game["answers"]), "the strategy"
    yield int(game["column"].max()) + hands * questions <= size, "the strategy's columns"
    # [question, hand, play]: whether it is ever made, rightly or wrongly.
    answers = game["answers"][: bands * size].reshape(-1, hands, questions).T
    right, wrong = answers % layout.MISPLAY, answers // layout.MISPLAY
    yield right.max() < PLAYS and wrong.max() <= PLAYS, "the plays"
    yield game["answers"][:size].max() < PLAYS, "another player's errors"
    undecided = game["answers"][bands * size :][:size] == layout.IT_DEPENDS
    yield game["indexed"] or game["play_errors"] or not undecided.any(), "a play left undecided"
    made = np.stack([((right == p) | (wrong == p + 1)).any(axis=2) for p in range(PLAYS)], axis=2)
    grow, played = game["grow"][:hands, : game["kinds"]], game["played"][:hands]
    ever = np.asarray(made.any(axis=0))
    moves = [(ever[:, play], grow[played[:, play]]) for play in (HIT, DOUBLE)]
    halves = np.stack([played[:, SPLIT], game["right_half"][:hands]])[:, ever[:, SPLIT]]
    dealt, split = (_by_size(grow[first], 2, moves) for first in (grow[START], halves))
    yield not len(dealt[-1]) + len(split[-1]), "a player's longest hand"
    splits_anyway = made[layout.PLAY_WHEN_FULL, np.concatenate(split), SPLIT].any()
    yield not splits_anyway and (game["max_hands"] > 1 or not halves.size), "a split at a full seat"


def _by_size(states: Ints, cards: int, moves: list[tuple[Flags, Ints]]) -> list[Ints]:
    """These hands of so many cards, and what each further card makes, to one past `LONGEST_HAND`.

    A move is a way to draw: which states make it, and where it leads, by [state, card].
    """
    sizes = [np.unique(states)]
    for _ in range(cards, layout.LONGEST_HAND + 1):
        grown = [to[sizes[-1][makes[sizes[-1]]]] for makes, to in moves]
        sizes.append(np.unique(np.concatenate(grown)))
    return sizes


def _machine(game: Game) -> Iterator[tuple[bool, str]]:
    if not game["uses_machine"]:
        return
    kinds, forks = int(game["kinds"]), game["next"] == layout.FORK
    highest = max(game["next"][~forks].max(), game["fork"][forks, :2].max(initial=0))
    yield (int(highest) + 1) * kinds <= layout.MAX_STEPS, "the machine's states"
    yield game["fork"][forks, 2].max(initial=0) < layout.MAX_TESTS, "the machine's tests"
    yield game["indexed"] or not forks.any(), "a test without a count"
    states = np.arange(layout.START + 1)
    for _ in range(layout.SHORTEST_ROUND - 1):
        steps = states[:, None].astype(np.int64) * kinds + np.arange(kinds)
        forked = game["fork"][steps[forks[steps]], :2]
        states = np.union1d(game["next"][steps[~forks[steps]]], forked)
        yield states.min() >= layout.ENDS, "so short a round"
