"""The characters and colours that a table is drawn with. No meaning rests on colour alone."""

import locale
import os
from typing import NamedTuple

FELT = "color(255) on color(22)"
RAIL = "color(137)"
PRINT = "color(114)"
GOLD = "color(221)"
WON = "bold color(120)"
LOST = "color(217)"
TURN = f"bold reverse {GOLD}"
CARD_EDGE = "color(248) on color(231)"
BLACK_CARD = "bold color(16) on color(231)"
RED_CARD = "bold color(160) on color(231)"
CARD_BACK = "color(153) on color(25)"


class Theme(NamedTuple):
    """A set of characters, each one column wide."""

    suits: str
    """In the order of `cards.SUITS`."""
    corners: tuple[str, ...]
    across: str
    down: str
    back: str
    chip: str
    token: str
    """Stands for a free stake."""
    dot: str
    pointer: str
    cut_short: str
    gauge: tuple[str, ...]
    """The shoe: a full part, an empty part, and the cut card."""


DRAWN = Theme("♠♥♦♣", tuple("╭╮╰╯"), "─", "│", "▒", "●", "◊", "·", "►", "…", tuple("█░│"))
ASCII = Theme("shdc", tuple("..''"), "-", "|", "#", "o", "*", "-", ">", "~", tuple("#.|"))


def theme_for(encoding: str, *, ascii_only: bool) -> Theme:
    """The best theme that a stream can show, unless ASCII is asked for."""
    # Python writes UTF-8 even where the locale says that the terminal cannot show it.
    encodings = [encoding, locale.getencoding()] if os.name == "posix" else [encoding]
    try:
        for each in encodings:
            str(DRAWN).encode(each)
    except (UnicodeError, LookupError):
        return ASCII
    return ASCII if ascii_only else DRAWN
