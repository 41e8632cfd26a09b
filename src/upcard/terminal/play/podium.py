"""The end of a tournament, as plain lines: a podium, a plot of the stacks, and every place."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from upcard.game.money import CHIP, Cents, format_chips
from upcard.table.tournament.standings import Standing, TournamentView

_STEP_WIDTH = 16
_PLOT_WIDTH, _PLOT_HEIGHT = 60, 11
_OWN_MARK = "*"


def ordinal(place: int) -> str:
    """A place at a table of up to seven: "2nd"."""
    return f"{place}{('st', 'nd', 'rd', 'th')[min(place, 4) - 1]}"


def podium(tournament: TournamentView) -> list[str]:
    """The best three on steps, with the winner in the middle."""
    first, second, *third = map(_step, tournament.standings[:3])
    steps = [second, first, *third]
    height = max(map(len, steps))
    columns = [[""] * (height - len(step)) + step for step in steps]
    return ["".join(map(_centred, row)).rstrip() for row in zip(*columns, strict=True)]


def _step(standing: Standing) -> list[str]:
    inside = _STEP_WIDTH - 2
    return [
        standing.who.name,
        format_chips(standing.entrant.chips),
        f"+{'-' * inside}+",
        f"|{ordinal(standing.place):^{inside}}|",
        *[f"|{' ' * inside}|"] * (3 - standing.place),
    ]


def _centred(text: str) -> str:
    return set_cell_size(" " * ((_STEP_WIDTH - cell_len(text)) // 2) + text, _STEP_WIDTH)


def stacks_plot(tournament: TournamentView) -> list[str]:
    """Each stack from round to round. A bot is marked by its initial, and the person on top."""
    standings = sorted(tournament.standings, key=lambda standing: not standing.who.bot)
    every = [chips for standing in standings for chips in standing.entrant.stacks]
    low, high = min(every), max(*every, min(every) + CHIP)
    grid = [[" "] * _PLOT_WIDTH for _ in range(_PLOT_HEIGHT)]
    rounds = max(1, tournament.round)
    for standing in standings:
        for column in range(_PLOT_WIDTH):
            after = column * rounds / (_PLOT_WIDTH - 1)
            if after <= standing.entrant.rounds:
                share = (high - _between(standing.entrant.stacks, after)) / (high - low)
                grid[round(share * (_PLOT_HEIGHT - 1))][column] = _mark(standing)
    labels = {0: format_chips(high), _PLOT_HEIGHT - 1: format_chips(low)}
    margin = max(map(len, labels.values()))
    key = "  ".join(f"{_mark(each)} {each.who.name}" for each in tournament.standings)
    return [
        *(f"{labels.get(y, ''):>{margin}} |{''.join(row)}".rstrip() for y, row in enumerate(grid)),
        f"{'':{margin}} +{'-' * _PLOT_WIDTH}",
        f"{'':{margin}}  start{f'round {rounds}':>{_PLOT_WIDTH - len('start')}}",
        f"{'':{margin}}  {key}",
    ]


def _between(stacks: Sequence[Cents], after: float) -> float:
    """The height of the line that joins the stacks, part of the way from one round to the next."""
    whole = int(after)
    following = stacks[min(whole + 1, len(stacks) - 1)]
    return stacks[whole] + (following - stacks[whole]) * (after - whole)


def _mark(standing: Standing) -> str:
    return standing.who.name.split()[-1][0] if standing.who.bot else _OWN_MARK


def places(tournament: TournamentView) -> list[str]:
    """A line for each player: "3rd: Bot Bo, with 0 chips, out after round 7."."""
    return [
        f"{ordinal(place)}: {who.name}, with {format_chips(entrant.chips)} chips"
        + (f", out after round {entrant.rounds}." if entrant.is_out else ".")
        for who, entrant, place, *_ in tournament.standings
    ]
