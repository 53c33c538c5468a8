"""Teaching and building a lesson in the app, and its web page from the disk."""

import pytest
from playwright.sync_api import expect

from plaviz.experiment.run import Runner
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import read_lesson
from tests.browser.driving import ROOT, choose, open_page, query_of, settle, type_into, upload

LESSON = (ROOT / "tests/stored/lesson-format-1.toml").read_bytes()


def title(page):
    return page.locator(".plaviz-heading h2")


def slider(page):
    return page.get_by_role("slider", name="Update")


@pytest.fixture(scope="module")
def web_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "lesson.html"
    path.write_text(lesson_file(read_lesson(LESSON), Runner()), encoding="utf-8")
    return path.as_uri()


def test_a_clicker_steps_through_a_lesson_and_one_click_returns_to_the_scene(visit):
    page = visit("/lessons")
    upload(page, LESSON, "curves.toml")
    page.locator(".st-key-start-own button").click()
    page.get_by_role("group", name="Degree").get_by_role("button", name="2").click()
    expect(slider(page)).to_have_value("25")
    page.keyboard.press("p")
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect(slider(page)).to_have_value("712")
    type_into(page, "Epochs", "7")
    page.wait_for_url("**epochs=7**")
    page.get_by_role("button", name="Back to the scene").click()
    expect(slider(page)).to_have_value("712")
    page.reload()
    expect(title(page)).to_have_text("The pocket's best")
    expect(page.get_by_role("button", name="Stop presenting")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.get_by_text("Step 3, epoch 1")).to_be_visible()
    assert query_of(page) == {"preset": "xor", "dataset": "and", "step": "3"}


def test_a_lesson_is_built_from_screens_and_outlasts_a_reload(visit):
    page = visit("/?preset=iris-overlap&update=712")
    for scenes, next_page in (("1 scene", "Separability"), ("2 scenes", "Lessons")):
        page.get_by_role("button", name="Export").click()
        page.get_by_role("button", name="Add this screen to my lesson").click()
        expect(page.get_by_role("button", name=f"({scenes})")).to_be_visible()
        page.keyboard.press("Escape")
        open_page(page, next_page)
    page.get_by_label("What to say").first.fill("Look at <b>this</b>")
    page.get_by_role("button", name="Down").first.click()
    expect(page.get_by_label("What to say").last).to_have_value("Look at <b>this</b>")
    settle(page)
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save (TOML)").click()
    scenes = read_lesson(download.value.path().read_bytes()).scenes
    assert [(scene.link, scene.say) for scene in scenes] == [
        ("/limits?preset=iris-overlap", ""),
        ("/?preset=iris-overlap&update=712", "Look at <b>this</b>"),
    ]


@pytest.mark.firefox
@pytest.mark.parametrize("width", [1366, 390])
def test_the_web_page_has_every_kind_of_scene_without_a_server(page, web_page, width):
    page.set_viewport_size({"width": width, "height": 768})
    page.goto(web_page)
    expect(slider(page)).to_have_value("398")
    expect(page.locator(".say math")).to_be_visible()
    page.get_by_role("group", name="Degree").get_by_role("button", name="2").click()
    expect(slider(page)).to_have_value("25")
    page.keyboard.press("ArrowLeft")
    expect(slider(page)).to_have_value("24")
    for words in ("Step 3, epoch 1", "from update 712", "Over 5 folds", "at most 389 updates", "43 features"):
        page.keyboard.press("PageDown")
        expect(page.locator(".sentence")).to_contain_text(words)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if "Step" in words:
            page.keyboard.press("ArrowRight")
            expect(page.locator(".plaviz-board")).to_contain_text("(−1, 0, 0) + 1 × (+1) × (1, 1, 1) = (0, 1, 1)")


def test_a_scenes_words_never_stand_above_other_data(visit):
    page = visit("/lessons")
    upload(page, LESSON, "curves.toml")
    page.locator(".st-key-start-own button").click()
    settle(page)
    for _ in range(2):
        page.keyboard.press("PageDown")
        settle(page)
    expect(title(page)).to_have_text("The pocket's best")
    page.go_back()
    expect(title(page)).to_have_text(read_lesson(LESSON).scenes[1].title)
    choose(page, "Dataset", "Sonar: mine or rock")
    expect(page.get_by_text("You have left this scene")).to_be_visible()
