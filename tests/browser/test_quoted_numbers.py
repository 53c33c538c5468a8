"""Each number that a scene quotes, against what its slide shows: as it opens, with any choice, or played to its end.

tests/lessons/test_course.py checks that the numbers are true. A true number can still contradict the picture.
"""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from plaviz.lessons.lesson import COURSE, shipped_lesson
from tests.browser.driving import wait_for_the_drawing
from tests.browser.test_slides import open_web_page
from tests.lessons.test_course import NUMBER, written_like

# The slide doesn't show these quantities at all, so it can't contradict them.
NOT_ON_THE_SLIDE = {
    "Learning from a mistake": "3",
    "Does the learning rate matter?": "20 9.7 18.9",
    "The order of the examples": "1,000",
    "Not yet is not never": "2,617",
    "Better on average, not always": "10 208",
    "A table is not yet a set of vectors": "8",
    "One column drowns the others": "100,000",
    "Which scaling?": "21.8% 16.6%",
    "Preprocessing is learned too": "517",
    "Try the simple model first": "14 85.1%",
    "Gradient descent": "0.5",
    "Now the learning rate matters": "0.186 0.137 8,000",
    "A narrow valley": "0.405",
    "One example at a time": "0.193 0.288",
    "The logistic loss": "0.693",
    "Which separator is best?": "0.13 0.55",
    "Fitting the noise": "44",
    "Choosing the degree": "9.6% 29.0%",
    "More examples tame the curve": "8 0.0% 20.0% 10.3% 11.9% 10%",
    "Wild curves need large weights": "8 34.4",
    "A diamond has corners": "−0.20",
    "L1 chooses features": "37",
    "The memory grows": "16",
    "How sure can we be?": "4.87",
    "Too sure": "54.5% 99.3%",
    "Move the cut-off": "9 45% 88 9.3%",
    "Or weight the classes": "49",
    "Errors have prices": "53 10%",
    "Probabilities for many classes": "0.1% 56.6% 43.2%",
}
SLIDE = """() => [...document.querySelectorAll(".figure, .figure svg text, .choices button, .scene-bar li")]
    .map((each) => (each.matches("li") ? each.textContent : each.innerText ?? each.textContent)).join(" ")"""


def numbers_in(text):
    return [each for each in NUMBER.findall(re.sub(r"\$.*?\$", "", text)) if not each.isalpha()]


def is_among(quoted, shown):
    def value_of(text):
        return float(text.replace(",", "").replace("−", "-").replace("%", "e-2"))

    return any(written_like(quoted, value_of(each)) == quoted for each in shown if ("%" in each) == ("%" in quoted))


def numbers_on_the_slide(page):
    shown, groups = [], page.locator(".choice").all()
    for options in [[], *product(*(group.get_by_role("button").all() for group in groups))]:
        for button in options:
            button.click()
            expect(button).to_have_attribute("aria-pressed", "true")
        for key in ("Shift", "ArrowRight", "End"):
            page.keyboard.press(key)
            wait_for_the_drawing(page)
            shown += numbers_in(page.evaluate(SLIDE))
    return shown


@pytest.mark.parametrize("name", COURSE)
def test_a_quoted_number_is_on_the_slide_unless_the_slide_has_no_such_quantity(page, tmp_path, name):
    open_web_page(page, tmp_path, lesson := shipped_lesson(name))
    absent = {}
    for scene in lesson.scenes:
        expect(page.locator(".slide h2")).to_have_text(scene.title)
        shown = numbers_on_the_slide(page)
        quoted = dict.fromkeys(numbers_in(f"{scene.say} {scene.question} {scene.answer}"))
        absent[scene.title] = " ".join(each for each in quoted if not is_among(each, shown))
        page.keyboard.press("PageDown")
    assert absent == {scene.title: NOT_ON_THE_SLIDE.get(scene.title, "") for scene in lesson.scenes}
