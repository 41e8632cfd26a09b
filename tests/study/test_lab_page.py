"""The Lab page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.study.calls import new_player
from upcard.web.study.work import planning, researching

DEEP = {"decks": 1, "penetration": 0.7, "double_on": "any"}


def in_the_lab(visit, client, *size):
    """A counter whose first run has ended, with a list of the runs started from then on."""
    kept = {"study.lab": {"rounds": "1e6", "seed": "7"}, "study.game": DEEP}
    student, page = visit(client, "/study/lab", *size, kept=kept)
    expect(page.locator(".summary")).to_contain_text("most an hour within a 5% risk")
    runs = []
    page.on("request", lambda sent: sent.url.endswith("/lab/run") and runs.append(sent))
    return student, page, runs


def figure(page, name):
    return page.locator(".money .stat", has_text=name).locator("b")


def changes(page, name, edit):
    """Make an edit, and return a figure's value before it and after it."""
    before = figure(page, name).inner_text()
    edit()
    expect(figure(page, name)).not_to_have_text(before)
    expect(figure(page, name)).to_be_in_viewport()
    texts = before, figure(page, name).inner_text()
    return [float(re.sub("[,%]", "", text).replace("−", "-")) for text in texts]


def bets(page):
    return page.locator(".stepper input").evaluate_all("all => all.map((each) => each.value)")


def test_figures_follow_each_edit_and_only_some_need_a_run(casino, visit):
    student, page, runs = in_the_lab(visit, new_player(casino), PHONE)
    fitted, lowest = bets(page), page.locator(".stepper input").first
    before, after = changes(page, "Risk", lambda: page.get_by_label("Bankroll").fill("2,000"))
    assert after > 5 >= before
    before, after = changes(page, "Win", lambda: page.get_by_label("Rounds an hour").fill("200"))
    assert after == pytest.approx(2 * before, abs=2)
    before, after = changes(page, "SCORE", lambda: lowest.fill(""))
    assert after > before
    before, after = changes(page, "Win", page.get_by_role("button", name="×2 hands").last.click)
    assert after > before
    page.locator(".stepper input").last.fill("505")
    expect(page.get_by_text("505 is over the table's maximum")).to_be_in_viewport(ratio=0.99)
    assert not runs

    page.get_by_label("Bankroll").fill("lots")
    expect(page.locator(".money")).to_contain_text("The bankroll must be a whole number")
    page.get_by_label("Bankroll").fill("20000")
    student.press("Fit the best ramp")
    expect(lowest).to_have_value(fitted[0])
    assert bets(page) == fitted
    student.press("Undo the fit")
    expect(lowest).to_have_value("")
    student.finds_it_sound()

    page.get_by_role("tab", name="Habits").click()
    page.get_by_label("Plays made wrongly").select_option("5%")
    expect(page.locator(".why")).to_have_text("A change in mistakes needs a new run.")
    expect(page.locator(".facts")).to_contain_text("Mistakes in play an hour")
    assert len(runs) == 1
    assert student.cut_off_menus() == []

    # A reload keeps the run, and one that the server has lost is repeated.
    win = figure(page, "Win").inner_text()
    page.reload()
    expect(figure(page, "Win")).to_have_text(win)
    assert len(runs) == 1
    planning._runs.clear()
    page.reload()
    expect(figure(page, "Win")).to_have_text(win)
    assert len(runs) == 2
    student.was_refused(400)


def test_a_plan_is_saved_opened_printed_drilled_and_played(casino, visit):
    student, page, runs = in_the_lab(visit, new_player(casino), PHONE)
    page.locator(".stepper input").last.fill("135")
    student.press("Save or open…")
    page.get_by_label("Save this plan as").fill("Reno")
    student.press("Save")
    expect(page.locator("#keep")).to_contain_text("Saved as Reno.")
    saved = bets(page)
    page.locator(".stepper input").last.fill("200")
    expect(page.locator("#keep")).to_contain_text("Changed since")
    student.press("Save or open…", "Reno")
    assert bets(page) == saved
    with page.expect_download() as card:
        student.press("Print a card")
    assert card.value.suggested_filename == "Reno.pdf"
    assert card.value.path().read_bytes().startswith(b"%PDF")
    assert not runs

    student.press("Drill it")
    expect(page.get_by_label("Plan, from the Lab")).to_have_value("Reno")
    expect(page.get_by_label("Plan, from the Lab")).to_be_in_viewport()
    page.locator("#topics button", has_text="The bet").click()
    expect(page.locator("#session")).to_contain_text("135")
    page.goto("/study/lab")
    student.press("Play it")
    page.wait_for_url("**/t/*")


def test_indices_are_found_and_games_are_ranked(casino, visit, monkeypatch):
    monkeypatch.setattr(researching, "STATES", 100)
    student, page, _ = in_the_lab(visit, new_player(casino), PHONE)
    page.get_by_role("tab", name="Indices").click()
    student.press("Find indices")
    expect(page.locator("#indices-tool table")).to_contain_text("Insurance")
    student.press("Use in the plan")
    expect(page.locator(".why")).to_have_text("A change of indices needs a new run.")
    expect(page.locator(".counting select").last).to_have_value("own")

    page.get_by_role("tab", name="Games").click()
    student.press("Remove Vegas Strip", "Remove Downtown")
    page.get_by_label("Or type its rules").fill("8D H17 6:5")
    student.press("Compare games")
    expect(page.locator("#compare-tool tbody b")).to_have_text(["Your game", "8D H17 6:5"])
    expect(page.locator(".why")).to_be_empty()
    student.finds_it_sound()


def test_simulate_shows_money_and_leads_to_the_lab(casino, visit):
    choices = {"rounds": "1e6", "seed": "7", "ramp": "0:1, 2:3x8", "unit": "25"}
    kept = {"study.simulation": choices, "study.game": DEEP, "study.lab": {"rounds": "1e6"}}
    student, page = visit(new_player(casino), "/study#simulate", kept=kept)
    page.locator("#simulate-tool .primary").click()
    student.button("Work on these bets in the Lab").wait_for()
    units, chips = (
        float(page.locator(".stat", has_text=name).locator("b").inner_text().replace(",", ""))
        for name in ("Win rate", "Win an hour")
    )
    assert chips == pytest.approx(25 * units, abs=5)
    student.press("Work on these bets in the Lab")
    expect(page.get_by_role("textbox", name="Bet at +2")).to_have_value("200")
    expect(student.button("×3 hands at +2")).to_have_attribute("aria-pressed", "true")
