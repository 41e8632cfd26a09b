"""`upcard edge`: what a game costs."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from upcard.cli.answer_cache import cached
from upcard.cli.options import (
    JsonOption,
    ManyGamesOption,
    ManyRulesOption,
    RemovedOption,
    SetOption,
    chosen_games,
    new_app,
)
from upcard.cli.output import print_json, remark
from upcard.cli.solving import solving
from upcard.cli.strategy_options import StrategyOption
from upcard.game.offers import MAX_BET
from upcard.game.rules import Rules
from upcard.game.shorthand import shorthand
from upcard.solver.findings import Edge, RuleEffect
from upcard.strategy.build import build_strategy
from upcard.strategy.rows import column_name
from upcard.strategy.strategy import Strategy

if TYPE_CHECKING:
    from upcard.terminal.edge import Pace

_USUAL_BET = 10

app = new_app()


@app.command(epilog='Example: upcard edge --game "6D H17 DAS" --game "2D S17 6:5" --bet 25')
def edge(
    game_sources: ManyGamesOption = None,
    rules_sources: ManyRulesOption = None,
    settings: SetOption = None,
    strategy: StrategyOption = None,
    removed: RemovedOption = "",
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what each rule is worth.")
    ] = False,
    bet: Annotated[
        int | None,
        typer.Option(
            metavar="CHIPS",
            min=1,
            max=MAX_BET,
            help=f"The bet, for an hour's cost. Default: the plan's unit, or {_USUAL_BET}.",
        ),
    ] = None,
    rounds_per_hour: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="The pace, for an hour's cost.")
    ] = 100,
    as_json: JsonOption = False,
) -> None:
    """The exact house edge of a game, or of your own chart, and what it costs an hour."""
    from upcard.terminal.console import new_console
    from upcard.terminal.edge import Pace, comparison_view, edge_view, effects_view

    named = chosen_games(game_sources, rules_sources, settings, strategy)
    games = dict(named)
    strategies = {} if strategy is None else _strategies(games, strategy)
    edges = {name: _edge(game, strategies.get(name), removed) for name, game in games.items()}
    effects = {name: _effects(game, removed) for name, game in games.items() if explain}
    unit = next((each.ramp.unit for each in strategies.values()), None)
    pace, compared = Pace(bet or unit or _USUAL_BET, rounds_per_hour), len(named) > 1
    if as_json:
        records = [_record(edges[name], effects.get(name), pace) for name, _ in named]
        print_json({"games": records} if compared else records[0])
        return
    console = new_console()
    if compared:
        console.print(comparison_view(edges, pace, removed))
    else:
        console.print(edge_view(next(iter(edges.values())), pace, removed))
    for name, changes in effects.items():
        console.print(effects_view(edges[name], changes))


@cached
def _edge(rules: Rules, strategy: Strategy | None, removed: str) -> Edge:
    with solving():
        from upcard.solver.edge import edge_of

        return edge_of(rules, strategy, removed)


@cached
def _effects(rules: Rules, removed: str) -> list[RuleEffect]:
    with solving():
        from upcard.solver.edge import rule_effects

        return rule_effects(rules, removed)


def _strategies(games: dict[str, Rules], source: str) -> dict[str, Strategy]:
    """The user's strategy in each game: to mimic the dealer depends on the rules."""
    built = {name: build_strategy(game, source) for name, game in games.items()}
    if any(strategy.count for strategy in built.values()):
        remark("This prices the chart alone. `upcard simulate` plays the count and ramp too.")
    return built


def _record(edge: Edge, effects: list[RuleEffect] | None, pace: "Pace") -> dict[str, Any]:
    record: dict[str, Any] = {
        "rules": shorthand(edge.rules),
        "ev": edge.ev,
        "perfect_ev": edge.perfect,
        "basic_ev": edge.basic,
        "cost_per_hour": pace.cost(edge.ev),
        "thin": edge.thin,
    }
    if edge.own is not None:
        record["costliest_cells"] = [
            {"hand": str(row), "up": column_name(up), "code": code, "better": better, "cost": cost}
            for row, up, code, better, cost in edge.costliest
        ]
    if effects is not None:
        record["rule_effects"] = [
            {"option": effect.option, "value": effect.value, "change": effect.change}
            for effect in effects
        ]
    return record
