"""A browser never loses its player, and a key brings one to another browser."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.player import Player
from tests.web.client import Client
from tests.web.live import live_server


@pytest.fixture
def phone(browser):
    """Opens a new browser on a server's lobby."""
    with ExitStack() as stack:

        def open_browser(url, path="/"):
            player = Player(browser, url, PHONE)
            stack.callback(player.close)
            player.page.goto(path)
            opened.append(player)
            return player

        opened = []
        yield open_browser
        for player in opened:
            for expected in ("401", "404", "ERR_CONNECTION", "WebSocket"):
                player.excuse(expected)
            assert player.faults == []


def play_as(player, name):
    player.page.get_by_label("Your name").fill(name)
    player.press("Play now")
    expect(player.page.locator(".seat[data-mine]")).to_have_count(1)


def is_playing_as(player, words):
    player.page.goto("/")
    player.press("Account")
    expect(player.sheet).to_contain_text(words)


def test_a_player_outlasts_other_data_and_cleared_storage(phone, tmp_path):
    with live_server(tmp_path / "usual") as server:
        ann = phone(server.url)
        play_as(ann, "Ann")
    with live_server(tmp_path / "other", port=server.port):
        expect(ann.page.get_by_text("This table is not open")).to_be_visible()
        is_playing_as(ann, "no player yet")
        ann.press("Close")
        play_as(ann, "Other")
        ann.page.goto("/static/icon.svg")
        ann.page.evaluate("localStorage.clear()")  # As Safari does after a week away.
    for data, name in (("usual", "Ann"), ("other", "Other")):
        with live_server(tmp_path / data, port=server.port):
            is_playing_as(ann, f"You are {name},")


def test_an_open_table_follows_a_restored_backup(phone, upcard, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with live_server(data) as server:
        ann = phone(server.url)
        play_as(ann, "Ann")
        assert upcard("backup", backup, "--data", data).status == 0
        for name in ("Bob", "Cy", "Di"):
            Client(server.port, ann.table_id).seat(name)
        expect(ann.page.locator("#felt")).to_contain_text("Di")
    assert upcard("restore", backup, "--data", data).status == 0
    with live_server(data, port=server.port):
        Client(server.port, ann.table_id).seat("Eve")
        expect(ann.page.locator("#felt")).to_contain_text("Eve")
        expect(ann.page.locator("#felt")).not_to_contain_text("Bob")


def test_a_key_reaches_no_log_and_displaces_nobody_unasked(phone, casino):
    ann, bob = phone(casino.live.url), phone(casino.live.url)
    play_as(ann, "Ann")
    play_as(bob, "Bob")
    is_playing_as(ann, "You are Ann,")
    ann.press("Make a key")
    link = ann.page.get_by_label("Your key's link", exact=True).input_value()
    assert ann.page.get_by_alt_text("QR code").evaluate("qr => qr.decode().then(() => true)")
    assert (ann.axe(), ann.overflows()) == ([], False)

    new, logged = phone(casino.live.url, "/static/icon.svg"), []
    new.context.on("request", lambda request: logged.append((request.url, request.headers)))
    new.page.goto(link)
    expect(new.page.get_by_label("Your name")).to_have_value("Ann")
    assert link.partition("=")[2] not in repr([logged, new.page.url])

    bob.page.goto(link)
    expect(bob.sheet).to_contain_text("This browser is playing as Bob")
    for choice, name in (["Use the key"], "Ann"), (["Account", "Play as Bob (1,000 chips)"], "Bob"):
        with bob.page.expect_navigation():
            bob.press(*choice)
        expect(bob.page.get_by_label("Your name")).to_have_value(name)


def test_forget_me_asks_first_and_leaves_no_token(phone, casino):
    # Her leaving ends the round and retires the shoe, whose record her page then fetches.
    [bob] = casino.table("Bob", "TS 9S 9D 6S 9C 8S", "online")
    ann = phone(casino.live.url, f"/t/{bob.table}")
    ann.sit("Ann")
    bob.say("bet 10")
    ann.bet(10)
    ann.is_told("Bob’s turn")
    bob.say("stand")
    ann.press("Menu", "Account")
    ann.page.get_by_label("A key, or its link").fill("nonsense")
    ann.press("Carry on")
    expect(ann.sheet).to_contain_text("does not know that key")
    ann.press("Forget me")
    expect(ann.button("Forget me for good")).to_be_disabled()
    ann.page.get_by_label("cannot be undone").check()
    sent = []
    ann.page.on("request", lambda request: sent.append(request))
    with ann.page.expect_navigation():
        ann.press("Forget me for good")
    assert [each.method for each in sent if "authorization" in each.headers] == ["DELETE"]
    is_playing_as(ann, "no player yet")
    assert ann.context.cookies() == []
