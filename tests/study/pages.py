"""A person at the study's pages."""

from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, Visitor
from tests.study.calls import published_edges

_BLANK = "/static/icon.svg"
_KEEP = """(kept) => {
  localStorage.clear();
  sessionStorage.clear();
  for (const key in kept) localStorage.setItem(`upcard.${key}`, JSON.stringify(kept[key]));
}"""
_CUT_OFF = """() => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const menus = [...document.querySelectorAll("select")].filter((menu) => menu.offsetWidth);
  return menus.flatMap((menu) => {
    const whole = menu.cloneNode(true);
    whole.style.cssText = "position: fixed; width: max-content";
    menu.after(whole);
    const short = whole.offsetWidth - menu.offsetWidth;
    whole.remove();
    return short > 1 ? `${menu.labels[0].firstChild.textContent} by ${short}` : [];
  });
}"""


class Student(Visitor):
    refused_from_now = None
    has_false_clock = False

    def _hear(self, message):
        if f"status of {self.refused_from_now}" not in message.text:
            super()._hear(message)

    def keep(self, values):
        """Leave the page, and remember only these from earlier visits."""
        if not self.page.url.endswith(_BLANK):
            self.page.goto(_BLANK)
        self.context.clear_cookies()
        self.page.evaluate(_KEEP, values)

    def hand_over(self):
        """Undo what a test did to the browser, and return the faults that it met."""
        faults = list(self.faults)
        for tab in self.context.pages[1:]:
            tab.close()
        self.page.goto(_BLANK)
        self.page.unroute_all()
        self.faults.clear()
        self.refused_from_now = None
        return faults

    def take_the_clock(self):
        """Let the test wind the clock. That cannot be undone, so this browser is not used again."""
        self.has_false_clock = True
        self.page.clock.install()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def tab_to(self, target):
        """Reach a control with the Tab key alone."""
        target.wait_for()
        for _ in range(60):
            if target.evaluate("target => target === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def finds_it_sound(self):
        """Once at rest, axe-core finds nothing, and the page fits a phone and a desktop."""
        expect(self.page.locator('[aria-busy="true"]')).to_have_count(0)
        assert self.axe() == []
        assert not self.overflows()
        size = tuple(self.page.viewport_size.values())
        self.resize(DESKTOP if size == PHONE else PHONE)
        assert not self.overflows()
        self.resize(size)

    def cut_off_menus(self):
        """The menus that are too narrow for their longest choice, with all folds opened."""
        return self.page.evaluate(_CUT_OFF)

    def new_tab(self, path):
        page = self.context.new_page()
        page.goto(path)
        return page

    def was_refused(self, status):
        """Chromium logs every refusal as an error, so take the expected ones off the record."""
        assert self.faults
        self.faults[:] = [fault for fault in self.faults if f"status of {status}" not in fault]


def cell(page, name):
    return page.locator(f'.grid button[aria-label^="{name}:"]')


def shows_edges(page, name):
    basic, perfect = published_edges(name)
    edges = page.locator("#edge b")
    expect(edges.nth(0)).to_have_text(f"{-perfect:.3%}")
    expect(edges.nth(1)).to_have_text(f"{-basic:.3%}")
