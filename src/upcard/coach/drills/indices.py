"""The drill of index plays. Each is asked on both sides of its index."""

from dataclasses import replace

from upcard.coach.drills.hands import asked_words, dealt, every_situation, real_cost, scene_of
from upcard.coach.drills.problem import DrillSettings, Mark, Problem, ProblemSource
from upcard.coach.formatting import game_words, order_words, play_names
from upcard.coach.played import PlayedDecision
from upcard.coach.situation import Situation, Unseen
from upcard.coach.standard import counter_after, lesson, with_chart
from upcard.game.actions import Phase, Verb
from upcard.game.cards import card_of, rank_counts
from upcard.game.dealer import cards_showing, may_have_natural
from upcard.game.errors import UpcardError
from upcard.game.money import CHIP
from upcard.game.rules import Rules
from upcard.strategy.count import HI_LO
from upcard.strategy.describe import count_kind, count_text
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, IndexPlay
from upcard.strategy.rows import row_of
from upcard.strategy.strategy import Strategy
from upcard.strategy.suitability import unlike_ordinary

_NEAR = (-3, -2, -1, -1, 0, 0, 1, 2)
"""How far from its index a play is asked: as often below it as not."""
_DECKS = 20
"""A typical shoe is so large that whole cards hardly disturb its proportions."""


class IndexPlays(ProblemSource):
    def __init__(self, settings: DrillSettings) -> None:
        super().__init__(settings)
        self._given = _with_indices(self.strategy, self.rules)
        self.strategy = with_chart(self._given, self.rules)
        situations = list(every_situation(self.rules))
        self._plays = {
            _item(play): (play, decided)
            for play in self.strategy.indices
            if (decided := self._decided_by(play, situations))
        }
        if not self._plays:
            raise UpcardError("None of these indices applies in this game. Check the rules.")
        self.items = dict.fromkeys(self._plays, 1.0)
        indices = (
            f"your {self.strategy.count} indices"
            if settings.strategy.indices
            else "the published hi-lo indices for shoe games (Illustrious 18, Fab 4)"
        )
        self.intro = (
            f"Play each hand by {indices}, under {game_words(self.rules)} rules. "
            "An index applies at its count and above."
        )

    def problem(self, item: str) -> Problem:
        from upcard.coach.answer_values import answer_values

        play, situations = self._plays[item]
        index = play.index_for(self.rules)
        count = index + self.random.choice(_NEAR)
        situation = dealt(self.random.choice(situations), self.random)
        side = index if count >= index else index - 1
        right = self._answer(situation, side)
        if self._answer(situation, count) is not right:
            count = side  # Another index would take over there.
        above, below = (
            order_words(self._answer(situation, at), situation) for at in (index, index - 1)
        )
        rule = f"{play.name[0].upper()}{play.name[1:]}: {above} at {count_text(index)} or above, "
        rule += f"else {below}."
        values = answer_values(
            situation._replace(unseen=_typical(self.strategy, self.rules, count))
        )

        def mark(verb: Verb) -> Mark:
            if verb is right:
                return Mark(True, right, f"Right. {rule}")
            cost = max(0.0, values[right] - values[verb]) * CHIP / situation.hand.bet
            return Mark(False, right, f"No, {order_words(right, situation)}. {rule}", cost)

        kind = count_kind(self.strategy).lower()
        text = f"The {kind} is {count_text(count)}. {asked_words(situation)}"
        key = {verb: mark(verb) for verb in situation.can}
        return Problem(item, text, key, scene=scene_of(situation), names=play_names(situation))

    def misplay(self, decision: PlayedDecision) -> tuple[str, float] | None:
        situation = decision.situation
        strategy = with_chart(self._given, situation.rules)
        taught = lesson(
            situation, strategy, counter_after(strategy, situation.rules, decision.exposed).count
        )
        if taught.play and taught.rival is decision.action.verb:
            cost = real_cost(decision, taught)
            return (_item(taught.play), cost) if cost else None
        return None

    def _decided_by(self, play: IndexPlay, situations: list[Situation]) -> list[Situation]:
        """The hands whose answer turns at the index: those of two cards, if there are any."""
        index = play.index_for(self.rules)
        turning = [
            situation
            for situation in situations
            if situation.column == play.up
            and play.row == (None if situation.phase is Phase.INSURANCE else row_of(situation.hand))
            and play.decides in situation.can
            and self._answer(situation, index) is not self._answer(situation, index - 1)
        ]
        return [situation for situation in turning if len(situation.hand.cards) == 2] or turning

    def _answer(self, situation: Situation, count: int) -> Verb:
        return self.strategy.play(
            situation.hand, situation.dealer, situation.can, self.rules, count
        )


def _item(play: IndexPlay) -> str:
    return f"{play.name}, when to {play.decides}"


def _with_indices(strategy: Strategy, rules: Rules) -> Strategy:
    if strategy.indices:
        return strategy
    if strategy.count != HI_LO.over(rules.deck):
        raise UpcardError(
            f"There are no built-in indices for the count {strategy.count}. "
            "Make some with 'upcard lab indices', and give the file as --indices."
        )
    if unlike_ordinary(rules) or cards_showing(rules) > 1:
        raise UpcardError(
            "The published indices are for ordinary blackjack, and are wrong in this game. "
            "Give indices of your own."
        )
    published = (play for play in ILLUSTRIOUS_18 + FAB_4 if _holds_in(play, rules))
    return replace(strategy, indices=tuple(published))


def _holds_in(play: IndexPlay, rules: Rules) -> bool:
    """The published indices take it that a dealer natural is out of the question."""
    if not may_have_natural(card_of(play.up)):
        return True
    if play.decides is Verb.SURRENDER:
        return rules.surrender != "early"
    return play.decides is not Verb.DOUBLE or rules.hole_card != "none"


def _typical(strategy: Strategy, rules: Rules, count: int) -> Unseen:
    """The unseen cards of an average shoe at this count, half way through."""
    system, deck = strategy.count or HI_LO, rank_counts(1, rules.pack)
    deck_sum = float(sum(cards * tag for cards, tag in zip(deck, system.tags, strict=True)))
    tags = [float(tag) - deck_sum / sum(deck) for tag in system.tags]
    decks = rules.decks / 2
    running = (count + 0.5) * (decks if system.uses_true_count else 1)
    # How far each deck that has been dealt has moved the count, beyond what an average one does.
    surplus = (running - strategy.start(rules.decks) / system.scale) / decks - deck_sum
    tilt = surplus / (sum(cards * tag**2 for cards, tag in zip(deck, tags, strict=True)) or 1)
    return tuple(
        round(_DECKS * cards * min(max(1 - tilt * tag, 0.1), 2))
        for cards, tag in zip(deck, tags, strict=True)
    )
