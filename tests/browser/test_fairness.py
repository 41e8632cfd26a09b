"""The page's own check of each shoe, and what it says of losing runs."""

import hashlib
import hmac
import itertools
import json
import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import DATA, ROOT
from tests.web.client import Client, play_until
from tests.web.live import live_server
from upcard import simulate
from upcard.table import seating

# One round a shoe.
GAME = "online"
PLAIN_HTTP = """
delete Crypto.prototype.subtle;
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;"""


def play_out_shoe(player, client):
    expect(player.open("Fairness")).to_contain_text("Your seed is in it.")
    play_until(lambda view: view["shoe"]["number"] > 1, [client], random.Random(1))


def call(player, module, function, calls):
    """What one of the page's functions returns for each list of arguments."""
    return player.page.evaluate(
        """async ([module, name, calls]) => {
          const found = (await import(`/static/fair/${module}.js`))[name];
          return calls.map((each) => found(...each));
        }""",
        [module, function, calls],
    )


def test_an_honest_shoe_passes_over_plain_http_and_its_record_downloads(casino, visit):
    [client] = casino.table(rules={"preset": GAME, "pack": "spanish"})
    ann = visit(client, rig=lambda player: player.context.add_init_script(PLAIN_HTTP))
    assert (
        ann.page.evaluate("[crypto.subtle, crypto.randomUUID, navigator.clipboard]") == [None] * 3
    )
    play_out_shoe(ann, client)
    shoe = ann.sheet.get_by_role("listitem").filter(has_text="Shoe 1: verified")
    with ann.page.expect_download() as download:
        shoe.get_by_role("link", name="Download its record").click()
    record = json.loads(download.value.path().read_text())
    expect(shoe).to_contain_text(f"The {len(record['rounds'][0]['cards'])} cards that you saw")
    expect(shoe).to_contain_text("the record has the 1 bet that you saw")
    expect(shoe).to_contain_text(record["player_seeds"][0])
    ann.press("Close")
    expect(ann.page.locator(".seal")).to_have_text(": verified")
    ann.open("Invite")
    ann.press("Copy the link")
    expect(ann.sheet.get_by_role("status")).to_have_text("Copied.")


def test_a_dealer_who_stacks_the_shoe_is_caught_and_a_reload_does_not_clear_it(casino, visit):
    [client] = casino.table(cards="TS AD 9H KC", rules=GAME)
    ann = visit(client)
    play_out_shoe(ann, client)
    ann.is_warned("Shoe 1 failed its check. Round 1 was not dealt in the shuffle's order.")
    ann.page.reload()
    expect(ann.page.locator(".seal")).to_have_text(": a shoe failed")
    expect(ann.open("Fairness")).to_contain_text("Shoe 1: FAILED")


def test_a_card_that_the_socket_lost_puts_no_later_card_in_its_place(casino, visit):
    def tap(line):
        line.connect_to_server().on_message(lambda push: lost in push or line.send(push))

    [client] = casino.table(cards="2S 9D 3S 9C 4S 5S")
    lost = '"card":"4S"'
    ann = visit(client, rig=lambda player: player.context.route_web_socket("**/socket", tap))
    ann.bet(10)
    for cards in ("2S 3S 4S", "2S 3S 4S 5S"):
        ann.press("Hit")
        ann.sees(1, cards)
    notes = json.loads(ann.page.evaluate(f"localStorage['upcard.shoes.{client.table}']"))
    assert notes["1"]["rounds"]["1"]["dealt"] == ["2S", "9D", "3S", None]


def test_an_altered_record_fails_over_plain_http(casino, visit):
    def alter(route):
        record = route.fetch().json()
        route.fulfill(json={**record, "seed": record["seed"][::-1]})

    def prepare(player):
        player.context.add_init_script(PLAIN_HTTP)
        player.context.route("**/shoes/1", alter)

    [client] = casino.table(rules=GAME)
    ann = visit(client, rig=prepare)
    play_out_shoe(ann, client)
    ann.is_warned("The revealed seed does not match the commitment")


def test_a_record_with_a_bet_and_its_payout_both_multiplied_fails(casino, visit):
    def alter(route):
        record = route.fetch().json()
        seat = record["rounds"][0]["seats"][0]
        seat.update(bet=10 * seat["bet"], net=10 * seat["net"])
        route.fulfill(json=record)

    [client] = casino.table(rules=GAME)
    ann = visit(client, rig=lambda player: player.context.route("**/shoes/1", alter))
    play_out_shoe(ann, client)
    ann.is_warned("The record has another bet for seat 1 in round 1 than this browser saw.")


def test_a_shoe_sealed_by_the_first_release_passes_and_a_latecomer_finds_earlier_ones(
    visit, tmp_path
):
    release = DATA / "released" / "0.1.0"
    shutil.copy(release / "upcard.sqlite", tmp_path)
    then = json.loads((release / "table.json").read_text(encoding="utf-8"))
    with live_server(tmp_path) as live:
        client = Client(live.port, then["view"]["id"], then["token"])
        client.say("stand")
        di = visit(client)
        shoes = di.open("Fairness").get_by_role("listitem")
        shoes.filter(has_text="Shoe 1: not watched").get_by_role("button").click()
        expect(di.sheet).to_contain_text("Its cards follow from its seeds.")
        # The other player's token was not kept, so the table is told that they have left.
        room = next(iter(live.services.rooms))
        room.table.apply(seating.leave, then["view"]["seats"][0]["player"])
        client.ok("PATCH", "/api/me", {"name": "Diana"})
        play_until(lambda view: view["shoe"]["number"] > 2, [client], random.Random(1))
        expect(shoes.filter(has_text="Shoe 2")).to_contain_text("Shoe 2: verified")
        di.page.close()


def shoe_that_ran_out(casino):
    """The commitment shown, and the record. Many a shoe lasts, so this may take a few."""
    while True:
        players = casino.table("A B C D E F G", rules={"decks": 1, "penetration": 0.9}, timer=300)
        commitment = players[0].view()["shoe"]["commitment"]
        players[0].ok("POST", "seeds", {"commitment": commitment, "seed": "mine"})
        play_until(lambda view: view["shoe"]["number"] > 1, players, random.Random(2))
        record = players[0].ok("GET", "shoes/1")
        if sum(len(each["cards"]) for each in record["rounds"]) > 51:
            return commitment, record


def test_any_one_change_to_a_record_or_to_what_was_seen_fails(casino, visit):
    commitment, record = shoe_that_ran_out(casino)
    seen = {r["number"]: {"position": r["position"], "dealt": r["cards"]} for r in record["rounds"]}
    for each in record["rounds"]:
        facts = ("player", "name", "bet", "side_bets", "net")
        seats = {seat["seat"]: {key: seat[key] for key in facts} for seat in each["seats"]}
        seen[each["number"]]["seats"] = seats
    honest = [record, {"commitment": commitment, "seeds": ["mine"], "rounds": seen}]

    def changed(change):
        case = json.loads(json.dumps(honest))
        change(*case)
        return case

    def swap(cards, at):
        cards[at] = "2S" if cards[at] == "AS" else "AS"

    def first_seat(**facts):
        return changed(lambda record, _: record["rounds"][0]["seats"][0].update(facts))

    cases = [
        honest,
        changed(lambda record, _: record.update(seed="0" * 64)),
        changed(lambda record, _: record.update(player_seeds=[])),
        changed(lambda record, _: record["player_seeds"].append("the host's")),
        changed(lambda record, _: record["rounds"].pop(0)),
        changed(lambda record, _: record["rounds"].pop()),
        changed(lambda record, _: swap(record["rounds"][-1]["cards"], -1)),
        changed(lambda _, notes: swap(notes["rounds"]["1"]["dealt"], 0)),
        changed(lambda _, notes: notes["rounds"]["1"].update(shown=["AS", "AS"])),
        first_seat(name="B"),
        first_seat(player=record["rounds"][0]["seats"][1]["player"]),
        first_seat(side_bets={"21+3": 5}),
        first_seat(net=12345),
        changed(lambda record, _: record["rounds"][0]["seats"].pop()),
        changed(lambda _, notes: notes["rounds"]["1"]["seats"].pop("7")),
    ]
    options = json.loads(record["terms"])
    calls = [[*case, options] for case in cases] + [[*honest, {**options, "burn": 2}]]
    calls.append([*honest, {**options, "newer": True}, {"newer": False}])
    ann = visit(casino.lobby)
    first, *others = call(ann, "check", "checkShoe", calls)
    assert first == {"fault": None, "cards": sum(len(r["cards"]) for r in record["rounds"])}
    assert all(verdict["fault"] for verdict in others), others


def test_the_pages_hashes_agree_with_pythons(casino, visit):
    ann = visit(casino.lobby)
    texts = [random.Random(n).randbytes(n) for n in [*range(130), 1000]]
    found = ann.page.evaluate(
        """async (texts) => {
          const { hex, hmac, sha256 } = await import("/static/fair/sha256.js");
          const bytes = texts.map((text) => Uint8Array.from(text));
          return bytes.map((text) => [hex(sha256(text)), hex(hmac(text, bytes[70]))]);
        }""",
        [list(text) for text in texts],
    )
    assert found == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(text, texts[70], "sha256").hex()]
        for text in texts
    ]


def test_a_losing_run_is_met_with_its_odds_and_the_check(casino, visit):
    [client] = casino.table(cards="TS TD 7S KD " * 5)
    ann = visit(client)
    for _ in range(5):
        client.say("bet 5", "stand")
    ann.press("5 losses in a row. How likely is that?")
    # 0.48 to the fifth power.
    expect(ann.sheet).to_contain_text(re.compile(r"5 rounds here you lost 5 in a row.*to 2\.5% of"))
    expect(ann.sheet).to_contain_text("Shoe 1: in play")

    every_way = ["".join(way) for way in itertools.product("LW", repeat=10)]
    counted = sum(0.48 ** w.count("L") * 0.52 ** w.count("W") for w in every_way if "LLL" in w)
    assert call(ann, "runs", "chanceOfRun", [[3, 10]]) == [pytest.approx(counted)]


def test_the_share_of_rounds_lost_that_the_page_quotes_is_the_engines():
    lost = simulate(rounds=1e6, seed=1).frequencies["losses"]
    source = (ROOT / "src/upcard/web/static/fair/runs.js").read_text(encoding="utf-8")
    quoted = float(re.search(r"LOSS_CHANCE = ([\d.]+)", source)[1])
    assert round(lost, 2) == quoted
