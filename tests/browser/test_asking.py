"""While the class is asked, nothing tells the outcome."""

import pytest
from playwright.sync_api import expect

from plaviz.experiment.run import Runner
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import Lesson, Scene, write_lesson
from tests.browser.driving import settle, upload

LESSON = Lesson(
    "Secrets",
    tuple(
        Scene("The title tells", "So do the words.", link, question=f"What happens {where}?", answer="It is told.")
        for link, where in (("/?preset=iris-overlap&update=712", "here"), ("/evaluate?preset=sonar-mines", "there"))
    ),
)


def visible_state(page):
    """All that a class can see or hear of the page, but for the sidebar's settings."""
    return page.locator(".stMain").evaluate(
        """main => ({
            text: main.innerText,
            labels: [...main.querySelectorAll("[role=img]")].map(each => each.ariaLabel),
            axes: [...main.querySelectorAll(".js-plotly-plot")].filter(plot => plot.checkVisibility())
                .map(({ layout }) => [layout.xaxis.range, layout.yaxis.range]),
            controls: [...main.querySelectorAll("button, input, select")]
                .filter(each => each.checkVisibility({ visibilityProperty: true }))
                .map(each => [each.textContent, each.value, each.disabled, each.ariaDisabled]),
        })"""
    )


@pytest.mark.parametrize(
    ("link", "one", "other"),
    [
        ("/?preset=adaline-diverges", "eta=1.2", "eta=0.5&epochs=300"),
        ("/?preset=iris-overlap", "epochs=1", "epochs=100"),
        ("/steps?preset=xor&dataset=and&step=22", "epochs=6", "max-updates=1000"),
        ("/steps?preset=xor&step=2", "epochs=1", "epochs=100"),
    ],
)
def test_two_runs_that_end_differently_look_the_same_while_the_class_is_asked(visit, link, one, other):
    seen = []
    for change in (one, other):
        page = visit(f"{link}&{change}")
        page.keyboard.press("a")
        expect(page.get_by_text(" of ?")).to_be_visible()
        settle(page)
        seen.append(visible_state(page))
        expect(page.locator("[data-key=preset] select")).not_to_have_value(link.split("=")[1].split("&")[0])
    assert seen[0] == seen[1]


def test_a_pin_and_a_solvers_answer_are_hidden_and_reveal_keeps_the_place(visit):
    page = visit("/?preset=iris-overlap&models=perceptron,svm")
    page.get_by_role("button", name="Pin this run").click()
    expect(page.locator(".pinned").first).to_contain_text("11 of 75")
    page.keyboard.press("a")
    expect(page.locator(".position")).to_have_text("0 of ?")
    expect(page.locator("[data-model=svm] .count")).to_have_text("? of 75 misclassified")
    assert "pinned" not in page.locator("plaviz-screen").inner_text().lower()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**update=3")
    page.reload()
    expect(page.locator(".position")).to_have_text("3 of ?")
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".position")).to_have_text("3 of 1,211")


@pytest.mark.firefox
def test_each_steps_question_comes_before_its_answer(visit):
    page = visit("/steps?preset=xor&step=2")
    page.get_by_role("button", name="Ask the class").click()
    expect(page.get_by_role("button", name="Work it out")).to_be_visible()
    for words in ("example 2 is “1” (y = +1). What is its score", "Its score is −1", "example 3 is “1” (y = +1). What"):
        expect(page.locator(".verdict")).to_contain_text(words)
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("where", ["app", "web page"])
def test_a_scenes_answer_waits_for_reveal_and_asking_goes_on_to_the_next_scene(page, visit, tmp_path, where):
    if where == "app":
        upload(visit("/lessons"), write_lesson(LESSON), "secrets.toml")
        page.locator(".st-key-start-own button").click()
        page.keyboard.press("p")
    else:
        (file := tmp_path / "lesson.html").write_text(lesson_file(LESSON, Runner()), encoding="utf-8")
        page.goto(file.as_uri())
    slide, position = page.locator(".slide"), page.locator(".slide .position")
    expect(position).to_have_text("712 of 1,211")
    expect(page.get_by_text("It is told.")).to_be_hidden()
    page.keyboard.press("a")
    expect(position).to_have_text("712 of ?")
    page.keyboard.press("ArrowRight")
    page.wait_for_timeout(400)  # the address follows after a rest
    page.reload()
    expect(position).to_have_text("713 of ?")
    assert ("What happens here?" in slide.inner_text(), "tell" in slide.inner_text()) == (True, False)
    page.keyboard.press("r")
    expect(page.get_by_text("It is told.")).to_be_visible()
    expect(position).to_have_text("713 of 1,211")
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Hidden until Reveal")
    page.keyboard.press("b")
    expect(slide).to_contain_text("76.9%")
    page.get_by_role("button", name="Stop asking").click()
    page.keyboard.press("PageUp")
    expect(position).to_have_text("712 of 1,211")
    page.keyboard.press("End")
    page.get_by_role("button", name="Back to the scene").click()
    expect(position).to_have_text("712 of 1,211")


def test_asking_again_after_a_reveal_at_the_end_starts_at_the_start(visit):
    page = visit("/?ask=True")
    for key, position in (("End", "137 of ?"), ("r", "137 of 137"), ("a", "0 of ?")):
        page.keyboard.press(key)
        expect(page.locator(".position")).to_have_text(position)


def test_back_to_a_link_that_was_asking_still_asks(visit):
    visit("/?preset=xor&ask=true")
    (page := visit("/?preset=welcome")).go_back()
    expect(page.locator(".position")).to_have_text("0 of ?")
