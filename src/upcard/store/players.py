"""Players and their bankrolls. A terminal knows a player by name, and a browser by token."""

import hashlib
import re
import secrets
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from upcard.game.money import CHIP, Cents
from upcard.store.database import Database
from upcard.store.errors import NoSuchPlayer
from upcard.store.names import clean_name, name_key
from upcard.store.prepared import Prepared, held_by
from upcard.store.schema import players, tokens
from upcard.store.sharing import notices

BANKROLL: Cents = 1000 * CHIP
MAX_TOKENS = 100
"""For each player. One more takes the place of the oldest."""

_PLAYER = (players.c.id, players.c.name, players.c.chips)
_SET_CHIPS = Prepared(update(players).where(players.c.id == bindparam("player")))


class StoredPlayer(NamedTuple):
    """A player as last read. `chips` does not count what is staked."""

    id: str
    name: str
    chips: Cents


def local_player(database: Database, name: str) -> StoredPlayer:
    """The terminal's player of this name, in any letter case. A new name gets a bankroll."""
    key = name_key(name)
    same_name = players.c.local_key == key
    # A stored name is welcome under older rules, but a driver cannot even look for these.
    if re.search("[\0\ud800-\udfff]", key):
        clean_name(name)
    with database.writing() as connection:
        if not _find(connection, same_name):
            # On PostgreSQL, another process may add the same name first.
            with suppress(IntegrityError), connection.begin_nested():
                _add(connection, clean_name(name), local_key=key)
        return _find(connection, same_name)[0]


def new_online_player(database: Database, name: str) -> tuple[StoredPlayer, str]:
    """A new player, and the token that stands for them. Only its hash is stored."""
    name = clean_name(name)
    with database.writing() as connection:
        player = _add(connection, name)
        return player, _add_token(connection, player.id)


def player_with_token(database: Database, token: str) -> StoredPlayer | None:
    return players_with_tokens(database, [token]).get(token)


def players_with_tokens(database: Database, given: Sequence[str]) -> dict[str, StoredPlayer]:
    """The player of each token that is known, in the order given."""
    hashes = {hash_secret(token): token for token in given}
    query = select(tokens.c.hash, *_PLAYER).join(players).where(tokens.c.hash.in_(hashes))
    with database.reading() as connection:
        found = {row.hash: StoredPlayer(*row[1:]) for row in connection.execute(query)}
    return {token: found[hashed] for hashed, token in hashes.items() if hashed in found}


def new_key(database: Database, player_id: str) -> str:
    """A secret that gets new tokens for the player. It replaces their older key."""
    key = secrets.token_hex(16)
    with database.writing() as connection:
        _update(connection, player_id, key_hash=hash_secret(key))
    return key


def token_for_key(database: Database, key: str) -> tuple[StoredPlayer, str] | None:
    """The key's player, and one more token for them; None if it is nobody's key."""
    with database.writing() as connection:
        found = _find(connection, players.c.key_hash == hash_secret(key.strip().lower()))
        if not found:
            return None
        notices.note_players(connection, [found[0].id])  # Their oldest token may give way.
        return found[0], _add_token(connection, found[0].id)


def has_key(connection: Connection, player_id: str) -> bool:
    return connection.scalar(select(players.c.key_hash).filter_by(id=player_id)) is not None


def player_with_id(connection: Connection, player_id: str) -> StoredPlayer:
    if found := _find(connection, players.c.id == player_id):
        return found[0]
    raise NoSuchPlayer


def local_players(database: Database) -> list[StoredPlayer]:
    """Everyone who has played in the terminal, earliest first."""
    with database.reading() as connection:
        return _find(connection, players.c.local_key.is_not(None))


def online_players(database: Database) -> list[StoredPlayer]:
    """Everyone who has played in a browser, earliest first. Their names may repeat."""
    with database.reading() as connection:
        return _find(connection, players.c.local_key.is_(None))


def named(among: Sequence[StoredPlayer], name: str) -> list[StoredPlayer]:
    """Those who go by a name, in any letter case."""
    return [player for player in among if name_key(player.name) == name_key(name)]


def rename(database: Database, player: StoredPlayer, name: str) -> StoredPlayer:
    """Change an online player's name."""
    name = clean_name(name)
    with database.writing() as connection:
        _update(connection, player.id, name=name)
        notices.note_players(connection, [player.id])
    return player._replace(name=name)


def chips_of(
    connection: Connection, ids: Collection[str], *, hold: bool = False
) -> dict[str, Cents]:
    """Bankrolls by player. With `hold`, nobody else can change them until the commit."""
    known = held_by(connection).chips if hold else {}
    if all(player in known for player in ids):
        return {player: known[player] for player in ids}
    names, query = _chips_query(len(ids), hold)
    return dict(query.run(connection, **dict(zip(names, ids, strict=True))))


def set_chips(connection: Connection, chips: dict[str, Cents]) -> None:
    """Write bankrolls that were read with `hold`."""
    known = held_by(connection).chips
    for player, left in chips.items():
        _SET_CHIPS.run(connection, player=player, chips=left)
        if player in known:
            known[player] = left


def hash_secret(secret: str) -> str:
    # A token is 256 random bits and a key 128, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@lru_cache(maxsize=256)
def _chips_query(count: int, hold: bool) -> tuple[list[str], Prepared]:
    """The query for so many players' bankrolls, and the names under which it takes their ids."""
    names = [f"id{place}" for place in range(count)]
    wanted = players.c.id.in_([bindparam(name) for name in names])
    query = select(players.c.id, players.c.chips).where(wanted).order_by(players.c.id)
    # A full lock would also hold up every new row that refers to the player, and could deadlock.
    return names, Prepared(query.with_for_update(key_share=True) if hold else query)


def _find(connection: Connection, which: ColumnElement[bool]) -> list[StoredPlayer]:
    query = select(*_PLAYER).where(which).order_by(players.c.created_at)
    return [StoredPlayer(*row) for row in connection.execute(query)]


def _add(connection: Connection, name: str, local_key: str | None = None) -> StoredPlayer:
    player = StoredPlayer(secrets.token_hex(8), name, BANKROLL)
    row = {**player._asdict(), "local_key": local_key, "created_at": time.time()}
    connection.execute(insert(players), row)
    return player


def _update(connection: Connection, player_id: str, **columns: str) -> None:
    if not connection.execute(update(players).filter_by(id=player_id).values(**columns)).rowcount:
        raise NoSuchPlayer


def _add_token(connection: Connection, player_id: str) -> str:
    newest = select(tokens.c.hash).filter_by(player_id=player_id)
    surplus = newest.order_by(tokens.c.created_at.desc()).offset(MAX_TOKENS - 1)
    connection.execute(delete(tokens).where(tokens.c.hash.in_(surplus)))
    token = secrets.token_urlsafe(32)
    row = {"hash": hash_secret(token), "player_id": player_id, "created_at": time.time()}
    connection.execute(insert(tokens), row)
    return token
