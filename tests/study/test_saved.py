"""The routes of saved games and charts: nothing that a player saved is lost."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.study.calls import a_plan, ask, new_player, published_chart, refused
from upcard.store import saved
from upcard.store.database import Database
from upcard.store.players import new_online_player
from upcard.web.study.plans import PlanBody

CLASSIC = published_chart("classic-6d")
UPS = list(CLASSIC["hard 16"])


def save(player, name, decks, **more):
    return ask(player, "saved/game", {"name": name, "content": {"decks": decks}, **more})


def decks_by_name(player):
    games = player.ok("GET", "/api/study/saved")["games"]
    return {game["name"]: game["options"]["decks"] for game in games}


def test_what_is_saved_is_the_players_alone_and_outlives_the_server(own_casino, tmp_path):
    casino = own_casino(tmp_path / "data")
    ann, bob = new_player(casino), new_player(casino)
    assert "2D" in save(ann, "<b>Ann's</b> 🂡", 2)["games"][0]["description"]
    assert decks_by_name(bob) == {}
    assert refused(bob, "saved/game/delete", {"name": "<b>Ann's</b> 🂡"})[0] == 400
    assert casino.lobby.send("GET", "/api/study/saved").status == 401
    ann.port = own_casino(tmp_path / "data").live.port
    assert decks_by_name(ann) == {"<b>Ann's</b> 🂡": 2}


def test_a_name_that_is_taken_gains_a_number_and_a_repeat_saves_nothing(casino):
    ann = new_player(casino)
    names = [save(ann, "Mine", decks)["name"] for decks in (1, 2, 2, 1)]
    assert names == ["Mine", "Mine (2)", "Mine (2)", "Mine"]
    assert decks_by_name(ann) == {"Mine": 1, "Mine (2)": 2}
    assert [len(save(ann, "x" * 32, decks)["name"]) for decks in (1, 2)] == [32, 32]


def test_what_is_replaced_or_deleted_can_be_restored(casino):
    ann = new_player(casino)
    save(ann, "Mine", 1)
    assert save(ann, "Mine", 2, replace=True)["deleted"] == {
        "game": ["Mine"],
        "chart": [],
        "plan": [],
    }
    second = ask(ann, "saved/game/delete", {"name": "Mine"})["name"]
    assert decks_by_name(ann) == {}
    for name in (second, "Mine"):
        ask(ann, "saved/game/restore", {"name": name})
    assert decks_by_name(ann) == {"Mine": 1, second: 2}
    assert "no longer there" in refused(ann, "saved/game/restore", {"name": "Mine"})[1]


def test_a_rename_never_overwrites(casino):
    ann = new_player(casino)
    save(ann, "A", 1)
    save(ann, "B", 2)
    assert "called 'B'" in refused(ann, "saved/game/rename", {"name": "A", "new_name": "B"})[1]
    ask(ann, "saved/game/rename", {"name": "A", "new_name": " C "})
    assert decks_by_name(ann) == {"B": 2, "C": 1}


def test_edits_made_at_once_by_two_servers_are_all_kept(database, database_url):
    ann, _ = new_online_player(database, "Ann")
    with Database.at_url(database_url) as other, ThreadPoolExecutor(5) as pool:
        servers = [saved.SavedItems(each, ann.id, "chart") for each in (database, other)]
        servers[0].add("Mine", CLASSIC)
        edits = [
            pool.submit(servers[place % 2].edit, "Mine", "hard 17", {up: "H"})
            for place, up in enumerate(UPS)
        ]
        assert {edit.result() for edit in edits} == {"Mine"}
    (chart,) = saved.items_of(database, ann.id)
    assert chart.content == CLASSIC | {"hard 17": dict.fromkeys(UPS, "H")}


def test_the_limits_refuse_a_new_item_and_drop_the_oldest_deleted(casino, monkeypatch):
    monkeypatch.setattr(saved, "MOST_SAVED", 2)
    monkeypatch.setattr(saved, "MOST_DELETED", 2)
    ann = new_player(casino)
    for name in "ABC":
        save(ann, name, 1)
        deleted = ask(ann, "saved/game/delete", {"name": name})["deleted"]
    assert deleted["game"] == ["C", "B"]
    save(ann, "D", 1)
    save(ann, "E", 1)
    assert "2 saved games" in refused(ann, "saved/game", {"name": "F", "content": {}})[1]
    assert "2 saved games" in refused(ann, "saved/game/restore", {"name": "B"})[1]
    assert save(ann, "E", 4, replace=True)["deleted"]["game"] == ["E", "C"]
    assert decks_by_name(ann) == {"D": 1, "E": 4}


CELL = {"name": "Mine", "row": "hard 9", "up": "2", "code": "S"}


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("game", {"name": " ", "content": {}}, "1 to 32"),
        ("game", {"name": "a\0", "content": {}}, "control characters"),
        ("game", {"name": "A", "content": {"decks": 9}}, "1 to 8"),
        ("game/delete", {"name": "a\0"}, "'name' is wrong"),
        ("deck/delete", {"name": "A"}, "'game', 'chart' or 'plan'"),
        ("chart", {"name": "A", "content": {}}, "no play for"),
        ("chart/edit", CELL | {"code": "P"}, "cannot hold 'P'"),
        ("chart/edit", CELL | {"code": "X"}, "not a play"),
        ("chart/edit", CELL | {"up": "11"}, "no such cell"),
        ("chart/edit", CELL | {"row": "doubled 16"}, "no such cell"),
        ("chart/edit", CELL | {"name": "Gone"}, "no longer there"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(casino, path, body, words):
    ann = new_player(casino)
    before = ask(ann, "saved/chart", {"name": "Mine", "content": CLASSIC})
    status, message = refused(ann, f"saved/{path}", body)
    assert (status, words in message) == (400, True), message
    assert ann.ok("GET", "/api/study/saved") == before | {"name": None}


def test_a_plan_is_saved_with_its_game_and_its_bets_in_chips(casino):
    ann, bob = new_player(casino), new_player(casino)
    plan = a_plan((0, 15, 1), (3, 25, 2), rules="2D H17", strategy={"side_count": "ace"})
    ask(ann, "saved/plan", {"name": "Reno", "content": plan})
    (saved,) = ann.ok("GET", "/api/study/saved")["plans"]
    assert saved["description"].startswith("Your bets are 15 to 25. The game is 2D")
    assert (saved["plan"]["rules"]["decks"], saved["plan"]["bankroll"]) == (2, 10_000)
    strategy = PlanBody.model_validate(saved["plan"]).strategy
    assert (str(strategy.ramp_in_chips()), strategy.side_count) == ("0:3,3:2x5", "ace")
    assert bob.ok("GET", "/api/study/saved")["plans"] == []
    assert ask(ann, "saved/plan/delete", {"name": "Reno"})["deleted"]["plan"] == ["Reno"]


def test_a_plan_that_cannot_be_played_is_not_saved(casino):
    ann = new_player(casino)
    status, why = refused(ann, "saved/plan", {"name": "Idle", "content": a_plan((0, 0, 1))})
    assert (status, why.startswith("The ramp never bets")) == (400, True)
    assert ann.ok("GET", "/api/study/saved")["plans"] == []
