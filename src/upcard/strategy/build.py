"""One `Strategy` from whatever a user gives: names, files, text or the objects themselves."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from upcard.game.errors import UpcardError
from upcard.game.options import OneOf, known_name
from upcard.game.remarks import remark
from upcard.game.rules import Rules
from upcard.game.text import nearest, quote, read_bytes
from upcard.strategy import suitability
from upcard.strategy.chart import Chart
from upcard.strategy.count import HI_LO, Count, CountLike
from upcard.strategy.files.chart_file import parse_chart, read_chart
from upcard.strategy.files.grid import MAX_BYTES
from upcard.strategy.files.index_columns import COLUMNS, H17_COLUMN
from upcard.strategy.files.indices_file import index_play, load_indices
from upcard.strategy.files.ramp_file import parse_ramp
from upcard.strategy.files.strategy_file import is_plan, plan_game, read_settings
from upcard.strategy.indices import INDEX_SETS, IndexPlay
from upcard.strategy.named_charts import BASIC, NAMED_CHARTS, chart_name
from upcard.strategy.numbers import count_value, number_within, share_value, whole_number
from upcard.strategy.ramp import FLAT, MAX_UNITS, Ramp, RampLike
from upcard.strategy.strategy import Strategy, needs_count
from upcard.strategy.true_count import DeckEstimate, Rounding, SideCount

StrategyLike: TypeAlias = Strategy | Chart | str | os.PathLike[str]
IndicesLike: TypeAlias = str | os.PathLike[str] | Iterable[IndexPlay | str | Mapping[str, object]]

_SET_SPELLINGS = {
    "illustrious18": INDEX_SETS["illustrious-18"],
    "i18": INDEX_SETS["illustrious-18"],
    "fab4": INDEX_SETS["fab-4"],
    "fabfour": INDEX_SETS["fab-4"],
    "none": (),
}
MAX_TABLE_CHANGE = 1000
MAX_DECK_ERROR = 2


def build_strategy(
    rules: Rules,
    strategy: StrategyLike | None = None,
    *,
    count: "CountLike | None" = None,
    indices: IndicesLike | None = None,
    ramp: "RampLike | os.PathLike[str] | None" = None,
    rounding: str | None = None,
    deck_estimate: str | None = None,
    initial_count: int | None = None,
    leave_below: int | None = None,
    enter_at: int | None = None,
    table_change: int | None = None,
    side_count: str | None = None,
    max_rise: float | str | None = None,
    max_fall: float | str | None = None,
    play_errors: float | str | None = None,
    count_errors: float | str | None = None,
    deck_error: float | str | None = None,
    opens_files: bool = True,
) -> Strategy:
    """A chart, a named chart or a plan, with any part of it replaced by a keyword.

    A part that needs a count, where none is given, gets the one that a file of indices names, or
    else Hi-Lo. Without `opens_files`, text is never a file's name, so it may come from a network.
    What had to be assumed, and what does not suit the game, is remarked on.
    """
    reader = _PartReader(rules, Path() if opens_files else None)
    saved = reader.parts_of(strategy)
    parts = saved | reader.parts(
        {
            "count": count,
            "indices": indices,
            "ramp": ramp,
            "rounding": rounding,
            "deck_estimate": deck_estimate,
            "initial_count": initial_count,
            "leave_below": leave_below,
            "enter_at": enter_at,
            "table_change": table_change,
            "side_count": side_count,
            "max_rise": max_rise,
            "max_fall": max_fall,
            "play_errors": play_errors,
            "count_errors": count_errors,
            "deck_error": deck_error,
        }
    )
    bets = parts.get("ramp", FLAT)
    parts["ramp"] = replace(bets, unit=bets.unit or saved.get("ramp", FLAT).unit)
    meant = reader.counts_of_indices
    if parts.get("count") is None and needs_count(parts):
        parts["count"] = meant[0] if meant else HI_LO
    built = Strategy(**parts).counting_in(rules)
    suitability.check_strategy(built, rules, meant)
    if count is not None and ramp is None and not bets.is_flat:
        suitability.check_ramp(saved.get("count"), built)
    return built


def named_indices(text: str) -> tuple[IndexPlay, ...] | None:
    """The built-in sets that `illustrious-18` or `i18+fab4` names; None for other text."""
    names = dict.fromkeys(re.split(r"[,+]", re.sub(r"[-_ ]", "", text.lower())))
    if not names.keys() <= _SET_SPELLINGS.keys():
        return None
    return tuple(play for name in names for play in _SET_SPELLINGS[name])


@dataclass(frozen=True)
class _PartReader:
    """Reads each part of a strategy. Files are looked for from `folder`; with None, never."""

    rules: Rules
    folder: Path | None
    counts_of_indices: list[Count] = field(default_factory=list)
    """The counts that the indices which were read last say that they are for."""
    _in_cells: list[IndexPlay] = field(default_factory=list)
    """The index plays that the chart has in its cells."""

    def parts_of(self, strategy: StrategyLike | None) -> dict[str, Any]:
        if isinstance(strategy, Strategy):
            return {name: getattr(strategy, name) for name in Strategy.__dataclass_fields__}
        if self.folder is not None and is_plan(strategy):
            return self._plan(Path(strategy))
        return self.parts({"chart": strategy})

    def parts(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        readers: dict[str, Callable[[Any], object]] = {
            "chart": self._chart,
            "count": Count.of,
            "indices": self._indices,
            "ramp": self._ramp,
            "rounding": lambda word: Rounding(OneOf(tuple(Rounding)).read("rounding", word)),
            "deck_estimate": lambda word: DeckEstimate(
                OneOf(tuple(DeckEstimate)).read("deck_estimate", word)
            ),
            "initial_count": lambda value: count_value(value, "The initial count"),
            "leave_below": lambda value: count_value(value, "The count to leave below"),
            "enter_at": lambda value: count_value(value, "The count to enter at"),
            "table_change": _table_change,
            "side_count": _side_count,
            "max_rise": lambda value: _cover(value, "rise", "doubles"),
            "max_fall": lambda value: _cover(value, "fall", "halves"),
            "play_errors": lambda value: share_value(value, "The errors in play"),
            "count_errors": lambda value: share_value(value, "The errors in counting"),
            "deck_error": _deck_error,
        }
        parts = {key: readers[key](value) for key, value in settings.items() if value is not None}
        if self._in_cells and "chart" in parts:
            parts.setdefault("indices", tuple(self._in_cells))
        return parts

    def _plan(self, path: Path) -> dict[str, Any]:
        settings = read_settings(path)
        if settings.pop("game", None) is not None and (saved_for := plan_game(path)):
            suitability.check_plan(str(path), saved_for, self.rules)
        unit = settings.pop("unit", None)
        try:
            parts = replace(self, folder=path.parent).parts(settings)
            if parts.get("indices") and parts.get("count") and not self.counts_of_indices:
                self.counts_of_indices.append(parts["count"])
            if unit is not None:
                parts["ramp"] = _with_unit(parts.get("ramp", FLAT), whole_number(unit, "The unit"))
        except UpcardError as error:
            raise UpcardError(f"{path}: {error}") from None
        return parts

    def _chart(self, source: object) -> Chart | None:
        if isinstance(source, Chart):
            return source
        if isinstance(source, str) and (name := chart_name(source)):
            return None if name == BASIC else NAMED_CHARTS[name](self.rules)
        if isinstance(source, str) and self._is_content(source):
            name, reading = "chart", parse_chart(_encoded(source), "chart")
        else:
            path = self._path(source, "chart", (BASIC, *NAMED_CHARTS))
            name, reading = str(path), read_chart(path)
        for note in reading.notes:
            remark(f"{name}: {note}")
        self._in_cells.extend(reading.indices)
        return reading.chart

    def _indices(self, source: object) -> tuple[IndexPlay, ...]:
        self.counts_of_indices.clear()
        if isinstance(source, Iterable) and not isinstance(source, str | Mapping):
            return tuple(play for item in source for play in self._index_source(item))
        return self._index_source(source)

    def _index_source(self, source: object) -> tuple[IndexPlay, ...]:
        if isinstance(source, IndexPlay):
            return (source,)
        if isinstance(source, Mapping):
            keys = (*COLUMNS, H17_COLUMN)
            fields = {known_name(key, keys, "a key of an index"): source[key] for key in source}
            return (index_play(fields),)
        if isinstance(source, str) and (plays := named_indices(source)) is not None:
            return plays
        if isinstance(source, str) and (self._is_content(source) or self._is_a_play(source)):
            loaded = load_indices(_encoded(source), "indices")
        else:
            path = self._path(source, "set of indices", INDEX_SETS)
            loaded = load_indices(read_bytes(path, MAX_BYTES), str(path))
        if loaded.for_count:
            self.counts_of_indices.append(loaded.for_count)
        return loaded.plays

    def _is_a_play(self, text: str) -> bool:
        """Whether the text is an index in words, such as `16 v 10 stand at 0`, and no file."""
        is_file = self.folder is not None and os.path.exists(self.folder / text)
        return not is_file and bool(re.search(r"(?i)(\w ?vs?\.? ?\w+|insurance)\W.*\d\D?$", text))

    def _ramp(self, source: Any) -> Ramp:
        if isinstance(source, str) and "\n" in source.strip():
            return parse_ramp(_encoded(source), "ramp")
        if self.folder is not None and isinstance(source, str | os.PathLike):
            path = self.folder / source
            if os.path.isfile(path) or re.fullmatch(r"\.[a-zA-Z]+", path.suffix):
                return parse_ramp(read_bytes(path, MAX_BYTES), str(path))
        return Ramp.of(source)

    def _is_content(self, text: str) -> bool:
        return self.folder is None or "\n" in text

    def _path(self, source: object, kind: str, names: Iterable[str]) -> Path:
        if self.folder is not None and isinstance(source, str | os.PathLike) and os.fspath(source):
            path = self.folder / source
            if path.suffix or os.path.exists(path):
                return path
        raise UpcardError(
            f"{quote(source)} is neither a file nor the name of a {kind}. "
            f"Did you mean '{nearest(str(source), names)}'?"
        )


def _table_change(value: object) -> int:
    what = "The rounds lost in a table change"
    if not 0 <= (rounds := whole_number(value, what)) <= MAX_TABLE_CHANGE:
        raise UpcardError(f"{what} must lie between 0 and {MAX_TABLE_CHANGE:,}, not {rounds}.")
    return rounds


def _side_count(word: object) -> SideCount | None:
    plain = str(word).strip().lower()
    if plain not in ("ace", "aces", "a", "none"):
        raise UpcardError(f"{quote(word)} is not a side count that upcard keeps. Give ace or none.")
    return None if plain == "none" else SideCount.ACE


def _cover(value: object, way: str, effect: str) -> float | None:
    if (plain := str(value).strip().lower()) == "none":
        return None
    what = f"The limit on a bet's {way}"
    example = f"It is a factor: with 2, a bet at most {effect}."
    return float(number_within(plain.removesuffix("x"), what, 1, MAX_UNITS, example))


def _deck_error(value: object) -> float:
    what, example = "The error in judging decks", "It is in decks, such as 0.5."
    return float(number_within(value, what, 0, MAX_DECK_ERROR, example))


def _with_unit(ramp: Ramp, unit: int) -> Ramp:
    if ramp.unit not in (None, unit):
        raise UpcardError(
            f"The unit is {unit:,} chips, but the ramp's bets make it {ramp.unit:,}. Keep one."
        )
    return replace(ramp, unit=unit)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
