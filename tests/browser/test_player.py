import re

import numpy as np
import pytest
from playwright.sync_api import expect

import plaviz
from plaviz.api.result import run_of
from plaviz.figures.projection import projection_of
from plaviz.figures.style import class_colour
from plaviz.learn.arithmetic import misclassified, scores
from plaviz.links import link_parameters, read_link
from tests.browser.driving import drag, pixel_at, query_of, saved, settle, type_into
from tests.helpers import run_preset

MARKED_AT = """positions => positions.map(position => {
    const slider = document.querySelector(".plaviz-player .clock + input");
    slider.value = position;
    slider.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll(".panels .panel")].map(panel => [
        ...panel.querySelector(".stage canvas").getAttribute("aria-label").match(/\\d+/g).slice(0, 2).map(Number),
        parseInt(panel.querySelector(".count").textContent.replace(",", "")),
    ]);
})"""
# The canvas's own pixels, at points given in the axes' units.
COLOURS_AT = """(stage, points) => {
    const { xaxis, yaxis } = stage.firstElementChild._fullLayout;
    const pixel = (x, y) => [...stage.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data];
    return points.map(([x, y]) => pixel(xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y)));
}"""


def slider(page):
    return page.get_by_role("slider", name="Update")


def run_at(link):
    return run_of(plaviz.run(read_link(link_parameters(link)).settings))


def counted_in_python(run, times):
    def count(fit, time):
        weights = fit.trace.weights_at(fit.trace.state_at([time]))[0]
        parts = (fit.in_own_features(run.data.train), fit.in_own_features(run.data.test))
        train, test = (misclassified(part, weights, fit.tie).sum() for part in parts)
        return [train, test, train]

    return [[count(run.training.fits[name], time) for name in run.settings.models] for time in times]


def shown_ranges(page):
    return page.eval_on_selector_all(".panel .js-plotly-plot", "plots => plots.map(plot => plot.layout.xaxis.range)")


@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
def test_the_marked_points_are_pythons_count_at_every_update_of_a_run_with_ties(visit, tie):
    run = run_at(link := f"/?preset=xor&tie={tie}&eta=0.1&epochs=20&order=shuffle")
    trace = run.training.fits["perceptron"].trace
    assert (scores(run.data.train.X, trace.weights_at(np.arange(len(trace)))) == 0).any(axis=2).sum() > 10
    assert visit(link).evaluate(MARKED_AT, list(range(len(trace)))) == counted_in_python(run, trace.times)


@pytest.mark.parametrize(
    "link",
    [
        "/?preset=credit-approval",
        "/?preset=iris-overlap&scale=standard&degree=10",
        "/?preset=three-irises&multiclass=one-vs-rest&degree=2&epochs=10",
        "/?preset=digits",
        "/?preset=four-classifiers&models=averaged,adaline,pocket,svm",
        "/?preset=iris-overlap&scale=standard&epochs=9&batch-size=7&models=kernel-perceptron,kernel-svm,adaline",
        "/?preset=sonar-mines&epochs=5&gamma=0.02&models=kernel-perceptron,perceptron",
        "/?preset=three-irises&epochs=5&models=kernel-perceptron,kernel-svm,softmax",
        "/?preset=three-irises&epochs=5&models=lda,qda,naive-bayes,svm-descent",
        "/?preset=credit-approval&epochs=5&class-weight=balanced&encode=ordinal&models=perceptron,pocket,naive-bayes",
    ],
)
def test_the_marked_points_are_pythons_count_on_real_data(visit, link):
    run = run_at(link)
    times = np.unique(np.concatenate([run.training.fits[name].trace.times for name in run.settings.models]))
    stops = np.random.RandomState(0).randint(len(times), size=25).tolist()
    assert visit(link).evaluate(MARKED_AT, stops) == counted_in_python(run, times[stops])


@pytest.mark.parametrize(
    "link",
    [
        "/?preset=circles-curve&degree=10&models=pocket",
        "/?preset=three-irises&models=pocket",
        "/?preset=overfitting&size=60&test-size=0.5&models=pocket",
        "/?preset=kernel-gamma&gamma=3&size=100",
        "/?preset=kernel-circles&models=kernel-perceptron&kernel=polynomial&kernel-degree=3",
        "/?preset=three-irises&models=kernel-perceptron&epochs=5",
        "/?preset=three-irises&models=qda&scale=standard",
        "/?preset=circles-curve&degree=1&models=pocket&formulas=abs(x1-x2),max(x1^2,x2^2)",
    ],
)
@pytest.mark.firefox
def test_the_shading_is_the_models_prediction(visit, link):
    run = run_at(link)
    points = np.random.RandomState(0).uniform(*np.transpose(projection_of(run).ranges), (400, 2))
    (model,) = plaviz.run(run.settings).models.values()
    predicted = np.array([run.data.classes.index(answer) for answer in model.predict(points)])
    colours = np.array(visit(link).locator(".panel .stage").evaluate(COLOURS_AT, points.tolist()))
    is_only_shaded = np.abs(colours[:, 3] - 0.14 * 255) < 2
    palette = np.array([list(bytes.fromhex(class_colour(k)[1:])) for k in range(len(run.data.classes))])
    shaded_as = np.abs(colours[:, np.newaxis, :3] - palette).sum(axis=2).argmin(axis=1)
    assert is_only_shaded.sum() > 250
    assert shaded_as[is_only_shaded].tolist() == predicted[is_only_shaded].tolist()


def test_a_thinned_run_says_so_and_still_marks_the_right_points(visit):
    page = visit(link := "/?preset=sonar-separable&scale=none")
    expect(page.locator(".caption").first).to_contain_text("2,729,231 updates")
    marked, run = page.evaluate(MARKED_AT, [1_000_000]), run_at(link)
    assert marked == counted_in_python(
        run, [run.training.fits["perceptron"].trace.times[int(slider(page).input_value())]]
    )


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
    expect(page.locator("[data-model=pocket] .holds")).to_have_text("Swap!")
    page.mouse.click(*pixel_at(page, 600, 20, ".trend"))
    clicked = int(slider(page).input_value())
    assert 595 < clicked < 605
    page.keyboard.press("Space")
    page.wait_for_function("at => document.querySelector('.clock + input').value > at + 10", arg=clicked)
    page.get_by_role("button", name="Pause").click()
    assert len(sent) == messages > 0


@pytest.mark.parametrize("name", ["welcome", "credit-approval", "own-points"])
def test_the_whole_player_fits_a_projector(visit, name):
    page = visit(f"/?preset={name}")
    controls = page.locator(".plaviz-player .controls").bounding_box()
    heights = page.eval_on_selector_all(
        ".plaviz-player .js-plotly-plot", "plots => plots.map(plot => plot._fullLayout._size.h)"
    )
    assert (min(heights[:2]) >= 280, heights[2] >= 150) == (True, True)
    assert controls["y"] + controls["height"] <= 768
    assert controls["x"] + controls["width"] <= 1366


@pytest.mark.firefox
def test_a_changed_setting_retrains_at_once_and_survives_a_reload(visit):
    page = visit("/?preset=iris-overlap")
    type_into(page, "Epochs", "7")
    expect(slider(page)).to_have_value(updates := str(run_preset("iris-overlap", epochs=7).updates))
    page.reload()
    expect(slider(page)).to_have_value(updates)


@pytest.mark.firefox
def test_both_panels_zoom_together_and_stay_so_through_a_resize(visit):
    page = visit("/?preset=welcome")
    whole = shown_ranges(page)
    drag(page, pixel_at(page, 5.5, 6), pixel_at(page, 7, 4))
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    page.set_viewport_size({"width": 1600, "height": 900})
    settle(page)
    left, right = shown_ranges(page)
    assert left == right == pytest.approx([5.5, 7], abs=0.02)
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
    expect(page.locator(".count").first).to_contain_text("of 13 misclassified")
    stage.click(position=spot)
    expect(page.get_by_text("The perceptron converged")).to_be_visible()


def test_a_solver_alone_has_its_own_numbers_in_place_of_the_player(visit):
    page = visit("/?preset=maximum-margin&models=svm")
    expect(page.locator(".story")).to_contain_text("margin 0.55, 3 support vectors, objective 1.653")
    expect(page.locator(".plaviz-player :is(.trend .charts, .controls):visible")).to_have_count(0)


def test_the_html_file_plays_without_a_server(visit, tmp_path):
    page = visit("/?preset=iris-overlap")
    page.get_by_role("button", name="Export").click()
    file = saved(page, "The player", tmp_path)
    page.context.set_offline(True)
    page.goto(file.as_uri())
    page.wait_for_selector(".plaviz-player[data-run]")
    assert page.evaluate(MARKED_AT, [712, 1211]) == [[[5, 3, 5], [5, 3, 5]], [[11, 4, 11], [5, 3, 5]]]


def test_the_trend_zooms_to_whole_updates_and_says_its_finding(visit):
    page = visit("/?preset=iris-overlap")
    expect(page.get_by_role("img", name="Error trend")).to_have_accessible_name(re.compile("Pocket: 5 misclassified"))
    drag(page, pixel_at(page, 700, 20, ".trend"), pixel_at(page, 800, 20, ".trend"))
    expect(page.locator(".trend .xtick").nth(1)).to_have_text(re.compile(r"^7\d\d$"))


def test_a_link_opens_at_its_update_and_stepping_adds_no_history(visit):
    page = visit("/?preset=iris-overlap&update=712")
    expect(slider(page)).to_have_value("712")
    entries = page.evaluate("history.length")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**update=715")
    page.get_by_role("button", name="Pin this run").click()
    settle(page)
    assert (page.evaluate("history.length"), slider(page).input_value()) == (entries, "715")
    type_into(page, "Epochs", "7")
    expect(slider(page)).to_have_value(str(run_preset("iris-overlap", epochs=7).updates))


@pytest.mark.firefox
def test_a_line_of_your_own_has_its_errors_counted_and_can_start_the_training(visit):
    page = visit("/?preset=iris-overlap&scale=standard")
    page.get_by_role("button", name="Draw a line").click()
    drag(page, pixel_at(page, 5.2, 4.75), pixel_at(page, 7.8, 4.75))
    train = run_at("/?preset=iris-overlap").data.train
    errors = int(np.sum((train.X[:, 1] < 4.75) != (train.y > 0)))
    expect(page.locator(".scores .own td").first).to_contain_text(f"{errors} (")
    red = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
        .join().includes("224,40,46,255")"""
    assert page.locator(".panel .stage canvas").first.evaluate(red)  # the rings around those
    page.get_by_role("button", name="Train from it").click()
    page.wait_for_url("**start-weights**")
    settle(page)
    page.keyboard.press("Home")
    expect(page.locator(".count").first).to_contain_text(f"{errors} of 75")


@pytest.mark.firefox
def test_a_point_can_be_dragged_and_that_undone(visit):
    page = visit("/?preset=own-points")
    drag(page, pixel_at(page, -3, 1), pixel_at(page, -4, -4))
    page.wait_for_url("**points=**")
    assert query_of(page)["points"].startswith("-4 -4 A,3 4 B")
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url(lambda url: "points=" not in url)


def test_a_third_class_of_your_own_brings_all_classes_in(visit):
    page = visit("/?preset=own-points")
    page.get_by_role("radio", name="C").check()
    page.mouse.click(*pixel_at(page, -4, -4))
    expect(page.locator(".panel-key .keys")).to_contain_text("ABC")
    assert query_of(page)["multiclass"] == "joint"


def test_the_digits_weights_are_pictures_that_start_blank(visit):
    page = visit("/?preset=digits")
    colours = "canvas => new Set(canvas.getContext('2d').getImageData(0, 0, 8, 8).data).size"
    picture = page.locator("[data-model=perceptron] .pixels canvas").first
    assert picture.evaluate(colours) > 20
    page.keyboard.press("Home")
    assert picture.evaluate(colours) == 1
