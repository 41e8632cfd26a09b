"""The rounds of a file, each to be judged against a fresh shoe."""

from pathlib import Path

from upcard.coach.played import PlayedRound
from upcard.coach.review.review import MAX_ROUNDS
from upcard.game.errors import UpcardError
from upcard.game.script import replay
from upcard.game.script_file import lines_in, parse_script, script_lines
from upcard.game.text import decode, printable


def file_rounds(path: Path, seat: int | None = None) -> list[PlayedRound]:
    """Every round, numbered by its line. A bad one is refused before the long work begins.

    With `seat`, only the play of whoever sat there counts.
    """
    return _rounds(list(script_lines(path)), printable(str(path)), seat)


def rounds_in(data: bytes, name: str) -> list[PlayedRound]:
    """The same for a file's content. `name` is for messages alone."""
    name = printable(name)
    try:
        text = decode(data)
    except UpcardError as error:
        raise UpcardError(f"{name}: {error}") from None
    return _rounds(list(lines_in(text, name)), name, None)


def _rounds(lines: list[tuple[int, str]], name: str, seat: int | None) -> list[PlayedRound]:
    if len(lines) > MAX_ROUNDS:
        raise UpcardError(
            f"{name} holds {len(lines):,} rounds, and a review takes {MAX_ROUNDS:,}. Divide it."
        )
    rounds = []
    for number, line in lines:
        try:
            script = parse_script(line)
            replay(script)
        except UpcardError as error:
            raise UpcardError(f"{name}, line {number}: {error}") from None
        if seat is None:
            rounds.append(PlayedRound(script, number))
        elif seat <= len(script.bets):
            rounds.append(PlayedRound(script, number, script.bets[seat - 1].player))
    if not rounds:
        raise UpcardError(f"No round in {name} has a seat {seat}. Choose a lower one.")
    return rounds
