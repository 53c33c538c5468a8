"""Each view that explains a run, against values that are computed without it. Most open the screen from the disk."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix, precision_score, recall_score, roc_auc_score

import plaviz
from plaviz.export.page import standalone_page
from plaviz.screens.compare import screen_of_run
from plaviz.screens.pictures import title_of
from plaviz.view import View
from plaviz.words import short_number
from tests.browser.driving import choose, open_tab, settle, type_into
from tests.browser.test_player import COLOURS_AT
from tests.browser.test_saved_pictures import words_in
from tests.helpers import run_inside

POINTS = [(3, 1, "B"), (2, 3, "B"), (1, 3, "A"), (-2, 1, "A")]
FRAME = """stage => {
    const [{ xaxis, yaxis }, { left, top }] = [stage.firstElementChild._fullLayout, stage.getBoundingClientRect()];
    return [xaxis.range, yaxis.range, left + xaxis._offset, top + yaxis._offset, xaxis._length, yaxis._length];
}"""


@pytest.fixture
def explain(page, tmp_path):
    def open_view(view, name, update=None, **changes):
        run = run_inside(name, **changes)
        (file := tmp_path / "run.html").write_text(
            standalone_page(screen_of_run(run), View(update=update)), encoding="utf-8"
        )
        page.goto(file.as_uri())
        page.wait_for_selector("[data-run]")
        open_tab(page, title_of("compare", view))
        page.wait_for_timeout(200)
        return run

    return open_view


def stage(page, number=0):
    return page.locator(".explainer .stage").nth(number)


def reading(page):
    return page.locator(".reading p")


def point_at(page, across, up, number=0):
    """The pointer moves by whole pixels, so this returns the place that it has reached."""
    (low, high), (bottom, top), left, upper, width, height = stage(page, number).evaluate(FRAME)
    x, y = round(left + width * (across - low) / (high - low)), round(upper + height * (top - up) / (top - bottom))
    page.mouse.move(x, y)
    return low + (x - left) / width * (high - low), top - (y - upper) / height * (top - bottom)


def random_places(page, count, number=0):
    ranges = np.array(stage(page, number).evaluate(FRAME)[:2])
    return ranges[:, 0] + np.random.RandomState(0).uniform(0.03, 0.97, (count, 2)) * np.ptp(ranges, axis=1)


def errors_of(train, weights):
    return np.sum(train.y * (np.atleast_2d(weights) @ train.with_a_one.T) <= 0, axis=1)


class Train:
    def __init__(self, run):
        self.X, self.y = run.data.train.X, run.data.train.y
        self.with_a_one = np.column_stack([np.ones(len(self.y)), self.X])


def assert_shaded_by(page, places, errors, number=0):
    """The legend's bands, from the fewest errors up, have ever deeper shades. The cone is yellow."""
    tops = [
        int(text.split("–")[-1].split()[0])
        for text in page.locator(".explainer .keys li").all_inner_texts()
        if text[0].isdigit()
    ]
    bands = np.minimum(np.searchsorted(tops, errors), len(tops) - 1)
    shades = np.linspace(0 if tops[0] else 0.22, 0.75, len(tops))
    expected = 255 * np.where(errors == 0, 0.6, shades[bands])
    opacities = np.array(stage(page, number).evaluate(COLOURS_AT, places.tolist()))[:, 3]
    assert len(set(bands)) > 2
    assert np.mean(np.abs(opacities - expected) < 2) > 0.85  # the others lie under a line or on an edge


@pytest.mark.parametrize("extra", [[], [(2, -1, "A")]])
def test_weight_space_is_shaded_by_the_errors(explain, page, extra):
    run = explain("weight-space", "own-points", 0, points=POINTS + extra, fit_intercept=False, tie="mistake")
    places = random_places(page, 300)
    assert_shaded_by(page, places, errors_of(Train(run), np.column_stack([np.zeros(300), places])))
    expect(reading(page)).to_contain_text("the best makes 1" if extra else "yellow cone")


def test_with_one_feature_weight_space_has_the_bias_across(explain, page):
    run = explain("weight-space", "iris-overlap", 0, features=["petal length"], scale="standard")
    for place in random_places(page, 8):
        (errors,) = errors_of(Train(run), point_at(page, *place))
        expect(reading(page)).to_contain_text(f"The red boundary misclassifies {errors}.")


@pytest.mark.firefox
@pytest.mark.parametrize("number", [0, 1])
def test_the_map_has_each_boundarys_errors_and_pointing_draws_it(explain, page, number):
    train = Train(explain("map", "iris-overlap", 0))

    def weights_at(places):
        w = np.column_stack([np.cos(np.radians(places[:, 0])), np.sin(np.radians(places[:, 0]))])
        return np.column_stack([-places[:, 1] - w @ train.X.mean(axis=0), w])

    places, panel = random_places(page, 300, number), page.locator(".panel.chosen .stage canvas")
    assert_shaded_by(page, places, errors_of(train, weights_at(places)), number)
    unpointed = panel.evaluate("canvas => canvas.toDataURL()")
    (errors,) = errors_of(train, weights_at(np.array([point_at(page, -70, 0.1, number)])))
    expect(reading(page)).to_contain_text(re.compile(rf"fewer than 2 errors.*misclassifies {errors}\."))
    assert panel.evaluate("canvas => canvas.toDataURL()") != unpointed


def test_the_pockets_last_swap_stands_at_its_boundary_on_the_map(explain, page):
    run = explain("map", "iris-overlap")
    bias, *w = run.outcome("pocket").weights[0]
    place = np.degrees(np.arctan2(w[1], w[0])), -(bias + run.data.train.X.mean(axis=0) @ w) / np.hypot(*w)
    assert stage(page, 1).evaluate(COLOURS_AT, [place]) == [[0x00, 0x9E, 0x73, 255]]


@pytest.mark.parametrize(
    ("model", "loss"), [("adaline", lambda m: (1 - m) ** 2 / 2), ("logistic-descent", lambda m: np.logaddexp(0, -m))]
)
def test_the_contours_are_the_loss_in_the_slice_that_is_named(explain, page, model, loss):
    run = explain("contours", "four-classifiers", models=[model], reg_lambda=5, epochs=20, eta=0.5)
    train, bias = Train(run), run.outcome(model).weights[0, 0]
    expect(reading(page)).to_contain_text(f"the bias is held at {short_number(bias)}, its value at update 20")
    for place in random_places(page, 5):
        expected = loss(train.y * (train.X @ point_at(page, *place) + bias)).mean()
        assert float(re.search(r"mean loss is ([\d.]+)\.", reading(page).inner_text())[1]) == pytest.approx(
            expected, rel=1e-3
        )


def test_the_proofs_sentences_have_this_updates_numbers(explain, page):
    run = explain("proof", "iris-separable", 7, eta=0.5)
    verdict = plaviz.separability(run.data.train.X, run.data.train.y)
    w = plaviz.run("iris-separable").perceptron.history().iloc[7, 6:].to_numpy(float)
    advance, length = map(short_number, (w @ [verdict.bias, *verdict.weights], np.linalg.norm(w)))
    expect(reading(page)).to_have_text(
        f"(b, w) / η has advanced {advance} ≥ t·γ = 7 × 0.4317 ≈ 3.022. γ is u's margin. "
        f"The length is {length} ≤ R·√t = 8.522 × √7 ≈ 22.55. No example is longer than R. "
        "Advance ≤ length, so both hold only up to t = (R/γ)²: at most 389 updates."
    )


@pytest.mark.firefox
@pytest.mark.parametrize(
    ("name", "model", "part", "aimed_at"),
    [
        ("rare-class", "logistic", "test", -3),
        ("sonar-mines", "pocket", "training", 0.3),
        ("kernel-gamma", "kernel-svm", "test", 0.2),
        ("credit-approval", "svm", "test", 0.5),
    ],
)
def test_what_follows_from_a_cut_off_is_scikit_learns(explain, page, name, model, part, aimed_at):
    run = explain("cut-off", name, models=[model])
    page.get_by_label("Examples", exact=True).select_option(part)
    point_at(page, aimed_at, 0.5)
    page.mouse.down()
    page.mouse.up()
    cut_off = float(re.match(r"Cut-off ([−\d.]*\d)", reading(page).inner_text())[1].replace("−", "-"))
    fit, examples = run.training.fits[model], run.data.test if part == "test" else run.data.train
    (scores,), actual = fit.scores(examples) * fit.unit, examples.y > 0
    said = scores > cut_off
    assert cut_off == pytest.approx(aimed_at, abs=0.1)
    expect(reading(page)).to_contain_text(
        f"precision {precision_score(actual, said):.1%}, recall {recall_score(actual, said):.1%}, "
        f"accuracy {np.mean(actual == said):.1%}, AUC {roc_auc_score(actual, scores):.3f}."
    )
    counts = confusion_matrix(actual, said, labels=[True, False]).ravel()
    expect(page.locator(".counts tbody td")).to_have_text([f"{count:,}" for count in counts])
    wrong = np.sum((fit.scores(run.data.train)[0] * fit.unit > cut_off) != (run.data.train.y > 0))
    expect(page.locator(".panel .count")).to_contain_text(f"{wrong} of")
    expect(page.locator(".panel .stage canvas")).to_have_attribute("aria-label", re.compile(rf"\. {wrong} training"))


def test_equal_scores_count_half_in_the_auc(explain, page):
    run = explain("cut-off", "credit-approval", features=["A9", "A10"], models=["pocket"])
    (scores,) = run.training.fits["pocket"].scores(run.data.test)
    assert len(set(scores)) <= 4
    expect(reading(page)).to_contain_text(f"AUC {roc_auc_score(run.data.test.y, scores):.3f}")


def test_a_view_of_a_sample_says_so(explain, page):
    explain("contours", "rare-class", size=3000)
    expect(reading(page)).to_contain_text("only the 2,000 of 3,000 examples that are drawn")


def test_a_view_is_in_the_exported_picture(explain, page, tmp_path):
    explain("cut-off", "rare-class")
    page.get_by_role("button", name="Save the picture").click()
    assert "ROC: AUC 0.811" in words_in(page.get_by_role("dialog"), tmp_path)


def test_a_view_outlasts_a_change_and_keeps_the_secret(visit):
    page = visit("/?preset=iris-separable")
    open_tab(page, "Error map")
    type_into(page, "Epochs", "7")
    settle(page)
    expect(reading(page)).to_contain_text("The yellow boundaries make no errors")
    page.get_by_role("button", name="Ask the class").click()
    expect(reading(page)).to_contain_text("Their errors are hidden")
    expect(page.get_by_role("button", name="Proof")).to_have_class("")  # and so it is without a proof
    choose(page, "Class +1", "virginica")
    settle(page)
    expect(page.get_by_role("button", name="Proof")).to_have_class("")


def test_the_words_that_count_are_the_largest_weights_at_that_update(page, explain):
    explain("words", "review-words", 40)
    result = plaviz.run("review-words", max_updates=40)
    weights = dict(zip(result.features, result.perceptron.weights, strict=True))
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator(".explainer tbody tr").all()]
    for column, sign in ((0, 1), (2, -1)):
        shown = {row[column].removesuffix(" ◀"): float(row[column + 1].replace("−", "-")) for row in rows}
        assert shown == {word: weights[word] for word in shown}
        assert [sign * each for each in shown.values()] == sorted(sign * np.array([*weights.values()]))[:-11:-1]
    text = re.search("came from “(.*)”, which", page.locator(".explainer").inner_text())[1].lower()
    marked = [cell.removesuffix(" ◀") for row in rows for cell in row if cell.endswith("◀")]
    assert marked
    assert all(word in text for word in marked)
