"""Measures the table's page for things that lie over one another, or off the screen."""

import itertools

FIGURES = ".total > span, .result p, .stake, .free-token, .secret-token, .wagers p"
MESSAGES = ".banner p, .hand-note, .advice > div, .toast"
CONTROLS = ":is(#bar, #dock) :is(button, input)"
SLACK = 1
# The boxes of all that can be seen. What is clipped to nothing is for a screen reader.
BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .filter((each) => getComputedStyle(each).clipPath === "none")
  .map((each) => ({
    ...each.getBoundingClientRect().toJSON(),
    what: [each.closest("[data-seat]")?.dataset.seat, each.className, each.textContent].join(" "),
    font: parseFloat(getComputedStyle(each).fontSize),
  }))
  .filter(({ width }) => width > 0)"""
SCROLLS = "() => document.documentElement.scrollWidth > innerWidth"


def overlap(a, b):
    wide = min(a["right"], b["right"]) - max(a["left"], b["left"])
    high = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return min(wide, high) > SLACK


def is_within(box, frame):
    return all(box[side] >= frame[side] - SLACK for side in ("left", "top")) and all(
        box[side] <= frame[side] + SLACK for side in ("right", "bottom")
    )


def layout_faults(page):
    """All that is covered, cut off or too small to read. `page` is of any browser."""
    page.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")

    def boxes(selector):
        return page.evaluate(BOXES, selector)

    [window] = boxes("body")
    cards, figures, plates = boxes(".card"), boxes(FIGURES), boxes(".plate")
    hands = boxes(".cards")
    apart = [*hands, *figures, *plates, *boxes(f"{MESSAGES}, .shoe, .discards, #dock")]
    pairs = [
        *itertools.combinations(apart, 2),
        *itertools.product(boxes(".bubble"), [*cards, *figures]),
        *itertools.combinations(boxes(CONTROLS), 2),
    ]
    seen = [*apart, *cards, *boxes(f".bubble, {CONTROLS}")]
    return [
        *(f"{a['what']} overlaps {b['what']}" for a, b in pairs if overlap(a, b)),
        *(f"{box['what']} is cut off" for box in seen if not is_within(box, window)),
        *(f"{box['what']} is in small type" for box in figures if box["font"] < 12),
        *(f"{card['what']} is small" for card in cards if card["width"] < 22),
        *(["a card is loose"] * sum(not any(is_within(c, h) for h in hands) for c in cards)),
        *(["the seats scroll"] * len(boxes("[data-scrolling]"))),
        *(["the page scrolls"] * page.evaluate(SCROLLS)),
    ]
