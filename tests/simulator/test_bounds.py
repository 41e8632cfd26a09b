"""The kernel checks no index. So its limits are checked first, and here it runs with checks on."""

import hashlib
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.simulator.random_setups import greedy, random_real_setup, random_setup
from upcard.compiler.numbering import HIT, PLAYS
from upcard.compiler.survey import CannotCompile
from upcard.game.presets import PRESETS
from upcard.simulator.blocks import Block, new_work, play_block
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.block import play_rounds
from upcard.simulator.lookups.bounds import check_bounds
from upcard.simulator.lookups.game import game_lookups, setup_states
from upcard.simulator.setup import Setup


def digest():
    """Of runs that reach the ends of things: the largest shoe, the most hands, the last card."""
    rules, strategy = greedy(penetration=1)
    erring = replace(strategy, play_errors=0.3, count_errors=0.3, deck_error=1)
    setups = [
        Setup(rules, strategy),
        Setup(replace(rules, decks=8, burn=0), strategy),
        Setup(replace(rules, decks=8, hole_card="none"), erring, 7),
        Setup(replace(rules, penetration=0), strategy, 7),
        random_setup(7, alone=False, rules=PRESETS["spanish"]),
        *map(random_real_setup, range(200, 204)),
    ]
    tallies = [play_block(setup, Block(1, 0, 15_000)) for setup in setups]
    return hashlib.sha256(repr(tallies).encode()).hexdigest()


def with_checks_on():
    """Run in another process. The last call shows that a wrong index would have been caught."""
    print(digest())
    games = game_lookups(Setup(*greedy())).copy()
    games["band"], games["band_size"] = 255, layout.MAX_ANSWERS
    with pytest.raises(IndexError):
        play_rounds(games, new_work(1, 0), 10_000, np.zeros(0, layout.TRACE))


def test_the_kernel_stays_within_its_arrays(tmp_path):
    """The other process also compiles for the plainest processor, and must get the same results."""
    numba = {"BOUNDSCHECK": "1", "CACHE_DIR": str(tmp_path), "OPT": "0", "CPU_NAME": "generic"}
    run = subprocess.run(
        [sys.executable, "-c", f"import {__name__} as tests; tests.with_checks_on()"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {f"NUMBA_{name}": value for name, value in numba.items()},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.strip() == digest()


@pytest.mark.parametrize(
    ("field", "place", "value", "named"),
    [
        ("size", (), layout.MAX_CARDS + 1, "the shoe"),
        ("depth", (), 53, "the cut card"),
        ("deck", 0, 10, "the kinds of card"),
        ("spots", 0, 8, "the seats"),
        ("bet", 0, 1001, "the bets"),
        ("tag", 0, 2**15, "the count"),
        ("grow", (1, 1), layout.MAX_HANDS - 1, "the players' hands"),
        ("max_hands", (), 5, "a seat's hands"),
        ("dealer_result", 1, layout.MAX_RESULTS, "the dealer's results"),
        ("dealer_draws", ..., 1, "the dealer's longest hand"),
        ("band", 0, 200, "the indices"),
        ("column", (0, 0), 2**20, "columns"),
        ("answers", 0, PLAYS, "the plays"),
        ("indexed", (), 0, "a play left undecided"),
        ("max_hands", (), 1, "a split at a full seat"),
        ("answers", slice(0, 3000, 3), HIT, "a player's longest hand"),
        ("next", 0, layout.FORK - 1, "the machine's states"),
        ("next", 10 * layout.START, 0, "so short a round"),
    ],
)
def test_lookups_beyond_a_limit_are_refused(field, place, value, named):
    setup = Setup(*greedy())
    games, hands = game_lookups(setup).copy(), len(setup_states(setup).hands)
    games[field][0, ...][place] = value
    with pytest.raises(CannotCompile, match=named):
        check_bounds(games[0], hands)
