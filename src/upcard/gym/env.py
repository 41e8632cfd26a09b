"""`upcard/Blackjack-v0`: Gymnasium's contract, over the rules engine."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np

from upcard.game.errors import UpcardError
from upcard.game.load import load_rules
from upcard.game.options import OneOf, Switch
from upcard.game.rules import Rules
from upcard.game.text import quote
from upcard.gym import observations, render
from upcard.gym.actions import VERBS, ActionId, legal_number, mask_of, numbers_of, read_bets
from upcard.gym.exact_values import values_of_answers, values_of_bets
from upcard.gym.game import SoloGame
from upcard.gym.observations import (
    PHASE_NUMBERS,
    HandObservation,
    PhaseId,
    ShoeObservation,
)

Seen: TypeAlias = HandObservation | ShoeObservation
Info: TypeAlias = dict[str, Any]

_RENDER_MODES = ("ansi", "human")
_OVER, _BET = PhaseId.OVER.value, PhaseId.BET.value
_FIRST_BET = ActionId.BET.value
_NOTHING_TO_DECIDE = (ActionId.STAND.value,)


class BlackjackEnv(gymnasium.Env[Seen, Any]):
    """One player against the dealer, under any rules.

    An episode is a round from a fresh shoe, or with `episode="shoe"` every round up to the cut
    card, each opened by choosing one of `bets`. Actions are `ActionId`s, and `info["action_mask"]`
    marks the legal ones. Any other stands, declines or places the first of the bets, and sets
    `info["illegal_action"]`. Rewards are units, paid as each stake is settled.

    With `regret=True`, `info["regret"]` is the exact value that the action gave up, and
    `info["action_values"]` holds the value of each action that can be taken next.
    """

    metadata = {"render_modes": [*_RENDER_MODES], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | PathLike[str] = "classic",
        *,
        episode: Literal["round", "shoe"] = "round",
        bets: Iterable[int] | None = None,
        regret: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.rules = load_rules(rules)
        self._whole_shoe = OneOf(("round", "shoe")).read("episode", episode) == "shoe"
        self._regret = Switch().read("regret", regret)
        if render_mode is not None:
            self.render_mode = OneOf(_RENDER_MODES).read("render_mode", render_mode)
        if bets is not None and not self._whole_shoe:
            raise UpcardError(
                'A single round is always for one unit. For bets, add episode="shoe".'
            )
        self.bets = read_bets(bets, self.rules) if self._whole_shoe else (1,)
        self._actions = _FIRST_BET + len(self.bets) * self._whole_shoe
        self.action_space = gymnasium.spaces.Discrete(self._actions)
        self.observation_space: gymnasium.Space[Any] = (
            observations.shoe_space(self.rules, len(self.bets))
            if self._whole_shoe
            else observations.hand_space(self.rules)
        )
        self._observe_hand = observations.observer(self.rules)
        self._game = SoloGame(
            self.rules, counting=self._whole_shoe or self._regret, rendered=render_mode is not None
        )
        self._legal: tuple[int, ...] = ()
        """Empty until the first reset."""

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Seen, Info]:
        if options:
            raise UpcardError(f"reset takes no options, not {quote(options)}. Give them to make.")
        super().reset(seed=seed)
        game = self._game
        game.shuffle(self.np_random)
        self._bet, self._ended = 0, False
        if not self._whole_shoe:
            game.deal()
        return self._ask(game, False, 0.0)

    def step(self, action: Any) -> tuple[Seen, float, bool, bool, Info]:
        game = self._started()
        if self._ended:
            gymnasium.logger.warn("The episode has ended, so this step does nothing. Call reset.")
        chosen = legal_number(action, self._legal)
        number = self._fallback(game) if chosen is None else chosen
        regret = float(self._values.max() - self._values[number]) if self._regret else 0.0
        if number >= _FIRST_BET:
            self._bet = number - _FIRST_BET
            game.deal()
        elif game.question:
            game.answer(VERBS[number])
        self._ended = not game.question and (not self._whole_shoe or game.is_spent)
        observation, info = self._ask(game, chosen is None, regret)
        return observation, game.collect(self.bets[self._bet]), self._ended, False, info

    def action_masks(self) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """The legal actions, under the name that maskable learners look for."""
        self._started()
        return mask_of(self._legal, self._actions).astype(bool)

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn('There is nothing to render. Make it with render_mode="ansi".')
            return None
        game = self._started()
        lines = render.round_lines(game.view, self.bets[self._bet]) if game.view else []
        if self._whole_shoe:
            lines.append(render.seen_line(game.seen))
        if self._betting(game):
            lines.append(render.bet_line(self.bets))
        text = "\n".join(lines) + "\n"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _started(self) -> SoloGame:
        if not self._legal:
            raise gymnasium.error.ResetNeeded("No cards have been dealt yet. Call reset first.")
        return self._game

    def _betting(self, game: SoloGame) -> bool:
        return self._whole_shoe and not self._ended and not game.question

    def _fallback(self, game: SoloGame) -> int:
        return VERBS.index(game.question.default.verb) if game.question else self._legal[0]

    def _ask(self, game: SoloGame, illegal: bool, regret: float) -> tuple[Seen, Info]:
        """Put the next question to the agent."""
        if game.question:
            self._legal = numbers_of(game.question.can)
        elif self._betting(game):
            self._legal = tuple(range(_FIRST_BET, self._actions))
        else:
            self._legal = _NOTHING_TO_DECIDE
        mask = mask_of(self._legal, self._actions).copy()
        info = {"action_mask": mask, "illegal_action": illegal}
        if self._regret:
            self._values = np.full(self._actions, -np.inf)
            self._values[[*self._legal]] = self._legal_values(game)
            info |= {"regret": regret, "action_values": self._values.copy()}
        if self.render_mode == "human":
            self.render()
        return self._observe(game), info

    def _legal_values(self, game: SoloGame) -> list[float]:
        if game.view and game.question:
            return values_of_answers(game.view, game.question, game.unseen, self.bets[self._bet])
        if self._betting(game):
            return values_of_bets(self.rules, game.unseen, self.bets)
        return [0.0]

    def _observe(self, game: SoloGame) -> Seen:
        """The hand whose turn it is or, once a single round is over, the last that was played."""
        view = game.view
        if view is None or (self._whole_shoe and view.turn is None):
            phase = _OVER if self._ended else _BET
            return observations.observe_between_rounds(self.rules, game.seen, phase)
        hands, turn = view.seats[0].hands, view.turn
        if turn is None:
            return self._observe_hand(hands[-1], view.dealer, _OVER)
        hand = self._observe_hand(hands[turn.hand], view.dealer, PHASE_NUMBERS[turn.phase])
        if self._whole_shoe:
            return observations.observe_shoe(self.rules, game.seen, hand, view.seat, self._bet)
        return hand
