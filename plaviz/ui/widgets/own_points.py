"""Points of your own, from clicks and from a grid."""

from collections.abc import Sequence
from typing import Any, get_args

import pandas as pd
import streamlit as st

from plaviz.data.generators import points_table
from plaviz.errors import InputError, fault_in
from plaviz.settings import MAX_POINTS, PointClass
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import button, editor, is_editor_on_screen

_TWO_POINTS = ((-2, -2, "A"), (2, 2, "B"))


def use(visitor: Visitor, points: Sequence[Sequence[Any]]) -> None:
    if len(points) > MAX_POINTS:
        raise InputError(f"A link holds up to {MAX_POINTS} points. For more, use a table of your own.")
    if len({point[2] for point in points}) < 2:
        raise InputError("The points need two classes. Add another point before you remove this one.")
    # A third class brings all classes into the run, or its points would seem to vanish.
    classes, before = ({point[2] for point in each} for each in (points, visitor.settings.points))
    changes = {"positive": None, "negative": None} if classes != before else {}
    is_third = len(classes) > max(2, len(before)) and visitor.settings.multiclass == "off"
    visitor.change(points=points, **changes, **({"multiclass": "joint"} if is_third else {}))


def editable(visitor: Visitor) -> dict[str, Any] | None:
    """What the player needs to edit the points, if its axes are theirs."""
    settings, runner = visitor.settings, visitor.runner
    if settings.dataset != "points" or fault_in(runner.prepared, settings):
        return None
    inputs = [feature.name for feature in runner.prepared(settings).preprocessing.features]
    if sorted(inputs) != ["x1", "x2"]:
        return None
    answered = visitor.drafts.answered_edit
    return {
        "all": settings.points,
        "replaced": _replaced(visitor),
        "isMirrored": inputs[0] == "x2",
        "answered": answered,
    }


def apply_edit(visitor: Visitor, edit: dict[str, Any]) -> None:
    """The player keeps its own points until it sees that its latest edit has been answered."""
    if "points" in edit:
        visitor.drafts.answered_edit = edit["id"]
        use(visitor, edit["points"])
    else:
        visitor.change(start_weights=edit["startWeights"])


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
        button(visitor, "Start again from two points", lambda: _start_again(visitor), is_step=True, once=True)
        if earlier := _replaced(visitor):
            label = f"Bring back the {len(earlier)} points"
            button(visitor, label, lambda: use(visitor, earlier), "bring_back", icon="undo", is_step=True, once=True)


def _start_again(visitor: Visitor) -> None:
    if (points := visitor.settings.points) != _TWO_POINTS:
        use(visitor, _TWO_POINTS)
        visitor.drafts.replaced_points = points


def _replaced(visitor: Visitor) -> Sequence[Sequence[Any]] | None:
    """The points that were there before the visitor started again, until they add another."""
    return visitor.drafts.replaced_points if visitor.settings.points == _TWO_POINTS else None


def _edited_points(base: pd.DataFrame, edits: dict[str, Any]) -> list[tuple[Any, ...]]:
    rows = [
        row | edits["edited_rows"].get(index, {})
        for index, row in enumerate(base.to_dict("records"))
        if index not in edits["deleted_rows"]
    ]
    points = [tuple(row.get(name) for name in base.columns) for row in [*rows, *edits["added_rows"]]]
    return [point for point in points if None not in point]
