"""What a chart shows, whether in a terminal, on a web page or on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from upcard.game.cards import PACK, RANKS
from upcard.game.legality import has_insurance
from upcard.game.rules import Rules
from upcard.game.shorthand import game_title
from upcard.plots.chart_grid import ChartGrid, cards_name
from upcard.solver.findings import ExactPlay
from upcard.strategy.chart import Chart
from upcard.strategy.codes import QualifiedCode
from upcard.strategy.count import Count
from upcard.strategy.describe import bet_words, betting_notes, count_kind, count_text, ramp_spans
from upcard.strategy.indices import IndexPlay
from upcard.strategy.rows import ROWS, UPS, column_name, rank_name
from upcard.strategy.strategy import Strategy

_ROUNDED = {"floor": "down", "round": "to the nearest", "truncate": "towards zero"}
_MOST_EXACT_PLAYS = 18
_MOST_TWO_CARD_PLAYS = 12


class Listing(NamedTuple):
    """A list below the chart, of hands and what to do with each."""

    title: str
    items: list[tuple[str, str]]
    footnote: str = ""


@dataclass(frozen=True)
class Sheet:
    """A chart, with all that is printed around it."""

    title: str
    rules: Rules
    chart: Chart
    ev: float
    exact_plays: Sequence[ExactPlay] = ()
    strategy: Strategy = field(default_factory=Strategy)
    """For its count, index plays and bets."""

    @property
    def indices(self) -> Sequence[IndexPlay]:
        return self.strategy.indices

    @property
    def subtitle(self) -> str:
        side = "house" if self.ev <= 0 else "player's"
        return f"{game_title(self.rules)}, {side} edge {abs(self.ev):.2%}"

    @cached_property
    def grid(self) -> ChartGrid:
        return ChartGrid(self.chart, self.rules, self.indices)

    def reminders(self) -> list[str]:
        """What a player needs to know besides the cells."""
        shape = self.chart.shape
        column = "total of the dealer's two cards" if shape.exposed else "dealer's up card"
        lines = [f"Your hand is the row; the {column} is the column."]
        if any(isinstance(code, QualifiedCode) and code.cards for code in self.chart.codes):
            lines.append("After any letter, a number means: hit with that many cards or more.")
        if shape.rescue:
            lines.append("The rescue rows are your total once a double has its card.")
        if shape.free:
            lines.append(
                "A free hand is the new hand of a free split. A push is worth nothing to it."
            )
        if has_insurance(self.rules) and all(play.row for play in self.indices):
            lines.append("Never take insurance.")
        if any(play.row for play in self.indices):
            lines.append(f"{self.grid.index_mark} The count can change this play.")
        if self.strategy.count:
            lines += self._counting(self.strategy.count)
            lines += betting_notes(self.strategy)
        return lines

    def listings(self) -> list[Listing]:
        # Exact cards matter far less than the count, and would contradict its index plays.
        plays = self._index_plays() if self.indices else self._exact_plays()
        return [listing for listing in (plays, self._bets()) if listing.items]

    def _counting(self, count: Count) -> Iterator[str]:
        ranks: dict[Fraction, list[str]] = {}
        for rank, tag in zip(RANKS, count.tags, strict=True):
            red = count.red_sevens and rank == "7"
            ranks.setdefault(2 * tag if red else tag, []).append("red 7" if red else rank)
        tags = (f"{count_text(float(tag))} for {' '.join(ranks[tag])}" for tag in ranks if tag)
        start = count_text(self.strategy.start(self.rules.decks) / count.scale)
        yield f"From {start}, count {'; '.join(tags)}."
        if count.uses_true_count:
            rounded = _ROUNDED[self.strategy.rounding]
            decks = "decks" if count.deck == PACK else f"decks of {len(count.deck)} cards"
            yield f"The true count is that divided by the {decks} unseen, rounded {rounded}."

    @property
    def _by(self) -> str:
        return f"{count_kind(self.strategy).lower()} of {self.strategy.count}"

    def _bets(self) -> Listing:
        strategy, ramp = self.strategy, self.strategy.ramp
        items = [
            (str(counts), bet_words(ramp, count, ramp.unit))
            for counts, (count, _) in zip(ramp_spans(ramp), ramp.steps, strict=True)
            if not ramp.is_flat
        ]
        if strategy.leave_below is not None:
            items.insert(0, (f"under {count_text(strategy.leave_below)}", "leave the shoe"))
        if strategy.enter_at is not None:
            items.insert(0, (f"until {count_text(strategy.enter_at)}", "watch the shoe"))
        return Listing(f"Bets, by the {self._by}", items, "Take the count before the deal.")

    def _index_plays(self) -> Listing:
        items = [
            (
                f"{play.hand} v {rank_name(play.up)}" if play.row else play.hand,
                f"{play.at_or_above} at {count_text(play.index_for(self.rules))}, "
                f"else {play.below}",
            )
            for play in sorted(self.indices, key=_place_in_chart)
        ]
        footnote = "The first play holds at that count and above."
        if len({play.name for play in self.indices}) < len(self.indices):
            footnote += " Of two for one hand, hit or stand comes last."
        return Listing(f"Index plays, by the {self._by}", items, footnote)

    def _exact_plays(self) -> Listing:
        # Two-card hands are the ones to learn, but the many ways to make 16 would crowd them out.
        dealt = [play for play in self.exact_plays if len(play.hand) == 2][:_MOST_TWO_CARD_PLAYS]
        shown = [*dealt, *(play for play in self.exact_plays if play not in dealt)]
        del shown[_MOST_EXACT_PLAYS:]
        items = [
            (f"{cards_name(play.hand)} v {column_name(play.up)}", f"{play.best}, not {play.chart}")
            for play in shown
        ]
        worth = sum(play.gain * play.frequency for play in self.exact_plays)
        more = len(self.exact_plays) - len(shown)
        these = f"With {more} more, these" if more else "These"
        footnote = f"{these} gain about {worth:.4%} of the bet."
        return Listing("Plays that depend on the exact cards", items, footnote)


def _place_in_chart(play: IndexPlay) -> tuple[int, int]:
    return ROWS.index(play.row) if play.row else -1, UPS.index(play.up)
