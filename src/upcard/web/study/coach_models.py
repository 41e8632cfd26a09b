"""What the routes of the review and of the drills send."""

from typing_extensions import TypedDict

from upcard.game.actions import Verb
from upcard.game.hand import Outcome
from upcard.web.study.models import CellOut


class RetryOut(TypedDict):
    mistake: bool
    headline: str
    why: str


class PuzzleOut(TypedDict):
    """A mistake, with the verdict on each answer that it could be given. `id` never changes."""

    id: str
    round: int
    words: str
    cards: list[str]
    dealer: list[str]
    game: str
    setting: str
    played: Verb
    cost: float
    timed_out: bool
    by_chart: bool
    why: str
    verdicts: dict[str, RetryOut]
    names: dict[str, str]


class HabitOut(CellOut):
    """How a player played one cell of the chart."""

    times: int
    wrong: int
    cost: float
    played: Verb
    best: Verb


class PartOut(TypedDict):
    name: str
    chips: float
    about: str


class BankrollOut(TypedDict):
    rounds: list[int]
    actual: list[float]
    expected: list[float]
    after_mistakes: list[float]


class ReviewOut(TypedDict):
    """`costliest` holds the worst of `mistakes_made`. `games` are those that were played."""

    games: list[str]
    net: float
    headline: str
    parts: list[PartOut]
    notes: list[str]
    bankroll: BankrollOut
    chart: list[HabitOut]
    costliest: list[PuzzleOut]
    mistakes_made: int


class DrillHandOut(TypedDict):
    cards: list[str | None]
    total: str
    outcome: Outcome | None
    free: bool
    doubled: bool


class SceneOut(TypedDict):
    loose: list[str | None]
    dealer: list[str | None]
    seats: list[list[DrillHandOut]]
    yours: int | None
    turn: int | None
    note: str
    seconds: float
    round: int


class TrayOut(TypedDict):
    discards: int
    cards: int


class ProblemOut(TypedDict):
    """`names` are the game's own names for some of the answers in `can`."""

    number: int
    repeat: bool
    text: str
    can: list[Verb]
    names: dict[str, str]
    flashes: list[SceneOut]
    scene: SceneOut | None
    tray: TrayOut | None


class OpenedDrillOut(TypedDict):
    id: str
    intro: str
    problem: ProblemOut


class MarkOut(TypedDict):
    correct: bool
    text: str


class MarkedOut(TypedDict):
    mark: MarkOut
    score: str
    next: ProblemOut
    remarks: list[str]


class DrillScoreOut(TypedDict):
    at: float
    answers: int
    right: int
    seconds: float
