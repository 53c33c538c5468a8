"""The pictures follow a drag, and only its end is a step."""

import pytest
from playwright.sync_api import expect

from plaviz.presets import PRESETS
from plaviz.settings import Settings
from tests.browser.driving import box, delay_the_connection, pixel_at, query_of, settle
from tests.browser.test_player import shown_ranges, slider
from tests.helpers import run_preset


def hold(page, label):
    """Presses the slider's thumb, and returns a function that moves it to a share of its length."""
    field = page.get_by_role("slider", name=label)
    place, share = field.bounding_box(), field.evaluate("field => field.value / field.max")

    def move(to):
        page.mouse.move(place["x"] + 8 + to * (place["width"] - 16), place["y"] + place["height"] / 2, steps=5)

    move(share)
    page.mouse.down()
    return move


@pytest.mark.firefox
def test_the_models_retrain_under_the_hand_and_back_undoes_the_whole_drag(visit):
    page = visit("/?preset=regularisation")
    entries, move = page.evaluate("history.length"), hold(page, "Regularisation λ")
    move(0.9)
    move(31 / 71)
    expect(box(page, "Regularisation λ")).to_have_value("0.1")
    expect(page.locator(".sentence")).to_contain_text("misclassifies 1. Of 270 test examples: 46.")
    expect(page.locator(".st-key-details")).to_contain_text(
        f"{abs(run_preset('regularisation', reg_lambda=0.1).models['logistic'].bias):.4g}"
    )
    assert "reg-lambda" not in query_of(page)
    page.mouse.up()
    page.wait_for_url("**reg-lambda=0.1")
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(page.locator(".sentence")).to_contain_text("Of 270 test examples: 62.")
    expect(box(page, "Regularisation λ")).to_have_value("0.0001")


def test_the_axes_hold_still_until_the_release(visit):
    page = visit("/?preset=circles-curve")
    before, run = shown_ranges(page), page.locator(".plaviz-player").get_attribute("data-run")
    hold(page, "Noise")(1)
    expect(page.get_by_role("img", name="outside this view").first).to_be_visible()
    assert (shown_ranges(page), page.locator(".plaviz-player").get_attribute("data-run") == run) == (before, False)
    page.mouse.up()
    expect(page.get_by_role("img", name="outside this view")).to_have_count(0)


def test_a_drag_that_returns_or_is_given_up_changes_nothing(visit):
    page = visit("/?preset=iris-overlap")
    entries, move = page.evaluate("history.length"), hold(page, "Epochs")
    start = page.get_by_role("slider", name="Epochs").evaluate("field => field.value / field.max")
    move(0)
    expect(slider(page)).to_have_value(str(run_preset("iris-overlap", epochs=0).updates))
    move(start)
    page.mouse.up()
    expect(slider(page)).to_have_value("1211")
    page.get_by_role("slider", name="Epochs").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Home")
    page.keyboard.press("Escape")
    settle(page)
    assert (page.evaluate("history.length"), slider(page).input_value()) == (entries, "1211")
    expect(box(page, "Epochs")).to_have_value("100")


def test_a_slow_run_trains_on_release_and_is_dimmed_until_then(visit):
    page = visit("/?preset=credit-approval&check=epoch")
    hold(page, "Epochs")(1)
    expect(page.locator(".plaviz-player")).to_have_css("opacity", "0.45")
    page.mouse.up()
    expect(page.locator(".story")).to_contain_text("epoch 10,000")
    expect(page.locator(".plaviz-player")).to_have_css("opacity", "1")


def test_over_a_slow_connection_the_last_of_two_hurried_drags_wins(visit, page):
    delay_the_connection(page, 200, 500)
    visit("/?preset=welcome")
    for label, share in (("Epochs", 0.2), ("Degree", 1), ("Epochs", 0)):
        hold(page, label)(share)
        page.mouse.up()
    settle(page)
    assert query_of(page) == {"preset": "welcome", "degree": "10", "epochs": "0"}
    expect(slider(page)).to_have_value(str(run_preset("welcome", degree=10, epochs=0).updates))


@pytest.mark.firefox
def test_a_dragged_support_vector_pulls_the_margin(visit):
    page = visit("/?preset=own-points&points=-2+0+A,2+0+B,4+3+B&models=svm&svm-c=inf")
    expect(page.locator(".story")).to_contain_text("margin 2,")
    page.mouse.move(*pixel_at(page, 2, 0))
    page.mouse.down()
    page.mouse.move(*pixel_at(page, -1, 0), steps=6)
    expect(page.locator(".story")).to_contain_text("margin 0.5,")
    page.mouse.up()
    page.wait_for_url("**points=-2+0+A,-1+0+B**")


def test_one_click_makes_the_examples_your_own_and_nothing_moves(visit):
    page = visit("/?preset=welcome")
    finding, window = page.locator(".sentence").inner_text(), pixel_at(page, 6, 5)
    page.get_by_role("button", name="Move the points").click()
    page.wait_for_url("**dataset=points**")
    settle(page)
    expect(page.locator(".sentence")).to_have_text(finding)
    assert pixel_at(page, 6, 5) == pytest.approx(window, abs=25)  # its tools may take another line
    page.mouse.click(*pixel_at(page, 7.5, 3.5))
    expect(page.locator(".scores thead")).to_contain_text("of 76 training")


@pytest.mark.parametrize("name", [name for name, each in PRESETS.items() if each.controls])
def test_the_control_that_a_sentence_speaks_of_is_in_view_and_on_its_slide(visit, name):
    page = visit(f"/?preset={name}")
    labels = [Settings.model_fields[each].title for each in PRESETS[name].controls]
    for place in (page.locator(".stSidebar"), page.locator(".slide")):
        for label in labels:
            expect(place.get_by_label(label, exact=True)).to_be_in_viewport(ratio=1)
        page.keyboard.press("p")
