"""Challenges and players' attempts at them, and what servers on one PostgreSQL share."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_challenges()
    _add_what_servers_share()


def _add_challenges() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("day", sa.Text, unique=True),
        sa.Column("rounds", sa.BigInteger, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("challenge_id", sa.Text, sa.ForeignKey("challenges.id"), primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True, index=True),
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), nullable=False, unique=True),
        sa.Column("begun_at", sa.Double, nullable=False),
        sa.Column("result", sa.Text),
    )


def _add_what_servers_share() -> None:
    op.create_table(
        "timers",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("wait", sa.Text, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "steps",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("version", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("chips", sa.Text, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text),
        sa.Column("prompt", sa.BigInteger),
        sa.Column("answer", sa.Text),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("heard_at", sa.Double, nullable=False),
    )
    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        for name in ("steps", "presence", "pulse"):
            op.execute(f"ALTER TABLE {name} SET UNLOGGED")
        # A step is deleted within minutes, so it is not worth compressing.
        op.execute("ALTER TABLE steps SET (toast_tuple_target = 8160)")
