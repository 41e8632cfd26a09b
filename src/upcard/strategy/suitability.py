"""Remarks on advice that is used in a game, or with a count, that it was not made for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement

from upcard.game.actions import Verb
from upcard.game.cards import ACE, PACK, TEN, card_of
from upcard.game.dealer import cards_showing, natural_comes_late
from upcard.game.errors import UpcardError
from upcard.game.hand import Hand
from upcard.game.legality import asks_early_surrender, has_insurance, plays
from upcard.game.remarks import remark
from upcard.game.rules import Rules, options_of
from upcard.game.shorthand import shorthand
from upcard.strategy.chart import Chart
from upcard.strategy.codes import QualifiedCode, card_limits
from upcard.strategy.count import HI_LO, Count
from upcard.strategy.files.notes import listed
from upcard.strategy.indices import INDEX_SETS, IndexPlay
from upcard.strategy.named_charts import NAMED_CHARTS
from upcard.strategy.rows import UPS, Kind, Row, row_of, shape_for, total_row
from upcard.strategy.spans import count_text
from upcard.strategy.strategy import Strategy

_PUBLISHED = {
    (play.row, play.up, play.decides, index)
    for published in INDEX_SETS.values()
    for play in published
    for index in (play.index, play.index_with_h17)
}
_ORDINARY = Rules()
_UNLIKE_ORDINARY = {
    "pack": "the deck has no 10s",
    "twenty_one_wins": "a 21 always wins",
    "bonuses": "some 21s pay a bonus",
    "rescue": "a double can be rescued",
    "dealer_22": "a dealer's 22 pushes",
    "free_doubles": "some doubles are free",
    "free_splits": "most splits are free",
    "ties": "ties lose",
}
"""The options that move most indices, and how a game with each of them differs."""
# With no hole card, these two can still be right, at or above this Hi-Lo count.
_SOUND_WITHOUT_HOLE_CARD = {(Row(Kind.HARD, 11), TEN): 3, (Row(Kind.PAIR, ACE), TEN): -1000}


def check_plan(name: str, saved_for: Rules, rules: Rules) -> None:
    """Remark on a plan that is used in another game than its own."""
    if saved_for == rules:
        return
    then, now = shorthand(saved_for), shorthand(rules)
    if then == now:
        changed = options_of(rules, unless_as_in=saved_for)
        then, now = _listed(saved_for, list(changed)), _listed(rules, list(changed))
    remark(f"{name} was made for a game with {then}. This answer is for {now}.")


def _listed(rules: Rules, names: Sequence[str]) -> str:
    options = options_of(rules)
    values = {name: options[name] for name in names}
    if "side_bets" in values:
        values["side_bets"] = " and ".join(values["side_bets"]) or "none"
    return ", ".join(f"{name.replace('_', ' ')} {value}".lower() for name, value in values.items())


def check_ramp(saved_for: Count | None, strategy: Strategy) -> None:
    """Remark on a saved ramp that is used with another count than its own."""
    if saved_for and strategy.count and saved_for.tags != strategy.count.tags:
        remark(
            f"The ramp was made for {saved_for}, so with {strategy.count} it raises the bet "
            "at the wrong counts."
        )


def check_strategy(strategy: Strategy, rules: Rules, counts_of_indices: Sequence[Count]) -> None:
    """Remark on each part of a strategy that does not belong with the game or the count."""
    chart = strategy.chart
    if chart is not None and all(chart != named(rules) for named in NAMED_CHARTS.values()):
        check_chart(chart, rules)
    for text in (
        *_about_count(strategy, rules),
        *_about_indices(strategy, rules, counts_of_indices),
        *_about_idle_parts(strategy),
    ):
        remark(text)


def check_chart(chart: Chart, rules: Rules) -> None:
    """Remark on a chart of another game's shape, or refuse one that cannot play this game."""
    has, needs = chart.shape, shape_for(rules)
    if has.exposed and not needs.exposed:
        raise UpcardError(
            "This chart goes by both of the dealer's cards, as in Double Exposure, and this game "
            "shows only one. Choose that game, or use a chart whose columns are the up cards."
        )
    if needs.exposed and not has.exposed:
        remark(
            "This game shows both of the dealer's cards, but the chart has a column for each up "
            "card. It is played by the dealer's first card alone, which costs a great deal."
        )
    if needs.rescue and not has.rescue:
        remark("The chart has no rescue table, so it never rescues a doubled hand.")
    if needs.free and not has.free:
        remark("The chart has no rows for free hands, so it plays them as it plays real ones.")
    if has.rescue and not needs.rescue:
        remark("This game has no rescue, so the chart's rescue table is not used.")
    if has.free and not needs.free:
        remark("This game has no free splits, so the chart's rows for free hands are not used.")
    marked = next((code for code in chart.codes if isinstance(code, QualifiedCode)), None)
    if marked and card_limits(Row(Kind.HARD, 12), rules) == (0,):
        remark(
            f"The chart has cells such as {marked} ({marked.meaning}), which are made for the "
            "bonuses of Spanish 21. They are played as written, though this game has none."
        )


def unlike_ordinary(rules: Rules) -> list[str]:
    """Each way in which the game differs so much that the published indices do not hold."""
    return [
        words
        for option, words in _UNLIKE_ORDINARY.items()
        if getattr(rules, option) != getattr(_ORDINARY, option)
    ]


def _about_count(strategy: Strategy, rules: Rules) -> Iterator[str]:
    count = strategy.count
    if count is None or count.scaled_deck_sum == count.over(PACK).scaled_deck_sum or count.balanced:
        return
    running = strategy.start(rules.decks)
    start = f"A fresh shoe starts at a running count of {count_text(running / count.scale)}"
    if not count.uses_true_count:
        yield f"This deck has no 10s, so {count} is further from balanced than usual. {start}."
        return
    yield (
        f"The count {count} is not balanced over this deck, which has no 10s. {start}, which is "
        f"divided by the decks of {len(count.deck)} cards unseen. So bets and indices go by a true "
        f"count that starts at {count_text(strategy.count_at(running, rules.shoe_size))}."
    )


def _about_idle_parts(strategy: Strategy) -> Iterator[str]:
    count, ramp = strategy.count, strategy.ramp
    if strategy.has_cover and ramp.top == ramp.lowest:
        yield "The ramp has only one size of bet, so a limit on its rise or fall changes nothing."
    if count is None:
        return
    if strategy.side_count and not count.scaled_ace_weight:
        yield (
            f"The count {count} already allows for aces in full, so a side count of them changes "
            "nothing. It helps a count that leaves them out, such as hi-opt-ii or omega-ii."
        )
    if strategy.deck_error and not count.uses_true_count and not strategy.side_count:
        yield f"The count {count} is not divided by decks, so misjudging them changes nothing."


def _about_indices(strategy: Strategy, rules: Rules, meant: Sequence[Count]) -> Iterator[str]:
    indices, count = strategy.indices, strategy.count
    if not indices or count is None:
        return
    if cards_showing(rules) > 1:
        by_totals = strategy.chart is None or strategy.chart.shape.exposed
        yield (
            "Indices go by one up card, and this game shows both of the dealer's cards. So these "
            f"{'are never used' if by_totals else 'do not hold'}: {_named(indices, rules)}."
        )
        return
    published = _published(indices, meant)
    for other in [HI_LO] if published else meant:
        if count.tags != other.tags:
            yield (
                f"These indices are for {other}, so with {count} they change plays at the wrong "
                f"counts: {_named(published or indices, rules)}. "
                f"The counting lab finds the indices of {count}."
            )
    if unused := [play for play in indices if not _can_apply(play, rules)]:
        yield (
            "This game does not allow these plays, so their indices are not used: "
            f"{_named(unused, rules)}."
        )
    used = [play for play in indices if play not in unused]
    if risky := [play for play in used if _adds_to_a_lost_bet(play, rules, count)]:
        yield (
            "With no hole card, a dealer's natural takes doubles and splits too. These indices "
            f"are for a game with a peek, and lose money here: {_named(risky, rules)}."
        )
    yield from _about_published([play for play in used if play in published], rules)


def _about_published(indices: Sequence[IndexPlay], rules: Rules) -> Iterator[str]:
    late = [
        play
        for play in indices
        if play.decides is Verb.SURRENDER and asks_early_surrender(card_of(play.up), rules)
    ]
    if late:
        yield (
            "These indices are for late surrender. Early surrender pays at far lower counts, so "
            f"they keep hands that should be given up: {_named(late, rules)}."
        )
    differences = unlike_ordinary(rules)
    # Insurance is a bet on the tens left, whatever the rules of play.
    moved = [play for play in indices if play.row is not None]
    if moved and differences:
        yield (
            f"These indices were published for ordinary blackjack. Here {differences[0]}, so they "
            f"do not hold: {_named(moved, rules)}. The counting lab finds this game's indices."
        )


def _published(indices: Sequence[IndexPlay], meant: Sequence[Count]) -> list[IndexPlay]:
    """The plays that are Schlesinger's, unless they are so few that they may agree by chance."""
    same = [play for play in indices if (play.row, play.up, play.decides, play.index) in _PUBLISHED]
    is_whole_set = any(set(whole) <= set(indices) for whole in INDEX_SETS.values())
    is_copied = not meant and len(same) >= max(3, len(indices) / 2)
    return same if is_whole_set or is_copied else []


def _can_apply(play: IndexPlay, rules: Rules) -> bool:
    """Whether the game lets some hand of the play's row make the play that it decides."""
    if play.row is None:
        return has_insurance(rules)
    up = card_of(play.up)
    if play.decides is Verb.SURRENDER and asks_early_surrender(up, rules):
        return True
    return any(play.decides in plays(hand, up, rules) for hand in _short_hands(play.row))


@cache
def _short_hands(row: Row) -> list[Hand]:
    """The row's hands of two or three cards."""
    hands = (
        Hand(tuple(map(card_of, points)))
        for size in (2, 3)
        for points in combinations_with_replacement(UPS, size)
    )
    return [hand for hand in hands if row in (row_of(hand), total_row(hand))]


def _adds_to_a_lost_bet(play: IndexPlay, rules: Rules, count: Count) -> bool:
    """Whether the play doubles or splits where a dealer's natural would take the new stake too."""
    if play.row is None or play.at_or_above not in (Verb.DOUBLE, Verb.SPLIT):
        return False
    if rules.hole_card != "none" or not natural_comes_late(card_of(play.up), rules):
        return False
    sound_from = _SOUND_WITHOUT_HOLE_CARD.get((play.row, play.up))
    return sound_from is None or (count.tags == HI_LO.tags and play.index_for(rules) < sound_from)


def _named(indices: Iterable[IndexPlay], rules: Rules) -> str:
    return listed([play.summary(play.index_for(rules)) for play in indices])
