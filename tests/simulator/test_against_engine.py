"""Given the same shoes, the kernel and the plain engine agree round for round."""

import random
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from tests.simulator.random_setups import greedy, random_real_setup, random_setup
from tests.strategy.charts import CHART
from tests.strategy.spanish import SPANISH_CHART
from upcard.game.cards import PACKS
from upcard.game.presets import PRESETS
from upcard.simulator.blocks import Block, new_work, play_block
from upcard.simulator.kernel.block import play_rounds
from upcard.simulator.kernel.layout import LANES, MAX_COUNT, TRACE
from upcard.simulator.lookups import machine
from upcard.simulator.lookups.game import game_lookups, setup_states
from upcard.simulator.plain import EngineTable, tally_shoe
from upcard.simulator.setup import Setup
from upcard.simulator.tally import Tally
from upcard.strategy.count import COUNTS, HI_LO
from upcard.strategy.player import StrategyPlayer
from upcard.strategy.strategy import Strategy


class KernelShuffle:
    """Gives the engine the order that the kernel dealt in one lane, refills included.

    Each kind becomes any real card of that kind, so a suit that the kernel ignores must not matter.
    """

    def __init__(self, kinds, kind_of):
        self.kinds, self.kind_of, self.refills = kinds, kind_of, 0

    def __call__(self, cards, number):
        order, self.kinds = self.kinds[: len(cards)], self.kinds[len(cards) :]
        piles = {}
        for card in random.Random(sum(order[:9])).sample(cards, len(cards)):
            piles.setdefault(self.kind_of[card], []).append(card)
        self.refills = number
        return tuple(piles[kind].pop() for kind in order)


def traced(setup, seed, rounds):
    trace = np.zeros(rounds, TRACE)
    play_rounds(game_lookups(setup), new_work(seed, 0), rounds, trace)
    return trace


def trace_of(played, setup):
    count, units, net = played.count_before, played.units, sum(seat.net for seat in played.seats)
    per_unit = net / units if units else net * setup.spots_at(count)
    return np.clip(count, -MAX_COUNT, MAX_COUNT), units, per_unit, played.cards


def compare(setup, seed, hands):
    """Play the kernel's first shoes on the engine too. Returns how often each was refilled."""
    games, works = game_lookups(setup), new_work(seed, 0)
    play_rounds(games, works, 1, np.zeros(0, TRACE))
    mistakes = int(works[0]["seed"])
    table = EngineTable(setup, StrategyPlayer(setup.strategy, setup.rules, mistakes), mistakes)
    expected, tally, refills = [], Tally(), []
    kind_of = dict(zip(setup.rules.deck, games[0]["deck"].tolist(), strict=False))
    for lane in range(LANES):
        shuffle = KernelShuffle(works[0]["cards"][lane::LANES].tolist(), kind_of)
        shoe = list(table.play_shoe(shuffle))
        expected += [trace_of(played, setup) for played in shoe]
        refills.append(shuffle.refills)
        if lane == LANES - 1 or len(expected) * setup.seats >= hands:
            tally += tally_shoe(shoe, setup, len(shoe))
            break
        tally += tally_shoe(shoe, setup, 10**6)
        expected += [(0, 0, 0, 0)] * (tally.total.rounds - len(expected))

    assert traced(setup, seed, len(expected)).tolist() == expected
    assert Tally() + play_block(setup, Block(seed, 0, len(expected))) == tally
    return refills


@pytest.mark.parametrize("seed", range(30))
def test_one_seat(seed):
    compare(random_setup(seed, alone=True), seed, hands=1500)


@pytest.mark.parametrize("seed", range(100, 116))
def test_several_seats(seed):
    compare(random_setup(seed, alone=False), seed, hands=1500)


@pytest.mark.parametrize("seed", range(200, 216))
def test_hands_by_count_wonging_cover_a_side_count_and_errors(seed):
    compare(random_real_setup(seed), seed, hands=1000)


def test_errors_go_on_when_the_cards_run_out():
    rules, strategy = greedy(penetration=1)
    erring = replace(strategy, play_errors=0.1, count_errors=0.3, deck_error=0.25)
    assert 1 in compare(Setup(rules, erring, 7), seed=1, hands=1000)


@pytest.mark.parametrize("alone", [True, False])
@pytest.mark.parametrize("preset", ["spanish", "free-doubles", "double-exposure"])
def test_the_other_casino_games(preset, alone):
    compare(random_setup(7, alone=alone, rules=PRESETS[preset]), 7, hands=3000)


@pytest.mark.parametrize("spots", [1, 3])
def test_suits_pay_and_are_played_for(spots, monkeypatch):
    """With a deck of mostly sixes, sevens and eights, suited bonuses and splits are common."""
    deck = PACKS["spanish"]
    crowded = (*deck[:12], *[card for card in deck if card.rank in "678"] * 3)
    monkeypatch.setitem(PACKS, "spanish", crowded)
    rules = replace(PRESETS["spanish"], burn=spots + 10)  # Not a game that any cache holds.
    setup = Setup(rules, Strategy(chart=SPANISH_CHART), spots)
    compare(setup, seed=1, hands=2000)
    assert {200, 300} <= set(traced(setup, 1, 2000 // spots)["net"].tolist())


@pytest.mark.parametrize(
    ("rules", "strategy", "kinds"),
    [
        (PRESETS["vegas-strip"], Strategy(chart=CHART, count=HI_LO), 10),
        (PRESETS["vegas-strip"], Strategy(chart=CHART, count=COUNTS["red-7"]), 11),
        (replace(PRESETS["spanish"], bonuses="none"), Strategy(chart=CHART), 10),
        (PRESETS["spanish"], Strategy(chart=CHART), 19),
    ],
)
def test_suits_are_dealt_only_where_they_matter(rules, strategy, kinds):
    assert len(setup_states(Setup(rules, strategy)).cards) == kinds


@pytest.mark.parametrize(("limit", "room"), [("MAX_STEPS", 15_000), ("ENDS", 3)])
def test_a_machine_without_room_hands_the_rounds_over(limit, room, monkeypatch):
    setup = Setup(PRESETS["free-doubles"], Strategy(chart=CHART))
    whole = traced(setup, 1, 20_000)
    monkeypatch.setattr(machine, limit, room)
    cramped = np.zeros(len(whole), TRACE)
    games = game_lookups.__wrapped__(setup)
    play_rounds(games, new_work(1, 0), len(cramped), cramped)
    assert (games["next"] != game_lookups(setup)["next"]).any()
    assert (cramped == whole).all()


@pytest.mark.parametrize("spots", [1, 7])
def test_the_discards_are_dealt_when_the_cards_run_out(spots):
    assert 1 in compare(Setup(*greedy(penetration=1), spots), seed=1, hands=2000)


@pytest.mark.parametrize("burn", [0, 1])
def test_a_new_deck_is_opened_when_no_discard_is_left(burn):
    setup = Setup(*greedy(penetration=0, burn=burn), 7)
    seed = next(seed for seed in count() if traced(setup, seed, LANES)["cards"].max() > 52)
    assert 1 + burn in compare(setup, seed, hands=7 * LANES)
