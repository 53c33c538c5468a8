"""Is it the averaged perceptron? A sum is as good as a mean, and it may stop after an epoch without a mistake."""

import numpy as np

from plaviz.homework.references import Reference, Runs, reproduces, simulate, ways
from plaviz.homework.submission import Submission, Verdict, differs, on_table, written
from plaviz.homework.tables import AMPLE_EPOCHS, Tables, errors
from plaviz.learn.arithmetic import Floats

_THE_RULE = "Add the weights and the bias to their sums after every visit, also one without a mistake."


def _means(runs: Runs) -> list[Floats]:
    """The means of the weights, taken after each visit or before it."""
    return [runs.weights[:, 1:].mean(axis=1), runs.weights[:, :-1].mean(axis=1)]


def _sum_where(runs: Runs, is_update: bool) -> list[Floats]:
    return [np.sum(runs.weights * (np.isfinite(runs.errors) == is_update)[..., np.newaxis], axis=1)]


RIGHT = Reference(keep=_means)
# fmt: off
FAULTS = [Reference(f"it gives the last weights, and not their mean. {_THE_RULE}", ("average",), doubt="weights")]
FAULTS += [Reference(f"{cause} {_THE_RULE}", (lost,), keep=keep) for cause, lost, keep in [
    ("it gives the last w, with the mean of the bias. A list that holds one array many times does that, since += "
     "changes them all: add w.copy() to it.", "average",
     lambda runs: [np.c_[mean[:, 0], runs.last[:, 1:]] for mean in _means(runs)]),
    ("it averages only the weights after updates, so weights that last long don't count for more.", "average",
     lambda runs: _sum_where(runs, is_update=True)),
    ("it leaves the visits with a mistake out of the average.", "average",
     lambda runs: _sum_where(runs, is_update=False)),
    ("it averages only the weights at the end of each epoch.", "average",
     lambda runs: [runs.weights[:, :: runs.examples].sum(axis=1)]),
    ("it averages only over the last epoch.", "average", lambda runs: [runs.weights[:, -runs.examples :].sum(axis=1)]),
    ("the bias isn't averaged as the weights are.", "bias",
     lambda runs: [np.c_[runs.last[:, 0], mean[:, 1:]] for mean in _means(runs)]),
]]
# fmt: on


def check_averaged(mine: Submission, tables: Tables) -> Verdict:
    for order, tie in ways(mine, tables, ("cyclic", "shuffled")):
        if reproduces(RIGHT, mine, tables, order, tie) and (tie or _has_a_bias(mine, tables)):
            start = f"the tie rule “{tie}”" if tie else "a start that isn't zero"
            return Verdict(text=f"with {start}{', and its own order of examples' if order == 'shuffled' else ''}")
    table = tables.tiny[0]
    expected = written(_means(simulate(RIGHT, table, 2, "cyclic", "mistake"))[0][0])
    evidence = f"In the end:\n  expected: {expected} times η, in the table's order; the bias comes first\n"
    evidence += f"  actual:   {written(mine.final(table, 2))}\n{on_table(table, 2)}"
    return differs(f"it isn't the mean of a perceptron's weights, in any order of examples. {_THE_RULE}", evidence)


def _has_a_bias(mine: Submission, tables: Tables) -> bool:
    """Beside huge features the bias is nothing, so it has to show on tables that need one."""
    return sum(errors(each, mine.final(each, 10 * AMPLE_EPOCHS)) for each in tables.separable) < 3
