"""One chart, written in the ways that people write charts, reads the same."""

from pathlib import Path

import pytest

from tests.strategy.charts import CHART, CSV, HEADER, TABLE
from tests.strategy.layouts import KINDS, LAYOUTS, LINES, bare, rows, text, turned
from upcard.strategy.files.chart_file import parse_chart, read_chart

PUBLIC = Path(__file__).parents[3] / "shared" / "charts"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_as_the_chart(layout):
    data = LAYOUTS[layout]
    assert parse_chart(data if isinstance(data, bytes) else data.encode()).chart.to_csv() == CSV


def test_the_normal_form_needs_no_assumption():
    assert parse_chart(CSV.encode()) == (CHART, (), ())


@pytest.mark.parametrize("turn", [list, turned])
def test_a_folder_whose_names_alone_say_hard_soft_and_pairs(tmp_path, turn):
    for kind, name in zip(KINDS, ("HardTotals.csv", "6d_soft.tsv", "splits.txt"), strict=True):
        (tmp_path / name).write_text(text(turn([HEADER, *rows(kind, bare)])))
    (tmp_path / "results.csv").write_text("not,a,chart")
    chart, (note,), _ = read_chart(tmp_path)
    assert chart == CHART
    assert "results.csv" in note


def test_surrender_given_as_a_section_of_its_own():
    without = CSV.replace("Rh", "H").replace("Rs", "S").replace("Rp", "P")
    section = "Surrender\n15,,,,,,,,,SUR,SUR\n16,,,,,,,,Y,Y,Y\n17,N,N,N,N,N,N,N,N,N,Y\n"
    assert parse_chart(f'{without}{section}"8,8",,,,,,,,,,R'.encode()).chart == CHART


@pytest.mark.parametrize(
    "section",
    [
        "Surrender,9,10,A\n15,,R,R\n16,R,R,R\n17,,,R\n88,,,R",
        "Late surrender\n     9    10   A\n15        SUR  SUR\n16   SUR  SUR  SUR\n"
        "17             SUR\n8,8            SUR",
    ],
)
def test_a_surrender_table_with_only_its_own_columns(section):
    without = CSV.replace("Rh", "H").replace("Rs", "S").replace("Rp", "P")
    assert parse_chart((without + section).encode()).chart == CHART


def test_a_folder_whose_hard_totals_are_called_something_else(tmp_path):
    for kind, name in zip(KINDS, ("hit.csv", "soft.csv", "pairs.csv"), strict=True):
        (tmp_path / name).write_text(text([HEADER, *rows(kind, bare)]))
    (tmp_path / "results.csv").write_text("not,a,chart")
    assert read_chart(tmp_path).chart == CHART


def test_fives_and_tens_that_are_left_out_play_by_their_totals():
    chart = parse_chart(text(r for r in LINES if r[0] not in ("pair 5", "pair T")).encode()).chart
    assert {*chart.table()["pair 5"].values(), *chart.table()["pair T"].values()} == {"-"}


def test_an_s_that_may_mean_split_is_noted():
    (note,) = parse_chart(CSV.replace(",P" * 10, ",S" * 10).encode()).notes
    assert "For a split, write P" in note


def test_what_was_assumed_is_reported():
    lines = [line for line in LINES[1:] if line[0] not in ("hard 5", "soft 20")]
    data = "My chart\n" + text(lines).replace("Ds", "D").replace("Dh", "D").replace("Rh", "SU")
    chart, notes, _ = parse_chart(data.encode())
    assert chart == CHART
    for said in ("'My chart'", "soft 18, soft 19", "hard 15, hard 16", "hit: hard 5", "no header"):
        assert any(said in note for note in notes), said


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="other people's charts are not distributed")
def test_public_charts_read_as_expected():
    expectations = sorted((PUBLIC / "expected").iterdir())
    assert expectations
    for expected in expectations:
        (source,) = PUBLIC.glob(expected.stem + ".*")
        read = read_chart(source).chart.to_csv().splitlines()
        assert set(expected.read_text().splitlines()) <= set(read), source.name


def markdown(lines, rule="---"):
    head, *body = ("| " + " | ".join(line) + " |\n" for line in lines)
    return head + f"|{rule}" * len(lines[0]) + "|\n" + "".join(body)


@pytest.mark.parametrize("write", [text, markdown, lambda lines: markdown(lines, "-")])
def test_one_cell_may_give_a_whole_row(write):
    words = {"S": "Always stand", "H": "always hit", "P": "ALWAYS SPLIT"}
    lines = [
        [row, words[codes[0]]] if len(set(codes)) == 1 and codes[0] in words else [row, *codes]
        for row, codes in TABLE.items()
    ]
    assert ["pair A", "ALWAYS SPLIT"] in lines
    assert parse_chart(write([HEADER, *lines]).encode()).chart == CHART


def test_a_rule_of_thumb_below_the_chart_is_no_row():
    assert parse_chart(f"{CSV}\nRules of thumb\n12,Always hit\n".encode()).chart == CHART
