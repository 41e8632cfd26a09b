"""`upcard chart`: the basic strategy for a game, or your own chart as it was read."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.answer_cache import cached
from upcard.cli.options import GameOption, JsonOption, RulesOption, SetOption, chosen_game, new_app
from upcard.cli.output import check_outputs, print_json, remark, write
from upcard.cli.solving import solving
from upcard.cli.strategy_options import CountOption, IndicesOption, StrategyOption
from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.game.shorthand import shorthand
from upcard.game.text import printable
from upcard.plots.sheet import Sheet
from upcard.solver.findings import ExactPlay
from upcard.strategy.build import build_strategy
from upcard.strategy.chart import Chart
from upcard.strategy.rows import column_name, rank_name
from upcard.strategy.strategy import Strategy

app = new_app()


class ChartFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    HTML = "html"
    SVG = "svg"
    PDF = "pdf"
    PNG = "png"


_BY_SUFFIX = {f".{kind}": kind for kind in ChartFormat} | {
    ".txt": ChartFormat.TABLE,
    ".htm": ChartFormat.HTML,
}


@app.command(epilog='Example: upcard chart --game "6D H17 DAS LS" --output chart.pdf')
def chart(
    game: GameOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    strategy: StrategyOption = None,
    count: CountOption = None,
    indices: IndicesOption = None,
    kind: Annotated[
        ChartFormat | None,
        typer.Option(
            "--format", case_sensitive=False, help="By default a table, or as --output is named."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """The basic strategy for a game: on screen, to print, or as a CSV file to edit."""
    if as_json and (kind or output):
        raise UpcardError("--json prints the chart itself. Leave out --format and --output.")
    kind = kind or _format_of(output)
    if kind in (ChartFormat.PDF, ChartFormat.PNG) and output is None and sys.stdout.isatty():
        raise UpcardError(
            f"A {kind.upper()} cannot be shown in a terminal. Add --output chart.{kind}."
        )
    check_outputs(None, output)
    played = chosen_game(game, rules, settings, strategy)
    chosen = build_strategy(played, strategy, count=count, indices=indices)
    if kind is ChartFormat.CSV and chosen.indices:
        remark("The CSV holds the chart alone. The other formats list the index plays.")
    if kind is ChartFormat.CSV and chosen.chart is not None:  # which needs no solver
        _deliver(chosen.chart.to_csv().encode(), output)
        return
    sheet = _sheet(played, chosen, strategy or "")
    if as_json:
        print_json(_record(sheet))
    elif kind is ChartFormat.TABLE and output is None:
        _print(sheet, None)
    else:
        _deliver(_content(sheet, kind), output)


def _format_of(output: Path | None) -> ChartFormat:
    if output is not None and output.suffix.lower() not in _BY_SUFFIX:
        raise UpcardError(
            f"The name {output} does not say which format to write. "
            "End it in .csv, .html, .svg, .pdf, .png or .txt, or add --format."
        )
    return _BY_SUFFIX[output.suffix.lower()] if output else ChartFormat.TABLE


def _sheet(rules: Rules, strategy: Strategy, source: str) -> Sheet:
    title = printable(Path(source).resolve().name) if strategy.chart else "Basic strategy"
    return Sheet(title, rules, *_solved(rules, strategy.chart), strategy)


@cached
def _solved(rules: Rules, own: Chart | None) -> tuple[Chart, float, list[ExactPlay]]:
    """The chart to show, its value, and the plays that beat it if it is the basic one."""
    with solving():
        from upcard.solver.basic import basic_chart
        from upcard.solver.cells import exact_plays
        from upcard.solver.pricing import price_chart

        shown = own or basic_chart(rules)
        return shown, price_chart(rules, shown), [] if own else exact_plays(rules, shown)


def _record(sheet: Sheet) -> dict[str, object]:
    return {
        "rules": shorthand(sheet.rules),
        "ev": sheet.ev,
        "chart": sheet.chart.table(),
        "indices": [play.record(sheet.rules) for play in sheet.indices],
        "exact_plays": [
            {
                "hand": "".join(map(rank_name, play.hand)),
                "up": column_name(play.up),
                "best": play.best,
                "gain": play.gain,
            }
            for play in sheet.exact_plays
        ],
    }


def _print(sheet: Sheet, file: io.StringIO | None) -> None:
    from rich.console import Console

    from upcard.terminal.chart import chart_view
    from upcard.terminal.console import new_console

    console = Console(file=file, width=80, color_system=None) if file else new_console()
    console.print(chart_view(sheet))


def _content(sheet: Sheet, kind: ChartFormat) -> bytes:
    if kind is ChartFormat.CSV:
        return sheet.chart.to_csv().encode()
    if kind is ChartFormat.TABLE:
        _print(sheet, text := io.StringIO())
        return text.getvalue().encode()
    if kind is ChartFormat.HTML:
        from upcard.plots.chart_html import chart_html

        return chart_html(sheet).encode()
    return _drawn(sheet, kind.value)


@cached
def _drawn(sheet: Sheet, kind: str) -> bytes:
    from upcard.plots.chart_page import chart_page
    from upcard.plots.style import render

    return render(chart_page(sheet), kind)


def _deliver(content: bytes, output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    write(content, output)
