"""`upcard lab count`: how good a count is."""

from typing import Annotated

import typer

from upcard.cli.commands.lab import common
from upcard.cli.options import GameOption, JsonOption, RulesOption, SetOption, chosen_game, new_app
from upcard.cli.output import check_outputs, draw
from upcard.cli.solving import solving
from upcard.game.errors import UpcardError
from upcard.game.text import quote
from upcard.strategy.count import COUNTS, Count
from upcard.strategy.numbers import exact_number

app = new_app()

_MOST_COUNTS = 100


# Tags begin with a minus sign, and must not be taken for options.
@app.command(
    epilog="Example: upcard lab count zen -1,1,1,1,1,1,0,0,0,-1",
    context_settings={"ignore_unknown_options": True},
)
def count(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[COUNT]...", help="A name, or ten tags from A to T."),
    ] = None,
    game_source: GameOption = None,
    rules_source: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    plot: common.PlotOption = None,
) -> None:
    """Rate counts for betting, insurance and play, beside the named ones."""
    rules, chosen = chosen_game(game_source, rules_source, settings), _read_counts(names or [])
    chosen = [count.over(rules.deck) for count in chosen]
    named = [count.over(rules.deck) for count in COUNTS.values()]
    check_outputs(plot)
    with solving():
        from upcard.lab.counts.correlation import CountRater
        from upcard.terminal.lab.counts import ratings_report

        rater = CountRater(rules)
    ratings = rater.rate_all(list(dict.fromkeys([*chosen, *named])))
    record = rater.rate(chosen[0]).record() if chosen else {}
    record["counts"] = [rating.record() for rating in ratings]
    common.deliver(record, lambda: ratings_report(rules, ratings, chosen), as_json=as_json)
    if plot:
        from upcard.plots.lab_counts import ratings_figure

        draw(ratings_figure(rules, ratings, chosen), plot)


def _read_counts(names: list[str]) -> list[Count]:
    for name in names:
        if name.startswith("--"):
            raise UpcardError(
                f"{quote(name)} is not an option here. Name counts alone: upcard lab count hi-lo"
            )
    if len(names) > _MOST_COUNTS:
        raise UpcardError(f"Give at most {_MOST_COUNTS} counts, not {len(names):,}.")
    if names and all(exact_number(name.rstrip(",")) is not None for name in names):
        return [Count.of(" ".join(names))]
    return [Count.of(name) for name in names]
