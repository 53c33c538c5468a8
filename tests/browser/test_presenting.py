"""The screen for a lecture hall, a keyboard, a screen reader and a phone."""

import os

import pytest
from playwright.sync_api import expect

from plaviz.ui.session.places import PAGES
from tests.browser.driving import ROOT, choose, open_page, settle, type_into

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OURS = '[class^="plaviz"], plaviz-control, table.plaviz'
PLACES = """() => [...document.querySelectorAll(".slide :is(.stage, .finding)")]
    .map(each => each.getBoundingClientRect().toJSON())"""


@pytest.mark.firefox
def test_a_slides_controls_come_when_they_are_asked_for_and_move_nothing(visit, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    visit("/?preset=iris-overlap&update=712").keyboard.press("p")
    bar, degree = page.locator(".slide .scene-bar"), page.get_by_label("Degree", exact=True)
    expect(page.locator(".slide .position")).to_have_text("712 of 1,211")
    expect(bar).to_have_css("opacity", "0")
    expect(degree).to_be_hidden()
    places = page.evaluate(PLACES)
    page.mouse.move(500, 700)
    expect(bar).to_have_css("opacity", "1")
    page.keyboard.press("s")
    expect(degree).to_be_visible()
    assert page.evaluate(PLACES) == places
    type_into(page, "Degree", "2")
    page.wait_for_url("**degree=2**")
    choose(page, "Picture", "Errors")
    expect(page.locator(".slide .panel .stage").first).to_be_hidden()
    open_page(page, "Step by step")
    expect(page.locator(".slide .verdict")).to_contain_text("Step 1,")
    page.get_by_role("button", name="Stop presenting").click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_slides_legend_has_only_what_is_in_the_picture(visit):
    page = visit("/?preset=iris-separable&update=0")
    page.keyboard.press("p")
    keys = page.locator(".slide .panel-key li:visible")
    expect(keys).to_have_text(["setosa (+1)", "versicolor (−1)", "misclassified"])
    page.keyboard.press("End")
    expect(keys).to_have_text(["setosa (+1)", "versicolor (−1)"])


@pytest.mark.parametrize("size", [(1366, 650), (1024, 768), (390, 760)])
def test_with_four_models_no_text_of_the_player_is_cut(visit, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    visit("/?preset=welcome&models=perceptron,pocket,averaged,logistic&update=110")
    expect(page.locator(".story .sum")).to_contain_text("←")
    boxes = ".plaviz-player :is(.screen, .picture, .panel header, .story, .scores th, .trend header)"
    cut = (
        "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2)"
    )
    assert page.eval_on_selector_all(boxes, cut + ".map(box => box.textContent)") == []
    assert size[0] < 640 or page.locator(".plaviz-player .controls").evaluate(
        "row => row.getBoundingClientRect().bottom <= innerHeight"
    )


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


@pytest.mark.parametrize(
    "link",
    [
        *(f"/{name.removeprefix('compare')}" for name in PAGES),
        "/?preset=own-points&view=proof",
        "/?preset=digits&view=weights",
        "/?preset=credit-approval&example=72&view=3d",
        "/?preset=rare-class&view=cut-off",
        "/?dataset=file",
        "/evaluate?preset=regularisation&values=0.01,1",
    ],
)
def test_axe_finds_nothing_serious_in_our_markup(visit, page, link):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs axe-core. Run: npm install")
    visit(link).add_script_tag(path=AXE)
    page.evaluate("for (const fold of document.querySelectorAll('plaviz-control details')) fold.open = true")
    for scheme, paper in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(23, 23, 23)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".stApp")).to_have_css("background-color", paper)
        settle(page)
        assert faults_by_axe(page) == []
    page.keyboard.press("p")
    settle(page)
    assert faults_by_axe(page) == []


def faults_by_axe(page):
    found = page.evaluate("ours => axe.run(ours)", OURS)
    assert found["passes"]
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"]) for each in serious]


def test_a_phone_shows_one_panel_and_a_swipe_over_it_scrolls_the_page(browser, address):
    with browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(f"{address}/?preset=iris-overlap")
        page.wait_for_selector(".plaviz-player[data-run]", timeout=90_000)
        settle(page)
        main, fingers = page.locator(".stMain"), phone.new_cdp_session(page)
        expect(page.locator(".panels .panel:visible")).to_have_count(1)
        boundary, buttons = (page.locator(each).bounding_box() for each in (".panel.chosen .stage", ".controls"))
        assert boundary["y"] + boundary["height"] <= buttons["y"] <= 760 - buttons["height"]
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
