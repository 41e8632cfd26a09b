"""`upcard edge`, `hand` and `chart`. Exact figures are from Eric Farmer's analyser."""

import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pypdf
import pytest

from tests.strategy.charts import CSV
from upcard.cli.app import main
from upcard.strategy.files.index_columns import COLUMNS
from upcard.strategy.rows import ROWS

CLASSIC, CLASSIC_CHART = -0.006681007707911, -0.006711601088477
H17, SIX_TO_FIVE = -0.008907515493437, -0.020277904022730
SHOE_GAME = "6D H17 DOA DAS SP4 LS"


@pytest.fixture
def upcard(monkeypatch, capsysbinary, tmp_path):
    """Run a command in a scratch folder, and give its standard output (or error, if it fails)."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["upcard", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsysbinary.readouterr()
        assert ended.value.code == status, err
        run.remarks = err.decode()
        if "--json" in arguments and not status:
            return json.loads(out)
        return out if out.startswith(b"%PDF") else (err if status else out).decode()

    return run


def line_with(words, screen):
    (line,) = (line for line in screen.splitlines() if words in line)
    return " ".join(line.split())


def test_the_edge_and_an_hour_of_it(upcard):
    result = upcard("edge", "--json", "--bet", "25", "--rounds-per-hour", "80")
    assert (result["ev"], result["basic_ev"]) == pytest.approx((CLASSIC, CLASSIC_CHART), abs=1e-12)
    assert result["cost_per_hour"] == pytest.approx(-2000 * CLASSIC)
    assert line_with("Basic chart", upcard("edge")) == "Basic chart 0.671% 6.71 chips"


def test_the_edge_of_a_depleted_shoe(upcard):
    assert upcard("edge", "--removed", "5555TT", "--json")["ev"] == pytest.approx(
        -0.003423994703147
    )
    thin = ("--rules", "online", "--removed", "2345678" * 4)
    assert upcard("edge", *thin, "--json")["thin"]
    assert "approximate" in upcard("edge", *thin)


def test_games_are_compared_with_the_best_first(upcard):
    games = ("--rules", "6:5", "--rules", "classic", "--rules", "H17")
    values = [game["ev"] for game in upcard("edge", *games, "--json")["games"]]
    assert values == pytest.approx([SIX_TO_FIVE, CLASSIC, H17])
    screen = upcard("edge", *games)
    assert screen.index("classic") < screen.index("H17") < screen.index("6:5")


def test_what_each_rule_is_worth(upcard):
    effects = upcard("edge", "--explain", "--json")["rule_effects"]
    change = {(effect["option"], effect["value"]): effect["change"] for effect in effects}
    assert change["hit_soft_17", True] == pytest.approx(H17 - CLASSIC)
    assert change["blackjack_pays", "6:5"] == pytest.approx(SIX_TO_FIVE - CLASSIC)
    assert line_with("hit_soft_17=true", upcard("edge", "--explain")).endswith("-0.223% 0.891%")


def test_the_customary_chart_loses_in_one_cell(upcard, tmp_path):
    (tmp_path / "mine.csv").write_text(CSV)
    result = upcard("edge", "--rules", SHOE_GAME, "--strategy", "mine.csv", "--json")
    (cell,) = result["costliest_cells"]
    assert (cell["hand"], cell["up"], cell["code"], cell["better"]) == ("hard 16", "T", "Rh", "Rs")
    assert result["ev"] + cell["cost"] == pytest.approx(-0.005283345919764, abs=1e-12)
    assert cell["cost"] == pytest.approx(1.5e-5, abs=1e-6)


def test_export_edit_and_price(upcard, tmp_path):
    upcard("chart", "--output", "mine.csv")
    assert upcard("edge", "--strategy", "mine.csv", "--json")["ev"] == pytest.approx(CLASSIC_CHART)
    path = tmp_path / "mine.csv"
    edited = path.read_text().replace("hard 9,H", "hard 9,Dh").replace("pair T,S", "pair T,H")
    path.write_text(edited)
    screen = upcard("edge", "--strategy", "mine.csv")
    assert screen.index("pair T against 2") < screen.index("hard 9 against 2")


def test_a_hand(upcard):
    result = upcard("hand", "A7", "--up", "9", "--json")
    assert result["best"] == "hit"
    assert result["actions"] == pytest.approx(
        {"stand": -0.182639937156411, "hit": -0.098469021593075}
    )
    screen = upcard("hand", "a,7", "--up", "9")
    assert screen.startswith("A,7 (soft 18) against 9: hit")
    assert line_with("stand", screen) == "stand -18.26% 8.42%"


def test_a_hand_speaks_of_the_questions_that_come_first(upcard):
    screen = upcard("hand", "T6", "--up", "A", "--rules", "ES")
    assert "surrender early, or else hit" in screen
    assert f"Insurance loses {1 - 3 * 95 / 309:.2%}" in screen


def test_the_chart_reads_without_colour(upcard):
    screen = upcard("chart", "--rules", SHOE_GAME)
    assert "\x1b" not in screen
    assert "A,7=18 Ds Ds Ds Ds Ds S S H H H" in line_with("A,7=18", screen)
    assert "Rp surrender, else split" in line_with("else split", screen)
    assert "T,2 v 4 hit, not stand" in " ".join(upcard("chart").split())


def test_a_chart_is_printed_as_it_was_read(upcard, tmp_path):
    (tmp_path / "mine.txt").write_text(CSV.replace("Ds", "D").replace(",", " "))
    assert upcard("chart", "--strategy", "mine.txt", "--format", "csv") == CSV
    assert "mine.txt: Read a bare double as Ds" in upcard.remarks


def test_index_plays_follow_the_rules(upcard):
    screen = upcard("chart", "--rules", "H17", "--indices", "illustrious-18")
    assert "hard 11 v A double at -1, else hit" in line_with("hard 11 v A", screen)
    assert "Never take insurance" not in screen
    assert len(upcard("chart", "--indices", "fab-4", "--json")["indices"]) == 4


def test_a_counters_chart_has_the_tags_and_the_bets(upcard, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'count = "red-7"\nramp = "-9:0,-4:1,0:8"\nleave_below = -20'
    )
    screen = " ".join(upcard("chart", "--strategy", "mine.toml").split())
    assert "From -12, count -1 for A T; +1 for 2 3 4 5 6 red 7." in screen
    assert "Bets, by the running count of red-7" in screen
    for bet in ("under -20 leave", "-5 or less sit out", "-4 to -1 1 unit", "0 or more 8 units"):
        assert bet in screen


def test_a_pair_is_marked_for_the_index_of_its_total_unless_it_is_split(upcard):
    screen = upcard("chart", "--indices", "illustrious-18")
    assert "5,5" + " Dh" * 8 + " H* H*" in line_with("5,5", screen)
    assert "8,8" + " P" * 10 in line_with("8,8", screen)
    assert "exact cards" not in screen


def test_html_needs_no_other_file_and_keeps_a_name_as_text(upcard, tmp_path):
    (tmp_path / "a&amp.csv").write_text(CSV)
    page = upcard("chart", "--strategy", "a&amp.csv", "--format", "html")
    assert "<h1>a&amp;amp.csv</h1>" in page
    assert '<td class="surrender" title="surrender, else split">Rp</td>' in page
    assert "http" not in page


def test_svg(upcard):
    assert ElementTree.fromstring(upcard("chart", "--format", "svg")).tag.endswith("svg")


def test_a_pdf_is_one_page_however_many_the_indices(upcard, tmp_path):
    lines = [f"{row},{up},1,stand,hit" for row in ROWS for up in "23456789TA"]
    (tmp_path / "all.csv").write_text("\n".join([",".join(COLUMNS), *lines]))
    (tmp_path / "all.toml").write_text('indices = "all.csv"\nramp = "0:1,2:8"')
    pdf = upcard("chart", "--strategy", "all.toml", "--format", "pdf")
    (page,) = pypdf.PdfReader(io.BytesIO(pdf)).pages
    heights = []
    text = page.extract_text(visitor_text=lambda _, place, *rest: heights.append(place[5]))
    assert min(heights) >= 0
    for words in ("Basic strategy", "more do not fit", "8 units"):
        assert words in text


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("hand 16 --up T", "Give the cards themselves"),
        ("hand TT5 --up 3", "bust"),
        ("edge --strategy absent.csv", "Cannot read absent.csv"),
        ("chart --output chart.doc", "does not say which format"),
        ("chart --output absent/chart.csv", "Cannot write"),
        ("chart --json --format csv", "Leave out --format"),
    ],
)
def test_bad_input_gets_one_message(upcard, command, message):
    assert message in upcard(*command.split(), status=2)


def test_reading_a_strategy_loads_nothing_heavy():
    code = (
        "import sys, upcard.strategy.player, upcard.cli.commands.chart, upcard.cli.commands.edge,"
        "upcard.cli.commands.hand; sys.exit(bool({'numpy', 'openpyxl'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
