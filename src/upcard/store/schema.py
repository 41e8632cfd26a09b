"""The tables of the database. A change here needs a migration; a test compares the two.

Money is in hundredths of a chip, and times are seconds since 1970 in UTC.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

REVISIONS = ("0001", "0002", "0003")
"""Every format that this version can open, oldest first."""

metadata = MetaData()
# SQLite numbers rows by itself only in a column declared INTEGER.
_ROW_ID = BigInteger().with_variant(Integer, "sqlite")

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("local_key", Text, unique=True),
    Column("key_hash", Text, unique=True),
    Column("chips", BigInteger, CheckConstraint("chips >= 0"), nullable=False),
    Column("created_at", Double, nullable=False),
)

# A player has one token for each browser or program that plays as them.
tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("created_at", Double, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    # The ids of the players with chips on this table, so that their hands can be found.
    Column("stakeholders", Text, nullable=False, index=True),
    Column("changed_at", Double, nullable=False),
)

# Everyone who has made a table or sat at it. `joined_at` is the last time that they did.
table_players = Table(
    "table_players",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("player_id", ForeignKey("players.id"), primary_key=True, index=True),
    Column("joined_at", Double, nullable=False),
)

messages = Table(
    "messages",
    metadata,
    Column("id", _ROW_ID, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("messages_by_table", "table_id", "id"),
    sqlite_autoincrement=True,  # The id of a deleted message is never used again.
)

answers = Table(
    "answers",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("prompt", BigInteger, primary_key=True, autoincrement=False),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("answer", Text, nullable=False),
    sqlite_with_rowid=False,
)

retired_shoes = Table(
    "retired_shoes",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("record", Text, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", _ROW_ID, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    Column("shoe", BigInteger, nullable=False),
    Column("number", BigInteger, nullable=False),
    Column("record", Text, nullable=False),
    Index("rounds_by_shoe", "table_id", "shoe", "number", unique=True),
)

# One line for each round that a player played, and for each fresh bankroll (no round).
ledger = Table(
    "ledger",
    metadata,
    Column("id", _ROW_ID, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("round_id", ForeignKey("rounds.id")),
    Column("at", Double, nullable=False),
    Column("bet", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("chips", BigInteger, nullable=False),
    Index("ledger_by_player", "player_id", "id"),
)

drill_answers = Table(
    "drill_answers",
    metadata,
    Column("id", _ROW_ID, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("at", Double, nullable=False),
    Column("drill", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("cost", Double, nullable=False),
    Index("drill_answers_by_player", "player_id", "id"),
)

# A player's named games and charts.
saved_items = Table(
    "saved_items",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("document", Text, nullable=False),
    Column("saved_at", Double, nullable=False),
)

# `day` is set, as 2031-12-25, for a day's challenge. The document holds the secret of the deals.
challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("day", Text, unique=True),
    Column("rounds", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

# A player's one try at a challenge. `result` is null until its rounds have all been scored.
attempts = Table(
    "attempts",
    metadata,
    Column("challenge_id", ForeignKey("challenges.id"), primary_key=True),
    Column("player_id", ForeignKey("players.id"), primary_key=True, index=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False, unique=True),
    Column("begun_at", Double, nullable=False),
    Column("result", Text),
)

# The rest is written only on PostgreSQL, by servers that share it. Its times are the database's.

# The wait that is being timed at a table, so that any server can end it.
timers = Table(
    "timers",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("wait", Text, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("ends_at", Double, nullable=False, index=True),
)

# The next three are unlogged: they cost no wait for the disk, and a crash empties them.

# Each change to a table in the last minute: the state and chips before it, and its events.
steps = Table(
    "steps",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("version", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("chips", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("player_id", Text),
    Column("prompt", BigInteger),
    Column("answer", Text),
    Column("at", Double, nullable=False, index=True),
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("heard_at", Double, nullable=False),
)

# One row: when any server last could take answers, and since when one always could.
pulse = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("since", Double, nullable=False),
)
