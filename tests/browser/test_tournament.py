"""Three people play a whole tournament, each in a browser of their own."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.overlaps import layout_faults
from tests.browser.player import Player
from tests.table.rigging import stacked
from tests.web.live import live_server

# The dealer has 18 each time, and so beats only Cy's 16.
ROUNDS = ["TS TH TD 9S KS KH 6D 9H", "JS JH 9D QS QH 9C", "KD KC 9S QD QC 9H"]
BOB, ANN, CY = 3, 4, 5


def test_three_browsers_play_a_tournament_through_a_reload_and_a_restart(browser, tmp_path):
    shoes = stacked(" ".join(ROUNDS))
    with ExitStack() as windows:
        with live_server(tmp_path, shoes=shoes) as live:
            ann, bob, cy = (
                arrive(windows, browser, live, size) for size in (DESKTOP, PHONE, PHONE)
            )
            gather(ann, bob, cy)
            bet_in_turn(ann, bob, cy)
        ann.is_told("Reconnecting…")
        with live_server(tmp_path, port=live.port, shoes=shoes):
            stand(bob, ann, cy)
            cy.is_told("You are out, in 3rd place")
            tie_with_a_secret_bet(ann, bob, cy)
            break_the_tie(ann, bob, cy)
            play_again(bob, cy)
            windows.close()
    for player in (ann, bob, cy):
        player.excuse("WebSocket")
        player.excuse("ERR_CONNECTION")
        assert player.faults == []


def arrive(windows, browser, live, size):
    player = Player(browser, live.url, size, reduced_motion="reduce")
    windows.callback(player.close)
    player.keep(preferences={"pace": "instant"})
    return player


def gather(ann, bob, cy):
    ann.page.goto("/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_role("radio", name="Tournament").check()
    ann.page.get_by_label("Rounds", exact=True).fill("2")
    ann.page.get_by_label("Chips each").fill("100")
    ann.page.get_by_label("Time to answer").select_option("300")
    ann.page.get_by_label("One secret bet each").check()
    ann.press("Open the tournament")
    expect(ann.button("Start")).to_be_disabled()
    link = ann.page.get_by_label("Link to this table").input_value()
    for name, guest in (("Bob", bob), ("Cy", cy)):
        guest.page.goto(link)
        guest.page.get_by_label("Your name").fill(name)
        guest.press("Join")
        guest.is_told("Waiting for Ann to start")
    ann.reads(".entrants bdi", ["Bob", "Ann", "Cy"])
    is_sound(cy)
    ann.press("Start")


def bet_in_turn(ann, bob, cy):
    ann.is_told("Waiting for Bob")
    bob.bet(20)
    cy.is_told("Waiting for Ann")
    expect(cy.seat(BOB).locator(".stake")).to_have_text("Bet 20")
    ann.bet(10)
    cy.bet(100)
    cy.sees(CY, "TD 6D")


def tie_with_a_secret_bet(ann, bob, cy):
    expect(cy.page.locator("#strip")).to_contain_text("Round 2 of 2")
    expect(cy.seat(ANN).get_by_role("img", name="Has the button")).to_be_visible()
    cy.reads(".standing .gap", ["Leads", "−10 from the leader", "Out"])
    ann.press("Secret")
    ann.bet(20)
    bob.reads(".secret-token", "Secret")
    expect(bob.page.get_by_role("log")).to_contain_text("Ann bets in secret.")
    is_sound(bob)
    assert layout_faults(bob.page) == []
    ann.page.reload()
    ann.reads(".secret-token", "Secret 20")
    bob.bet(10)
    stand(ann, bob)


def break_the_tie(ann, bob, cy):
    expect(cy.page.locator("#strip")).to_contain_text("Tie-break round 1")
    bob.bet(10)
    ann.is_told("Place your bet")
    expect(ann.button("Secret")).to_have_count(0)
    ann.bet(30)
    stand(bob, ann)
    ann.reads(".ending h2", "You win")
    cy.reads(".ending h2", "Ann wins")
    cy.reads(".podium li", ["Ann, 1st 160 chips", "Bob, 2nd 140 chips", "Cy, 3rd 0 chips"])
    expect(cy.page.get_by_role("img", name="Ann held from 100 to 160.")).to_be_visible()
    is_sound(cy)


def play_again(bob, cy):
    bob.press("Play again")
    bob.is_told("Invite a friend, or add a bot")
    cy.is_told("The next tournament is open")
    cy.press("Play again")
    bob.reads(".entrants bdi", ["Bob", "Cy"])


def stand(*players):
    for player in players:
        player.is_told("Your turn")
        player.press("Stand")


def is_sound(player):
    assert player.axe() == []
    assert not player.overflows()
