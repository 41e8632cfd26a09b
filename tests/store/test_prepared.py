"""A prepared statement does what `Connection.execute` would, on both kinds of database."""

import pytest
from sqlalchemy import bindparam, exc, insert, select, text

from upcard.store.database import Database
from upcard.store.errors import Outage
from upcard.store.prepared import Prepared
from upcard.store.schema import players

ADD = Prepared(insert(players).values(created_at=0))
RICH = Prepared(
    select(players.c.name).where(players.c.chips > 5, players.c.id != bindparam("but")).limit(9)
)


def test_it_is_committed_with_its_constants_and_its_values(database):
    with database.writing() as connection:
        for name, chips in {"Ann": 6, "Bob": 5, "100% Cy :x": 7}.items():
            assert ADD.run(connection, id=name, name=name, chips=chips) == []
    with database.reading() as connection:
        assert RICH.run(connection, but="Ann") == [("100% Cy :x",)]


def test_its_error_is_sqlalchemys_and_shows_no_values(database):
    with database.reading() as connection:
        ADD.run(connection, id="a", name="secret", chips=1)
        with pytest.raises(exc.IntegrityError) as raised:
            ADD.run(connection, id="a", name="secret", chips=1)
    assert "secret" not in str(raised.value)


def test_a_lost_connection_is_an_outage_and_is_replaced(postgres_url):
    hang_up = Prepared(text("SELECT pg_terminate_backend(pg_backend_pid())"))
    with Database.at_url(postgres_url) as database:
        with pytest.raises(Outage), database.writing() as connection:
            hang_up.run(connection)
        database.check_writes()
