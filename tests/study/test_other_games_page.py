"""Spanish, free-stake and exposed games on the study's pages, in Chromium at a phone's size."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.study.calls import ask, new_player, steps
from tests.study.pages import cell
from upcard.coach.drills.problem import Topic

# Exact, with perfect play. See tests/data/solver.
EDGES = {"spanish": "0.777%", "free-doubles": "1.014%", "double-exposure": "0.639%"}


def opened(visit, casino, game):
    student, page = visit(new_player(casino), f"/study?game={game}", PHONE)
    expect(page.locator("#edge b").first).to_have_text(EDGES[game])
    return student, page


def prints_on_one_page(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_a_spanish_chart_has_card_counts_bonus_marks_and_rescue(visit, casino):
    student, page = opened(visit, casino, "spanish")
    expect(cell(page, "Doubled 16 against 10")).to_have_text("R")
    cell(page, "Doubled 16 against 10").click()
    expect(page.locator(".inspector tbody th")).to_have_text(["Rescue", "Stand"])
    cell(page, "Hard 15 against 6").click()
    page.get_by_label("But hit with cards").select_option("3")
    page.get_by_label("But hit for a bonus").select_option("*")
    expect(cell(page, "Hard 15 against 6")).to_have_text("S3*")
    expect(page.locator(".costliest tbody th")).to_have_text(["Hard 15 against 6"])
    student.finds_it_sound()
    assert prints_on_one_page(page)

    # A half-typed hand is refused, and so is each part of the page in a game that cannot be.
    student.refused_from_now = 400
    page.get_by_role("tab", name="Hand").click()
    page.get_by_role("textbox", name="Up card").fill("5")
    page.get_by_label("Your cards").click()
    student.press("Clear", "6", "Spades", "7", "Spades")
    expect(page.locator(".calculator h2")).to_contain_text("6♠,7♠ (hard 13) against 5: hit")
    page.get_by_role("textbox", name="Up card").fill("10")
    page.get_by_label("Your cards").fill("6 5 5")
    page.get_by_label("Doubled, with its last card").check()
    expect(page.locator(".calculator h2")).to_contain_text("against 10: rescue")

    page.get_by_text("Change any rule").click()
    page.get_by_label("Double card face down").check()
    expect(page.locator("#edge")).to_contain_text("you must see the card")


def test_free_hands_have_a_chart_of_their_own(visit, casino):
    _, page = opened(visit, casino, "free-doubles")
    expect(cell(page, "Hard 9 against 10")).to_have_text("FD")
    expect(cell(page, "Pair 8 against 6")).to_have_text("FP")
    expect(cell(page, "Hard 17 against 7")).to_have_text("S")
    expect(cell(page, "Free hard 17 against 7")).to_have_text("H")
    assert prints_on_one_page(page)
    page.get_by_role("tab", name="Hand").click()
    page.get_by_label("Your cards").fill("8 9")
    page.get_by_role("textbox", name="Up card").fill("7")
    page.get_by_role("switch", name="A free stake").check()
    expect(page.locator(".calculator h2")).to_contain_text("against 7: hit")


def test_the_dealers_totals_come_a_band_at_a_time(visit, casino):
    student, page = opened(visit, casino, "double-exposure")
    expect(cell(page, "Hard 19 against hard 20")).to_be_hidden()
    student.press("Hard 12–20")
    cell(page, "Hard 19 against hard 20").click()
    expect(page.locator(".inspector tbody th").first).to_have_text("Hit")
    page.keyboard.press("ArrowRight")
    expect(cell(page, "Hard 19 against soft 12")).to_be_focused()
    page.keyboard.press("h")
    expect(page.locator(".costliest tbody th")).to_have_text(["Hard 19 against soft 12"])
    student.finds_it_sound()
    assert prints_on_one_page(page)

    page.get_by_role("tab", name="Hand").click()
    expect(page.locator(".calculator h2")).to_contain_text("against 10,6: stand")
    page.get_by_role("combobox", name="Game").select_option("classic")
    expect(page.locator("#about")).to_contain_text("so it is not priced")
    expect(page.locator(".calculator h2")).to_contain_text("against 10: hit")


def test_a_missed_rescue_is_reviewed_and_drilled_by_that_name(visit, casino):
    (ann,) = casino.table(cards="6S KH 5D 9C 3S", rules="spanish")
    ann.say("bet 10", "double", "stand")
    student, page = visit(ann, "/study/review", PHONE)
    page.locator(".puzzles li button", has_text="you stood").click()
    student.press("Rescue")
    expect(page.locator(".solved:not(:empty)")).to_have_count(1)
    expect(cell(page, "Doubled 14 against 10")).to_have_text("S!")
    page.get_by_role("link", name="Drill these hands").click()
    expect(page.locator("#intro")).to_contain_text("spanish")
    expect(page.locator("#question")).to_contain_text("Back from your mistakes")


@pytest.mark.parametrize("game", EDGES)
def test_each_games_chart_is_saved_read_back_simulated_compared_and_drilled(casino, game):
    ann, rules = new_player(casino), {"rules": game}
    priced = ask(ann, "game", rules)
    read = ask(ann, "files/chart?name=a.csv", ask(ann, "chart.csv", rules))["chart"]
    assert read == priced["chart"]
    assert ask(ann, "saved/chart", {"name": "A", "content": read})["charts"][0]["table"] == read
    body = rules | {"rounds": "200k", "seed": "1", "strategy": {"chart": read}}
    result = steps(ann, "simulation", body)[-1]["result"]
    assert result["ev"] == pytest.approx(priced["basic"], abs=4 * result["standard_error"])
    both = ask(ann, "comparison", rules | {"other": "classic"})
    assert f"{-both['perfect'][0]:.3%}" == EDGES[game]
    assert (both["plays"] is None) == (game == "double-exposure")
    for topic in (Topic.BASIC, Topic.TABLE):
        assert ask(ann, "drills", rules | {"topic": topic})["game"].startswith(game)
