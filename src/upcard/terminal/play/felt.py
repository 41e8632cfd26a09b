"""A scene, drawn as a table: its rail, the dealer, the printed lines and the seats."""

from rich.text import Text

from upcard.game.dealer import must_draw
from upcard.game.explain import felt_lines
from upcard.game.hand import is_natural, total
from upcard.game.presets import preset_name
from upcard.game.rules import Rules
from upcard.game.settlement import dealer_pushes
from upcard.game.shorthand import shorthand
from upcard.terminal.play.blocks import Block, centred, side_by_side
from upcard.terminal.play.cards import CARD_HEIGHT, drawn_cards, fanned_width, small_cards
from upcard.terminal.play.narration import round_words
from upcard.terminal.play.scene import Scene
from upcard.terminal.play.seats import seat_lines
from upcard.terminal.play.theme import FELT, GOLD, PRINT, RAIL, Theme

_GAUGE, _TRAY = 12, 24
_PRINTED_LINES = 2
_BESIDE_THE_DEALER = len("  Blackjack ")


def table_lines(scene: Scene, theme: Theme, width: int, height: int) -> Block:
    """The table in just so many columns and lines."""
    inside = width - 2
    dealer = _dealer(scene, theme, inside)
    room = height - 2 - len(dealer)
    seats = seat_lines(scene, theme, inside, room)
    # The dealer's cards and the print keep their lines however the hands grow, while they can.
    spare = room - len(seats)
    printed = _printed(scene, theme, inside - 2)[:spare]
    between = [*[Text()] * (spare > len(printed)), *printed, *[Text()] * spare][:spare]
    _, _, bottom_left, bottom_right = theme.corners
    side = Text(theme.down, RAIL)
    lines = [
        _rail(scene, theme, width),
        *(Text.assemble(side, centred(line, inside), side) for line in dealer + between + seats),
        Text(bottom_left + theme.across * inside + bottom_right, RAIL),
    ]
    return [Text.assemble(line, style=FELT) for line in lines]


def _rail(scene: Scene, theme: Theme, width: int) -> Text:
    """The table's top edge, with the game's name and the shoe."""
    left, right, _, _ = theme.corners
    shoe = _tray(scene, theme, width) if scene.casino else _shoe(scene, theme)
    room = max(0, width - 4 - len(shoe))
    stage = f" {round_words(scene.tournament)} {theme.dot}"[:room] if scene.tournament else ""
    title = Text.assemble(
        (stage, "bold"), _title(scene.rules, theme, room - len(stage)), style=GOLD
    )
    rail = theme.across * (room - len(title))
    return Text.assemble(left + theme.across, title, rail, shoe, theme.across + right, style=RAIL)


def _title(rules: Rules, theme: Theme, width: int) -> str:
    name = preset_name(rules)
    with_limits = f" {name} {theme.dot} bets {rules.min_bet:,} to {rules.max_bet:,} "
    if name and len(with_limits) <= width:
        return with_limits
    title = f" {name or shorthand(rules)} "
    return title if len(title) <= width else (title[: width - 2] + f"{theme.cut_short} ")[:width]


def _shoe(scene: Scene, theme: Theme) -> Text:
    """A gauge that empties from the right, towards the cut card."""
    if scene.cards_left is None:
        return Text()
    size = scene.rules.shoe_size
    full, empty, cut = theme.gauge
    left = min(_GAUGE, round(_GAUGE * scene.cards_left / size))
    gauge = full * left + empty * (_GAUGE - left)
    if scene.rules.penetration:
        behind = round(_GAUGE * (size - scene.rules.cut_card) / size)
        gauge = gauge[:behind] + cut + gauge[behind:]
    return Text(f" Shoe {gauge} {scene.cards_left:>3} cards ", GOLD)


def _tray(scene: Scene, theme: Theme, width: int) -> Text:
    """The discards, with no figure. With six decks, a column is a quarter of a deck."""
    size = min(_TRAY, width // 2 - len(" Discards "))
    full, empty, _ = theme.gauge
    filled = round(size * scene.discards / scene.rules.shoe_size)
    return Text(f" Discards {full * filled}{empty * (size - filled)} ", GOLD)


def _dealer(scene: Scene, theme: Theme, width: int) -> Block:
    if not scene.dealer:
        return [Text(), Text("Dealer", "bold"), Text(), Text()]
    cards = (*scene.dealer, None) if scene.hole_down else scene.dealer
    points = total(scene.dealer)
    words = str(points) if must_draw(points, scene.rules) else str(points.best)
    words = "" if scene.casino else words
    if is_natural(scene.dealer):
        words = "Blackjack"
    elif points.bust:
        words = f"{words} {'pushes' if dealer_pushes(points, scene.rules) else 'busts'}".strip()
    room = width - 2 * _BESIDE_THE_DEALER
    if fanned_width(len(cards)) <= room:
        drawn = drawn_cards(cards, theme, room)
    else:
        drawn = [Text(), small_cards(cards, theme, room), *[Text()] * (CARD_HEIGHT - 2)]
    labels = ("Dealer  ".rjust(_BESIDE_THE_DEALER), f"  {words}".ljust(_BESIDE_THE_DEALER))
    before, after = ([Text(label, "bold"), Text(), Text()] for label in labels)
    widths = [_BESIDE_THE_DEALER, max(map(len, drawn)), _BESIDE_THE_DEALER]
    return side_by_side([before, drawn, after], widths)


def _printed(scene: Scene, theme: Theme, width: int) -> Block:
    """The felt's printed rules, as many as fit in a few lines."""
    lines: list[str] = []
    for rule in felt_lines(scene.rules):
        if lines and len(longer := f"{lines[-1]} {theme.dot} {rule}") <= width:
            lines[-1] = longer
        else:
            lines.append(rule)
    return [Text(line.upper(), PRINT) for line in lines[:_PRINTED_LINES]]
