"""What the titles above a chart's rows, and the names of its files and sheets, say of them."""

import re
from enum import Enum, auto
from typing import NamedTuple

from upcard.strategy.rows import Kind


class RowGroup(Enum):
    """What a title, a label or a file's name says that some rows are."""

    HARD = auto()
    SOFT = auto()
    PAIR = auto()
    SURRENDER = auto()
    RESCUE = auto()
    LETTER_S = auto()
    """`s9`: soft to some authors and split to others."""


ROW_KINDS = {
    None: Kind.HARD,
    RowGroup.HARD: Kind.HARD,
    RowGroup.SOFT: Kind.SOFT,
    RowGroup.PAIR: Kind.PAIR,
    RowGroup.SURRENDER: Kind.HARD,
    RowGroup.RESCUE: Kind.DOUBLED,
    RowGroup.LETTER_S: Kind.SOFT,
}
"""The kind of row that a number names in each group, unless the rest of its file says otherwise."""
_SECTION_WORDS = {
    RowGroup.HARD: "hards?",
    RowGroup.SOFT: "softs?",
    RowGroup.PAIR: "pairs?|split(?:s|ting)?",
    RowGroup.SURRENDER: "surrenders?",
}
_FILLER = re.compile(
    "(total|hand|player|dealer|(up)?card|decision|value|show|v|play|action)s?|s|of|the|your|up"
    "|against|showing|late|early|basic|strategy|chart|table|section|when|to|for|and|matrix"
)
_RESCUE = re.compile(
    r"(double[ -]?(down )?)?(rescue|forfeit)|double[ -]?(down )?surrender|(already )?doubled"
    r"|after doubling"
)
_FREE = re.compile(r"\bfree(?:[ -]bet)? (?:hand|stake)s?\b|\bfree\b(?![ -](?:bet|doubl|split))")
_REAL = re.compile(r"\b(?:real(?:[ -]money)?|own stake|original bet)\b")
_DEALER = re.compile(r"dealer(?:'?s)? (?:has )?(hard|soft)|(hard|soft) dealer")
_LONGEST_TITLE = 80


class Title(NamedTuple):
    """What is known of the rows below a title. A part is None where nothing has said."""

    section: RowGroup | None = None
    free: bool | None = None
    """Whether the rows are for free hands."""
    dealer: Kind | None = None
    """Whether the columns are the dealer's hard totals or soft ones."""

    def then(self, later: "Title") -> "Title":
        """What holds once a later title has been read too."""
        starts_again = later.free is not None or later.dealer is not None
        return Title(
            later.section or (None if starts_again else self.section),
            self.free if later.free is None else later.free,
            later.dealer or self.dealer,
        )


UNTITLED = Title()


def read_title(text: str) -> Title | None:
    """The title that this text is: `Soft totals` is one, but `Dealer hits soft 17` is not."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)|_|^\W*(\d+\.|[Aa]) ", " ", text).lower()
    rest, title = _stake_and_dealer(plain)
    rest, rescues = _RESCUE.subn(" ", rest)
    words = [word for word in re.findall(r"[^\W_]+", rest) if not _FILLER.fullmatch(word)]
    sections = {_section_of(word) for word in words}
    if None in sections or len(sections) > 1 or len(plain) > _LONGEST_TITLE:
        return None
    section = RowGroup.RESCUE if rescues else next(iter(sections), None)
    return None if section is None and title == UNTITLED else title._replace(section=section)


def read_name(text: str) -> Title:
    """What the name of a file or a sheet says of its rows: `6d_soft_totals.csv`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower()
    name, title = _stake_and_dealer(
        re.sub(r"soft.?17|(no|after|re).?(split|surrender)", "", spaced)
    )
    if _RESCUE.search(name):
        return title._replace(section=RowGroup.RESCUE)
    sections = [part for part, words in _SECTION_WORDS.items() if re.search(words, name)]
    return title._replace(section=sections[0] if len(sections) == 1 else None)


def _stake_and_dealer(text: str) -> tuple[str, Title]:
    """The text without what it says of the stake and the dealer's total, and what that is."""
    free = True if _FREE.search(text) else False if _REAL.search(text) else None
    dealer = _DEALER.search(text)
    rest = _DEALER.sub(" ", _REAL.sub(" ", _FREE.sub(" ", text)))
    return rest, Title(None, free, Kind(dealer[1] or dealer[2]) if dealer else None)


def _section_of(word: str) -> RowGroup | None:
    return next((part for part, words in _SECTION_WORDS.items() if re.fullmatch(words, word)), None)
