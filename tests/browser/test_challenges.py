"""A challenge in the browser, from the lobby to its results."""

import json

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.web.client import Client
from tests.web.live import live_server
from upcard.table.change import Shoes
from upcard.table.fairness import practice_seeds

_FAULT = """async ([record, dealerCards]) => {
  const { checkShoe } = await import("/static/fair/check.js");
  const notes = { commitment: record.commitment, seeds: [], rounds: { 1: { dealerCards } } };
  return checkShoe(record, notes, JSON.parse(record.terms)).fault;
}"""


def test_a_challenge_is_made_played_checked_and_reviewed(visit, tmp_path):
    with live_server(tmp_path, shoes=Shoes(practice_seeds(3))) as live:
        ann = visit(Client(live.port), PHONE)
        page = ann.page
        page.goto("/")
        expect(page.get_by_role("heading", name="Today’s challenge")).to_be_visible()
        page.get_by_role("radio", name="Challenge").check()
        page.get_by_label("Length").select_option("5")
        ann.press("Make the challenge", "Start", "Deal")
        onward = page.get_by_role("button", name="Next deal").or_(ann.button("See the results"))
        for number in range(1, 6):
            expect(page.locator("#strip")).to_contain_text(f"Deal {number} of 5")
            expect(ann.button("Stand")).to_be_enabled()
            ann.press("Stand")
            expect(onward).to_be_visible()
            if number < 5:
                page.keyboard.press("Enter")

        shoe = ann.open("Fairness").get_by_role("listitem").filter(has_text="Shoe 1: verified")
        with page.expect_download() as download:
            shoe.get_by_role("link", name="Download its record").click()
        record = json.loads(download.value.path().read_text())
        dealers = len(record["rounds"][0]["cards"]) - 2
        assert page.evaluate(_FAULT, [record, dealers]) is None
        assert "shuffle's order" in page.evaluate(_FAULT, [record, dealers + 1])
        page.keyboard.press("Escape")

        ann.press("See the results")
        expect(page.locator(".deals > li")).to_have_count(5)
        expect(page.get_by_role("textbox")).to_contain_text("of 5 deals played perfectly")
        page.locator(".puzzle").get_by_role("button", name="Hit").click()
        expect(page.locator(".puzzle .mark")).to_be_visible()
        assert not ann.overflows()
        assert ann.axe() == []
        page.goto("/static/icon.svg")
