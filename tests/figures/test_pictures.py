import numpy as np
import pytest

import plaviz
from plaviz.figures.boundary import BOUNDARY_OUTSIDE, NO_BOUNDARY, find_regions, near_zero_only
from plaviz.figures.projection import projection_of
from plaviz.figures.style import plain
from plaviz.learn.arithmetic import scores
from plaviz.player.trend import trend_views
from tests.helpers import run_inside, run_preset, run_table


def regions(*weights, across=(0, 1), up=(0, 1), tie="positive"):
    return find_regions(projection_of(run_inside("xor")), np.array([weights], float), (across, up), tie)


def contour(found):
    """The heights at the window's corners, bottom row first. The boundary is where they pass 0."""
    [_, trace] = found.boundary("", "black")
    return trace["z"]


def test_vertical_and_horizontal_lines_are_drawn():
    assert contour(regions(1, -2, 0)) == [[1, -1], [1, -1]]
    assert contour(regions(1, 0, -2)) == [[1, 1], [-1, -1]]


@pytest.mark.parametrize(
    ("bias", "tie", "corners"),
    [(1, "negative", (4, 0)), (0, "positive", (4, 0)), (0, "negative", (0, 4)), (0, "mistake", (0, 0))],
)
def test_zero_weights_give_one_colour_and_a_note(bias, tie, corners):
    found = regions(bias, 0, 0, tie=tie)
    negative, positive = (np.sum(lead > 0) for lead in found.leads)
    assert ((positive, negative), found.boundary("", "black")[1:], found.note) == (corners, [], NO_BOUNDARY)


def test_a_line_outside_the_view_gets_a_note():
    assert regions(-9, 1, 1).note == BOUNDARY_OUTSIDE


def test_a_line_needs_only_the_corners_whatever_the_axes_sizes():
    found = regions(-1, 1000, 1e-9, across=(0, 0.001), up=(0, 1e9))
    assert contour(found) == pytest.approx(np.array([[-1, 0], [0, 1]]))


def test_the_axes_never_follow_the_line():
    ranges = [plaviz.plot(run_preset("iris-overlap", max_updates=cap)).layout.xaxis.range for cap in (1, 900)]
    assert ranges[0] == ranges[1]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("credit-approval", {}),
        ("sonar-mines", {}),
        ("welcome", {}),
        ("welcome", {"features": ["petal width"], "scale": "minmax"}),
        ("welcome", {"features": ["petal width"], "degree": 2}),
        ("overfitting", {"degree": 10}),
        ("three-irises", {"degree": 2}),
    ],
)
def test_the_side_on_which_an_example_is_drawn_is_the_models_answer(name, changes):
    run = run_inside(name, **changes)
    projection = projection_of(run)
    examples = projection.examples(projection.drawn)
    for fit in run.training.fits.values():
        weights = fit.trace.final
        drawn = projection.scores_at(*projection.place(examples, weights), weights)
        assert (np.sign(drawn) == np.sign(scores(examples.X, weights))).all()


def test_with_many_classes_and_features_the_misclassified_examples_are_on_the_left():
    run = run_inside("digits")
    projection = projection_of(run)
    leads, _ = projection.place(projection.examples(projection.drawn), run.outcome("pocket").weights)
    assert np.sum(leads < 0) <= 64 + 33 <= np.sum(leads <= 0)


def test_scaled_features_are_drawn_in_the_columns_own_units():
    projection = projection_of(run_inside("welcome"))
    x, _ = projection.place(projection.examples(projection.drawn))
    assert (projection.titles[0], x.min(), x.max()) == ("sepal length (cm)", pytest.approx(4.9), pytest.approx(7.9))


def test_the_notebook_figure_marks_exactly_the_misclassified_examples_on_shared_axes():
    figure = plaviz.plot(run_preset("iris-overlap"))
    assert [len(trace.x) for trace in figure.data if trace.name == "misclassified"] == [11 + 4, 5 + 3]
    assert (figure.layout.xaxis2.matches, figure.layout.yaxis2.matches) == ("x", "y")


def test_the_trend_keeps_its_extremes_and_its_ends():
    [chart] = trend_views(run_inside("credit-approval"))["errors"]
    perceptron, pocket = (curve.y for curve in chart.curves if curve.look != "test")
    assert (len(perceptron), perceptron.min(), perceptron[-1], pocket[-1]) == (9428, 57, 98, 57)


def test_names_stay_text_in_plotly():
    assert plain("<b>$a$ %{x}") == "&lt;b&gt;&#36;a&#36; &#37;{x}"
    figure = plaviz.plot(run_table({"<i>": [0, 1], "b": [1, 0], "y": ["<u>", "v"]}))
    texts = [figure.layout.xaxis.title.text, *(f"{trace.name}{trace.hovertext}" for trace in figure.data)]
    assert not [text for text in texts if "<i>" in text or "<u>" in text]


def test_a_lightened_grid_keeps_its_signs_and_the_scores_beside_the_boundary():
    grid = np.array([[-0.9, -0.5, -0.123456789, 1e-30, 0.4, 0.8]] * 2)
    assert near_zero_only(grid) == [[-1, -1, -0.123457, 1e-30, 1, 1]] * 2
