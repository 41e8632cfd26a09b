"""Random play at random tables: every frame fits, and the dealing shown ends on the true table."""

import io
import random

import pytest
from rich.console import Console

from upcard.game.load import load_rules
from upcard.store.database import Database
from upcard.table.change import Shoes
from upcard.table.fairness import practice_seeds
from upcard.terminal.play.adviser import Adviser
from upcard.terminal.play.full_screen import FullScreen
from upcard.terminal.play.screen import Quit
from upcard.terminal.play.session import PlaySession, TableRequest
from upcard.terminal.play.theme import DRAWN

GAMES = [
    "classic",
    "european 5CC",
    "1D 100% DOA DAS SP4 RSA HSA ES OBO",
    "vegas-strip 21+3 perfect-pairs lucky-ladies",
    "spanish",
    "free-doubles",
    "double-exposure",
]
NAMES = ["Ann", "李小龍", "W" * 32, "[bold]Di", "Ed", "Flo", "Gus"]


class RandomPlayer(FullScreen):
    """A screen that answers itself, and splits whenever it can."""

    interactive = False

    def __init__(self, chance, size, answers):
        console = Console(file=io.StringIO(), width=size[0], height=size[1])
        super().__init__(console, DRAWN, paced=False)
        self.chance, self.answers, self.followed = chance, answers, None

    def draw(self, lines, cursor=None):
        width, height = self.console.size
        assert len(lines) <= height
        assert max(line.cell_len for line in lines) <= width
        self.text = "\n".join(line.plain for line in lines)

    def follow(self, scene, events):
        super().follow(scene, events)
        self.followed = self._scene

    def show(self, scene):
        if shown := self.followed:
            assert (shown.dealer, shown.hole_down) == (scene.dealer, scene.hole_down)
            assert (seats_in(shown), shown.chips) == (seats_in(scene), scene.chips)
        self.followed = None
        super().show(scene)

    def refuse(self, reason):
        raise AssertionError(f"An offered answer was refused: {reason}")

    def ask(self, ask):
        self._draw_ask(ask, "")
        assert self.text.startswith("╭")
        assert "q quit" in self.text
        if self.console.width >= 80 and "against" in ask.text:
            total = ask.text.partition(" against")[0].rpartition(": ")[2].removeprefix("doubled, ")
            assert f"► {total}" in self.text.lower(), self.text
        self.answers -= 1
        if not self.answers:
            raise Quit
        words = [choice.word for choice in ask.choices]
        splits = [word for word in words if word.endswith("split")]
        return splits[0] if splits else self.chance.choice(words or ["", "5"])


def seats_in(scene):
    return [place.seat for place in scene.places]


@pytest.mark.parametrize(
    ("rules", "seats", "size", "answers"),
    [
        *((rules, 7, (80, 24), 60) for rules in GAMES),
        *((rules, 4, (40, 20), 40) for rules in GAMES),
        *((rules, 2, (80, 24), 60) for rules in GAMES[2:4]),
    ],
)
def test_random_play(rules, seats, size, answers):
    chance = random.Random(f"{rules} {seats}")
    party = TableRequest(
        load_rules(rules), chance.choices(NAMES, k=seats), shoes=Shoes(practice_seeds(seats))
    )
    with (
        Database.in_memory() as database,
        PlaySession(database, party) as session,
        pytest.raises(Quit),
    ):
        session.play(RandomPlayer(chance, size, answers), Adviser())
