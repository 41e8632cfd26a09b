"""A game, a chart and a strategy, as the pages send them. Nothing here can name a file."""

from typing import Annotated, TypeAlias

from pydantic import Field

from upcard.game.errors import UpcardError
from upcard.game.load import parse_rules
from upcard.game.offers import MAX_BET
from upcard.game.rules import Rules
from upcard.strategy.build import build_strategy
from upcard.strategy.chart import Chart
from upcard.strategy.codes import CellCode, parse_code
from upcard.strategy.numbers import MAX_COUNT
from upcard.strategy.ramp import MAX_SPOTS, MAX_STEPS, Ramp
from upcard.strategy.rows import (
    DEALER_TOTALS,
    RESCUE_ROWS,
    ChartColumn,
    Row,
    Shape,
    cell_name,
    column_name,
)
from upcard.strategy.strategy import Strategy
from upcard.web.http.calls import Body, RulesField

LONGEST_TEXT = 1000
LONGEST_INDICES = 50_000

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
FileName = Annotated[str, Field(min_length=1, max_length=255)]
Bankroll = Annotated[int, Field(ge=1, le=10**12)]
ChartTable: TypeAlias = dict[str, dict[str, str]]
"""A chart, in the form of `Chart.table`."""

ALL_ROWS = {str(row): row for row in Shape(rescue=True, free=True).rows}
"""Every row that a chart can have, by name."""


class GameBody(Body):
    rules: RulesField = "classic"

    def game(self) -> Rules:
        return parse_rules(self.rules)


class BetStep(Body):
    """From this count up, so many hands of so many chips each. No chips sits the round out."""

    count: Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
    chips: Annotated[int, Field(ge=0, le=MAX_BET)]
    hands: Annotated[int, Field(ge=1, le=MAX_SPOTS)]


def steps_of(ramp: Ramp) -> list[BetStep]:
    """A ramp's bets in chips, unchecked: one that was typed may be over any table's maximum."""
    return [
        BetStep.model_construct(
            count=count, chips=units * (ramp.unit or 1), hands=ramp.spots_at(count)
        )
        for count, units in ramp.steps
    ]


class StrategyBody(Body):
    """The keywords of `build_strategy`. With no chart, the basic one is played."""

    chart: ChartTable | None = None
    count: Text | None = None
    indices: Annotated[str, Field(max_length=LONGEST_INDICES)] | None = None
    """The name of a built-in set, or the text of a list."""
    ramp: Text | None = None
    bets: Annotated[list[BetStep], Field(max_length=MAX_STEPS)] | None = None
    """The ramp in chips, in place of `ramp`."""
    rounding: Text | None = None
    deck_estimate: Text | None = None
    leave_below: Text | None = None
    enter_at: Text | None = None
    table_change: Text | None = None
    side_count: Text | None = None
    max_rise: Text | None = None
    max_fall: Text | None = None
    play_errors: Text | None = None
    count_errors: Text | None = None
    deck_error: Text | None = None

    def built(self, rules: Rules) -> Strategy:
        chart = None if self.chart is None else read_table(self.chart)
        parts = self.model_dump(exclude={"chart", "bets"})
        parts["ramp"] = self.ramp_in_chips() or self.ramp
        return build_strategy(rules, chart, opens_files=False, **parts)

    def ramp_in_chips(self) -> Ramp | None:
        if not self.bets:
            return None
        steps = ((step.count, step.chips) for step in self.bets)
        return Ramp.in_chips(steps, (step.hands for step in self.bets))


def read_table(table: ChartTable) -> Chart:
    """The reverse of `Chart.table`."""

    def code_of(row: Row, column: ChartColumn) -> CellCode:
        try:
            return parse_code(table[str(row)][column_name(column)])
        except (KeyError, UpcardError):
            raise UpcardError(
                f"Your chart has no play for {cell_name(row, column)}. Upload it again."
            ) from None

    shape = Shape(
        rescue=str(RESCUE_ROWS[0]) in table,
        free=any(row.free and name in table for name, row in ALL_ROWS.items()),
        exposed=any(str(DEALER_TOTALS[0]) in cells for cells in table.values()),
    )
    return Chart.build(code_of, shape)
