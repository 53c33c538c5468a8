import numpy as np
import pytest

import plaviz
from plaviz.experiment.trend import count_trend
from plaviz.figures.boundary import LINE_OUTSIDE, NO_LINE, cut_window
from plaviz.figures.style import plain
from plaviz.figures.trend import trend_curves
from plaviz.figures.view import make_view
from plaviz.learn.arithmetic import scores
from tests.helpers import run_preset, run_table


def cut(*weights, across=(0, 1), up=(0, 1), tie="positive"):
    return cut_window(np.array(weights, float), across, up, tie)


def test_vertical_and_horizontal_lines_are_drawn():
    assert sorted(cut(1, -2, 0).line) == [(0.5, 0), (0.5, 1)]
    assert sorted(cut(1, 0, -2).line) == [(0, 0.5), (1, 0.5)]


@pytest.mark.parametrize(
    ("bias", "tie", "corners"),
    [(1, "negative", (4, 0)), (0, "positive", (4, 0)), (0, "negative", (0, 4)), (0, "mistake", (0, 0))],
)
def test_zero_weights_give_one_colour_and_a_note(bias, tie, corners):
    found = cut(bias, 0, 0, tie=tie)
    assert ((len(found.positive), len(found.negative)), found.line, found.note) == (corners, [], NO_LINE)


def test_a_line_outside_the_view_gets_a_note():
    assert cut(-9, 1, 1).note == LINE_OUTSIDE


def test_a_line_is_two_points_whatever_the_axes_sizes():
    found = cut(-1, 1000, 1e-9, across=(0, 0.001), up=(0, 1e9))
    assert np.array(sorted(found.line)) == pytest.approx(np.array([[0, 1e9], [0.001, 0]]))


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
    ],
)
def test_the_side_on_which_a_row_is_drawn_is_the_models_answer(name, changes):
    result = run_preset(name, **changes)
    view = make_view(result.prepared, result.settings.dataset)
    X = view.rows(view.drawn)[0]
    for model in result.models.values():
        (x, y), (constant, a, b) = view.place(X, model.unit_weights), view.in_picture(model.unit_weights)
        assert (np.sign(constant + a * x + b * y) == np.sign(scores(X, model.unit_weights))).all()


def test_scaled_features_are_drawn_in_the_columns_own_units():
    view = make_view(run_preset("welcome").prepared, "iris")
    x, _ = view.place(view.rows(view.drawn)[0])
    assert (view.titles[0], x.min(), x.max()) == ("sepal length (cm)", pytest.approx(4.9), pytest.approx(7.9))


def test_the_notebook_figure_marks_exactly_the_wrong_rows_on_shared_axes():
    figure = plaviz.plot(run_preset("iris-overlap"))
    assert [len(trace.x) for trace in figure.data if trace.name == "wrong"] == [11 + 4, 5 + 3]
    assert (figure.layout.xaxis2.matches, figure.layout.yaxis2.matches) == ("x", "y")


def test_a_thinned_trend_keeps_its_extremes_and_its_ends():
    result = run_preset("credit-approval")
    trend = count_trend(result.prepared, result.training)
    traces = {trace["name"]: trace["y"] * 5.17 for trace in trend_curves(result, trend)["update"].traces}
    band = traces["Perceptron, training, range"]
    assert (band.min(), band.max()) == pytest.approx((57, trend.train.max()), abs=0.01)
    assert (traces["Perceptron, training"][-1], traces["Pocket, training"][-1]) == pytest.approx((98, 57), abs=0.01)


def test_names_stay_text_in_plotly():
    assert plain("<b>$a$ %{x}") == "&lt;b&gt;&#36;a&#36; &#37;{x}"
    figure = plaviz.plot(run_table({"<i>": [0, 1], "b": [1, 0], "y": ["<u>", "v"]}))
    texts = [figure.layout.xaxis.title.text, *(f"{trace.name}{trace.hovertext}" for trace in figure.data)]
    assert not [text for text in texts if "<i>" in text or "<u>" in text]
