"""Cards drawn, and cards in words. None stands for a card that lies face down."""

from collections.abc import Sequence

from rich.text import Text

from upcard.game.cards import SUITS, Card
from upcard.game.hand import Hand
from upcard.terminal.play.theme import BLACK_CARD, CARD_BACK, CARD_EDGE, RED_CARD, Theme

CARD_HEIGHT = 4
_WHOLE, _NARROW, _COVERED = 6, 4, 3
_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def card_words(card: Card | None) -> str:
    """A card as it is said: "king of hearts"."""
    if card is None:
        return "a card face down"
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"


def card_name(card: Card, theme: Theme) -> str:
    """A card in two or three columns: "10♥"."""
    return _rank(card) + _suit(card, theme)


def cards_of(hand: Hand) -> tuple[Card | None, ...]:
    """A hand's cards, with any that lies face down."""
    return (*hand.cards, None) if hand.has_face_down_card else hand.cards


def fanned_width(count: int) -> int:
    """The least width that shows so many drawn cards in one row."""
    return _COVERED * (count - 1) + _NARROW


def drawn_cards(cards: Sequence[Card | None], theme: Theme, width: int) -> list[Text]:
    """Lines that draw cards within `width`: apart, overlapping, or else in overlapping rows."""
    if len(cards) * (_WHOLE + 1) - 1 <= width:
        drawn = [_drawn(card, theme, _WHOLE) for card in cards]
        return [Text(" ").join(parts) for parts in zip(*drawn, strict=True)]
    in_a_row = max(1, (width - _NARROW) // _COVERED + 1)
    top = _WHOLE if fanned_width(len(cards)) + _WHOLE - _NARROW <= width else _NARROW
    lines: list[Text] = []
    for start in range(0, len(cards), in_a_row):
        *under, last = cards[start : start + in_a_row]
        drawn = [*(_drawn(card, theme, _COVERED) for card in under), _drawn(last, theme, top)]
        row = [Text().join(parts) for parts in zip(*drawn, strict=True)]
        if lines:
            row[0] += lines.pop()[len(row[0]) :]
        lines += row
    for line in lines:
        line.pad_right(len(lines[0]) - len(line))
    return lines


def small_cards(cards: Sequence[Card | None], theme: Theme, width: int) -> Text:
    """Cards on one line. To fit, it drops the gaps, then the suits, then the first cards."""
    suited = [_face(card, card_name(card, theme) if card else theme.back * 2) for card in cards]
    ranks = [_face(card, _rank(card) if card else theme.back) for card in cards]
    for gap, faces in ((" ", suited), ("", suited), (" ", ranks), ("", ranks)):
        if len(line := Text(gap).join(faces)) <= width:
            return line
    return Text("+") + line[len(line) - width + 1 :]


def _drawn(card: Card | None, theme: Theme, width: int) -> list[Text]:
    covered = width == _COVERED
    inside = width - (1 if covered else 2)
    if card is None:
        edge, rows = CARD_BACK, [theme.back * inside] * 2
    else:
        suit = _suit(card, theme)
        edge = CARD_EDGE
        rows = [
            _rank(card).ljust(inside),
            suit.rjust(inside) if width == _WHOLE else suit.ljust(inside),
        ]
    top_left, top_right, bottom_left, bottom_right = theme.corners
    across = Text(theme.across * inside)
    lefts = (top_left, theme.down, theme.down, bottom_left)
    rights = ("",) * CARD_HEIGHT if covered else (top_right, theme.down, theme.down, bottom_right)
    middles = (across, *(_face(card, row) for row in rows), across)
    return [Text.assemble(*line, style=edge) for line in zip(lefts, middles, rights, strict=True)]


def _face(card: Card | None, text: str) -> Text:
    return Text(text, CARD_BACK if card is None else RED_CARD if card.is_red else BLACK_CARD)


def _rank(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def _suit(card: Card, theme: Theme) -> str:
    return theme.suits[SUITS.index(card.suit)]
