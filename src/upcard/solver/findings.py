"""What the solver finds about a game and a chart. Showing these needs neither NumPy nor Numba."""

from typing import NamedTuple

from upcard.game.actions import Verb
from upcard.game.rules import Rules
from upcard.strategy.codes import CellCode
from upcard.strategy.rows import ChartColumn, Row


class CellCost(NamedTuple):
    """Writing `better` in this one cell would add `cost` to the value of a round."""

    row: Row
    up: ChartColumn
    code: CellCode
    better: CellCode
    cost: float


class ExactPlay(NamedTuple):
    """An unsplit hand whose best play is not the chart's."""

    hand: tuple[int, ...]
    """The points of its cards, highest first."""
    up: ChartColumn
    chart: Verb
    best: Verb
    gain: float
    """What the best play gains, each time that the hand is played."""
    frequency: float
    """The share of rounds in which a player of the chart has to play it."""


class Edge(NamedTuple):
    """The value of a round of one game, to each kind of player."""

    rules: Rules
    perfect: float
    basic: float
    own: float | None
    """By the player's own chart, if there is one."""
    costliest: list[CellCost]
    thin: bool

    @property
    def ev(self) -> float:
        """By the player's own chart, or else with perfect play."""
        return self.perfect if self.own is None else self.own


class RuleEffect(NamedTuple):
    """Setting one option to `value` would add `change` to a round of perfect play."""

    option: str
    value: object
    words: str
    change: float
