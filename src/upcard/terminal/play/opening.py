"""Choosing a screen, and giving the terminal back however the game ends."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from upcard.terminal.console import new_console
from upcard.terminal.play.full_screen import MIN_HEIGHT, MIN_WIDTH, FullScreen
from upcard.terminal.play.line_screen import LineScreen
from upcard.terminal.play.screen import Quit, Screen
from upcard.terminal.play.signals import LEAVING, handling, interrupt
from upcard.terminal.play.theme import theme_for


@contextmanager
def open_screen(
    *, plain: bool = False, ascii_only: bool = False, fast: bool = False
) -> Iterator[Screen]:
    """A drawn table where the terminal allows one, and otherwise lines. Quitting ends the block."""
    console = new_console()
    at_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    capable = console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)
    roomy = console.width >= MIN_WIDTH and console.height >= MIN_HEIGHT
    with suppress(Quit, KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(handling(LEAVING, interrupt))
        if plain or not (at_terminal and capable and roomy):
            yield LineScreen()
            return
        theme = theme_for(console.encoding, ascii_only=ascii_only)
        screen = FullScreen(console, theme, paced=not fast)
        stack.callback(screen.close)
        stack.enter_context(handling(("SIGTSTP",), lambda: _suspend(screen)))
        screen.open()
        yield screen


def _suspend(screen: FullScreen) -> None:
    """Ctrl-Z: the shell gets its terminal as it was, until `fg`."""
    screen.close()
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.kill(os.getpid(), signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
    screen.open()
