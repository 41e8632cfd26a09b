"""The hands that are not bust, as `compiler.numbering.Hands` describes them.

Numba compiles these arrays into the kernels, which is quicker than passing them to every call.
"""

import numpy as np

from upcard.compiler.numbering import COUNT_BITS, DEALT, FIRST_BUST, HANDS, RANKS
from upcard.game.hand import TWENTY_ONE

COUNTS, PACKED, SIZE, POINTS, SAFE, AFTER = (column[:FIRST_BUST] for column in HANDS)
MOST_POINTS = TWENTY_ONE
ACES, TENS = np.array([0, RANKS - 1])

_LEVELS = np.where(np.arange(FIRST_BUST) < DEALT.stop, SIZE, POINTS)
LEVEL_ENDS = np.flatnonzero(np.diff(_LEVELS, append=0)).astype(np.uint64) + 1
"""Where each run of hands ends. No hand leads to another of its own run, or of an earlier one."""

_BY_POINTS = np.argsort(POINTS, kind="stable")
ACE_FREE = _BY_POINTS[COUNTS[_BY_POINTS, ACES] == 0].astype(np.uint16)
"""The hands that hold no ace, fewest points first."""

# The kernels follow a safe card, unchecked, to a hand that they take to be in a later run.
_parents, _ranks = np.nonzero(np.arange(RANKS) < SAFE[:, None])
assert COUNTS.max() < 1 << COUNT_BITS
assert (AFTER[_parents, _ranks] < FIRST_BUST).all()
assert (_LEVELS[AFTER[_parents, _ranks]] > _LEVELS[_parents]).all()
