"""What is skipped to save work gives the same tables as doing it all."""

import random
from functools import partial

import pytest

from tests.table.rigging import say
from upcard import Rules
from upcard.game.errors import IllegalAction
from upcard.store import players
from upcard.store.database import Database
from upcard.store.sharing import steps
from upcard.table import playing, seating
from upcard.table.table import Table


@pytest.mark.parametrize("options", [{}, {"decks": 1, "penetration": 0.95}])
def test_a_document_read_from_an_earlier_state_is_the_state_that_was_stored(options):
    luck = random.Random(1)
    with Database.in_memory() as database:
        table = Table.create(database, Rules(**options), "online")
        seated = [players.local_player(database, name) for name in ("Ann", "Bob", "Cy")]
        states = [table.apply(seating.sit, player).now.state for player in seated]
        texts = []
        for _ in range(80):
            asked = next(player for player in seated if table.now.you(player.id).prompt)
            verb = luck.choice(table.now.you(asked.id).prompt.can)
            update = say(table, asked, {"bet": "bet 5", "insure": "insure 1"}.get(verb, verb))
            for earlier in (None, states[-1], luck.choice(states)):
                assert table.parse(update.stored, earlier) == update.now.state
            states.append(update.now.state)
            texts.append(update.stored)
        # A later state is no place to go on from, and does not mislead.
        for text, state, later in zip(texts, states[3:], states[4:], strict=False):
            assert table.parse(text, later) == state


def test_rows_held_in_advance_follow_each_command_of_the_group(postgres_url):
    with Database.at_url(postgres_url) as database:
        ann, bob = (players.local_player(database, name) for name in ("Ann", "Bob"))
        tables = [Table.create(database, Rules(), "online") for _ in range(4)]
        for table in tables:
            for player in (ann, bob):
                table.apply(seating.sit, player)

        def bet(table, chips):
            prompt = table.now.you(ann.id).prompt.id
            return partial(table.apply, playing.answer, ann.id, prompt, f"bet {chips}")

        def undone():
            bet(tables[2], 100)()
            raise IllegalAction("No.")

        seat_a_bot = partial(tables[0].apply, seating.add_bot, ann.id)
        jobs = [bet(tables[0], 400), seat_a_bot, bet(tables[1], 400), undone, bet(tables[3], 200)]
        with database.group() as connection:
            steps.hold_free_tables(connection, [table.id for table in tables])
            steps.hold_players(connection, [ann.id, bob.id])
            first, second, third, refused, last = database.write_together(jobs)
        assert second.now.version == first.now.version + 1 == tables[0].refresh().version
        assert isinstance(refused, IllegalAction)
        assert [each.now.chips[ann.id] for each in (first, third, last)] == [60_000, 20_000, 0]
        assert tables[2].refresh().chips[ann.id] == 0
