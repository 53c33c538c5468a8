"""Results as text for a terminal."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from plaviz.experiment import narration
from plaviz.experiment.evaluation import Evaluation
from plaviz.experiment.run import Run
from plaviz.experiment.scores import score_table
from plaviz.learn.models import MODELS
from plaviz.words import count_of, quoted

_WIDTH = 100


def run_report(run: Run) -> str:
    data, classes = run.data, run.data.classes
    against = f"“{classes[1]}” (+1) against “{classes[0]}” (−1)" if len(classes) == 2 else quoted(classes, most=20)
    weights = {
        MODELS[name].title + f", {classes[k]}" * (len(classes) > 2): row
        for name in run.models
        for k, row in enumerate(run.outcome(name).weights)
    }
    return _paragraphs(
        [
            *([narration.how_it_was_read(reading)] if (reading := data.problem.source.reading) else []),
            f"Target “{data.problem.target}”: {against}, with {count_of(len(data.features), 'feature')}. "
            + narration.what_ran(run),
            narration.what_happened(run),
            score_table(run),
            pd.DataFrame(weights, index=["bias", *data.features]),
        ],
        run.notes,
    )


def evaluation_report(evaluation: Evaluation) -> str:
    parts = [evaluation.sentence(), evaluation.summary(), evaluation.convergence_sentence(), evaluation.caveat()]
    return _paragraphs([part for part in parts if len(part)], evaluation.notes)


def _paragraphs(parts: Sequence[str | pd.DataFrame], notes: Sequence[str]) -> str:
    return "\n\n".join(
        textwrap.fill(part, _WIDTH) if isinstance(part, str) else part.to_string(float_format="{:.10g}".format)
        for part in [*parts, *(f"Note: {note}" for note in notes)]
    )
