"""The lobby, friends, the host, and a line or a server that fails."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.table.rigging import stacked
from tests.web.client import Client, eventually
from tests.web.live import live_server

MARKUP = "<img src=x onerror=alert(1)>&lt;"


def test_one_click_seats_a_newcomer_whose_chips_follow_to_a_table_of_their_own(casino, visit):
    ann = visit(casino.lobby)
    ann.page.goto("/")
    ann.press("Play now")
    ann.is_told("Place your bet")
    first = ann.page.url
    casino.stack(ann.table_id, "AS 9D KH 9C")
    ann.bet(100)
    ann.has("1,150")

    ann.page.goto("/")
    ann.reads("#bankroll", "Welcome back. You have 1,150 chips.")
    ann.reads(".price .figure", re.compile(r"0\.\d\d%"))
    ann.page.get_by_text("Change any rule").click()
    ann.page.get_by_label("Blackjack pays").select_option("6:5")
    ann.reads(".price .figure", re.compile(r"2\.\d\d%"))
    ann.press("Open the table")
    expect(ann.page.get_by_label("Link to this table")).to_have_value(re.compile(r"/t/\w+$"))
    assert ann.page.get_by_label("Link to this table").input_value() == ann.page.url != first
    expect(ann.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(ann.page.locator(".print")).to_contain_text("pays 6 to 5", ignore_case=True)
    ann.has("1,150")


def test_a_wrong_link_says_so(casino, visit):
    stray = visit(casino.lobby)
    stray.page.goto("/t/nothing")
    expect(stray.page.get_by_role("heading", name="This table is not open")).to_be_visible()
    stray.excuse("404")


def test_a_name_with_markup_stays_text_everywhere(casino, visit):
    [client] = casino.table(cards="TS TH 9D KS KH 9C", timer=300)
    odd = client.seat(MARKUP)
    ann = visit(client)
    client.say("bet 10")
    ann.is_told(f"Waiting for {MARKUP}")
    odd.say("bet 10")
    client.say("stand")
    odd.say("stand")
    for holder in (ann.seat(2), ann.page.get_by_role("log")):
        expect(holder).to_contain_text(MARKUP)
    for panel in ("Scores", "History", "Seats"):
        expect(ann.open(panel)).to_contain_text(MARKUP)
        expect(ann.page.locator("img[src=x]")).to_have_count(0)
        ann.press("Close")


def test_a_latecomer_watches_and_then_plays_the_next_round(casino, visit):
    [ann] = casino.table(cards="TS 9D KS 9C", timer=300)
    ann.say("bet 10")
    late = visit(ann.spectator(), PHONE)
    late.is_told("You are watching")
    late.sees("dealer", "9D ??")
    late.sit("Cy")
    late.is_told("You play next round")
    ann.say("stand")
    late.is_told("Place your bet")
    expect(late.page).to_have_title(re.compile("^Your turn"))


def test_the_host_adds_bots_sets_the_timer_pauses_and_removes_a_player(casino, visit):
    host, guest = casino.table("Ann Bob")
    ann, bob = visit(host), visit(guest)
    expect(bob.open("Seats")).not_to_contain_text("As the host")
    bob.press("Close")
    seats = ann.open("Seats")
    seats.get_by_label("Time to answer").select_option("120")
    seats.get_by_role("switch", name="Allow hints").uncheck()
    expect(bob.button("Hint")).to_be_hidden()
    seats.get_by_role("switch", name="Pause").check()
    bob.reads(".banner p", "Paused")
    assert host.view()["settings"] == {"timer": 120, "hints": False, "paused": True, "chat": True}
    ann.press("Remove", "Yes, remove")
    bob.is_told("The host removed you. You can watch.")
    ann.press("Fill with bots")
    expect(bob.page.locator(".seat[role=group]")).to_have_count(7)


def test_the_timer_stands_for_one_who_walks_away_who_is_paid_and_told(casino, visit):
    ann, away = casino.table("Ann Bob", cards="TS TH 9D KS KH 9C", timer=300)
    bob = visit(away)
    ann.say("bet 10")
    expect(bob.page.get_by_role("timer")).to_have_text(re.compile(r"^[23]\d\d$"))
    bob.bet(10)
    bob.is_told("Ann’s turn")
    bob.open("Scores")
    ann.say("stand")
    bob.is_warned("It is your turn.")
    ann.ok("PATCH", "settings", {"timer": 5})
    bob.reads(".advice p", "Your time ran out. You stood.")
    bob.has("1,010")
    away.ok("DELETE", "seats")
    bob.is_told("Your seat was freed. Your chips are kept.")


def test_presses_during_lag_are_one_answer_and_a_second_tab_follows(casino, visit):
    [client] = casino.table(cards="2S 9D 3S 9C 4S 5S")
    held = []
    ann = visit(client, rig=lambda ann: ann.page.route("**/answers", lambda it: held.append(it)))
    tab = ann.context.new_page()
    tab.goto(ann.page.url)
    ann.press("Bet 5", "Bet 5")
    eventually(lambda: ann.page.title() and held)
    # The server takes the bet but its reply is lost, so the page sends it again.
    held[0].fetch()
    held[0].abort()
    eventually(lambda: ann.page.title() and len(held) == 2)
    held[1].continue_()
    ann.button("Hit").dblclick()
    eventually(lambda: ann.page.title() and len(held) == 3)
    held[2].continue_()
    ann.sees(1, "2S 3S 4S")
    expect(tab.locator(".seat[data-mine] .card")).to_have_count(3)
    ann.has("995")
    assert [route.request.post_data_json["do"] for route in held] == ["bet 5", "bet 5", "hit"]
    ann.excuse("ERR_FAILED")


def test_a_dropped_connection_returns_to_the_hand_as_it_now_stands(casino, visit):
    [client] = casino.table(cards="2S 9D 3S 9C 4S")
    lines = []

    def tap(player):
        def connect(line):
            lines.append(line)
            if len(lines) == 1:
                line.connect_to_server()

        player.context.route_web_socket("**/socket", connect)

    ann = visit(client, rig=tap)
    ann.bet(10)
    ann.sees(1, "2S 3S")
    lines[0].close()
    ann.is_told("Reconnecting…")
    client.say("hit")
    lines.clear()
    ann.sees(1, "2S 3S 4S")
    ann.is_told("Your turn")


def test_a_page_that_never_gets_its_socket_says_so(casino, visit):
    def block(player):
        player.context.add_init_script(
            "WebSocket = class extends WebSocket { constructor(url) { super(url + '-not'); } }"
        )

    client = Client(casino.live.port)
    ann = visit(client, rig=block)
    ann.page.goto(f"{casino.live.url}/t/{client.new_table().table}")
    expect(ann.page.get_by_role("alert")).to_contain_text("passes WebSockets")
    ann.page.goto("about:blank")
    ann.excuse("WebSocket")


def test_the_page_outlives_a_restart_of_the_server(visit, tmp_path):
    shoes = stacked("TS 9D 6S 9C 4S")
    with live_server(tmp_path, shoes=shoes) as live:
        ann = visit(Client(live.port).new_table().seat("Ann"))
        ann.bet(10)
        ann.sees(1, "TS 6S")
    ann.is_told("Reconnecting…")
    with live_server(tmp_path, port=live.port, shoes=shoes):
        ann.is_told("Your turn")
        ann.press("Hit")
        ann.sees(1, "TS 6S 4S")
        ann.press("Stand")
        ann.has("1,010")
        ann.page.close()
    ann.excuse("WebSocket")
