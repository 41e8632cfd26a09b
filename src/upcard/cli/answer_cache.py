"""Answers kept on disk, so that a command asked again need not load Numba or matplotlib.

The cache may be deleted at any time. What cannot be read or written is worked out afresh.
"""

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from upcard.game.errors import UpcardError
from upcard.game.remarks import collected, remark
from upcard.saving import write_file

MOST_ANSWERS = 200
_CHECKSUM_BYTES = hashlib.sha256().digest_size

F = TypeVar("F", bound=Callable[..., Any])


def cached(function: F) -> F:
    """Keep the answer and the remarks of `function`, which must depend on its arguments alone."""

    @wraps(function)
    def answer(*arguments: object) -> object:
        question = _source_stamp(), function.__module__, function.__name__, arguments
        path = _folder() / f"{_digest(question)}.answer"
        if (kept := _read(path)) is None:
            with collected() as remarks:
                kept = function(*arguments), remarks
            _write(path, kept)
        result, remarks = kept
        for text in remarks:
            remark(text)
        return result

    return cast(F, answer)


def _folder() -> Path:
    return Path(os.environ.get("UPCARD_CACHE") or user_cache_path("upcard", appauthor=False))


class _QuestionPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A dataclass is its fields alone, whatever it has cached since it was made."""
        if is_dataclass(value) and not isinstance(value, type):
            return type(value), tuple(getattr(value, field.name) for field in fields(value))
        return NotImplemented


def _digest(question: object) -> str:
    pickler = _QuestionPickler(written := io.BytesIO())
    pickler.fast = True  # Equal values then give equal bytes, whichever objects they share.
    pickler.dump(question)
    return hashlib.sha256(written.getvalue()).hexdigest()


@cache
def _source_stamp() -> tuple[str, list[tuple[str, int, int]]]:
    """It changes with any of upcard's files, so no answer outlives the code that gave it."""
    files = []
    for folder, inner, names in os.walk(Path(__file__).parents[1]):
        inner[:] = sorted(set(inner) - {"__pycache__", "web"})
        for name in sorted(names):
            about = os.stat(f"{folder}/{name}")
            files.append((name, about.st_size, about.st_mtime_ns))
    return sys.version, files


def _read(path: Path) -> tuple[object, list[str]] | None:
    try:
        # Unpickling runs code, so a file that another user could have left here is not read.
        if hasattr(os, "geteuid") and path.stat().st_uid != os.geteuid():
            return None
        content = path.read_bytes()
    except OSError:
        return None
    checksum, data = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return pickle.loads(data) if hashlib.sha256(data).digest() == checksum else None


def _write(path: Path, kept: object) -> None:
    data = pickle.dumps(kept)
    with suppress(OSError, UpcardError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_file(path, hashlib.sha256(data).digest() + data)
        by_age = sorted(path.parent.glob("*.answer"), key=lambda each: each.stat().st_mtime_ns)
        for oldest in by_age[:-MOST_ANSWERS]:
            oldest.unlink()
