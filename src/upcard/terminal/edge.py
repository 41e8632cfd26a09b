"""What a game costs, on screen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from upcard.game.shorthand import describe_game, game_title
from upcard.game.text import printable
from upcard.solver.findings import CellCost, Edge, RuleEffect
from upcard.strategy.rows import cell_name
from upcard.terminal.chart import code_text
from upcard.terminal.figures import THIN, gain_text, removed_words, value_table

_MOST_CELLS = 10
_SLIGHT = 5e-6
_CUT_CARD = (
    "The edge is off the top: for the first round after a shuffle. A cut card adds\n"
    "about 0.02% with six decks, or 0.1% with one; `upcard simulate` measures it."
)
_NO_CUT = "The edge is off the top, as is every round of a game shuffled each time."


class Pace(NamedTuple):
    """How much a player bets in an hour."""

    bet: int
    rounds: int

    def cost(self, ev: float) -> float:
        """The chips that an hour loses, on average."""
        return -ev * self.bet * self.rounds

    def __str__(self) -> str:
        return f"An hour is {self.rounds:,} rounds at {self.bet:,} chips."


def edge_view(edge: Edge, pace: Pace, removed: str) -> Group:
    """One game, for each kind of player."""
    table = value_table("", "House edge", "An hour costs")
    for player, ev in _players(edge).items():
        table.add_row(player, Text(f"{-ev:.3%}", "bold"), f"{pace.cost(ev):,.2f} chips")
    title = Text(game_title(edge.rules) + removed_words(removed) + "\n", "bold")
    return Group(title, table, *_footnotes([edge], pace, removed), *_costliest(edge, pace))


def comparison_view(games: Mapping[str, Edge], pace: Pace, removed: str) -> Group:
    """Several games by name, the best for the player first."""
    ranked = sorted(games.items(), key=lambda game: -game[1].ev)
    players = _players(ranked[0][1])
    table = value_table("Game", *players, "An hour costs")
    for column in table.columns[1:]:
        column.no_wrap = True
    for name, edge in ranked:
        *_, charted = values = _players(edge).values()
        edges = (f"{-ev:.3%}" for ev in values)
        game = Text.assemble(printable(name), (f"\n{describe_game(edge.rules)}", "dim"))
        table.add_row(game, *edges, f"{pace.cost(charted):,.2f} chips")
    title = Text(f"House edge{removed_words(removed)}, the best game first\n", "bold")
    how = f" It is played by {'the basic' if ranked[0][1].own is None else 'your'} chart."
    return Group(title, table, *_footnotes(list(games.values()), pace, removed, how))


def effects_view(edge: Edge, effects: Sequence[RuleEffect]) -> Group:
    table = value_table("With", "--set", "You gain", "House edge", words=2)
    for option, value, words, change in effects:
        setting = Text(f"{option}={str(value).lower()}", "dim")
        table.add_row(words, setting, gain_text(change), f"{-edge.perfect - change:.3%}")
    return Group(
        Text(f"\nWhat each rule is worth in {game_title(edge.rules)}\n", "bold"),
        table,
        Text("\nOne rule is changed at a time, with perfect play.", "dim"),
    )


def _players(edge: Edge) -> dict[str, float]:
    own = {} if edge.own is None else {"Your chart": edge.own}
    return {"Perfect play": edge.perfect, "Basic chart": edge.basic, **own}


def _footnotes(edges: Sequence[Edge], pace: Pace, removed: str, how: str = "") -> Iterator[Text]:
    yield Text(
        f"\nThe house edge is the share of a bet that a round loses, on average.\n{pace}{how}",
        "dim",
    )
    if not removed.strip():
        yield Text(_CUT_CARD if any(edge.rules.penetration for edge in edges) else _NO_CUT, "dim")
    if any(edge.perfect > 0 for edge in edges):
        yield Text("A figure below zero favours the player.", "dim")
    if any(edge.thin for edge in edges):
        yield THIN


def _costliest(edge: Edge, pace: Pace) -> Iterator[RenderableType]:
    if edge.own is None:
        return
    if not edge.costliest and edge.basic - edge.own > _SLIGHT:
        # As for a chart by up cards, in a game whose chart goes by the dealer's totals.
        yield Text("\nThe basic chart is better, but not cell by cell. `upcard chart` prints it.")
        return
    if not edge.costliest:
        yield Text("\nNo cell of the basic chart would improve yours.", "green")
        return
    table = value_table("Hand", "Yours", "Better", "Costs", "An hour", words=3)
    for cell in edge.costliest[:_MOST_CELLS]:
        table.add_row(*_cell_row(cell), f"{pace.cost(-cell.cost):,.2f} chips")
    yield Text("\nYour costliest cells\n", "bold")
    yield table
    more = len(edge.costliest) - _MOST_CELLS
    rest = f" --json lists {more} more." if more > 0 else ""
    yield Text(f"\nA cell's cost is what mending it alone would gain.{rest}", "dim")


def _cell_row(cell: CellCost) -> tuple[RenderableType, ...]:
    name = cell_name(cell.row, cell.up)
    return name, code_text(cell.code), code_text(cell.better), f"{cell.cost:.4%}"
