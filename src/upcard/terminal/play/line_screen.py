"""A screen that prints and reads plain lines, for pipes, dumb terminals and screen readers."""

import sys
from collections.abc import Sequence

from rich.text import Text

from upcard.game.events import Event
from upcard.game.explain import Section
from upcard.terminal.play.narration import before_betting, rule_notes, standing, told, tray_by_eye
from upcard.terminal.play.scene import Scene
from upcard.terminal.play.screen import MAX_TYPED, QUIT, Ask, Quit


class LineScreen:
    def __init__(self) -> None:
        self.interactive = bool(sys.stdin) and sys.stdin.isatty()
        self._discards: int | None = None
        self._scene: Scene | None = None
        self._round_told = 0

    def show(self, scene: Scene | None) -> None:
        if scene and scene.casino and scene.discards != self._discards:
            self._discards = scene.discards
            self.tell(tray_by_eye(scene))
        self._scene = scene

    def resume(self, scene: Scene) -> None:
        for line in standing(scene):
            self.tell(line)

    def follow(self, scene: Scene, events: Sequence[Event]) -> None:
        said: set[str] = set()
        for event in events:
            scene = scene.after(event)
            if text := told(scene, event).text:
                self.tell(text)
            for note in rule_notes(scene, event):
                if note not in said:
                    said.add(note)
                    self.tell(note)

    def tell(self, note: str | Text) -> None:
        print(note, flush=True)

    def refuse(self, reason: str) -> None:
        self.tell(reason)

    def busy(self, note: str) -> None:
        print(note, file=sys.stderr, flush=True)

    def explain(self, sections: Sequence[Section]) -> None:
        for title, text in sections:
            self.tell(f"{title}: {text}")

    def _tell_standings(self) -> None:
        """Once in each round of a tournament, before the bet."""
        scene = self._scene
        if scene and (tournament := scene.tournament) and scene.turn and scene.turn[1] is None:
            if tournament.round != self._round_told:
                self.tell("\n".join(before_betting(scene, tournament)))
            self._round_told = tournament.round

    def ask(self, ask: Ask) -> str:
        self._tell_standings()
        offered = [f"{word} ({key})" for key, word in (*ask.choices, *ask.asides, QUIT)]
        enter = [f"{ask.enter} (Enter)"] if ask.enter else []
        self.tell(f"{ask.text} [{', '.join(enter + offered)}]")
        while len(line := _read_line()) > MAX_TYPED:
            self.tell(f"An answer is limited to {MAX_TYPED} characters. Shorten it.")
        if (word := ask.word_for(line)) in (QUIT.word, "exit"):
            raise Quit
        return word


def _read_line() -> str:
    """The next line of input. A very long one is cut short, but is still over the limit."""
    limit = 4 * MAX_TYPED + 8
    line = rest = sys.stdin.buffer.readline(limit) if sys.stdin else b""
    if not line:
        raise Quit
    while len(rest) == limit and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(limit)
    return line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
