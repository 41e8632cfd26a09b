"""Whatever a parser is given, it refuses it or reads something that it can write and read again."""

import math
import random
from contextlib import suppress
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lab.test_sessions import SHEETS
from tests.strategy.charts import CSV
from tests.strategy.layouts import LAYOUTS
from tests.strategy.test_index_lists import LISTS, fields
from tests.strategy.test_ramps import TABLES, WRITTEN
from upcard.game.errors import UpcardError
from upcard.game.rules import Rules
from upcard.lab.sessions.sheet import MOST_HOURS, read_sessions
from upcard.strategy.build import build_strategy
from upcard.strategy.files.chart_file import parse_chart
from upcard.strategy.files.indices_file import indices_csv, parse_indices
from upcard.strategy.files.labels import read_label
from upcard.strategy.files.ramp_file import parse_ramp
from upcard.strategy.files.strategy_file import KEYS, strategy_toml
from upcard.strategy.indices import ILLUSTRIOUS_18
from upcard.strategy.ramp import Ramp

pytestmark = pytest.mark.filterwarnings("ignore::upcard.game.remarks.Remark")
PIECES = [*',;\t\n"-+.:/ 0129ATHSPDRYsa', "", "12", "soft", "pair", "hard", "surrender", "²", "\0"]
WORDS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
VALUES = st.recursive(
    WORDS | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=10) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=10,
)


def damaged(data, generator):
    data = bytearray(data if isinstance(data, bytes) else data.encode())
    for _ in range(generator.randint(1, 4)):
        start = generator.randrange(len(data) + 1)
        data[start : start + generator.choice((0, 1, 2, 40))] = generator.choice(PIECES).encode()
    return bytes(data)


def read_damaged(parse, data, times):
    """What the parser makes of each damaged copy of the data that it does not refuse."""
    generator = random.Random(data)
    for _ in range(times):
        with suppress(UpcardError):
            yield parse(damaged(data, generator), "damaged")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damaged_charts(layout):
    for chart, *_ in read_damaged(parse_chart, LAYOUTS[layout], 5):
        assert parse_chart(chart.to_csv().encode()).chart == chart


def test_a_lost_or_extra_cell_never_shifts_a_row():
    lines = CSV.splitlines()
    for place in range(5, len(lines), 3):
        cells = lines[place].split(",")
        for changed in (cells[:3] + cells[4:], cells[:3] + cells[2:]):
            with pytest.raises(UpcardError, match=f"row {place + 1},"):
                parse_chart(CSV.replace(lines[place], ",".join(changed)).encode())


def test_damaged_indices():
    for plays in read_damaged(parse_indices, indices_csv(ILLUSTRIOUS_18[:9]), 100):
        assert parse_indices(indices_csv(plays).encode()) == plays


def test_damaged_ramps():
    for text, *_ in WRITTEN + TABLES:
        for ramp in read_damaged(parse_ramp, text, 8):
            assert Ramp.of(str(ramp)) == replace(ramp, unit=None)


def test_damaged_sessions():
    for text in SHEETS.values():
        for sessions in read_damaged(read_sessions, text, 20):
            assert all(
                0 <= hours <= MOST_HOURS and math.isfinite(net) for _, hours, net in sessions
            )


@pytest.mark.parametrize("layout", LISTS)
def test_damaged_lists(layout):
    header, line = LISTS[layout]
    lines = [line.format(**fields(play, place)) for place, play in enumerate(ILLUSTRIOUS_18[:5])]
    for plays in read_damaged(parse_indices, "\n".join([header, *lines]), 10):
        assert parse_indices(indices_csv(plays).encode()) == plays


@given(WORDS)
def test_labels(text):
    label = read_label(text)
    assert label is None or (label.numbers and max(label.numbers) <= 21)


@settings(max_examples=150)
@given(st.sampled_from(KEYS), VALUES)
def test_strategy_files(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_text(tomli_w.dumps({key: value}), encoding="utf-8")
    strategy = None
    with suppress(UpcardError):
        strategy = build_strategy(Rules(), path)
    if strategy:
        path.write_text(strategy_toml(strategy), encoding="utf-8")
        assert build_strategy(Rules(), path) == strategy
