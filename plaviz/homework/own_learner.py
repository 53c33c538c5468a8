"""A student's learner in a run of `plaviz.run`. Its panel shows its true errors, or there is none."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.interpretation import Output
from plaviz.homework.judging import KERNEL, RULES, judge, readings
from plaviz.homework.program import SPARE_LINES_ON_SMALL_TABLES, CallFailed, Fitted, Program
from plaviz.homework.submission import Submission, agrees
from plaviz.homework.tables import AMPLE_EPOCHS, errors, tables_for, with_ones
from plaviz.homework.wrappers import advice
from plaviz.learn.arithmetic import Examples, Floats

_LINEAR_RULES = [name for name in RULES if name != KERNEL]


def understand(program: Program, width: int) -> Submission:
    """Interpret it as `check_learner` does. If it follows no known rule, take the way in which it learns best."""
    small = Program(program.mine, program.name, SPARE_LINES_ON_SMALL_TABLES)
    attempt = judge(small, _LINEAR_RULES, tables_for(0))
    if attempt.score:
        return attempt.mine
    random = np.random.RandomState(0)
    probe = Examples(random.normal(0, 0.1, (60, width)), np.tile([1.0, -1.0], 30))
    probe.X[:, 0] += random.normal(0.5 + 0.6 * probe.y, 0.4)  # they overlap, and the boundary needs a bias

    def rank(mine: Submission) -> float:
        with suppress(InputError):
            final, answers = mine.final(probe, AMPLE_EPOCHS), mine.predictions(probe, AMPLE_EPOCHS, probe.X)
            is_own = answers is None or agrees(answers, with_ones(probe) @ final, may_be_numbers=True)
            return errors(probe, final) // 12 + 10 * (not is_own)  # a few errors more don't overturn the stated form
        return np.inf

    return min(readings(small, probe), key=rank)


def run_own_learner(program: Program, mine: Submission, examples: Examples, epochs: int) -> Iterator[Floats]:
    """A checked copy of each yield, or of the last weights, with the bias first."""
    how = mine.interpretation
    try:
        if how.place == "nowhere":
            raise CallFailed(f"“{program.name}” gave the wrong shape: it has no bias, and X has no column of ones.")
        for step, value in enumerate(program.outputs(examples.X, how.labels(examples.y), epochs), start=1):
            weights = how.weights_of(Output.of(value), examples.X.shape[1], f"At step {step:,}, “{program.name}” gave")
            has_predict = isinstance(value, Fitted) and hasattr(value.model, "predict")
            if has_predict and not agrees(program.predictions(value, examples.X), with_ones(examples) @ weights, True):
                raise InputError(
                    f"“{program.name}” doesn't predict by {how}, so a panel would show other errors than its own."
                )
            yield weights
    except CallFailed as error:
        wrapper, _ = advice(mine.program, _LINEAR_RULES, tables_for(0), has_failed=True)
        raise InputError(f"{error}\n{wrapper}") from error
