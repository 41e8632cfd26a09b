"""The players' side of the felt: a column for each seat, as roomy as the others allow."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from upcard.game.hand import Hand
from upcard.game.money import Cents, format_chips
from upcard.game.outcomes import outcome_words, wager_title
from upcard.game.seat import INSURANCE, Seat, Wager
from upcard.terminal.play.blocks import Block, shared_out, side_by_side
from upcard.terminal.play.cards import cards_of, drawn_cards, fanned_width, small_cards
from upcard.terminal.play.scene import Place, Scene, is_hidden
from upcard.terminal.play.theme import GOLD, LOST, PRINT, TURN, WON, Theme

_LEAST_FOR_A_HAND = len("10 or 20") + 2
_MOST_FOR_A_HAND = 36


def seat_lines(scene: Scene, theme: Theme, width: int, height: int) -> Block:
    """Every seat, in at most `height` lines."""
    if not scene.places:
        return []
    widths = shared_out(width, [sum(_widths_wanted(place.seat)) for place in scene.places])
    columns = list(zip(scene.places, widths, strict=True))
    wagers = [_wagers(place.seat, room) for place, room in columns]
    labels = [
        _owner(scene, place, theme, room) + _standing(scene, place) for place, room in columns
    ]
    below = side_by_side(wagers, widths) + side_by_side(labels, widths)
    hands = []
    for place, room in columns:
        turn = scene.turn[1] if scene.turn and scene.turn[0] == place.number else None
        hands.append(_hands(place.seat, turn, theme, room, height - len(below), scene.casino))
    return (side_by_side(hands, widths) + below)[-height:]


def _widths_wanted(seat: Seat | None) -> list[int]:
    counts = [len(cards_of(hand)) for hand in seat.hands] if seat else [0]
    return [max(fanned_width(count) + 1, _LEAST_FOR_A_HAND) for count in counts]


def _hands(
    seat: Seat | None, turn: int | None, theme: Theme, width: int, height: int, casino: bool
) -> Block:
    """Drawn cards where they fit, and otherwise a line or two of small ones for each hand."""
    if seat is None:
        return [Text(theme.dot * 3, PRINT)]
    totals = [_total(hand, index == turn, theme, casino) for index, hand in enumerate(seat.hands)]
    if len(seat.hands) == 1 or width >= _LEAST_FOR_A_HAND * len(seat.hands):
        widths = shared_out(min(width, _MOST_FOR_A_HAND * len(seat.hands)), _widths_wanted(seat))
        blocks = [
            [
                *drawn_cards(cards_of(hand), theme, room - 1),
                total,
                _money(seat, [hand], theme, room),
            ]
            for hand, total, room in zip(seat.hands, totals, widths, strict=True)
        ]
        if max(map(len, blocks)) <= height:
            return side_by_side(blocks, widths)
    lines = []
    for index, (hand, total) in enumerate(zip(seat.hands, totals, strict=True)):
        lines.append(small_cards(cards_of(hand), theme, width - 1))
        if 2 * len(seat.hands) < height or index == turn:
            lines.append(total)
    return [*lines, _money(seat, list(seat.hands), theme, width)]


def _total(hand: Hand, in_turn: bool, theme: Theme, casino: bool) -> Text:
    words = outcome_words(hand, totals=not casino) if hand.cards else ""
    if in_turn and hand.result is None:
        return Text(f"{theme.pointer} {words} ", TURN)
    return Text(words, _style_of(hand.result.net) if hand.result else "bold")


def _money(seat: Seat, hands: list[Hand], theme: Theme, width: int) -> Text:
    """What rides on some hands or, once all are settled, what they won."""
    if is_hidden(seat):
        return Text(f"{theme.chip} secret", f"bold {GOLD}")
    if riding := [hand for hand in hands if hand.result is None]:
        real, free = sum(hand.stake for hand in riding), sum(hand.free_stake for hand in riding)
        stakes = [(theme.chip, format_chips(real))] * bool(real)
        stakes += [(theme.token, format_chips(free))] * bool(free)
        spaced = " ".join(map(" ".join, stakes))
        forms = (spaced + " free" * bool(free), spaced, " ".join(map("".join, stakes)))
        return Text(next((form for form in forms if len(form) < width), forms[-1]), f"bold {GOLD}")
    net = sum(hand.result.net for hand in hands if hand.result)
    return Text(format_chips(net, signed=True), _style_of(net))


def _wagers(seat: Seat | None, width: int) -> Block:
    """Insurance and side bets on one line: by name where there is room, or else added up."""
    if seat is None or not seat.wagers or is_hidden(seat):
        return []
    named = Text("  ").join(_wager(wager_title(wager.name), [wager]) for wager in seat.wagers)
    title = "Ins" if [wager.name for wager in seat.wagers] == [INSURANCE] else "Side"
    return [named if len(named) < width else _wager(title, list(seat.wagers))]


def _wager(title: str, wagers: list[Wager]) -> Text:
    if riding := sum(wager.stake for wager in wagers if wager.net is None):
        return Text(f"{title} {format_chips(riding)}", GOLD)
    net = sum(wager.net or 0 for wager in wagers)
    return Text(f"{title} {format_chips(net, signed=True)}", _style_of(net))


def _owner(scene: Scene, place: Place, theme: Theme, width: int) -> Block:
    name, chips = place.who.name, scene.chips.get(place.who.id)
    if cell_len(name) >= width:
        name = set_cell_size(name, max(1, width - 2)).rstrip() + theme.cut_short
    label = Text(name, PRINT if place.who.bot else "bold")
    if scene.turn and scene.turn[0] == place.number:
        marked = f"{theme.pointer} {name} " if scene.turn[1] is None else f" {name} "
        label = Text(marked if cell_len(marked) <= width else name, TURN)
    if chips is None:
        return [label]
    unit = " chips" if len(scene.places) < 5 else ""
    return [label, Text(format_chips(chips) + unit, PRINT if place.who.bot else "")]


def _standing(scene: Scene, place: Place) -> Block:
    """In a tournament, the button and the gap to the leader when the last round ended."""
    if scene.tournament is None:
        return []
    own = next(each for each in scene.tournament.standings if each.who.id == place.who.id)
    leaders = sum(each.place == 1 for each in scene.tournament.standings)
    gap = format_chips(-own.gap, signed=True) if own.gap else "level" if leaders > 1 else "leads"
    button = [Text("(B) ", f"bold {GOLD}")] if place.number == scene.tournament.button else []
    return [Text.assemble(*button, ("out" if own.entrant.is_out else gap, PRINT))]


def _style_of(net: Cents) -> str:
    return WON if net > 0 else LOST if net < 0 else ""
