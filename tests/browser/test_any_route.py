"""Any route equals a fresh link: after random use of every page and control, a new browser shows the same.

PLAVIZ_RANDOM_ROUTES=100 makes a long run of it.
"""

import os
import random
from itertools import zip_longest

import pytest

from plaviz.presets import PRESETS
from plaviz.ui.session.places import PAGES
from tests.browser.driving import delay_the_connection, settle, wait_for_the_drawing

ROUTES, STOPS, MOVES = int(os.environ.get("PLAVIZ_RANDOM_ROUTES", "5")), 3, 10
STARTS = [
    "/?preset=welcome",
    "/evaluate?preset=regularisation&values=0.01,0.3,1",
    "/?preset=four-classifiers",
    "/steps?preset=iris-separable",
    "/?preset=own-points",
    "/data?preset=three-irises",
    "/limits?preset=noisy-line",
]
SMALL = {
    "preset": ["welcome", "iris-separable", "own-points", "xor", "four-classifiers", "three-irises", "far-point"],
    "dataset": ["iris", "xor", "blobs", "circles", "points"],
    "vary": ["nothing", "share", "scale", "epochs", "reg_lambda"],
}
assert {*SMALL["preset"]} <= {*PRESETS}
TYPED = ["2", "3", "0,5", "0.1", "0", "-1", "many", ""]
# What tells of the way here, and not of the screen: a refusal, and the errors before the last change.
OF_THE_WAY = """:has(> .st-key-messages), .st-key-error_strip :is([role=alert], em), .st-key-bring_back {
    display: none
}"""
SCREEN = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const hash = (canvas) => [...canvas.toDataURL()].reduce((sum, each) => (sum * 31 + each.charCodeAt(0)) % 1e9, 0);
    return {
        address: [location.href],
        text: shown("[data-testid=stMain], [data-testid=stSidebarUserContent]")
            .flatMap((part) => part.innerText.split(/\\n+/)),
        values: shown("input, select:not(.speed)").filter((each) => each.name !== "plaviz-brush")
            .map((each) => [each.ariaLabel ?? each.labels[0]?.textContent, each.value, each.checked, each.placeholder]),
        labels: shown("[role=img]").map((each) => each.ariaLabel),
        charts: shown(".js-plotly-plot").map(({ data, layout }) => JSON.stringify([data, layout.xaxis, layout.yaxis])),
        canvases: shown(".plaviz-stage canvas").map((canvas) => [canvas.width, canvas.height, hash(canvas)]),
    };
}"""


class Wanderer:
    """Uses whatever is on the page, so a control that is added later is used too. It never waits for an answer."""

    def __init__(self, page, seed):
        self.page, self.random, self.done = page, random.Random(seed), []

    def move(self):
        moves = [self.type, self.choose, self.choose_a_picture, self.press, self.drag] * 2
        move = self.random.choice(
            [*moves, self.retype, self.click, self.click, self.open_a_page, self.travel, self.present]
        )
        self.done.append((move.__name__, move()))
        self.page.wait_for_timeout(self.random.choice([0, 0, 60, 250, 600]))

    def on_one(self, selector, action, *more):
        """In one go, since the page may change at any moment. `action` gets the element and a random share."""
        return self.page.evaluate(
            f"""([selector, which, share, ...more]) => {{
                const found = [...document.querySelectorAll(selector)]
                    .filter((each) => each.checkVisibility() && !each.disabled);
                const element = found[Math.floor(which * found.length)];
                if (!element) return null;
                const told = ({action})(element, share, ...more);
                return [element.closest("[data-key]")?.dataset.key ?? element.className, told];
            }}""",
            [selector, self.random.random(), self.random.random(), *more],
        )

    def enter(self, text=None):
        if used := self.on_one(
            "plaviz-control input:not([type=checkbox], [type=range])", "(box) => (box.focus(), box.select(), box.value)"
        ):
            self.page.keyboard.press("Delete")
            self.page.keyboard.insert_text(used[1] if text is None else text)
            self.page.keyboard.press("Enter")
        return used, text

    def type(self):
        return self.enter(self.random.choice(TYPED))

    def retype(self):
        return self.enter()

    def choose(self, menus="plaviz-control select, .reading select"):
        action = """(menu, share, small) => {
            const allowed = small[menu.closest("[data-key]")?.dataset.key];
            const options = [...menu.options]
                .filter(({ value, disabled }) => !disabled && (!allowed || allowed.includes(value)));
            if (!options.length) return null;
            const { value } = options[Math.floor(share * options.length)];
            Object.assign(menu, { value }).dispatchEvent(new Event("change"));
            return value;
        }"""
        return self.on_one(menus, action, SMALL)

    def choose_a_picture(self):
        return self.choose(".trend-view, .plaviz-steps select, [data-key=plot] select, [name=picture]")

    def click(self):
        buttons = (
            ".picture-tabs button, [data-action=next-error], [data-action=adopt], "
            ".number button, .chip button, [type=checkbox], .tabs button, .notes button, "
            ".plaviz-steps .controls button, [data-action=draw], [data-action=start-from-line], [data-key=ask] button"
        )
        return self.on_one(buttons, "(button) => (button.click(), button.ariaLabel ?? button.textContent)")

    def press(self):
        keys = self.random.choices(
            ["Home", "End", "ArrowLeft", "ArrowRight", "Space", "Shift+ArrowLeft", "ArrowUp"], k=3
        )
        self.page.evaluate("document.activeElement.blur()")
        for key in keys:
            self.page.keyboard.press(key)
        return keys

    def drag(self):
        if used := self.on_one(
            ".plaviz-stage, plaviz-control [type=range]", "(stage) => stage.getBoundingClientRect().toJSON()"
        ):
            box = used[1]
            for end in (self.page.mouse.down, self.page.mouse.up):
                across, up = (self.random.uniform(0.3, 0.75) for _ in range(2))
                self.page.mouse.move(box["x"] + across * box["width"], box["y"] + up * box["height"], steps=3)
                end()
        return used and used[0]

    def open_a_page(self):
        name = self.random.choice([title for name, title in PAGES.items() if name != "lessons"])
        self.page.get_by_role("link", name=name, exact=True, include_hidden=True).dispatch_event("click")
        return name

    def travel(self):
        ways = self.page.evaluate("[navigation.canGoBack && 'back', navigation.canGoForward && 'forward', 'reload']")
        way = self.random.choice([each for each in ways if each])
        {"back": self.page.go_back, "forward": self.page.go_forward, "reload": self.page.reload}[way]()
        self.page.wait_for_selector("nav a", state="attached")  # nobody presses keys at a blank page
        return way

    def present(self):
        self.page.evaluate("document.activeElement.blur()")
        self.page.keyboard.press("p")

    def come_to_rest(self):
        """Presenting isn't in the address, and neither is whether a step has been worked out."""
        settle(self.page)
        if self.page.get_by_role("button", name="Stop presenting", include_hidden=True).count():
            self.present()
            settle(self.page)
        self.on_one(
            ".playing [data-action=play], [data-key=ask]:is(:has(.plaviz-steps) *) .primary",
            "(button) => button.click()",
        )
        self.page.mouse.move(0, 0)
        settle(self.page)
        self.page.wait_for_timeout(400)  # the address follows after a rest


def screen_of(page, width):
    """A new width makes the boxes that have grown with their text start again."""
    page.add_style_tag(content=OF_THE_WAY)
    page.set_viewport_size({"width": width, "height": 768})
    wait_for_the_drawing(page)
    return page.evaluate(SCREEN)


def differences(here, there):
    return [(part, *pair) for part in here for pair in zip_longest(here[part], there[part]) if pair[0] != pair[1]][:4]


@pytest.mark.parametrize("seed", range(ROUTES))
def test_any_route_equals_a_fresh_link(new_page, page, visit, seed):
    delay_the_connection(page, 0, 300, seed)
    wanderer = Wanderer(visit(STARTS[seed % len(STARTS)]), seed)
    for stop in range(STOPS):
        for _ in range(MOVES):
            wanderer.move()
        wanderer.come_to_rest()
        fresh = new_page(page.viewport_size)
        fresh.goto(page.url)
        settle(fresh)
        width = 1380 + 14 * stop
        found = differences(screen_of(page, width), screen_of(fresh, width))
        assert not found, "\n".join(map(str, [page.url, *found, *wanderer.done]))
        fresh.close()
