"""A strategy's answers as arrays: for each band of counts, column and hand."""

from collections.abc import Hashable, Sequence
from functools import cache

import numpy as np

from upcard.compiler.arrays import Masks
from upcard.compiler.numbering import VERBS
from upcard.compiler.states import GameStates
from upcard.game.actions import Verb
from upcard.game.cards import Card
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand, is_natural
from upcard.game.legality import offers_insurance
from upcard.game.rules import Rules
from upcard.simulator.kernel.layout import (
    GIVE_UP_EARLY,
    IT_DEPENDS,
    MAX_ANSWERS,
    MAX_BANDS,
    MISPLAY,
    PLAY,
    PLAY_WHEN_FULL,
    QUESTIONS,
    Game,
)
from upcard.simulator.lookups.counting import EVERY_COUNT
from upcard.simulator.setup import Setup
from upcard.strategy.rows import row_of
from upcard.strategy.strategy import Strategy

_EARLY = (Verb.SURRENDER, Verb.DECLINE)
_SPARE_BANDS = 2  # One for the other players, and one for the counts below every index.


def fill_plays(game: Game, setup: Setup, states: GameStates) -> list[int]:
    """Fill band 0 for the others, then the user's bands. Returns the lowest count of each."""
    rules, strategy = setup.rules, setup.strategy
    columns = _fill_columns(game, setup, states)
    game["band_size"] = band_size = len(columns) * len(states.hands) * len(QUESTIONS)
    thresholds = strategy.thresholds(rules)
    if len(thresholds) > (most := min(MAX_BANDS, MAX_ANSWERS // band_size) - _SPARE_BANDS):
        raise UpcardError(
            f"The indices have {len(thresholds)} different values, and a simulation takes "
            f"{most}. Drop those that the count never reaches."
        )
    game["band"] = 1 + np.searchsorted(thresholds, EVERY_COUNT, side="right")
    game["indexed"] = bool(thresholds)
    counts, bands = [EVERY_COUNT[0], *thresholds], len(thresholds) + _SPARE_BANDS
    answers = game["answers"][: bands * band_size].reshape(bands, len(columns), -1, len(QUESTIONS))
    players = [(strategy, slice(1, bands), counts)]
    if setup.others_strategy is not None:
        players.append((setup.others_strategy, slice(1), [0]))
    for player, own, at in players:
        for kind, up in enumerate(states.cards):
            if offers_insurance(up, rules):
                game["insures"][own, kind] = [player.insures(count, rules) for count in at]
        alike = _played_alike(player, states.hands)
        for column, showing in enumerate(columns):
            _fill_column(answers[own, column], player, at, showing, rules, states, alike)
    game["any_count"], users = bands, answers[1:].reshape(-1, band_size)
    certain = (users == users[0]).all(axis=0) & (users[0] < MISPLAY)
    game["answers"][bands * band_size :][:band_size] = np.where(certain, users[0], IT_DEPENDS)
    gives_up = answers[..., GIVE_UP_EARLY].any(axis=(0, 2))[game["column"]].any(axis=1)
    game["acts_early"] = game["insures"].any(axis=0) | gives_up
    game["column"] *= band_size // len(columns)
    return counts


def _fill_columns(game: Game, setup: Setup, states: GameStates) -> list[tuple[Card, ...]]:
    """Number the dealer's face-up cards, and return an example of each number.

    They share one if the rules allow the same plays against them, and the charts make the same.
    """
    allowed = [
        legal.tobytes() + early.tobytes()
        for legal, early in zip(states.legal, states.early_surrender, strict=True)
    ]
    found: dict[Hashable, tuple[int, tuple[Card, ...]]] = {}
    for first, up in enumerate(states.cards):
        for second, other in enumerate(states.cards):
            showing = (up, other) if game["exposed"] else (up,)
            if is_natural(showing):  # Nobody plays against it.
                continue
            key = allowed[up.points - 1], *(chart.column(showing) for chart in setup.charts)
            game["column"][first, second], _ = found.setdefault(key, (len(found), showing))
    return [showing for _, showing in found.values()]


def _played_alike(strategy: Strategy, hands: Sequence[Hand]) -> list[int]:
    """For each hand, the first that the strategy cannot tell from it, which is asked for both."""
    assert strategy.chart is not None
    key = strategy.chart.hand_key()
    first: dict[Hashable, int] = {}
    return [first.setdefault(key(hand), state) for state, hand in enumerate(hands)]


def _fill_column(
    answers: Masks,
    strategy: Strategy,
    counts: list[int],
    showing: Sequence[Card],
    rules: Rules,
    states: GameStates,
    alike: list[int],
) -> None:
    """Fill [band, hand, question] for one column."""
    assert strategy.chart is not None
    rank, column = showing[0].points - 1, strategy.chart.column(showing)

    def counts_for(hand: Hand) -> list[int]:
        return counts if strategy.indices_for(row_of(hand), column) else counts[:1]

    def answer(hand: Hand, can: tuple[Verb, ...], count: int) -> int:
        right = VERBS.index(strategy.play(hand, showing, can, rules, count))
        wrong = strategy.play_errors and strategy.misplay(hand, showing, can, rules, count)
        return right + MISPLAY * (VERBS.index(wrong) + 1) if wrong else right

    @cache
    def ask(state: int, can: tuple[Verb, ...]) -> list[int]:
        return [answer(states.hands[state], can, at) for at in counts_for(states.hands[state])]

    for question, masks in zip((PLAY, PLAY_WHEN_FULL), states.legal[rank].tolist(), strict=True):
        for state, mask in enumerate(masks):
            if len(can := _verbs(mask)) > 1:
                answers[:, state, question] = ask(alike[state], can)
    for state in np.flatnonzero(states.early_surrender[rank]).tolist():
        hand = states.hands[state]
        answers[:, state, GIVE_UP_EARLY] = [
            strategy.play(hand, showing, _EARLY, rules, at) is Verb.SURRENDER
            for at in counts_for(hand)
        ]


@cache
def _verbs(mask: int) -> tuple[Verb, ...]:
    return tuple(verb for play, verb in enumerate(VERBS) if mask >> play & 1)
