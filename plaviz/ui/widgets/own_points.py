"""Points of your own, from clicks and from a grid."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, log10
from typing import Any, get_args

import numpy as np
import pandas as pd
import streamlit as st

from plaviz.data.generators import points_table
from plaviz.errors import InputError, fault_in
from plaviz.figures.projection import can_become_points, projection_of
from plaviz.settings import MAX_POINTS, PointClass, Settings
from plaviz.ui.session.drafts import PointEdit
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import button, editor, is_editor_on_screen

_MAX_UNDOS = 100
_DIGITS = 4  # of an axis, so that the link stays short
_TWO_POINTS = ((-2, -2, "A"), (2, 2, "B"))


def use(visitor: Visitor, points: Sequence[Sequence[Any]]) -> None:
    before = visitor.settings.points
    _put(visitor, points)
    if visitor.settings.points != before:
        edits = visitor.drafts.point_edits
        edits[:] = [*edits[-_MAX_UNDOS:], PointEdit(before, visitor.settings.points)]


def can_undo(visitor: Visitor) -> bool:
    """Undo is off once other points have come from elsewhere, such as a preset."""
    edits, settings = visitor.drafts.point_edits, visitor.settings
    return settings.dataset == "points" and bool(edits) and edits[-1].after == settings.points


def undo(visitor: Visitor) -> None:
    if can_undo(visitor):
        _put(visitor, visitor.drafts.point_edits.pop().before)


def _put(visitor: Visitor, points: Sequence[Sequence[Any]]) -> None:
    if len(points) > MAX_POINTS:
        raise InputError(f"A link holds up to {MAX_POINTS} points. For more, use a table of your own.")
    if len({point[2] for point in points}) < (1 if visitor.settings.start_weights else 2):
        raise InputError("The points need two classes, unless you give start weights. Add another point first.")
    # A third class brings all classes into the run, or its points would seem to vanish.
    classes, before = ({point[2] for point in each} for each in (points, visitor.settings.points))
    changes: dict[str, Any] = {"positive": None, "negative": None} if classes != before else {}
    is_third = len(classes) > max(2, len(before)) and visitor.settings.multiclass == "off"
    changes |= _test_size_after(visitor.settings, points)
    visitor.change(points=points, **changes, **({"multiclass": "joint"} if is_third else {}))


def _last_for_testing(settings: Settings) -> int:
    """How many of the points, from the end, are the test examples. A new point goes before them."""
    return 0 if settings.shuffle_rows or settings.test_size < 1 else int(settings.test_size)


def _test_size_after(settings: Settings, points: Sequence[Sequence[Any]]) -> dict[str, int]:
    """A test point that is removed, or brought back, leaves the training examples as they are."""
    tested, change = _last_for_testing(settings), len(points) - len(settings.points)
    if not tested or list(map(tuple, points[: len(settings.points) - tested])) != list(settings.points[:-tested]):
        return {}
    is_among_the_test_points = change < 0 or tuple(points[-tested:]) != settings.points[-tested:]
    return {"test_size": tested + change} if is_among_the_test_points else {}


def adopt(visitor: Visitor) -> None:
    """The examples on screen become the points, and the window stays as it is."""
    settings = visitor.settings
    projection = projection_of(visitor.run())
    if settings.dataset == "points" or not can_become_points(projection):
        return
    data, zoom = projection.data, visitor.view.zoom
    takes_all = len(data.train) + len(data.test) <= MAX_POINTS and not data.problem.source.has_test_file
    # The test examples come last, and nothing is shuffled, so that a new point leaves the split as it is.
    tested = takes_all * len(data.test)
    examples = projection.examples(np.arange(len(data.train) + tested))
    digits = [_DIGITS - ceil(log10(high - low)) for low, high in projection.ranges]
    across, up = (values.round(each) + 0.0 for values, each in zip(projection.place(examples), digits, strict=True))
    points = list(zip(across, up, np.array(get_args(PointClass))[examples.class_indexes].tolist(), strict=True))
    kept = {name: getattr(settings, name) for name in ("scale", "multiclass", "start_weights")}
    visitor.change(dataset="points", points=points, test_size=tested, shuffle_rows=not tested, **kept)
    visitor.drafts.point_edits.append(PointEdit(settings.points, visitor.settings.points))
    window = (round(float(end), each) for ends, each in zip(projection.ranges, digits, strict=True) for end in ends)
    axes = visitor.view.axes or ("" if projection.has_equal_axes else "fit")
    visitor.view = replace(visitor.view, zoom=zoom if len(zoom) == 4 else tuple(window), axes=axes)


def editable(visitor: Visitor) -> dict[str, Any] | None:
    """What the player needs to edit the points, if its axes are theirs."""
    settings, runner = visitor.settings, visitor.runner
    if settings.dataset != "points" or fault_in(runner.prepared, settings):
        return None
    inputs = [feature.name for feature in runner.prepared(settings).free_inputs]
    if sorted(inputs) != ["x1", "x2"]:
        return None
    return {"all": settings.points, "isMirrored": inputs[0] == "x2", "canUndo": can_undo(visitor)}


def apply_edit(visitor: Visitor, edit: dict[str, Any]) -> None:
    """A point is added `to` a place, removed `from` one, or both. Edits may come before the last one is drawn."""
    if edit.get("undo"):
        undo(visitor)
    elif edit.get("adopt"):
        adopt(visitor)
    elif visitor.settings.dataset == "points":
        points: list[Any] = list(visitor.settings.points)
        old, new = (tuple(edit.get(end, ())) for end in ("from", "to"))
        if not old and new in points:  # the second click of two, which meant that point
            points.remove(new)
        elif not old:
            points.insert(len(points) - _last_for_testing(visitor.settings), new)
        elif old in points and new:
            points[points.index(old)] = new
        elif old in points:
            points.remove(old)
        use(visitor, points)


def grid(visitor: Visitor) -> None:
    """The grid keeps its own rows, half-typed ones too, until the points change somewhere else."""
    if visitor.settings.dataset != "points":
        return
    st.subheader("Your points", anchor=False)
    grid, points = visitor.drafts.grid, visitor.settings.points
    if grid.result != points or not is_editor_on_screen(visitor, "points", grid.version):
        grid.version, grid.base, grid.result = grid.version + 1, points, points
    base = points_table(grid.base)

    def fold_in(edits: dict[str, Any]) -> None:
        grid.result = None  # if the edit is refused, the grid starts again from the points in force
        use(visitor, _edited_points(base, edits))
        grid.result = visitor.settings.points

    columns = {name: st.column_config.NumberColumn(format="%g", width=150) for name in ("x1", "x2")}
    columns["class"] = st.column_config.SelectboxColumn(options=get_args(PointClass), required=True)
    layout = {"num_rows": "dynamic", "column_config": columns, "width": 440, "height": 300}
    editor(visitor, "points", grid.version, base, fold_in, **layout)
    with st.container(horizontal=True):
        button(visitor, "Start again from two points", lambda: use(visitor, _TWO_POINTS), is_step=True, once=True)
        if points == _TWO_POINTS and can_undo(visitor):
            label = f"Bring back the {len(visitor.drafts.point_edits[-1].before)} points"
            button(visitor, label, lambda: undo(visitor), "bring_back", icon="undo", is_step=True, once=True)


def _edited_points(base: pd.DataFrame, edits: dict[str, Any]) -> list[tuple[Any, ...]]:
    rows = [
        row | edits["edited_rows"].get(index, {})
        for index, row in enumerate(base.to_dict("records"))
        if index not in edits["deleted_rows"]
    ]
    points = [tuple(row.get(name) for name in base.columns) for row in [*rows, *edits["added_rows"]]]
    return [point for point in points if None not in point]
