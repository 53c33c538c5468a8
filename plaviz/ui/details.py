"""Compare's lower part: the two rules, their weights and their confusion matrices."""

import html
from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from plaviz.experiment import story
from plaviz.experiment.result import Result
from plaviz.figures.style import MODEL_COLOURS
from plaviz.learn.arithmetic import Floats
from plaviz.ui import text
from plaviz.words import rounded

_MOST_BARS = 100


def show(result: Result) -> None:
    """One block of HTML, which the browser redraws far faster than a dozen elements."""
    parts = {"Training rows": result.prepared.train, "Test rows": result.prepared.test}
    rules, matrices = [], []
    for name, model in result.models.items():
        title = f'<b style="color:{MODEL_COLOURS[name]}">{name}</b>'
        rules.append(f"<div>{title}<br>{html.escape(story.rule_of(result, model))}</div>")
        tables = [
            text.table_html(story.confusion_table(result, model, rows), part) for part, rows in parts.items() if rows
        ]
        matrices.append(f"<div>{title}{''.join(tables)}</div>")
    weights = {name: model.weights for name, model in result.models.items()}
    st.html(
        f'<div class="plaviz-details"><h3>The two rules</h3><div class="plaviz-pair">{"".join(rules)}</div>'
        f"<p>{html.escape(story.how_to_read_a_score(result))} {story.what_ran(result)}</p>"
        f"<h3>Weights by feature</h3>{bars_html(result.features, weights)}"
        f'<h3>Confusion matrices</h3><div class="plaviz-pair">{"".join(matrices)}</div></div>'
    )


def bars_html(names: Sequence[str], by_model: Mapping[str, Floats]) -> str:
    """Each model's numbers as bars on one scale; of very many, the largest."""
    sizes = np.abs(list(by_model.values())).max(axis=0)
    shown, longest = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_BARS]), sizes.max() or 1.0

    def cells(model: str, value: float) -> str:
        width = 50 * abs(value) / longest
        bar = f"margin-left:{50 - width * (value < 0):.1f}%;width:{width:.1f}%;background:{MODEL_COLOURS[model]}"
        return f'<td>{rounded(value)}</td><td class="bar"><div style="{bar}"></div></td>'

    def row(j: int) -> str:
        bars = "".join(cells(model, values[j]) for model, values in by_model.items())
        return f"<tr><th>{html.escape(names[j])}</th>{bars}</tr>"

    head = "".join(f"<th>{model}</th><th></th>" for model in by_model)
    rows = "".join(map(row, shown))
    caption = f"<caption>The {len(shown)} largest of {len(names):,}</caption>" if len(shown) < len(names) else ""
    table = f'<table class="plaviz bars">{caption}<thead><tr><th></th>{head}</tr></thead><tbody>{rows}</tbody></table>'
    return f'<div class="plaviz-scroll">{table}</div>'
