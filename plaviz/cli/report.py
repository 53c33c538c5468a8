"""Results as text for a terminal."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from plaviz.experiment.evaluation import CrossValidation
from plaviz.experiment.run import Run
from plaviz.learn.models import MODELS
from plaviz.screens import evaluate, narration
from plaviz.words import count_of, quoted

_WIDTH = 100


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
            narration.score_table(run),
            *(_weights(run, names) for names in run.models_by_features),
        ],
        run.notes,
    )


def _weights(run: Run, names: Sequence[str]) -> pd.DataFrame:
    """Of models that have the same features."""
    classes = run.data.classes
    columns = {
        f"{MODELS[name].title}, {classes[k]}" if len(classes) > 2 else MODELS[name].title: row
        for name in names
        for k, row in enumerate(run.outcome(name).weights)
    }
    return pd.DataFrame(columns, index=["bias", *run.features_of(names[0])])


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
        textwrap.fill(part, _WIDTH) if isinstance(part, str) else part.to_string(float_format="{:.10g}".format)
        for part in [*parts, *(f"Note: {note}" for note in notes)]
    )
