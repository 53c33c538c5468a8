"""Step by step is worked in the browser. Most of these tests open its screen from the disk, with no server."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from plaviz.experiment.run import Runner
from plaviz.experiment.steps import worksheet_of
from plaviz.export.page import standalone_page
from plaviz.screens import steps
from plaviz.view import View
from plaviz.words import short_number
from tests.browser.driving import query_of, saved
from tests.helpers import preset

EVERY_STEP = """() => {
    const slider = document.querySelector(".plaviz-steps input");
    return Array.from({ length: Number(slider.max) }, (_, k) => {
        slider.value = k + 1;
        slider.dispatchEvent(new Event("input"));
        return document.querySelector(".verdict").textContent;
    });
}"""


@pytest.fixture
def board(page, tmp_path):
    def open_at(step, name="xor", **changes):
        (file := tmp_path / "steps.html").write_text(
            standalone_page(steps.screen(Runner(), preset(name, **changes)), View(step=step)), encoding="utf-8"
        )
        page.goto(file.as_uri())
        return page.locator(".plaviz-steps[data-run] .working")

    return open_at


@pytest.mark.parametrize(
    ("step", "settings", "written"),
    [
        (
            3,
            {"dataset": "and", "eta": 0.1, "start_weights": [-0.2, 0.3, -0.1]},
            "(−0.2, 0.3, −0.1) + 0.1 × (−1) × (1, 1, 0) = (−0.3, 0.2, −0.1)",
        ),
        (
            106,
            {"name": "iris-separable", "scale": "standard", "eta": 0.3},
            "(−0.6, −0.4501, −0.4738) + 0.3 × (+1) × (1, −0.1112, −0.805) ≈ (−0.3, −0.4835, −0.7153)",
        ),
        (
            4,
            {"dataset": "and", "models": ["adaline"], "eta": 0.1},
            "(−3, −1, −1) + 1 × (1, 1, 1) = (−2, 0, 0)Update(b, w) ← (0, 0, 0) + 0.1 × (−2, 0, 0) / 4 = (−0.05, 0, 0)",
        ),
        (
            6,
            {"dataset": "and", "models": ["adaline"], "eta": 0.1},
            "(−0.95, 0, 0) + (−0.95) × (1, 0, 1) = (−1.9, 0, −0.95)",
        ),
        (1, {"fit_intercept": False, "tie": "mistake"}, "Its score is 0, a tie, which counts as a mistake"),
        (
            1,
            {"dataset": "points", "points": [(0.1, 0.3, "A"), (5, 5, "B")], "start_weights": [0, 30, -10], "eta": 10},
            "On paper this score is 0",
        ),
        (4, {"name": "iris-overlap", "scale": "standard"}, "make 5 errors, fewer than its 28: it takes a copy"),
        (24, {"dataset": "and"}, "No mistake is left: converged."),
        (
            2,
            {"dataset": "and", "models": ["adaline"], "eta": 0.1, "batch_size": 2},
            "(b, w) ← (0, 0, 0) + 0.1 × (−2, 0, −1) / 2 = (−0.1, 0, −0.05)",
        ),
        (
            4,
            {"dataset": "and", "models": ["adaline"], "eta": 0.1, "batch_size": 2, "reg_lambda": 4},
            "(−0.1, 0, −0.05) + 0.1 × (0.25, 0.25, 1.15) / 2 − 0.1 × (0, 0, −0.05) = (−0.0875, 0.0125, 0.0125)",
        ),
        (
            3,
            {"models": ["kernel-perceptron"], "kernel": "polynomial"},
            "Σ α·y·K + b: (−1) × 1 + 1 × 1 + 0 = 0",
        ),
        (2, {"models": ["kernel-perceptron"]}, "α of example 2 ← 0 + 1 = 1, and b ← −1 + 1 = 0"),
    ],
)
def test_a_step_is_written_as_on_paper(board, step, settings, written):
    expect(board(step, **settings)).to_contain_text(written)


def test_with_many_classes_the_two_rows_that_change_are_shown(board):
    expect(board(1, "three-irises").locator(".board b")).to_have_text(["Scores", "setosa", "virginica", "Pocket"])


def test_every_steps_score_and_verdict_are_pythons(board, page):
    run = Runner().run(preset("welcome", epochs=1))
    board(1, "welcome", epochs=1).wait_for()
    sheet = worksheet_of(run, "perceptron")
    for verdict, example, (score,) in zip(page.evaluate(EVERY_STEP), sheet.visited, sheet.scores, strict=True):
        outcome = "misclassified, so update" if run.data.train.y[example] * score < 0 else "correct, so nothing"
        assert f"Its score is {short_number(score)}: {outcome}" in verdict


def test_the_step_after_which_xor_repeats_says_so(board, page):
    board(1, epochs=4).wait_for()
    assert sum("the last 4 steps repeat for ever" in verdict for verdict in page.evaluate(EVERY_STEP)) == 1


@pytest.mark.firefox
def test_a_step_costs_the_server_nothing_and_is_in_the_link(visit, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    expect(visit("/steps?preset=xor&dataset=and").locator(".verdict")).to_contain_text("Step 1,")
    messages = len(sent)
    for key in ("ArrowRight", "Shift+ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".record tbody tr").last).to_contain_text("(−1, 1, 1)")
    page.wait_for_url("**step=5")
    assert (len(sent), query_of(page)["step"]) == (messages, "5")


def test_an_update_without_a_bias_is_a_sum_of_vectors_from_the_origin(board, page):
    board(3, "own-points", points=[(10, -2, "B"), (12, 2, "A")], fit_intercept=False).wait_for()
    expect(page.locator(".vectors li")).to_have_text(["w (−12, −2)", "η·y·x (10, −2)", "new w (−2, −4)"])
    for plot in page.locator(":is(.vectors, .worked) .js-plotly-plot").all():
        axes = plot.evaluate("({ _fullLayout: { xaxis, yaxis } }) => [xaxis, yaxis].map(a => [...a.range, a._length])")
        assert all(low < 0 < high for low, high, _ in axes)
        across, up = ((high - low) / pixels for low, high, pixels in axes)
        assert across == pytest.approx(up, rel=0.01)
    assert "outside" not in page.locator(".worked canvas").get_attribute("aria-label")


def test_the_worked_steps_can_be_saved(board, page, tmp_path):
    board(4, dataset="and", models=["perceptron"]).wait_for()
    markdown, latex = (saved(page, name, tmp_path).read_text("utf-8").splitlines() for name in ("Markdown", "LaTeX"))
    assert markdown[-1] == "| 4 | 1 | 4 | (1, 1) | +1 | −1 | misclassified | (0, 1, 1) | 3 |"
    assert latex[-2] == r"4 & 1 & 4 & (1, 1) & +1 & $-$1 & misclassified & (0, 1, 1) & 3 \\"


def test_a_logistic_step_has_the_books_form_and_the_losses_keep_their_axes(visit):
    page = visit("/steps?preset=four-classifiers&models=logistic-descent&step=80")
    told = page.locator(".board p", has_text="With σ").inner_text()
    probability, label, factor = re.search(
        r"σ\(s\) ≈ ([\d.]+),.*= \((\d) − .*≈ (\S+)·x", told.replace("\n", " ")
    ).groups()
    score = float(page.locator(".board .score").inner_text().split()[-1].replace("−", "-"))
    assert float(probability) == pytest.approx(1 / (1 + np.exp(-score)), abs=1e-3)
    assert float(factor.replace("−", "-")) == pytest.approx(int(label) - float(probability), abs=1e-3)
    expect(page.locator(".losses .keys")).to_contain_text("0/1: ")
    axes = "plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]"
    before = page.locator(".losses .js-plotly-plot").evaluate(axes)
    page.keyboard.press("End")
    assert page.locator(".losses .js-plotly-plot").evaluate(axes) == before


def test_many_classes_have_their_sums_on_the_board_and_their_weights_in_the_saved_table(visit, tmp_path):
    page = visit("/steps?preset=three-irises&scale=standard&step=11")
    expect(page.locator(".board")).to_contain_text(": 0.9106 × 0.58 + 1.688 × 0.2646 + 1 ≈ 1.975")
    head, *_, last = saved(page, "Markdown", tmp_path).read_text(encoding="utf-8").splitlines()
    assert (
        dict(zip(head.split(" | "), last.split(" | "), strict=True))["virginica: (b, w) after"] == "(0, 0.3306, 1.424)"
    )


def test_a_step_of_svm_descent_has_its_factor_its_rate_and_its_penalty(visit):
    link = "/steps?preset=xor&dataset=and&models=svm-descent&batch-size=1&eta=1&eta-schedule=inverse&step=2"
    expect(visit(link).locator(".board span")).to_have_text(
        [
            "0 × 0 + 0 × 1 + (−1) = −1",
            "[y if y × s ≤ 1, else 0] = [(−1) if (−1) × (−1) ≤ 1, else 0] = −1",
            "(0, 0, 0) + (−1) × (1, 0, 1) = (−1, 0, −1)",
            "η/t = 1 / 2 = 0.5",
            "(b, w) ← (−1, 0, 0) + 0.5 × (−1, 0, −1) / 1 − 0.125 × (0, 0, 0) = (−1.5, 0, −0.5)",
        ]
    )
