"""Forgetting a player, and pruning what is old and holds nothing."""

import json
import time

import pytest
from sqlalchemy import insert, text, update

from tests.store.released import fill_as_release_1, rows_of
from tests.web.client import Client, eventually
from tests.web.live import live_server
from upcard.store import schema
from upcard.store.database import Database

TWO_HANDS = "TS TD TH 9D 7S 8C"
TIMES = {"players": "created_at", "tables": "changed_at", "table_players": "joined_at"}


def id_of(player):
    return player.ok("GET", "/api/me")["id"]


def newcomer(lobby, name):
    return Client(lobby.port, token=lobby.ok("POST", "/api/players", {"name": name})["token"])


def give(database, player_id, what):
    drill = {"at": 0, "drill": "basic", "item": "", "correct": True, "seconds": 1, "cost": 0}
    item = {"kind": "game", "name": "Mine", "document": "{}", "saved_at": 0}
    row = drill if what is schema.drill_answers else item
    with database.writing() as connection:
        connection.execute(insert(what), {"player_id": player_id, **row})


def age(url, days):
    with Database.at_url(url) as database, database.writing() as connection:
        for table, column in (*TIMES.items(), ("messages", "at")):
            connection.execute(text(f"UPDATE {table} SET {column} = {time.time() - days * 86400}"))


def test_a_forgotten_player_leaves_only_their_rounds(own_casino, database_url):
    casino = own_casino(database_url)
    ann, bob = casino.table("Ann Bob", TWO_HANDS, {"penetration": 0})
    ann_id, key = id_of(ann), ann.ok("POST", "/api/me/key")["key"]
    phone = Client(ann.port, token=casino.lobby.ok("POST", "/api/tokens", {"key": key})["token"])
    for player, do in ((ann, "bet 10"), (bob, "bet 10"), (ann, "stand"), (bob, "stand")):
        player.say(do)
    ann.ok("POST", "messages", {"text": "Goodbye"})
    ann.new_table()
    for what in (schema.drill_answers, schema.saved_items):
        give(casino.live.services.database, ann_id, what)
    records = [bob.ok("GET", path) for path in ("rounds", "shoes/1")]
    ledger = [line for line in rows_of(database_url)["ledger"] if line["player_id"] != ann_id]

    with ann.watching() as watch:
        assert ann.ok("DELETE", "/api/me") == {}
        watch.until(lambda view: view["you"] is None)

    assert [each.send("GET", "/api/me").status for each in (ann, phone)] == [401, 401]
    assert ann.send("DELETE", "/api/me").status == 401
    assert casino.lobby.send("POST", "/api/tokens", {"key": key}).status == 401
    assert [bob.ok("GET", path) for path in ("rounds", "shoes/1")] == records
    stored = rows_of(database_url)
    assert stored["ledger"] == ledger != []
    assert {name for name in stored if ann_id in repr(stored[name])} == {"rounds", "tables"}
    assert bob.view()["you"]["host"]
    assert bob.say("bet 10")["phase"] == "playing"


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(
    ("leaver", "answers"), [(0, 0), (0, 1), (0, 2), (1, 2), (0, 3), (1, 3)], ids=str
)
def test_a_round_ends_whenever_one_of_its_players_is_forgotten(casino, leaver, answers, restarted):
    players = casino.table("Ann Bob", TWO_HANDS)
    turns = [(0, "bet 10"), (1, "bet 10"), (0, "stand"), (1, "stand")]
    for turn, do in turns[:answers]:
        players[turn].say(do)
    stayer, rooms = players[1 - leaver], casino.live.services.rooms
    if restarted:
        rooms.drop(stayer.table)
    players[leaver].ok("DELETE", "/api/me")
    if restarted:
        rooms.drop(stayer.table)
    for turn, do in turns[answers:]:
        if turn != leaver:
            stayer.say(do)
    view = stayer.view()
    [played] = stayer.ok("GET", "rounds")["rounds"]
    [net] = [seat["net"] for seat in played["seats"] if seat["player"] == view["you"]["id"]]
    assert (view["phase"], view["you"]["chips"]) == ("betting", 1000 + net)
    assert [score["player"] for score in view["scores"]] == [view["you"]["id"]]


def test_a_damaged_table_does_not_keep_a_player_from_being_forgotten(own_casino):
    casino = own_casino()
    [ann] = casino.table()
    damaged, services = ann.new_table().table, casino.live.services
    with services.database.writing() as connection:
        connection.execute(update(schema.tables).filter_by(id=damaged).values(state="{"))
    assert ann.ok("DELETE", "/api/me") == {}
    assert (ann.send("GET", "/api/me").status, ann.spectator().view()["seats"]) == (401, [])


def test_pruning_takes_only_what_is_old_and_holds_nothing(
    upcard, own_casino, database_url, monkeypatch
):
    monkeypatch.setattr("upcard.store.deleting._BATCH", 2)
    casino = own_casino(database_url)
    played, watched, left = casino.table("Played Seated Left", "TS TH 9D 8C")
    left.ok("DELETE", "seats")
    watched.ok("POST", "sit-out", {"prompt": watched.prompt()["id"]})
    played.say("bet 10", "stand")
    staked, _ = casino.table("Staked Beside")
    staked.say("bet 10")
    [idle] = casino.table("Idle")
    idle.ok("POST", "messages", {"text": "Anyone?"})
    casino.lobby.new_table()
    newcomer(casino.lobby, "Nothing")
    newcomer(casino.lobby, "Key").ok("POST", "/api/me/key")
    for name, what in (("Drilled", schema.drill_answers), ("Saved", schema.saved_items)):
        give(casino.live.services.database, id_of(newcomer(casino.lobby, name)), what)

    def prune():
        return json.loads(upcard("prune", "--json", "--database", database_url).out)

    age(database_url, 29.9)
    assert prune() == {"tables": 0, "players": 0, "challenges": 0}
    age(database_url, 30.1)
    newcomer(casino.lobby, "Young")
    assert prune() == {"tables": 2, "players": 2, "challenges": 0}
    stored = rows_of(database_url)
    assert {row["id"] for row in stored["tables"]} == {played.table, staked.table}
    kept = {"Played", "Seated", "Left", "Staked", "Beside", "Key", "Drilled", "Saved", "Young"}
    assert {row["name"] for row in stored["players"]} == kept

    # The server still has them in memory.
    visitor = Client(idle.port, idle.table, played.token)
    assert visitor.send("POST", "seats").refusal == (404, "no-such-table")
    assert idle.spectator().send("GET", "").status == 404
    assert Client(idle.port, played.table, idle.token).send("POST", "seats").refusal == (
        401,
        "no-player",
    )
    for request in (("POST", "/api/tables"), ("POST", "/api/me/key"), ("GET", "/api/me")):
        assert idle.send(*request).refusal == (401, "no-player")
    assert played.say("bet 10")["you"]["chips"] == 1000


def test_the_server_prunes_and_spares_all_that_release_1_played(database_url, tmp_path):
    fill_as_release_1(database_url, tmp_path)
    with live_server(database_url) as server:
        table = Client(server.port).new_table()
    age(database_url, 31)
    before = rows_of(database_url)
    with live_server(database_url) as server:
        table.port = server.port
        eventually(lambda: table.send("GET", "").status == 404)
    before["tables"] = [row for row in before["tables"] if row["id"] != table.table]
    assert rows_of(database_url) == before
