"""Every scene of the course as a slide, in the app and in the web page. slide_faults.js says what is checked."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from plaviz.experiment.run import Runner
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import COURSE, Lesson, Scene, shipped_lesson
from tests.browser.driving import settle, wait_for_the_drawing

SIZES = [(1024, 768), (1366, 650), (1920, 1080), (390, 760)]
FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8").partition("\n")[2].strip(";\n")


def faults_at(page, sizes):
    found = []
    page.wait_for_selector(".slide :is(.js-plotly-plot, table.plaviz)", state="attached")
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        wait_for_the_drawing(page)
        found += [f"{width} by {height}: {fault}" for fault in page.evaluate(FAULTS)]
    return found


def faults_of_the_scenes(page, scenes):
    """They are looked at with their answers, which is when they are fullest."""
    found = {}
    for scene in scenes:
        expect(page.locator(".slide h2")).to_contain_text(scene.title)
        page.keyboard.press("r")
        expect(page.locator(".slide .answer")).to_be_visible()
        if faults := faults_at(page, SIZES):
            found[scene.title] = faults
        page.keyboard.press("PageDown")
    return found


def open_web_page(page, folder, lesson):
    (file := folder / "lesson.html").write_text(lesson_file(lesson, Runner()), encoding="utf-8")
    page.goto(file.as_uri())


@pytest.mark.parametrize("name", COURSE)
def test_every_scene_fills_the_screen_in_the_web_page(page, tmp_path, name):
    open_web_page(page, tmp_path, shipped_lesson(name))
    assert faults_of_the_scenes(page, shipped_lesson(name).scenes) == {}


@pytest.mark.parametrize("name", COURSE)
def test_every_scene_has_its_picture_while_the_class_is_asked(page, tmp_path, name):
    open_web_page(page, tmp_path, shipped_lesson(name))
    page.keyboard.press("a")
    for number, scene in enumerate(shipped_lesson(name).scenes):
        expect(page.locator(".slide.secret [name=scene]")).to_have_value(str(number))
        assert faults_at(page, SIZES[:1]) == [], scene.title
        page.keyboard.press("PageDown")


def test_the_controls_make_way_for_an_answer_that_was_clicked_for(page, tmp_path):
    open_web_page(page, tmp_path, shipped_lesson("perceptron"))
    page.keyboard.press("a")
    page.get_by_role("button", name="Reveal").dblclick()
    expect(page.locator(".slide .answer")).to_be_visible()
    expect(page.locator(".scene-bar")).to_have_css("opacity", "0")


def test_the_controls_cover_no_words_and_a_phone_scrolls_to_the_answer(page, tmp_path):
    open_web_page(page, tmp_path, shipped_lesson("pocket"))
    page.mouse.move(600, 750)
    words, controls = (page.locator(each).bounding_box() for each in (".slide .answer", ".slide .controls"))
    assert words["y"] + words["height"] < controls["y"]
    page.set_viewport_size({"width": 390, "height": 500})
    page.locator(".slide").evaluate("slide => slide.scrollTo(0, 5000)")
    expect(page.locator(".slide .question")).not_to_be_in_viewport()
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".slide .answer")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("name", COURSE)
def test_every_scene_fills_the_screen_in_the_app(visit, name):
    page = visit("/lessons")
    page.locator(f".st-key-start-{name} button").click()
    page.keyboard.press("p")
    assert faults_of_the_scenes(page, shipped_lesson(name).scenes) == {}


@pytest.mark.parametrize(
    "link",
    [
        "/?preset=welcome",
        "/?preset=four-classifiers&update=110",
        "/data?preset=sonar-mines",
        "/?preset=kernel-circles",
        "/steps?preset=kernel-circles&step=60",
        "/evaluate?preset=kernel-gamma",
    ],
)
def test_a_screen_without_a_lesson_is_a_slide_too(visit, link):
    page = visit(link)
    page.keyboard.press("p")
    settle(page)
    assert faults_at(page, SIZES) == []


def test_long_words_make_way_for_the_picture_and_the_check_can_tell(page, tmp_path):
    open_web_page(page, tmp_path, Lesson("Long", (Scene("A long scene", "Many words. " * 200, "/?preset=xor"),)))
    assert {fault.split()[-1] for fault in faults_at(page, SIZES[:1])} == {"small"}
    page.add_style_tag(
        content=".holds { width: 5em; overflow: hidden; white-space: nowrap } .slide { right: -99px !important }"
    )
    faults = " ".join(faults_at(page, SIZES[:1]))
    assert ("“from the start” is cut" in faults, "a picture is outside the screen" in faults) == (True, True)
