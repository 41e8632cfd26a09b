"""Where a command's results go: standard output, remarks, and the files that it writes."""

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.game.errors import UpcardError
from upcard.game.text import printable
from upcard.saving import check_writable, write_csv_file, write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def print_json(result: object) -> None:
    """One line of JSON on standard output."""
    print(json.dumps(result, allow_nan=False))


def remark(message: str) -> None:
    """A line on standard error, so that standard output stays the result alone."""
    with suppress(OSError):  # A remark that cannot be shown should not cost the answer.
        print(printable(message), file=sys.stderr, flush=True)


def prepare_streams() -> None:
    """Make redirected output UTF-8, whatever the locale, so that it holds every player's name.

    A terminal keeps its own encoding, and shows `?` for a letter that it lacks.
    """
    codecs.register_error("upcard.utf-8", _as_utf_8)
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.isatty():
            stream.reconfigure(errors="replace")
        elif codecs.lookup(stream.encoding).name == "ascii":
            # ASCII is a part of UTF-8. Keeping it tells the screens to draw without symbols.
            stream.reconfigure(errors="upcard.utf-8")
        else:
            stream.reconfigure(encoding="utf-8", errors="replace")


def _as_utf_8(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].encode(errors="replace"), error.end


@contextmanager
def guarding_output() -> Iterator[None]:
    """Flush standard output after the block. A full disk is a message, and a closed pipe is not."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        # Windows reports a pipe whose reader has left, as `head` does, as an invalid argument.
        closed = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        )
        if not closed and error.errno not in _NO_ROOM:
            raise
        # Python would try what is left in the buffer again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not closed:
            raise UpcardError(
                f"Cannot write {error.filename or 'the output'}: {error.strerror}. "
                "Make room, or write it elsewhere."
            ) from None


def check_outputs(plot: Path | None, *others: Path | None) -> None:
    """Each path that is given must be writable, and `plot` named for a kind of figure."""
    if plot:
        from upcard.plots.style import figure_kind

        figure_kind(plot)
    for path in filter(None, (plot, *others)):
        check_writable(path)


def draw(figure: "Figure", path: Path) -> None:
    """Save a figure in the format that the file's name asks for, and say so."""
    from upcard.plots.style import save_figure

    save_figure(figure, path)
    remark(f"Wrote {path}.")


def write(content: str | bytes, path: Path, *, csv: bool = False) -> None:
    """Save a file whole, and say so. With `csv`, the text is encoded for spreadsheets."""
    if csv and isinstance(content, str):
        write_csv_file(path, content)
    else:
        write_file(path, content)
    remark(f"Wrote {path}.")
