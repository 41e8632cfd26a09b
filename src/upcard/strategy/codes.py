"""What a chart's cell can say: a play such as `Dh`, or one with exceptions such as `S5*`."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from upcard.game.actions import Verb
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.game.text import quote
from upcard.strategy.rows import Kind, Row

Wishes: TypeAlias = tuple[Verb, ...]
"""Plays in the order that they are wanted. The last is hit or stand."""


class Code(StrEnum):
    """What a cell says. A second letter is the play where the first is not allowed."""

    HIT = "H"
    STAND = "S"
    DOUBLE_OR_HIT = "Dh"
    DOUBLE_OR_STAND = "Ds"
    SPLIT = "P"
    SPLIT_OR_HIT = "Ph"
    SPLIT_OR_STAND = "Ps"
    SPLIT_OR_DOUBLE = "Pd"
    SURRENDER_OR_HIT = "Rh"
    SURRENDER_OR_STAND = "Rs"
    SURRENDER_OR_SPLIT = "Rp"
    BY_TOTAL = "-"

    @property
    def meaning(self) -> str:
        return _CODES[self][0]

    @property
    def verb(self) -> Verb | None:
        """The play that is wanted first; None for `-`."""
        return next(iter(_CODES[self][1]), None)

    def fits(self, row: Row) -> bool:
        """Whether the code may stand in this row. Only a pair splits, or defers to its total."""
        if row.kind is Kind.DOUBLED:
            return self in (Code.STAND, Code.SURRENDER_OR_STAND)
        return row.kind is Kind.PAIR or self not in _FOR_PAIRS

    @property
    def plain(self) -> "Code":
        """The code itself, as `QualifiedCode.plain` is the code without its exceptions."""
        return self

    def wishes(self, rules: Rules) -> Wishes:
        """What the code asks for in this game. It is empty for `-`, and a split has no fallback."""
        if rules.double_after_split:
            return _CODES[self][1]
        return _CODES[_WITHOUT_DOUBLE_AFTER_SPLIT.get(self, self)][1]


_CODES: Mapping[Code, tuple[str, Wishes]] = {
    Code.HIT: ("hit", (Verb.HIT,)),
    Code.STAND: ("stand", (Verb.STAND,)),
    Code.DOUBLE_OR_HIT: ("double, else hit", (Verb.DOUBLE, Verb.HIT)),
    Code.DOUBLE_OR_STAND: ("double, else stand", (Verb.DOUBLE, Verb.STAND)),
    Code.SPLIT: ("split", (Verb.SPLIT,)),
    Code.SPLIT_OR_HIT: ("split with DAS, else hit", (Verb.SPLIT,)),
    Code.SPLIT_OR_STAND: ("split with DAS, else stand", (Verb.SPLIT,)),
    Code.SPLIT_OR_DOUBLE: ("split with DAS, else double", (Verb.SPLIT,)),
    Code.SURRENDER_OR_HIT: ("surrender, else hit", (Verb.SURRENDER, Verb.HIT)),
    Code.SURRENDER_OR_STAND: ("surrender, else stand", (Verb.SURRENDER, Verb.STAND)),
    Code.SURRENDER_OR_SPLIT: ("surrender, else split", (Verb.SURRENDER, Verb.SPLIT)),
    Code.BY_TOTAL: ("play by the total", ()),
}
_FOR_PAIRS = {code for code, (_, wishes) in _CODES.items() if not wishes or Verb.SPLIT in wishes}
_WITHOUT_DOUBLE_AFTER_SPLIT = {
    Code.SPLIT_OR_HIT: Code.HIT,
    Code.SPLIT_OR_STAND: Code.STAND,
    Code.SPLIT_OR_DOUBLE: Code.DOUBLE_OR_HIT,
}

CARD_LIMITS = range(3, 8)
"""The numbers of cards that a cell can name."""


class BonusMark(StrEnum):
    """The published charts' marks for "hit instead, as one card could make a bonus"."""

    ANY_678 = "*"
    SUITED_678 = "'"
    SPADE_678 = '"'
    SUITED_777 = "$"

    @property
    def meaning(self) -> str:
        return _MARK_MEANINGS[self]

    def fits(self, row: Row) -> bool:
        """Whether a hand of this row can be one card from the mark's bonus."""
        if self is BonusMark.SUITED_777:
            return (row.kind, row.number) == (Kind.PAIR, 7)
        return row.kind is Kind.HARD and row.number in (13, 14, 15)

    def applies(self, hand: Hand) -> bool:
        """Whether the hand is two cards of the bonus that the mark stands for."""
        if len(hand.cards) != 2:
            return False
        first, second = hand.cards
        if self is BonusMark.SUITED_777:
            return first.points == second.points == 7 and first.suit == second.suit
        if hand.is_pair or not {first.points, second.points} < {6, 7, 8}:
            return False
        if self is BonusMark.SPADE_678:
            return first.suit == second.suit == "S"
        return self is BonusMark.ANY_678 or first.suit == second.suit


_MARK_MEANINGS = {
    BonusMark.ANY_678: "hit if any 6-7-8 is possible",
    BonusMark.SUITED_678: "hit if a suited 6-7-8 is possible",
    BonusMark.SPADE_678: "hit if a 6-7-8 of spades is possible",
    BonusMark.SUITED_777: "hit a suited 7-7",
}


class QualifiedCode(NamedTuple):
    """A code with exceptions, in which the hand hits instead: `S4`, `D3`, `S5*` or `P$`."""

    plain: Code
    cards: int = 0
    """Hit with this many cards or more; 0 where the number makes no difference."""
    mark: BonusMark | None = None

    def __str__(self) -> str:
        # Published charts write "double, but hit with four cards" as D4.
        letters = "D" if self.plain is Code.DOUBLE_OR_HIT and self.cards else self.plain
        return f"{letters}{self.cards or ''}{self.mark or ''}"

    @property
    def meaning(self) -> str:
        by_cards = [f"hit with {self.cards} cards or more"] if self.cards else []
        by_mark = [self.mark.meaning] if self.mark else []
        return f"{self.plain.meaning}, but {', and '.join(by_cards + by_mark)}"

    @property
    def verb(self) -> Verb | None:
        """The play that is wanted first where no exception applies."""
        return self.plain.verb

    def fits(self, row: Row) -> bool:
        """Whether the code may stand in this row. A pair always has two cards."""
        by_cards = self.cards in CARD_LIMITS and row.kind in (Kind.HARD, Kind.SOFT)
        return (
            self.plain is not Code.HIT
            and self.plain.fits(row)
            and (by_cards or not self.cards)
            and (self.mark.fits(row) if self.mark else by_cards)
        )

    def hits(self, hand: Hand) -> bool:
        """Whether an exception applies to this hand."""
        return 0 < self.cards <= len(hand.cards) or bool(self.mark and self.mark.applies(hand))


CellCode: TypeAlias = Code | QualifiedCode


def qualified(code: Code, cards: int = 0, mark: BonusMark | None = None) -> CellCode:
    """The code with these exceptions, or the plain code where they change nothing."""
    return QualifiedCode(code, cards, mark) if (cards or mark) and code is not Code.HIT else code


def parse_code(text: str) -> CellCode:
    """The code whose normal form this is: the reverse of `str`."""
    found = re.fullmatch(r"([A-Z][a-z]?|-)([3-7]?)([*'\"$]?)", text)
    letters, cards, mark = found.groups() if found else ("", "", "")
    try:
        code = Code.DOUBLE_OR_HIT if letters == "D" and cards else Code(letters)
    except ValueError:
        raise UpcardError(f"{quote(text)} is not a play such as H, S, Dh, P or S4.") from None
    return qualified(code, int(cards or 0), BonusMark(mark) if mark else None)


def card_limits(row: Row, rules: Rules) -> tuple[int, ...]:
    """The numbers of cards worth naming in this row of this game's chart; 0, for none, is first."""
    matters = rules.bonuses != "none" or rules.double_cards == "any"
    return (0, *CARD_LIMITS) if matters and row.kind in (Kind.HARD, Kind.SOFT) else (0,)


def bonus_marks(row: Row, rules: Rules) -> tuple[BonusMark | None, ...]:
    """The marks worth using in this row of this game's chart; None, for no mark, is first."""
    return (None, *(mark for mark in BonusMark if rules.bonuses != "none" and mark.fits(row)))
