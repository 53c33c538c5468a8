"""Anything that has `predict` on two features, as a still figure."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from plaviz.api.source import as_frame, has_names
from plaviz.data.columns import kind_of, require_columns
from plaviz.errors import InputError
from plaviz.experiment.thinning import MAX_DRAWN_EXAMPLES
from plaviz.figures.boundary import Regions, note_annotation
from plaviz.figures.points import marker_size
from plaviz.figures.style import NEUTRAL, Spec, axis, class_colour, class_marker, dots, figure, plain
from plaviz.learn.arithmetic import Floats
from plaviz.words import quoted

_GRID = 200


def classifier_figure(estimator: Any, X: Any, y: Any) -> Spec:
    if isinstance(estimator, type) or not hasattr(estimator, "predict"):
        raise InputError(
            f"This {type(estimator).__name__} is not a fitted classifier. Give an object that has `predict`."
        )
    table = _two_features(estimator, X)
    points, labels = table.to_numpy(), np.ravel(np.array(y, object))
    if len(labels) != len(points):
        raise InputError(f"y needs one label for each of X's {len(points):,} rows, but has {len(labels):,}.")
    predicted = _ask(estimator, estimator.predict, points)
    if predicted.ndim != 1:
        raise InputError("This classifier predicts several targets. Fit it to one.")
    if predicted.dtype.kind == "f" and not hasattr(estimator, "classes_") and (predicted % 1).any():
        raise InputError("Its `predict` gives scores, and not classes. Take their sign.")
    classes = list(getattr(estimator, "classes_", sorted(pd.unique(labels[pd.notna(labels)]), key=str)))
    if not set(predicted) & set(classes):
        raise InputError(f"Its `predict` gives {quoted(list(map(str, pd.unique(predicted))))}, which y never has.")
    if unknown := [str(label) for label in pd.unique(labels) if pd.isna(label) or label not in classes]:
        raise InputError(f"y has the label {quoted(unknown)}, but the classes are {quoted(list(map(str, classes)))}.")

    xs, ys = (_grid_line(table[name]) for name in table)
    leads = _leads(estimator, classes, np.column_stack([each.ravel() for each in np.meshgrid(xs, ys)]))
    regions = Regions(xs, ys, list(leads.reshape(-1, _GRID, _GRID)), list(map(class_colour, range(len(classes)))), "")
    traces = [*regions.shading(), *regions.boundary("decision boundary", NEUTRAL, 2)[1:]]

    is_drawn = np.random.RandomState(0).permutation(len(points)) < MAX_DRAWN_EXAMPLES
    is_wrong, size = predicted != labels, marker_size(len(points))
    for k, label in enumerate(classes):
        traces.append(
            dots(plain(str(label), 30), *points[is_drawn & (labels == label)].T, **class_marker(k, False, size))
        )
    ring = {"symbol": "circle-open", "color": NEUTRAL, "size": size + 12, "line": {"width": 2.5}}
    traces.append(dots("misclassified", *points[is_drawn & is_wrong].T, **ring) | {"hoverinfo": "skip"})

    name = type(estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator).__name__
    title = f"<b>{name}</b><br>{is_wrong.sum():,} of {len(points):,} misclassified"
    if not is_drawn.all():
        title += f"; a random {MAX_DRAWN_EXAMPLES:,} are drawn"
    return figure(
        traces,
        template="none",
        paper_bgcolor="white",
        height=540,
        margin={"l": 70, "r": 15, "t": 100, "b": 60},
        legend={"orientation": "h", "y": 1, "yref": "container", "yanchor": "top"},
        annotations=[note_annotation(title) | {"yanchor": "bottom"}],
        xaxis=axis(plain(table.columns[0], 40), range=[xs[0], xs[-1]]),
        yaxis=axis(plain(table.columns[1], 40), range=[ys[0], ys[-1]]),
    )


def _two_features(estimator: Any, X: Any) -> pd.DataFrame:
    """X's two columns, in the order that the classifier was fitted with."""
    names = list(getattr(estimator, "feature_names_in_", []))
    if names and isinstance(X, pd.DataFrame) and has_names(X):
        require_columns(X.rename(columns=str), names, "a feature")
        X = X[names]
    table = as_frame(X, "X")
    if table.shape[1] != 2:
        raise InputError(f"A picture needs two features, but X has {table.shape[1]:,}. Fit the classifier to two.")
    if unusable := [name for name in table if kind_of(table[name]) != "number" or table[name].isna().all()]:
        raise InputError(f"An axis needs numbers, which {quoted(unusable)} doesn't hold. Encode it first.")
    return table.set_axis(names, axis=1) if len(names) == 2 else table


def _grid_line(values: pd.Series) -> Floats:
    room = 0.07 * (values.max() - values.min() or max(1.0, abs(values.min())))
    return np.linspace(values.min() - room, values.max() + room, _GRID)


def _ask(estimator: Any, method: Callable[[Any], Any], points: Floats) -> NDArray[Any]:
    """A classifier that was fitted to a DataFrame is given one."""
    names = getattr(estimator, "feature_names_in_", None)
    try:
        if isinstance(estimator, BaseEstimator):
            return np.asarray(method(points if names is None else pd.DataFrame(points, columns=names)))
        with suppress(ValueError, TypeError, IndexError):
            if np.shape(answers := method(points))[:1] == (len(points),) != (2,):
                return np.squeeze(answers)
        return np.squeeze([method(point) for point in points])  # a student's may take one example
    except (NotFittedError, AttributeError) as error:
        raise InputError(
            f"This {type(estimator).__name__} is not a fitted classifier. Call its fit(X, y) first."
        ) from error
    except (ValueError, TypeError, IndexError) as error:
        raise InputError(f"The classifier can't answer for these two features: {error}") from error


def _leads(estimator: Any, classes: list[Any], grid: Floats) -> NDArray[np.float32]:
    """For each class, values that are above 0 where it is predicted.

    Scores give a smooth boundary, and are used if they agree with `predict`. Otherwise it follows the grid's cells.
    """
    wins = _ask(estimator, estimator.predict, grid) == np.array(classes, object)[:, np.newaxis]
    for name in ("decision_function", "predict_proba"):
        if hasattr(estimator, name):
            scores = _ask(estimator, getattr(estimator, name), grid).T
            scores = np.array([-scores, scores]) if scores.ndim == 1 else scores
            if scores.shape == wins.shape and np.isfinite(scores).all():
                leads = np.array([own - np.delete(scores, k, 0).max(0, initial=-1e30) for k, own in enumerate(scores)])
                if ((leads > 0) == wins).all():
                    return leads.astype(np.float32)
    return np.where(wins, 1, -1).astype(np.float32)
