"""The review page, in Chromium."""

import threading

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.study.calls import BUST, lines_of, misplayer, new_player
from upcard.web.study.work import reviewing


def test_a_players_rounds_are_reviewed_tried_again_and_drilled(visit, casino):
    student, page = visit(misplayer(casino), "/study/review", PHONE)
    expect(page.locator("#headline")).to_have_text("In 2 rounds you lost 20.")
    figures = page.locator(".account .stat b").all_inner_texts()
    *parts, result = (round(100 * float(text.replace("−", "-"))) for text in figures)
    assert (len(parts), sum(parts), result) == (3, -2000, -2000)
    expect(page.locator(".plot polyline")).to_have_count(3)
    expect(page.locator(".account .notice")).to_contain_text("an hour")

    puzzle = page.locator(".puzzle")
    expect(puzzle).to_contain_text("10,10 against 9")
    expect(puzzle).not_to_contain_text("better")
    student.tab_to(puzzle.get_by_role("button", name="Hit"))
    page.keyboard.press("p")
    expect(puzzle.locator(".missed")).to_contain_text("Standing was better: splitting cost")
    expect(puzzle.locator(".missed")).to_contain_text("splitting wins")
    page.keyboard.press("s")
    expect(page.locator(".solved")).to_have_text(["Solved", ""])
    student.tab_to(student.button("Next decision"))
    page.keyboard.press("Enter")
    page.keyboard.press("h")
    expect(puzzle).to_contain_text("hitting cost 2.68.")

    wrong = page.locator(".grid .wrong")
    expect(wrong).to_have_text(["H!", "H!"])
    wrong.first.click()
    expect(page.locator(".detail")).to_contain_text("Hard 16 against 6: hit, where stand was best")
    student.finds_it_sound()
    page.get_by_role("link", name="Drill these hands").click()
    expect(page.locator("#question")).to_contain_text("Back from your mistakes")


def test_the_drills_take_the_rules_that_the_mistake_was_made_under(visit, casino):
    (ann,) = casino.table(cards="TS TH 6D 9C", rules="vegas-strip")
    ann.say("bet 10", "stand")
    _, page = visit(ann, "/study/review")
    page.get_by_role("link", name="Drill these hands").click()
    expect(page.locator("#intro")).to_contain_text("vegas-strip")
    page.keyboard.press("r")
    expect(page.locator(".session .mark")).to_have_text("Surrendering is right.")


def test_a_stranger_is_sent_to_play_and_may_bring_a_file(visit, casino):
    student, page = visit(casino.lobby, "/study/review")
    expect(page.get_by_role("link", name="Go and play")).to_be_visible()
    student.finds_it_sound()
    student.upload("Review a file", "bad.jsonl", lines_of(BUST) + b"{")
    expect(page.locator(".refusal")).to_contain_text("bad.jsonl, line 2")
    student.was_refused(400)
    student.upload("Review a file", "rounds.jsonl", lines_of(BUST))
    expect(page.locator(".account .notice")).to_contain_text("cost 267.91 an hour")
    page.get_by_label("Rounds an hour").select_option("200")
    expect(page.locator(".account .notice")).to_contain_text("cost 535.83 an hour")
    expect(page.get_by_role("link", name="Drill these hands")).to_have_count(0)


def test_a_long_review_shows_its_progress_and_can_be_cancelled(visit, casino, monkeypatch):
    def endless(*_):
        while not threading.Event().wait(0.05):
            yield {"done": 250, "total": 1000, "result": None}

    monkeypatch.setattr(reviewing, "stored", endless)
    student, page = visit(new_player(casino), "/study/review")
    expect(page.locator(".meter")).to_contain_text("250 of 1,000 rounds")
    student.press("Cancel")
    expect(page.locator("#job")).to_contain_text("Cancelled.")


def test_every_mistake_is_listed_and_a_solved_one_stays_solved(visit, casino):
    (ann,) = casino.table(cards=" ".join(f"T{s} 6{s} 6{s} K{s} Q{s}" for s in "SHDC" * 3))
    ann.say(*["bet 10", "hit"] * 12)
    _, page = visit(ann, "/study/review")
    expect(page.locator(".puzzles li")).to_have_count(12)
    page.locator(".puzzle").get_by_role("button", name="Stand").click()
    page.reload()
    expect(page.locator(".solved")).to_have_text(["Solved"] + [""] * 11)
    expect(page.locator(".puzzles li button").nth(1)).to_have_attribute("aria-current", "true")
