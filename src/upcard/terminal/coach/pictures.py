"""A drill's cards and trays: drawn, or in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Group
from rich.text import Text

from upcard.coach.drills.problem import CardLayout, Tray
from upcard.coach.formatting import dealer_shows
from upcard.game.cards import Card
from upcard.game.hand import Hand
from upcard.strategy.rows import rank_name
from upcard.terminal.play.cards import card_words, cards_of, drawn_cards, small_cards
from upcard.terminal.play.theme import Theme

_LABEL = 9
_TRAY_WIDTH = 48


def scene_picture(scene: CardLayout, theme: Theme, width: int) -> Group:
    if scene.note:
        return Group(Text(scene.note, "bold"))
    if scene.loose:
        return Group(*drawn_cards(scene.loose, theme, width))
    if len(scene.seats) == 1 and len(scene.seats[0]) == 1:
        return Group(*_face_to_face(scene.dealer, scene.seats[0][0], theme, width))
    return Group(*_full_table(scene, theme, width))


def scene_words(scene: CardLayout, before: CardLayout | None = None) -> Iterator[str]:
    """A line for each hand or, later in a round, for each that drew: no card is told twice."""
    if before and scene.round and scene.round == before.round:
        yield from _news(scene, before)
        return
    if scene.note:
        yield scene.note
    if scene.loose:
        yield f"{_said(scene.loose).capitalize()}."
    if scene.dealer:
        yield f"Dealer: {_said(scene.dealer)}."
    for label, hand, _ in _hands(scene):
        yield f"{label}: {_said(cards_of(hand))} ({_state(hand)})."


def tray_picture(tray: Tray, theme: Theme, width: int) -> Text:
    """The tray on its side. It has no scale, as a real one has none."""
    inside = max(1, min(_TRAY_WIDTH, width - 2))
    filled = round(inside * tray.discards / tray.cards)
    top_left, top_right, bottom_left, bottom_right = theme.corners
    stack = f"{theme.down}{theme.gauge[0] * filled:<{inside}}{theme.down}"
    edge = theme.across * inside
    lines = ("Discards", top_left + edge + top_right, stack, bottom_left + edge + bottom_right)
    return Text("\n".join(lines))


def tray_words(tray: Tray) -> str:
    return f"The discard tray is {tray.discards / tray.cards:.0%} full."


def _news(scene: CardLayout, before: CardLayout) -> Iterator[str]:
    for place, (hands, earlier) in enumerate(zip(scene.seats, before.seats, strict=True)):
        if drawn := list((_held(hands) - _held(earlier)).elements()):
            who = "You draw" if place == scene.yours else f"Seat {place + 1} draws"
            yield f"{who} {_said(drawn)} ({' and '.join(map(_state, hands))})."
    if any(turned := scene.dealer[sum(map(bool, before.dealer)) :]):
        yield f"Dealer adds {_said(turned)}."
    for _, hand, asked in _hands(scene):
        if asked:
            against = dealer_shows([card for card in scene.dealer if card])
            ranks = ", ".join(rank_name(card.points).replace("T", "10") for card in hand.cards)
            yield f"Your hand: {ranks} ({hand.total}) against {against}."


def _held(hands: Sequence[Hand]) -> Counter[Card]:
    return Counter(card for hand in hands for card in hand.cards)


def _face_to_face(
    dealer: Sequence[Card | None], hand: Hand, theme: Theme, width: int
) -> Iterator[Text]:
    lefts = [Text("Dealer"), *drawn_cards(dealer, theme, width)]
    room = width - len(lefts[-1]) - 4
    rights = [Text(f"You: {_state(hand)}"), *drawn_cards(cards_of(hand), theme, max(room, 1))]
    if len(rights) != len(lefts) or max(map(len, rights)) > room:
        yield from (*lefts, rights[0], *drawn_cards(cards_of(hand), theme, width))
        return
    for left, right in zip(lefts, rights, strict=True):
        yield Text.assemble(left, " " * (width - room - len(left)), right)


def _full_table(scene: CardLayout, theme: Theme, width: int) -> Iterator[Text]:
    room = max(4, width - _LABEL - 2)
    yield Text.assemble(f"  {'Dealer':<{_LABEL}}", small_cards(scene.dealer, theme, room))
    for label, hand, asked in _hands(scene):
        name = f"{theme.pointer if asked else ' '} {label:<{_LABEL}}"
        style = "bold" if label == "You" else ""
        cards = small_cards(cards_of(hand), theme, room)
        yield Text.assemble((name, style), cards, (f"  {_state(hand)}", style or "dim"))


def _hands(scene: CardLayout) -> Iterator[tuple[str, Hand, bool]]:
    """Each hand, with whose it is and whether the question is about it."""
    for place, hands in enumerate(scene.seats):
        yours = place == scene.yours
        for index, hand in enumerate(hands):
            yield "You" if yours else f"Seat {place + 1}", hand, yours and index == scene.turn


def _state(hand: Hand) -> str:
    if hand.result:
        return f"{hand.total}, {hand.result.outcome}"
    if hand.has_face_down_card:
        return "doubled"
    return str(hand.total) + ", doubled" * hand.doubled + ", free stake" * bool(hand.free_stake)


def _said(cards: Sequence[Card | None]) -> str:
    return ", ".join(map(card_words, cards))
