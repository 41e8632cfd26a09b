"""Players' names at a table: keeping them current, and telling like ones apart."""

import itertools
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import Connection

from upcard.store import tables
from upcard.table.record import Who
from upcard.table.state import TableState


def refreshed(connection: Connection, state: TableState) -> TableState:
    """The state with everyone's name as it is now. It may have changed since it was stored."""
    return with_names(state, tables.names_of(connection, [who.id for who in state.arrivals]))


def with_names(state: TableState, names: Mapping[str, str]) -> TableState:
    """The state with these names, by id. It is the same object if nothing changes."""
    for who in state.arrivals:
        if (name := names.get(who.id, who.name)) != who.name:
            state = renamed(state, who._replace(name=name))
    return state


def renamed(state: TableState, new: Who) -> TableState:
    """The state with one person's new name. It is the same object if nothing changes."""
    if new in state.arrivals or not state.knows(new.id):
        return state

    def current(who: Who) -> Who:
        return new if who.id == new.id else who

    arrivals = tuple(map(current, state.arrivals))
    others = [who for who in arrivals if who != new]
    if any(_look_of(who.name) == _look_of(new.name) for who in others):
        arrivals = (*others, new)  # So that whoever had the name first keeps it unnumbered.
    return replace(
        state,
        arrivals=arrivals,
        occupants=tuple(each._replace(who=current(each.who)) for each in state.occupants),
        scores=tuple(score._replace(who=current(score.who)) for score in state.scores),
        dealt=state.dealt and state.dealt._replace(who=tuple(map(current, state.dealt.who))),
    )


def labels(state: TableState) -> dict[str, str]:
    """By id, a numbered name such as "Bob 2" for each player who is not the first with a name."""
    seated = [occupant.who for occupant in state.occupants]
    scored = [score.who for score in state.scores]
    return numbered({who.id: who.name for who in (*state.arrivals, *seated, *scored)})


def numbered(everyone: Mapping[str, str]) -> dict[str, str]:
    """The same for any players' names by id, the earliest player first."""
    taken = set(map(_look_of, everyone.values()))
    if len(taken) == len(everyone):
        return {}
    numbers, given = dict[str, Iterator[int]](), {}
    for player, name in everyone.items():
        if (look := _look_of(name)) in numbers:
            choices = (f"{name} {number}" for number in numbers[look])
            given[player] = next(label for label in choices if _look_of(label) not in taken)
            taken.add(_look_of(given[player]))
        else:
            numbers[look] = itertools.count(2)
    return given


@lru_cache(maxsize=4096)
def _look_of(name: str) -> str:
    """A name without what the eye misses: letter case, extra spaces and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(char for char in plain if char.isprintable()).split())
