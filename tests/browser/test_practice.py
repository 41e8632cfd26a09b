"""Practice as in a casino, on a phone: from a saved plan to the coach's question."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.overlaps import layout_faults
from tests.web.test_practice import PLAN

ASKS_AFTER_THREE_ROUNDS = "Math.random = () => 0"


def test_hidden_totals_are_on_no_part_of_the_page(casino, visit):
    [ann] = casino.table("Ann", "TS KS 9H 6D KD 8C")
    ann.ok("POST", "bots")
    ann.say("bet 10")
    player = visit(ann, PHONE)
    expect(player.page.locator("#felt")).to_contain_text("Total 16")
    player.open("Settings").get_by_label("Hide totals").check()
    player.page.reload()
    player.press("Hint")
    expect(player.page.locator(".advice")).to_contain_text("Hit.")
    player.press("Stand")
    player.resize((320, 568))  # So crowded that the result's banner would take the tray's place.
    expect(player.page.locator("#narration")).to_contain_text("Dealer wins")
    expect(player.page.locator(".tray")).to_be_visible()
    assert not layout_faults(player.page)
    assert not re.search(r"\b(16|17|20|30\d)\b(?!S|s)", player.page.locator("#room").text_content())


def test_a_plan_is_practised_with_its_own_chips_and_a_coach(casino, visit):
    [ann] = casino.table("Ann", "")
    ann.ok("POST", "/api/study/saved/plan", {"name": "Mine", "content": PLAN})
    player = visit(ann, PHONE, rig=lambda each: each.page.add_init_script(ASKS_AFTER_THREE_ROUNDS))
    settings = player.open("Settings")
    settings.get_by_label("Standard for hints").select_option("strategy")
    settings.get_by_label("Plan, from the Lab").select_option("Mine")
    player.button("Open a practice table").dblclick()
    expect(player.page.locator(".purse")).to_have_text("Practice 20,000")
    assert sum(each["practice"] for each in ann.ok("GET", "/api/tables")["tables"]) == 1
    ann.table = player.table_id
    player.press("Sit out")
    expect(player.page.locator("#status")).to_contain_text("Seat 4")
    player.press("Sit out")
    advice = player.page.locator(".advice")
    expect(advice).to_contain_text("The plan calls for a bet of 15, not sitting out.")
    player.press("Dismiss")
    for _ in range(2 * 2):
        ann.ok("POST", "sit-out", {"prompt": ann.prompt()["id"]})
    count = ann.ok("GET", "count")["running_count"]
    advice.get_by_label("What is the running count?").fill(f"{count:+g}")
    assert not layout_faults(player.page)
    player.press("Check")
    expect(advice).to_contain_text("Right. Running count")
    player.page.goto("/")
    player.press("Play now")
    expect(player.page.locator(".purse")).to_have_text("Chips 1,000")
