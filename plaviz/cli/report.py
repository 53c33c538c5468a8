"""Results as text for a terminal."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from plaviz.experiment import story
from plaviz.experiment.evaluation import Evaluation
from plaviz.experiment.result import Result
from plaviz.words import count_of

_WIDTH = 100


def run_report(result: Result) -> str:
    prepared, settings = result.prepared, result.settings
    separable = result.converged or story.can_converge(prepared, settings.fit_intercept, settings.tie)
    weights = {name: [model.bias, *model.weights] for name, model in result.models.items()}
    return _paragraphs(
        [
            *([story.how_it_was_read(reading)] if (reading := prepared.problem.source.reading) else []),
            f"Target “{prepared.problem.target}”: “{result.positive}” (+1) against “{result.negative}” (−1), with "
            f"{count_of(len(result.features), 'feature')}. {story.what_ran(result)}",
            story.what_happened(result, separable),
            story.score_table(result),
            pd.DataFrame(weights, index=["bias", *result.features]),
        ],
        result.notes,
    )


def evaluation_report(evaluation: Evaluation) -> str:
    parts = [evaluation.sentence(), evaluation.summary(), evaluation.convergence_sentence(), evaluation.caveat()]
    return _paragraphs(parts, evaluation.notes)


def _paragraphs(parts: Sequence[str | pd.DataFrame], notes: Sequence[str]) -> str:
    return "\n\n".join(
        textwrap.fill(part, _WIDTH) if isinstance(part, str) else part.to_string(float_format="{:.10g}".format)
        for part in [*parts, *(f"Note: {note}" for note in notes)]
    )
