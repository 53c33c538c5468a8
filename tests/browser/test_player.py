from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from plaviz.learn.arithmetic import scores, wrong_rows
from tests.browser.driving import settle, type_into
from tests.helpers import run_preset

MARKED_AT = """updates => updates.map(update => {
    const slider = document.querySelector("input[type=range][aria-label=Update]");
    slider.value = update;
    slider.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll(".panel")].map(panel => [
        ...panel.querySelector("canvas").getAttribute("aria-label").match(/\\d+/g).slice(0, 2).map(Number),
        parseInt(panel.querySelector(".count").textContent),
    ]);
})"""


def slider(page):
    return page.get_by_role("slider", name="Update")


def counted_in_python(result, updates):
    trace, watch, prepared = result.training.trace, result.training.watch, result.prepared

    def count(update):
        weights = trace.weights_after(update)
        train, test = (wrong_rows(r.X, r.y, weights, trace.rule.tie).sum() for r in (prepared.train, prepared.test))
        return [train, test, train]

    return [[count(update), count(watch.held_at(update))] for update in updates]


def shown_ranges(page):
    return page.eval_on_selector_all(".panel .js-plotly-plot", "plots => plots.map(plot => plot.layout.xaxis.range)")


def saved(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
def test_the_marked_points_are_pythons_count_at_every_update_of_a_run_with_ties(visit, tie):
    result = run_preset("xor", tie=tie, eta=0.1, epochs=20, order="shuffle")
    updates, trace = list(range(result.updates + 1)), result.training.trace
    assert sum((scores(trace.X, trace.weights_after(update)) == 0).any() for update in updates) > 10
    page = visit(f"/?preset=xor&tie={tie}&eta=0.1&epochs=20&order=shuffle")
    assert page.evaluate(MARKED_AT, updates) == counted_in_python(result, updates)


@pytest.mark.parametrize("name", ["iris-overlap", "credit-approval"])
def test_the_marked_points_are_pythons_count_on_real_data(visit, name):
    result = run_preset(name)
    updates = np.random.RandomState(0).randint(result.updates + 1, size=60).tolist()
    assert visit(f"/?preset={name}").evaluate(MARKED_AT, updates) == counted_in_python(result, updates)


def test_a_thinned_run_says_so_and_still_marks_the_right_points(visit):
    page = visit("/?preset=sonar-separable&scale=none")
    expect(page.locator(".caption")).to_contain_text("of the 2,729,231 updates")
    (marked,) = page.evaluate(MARKED_AT, [1_000_000])
    update = int(slider(page).input_value())
    assert [marked[0]] == counted_in_python(run_preset("sonar-separable", scale="none"), [update])[0][:1]


def test_keys_buttons_and_the_trend_move_the_slider_without_a_message_to_the_server(visit, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit("/?preset=iris-overlap")
    expect(slider(page)).to_have_value("1211")
    messages = len(sent)
    for key, update in [("ArrowLeft", 1210), ("Shift+ArrowLeft", 712), ("Home", 0), ("ArrowRight", 1), ("End", 1211)]:
        page.keyboard.press(key)
        expect(slider(page)).to_have_value(str(update))
    page.get_by_role("button", name="Previous swap").click()
    expect(page.locator(".pocket .holds")).to_have_text("Swap!")
    page.locator(".trend .stage").click()
    clicked = int(slider(page).input_value())
    assert 500 < clicked < 650
    page.keyboard.press("Space")
    page.wait_for_function("clicked => document.querySelector('[type=range]').value > clicked + 10", arg=clicked)
    page.get_by_role("button", name="Pause").click()
    assert len(sent) == messages > 0


@pytest.mark.parametrize("name", ["welcome", "credit-approval", "own-points"])
def test_the_whole_player_fits_a_projector(visit, name):
    controls = visit(f"/?preset={name}").locator(".plaviz-player .controls").bounding_box()
    assert controls["y"] + controls["height"] <= 768
    assert controls["x"] + controls["width"] <= 1366


def test_a_changed_setting_retrains_at_once_and_survives_a_reload(visit):
    page = visit("/?preset=iris-overlap")
    type_into(page, "Epochs", "7")
    expect(slider(page)).to_have_value(updates := str(run_preset("iris-overlap", epochs=7).updates))
    page.reload()
    expect(slider(page)).to_have_value(updates)


def test_both_panels_zoom_together_and_stay_so_through_a_resize(visit):
    page = visit("/?preset=welcome")
    whole, box = shown_ranges(page), page.locator(".panel .stage").first.bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 200, steps=5)
    page.mouse.up()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    page.set_viewport_size({"width": 1600, "height": 900})
    settle(page)
    left, right = shown_ranges(page)
    assert left == right != whole[0]
    page.get_by_role("button", name="Reset zoom").click()
    settle(page)
    assert shown_ranges(page) == whole


def test_the_charts_follow_a_change_of_theme(visit):
    page = visit("/?preset=welcome")
    title = page.locator(".panel .xtitle").first
    expect(title).to_have_css("fill", "rgb(32, 36, 44)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".stApp")).to_have_css("background-color", "rgb(23, 23, 23)")
    expect(title).to_have_css("fill", page.locator(".stApp").evaluate("app => getComputedStyle(app).color"))


def test_one_clicked_outlier_breaks_convergence_and_travels_in_the_link(visit):
    page = visit("/?preset=own-points")
    expect(page.get_by_text("The perceptron converged")).to_be_visible()
    stage = page.locator(".panel .stage").first
    spot = {"x": 0.8 * stage.bounding_box()["width"], "y": 0.25 * stage.bounding_box()["height"]}
    stage.click(position=spot)
    expect(page.get_by_text("can't converge")).to_be_visible()
    page.reload()
    expect(page.locator(".count").first).to_contain_text("of 13 wrong")
    stage.click(position=spot)
    expect(page.get_by_text("The perceptron converged")).to_be_visible()


def test_the_saved_picture_is_of_the_current_update(visit, tmp_path):
    page = visit("/?preset=iris-overlap")
    page.get_by_role("button", name="Previous swap").click()
    words = " ".join(ElementTree.parse(saved(page, "SVG", tmp_path)).getroot().itertext())
    assert "Update 712," in words
    assert "petal length (cm)" in words
    assert saved(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_the_html_file_plays_without_a_server(visit, tmp_path):
    page = visit("/?preset=iris-overlap")
    page.get_by_role("button", name="Export").click()
    file = saved(page, "The player", tmp_path)
    page.context.set_offline(True)
    page.goto(file.as_uri())
    page.wait_for_selector(".plaviz-player[data-run]")
    assert page.evaluate(MARKED_AT, [712, 1211]) == [[[5, 3, 5], [5, 3, 5]], [[11, 4, 11], [5, 3, 5]]]
