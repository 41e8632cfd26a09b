"""Reading users' text as they really save it, and quoting it back harmlessly."""

import codecs
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from upcard.game.errors import UpcardError

MAX_TOML_BYTES = 256 * 1024
_MAX_QUOTED = 40
_MAX_KEY_PARTS = 32
# tomllib needs memory by the square of a dotted key's length: gigabytes for 60 KB of `a.a.a`.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)"""
    rf"{{{_MAX_KEY_PARTS}}}"
)
_SIGNS = str.maketrans("\u2010\u2012\u2013\u2014\u2015\u2212\u2044", "------/")
# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def plain_signs(text: str) -> str:
    """The text with a word processor's dashes, spaces, fractions and wide digits made plain."""
    # Unicode would make 11/2 of 1½.
    halved = re.sub(r"(?<=\d)[¼½¾]", lambda part: f"{unicodedata.numeric(part[0])}"[1:], text)
    return unicodedata.normalize("NFKC", halved).translate(_SIGNS)


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot drive a terminal."""
    return "".join(char if _is_harmless(char) else ascii(char)[1:-1] for char in text)


def _is_harmless(char: str) -> bool:
    # Names may hold the wide space of Japanese, and emoji newer than this Python's Unicode.
    return char.isprintable() or char == "\u3000" or "\U0001f300" <= char <= "\U0001faff"


def quote(value: object) -> str:
    """A user's value for a message: short, quoted and printable."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = str(value)
    if len(text) > _MAX_QUOTED:
        text = text[:_MAX_QUOTED] + "..."
    return f"'{printable(text)}'"


def plural(count: float, noun: str) -> str:
    """`1 round`, `2.5 decks`, `1,000 rounds`."""
    return f"{count:,.15g} {noun}{'s' * (count != 1)}"


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that looks most like `word`, whatever its letter case."""
    by_lower = {choice.lower(): choice for choice in choices}
    plain = unicodedata.normalize("NFKC", word[:100]).lower()
    return by_lower[difflib.get_close_matches(plain, by_lower, 1, cutoff=0)[0]]


def misspelt(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is a slip of the keys for, or None if it is unlike them all."""
    meant, typed = nearest(word, choices), unicodedata.normalize("NFKC", word[:100]).lower()
    alike = difflib.SequenceMatcher(None, typed, meant.lower()).ratio() >= 0.75
    # An added `no` or `un` is close in letters, and opposite in meaning.
    return meant if alike and typed[:1] == meant[:1].lower() else None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with `\\n` as its only line end."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise UpcardError("This is not a text file. Save it as UTF-8 text and try again.")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused past `limit` bytes without being read whole."""
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UpcardError(f"Cannot read {name}: {cause}. Check the file's name.") from None
    if len(data) > limit:
        raise UpcardError(f"{name} is over the limit of {limit:,} bytes. Give a smaller file.")
    return data


def read_text(path: Path, limit: int) -> str:
    """A text file's content, however it was encoded."""
    data = read_bytes(path, limit)
    try:
        return decode(data)
    except UpcardError as error:
        raise UpcardError(f"{printable(str(path))}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's tables. One pasted from a page may have its code fence, or no-break spaces."""
    text = re.sub(r"(?m)^```.*", "", read_text(path, MAX_TOML_BYTES)).replace("\xa0", " ")
    if _LONG_KEY.search(text):
        raise UpcardError(
            f"{printable(str(path))} has a name of over {_MAX_KEY_PARTS} dotted parts. "
            "Write one `name = value` a line."
        )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        raise UpcardError(
            f"{printable(str(path))} is not valid TOML: {printable(cause)}. "
            'Write one `name = value` a line, with words in quotes: surrender = "late".'
        ) from None
