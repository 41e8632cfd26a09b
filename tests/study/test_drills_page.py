"""The drills page, in Chromium. Answers are worked out from what the page shows."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.study.calls import misplayer, new_player
from upcard.web.study.work import drilling

_WATCH = """() => {
  window.shown = [];
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) shown.push(...[...addedNodes].map((n) => n.textContent));
  }).observe(document.querySelector(".session [role=log]"), { childList: true });
}"""


def drilling_at(visit, client, topic, *size, **terms):
    kept = {"study.drills": {"hurry": "", **terms}}
    return visit(client, f"/study/drills#{topic}", *size, kept=kept)


def numbers(page):
    page.locator(".keypad, .answers").wait_for()
    text = page.locator("#question").inner_text().replace("−", "-")
    return [float(number) for number in re.findall(r"[-+]?\d+(?:\.\d+)?", text)]


def is_marked(page, right):
    mark = page.locator(".session .mark")
    expect(mark).to_have_class("mark " if right else "mark missed")
    expect(mark).to_be_in_viewport(ratio=0.99)


def until_asked(page):
    """Let the cards go by, on a clock that the test winds."""
    while not page.locator(".keypad, .answers").count():
        page.clock.run_for(5000)


def hi_lo(spoken):
    ranks = re.findall(r"(\w+) of (?:spades|hearts|diamonds|clubs)", " ".join(spoken).lower())
    assert ranks
    low, neutral = ("2", "3", "4", "5", "6"), ("7", "8", "9")
    return sum(1 if rank in low else 0 if rank in neutral else -1 for rank in ranks)


def test_a_stranger_drills_by_keyboard_and_sees_their_progress(visit, casino):
    student, page = visit(casino.lobby, "/study/drills")
    page.get_by_label("After a right answer").select_option("")
    page.get_by_role("link", name="Drills").focus()
    student.tab_to(page.get_by_role("button", name="True count"))
    page.keyboard.press("Enter")
    running, decks = numbers(page)
    student.finds_it_sound()
    page.keyboard.type(f"{math.floor(running / decks)}\n")
    is_marked(page, right=True)
    page.keyboard.press("Enter")
    numbers(page)
    page.keyboard.type("99\n")
    is_marked(page, right=False)
    page.keyboard.press("Escape")
    expect(page.locator("#last")).to_contain_text("True count: 1 of 2 right (50%)")
    expect(page.get_by_role("button", name="True count")).to_contain_text("last 2 answers: 1 right")
    page.reload()
    expect(page.get_by_role("img", name="Answers right. It ends at 50%.")).to_be_visible()
    student.finds_it_sound()


def test_a_mistake_from_the_table_comes_first_and_a_double_click_keeps_the_verdict(visit, casino):
    student, page = drilling_at(visit, misplayer(casino), "basic", PHONE)
    expect(page.locator("#question")).to_contain_text(re.compile("The dealer shows 9 of"))
    student.finds_it_sound()
    student.press("Hit")
    is_marked(page, right=False)
    student.button("Next").dispatch_event("click", {"detail": 2})
    expect(page.locator(".session .mark")).to_contain_text("Standing was better")
    student.press("Next")
    expect(page.locator("#question")).to_contain_text("The dealer shows 6 of")
    student.press("Account")
    key = page.get_by_label("A key, or its link")
    key.press_sequentially("dhs")  # Keys typed in a dialog do not reach the drill.
    expect(key).to_have_value("dhs")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".answers")).to_be_visible()
    page.mouse.click(2, 300)  # The keys work wherever the focus is.
    page.keyboard.press("s")
    is_marked(page, right=True)
    page.go_back()
    expect(page.locator("#last")).to_contain_text("Basic strategy: 1 of 2 right")


def test_the_tray_is_as_full_as_it_should_be_and_the_keypad_answers(visit, casino):
    student, page = drilling_at(visit, new_player(casino), "decks", PHONE)
    tray = page.locator(".session .tray")
    back, top = (tray.locator(part).last.bounding_box() for part in (".back", ".edge"))
    left = 6 * (top["y"] - back["y"]) / back["height"]
    student.finds_it_sound()
    student.press("9", "Delete", *({".": "Decimal point"}.get(key, key) for key in f"{left:.1f}"))
    student.press("Answer")
    is_marked(page, right=True)


def test_the_bet_follows_the_ramp_and_what_is_no_number_is_not_counted(visit, casino):
    student, page = drilling_at(visit, new_player(casino), "bet", ramp="0:1, 2:10")
    running, decks = numbers(page)
    page.keyboard.type("lots\n")
    expect(page.locator(".session .refusal")).to_contain_text("'lots' is not a number")
    student.was_refused(400)
    page.locator(".keypad input").fill("10" if running / decks >= 2 else "1")
    page.keyboard.press("Enter")
    expect(page.locator(".tally")).to_contain_text("1 of 1 right")


def test_the_index_drill_teaches_hi_los_indices_under_no_other_name(visit, casino):
    _, page = drilling_at(visit, new_player(casino), "indices", count="zen")
    expect(page.locator("#intro")).to_contain_text("published hi-lo indices")
    page.locator(".answers button").first.click()
    expect(page.locator(".session .mark")).to_contain_text("or above, else")


@pytest.mark.parametrize("topic", ["running-count", "table"])
def test_whoever_counts_the_cards_that_are_announced_is_right(visit, casino, topic):
    student, page = drilling_at(visit, new_player(casino), topic, PHONE, pace="3")
    student.button("Deal").wait_for()
    student.take_the_clock()
    page.evaluate(_WATCH)
    student.press("Deal")
    until_asked(page)
    student.finds_it_sound()
    while page.locator(".answers").count():
        page.locator(".answers button").last.click()
        student.press("Next")
        until_asked(page)
    expect(page.locator(".stage .card")).to_have_count(0)
    page.keyboard.type(f"{hi_lo(page.evaluate('shown'))}\n")
    is_marked(page, right=True)


def test_a_right_answer_leads_on_and_a_drill_that_the_server_lost_says_so(visit, casino):
    student, page = drilling_at(visit, misplayer(casino), "basic", hurry="go")
    student.press("Stand")
    expect(page.locator("#question")).to_contain_text("The dealer shows 6 of")
    drilling._open_drills.clear()
    student.press("Stand")
    expect(page.locator("#last")).to_contain_text("your answers are kept")
    student.was_refused(404)
