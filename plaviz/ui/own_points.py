"""Points of your own, from clicks and from a grid."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from plaviz.data.generators import points_table
from plaviz.settings import MAX_POINTS
from plaviz.ui.state import Visit


def use(visit: Visit, points: Sequence[Sequence[Any]] | None) -> None:
    if points is None:
        return
    if len(points) > MAX_POINTS:
        visit.messages = [f"A link holds up to {MAX_POINTS} points. For more, use a table of your own."]
    elif len({point[2] for point in points}) < 2:
        visit.messages = ["Each class needs at least one point. Add another before you remove this one."]
    else:
        visit.change(points=points)


def grid(visit: Visit) -> None:
    """The grid keeps its own rows, half-typed ones too, until the points change somewhere else."""
    if visit.settings.dataset != "points":
        return
    st.subheader("Your points", anchor=False)
    memory = st.session_state.setdefault("points_grid", {"version": 0, "points": None})
    if memory["points"] != visit.settings.points or f"points_{memory['version']}" not in st.session_state:
        memory.update(version=memory["version"] + 1, points=visit.settings.points, base=visit.settings.points)
    key, base = f"points_{memory['version']}", points_table(memory["base"])

    def fold_in() -> None:
        use(visit, _edited_points(base, st.session_state[key]))
        memory["points"] = visit.settings.points

    columns = {"class": st.column_config.SelectboxColumn(options=["A", "B"], required=True)}
    st.data_editor(base, key=key, on_change=fold_in, num_rows="dynamic", column_config=columns, width=420, height=300)
    two_points = [(-2, -2, "A"), (2, 2, "B")]
    st.button("Start again from two points", on_click=lambda: use(visit, two_points))


def _edited_points(base: pd.DataFrame, edits: dict[str, Any]) -> list[tuple[Any, ...]]:
    rows = [
        row | edits["edited_rows"].get(index, {})
        for index, row in enumerate(base.to_dict("records"))
        if index not in edits["deleted_rows"]
    ]
    points = [tuple(row.get(name) for name in base.columns) for row in [*rows, *edits["added_rows"]]]
    return [point for point in points if None not in point]
