"""The JSON documents inside rows. Each carries the version of its format."""

import json
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

import orjson

from upcard.game.remarks import collected
from upcard.store.errors import RESTORE, DamagedDocument, newer_format

FORMAT_VERSION = 3
"""Versions 2 and 3 changed a table's state, which `table/stored_state.py` reads in every form."""

Document: TypeAlias = Mapping[str, Any]
_Read = TypeVar("_Read")
_plain_tuple = itemgetter(slice(None))
"""Makes a named tuple a plain one, which is stored as an array."""


def dump(document: Document) -> str:
    """A document's text. Every answer stores one, and `json` takes eight times as long."""
    return orjson.dumps({"version": FORMAT_VERSION, **document}, _plain_tuple).decode()


def load(text: str, read: Callable[[Document], _Read]) -> _Read:
    """Parse a stored document with `read`. If that fails, the document is reported as damaged."""
    try:
        document = json.loads(text)
        if document["version"] <= FORMAT_VERSION:
            with collected():  # What was stored is read again without remarks.
                return read(document)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise DamagedDocument(f"A stored table or round is damaged. {RESTORE}") from error
    raise newer_format("A stored table or round")
