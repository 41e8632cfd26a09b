"""Bots: they bet and play by a strategy, from the cards that everyone has seen."""

import secrets
from collections.abc import Iterable

from upcard.game.actions import Action
from upcard.game.cards import Card
from upcard.game.money import Cents
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.strategy.chart import Chart
from upcard.strategy.player import StrategyPlayer, stake_for
from upcard.strategy.strategy import Strategy
from upcard.table.record import Who

NAMES = ("Bot Ada", "Bot Bo", "Bot Cy", "Bot Di", "Bot Ed", "Bot Flo", "Bot Gus")


def new(name: str) -> Who:
    return Who("bot-" + secrets.token_hex(4), name, bot=True)


def _basic_chart(rules: Rules) -> Chart:
    from upcard.solver.basic import basic_chart

    return basic_chart(rules)


class Bots:
    """Bets and plays for all of a table's bots. It holds no count, so resuming changes nothing."""

    def __init__(self, rules: Rules, strategy: Strategy | None = None) -> None:
        self._rules = rules
        self._given = strategy or Strategy()
        self._complete: Strategy | None = None

    def warm(self) -> Strategy:
        """Compute the basic chart, if it is needed and this is the first time."""
        if self._complete is None:
            self._complete = self._given.completed(_basic_chart, self._rules)
        return self._complete

    def bet(self, exposed: Iterable[Card], chips: Cents) -> Cents:
        """A bet, or 0 to sit the round out."""
        return stake_for(self._player(exposed).bet(), self._rules, chips, self._given.ramp.unit)

    def act(self, exposed: Iterable[Card], view: View) -> Action:
        return self._player(exposed).act(view)

    def _player(self, exposed: Iterable[Card]) -> StrategyPlayer:
        player = StrategyPlayer(self.warm(), self._rules)
        player.counter.see_cards(exposed)
        return player
