"""The strip that stays in view on the Data page: the models' errors, or why there are none, and any refusal."""

import html

import streamlit as st

from plaviz.errors import InputError
from plaviz.experiment.run import Run
from plaviz.learn.models import MODELS
from plaviz.screens.narration import score_rows
from plaviz.settings import names_in
from plaviz.ui.data.column_choices import last_refusal
from plaviz.ui.session.drafts import ErrorsShown, Rates
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import text
from plaviz.ui.work.job import Stopped
from plaviz.words import count_of

_PREPROCESSING = {*names_in("preprocessing", "map"), "features", "formulas"}


def show(visitor: Visitor) -> Run | None:
    run = None
    with st.container(key="error_strip"):
        with st.container():
            if refusal := last_refusal(visitor):
                text.warning(f"That choice was not applied. {refusal.reason}")
        if visitor.is_secret:
            st.caption("The errors are hidden until Reveal.")
            return None
        try:
            run = visitor.run()
            st.html(_table(visitor, run))
            if warnings := [note.headline for note in run.training.notes if note.is_warning]:
                st.caption(text.literal(" ".join(warnings)))
        except Stopped:
            raise  # the frame offers to start again
        except InputError as error:
            text.error(str(error))
    return run


def _table(visitor: Visitor, run: Run) -> str:
    sizes, lines = [len(part) for part in (run.data.train, run.data.test) if len(part)], score_rows(run)
    rates = [[f"{count / size:.1%}" for count, size in zip(errors, sizes, strict=False)] for _, errors in lines]
    earlier = _before_the_last_change(visitor, rates)
    colours = [*(MODELS[name].colour for name in run.models), MODELS["majority"].colour]
    parts = zip(("Training", "Test"), sizes, strict=False)
    head = "".join(f"<th>{part} error <small>of {size:,}</small></th>" for part, size in parts)
    rows = []
    for (title, errors), colour, now, before in zip(lines, colours, rates, earlier, strict=True):
        cells = "".join(
            f"<td><b>{rate}</b> <small>({count:,})</small>{f' <em>was {was}</em>' if was != rate else ''}</td>"
            for count, rate, was in zip(errors, now, before, strict=False)
        )
        rows.append(f'<tr><th class="plaviz-model" style="--model:{colour}">{html.escape(title)}</th>{cells}</tr>')
    corner = f"<th>With {count_of(len(run.data.features), 'feature')}</th>"
    return f'<table class="plaviz-errors"><thead><tr>{corner}{head}</tr></thead><tbody>{"".join(rows)}</tbody></table>'


def _before_the_last_change(visitor: Visitor, rates: Rates) -> Rates:
    """The earlier errors if only the preprocessing has changed since, and otherwise the present ones."""
    last, earlier = visitor.drafts.errors, rates
    changed = visitor.settings.differences(last.settings).keys() if last else set()
    if last and changed and changed <= _PREPROCESSING:
        earlier = last.rates
    elif last and not changed and last.rates == rates:
        earlier = last.earlier
    visitor.drafts.errors = ErrorsShown(visitor.settings, rates, earlier)
    return earlier
