"""One step as it would be written on the board."""

import html
from pathlib import Path

import pandas as pd
import streamlit as st

from plaviz.experiment.result import Result
from plaviz.experiment.steps import Step, Worksheet
from plaviz.figures.step import neuron, step_picture
from plaviz.figures.view import make_view
from plaviz.learn.arithmetic import Floats
from plaviz.ui import text
from plaviz.ui.charts import chart
from plaviz.ui.state import Visit
from plaviz.words import count_of, rounded, signed

_MOST_LINES = 300
_EXPLANATION = (Path(__file__).parent / "explanation.md").read_text(encoding="utf-8")


def verdict(result: Result, sheet: Worksheet, step: Step) -> None:
    name = result.positive if step.y > 0 else result.negative
    score = f"Its score is {rounded(step.score)}"
    if step.score == 0:
        counts_as = {"positive": "+1", "negative": "−1", "mistake": "a mistake"}[result.settings.tie]
        score += f", a tie, which counts as {counts_as}"
    outcome = "wrong, so update" if step.is_wrong else "right, so nothing changes"
    end = ""
    if step.number == sheet.total_steps:
        end = " Every row is right: converged." if result.converged else " Training ends here, without converging."
    text.sentence(
        f"Step {step.number:,}, epoch {step.epoch:,}: row {_row_number(result, step)} is “{name}” "
        f"(y = {signed(step.y)}). {score}: {outcome}.{end}"
    )


def pictures(visit: Visit, result: Result, sheet: Worksheet, step: Step) -> None:
    view = visit.runner.remember(
        "step view", result.prepared, lambda: make_view(result.prepared, visit.settings.dataset, own_units=False)
    )
    weights = (sheet.unit_weights[step.update - step.is_wrong], sheet.unit_weights[step.update])
    left, right = st.columns([9, 11])
    with left:
        chart(neuron(result, step), "neuron", 290)
    with right:
        chart(step_picture(result, view, step, weights), "step_picture", 290)
        if view.caption:
            st.caption(view.caption)


def arithmetic(result: Result, step: Step) -> None:
    has_bias, eta = result.settings.fit_intercept, rounded(result.settings.eta)
    products = [f"{_factor(weight)} × {_factor(x)}" for weight, x in zip(step.before[1:], step.x, strict=True)]
    lines = {
        "Score": f"{' + '.join([*products, _factor(step.before[0])] if has_bias else products)} = {rounded(step.score)}"
    }
    lines["Update"] = "none"
    if step.is_wrong:
        move = f"{eta} × ({signed(step.y)})"
        lines["Update"] = f"w = {_vector(step.before[1:])} + {move} × {_vector(step.x)} = {_vector(step.after[1:])}"
        if has_bias:
            lines["Update"] += f";\u2003b = {rounded(step.before[0])} + {move} = {rounded(step.after[0])}"
    lines["Pocket"] = _pocket_decision(step)
    rows = "".join(f"<b>{title}</b><span>{html.escape(line)}</span>" for title, line in lines.items())
    st.html(f'<div class="plaviz-board">{rows}</div>')
    with st.container():
        if step.tie_on_paper:
            st.warning(
                "On paper this score is 0, a tie. A computer holds decimals only approximately, and it goes by "
                "the sign of what is left, so your working may part from it here."
            )


def _pocket_decision(step: Step) -> str:
    now, kept = f"the weights make {count_of(step.errors, 'error')}", step.pocket_errors_before
    if not step.pocket_looked:
        return f"doesn't look now, and keeps its weights, with {count_of(kept, 'error')}"
    if step.pocket_errors < kept:
        return f"{now}, fewer than its {kept}: it takes a copy"
    return f"{now}, not fewer than its {kept}: it keeps its own"


def steps_so_far(result: Result, sheet: Worksheet, step: Step) -> None:
    steps, first = (
        sheet.steps[max(0, step.number - _MOST_LINES) : step.number],
        0 if result.settings.fit_intercept else 1,
    )
    weights = "(b, w)" if result.settings.fit_intercept else "w"
    table = pd.DataFrame(
        {
            "epoch": each.epoch,
            "row": _row_number(result, each),
            "x": _vector(each.x),
            "y": signed(each.y),
            "score": rounded(each.score),
            "verdict": "wrong" if each.is_wrong else "right",
            f"{weights} after": _vector(each.after[first:]),
            "errors": each.errors,
            "pocket's errors": each.pocket_errors,
        }
        for each in steps
    ).set_axis(pd.Index([each.number for each in steps], name="step"))
    styles = ["wrong" if each.is_wrong else "" for each in steps]
    if steps[0].number == 1:
        errors = steps[0].pocket_errors_before
        start = {f"{weights} after": _vector(steps[0].before[first:]), "errors": errors, "pocket's errors": errors}
        line = pd.DataFrame([dict.fromkeys(table.columns, "") | start], pd.Index(["start"], name="step"))
        table, styles = pd.concat([line, table]), ["", *styles]
    st.html(f'<div class="plaviz-scroll plaviz-steps">{text.table_html(table, row_classes=styles)}</div>')
    if len(steps) < step.number:
        st.caption(f"The last {_MOST_LINES} steps.")
    if len(sheet.steps) < sheet.total_steps:
        st.caption(
            f"This page has the first {len(sheet.steps):,} of {sheet.total_steps:,} steps; Compare has the whole run."
        )


def explanation() -> None:
    st.markdown(_EXPLANATION)


def _row_number(result: Result, step: Step) -> int:
    return int(result.prepared.problem.row_numbers(result.prepared.split.train[[step.row]])[0])


def _factor(number: float) -> str:
    return f"({rounded(number)})" if number < 0 else rounded(number)


def _vector(numbers: Floats) -> str:
    return f"({', '.join(map(rounded, numbers))})"
