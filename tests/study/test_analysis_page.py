"""The analysis page, in Chromium."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, SIDEWAYS
from tests.solver.reference import FOLDER
from tests.study.calls import H17, published_edges
from tests.study.pages import cell, shows_edges
from tests.web.client import eventually
from upcard.web.study import workers

INDICES = b"hand,up,index,at_or_above,below\nhard 16,T,1,stand,hit\n"


def test_the_edge_and_the_chart_follow_the_rules(visit, casino):
    student, page = visit(casino.lobby, f"/study?rules={quote(H17)}")
    shows_edges(page, "6d-h17-das-ls")
    expect(cell(page, "Hard 15 against A")).to_have_text("Rh")
    page.get_by_label("Dealer hits soft 17").uncheck()
    expect(cell(page, "Hard 15 against A")).to_have_text("H")
    page.get_by_role("combobox", name="Surrender").select_option("none")
    shows_edges(page, "6d-s17-das")
    page.reload()
    shows_edges(page, "6d-s17-das")

    page.get_by_label("Decks", exact=True).fill("9")
    page.keyboard.press("Tab")
    expect(page.locator("#edge")).to_contain_text("“Decks” cannot be '9'")
    expect(cell(page, "Hard 15 against A")).to_be_empty()
    page.get_by_role("combobox", name="Game").select_option("classic")
    shows_edges(page, "classic-6d")
    student.was_refused(400)


def test_a_chart_is_read_edited_and_mended_by_keyboard(visit, casino):
    student, page = visit(casino.lobby, "/study", PHONE)
    shows_edges(page, "classic-6d")
    student.tab_to(cell(page, "Hard 4 against 2"))
    for key in ["ArrowDown"] * 7 + ["End", "ArrowLeft"]:
        page.keyboard.press(key)
    inspector = page.get_by_role("region", name="Hard 11 against 10")
    expect(inspector.locator("tbody th")).to_have_text(["Double", "Hit", "Stand"])
    page.keyboard.press("s")
    expect(inspector).to_contain_text(re.compile(r"Your chart costs 1\.\d{3}% of each bet"))
    chosen = cell(page, "Hard 11 against 10")
    expect(chosen).to_have_accessible_name("Hard 11 against 10: S, stand, costly")
    chosen.click(trial=True)  # Nothing covers it.
    student.finds_it_sound()
    student.resize(DESKTOP)
    chosen.click(trial=True)

    page.keyboard.press("d")
    expect(inspector).to_contain_text("as good as the basic chart")
    page.keyboard.press("Escape")
    expect(inspector).to_be_hidden()
    expect(chosen).to_be_focused()
    student.press("Undo")
    expect(chosen).to_have_text("S")
    page.reload()
    expect(page.locator(".costliest tbody th")).to_have_text(["Hard 11 against 10"])
    student.press("Discard")
    expect(page.locator("#edge b")).to_have_count(2)


def test_on_a_phone_held_sideways_a_cell_and_its_values_are_both_in_sight(visit, casino):
    _, page = visit(casino.lobby, "/study", SIDEWAYS)
    cell(page, "Hard 9 against 2").click()
    values = page.locator(".inspector .values")
    expect(values).to_be_in_viewport(ratio=0.99)
    chosen = cell(page, "Hard 9 against 2").bounding_box()
    assert 0 <= chosen["y"] < page.locator(".inspector").bounding_box()["y"] - chosen["height"]


def test_a_chart_is_uploaded_and_saved(visit, casino):
    student, page = visit(casino.lobby, "/study")
    chart = (FOLDER / "classic-6d.csv").read_bytes().replace(b"hard 17,S", b"hard 17,H")
    student.upload("Upload", "<b>mine.csv", chart)
    expect(page.locator(".notice:visible")).to_contain_text("Read <b>mine.csv. Filled in rows")
    expect(page.locator(".costliest tbody th")).to_have_text(["Hard 17 against 2"])
    with page.expect_download() as saved:
        student.press("Save CSV")
    assert saved.value.suggested_filename.endswith("mine.csv")
    assert "hard 17,H,S,S" in saved.value.path().read_text()

    student.upload("Upload", "film.mp4", b"x" * 5_000_000)
    expect(page.locator(".refusal")).to_contain_text("film.mp4 is over 1 MB")
    student.upload("Upload", "notes.txt", b"Buy milk.")
    expect(page.locator(".refusal")).to_contain_text("notes.txt")
    expect(cell(page, "Hard 17 against 2")).to_have_text("H")
    student.was_refused(400)


def test_the_hand_calculator_takes_taps_and_typing(visit, casino):
    student, page = visit(casino.lobby, "/study#hand", PHONE)
    answer = page.locator(".calculator h2")
    expect(answer).to_have_text("10,6 (hard 16) against 10: hit")
    page.get_by_label("Cards removed").click()
    student.press("5", "5", "4")
    expect(answer).to_contain_text("stand")
    student.press("Clear")
    page.get_by_role("textbox", name="Up card").fill("6")
    expect(page.locator(".calculator .valued")).to_have_text(["−15.75%", "−42.54%"])
    student.finds_it_sound()
    page.get_by_label("Your cards").fill("j k")
    expect(answer).to_contain_text("against 6: stand")
    expect(answer).to_contain_text("10,10")


def test_the_tabs_go_by_arrows_and_rules_are_compared(visit, casino):
    student, page = visit(casino.lobby, "/study", PHONE)
    student.tab_to(page.get_by_role("tab", name="Chart"))
    page.keyboard.press("ArrowLeft")
    edge = 0.01360 - published_edges("classic-6d")[1]
    six_to_five = page.get_by_role("row", name="6:5").get_by_role("cell")
    expect(six_to_five).to_have_text(["−1.360%", re.compile(f"{100 * edge:.4f}"[:4])])
    page.get_by_label("Or type its rules").fill("6 decks, H17, DAS, late surrender")
    page.keyboard.press("Enter")
    both = page.get_by_role("row", name="perfect play").get_by_role("cell")
    names = ("classic-6d", "6d-h17-das-ls")
    expect(both).to_have_text([f"{-published_edges(name)[1]:.3%}" for name in names])
    student.finds_it_sound()
    page.get_by_label("Compare with").select_option("classic")
    expect(page.locator(".comparison")).to_contain_text("agree in every cell")
    page.get_by_label("Compare with").select_option(label="Double Exposure")
    expect(page.locator(".comparison")).to_contain_text("The charts cannot be compared")


def test_a_simulation_shows_progress_is_cancelled_and_keeps_its_plots(visit, casino, monkeypatch):
    monkeypatch.setattr(workers, "MOST_JOBS", 1)
    lobby = casino.lobby
    student, page = visit(lobby, "/study#simulate")
    page.get_by_role("combobox", name="Rounds").select_option("1e9")
    student.tab_to(student.button("Simulate"))
    page.keyboard.press("Enter")
    expect(page.locator(".meter")).to_contain_text("of 1,000,000,000 rounds")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("Cancelled after")
    expect(student.button("Simulate")).to_be_focused()
    eventually(lambda: lobby.send("POST", "/api/study/simulation", {"rounds": "1"}).status == 200)
    bars = page.locator(".plot .bar")
    expect(bars).to_have_count(2 * page.locator(".simulator tbody tr").count())
    assert bars.count() > 20
    student.finds_it_sound()


def test_a_simulation_ends_with_a_verdict_or_says_what_is_wrong(visit, casino):
    student, page = visit(casino.lobby, "/study#simulate")
    page.get_by_role("combobox", name="Rounds").select_option("1e6")
    page.get_by_label("Bet ramp").fill("lots")
    student.press("Simulate")
    expect(page.locator(".refusal")).to_contain_text("'lots'")
    student.was_refused(400)
    page.get_by_role("combobox", name="Count", exact=True).select_option("")
    page.get_by_text("More choices").click()
    page.get_by_label("Seed").fill("1")
    student.press("Simulate")
    expect(page.locator(".verdict")).to_contain_text("The house has the edge")
    figures = page.locator(".simulator .stats").inner_text()
    page.reload()
    expect(page.locator(".simulator .stats")).to_have_text(figures, use_inner_text=True)
    expect(page.locator(".verdict")).to_contain_text("The house has the edge")
    expect(page.get_by_text("The choices have changed")).to_be_hidden()
    page.get_by_label("Dealer hits soft 17").check()
    expect(page.get_by_text("The choices have changed")).to_be_visible()


def test_a_game_is_typed_as_players_write_it(visit, casino):
    student, page = visit(casino.lobby, "/study", PHONE)
    box = page.get_by_label("Or type the rules")
    box.fill("Six-Deck, h17, ds, Late Surrender")
    box.press("Enter")
    shows_edges(page, "6d-h17-das-ls")
    expect(page.locator("#about")).to_contain_text("6D H17 DOA DAS SP4 LS 3:2")
    box.fill("6D RSA SP2")
    box.press("Enter")
    expect(page.locator(".game-box .remark")).to_contain_text("no effect")
    box.fill("6D blackjack switch")
    student.press("Read")
    expect(page.locator(".game-box .refusal")).to_contain_text("not offer")
    student.was_refused(400)
    student.finds_it_sound()
    student.press("Undo the change of rules")
    shows_edges(page, "6d-h17-das-ls")


def test_a_failed_request_is_tried_again_and_a_slow_one_is_waited_for(visit, casino):
    student, page = visit(casino.lobby, "/study")
    expect(cell(page, "Hard 11 against A")).to_have_text("H")
    student.take_the_clock()
    page.route("**/api/study/game", lambda route: route.fulfill(status=502), times=2)
    page.get_by_label("Dealer hits soft 17").check()
    expect(page.locator("#about")).to_contain_text("The chart below is for classic")
    expect(cell(page, "Hard 11 against A")).to_have_text("H")
    with page.expect_response("**/api/study/game"):
        student.press("Try again")
    expect(page.locator("#edge")).to_have_attribute("aria-busy", "false")
    page.clock.run_for(10_000)
    expect(cell(page, "Hard 11 against A")).to_have_text("Dh")
    student.was_refused(502)

    held = []
    page.route("**/api/study/game", lambda route: held.append(route))
    with page.expect_request("**/api/study/game"):
        page.get_by_label("Dealer hits soft 17").uncheck()
    page.clock.run_for(300_000)
    expect(page.locator("#edge")).to_contain_text("prepare its solver")
    held[0].continue_()
    expect(cell(page, "Hard 11 against A")).to_have_text("H")
    expect(page.locator("#edge")).not_to_contain_text("solver")


def test_no_menu_is_cut_off_on_the_narrowest_phone(visit, casino):
    student, page = visit(casino.lobby, "/study#simulate", (320, 568))
    for path in ("/study#simulate", "/study#hand", "/study/drills", "/study/review"):
        page.goto(path)
        page.locator("select:visible").first.wait_for()
        assert student.cut_off_menus() == []
        assert not student.overflows()


def test_indices_come_from_a_file_and_are_remarked_on(visit, casino):
    student, page = visit(casino.lobby, "/study#simulate")
    page.get_by_role("combobox", name="Rounds").select_option("1e6")
    page.get_by_role("combobox", name="Count", exact=True).select_option("zen")
    student.press("Simulate")
    expect(page.locator(".simulator .remark")).to_contain_text("These indices are for hi-lo")
    page.get_by_text("More choices").click()
    student.upload("Upload index plays", "zen.csv", INDICES)
    expect(page.locator(".indices-upload")).to_contain_text("Read 1 play from zen.csv")
    with page.expect_request("**/api/study/simulation") as sent:
        student.press("Simulate")
    assert "hard 16,T,1,stand,hit" in sent.value.post_data_json["strategy"]["indices"]
    expect(page.get_by_text("These indices are for")).to_be_hidden()
