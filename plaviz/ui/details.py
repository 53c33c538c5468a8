"""Compare's lower part: each model's score as a formula, its weights and its confusion matrices."""

import html
from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from plaviz.experiment import narration
from plaviz.experiment.run import Run
from plaviz.experiment.scores import confusion_table
from plaviz.learn.arithmetic import Floats
from plaviz.learn.models import MODELS
from plaviz.ui import text
from plaviz.words import rounded

_MAX_BARS = 100


def show(run: Run) -> None:
    """One block of HTML, which the browser redraws far faster than a dozen elements."""
    data, formulas, matrices = run.data, [], []
    parts = {"Training examples": data.train, "Test examples": data.test}
    for name in run.models:
        title, fit = _title(name), run.training.fits[name]
        formulas.append(f"<div>{title}<br>{'<br>'.join(map(html.escape, narration.score_formulas(run, name)))}</div>")
        tables = [
            text.table_html(confusion_table(fit, part, data.classes), caption)
            for caption, part in parts.items()
            if part
        ]
        matrices.append(f'<div class="plaviz-wide" tabindex="0">{title}{"".join(tables)}</div>')
    weights = [
        bars_html(data.features, {name: run.outcome(name).weights[k, 1:] for name in run.models}, caption)
        for k, caption in enumerate([""] if len(data.classes) == 2 else [f"For “{each}”" for each in data.classes])
    ]
    st.html(
        f'<div class="plaviz-details"><h3>What was learned</h3><div class="plaviz-columns">{"".join(formulas)}</div>'
        f"<p>{html.escape(narration.how_to_read_a_score(run))} {narration.what_ran(run)}</p><h3>Weights by feature</h3>"
        f'<div class="plaviz-scroll" tabindex="0">{"".join(weights)}</div>'
        f'<h3>Confusion matrices</h3><div class="plaviz-columns">{"".join(matrices)}</div></div>'
    )


def _title(name: str) -> str:
    return f'<b class="plaviz-model" style="--model:{MODELS[name].colour}">{html.escape(MODELS[name].title)}</b>'


def bars_html(names: Sequence[str], by_model: Mapping[str, Floats], caption: str = "") -> str:
    """Each model's numbers as bars on a scale of its own, since only their ratios matter; of very many, the largest."""
    shares = {model: values / (np.abs(values).max() or 1.0) for model, values in by_model.items()}
    shown = np.sort(np.argsort(-np.abs(list(shares.values())).max(axis=0), kind="stable")[:_MAX_BARS])

    def cells(model: str, j: int) -> str:
        width = 50 * abs(shares[model][j])
        left = 50 - width * (shares[model][j] < 0)
        bar = f"margin-left:{left:.1f}%;width:{width:.1f}%;background:{MODELS[model].colour}"
        return f'<td>{rounded(by_model[model][j])}</td><td class="bar"><div style="{bar}"></div></td>'

    head = "".join(f'<th colspan="2">{_title(model)}</th>' for model in by_model)
    rows = "".join(
        f"<tr><th>{html.escape(names[j])}</th>{''.join(cells(model, j) for model in by_model)}</tr>" for j in shown
    )
    caption += f" The {len(shown)} largest of {len(names):,}" * (len(shown) < len(names))
    title = f"<caption>{html.escape(caption)}</caption>" * bool(caption)
    return f'<table class="plaviz bars">{title}<thead><tr><td></td>{head}</tr></thead><tbody>{rows}</tbody></table>'
