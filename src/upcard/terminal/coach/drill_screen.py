"""The screens of a drill: one with drawn cards and single keys, and one of plain lines."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Protocol

from rich.console import Console
from rich.live import Live
from rich.text import Text

from upcard.coach.drills.problem import LONGEST_ANSWER, CardLayout, Problem
from upcard.game.actions import Verb
from upcard.terminal.coach.pictures import scene_picture, scene_words, tray_picture, tray_words
from upcard.terminal.console import new_console
from upcard.terminal.play.keyboard import BACKSPACE, ENTER, ESCAPE, Keyboard
from upcard.terminal.play.line_screen import LineScreen
from upcard.terminal.play.questions import KEYS
from upcard.terminal.play.screen import QUIT, Ask, KeyChoice, Quit
from upcard.terminal.play.signals import LEAVING, handling, interrupt
from upcard.terminal.play.theme import Theme, theme_for

_BLINK = 0.06
"""Seconds between two flashes, so that a card can be told from its twin."""


class DrillScreen(Protocol):
    def say(self, text: str = "", style: str = "") -> None:
        """Print a line that stays."""

    def show(self, problem: Problem) -> None:
        """Show each of the problem's flashes for its time, and then its cards or its tray."""

    def ask(self, problem: Problem) -> str:
        """The answer as it was given, with a key turned into its word. It raises `Quit`."""


@contextmanager
def open_drill_screen(*, plain: bool = False, ascii_only: bool = False) -> Iterator[DrillScreen]:
    """A drawn screen where the terminal allows one, or else lines. Quitting ends the block."""
    console = new_console()
    at_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    with suppress(Quit, KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(handling(LEAVING, interrupt))
        if plain or not (at_terminal and console.is_interactive) or console.legacy_windows:
            yield LineDrillScreen(paced=at_terminal)
            return
        keyboard = Keyboard()
        keyboard.open()
        stack.callback(keyboard.close)
        # After Ctrl-Z and `fg`, the shell has put the terminal back to whole lines.
        stack.enter_context(handling(("SIGCONT",), Keyboard().open))
        theme = theme_for(console.encoding, ascii_only=ascii_only)
        yield DrawnDrillScreen(console, keyboard, theme)


class LineDrillScreen:
    """For pipes and screen readers. It waits between flashes only for a person."""

    def __init__(self, *, paced: bool) -> None:
        self._paced = paced
        self._told: CardLayout | None = None

    def say(self, text: str = "", style: str = "") -> None:
        print(text, flush=True)

    def show(self, problem: Problem) -> None:
        for scene in problem.flashes:
            self._tell(scene)
            time.sleep(scene.seconds * self._paced)
        if problem.scene:
            self._tell(problem.scene)
        if problem.tray:
            self.say(tray_words(problem.tray))

    def ask(self, problem: Problem) -> str:
        return _meant(LineScreen().ask(Ask(problem.text, _choices(problem))), problem.can)

    def _tell(self, scene: CardLayout) -> None:
        for line in scene_words(scene, self._told):
            self.say(line)
        if not scene.note:
            self._told = scene


class DrawnDrillScreen:
    def __init__(self, console: Console, keyboard: Keyboard, theme: Theme) -> None:
        self._console, self._keyboard, self._theme = console, keyboard, theme

    def say(self, text: str = "", style: str = "") -> None:
        self._console.print(Text(text, style))

    def show(self, problem: Problem) -> None:
        console, theme = self._console, self._theme
        if problem.flashes:
            # The last verdict stays in view, but nobody can read it and count at once.
            with self._passing(Text("Press any key to deal, or q to quit.", "dim")) as live:
                self._key()
                for scene in problem.flashes:
                    live.update(scene_picture(scene, theme, console.width), refresh=True)
                    self._watch(scene.seconds - _BLINK * bool(scene.loose))
                    if scene.loose:
                        live.update("", refresh=True)
                        self._watch(_BLINK)
        if problem.scene:
            console.print(scene_picture(problem.scene, theme, console.width))
        if problem.tray:
            console.print(tray_picture(problem.tray, theme, console.width))

    def ask(self, problem: Problem) -> str:
        question, typed = Text(problem.text, "bold"), ""
        words = dict(_choices(problem))
        offers = Text("  ").join(
            Text.assemble((f" {key} ", "reverse"), f" {word}")
            for key, word in (*words.items(), QUIT)
        )
        if not words:
            offers = Text.assemble(("Type a number, then Enter.  ", "dim"), offers)
        with self._passing(question) as live:
            while True:
                caret = (" ", "" if words else "reverse")
                live.update(Text.assemble(question, f" {typed}", caret, "\n", offers), refresh=True)
                key = self._key()
                if words:
                    typed = _meant(words.get(key, key), problem.can)
                    if typed in (*problem.can, *words.values()):
                        break
                    typed = ""
                elif key == ENTER and typed:
                    break
                else:
                    typed = _edited(typed, key)
        self._console.print(Text.assemble(question, f" {typed}"))
        return typed

    def _passing(self, text: Text) -> Live:
        return Live(text, console=self._console, transient=True, auto_refresh=False)

    def _key(self) -> str:
        while (key := self._keyboard.key(1)) is None:
            pass
        if key.lower() == QUIT.key:
            raise Quit
        return key.lower()

    def _watch(self, seconds: float) -> None:
        """Wait, ignoring every key except the one that quits."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if (self._keyboard.key(left) or "").lower() == QUIT.key:
                raise Quit


def _choices(problem: Problem) -> tuple[KeyChoice, ...]:
    return tuple(KeyChoice(KEYS[verb], name) for verb, name in problem.choices.items())


def _meant(word: str, can: Sequence[Verb]) -> str:
    """The word, with yes and no turned into verbs where the question can be declined."""
    if Verb.DECLINE not in can:
        return word
    return {"y": can[0], "yes": can[0], "no": Verb.DECLINE}.get(word, word)


def _edited(typed: str, key: str) -> str:
    if key == ESCAPE:
        return ""
    if key == BACKSPACE:
        return typed[:-1]
    return (typed + key)[:LONGEST_ANSWER] if key in set("0123456789+-.,") else typed
