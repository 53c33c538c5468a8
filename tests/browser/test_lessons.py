"""Teaching and building a lesson in the app, and its web page from the disk."""

import pytest
from playwright.sync_api import expect

from plaviz.experiment.run import Runner
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import read_lesson, shipped_lesson
from tests.browser.driving import (
    ROOT,
    box,
    choose,
    delay_the_connection,
    open_page,
    query_of,
    settle,
    type_into,
    upload,
)

LESSON = (ROOT / "tests/stored/lesson-format-1.toml").read_bytes()


def title(page):
    return page.locator(".plaviz-scene h2")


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
    page.keyboard.press("s")
    type_into(page, "Epochs", "7")
    page.wait_for_url("**epochs=7**")
    page.get_by_role("button", name="Back to the scene").click()
    expect(slider(page)).to_have_value("712")
    page.reload()
    expect(title(page)).to_have_text("The pocket's best")
    expect(page.locator(".plaviz-scene.slide")).to_be_visible()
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
        expect(page.locator(".slide")).to_contain_text(words)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if "Step" in words:
            page.keyboard.press("ArrowRight")
            expect(page.locator(".board")).to_contain_text("(−1, 0, 0) + 1 × (+1) × (1, 1, 1) = (0, 1, 1)")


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


def test_a_hurried_clicker_gets_each_scenes_own_run(page, visit):
    delay_the_connection(page, 200, 500)
    visit("/lessons").locator(".st-key-start-pocket button").click()
    page.keyboard.press("p")
    for _ in range(3):
        page.keyboard.press("PageDown")
        page.wait_for_timeout(300)
    settle(page)
    expect(title(page)).to_have_text("The pocket only watches")
    expect(slider(page)).to_have_value("712")
    expect(page.locator(".plaviz-scene.slide")).to_be_visible()
    assert query_of(page) == {"preset": "iris-overlap", "view": "errors", "update": "712"}


def test_back_after_a_reload_is_the_earlier_scene(visit):
    page, scenes = visit("/lessons"), shipped_lesson("pocket").scenes
    page.locator(".st-key-start-pocket button").click()
    settle(page)
    page.reload()
    settle(page)
    page.keyboard.press("PageDown")
    expect(title(page)).to_have_text(scenes[1].title)
    page.go_back()
    expect(title(page)).to_have_text(scenes[0].title)
    expect(slider(page)).to_have_value("131")


def test_a_lesson_is_there_after_its_tab_was_closed(visit, address):
    page = visit("/lessons")
    first = page.context.new_page()
    first.goto(f"{address}/lessons")
    upload(first, LESSON, "curves.toml")
    first.close()
    expect(box(page, "Lesson's title")).to_have_value("Curves")  # an open tab follows, so it overwrites nothing
    later = page.context.new_page()
    later.goto(f"{address}/lessons")
    expect(box(later, "Scene 3")).to_have_value("The pocket's best")


def test_what_was_just_typed_is_in_the_saved_file(page, visit):
    delay_the_connection(page, 200, 500)
    upload(visit("/lessons"), LESSON, "curves.toml")
    page.get_by_label("What to say").first.fill("New words")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save (TOML)").click()
    assert read_lesson(download.value.path().read_bytes()).scenes[0].say == "New words"


@pytest.mark.parametrize("pause", [0, 300])
def test_a_double_click_removes_one_scene_and_that_can_be_undone(visit, pause):
    page, titles = visit("/lessons"), [scene.title for scene in read_lesson(LESSON).scenes]
    upload(page, LESSON, "curves.toml")
    page.get_by_role("button", name="Remove", exact=True).first.click()
    page.wait_for_timeout(pause)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settle(page)
    expect(page.get_by_label("What to say")).to_have_count(len(titles) - 1)
    page.get_by_role("button", name="Bring back “XOR”").click()
    expect(box(page, "Scene 1")).to_have_value("XOR")
    expect(page.get_by_label("What to say")).to_have_count(len(titles))


def test_a_bad_lesson_file_is_refused_beside_its_box(visit):
    page = visit("/lessons")
    upload(page, LESSON, "curves.toml")
    page.get_by_test_id("stFileUploader").scroll_into_view_if_needed()
    upload(page, "plaviz_lesson = ", "broken.toml")
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_a_slow_second_tab_never_writes_over_the_first_ones_edits(visit, address):
    page = visit("/lessons")
    upload(page, LESSON, "curves.toml")
    delay_the_connection(slow := page.context.new_page(), 900, 900)
    slow.goto(f"{address}/lessons")
    expect(box(slow, "Lesson's title")).to_have_value("Curves")
    page.bring_to_front()
    for number in range(1, 6):
        type_into(page, f"Scene {number}", f"Edit {number}")
        page.wait_for_timeout(600)
    expect(box(slow, "Scene 5")).to_have_value("Edit 5")
    stored = read_lesson(page.evaluate("JSON.parse(localStorage['plaviz-lesson'])").encode())
    assert [scene.title for scene in stored.scenes[:5]] == [f"Edit {number}" for number in range(1, 6)]
