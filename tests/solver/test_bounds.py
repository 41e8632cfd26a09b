"""The kernels never check an index, so here they are compiled to check every one."""

import os
import subprocess
import sys

from tests.support import ROOT

SOLVING = """
import random
import numpy as np
import pytest
from tests.random_rules import random_rules
from upcard.game.cards import rank_counts
from upcard.game.presets import PRESETS
from upcard.solver.kernels.player import best_plays
from upcard.solver.solution import Solution

with pytest.raises(IndexError):  # The checks are on.
    best_plays(np.zeros((1, 5)), np.ones(2, np.uint8))

rng = random.Random(18)
named = [PRESETS[name] for name in ("usual", "spanish", "free-doubles", "double-exposure")]
for rules in named + [random_rules(rng, hole_card=hole) for hole in ("peek", "none")]:
    full = np.arange(10).repeat(rank_counts(rules.decks, rules.pack)).tolist()
    shoes = [np.bincount(rng.sample(full, size), minlength=10) for size in (len(full), 40, 23, 3)]
    for shoe in [*shoes, *(30 * np.eye(10, dtype=int)[[0, 1, 9]])]:
        assert np.isfinite(Solution(rules, shoe).ev_with_insurance)
assert Solution(named[0], [24] * 9 + [96]).actions("22", "2", split_hands=2)
"""


def test_no_kernel_reads_or_writes_past_an_array(tmp_path):
    # Numba's cache cannot tell checked code from unchecked. Optimising it would only take time.
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", SOLVING]
    subprocess.run(command, env=os.environ | checked, cwd=ROOT, check=True)
