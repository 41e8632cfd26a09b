"""A review on the screen: the account, the costliest decisions, and the player's own chart."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from upcard.coach.formatting import chips_text, cost_text, play_names
from upcard.coach.review import summary
from upcard.coach.review.decision import Decision
from upcard.coach.review.own_chart import PlayedCell
from upcard.coach.review.review import Review
from upcard.game.actions import Action, Verb
from upcard.game.money import CHIP, format_chips
from upcard.game.text import plural
from upcard.plots.palette import INK, PLAY_COLOURS
from upcard.strategy.rows import (
    DEALER_TOTALS,
    UPS,
    ChartColumn,
    DealerTotal,
    Kind,
    Row,
    cell_name,
    rank_name,
)
from upcard.terminal.figures import value_table

_LETTERS = {
    Verb.HIT: "H",
    Verb.STAND: "S",
    Verb.DOUBLE: "D",
    Verb.SPLIT: "P",
    Verb.SURRENDER: "R",
    Verb.DECLINE: "N",
}
_HABITS = 5


def account_view(review: Review) -> Group:
    """The result in its three parts, and what an hour costs."""
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(style="dim")
    for name, chips, about in summary.parts(review):
        table.add_row(name, _amount(chips), about)
    table.add_row("Result", _amount(review.net / CHIP), style="bold")
    headline = Text(summary.headline(review), "bold")
    return Group(headline, Padding(table, (1, 0, 1, 2), expand=False), *summary.notes(review))


def print_review(console: Console, review: Review, top: int) -> None:
    """Print a review. If it is longer than the screen, the result is repeated at the end."""
    whole = Group(account_view(review), *_costliest(review.costliest[:top]), *_chart(review.chart))
    console.print(whole)
    if console.is_terminal and len(console.render_lines(whole)) >= console.height:
        console.print(
            Text(f"\n{summary.headline(review)}\n{summary.account_line(review)}.", "bold")
        )


def _amount(chips: float) -> Text:
    return Text(chips_text(chips, signed=True), "green" if chips > 0 else "red" if chips else "")


def _costliest(decisions: Sequence[Decision]) -> Iterator[RenderableType]:
    if not decisions:
        return
    yield Text("\nCostliest decisions", "bold")
    table = value_table("Round", "Hand", "Played", "Best", "Bet", "Cost", words=4)
    for decision in decisions:
        note = " (timed out)" if decision.timed_out else " (chart)" * decision.by_chart
        table.add_row(
            f"{decision.round:,}",
            decision.situation.words,
            f"{_named(decision.played, decision)}{note}",
            _named(decision.verdict.better or decision.played, decision),
            format_chips(decision.situation.hand.bet),
            cost_text(decision.cost),
        )
    yield table
    yield Text("--retry asks these again, and --plot FILE draws your bankroll.", "dim")


def _named(action: Action, decision: Decision) -> str:
    return str(action) if action.amount else play_names(decision.situation)[action.verb]


def _chart(cells: Sequence[PlayedCell]) -> Iterator[RenderableType]:
    if not cells:
        return
    yield Text("\nYour chart", "bold")
    blocks = (_block(title, list(some)) for title, some in groupby(cells, _title))
    yield Columns(blocks, padding=(0, 3))
    played = {cell.played for cell in cells}
    keys = ", ".join(
        f"{letter} {'play on' if verb is Verb.DECLINE else verb}"
        for verb, letter in _LETTERS.items()
        if verb in played
    )
    yield Text(f"{keys}. ! marks a play that was neither best nor the basic chart's.", "dim")
    if wrong := sorted((cell for cell in cells if cell.wrong), key=lambda cell: -cell.cost):
        yield Text("\nCells to work on", "bold")
        table = value_table("Cell", "Played", "Best", "Wrong", "Cost", words=3)
        for cell in wrong[:_HABITS]:
            times = f"{cell.wrong:,} of {cell.times:,}"
            name = cell_name(cell.row, cell.up)
            table.add_row(name, cell.played, cell.best, times, cost_text(cell.cost))
        yield table
        if rest := len(wrong[_HABITS:]):
            yield Text(f"The chart marks {plural(rest, 'other cell')}.", "dim")


def _title(cell: PlayedCell) -> str:
    """The name of the block that a cell is drawn in."""
    title = f"{'free ' * cell.row.free}{cell.row.kind}".capitalize()
    return f"{title}, both dealer cards up" if isinstance(cell.up, DealerTotal) else title


def _block(title: str, cells: Sequence[PlayedCell]) -> Text:
    by_place = {(cell.row, cell.up): cell for cell in cells}
    columns: Sequence[ChartColumn] = UPS
    if isinstance(cells[0].up, DealerTotal):
        columns = [each for each in DEALER_TOTALS if any(cell.up == each for cell in cells)]
    head = "".join(map(_heading, columns))
    above = f"{title:<5}" if len(title) < 5 else f"{title}\n     "
    lines = [Text.assemble((above + head, "bold"))]
    for row in dict.fromkeys(cell.row for cell in cells):
        squares = (_square(by_place.get((row, column))) for column in columns)
        lines.append(Text.assemble((f"{_label(row):>4} ", "bold"), *squares))
    return Text("\n", no_wrap=True).join([*lines, Text()])


def _heading(column: ChartColumn) -> str:
    """Three characters: an up card, a hard total, or a soft one as its cards, such as `A6`."""
    if not isinstance(column, DealerTotal):
        return f" {rank_name(column)} "
    soft = column.kind is Kind.SOFT
    return f"A{rank_name(column.number - 11)} " if soft else f"{column.number:>2} "


def _label(row: Row) -> str:
    return ",".join(rank_name(row.number) * 2) if row.kind is Kind.PAIR else str(row.number)


def _square(cell: PlayedCell | None) -> Text:
    if cell is None:
        return Text(" . ", "dim")
    if cell.wrong:
        return Text(f" {_LETTERS[cell.played]}!", "bold color(231) on color(160)")
    return Text(f" {_LETTERS[cell.played]} ", f"{INK} on {PLAY_COLOURS.get(cell.played, 'white')}")
