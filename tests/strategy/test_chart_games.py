"""The charts of Spanish 21, Free Bet and Double Exposure, as we print them and as players do."""

import io
import json
import random
from dataclasses import replace

import pytest
from rich.console import Console

from tests.strategy.charts import CHART, CSV, codes_for
from tests.strategy.spanish import SPANISH_CHART
from upcard.game.errors import UpcardError
from upcard.game.presets import PRESETS
from upcard.game.remarks import collected
from upcard.plots.chart_html import chart_html
from upcard.plots.sheet import Sheet
from upcard.strategy.chart import Chart, Code
from upcard.strategy.count import HI_LO
from upcard.strategy.files.chart_file import parse_chart
from upcard.strategy.files.indices_file import parse_indices
from upcard.strategy.indices import ILLUSTRIOUS_18
from upcard.strategy.rows import DealerTotal, Kind, Row, shape_for
from upcard.strategy.strategy import Strategy
from upcard.terminal.chart import chart_view


def any_chart(game):
    """A chart of the game's shape with a random code in each cell, so that none can be guessed."""
    rules, dice = PRESETS[game], random.Random(game)
    return Chart.build(lambda row, _: dice.choice(codes_for(row, rules)), shape_for(rules))


def in_a_terminal(sheet, width):
    screen = io.StringIO()
    Console(file=screen, width=width).print(chart_view(sheet))
    return screen.getvalue()


def read(text):
    return parse_chart(text.encode()).chart


FORMATS = {
    "csv": lambda sheet: sheet.chart.to_csv(),
    "json": lambda sheet: json.dumps({"ev": sheet.ev, "chart": sheet.chart.table(), "indices": []}),
    "html": chart_html,
    "narrow terminal": lambda sheet: in_a_terminal(sheet, 80),
    "wide terminal": lambda sheet: in_a_terminal(sheet, 200),
}
CHARTS = {
    "usual": ("vegas-strip", CHART, Strategy(count=HI_LO, indices=ILLUSTRIOUS_18)),
    "published": ("spanish", SPANISH_CHART, Strategy()),
    **{
        game: (game, any_chart(game), Strategy())
        for game in ("spanish", "free-doubles", "double-exposure")
    },
}


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("name", CHARTS)
def test_what_we_print_reads_back(name, form):
    game, chart, strategy = CHARTS[name]
    sheet = Sheet("Basic strategy", PRESETS[game], chart, -0.005, strategy=strategy)
    assert read(FORMATS[form](sheet)).table() == chart.table()


@pytest.mark.parametrize("form", ["html", "narrow terminal", "wide terminal"])
def test_the_indices_that_we_print_read_back(form):
    game, chart, strategy = CHARTS["usual"]
    printed = FORMATS[form](Sheet("Basic strategy", PRESETS[game], chart, 0, strategy=strategy))
    with collected():
        plays = parse_indices(printed.encode())
    assert set(plays) == {replace(play, index_with_h17=None) for play in ILLUSTRIOUS_18}


def test_a_spanish_chart_as_its_players_write_it():
    main, *_ = SPANISH_CHART.to_csv().partition("doubled")
    main = main.replace("Dh", "D").replace('"S6"""', "S6”").replace("Rh", "RH").replace("Rp", "R")
    rescue = "Double down rescue\n,8,9,10,A\n12-16,R,R,R,R\n17,,,,R\n"
    assert read(main + rescue) == SPANISH_CHART


def test_a_spanish_chart_with_a_line_for_each_cell():
    lines = ["table\thand\tup\tplay"] + [
        "\t".join([*row.replace("doubled", "doubled-hard").split(), up, code.replace("Rs", "R")])
        for row, codes in SPANISH_CHART.table().items()
        for up, code in codes.items()
    ]
    assert read("\n".join(lines)) == SPANISH_CHART


def test_free_hands_that_are_not_given_play_as_real_ones():
    real = CSV.replace("hard 10,Dh", "hard 10,FD").replace("pair A,P", "pair A,FP")
    free = "Free bet hand\nHard,2,3,4,5,6,7,8,9,10,A\n17,S,S,S,S,S,H,H,H,S,H\n"
    chart = read(f"Free Bet Blackjack\nReal money hand\n{real}{free}")
    changed = {(row, up): code for row, up, code in chart.cells() if code != CHART[row, up]}
    assert changed == {(Row(Kind.HARD, 17, True), up): Code.HIT for up in (7, 8, 9, 1)}


def exposed(header, row_of_plays):
    labels = [*range(5, 21), *(f"A,{n}" for n in range(2, 10)), *(f"{n}-{n}" for n in "2346789A")]
    return "\n".join([header, *(f"{label};{row_of_plays}" for label in labels)])


@pytest.mark.parametrize(
    "header",
    [
        "Player;4-6;7-11;12-16;17;18;19;20;AA;A2-A5",
        ";4-6;7-11;12-16;17;18;19;20;12;13-16",
        ";H4-6;H7-11;H12-16;H17;H18;H19;H20;S12;S13-16",
    ],
)
def test_the_dealers_totals_as_columns(header):
    chart = read(exposed(header, "H;H;D;S;H;H;H;S;H"))
    against = {
        (Kind.HARD, 5): "H",
        (Kind.HARD, 12): "Ds",
        (Kind.SOFT, 12): "S",
        (Kind.SOFT, 16): "H",
        (Kind.SOFT, 17): "S",
    }
    assert {total: chart[Row(Kind.HARD, 18), DealerTotal(*total)] for total in against} == against


def test_missing_totals_of_the_dealer_are_named():
    with pytest.raises(UpcardError, match="no column or cell for soft 12, soft 13"):
        read(exposed(";4-6;7-11;12-16;17;18;19;20", "H;H;D;S;H;H;H"))
