"""The screen for a lecture hall, a keyboard, a screen reader and a phone."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, open_page, settle, type_into

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OURS = '[class^="plaviz"], plaviz-control, table.plaviz'
OFF_SCREEN = """() => [...document.querySelectorAll(".stMain :is(button, input, select), .plaviz-player canvas")]
    .filter(each => each.checkVisibility() && each.closest(".plaviz-player, .st-key-presenting, .st-key-toolbar"))
    .map(each => [each.ariaLabel ?? each.textContent, each.getBoundingClientRect()])
    .filter(([, box]) => box.right > innerWidth + 1 || box.bottom > innerHeight + 1).map(([name]) => name)"""


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
@pytest.mark.firefox
def test_one_key_presents_and_a_change_stays_in_that_mode(visit, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    visit("/?preset=iris-overlap")
    page.keyboard.press("p")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    settle(page)
    type_into(page, "Degree", "2")
    page.wait_for_url("**degree=2**")
    settle(page)
    assert page.evaluate(OFF_SCREEN) == []
    open_page(page, "Step by step")
    expect(page.get_by_role("button", name="Stop presenting")).to_be_visible()
    expect(page.get_by_label("Degree", exact=True)).to_have_value("2")


def test_asking_the_class_starts_the_player_at_the_beginning_and_hides_a_solvers_answer(visit):
    page = visit("/?preset=iris-overlap&models=perceptron,svm")
    page.keyboard.press("a")
    expect(page.locator(".position")).to_have_text("0 of ?")
    expect(page.get_by_text("In the end")).to_have_count(0)
    expect(page.locator("[data-model=svm] .count")).to_have_text("? of 75 misclassified")
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".position")).to_have_text("1,211 of 1,211")


@pytest.mark.firefox
def test_asking_the_class_shows_each_steps_question_before_its_answer(visit):
    page = visit("/steps?preset=xor&step=2")
    page.get_by_role("button", name="Ask the class").click()
    expect(page.get_by_role("button", name="Reveal")).to_be_visible()
    sentence = page.locator(".st-key-sentence")
    for words in (
        "Step 2, epoch 1: example 2 is “1” (y = +1). What is its score",
        "Its score is −1",
        "example 3 is “1” (y = +1). What",
    ):
        expect(sentence).to_contain_text(words)
        page.keyboard.press("ArrowRight")


def test_the_learning_rate_steps_by_factors_however_quick_the_clicks(visit):
    page = visit("/")
    page.get_by_role("button", name="Lower: Learning rate").click(click_count=3)
    expect(page.get_by_label("Learning rate η", exact=True)).to_have_value("0.003")
    page.wait_for_url("**eta=0.003")


def test_the_keys_and_each_models_rule_are_one_press_away(visit):
    page = visit("/?preset=four-classifiers")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Play or pause")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Rules").click()
    expect(page.locator(".st-key-rules_text p:has(strong):has(.katex)")).to_have_count(4)


@pytest.mark.parametrize("link", ["/?preset=own-points", "/?preset=digits", "/steps", "/data", "/evaluate", "/limits"])
def test_axe_finds_nothing_serious_in_our_markup(visit, page, link):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs axe-core. Run: npm install")
    visit(link).add_script_tag(path=AXE)
    page.wait_for_selector(
        ".plaviz-chart svg, .plaviz-player[data-run], .plaviz-errors, table.plaviz", state="attached"
    )
    for scheme, paper in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(23, 23, 23)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".stApp")).to_have_css("background-color", paper)
        settle(page)
        found = page.evaluate("ours => axe.run(ours)", OURS)
        serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
        assert found["passes"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def test_a_phone_shows_one_panel_and_a_swipe_over_it_scrolls_the_page(browser, address):
    with browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(f"{address}/?preset=iris-overlap")
        page.wait_for_selector(".plaviz-player[data-run]", timeout=90_000)
        settle(page)
        main, fingers = page.locator(".stMain"), phone.new_cdp_session(page)
        expect(page.locator(".panels .panel:visible")).to_have_count(1)
        page.get_by_role("button", name="Pocket", exact=True).tap()
        expect(page.locator(".panels .panel:visible .count")).to_contain_text("5 of 75")
        for chart in (".panel.chosen .stage", ".trend .stage"):
            page.locator(chart).first.scroll_into_view_if_needed()
            box, before = page.locator(chart).first.bounding_box(), main.evaluate("main => main.scrollTop")
            for kind, up in [("touchStart", 0), *(("touchMove", 15 * k) for k in range(1, 8)), ("touchEnd", None)]:
                touches = [] if up is None else [{"x": 200, "y": box["y"] + 110 - up}]
                fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            page.wait_for_function("before => document.querySelector('.stMain').scrollTop > before + 40", arg=before)
        assert page.get_by_role("slider", name="Update").input_value() == "1211"
        expect(page.get_by_role("button", name="Reset zoom")).to_be_hidden()
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
