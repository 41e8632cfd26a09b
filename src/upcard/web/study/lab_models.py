"""What the Lab's routes send. Figures are text, with the digits that the commands give them."""

from typing_extensions import TypedDict

from upcard.web.study.bodies import BetStep


class FigureOut(TypedDict):
    """A figure and its standard error. `text` is a dash where the figure has no meaning."""

    text: str
    error: str
    value: float | None


class MoneyOut(TypedDict):
    """What a way of betting wins, in chips, and how good that is for its risk."""

    win_per_hour: FigureOut
    risk_of_ruin: FigureOut
    score: FigureOut
    n0: FigureOut


class LabRunOut(TypedDict):
    """A simulation that the server keeps for a while, under `key`, to price bets with."""

    key: str
    rounds: int
    seed: str


class CountShareOut(TypedDict):
    """A count's share of the rounds, and the advantage there. An end row takes in all beyond."""

    count: int
    frequency: float
    advantage: float


class DetailOut(TypedDict):
    title: str
    figure: FigureOut


class PlanFiguresOut(TypedDict):
    """A plan's figures. `bets` are those that were priced, which a fit has chosen itself."""

    money: MoneyOut
    details: list[DetailOut]
    summary: str
    off_limits: list[str]
    warnings: list[str]
    bets: list[BetStep]
    count_name: str
    by_count: list[CountShareOut]
    realistic_pace: int


class FoundIndexOut(TypedDict):
    """`gain` is in chips for 10,000 rounds."""

    hand: str
    play: str
    otherwise: str
    index: int
    gain: FigureOut


class FoundIndicesOut(TypedDict):
    """`text` holds them as a CSV file."""

    game: str
    count: str
    indices: list[FoundIndexOut]
    text: str


class RankedGameOut(TypedDict):
    """`win` is in units for 100 rounds."""

    name: str
    description: str
    score: FigureOut
    win: FigureOut
    clear_of_next: bool


class RankingOut(TypedDict):
    rows: list[RankedGameOut]
