"""Each play's value, for a cell of the chart or for one hand."""

from typing import Annotated

from pydantic import Field

from upcard.game.rules import Rules
from upcard.game.text import quote
from upcard.strategy.rows import column_name, shape_for
from upcard.web.http.errors import NotFound
from upcard.web.study.bodies import ALL_ROWS, GameBody, Text
from upcard.web.study.models import CellValuesOut, HandReportOut


class OneHand(GameBody):
    """A game, and the arguments of `report_hand`."""

    cards: Text
    up: Text
    removed: Text = ""
    split_hands: Annotated[int, Field(ge=1, le=4)] = 1
    free: bool = False
    doubled: bool = False


def cell(rules: Rules, row: str, up: str) -> CellValuesOut:
    """The values are empty for a row that this game does not have."""
    from upcard.solver.cells import cell_values

    shape = shape_for(rules)
    columns = {column_name(column): column for column in shape.columns}
    if row not in ALL_ROWS:
        raise NotFound(f"A chart has no row {quote(row)}. Name one such as 'hard 16'.")
    if up not in columns:
        raise NotFound(f"This game's chart has no column {quote(up)}. Choose another cell.")
    if ALL_ROWS[row] not in shape.rows:
        return {"values": {}}
    return {"values": cell_values(rules, ALL_ROWS[row], columns[up])}


def hand(rules: Rules, asked: OneHand) -> HandReportOut:
    from upcard.solver.hand_report import report_hand

    report = report_hand(rules, **asked.model_dump(exclude={"rules"}))
    return {
        "title": report.title,
        "best": report.best,
        "cards": [str(card) for card in report.hand.cards],
        "dealer": [str(card) for card in report.dealer],
        "suited": report.suited,
        "values": report.values,
        "early": report.early,
        "notes": report.remarks,
        "thin": report.thin,
    }
