"""Results as text for a terminal."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from plaviz.experiment.coefficients import coefficients_of, summary_table, tested_tables
from plaviz.experiment.evaluation import CrossValidation
from plaviz.experiment.run import Run
from plaviz.experiment.scores import mean_loss, support_vectors
from plaviz.learn.models import MODELS
from plaviz.screens import evaluate, narration
from plaviz.screens.coefficients import references_note
from plaviz.words import count_of, quoted

_WIDTH = 100
_MAX_LINES, _MAX_KERNEL_LINES = 70, 10


def run_report(run: Run) -> str:
    data, classes = run.data, run.data.classes
    against = f"“{classes[1]}” (+1) against “{classes[0]}” (−1)" if len(classes) == 2 else quoted(classes, most=20)
    done = narration.what_was_done(run)
    return _paragraphs(
        [
            *([narration.how_it_was_read(reading)] if (reading := data.problem.source.reading) else []),
            f"Target “{data.problem.target}”: {against}, with {count_of(len(data.features), 'feature')}. "
            + narration.what_ran(run),
            *([f"{done} For the table as it is, use --as-is alone."] if done else []),
            narration.what_happened(run),
            narration.score_table(run).join(_losses_and_support_vectors(run)).fillna(""),
            *(part for names in run.models_by_features for part in _weights(run, names)),
            *filter(None, [references_note(run)]),
        ],
        run.notes,
    )


def _losses_and_support_vectors(run: Run) -> pd.DataFrame:
    lines, parts = dict[str, dict[str, str]](), {"training loss": run.data.train, "test loss": run.data.test}
    for name, learner in run.models.items():
        fit, line = run.training.fits[name], lines.setdefault(run.title_of(name), {})
        if learner.can_show("loss"):
            line |= {title: f"{mean_loss(fit, learner.loss, part):.6g}" for title, part in parts.items() if part}
        if learner.has_support_vectors:
            line["support vectors"] = f"{len(support_vectors(fit, run.data.train)):,}"
    return pd.DataFrame(list(lines.values()), list(lines))


def _weights(run: Run, names: Sequence[str]) -> list[str | pd.DataFrame]:
    """A table of the weights of models that share their features. A long one shows only the largest."""
    classes, columns, index = run.data.classes, {}, ["bias", *run.features_of(names[0])]
    for name in names:
        found, title = coefficients_of(run, name), MODELS[name].title
        for k, row in enumerate(found.weights):
            columns[f"{title}, {classes[k]}" if len(classes) > 2 else title] = row
    table, most = pd.DataFrame(columns, index), _MAX_KERNEL_LINES if MODELS[names[0]].has_kernel else _MAX_LINES
    sizes = table[1:].abs().reset_index(drop=True)
    largest = (sizes / sizes.max()).max(axis=1).fillna(0).nlargest(most).index  # each as a share of its model's largest
    lines = [0, *sorted(1 + largest)]
    parts = [part if isinstance(part, str) else part.iloc[lines] for part in (table, *_summaries(run, names))]
    if len(lines) < len(table):
        parts.append(f"Those are the {most} largest of {len(table) - 1:,} weights. --json has them all, as “summary”.")
    return parts


def _summaries(run: Run, names: Sequence[str]) -> list[str | pd.DataFrame]:
    """The standard errors, and for two classes the weights in the columns' own units."""
    parts: list[str | pd.DataFrame] = []
    own_units = {}
    for name in names if len(run.data.classes) == 2 else ():
        table = summary_table(run, name).rename_axis(None)
        for caption, tested in tested_tables(run, name).items():
            parts += [f"{caption}:", tested.rename_axis(None)]
        if "z" not in table and run.data.preprocessing.is_scaled and "weight_in_own_units" in table:
            own_units[MODELS[name].title] = table["weight_in_own_units"]
    return [*parts, "For the columns in their own units:", pd.DataFrame(own_units)] if own_units else parts


def evaluation_report(evaluation: CrossValidation) -> str:
    parts = [
        evaluate.accuracy_sentence(evaluation),
        evaluate.summary(evaluation),
        evaluate.convergence_sentence(evaluation),
        evaluate.caveat(evaluation),
    ]
    return _paragraphs([part for part in parts if len(part)], evaluation.notes)


def _paragraphs(parts: Sequence[str | pd.DataFrame], notes: Sequence[str]) -> str:
    return "\n\n".join(
        textwrap.fill(part, _WIDTH)
        if isinstance(part, str)
        else part.to_string(float_format="{:.10g}".format, na_rep="")
        for part in [*parts, *(f"Note: {note}" for note in notes)]
    )
