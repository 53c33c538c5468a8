"""Compare's pictures: their geometry, their tabs, and following an example."""

import numpy as np
import pytest
from playwright.sync_api import expect

from plaviz.figures.style import class_colour
from plaviz.words import short_number
from tests.browser.driving import drag, open_tab, pixel_at, query_of, settle, type_into, upload
from tests.browser.test_player import COLOURS_AT, MARKED_AT, counted_in_python, run_at, slider
from tests.browser.test_saved_pictures import open_dialog, words_in


def words_on_the_picture(page, folder):
    words = words_in(dialog := open_dialog(page), folder)
    dialog.get_by_role("button", name="Close").click()
    page.keyboard.press("Escape")
    return words


def units_are_equal(page, plot=".panel"):
    (x, y), (right, top) = pixel_at(page, 0, 0, plot), pixel_at(page, 1, 1, plot)
    return right - x == pytest.approx(y - top, rel=0.005)


@pytest.mark.parametrize(
    ("link", "plot", "is_usual"),
    [
        ("/?preset=own-points", ".panel", True),
        ("/?preset=xor", ".panel", True),
        ("/?preset=maximum-margin", ".panel", True),
        ("/?preset=welcome", ".panel", False),
        ("/steps?preset=or-gate", ".worked", True),
        ("/limits?preset=noisy-line", ".plaviz-chart", True),
        ("/evaluate?preset=regularisation&values=1", ".boundaries", True),
    ],
)
def test_axes_are_equal_where_the_features_share_a_unit_and_one_click_changes_that(visit, link, plot, is_usual):
    page = visit(link)
    assert units_are_equal(page, plot) == is_usual
    page.get_by_role("checkbox", name="Equal axes").click()
    page.wait_for_url(f"**axes={'fit' if is_usual else 'equal'}")
    settle(page)
    assert units_are_equal(page, plot) != is_usual


@pytest.mark.parametrize(("more", "is_named"), [("", True), ("&axes=fit", False), ("&scale=minmax", False)])
def test_an_arrow_is_named_w_only_where_it_has_its_direction(visit, tmp_path, more, is_named):
    words = words_on_the_picture(visit(f"/?preset=own-points&update=4{more}"), tmp_path)
    assert ("w" in words, "caused this update" in words) == (is_named, True)


@pytest.mark.parametrize("link", ["/?preset=noisy-line&dimensions=3", "/?preset=circles-curve&degree=3&view=3d"])
def test_in_3d_the_marked_points_are_pythons_and_the_turn_is_in_the_link(visit, other, link):
    page, run = visit(link), run_at(link)
    times = run.training.fits["perceptron"].trace.times
    assert page.evaluate(MARKED_AT, [1, 4, 7]) == counted_in_python(run, times[[1, 4, 7]])
    canvas, picture = ".in-3d .panel canvas", "canvas => canvas.toDataURL()"
    before = page.locator(canvas).first.evaluate(picture)
    drag(page, (600, 300), (660, 330))
    page.wait_for_url("**turn=2,29**")
    other.goto(page.url)
    settle(other)
    assert before != page.locator(canvas).first.evaluate(picture) == other.locator(canvas).first.evaluate(picture)


def test_one_feature_has_the_sigmoid_over_its_examples(visit):
    page, run = visit("/?preset=sigmoid"), run_at("/?preset=sigmoid")
    bias, weight = run.outcome("logistic").weights[0]
    lengths = np.array([4.62, 4.75, 5.0, 5.15])
    curve = np.column_stack([lengths, 1 / (1 + np.exp(-bias - weight * lengths))])
    colour = [*bytes.fromhex(run.models["logistic"].colour[1:]), 255]
    assert page.locator(".panel .stage").evaluate(COLOURS_AT, curve.tolist()) == [colour] * 4


def test_with_many_features_each_quarter_counts_its_errors(visit, tmp_path):
    page, run = visit("/?preset=credit-approval"), run_at("/?preset=credit-approval")
    train, fit = run.data.train, run.training.fits["pocket"]
    is_wrong = fit.scores(train)[0] * train.y < 0
    words = words_on_the_picture(page, tmp_path)
    assert {f"{np.sum(is_wrong & (train.y == y))} misclassified" for y in (-1, 1)} <= {*words}


def test_a_long_trend_is_a_band_until_it_is_zoomed(visit):
    page = visit("/?preset=credit-approval")
    expect(page.locator(".trend .keys")).to_contain_text("median and range")
    drag(page, pixel_at(page, 4000, 30, ".trend"), pixel_at(page, 4200, 30, ".trend"))
    expect(page.locator(".trend .keys")).not_to_contain_text("median")


def test_a_trend_at_the_edge_of_needing_a_band_holds_still(visit):
    page = visit("/?preset=four-classifiers")
    heights = page.locator(".trend .charts").evaluate(
        """async (charts) => {
            const heights = [];
            while (heights.push(charts.offsetHeight) < 60) await new Promise(requestAnimationFrame);
            return heights;
        }"""
    )
    assert len(set(heights[30:])) == 1


def test_under_a_moved_cut_off_the_shading_changes_sides_with_the_boundary(visit, tmp_path):
    page = visit("/?preset=rare-class&view=cut-off&cut-off=-3")
    ((*colour, _),) = page.locator(".panel .stage").evaluate(COLOURS_AT, [[3.2, 0.2]])
    assert colour == pytest.approx(list(bytes.fromhex(class_colour(1)[1:])), abs=12)
    assert "now found" in words_on_the_picture(page, tmp_path)


def test_a_picture_that_the_run_lacks_says_what_it_needs_and_one_click_brings_it(visit):
    page = visit("/")
    open_tab(page, "Weight space")
    expect(page.get_by_text("Weight space needs")).to_be_visible()
    page.get_by_role("button", name="Use only “petal length”").click()
    expect(page.locator(".explainer .ytitle").first).to_have_text("weight of petal length")
    open_tab(page, "Proof")
    page.get_by_role("button", name="Open an example").click()
    expect(page.locator(".reading p")).to_contain_text("at most 389 updates")


def test_the_models_are_listed_by_kind_with_a_line_on_each(visit):
    menu = visit("/").get_by_role("combobox", name="Models")
    expect(menu.locator("optgroup[label='Gradient descent'] option")).to_have_text(
        [
            "Adaline: steps down the squared loss",
            "Logistic descent: steps down the logistic loss",
            "SVM descent: steps down the hinge loss, as Pegasos does",
        ]
    )


@pytest.mark.firefox
def test_a_followed_example_shows_its_row_its_terms_and_its_updates(visit):
    page, run = visit("/?preset=credit-approval&example=72"), run_at("/?preset=credit-approval")
    (place,) = np.flatnonzero(run.data.row_numbers(np.arange(len(run.data.train))) == 72)
    x, (bias, *weights), j = run.data.train.X[place], run.outcome("pocket").weights[0], run.data.features.index("A14")
    expect(page.locator(".follow .about")).to_contain_text(f"Pocket: the score is {short_number(bias + x @ weights)}")
    cells = page.locator(".follow tr", has_text="A14").locator("td").all_inner_texts()
    assert [cells[0], cells[1], cells[3].strip()] == ["missing", short_number(x[j]), short_number(x[j] * weights[j])]
    history = run.histories()["perceptron"]
    caused = history.updates[history.rows == place]
    expect(page.locator(".follow .updates button")).to_have_text([f"{each:,}" for each in caused[:12]])
    page.locator(".follow .updates button").first.click()
    expect(slider(page)).to_have_value(str(caused[0]))


def test_a_click_follows_an_example_through_a_change_and_escape_ends_that(visit):
    page = visit("/")
    page.mouse.click(*pixel_at(page, 4.9, 4.5))
    expect(page.locator(".follow header")).to_contain_text("Example 107 is “virginica”")
    type_into(page, "Epochs", "3")
    settle(page)
    assert query_of(page)["example"] == "107"
    page.get_by_role("button", name="Next error").click()
    expect(page.locator(".follow header")).not_to_contain_text("107")
    expect(page.locator(".follow .about p").first).to_contain_text("Misclassified")
    page.keyboard.press("a")
    expect(page.locator(".follow")).not_to_contain_text("score")
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "example" not in url)


def test_a_wide_tables_far_columns_are_shown_as_they_were_given(visit):
    page = visit("/?dataset=file&test-size=0&example=2")
    rows = [[f"{(k * j * j) % 17 + j / 4}" for j in range(1, 21)] + ["ab"[k % 2]] for k in range(1, 13)]
    rows[1][18] = ""
    upload(page, "\n".join(",".join(row) for row in [[*(f"c{j}" for j in range(1, 21)), "y"], *rows]))
    page.goto(f"{page.url}&example=2")
    for name, cell in (("c18", rows[1][17]), ("c19", "missing")):
        expect(page.locator(".follow tr", has_text=name).locator("td").first).to_have_text(cell)


def test_the_pinned_runs_path_lies_on_the_contours(visit):
    page = visit("/?preset=zigzag&view=contours")
    page.get_by_role("button", name="Pin this run").click()
    type_into(page, "Learning rate η", "0.05")
    settle(page)
    expect(page.locator(".explainer .keys")).to_contain_text("pinned")
    first_step = run_at("/?preset=zigzag").histories()["adaline"].weights[:2, 0, 1:]
    ((*_, opacity),) = page.locator(".explainer .stage").first.evaluate(
        COLOURS_AT, [(first_step.T @ [0.3, 0.7]).tolist()]
    )
    assert opacity > 100


def test_fishers_direction_is_turned_by_hand_and_is_best_at_ldas(visit, other):
    page, run = visit("/?preset=fisher&view=fisher"), run_at("/?preset=fisher")
    w, reading = run.outcome("lda").weights[0, 1:], page.locator(".reading p")
    a, b = (run.data.train.of_class(k).X for k in (0, 1))
    gap, centre = b.mean(axis=0) - a.mean(axis=0), (a.mean(axis=0) + b.mean(axis=0)) / 2
    expect(reading).not_to_contain_text(f"≈ {short_number(gap @ w)}.")
    drag(page, *(pixel_at(page, *(centre + way / np.linalg.norm(way) * 1.5), ".explainer") for way in (gap, w)))
    expect(reading).to_contain_text(f"≈ {short_number(gap @ w)}.")
    settle(page)
    other.goto(page.url)
    expect(other.locator(".reading p")).to_have_text(reading.inner_text())
    page.keyboard.press("ArrowUp")
    expect(reading).to_contain_text(f"At {short_number(round(np.degrees(np.arctan(w[1] / w[0])) + 3))}°")


def test_a_followed_example_adds_up_the_weights_that_are_shown(visit):
    link = "/?dataset=penguins&features=sex,bill_depth_mm&models=least-squares&start=zeros"
    run, page = run_at(link), visit(link + "&example=1")
    expect(page.locator(".follow tr", has_text="sex = male")).to_contain_text(
        short_number(abs(np.diff(run.outcome("least-squares").weights[0, 1:3]).item()))
    )
