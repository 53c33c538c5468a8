"""Random moves over a slow connection, none waiting for the last, end where they would one after the other.

PLAVIZ_HURRIED_RUNS=100 makes a long run of it.
"""

import os
import random
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import plaviz
from plaviz import Settings
from plaviz.lessons.lesson import Lesson, Scene, write_lesson
from plaviz.links import write_link
from plaviz.presets import PRESETS
from plaviz.ui.session.places import PAGES
from tests.browser.driving import box, choose, delay_the_connection, query_of, settle, type_into, upload

RUNS, MOVES = int(os.environ.get("PLAVIZ_HURRIED_RUNS", "3")), 25
NUMBERS = {"Seed": "seed", "Epochs": "epochs"}
SCALINGS = {"None": "none", "Min-max": "minmax", "Standardise": "standard"}
SCENES = [
    Scene("First", "", "/?preset=welcome&seed=50"),
    Scene("Second", "", "/?preset=iris-overlap&update=40"),
    Scene("Third", "", "/steps?preset=noisy-line&seed=7&step=4"),
    Scene("Fourth", "", "/?preset=sonar-mines&seed=30&models=perceptron"),
]


@dataclass(frozen=True)
class Screen:
    page: str
    preset: str
    settings: Settings
    scene: int

    @classmethod
    def of_scene(cls, index):
        scene = SCENES[index]
        return cls(scene.page, scene.query["preset"], scene.settings, index)


class HurriedVisitor:
    """Does each move in the browser, and works out on the side what should come of it."""

    def __init__(self, page, seed):
        self.page, self.random = page, random.Random(seed)
        self.history, self.index, self.done = [Screen.of_scene(0)], 0, []

    @property
    def screen(self):
        return self.history[self.index]

    def arrive(self, screen):
        self.index += 1
        self.history[self.index :] = [screen]

    def change(self, **changes):
        self.arrive(replace(self.screen, settings=self.screen.settings.change(**changes)))

    def move(self):
        moves = [self.click] * 3 + [self.turn_scene, self.travel] * 2
        move = self.random.choice([*moves, self.type, self.use_menu, self.use_preset, self.change_page, self.reload])
        self.done.append((move.__name__, move()))
        self.page.wait_for_timeout(self.random.choice([0, 0, 60, 250, 600]))

    def click(self):
        label, name = self.random.choice(list(NUMBERS.items()))
        value = getattr(self.screen.settings, name)
        by = self.random.choice([1, -1]) if value > 1 else 1
        self.page.get_by_role("button", name=f"{'Raise' if by > 0 else 'Lower'}: {label}").click()
        self.change(**{name: value + by})
        return label, by

    def type(self):
        (label, name), value = self.random.choice(list(NUMBERS.items())), self.random.randint(5, 8)
        type_into(self.page, label, str(value))
        self.change(**{name: value})
        return label, value

    def use_menu(self):
        title, scale = self.random.choice(list(SCALINGS.items()))
        choose(self.page, "Scaling", title)
        self.change(scale=scale)
        return title

    def use_preset(self):
        name = self.random.choice(["welcome", "iris-overlap", "noisy-line", "sonar-mines"])
        choose(self.page, "Preset", f"{PRESETS[name].topic}: {PRESETS[name].title}")
        self.arrive(replace(self.screen, preset=name, settings=PRESETS[name].settings))
        return name

    def turn_scene(self):
        by = self.random.choice([by for by in (1, -1) if 0 <= self.screen.scene + by < len(SCENES)])
        self.page.keyboard.press("PageDown" if by > 0 else "PageUp")
        self.arrive(Screen.of_scene(self.screen.scene + by))
        return by

    def change_page(self):
        page = self.random.choice([name for name in ("compare", "data", "steps") if name != self.screen.page])
        self.page.get_by_role("link", name=PAGES[page], exact=True).click()
        self.arrive(replace(self.screen, page=page))
        return page

    def travel(self):
        ways = [by for by in (1, -1) if 0 <= self.index + by < len(self.history)]
        by = self.random.choice(ways or [0])
        if by:
            (self.page.go_forward if by > 0 else self.page.go_back)()
        self.index += by
        return by

    def reload(self):
        self.page.reload()
        box(self.page, "Seed").wait_for()  # nobody presses keys at a blank page

    def check(self):
        page, screen, settings = self.page, self.screen, self.screen.settings
        settle(page)
        seen = {
            "page": urlsplit(page.evaluate("location.href")).path.strip("/") or "compare",
            "link": {key: value for key, value in query_of(page).items() if key not in ("update", "step")},
            "controls": [box(page, label).first.input_value() for label in [*NUMBERS, "Scaling"]],
            "scene": page.locator(".plaviz-scene h2").inner_text(),
        }
        assert seen == {
            "page": screen.page,
            "link": write_link(screen.preset, settings),
            "controls": [str(settings.seed), str(settings.epochs), settings.scale],
            "scene": SCENES[screen.scene].title,
        }, self.done
        if screen.page == "compare":
            updates = plaviz.run(settings).updates
            expect(page.get_by_role("slider", name="Update")).to_have_attribute("max", str(updates))


@pytest.mark.parametrize("seed", range(RUNS))
def test_hurried_moves_give_what_patient_ones_would(page, visit, seed):
    delay_the_connection(page, 0, 500, seed)
    visit("/lessons")
    upload(page, write_lesson(Lesson("Hurry", tuple(SCENES))), "hurry.toml")
    page.locator(".st-key-start-own button").click()
    visitor = HurriedVisitor(page, seed)
    for _ in range(MOVES):
        visitor.move()
    visitor.check()
    for _ in range(min(3, visitor.index)):  # the way back is right too
        page.go_back()
        visitor.index -= 1
        visitor.check()
