"""A student's learner in a run of `plaviz.run`, where there is no rule to tell how it is to be read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.interpretation import Interpretation, Output, possible_interpretations
from plaviz.homework.program import Program
from plaviz.homework.submission import Submission
from plaviz.homework.tables import errors
from plaviz.learn.arithmetic import Examples, Floats

_TRIAL_EPOCHS = 30


def run_own_learner(program: Program, examples: Examples, epochs: int) -> Iterator[Floats]:
    """A checked copy of each yield, or of the last weights, with the bias first."""
    width = examples.X.shape[1]
    interpretation = _understand(program, width)
    for step, value in enumerate(program.outputs(examples.X, interpretation.labels(examples.y), epochs), start=1):
        yield interpretation.weights_of(Output.of(value), width, f"At step {step:,}, “{program.name}” gave")


def _understand(program: Program, width: int) -> Interpretation:
    """The first interpretation under which it learns two easy tables; or else the likeliest."""
    tables, likeliest = [_easy_table(width, side) for side in (1, -1)], None
    for has_zero_labels in (False, True):
        mine = Submission(program, Interpretation(has_zero_labels=has_zero_labels))
        with suppress(InputError, IndexError):  # the real run will tell of it
            interpretations = list(
                possible_interpretations(mine.outputs(tables[0], _TRIAL_EPOCHS)[-1], width, has_zero_labels)
            )
            interpretations += [replace(each, cuts_at_a_half=True) for each in interpretations if has_zero_labels]
            interpretations = [each for each in interpretations if each.place != "nowhere"]
            likeliest = likeliest or interpretations[0]
            for interpretation in interpretations:
                if _has_learned(replace(mine, interpretation=interpretation), tables):
                    return interpretation
    return likeliest or Interpretation()


def _has_learned(mine: Submission, tables: list[Examples]) -> bool:
    return not any(errors(table, mine.final(table, _TRIAL_EPOCHS)) for table in tables)


def _easy_table(width: int, side: int) -> Examples:
    """One feature tells the classes apart. A bias that is taken for a weight would move that weight to another one."""
    y, X = np.tile([1.0, -1.0], 4), np.zeros((8, width))
    X[:, 0] = side * y * np.repeat([0.8, 1.0, 1.1, 0.9], 2) + 0.1
    return Examples(X, y)
