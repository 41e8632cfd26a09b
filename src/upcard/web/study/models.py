"""What the analysis's routes send, and what every page's have in common."""

from typing import Any, Literal, NotRequired, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from upcard.web.study.bodies import BetStep, ChartTable
from upcard.web.study.lab_models import MoneyOut

_Model = TypeVar("_Model")


def checked(model: type[_Model], record: object) -> _Model:
    """The model's fields of a record that another layer built. One that is missing is an error."""
    return TypeAdapter(model).validate_python(record)


class AboutOut(TypedDict):
    """Sent with each answer about a game: the whole game in a line, and what was assumed."""

    game: str
    remarks: list[str]


class CodeOut(TypedDict):
    """What a cell can say: `plain`, but hit with so many `cards`, or where `mark` applies."""

    meaning: str
    colour: str
    plain: str
    cards: int
    mark: str


class RowOut(TypedDict):
    """A row of a chart, and the plain codes that it can hold."""

    name: str
    kind: Literal["hard", "soft", "pair", "doubled"]
    free: bool
    codes: list[str]


class MenusOut(TypedDict):
    """What there is to choose from, and every row and column that a chart can have."""

    codes: dict[str, CodeOut]
    colours: dict[str, str]
    marks: dict[str, str]
    rows: list[RowOut]
    ups: list[str]
    dealer_totals: list[str]
    counts: list[str]
    indices: list[str]
    roundings: list[str]
    deck_estimates: list[str]
    drills: dict[str, str]
    upload_bytes: int


class TypedGameOut(AboutOut):
    options: dict[str, Any]


class CellOut(TypedDict):
    row: str
    up: str


class CostlyCellOut(CellOut):
    code: str
    better: str
    cost: float


class CodeNameOut(TypedDict):
    text: str
    meaning: str


class RowInGameOut(TypedDict):
    """The exceptions that a row's cells can have in one game, and its own names for codes."""

    cards: list[int]
    marks: list[str]
    names: dict[str, CodeNameOut]


class PricedOut(TypedDict):
    """A game's edges and basic chart. `own` is null with no chart, or one that cannot play it."""

    perfect: float
    basic: float
    own: float | None
    chart: ChartTable
    costliest: list[CostlyCellOut]
    rows: dict[str, RowInGameOut]


class CellValuesOut(TypedDict):
    values: dict[str, float]


class HandReportOut(TypedDict):
    """`early` holds the values of an early surrender. `notes` say how to read the values."""

    title: str
    best: str
    cards: list[str]
    dealer: list[str]
    suited: bool
    values: dict[str, float]
    early: dict[str, float] | None
    notes: list[str]
    thin: bool


class EffectOut(TypedDict):
    """With one rule changed, perfect play gains `change` and is worth `ev`."""

    words: str
    change: float
    ev: float


class EffectsOut(TypedDict):
    effects: list[EffectOut]


class RuleDifferenceOut(TypedDict):
    title: str
    values: tuple[str, str]


class PlayDifferenceOut(CellOut):
    codes: tuple[str, str]


class ComparisonOut(TypedDict):
    """Two games side by side. `plays` is null where their charts have different columns."""

    other: str
    perfect: tuple[float, float]
    basic: tuple[float, float]
    rules: list[RuleDifferenceOut]
    plays: list[PlayDifferenceOut] | None


class ReadChartOut(TypedDict):
    chart: ChartTable
    remarks: list[str]


class ReadIndicesOut(TypedDict):
    """A list of so many index `plays`, as the text of a CSV file."""

    text: str
    plays: int
    remarks: list[str]


class StepOut(TypedDict):
    """A long job's progress. The job's `result`, so far or at the end, is sent with it."""

    stage: NotRequired[str]
    done: int
    total: int
    remarks: list[str]


class CountRowOut(TypedDict):
    true_count: int
    label: str
    bet: str
    ev: float
    margin: float
    frequency: float


class SimulationOut(TypedDict):
    """`seed` is text, as a browser's numbers hold only 53 bits."""

    game: str
    rounds: int
    seed: str
    ev: float
    standard_error: float | None
    ev_per_unit_bet: float | None
    average_bet: float
    share_played: float
    win_rate_per_100: float
    sd: float | None
    interval: tuple[float | None, float | None]
    verdict: str
    money: MoneyOut
    bets: list[BetStep]
    count_name: str
    by_true_count: list[CountRowOut]
