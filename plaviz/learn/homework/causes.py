"""The likely cause of a student's first step away from the rule. It is empty where that isn't clear."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.learn.homework.own_learner import OwnLearner, run_own_learner
from plaviz.learn.homework.trial import EPOCHS, Trial, multiple_of
from plaviz.learn.learners.perceptron import perceptron

UNKNOWN_START = "the weights don't start at zero, or the update isn't w + y·x."
UNKNOWN_WEIGHTS = "the perceptron never has these weights. Check it alone first, and keep the bias in the pocket too."
NOT_COPIED = (
    "the pocket keeps the weights without copying them. After `best = w` both names mean one array, so `w += …` "
    "changes the pocket too. Write `best = w.copy()`."
)


def likely_cause(trial: Trial, k: int) -> str:
    if len(trial.actual) == 1:
        never = "it never swaps, or it never updates" if trial.is_pocket else "it never updates"
        return f"{never}. Zero weights score 0, so `y * score < 0` never holds: decide what a score of 0 means."
    if trial.is_pocket:
        return _in_the_pocket(trial, k)
    return _ended_early(trial, k) if k == len(trial.actual) else _in_the_update(trial, k)


def _ended_early(trial: Trial, k: int) -> str:
    if trial.updates[k - 1].time <= len(trial.examples) < trial.updates[k].time:
        return "it stops after one epoch, or it yields before the update instead of after it."
    return "it stops too early, or it yields before the update instead of after it."


def _in_the_update(trial: Trial, k: int) -> str:
    before, moves = trial.actual[k - 1], trial.task().X * trial.examples.y[:, np.newaxis]
    move = trial.actual[k] - before
    row = trial.updates[k].row if k < len(trial.updates) else None
    if row is not None and (cause := _wrong_move(move, moves[row])):
        return cause
    if _scores_without_the_bias(trial):
        return "the score leaves out the bias. It is w·x + b."
    for other in (each for each in range(len(moves)) if np.allclose(move, moves[each])):
        if moves[other] @ before > 0:
            return f"it updates on an example that is classified correctly, X[{other}]. Update only on a mistake."
        if row is None:
            return "it goes on for more than `epochs` passes."
        return (
            f"it takes the examples in another order: it updated on X[{other}]. A shuffled perceptron is a fair one, "
            "but this check needs them as they come, without starting again after a mistake."
        )
    if (trial.update_with(trial.actual[k]) or 0) > k:
        return "it doesn't yield after every update. Put the yield right below the update, indented like it."
    return UNKNOWN_START if k == 1 else ""


def _wrong_move(move: Floats, wanted: Floats) -> str:
    if np.allclose(move, -wanted):
        return "the sign is reversed, or the class y is left out. An update adds y·x to w, and y to the bias."
    if np.allclose(move[1:], wanted[1:]):
        how = "is not updated" if np.isclose(move[0], 0) else "is updated wrongly"
        return f"the bias {how}. An update adds y to it, times the learning rate if there is one."
    if multiple_of(move, np.roll(wanted, -1)) > 0:
        return "the bias comes last. Yield it first."
    if multiple_of(move, wanted) > 0:
        return "the size of the step changes. Every update has the same learning rate."
    return ""


def _scores_without_the_bias(trial: Trial) -> bool:
    unbiased = [step.weights[1:] for step in perceptron(trial.task(fit_intercept=False))]
    actual = [weights[1:] for weights in trial.actual[1:]]
    return len(actual) == len(unbiased) and np.allclose(actual, unbiased)


def _in_the_pocket(trial: Trial, k: int) -> str:
    if k == len(trial.actual):
        return "it misses a swap. Count the errors after every update, and go on from the perceptron's own weights."
    if trial.update_with(trial.actual[k]) is None:
        return (k == 1 and _wrong_move(trial.actual[1], trial.updates[1].weights)) or UNKNOWN_WEIGHTS
    errors, fewest = trial.errors(trial.actual[k]), trial.errors(trial.actual[k - 1])
    if errors == fewest:
        return "it swaps when the errors are equal. The pocket swaps only for strictly fewer: write < and not <=."
    if errors > fewest:
        return (
            f"it gives up weights with {fewest} misclassified for weights with {errors}. Yield the pocket's weights, "
            "not the perceptron's, and remember the fewest errors at each swap."
        )
    return "it misses a swap. Count the errors after every update."


def keeps_no_copy(mine: OwnLearner, name: str, examples: Examples) -> bool:
    """Whether two of the generator's variables mean one array at a yield, and that array changes afterwards.

    The yields alone needn't show this: plaviz copies each, which hides the fault of a pocket that yields at swaps.
    """
    shared: list[tuple[Any, Floats]] = []

    def watched(X: Floats, y: Floats, epochs: int) -> Iterator[Any]:
        generator: Any = mine(X, y, epochs)
        for weights in generator:
            arrays = [each for each in generator.gi_frame.f_locals.values() if _holds(each, weights)]
            shared.extend((one, np.array(one)) for one, other in combinations(arrays, 2) if _are_one(one, other))
            yield weights

    list(run_own_learner(watched, name, examples, EPOCHS))
    return any(not np.array_equal(array, then) for array, then in shared)


def _holds(variable: object, weights: Any) -> bool:
    """Whether it is these weights, with or without the bias."""
    if not isinstance(variable, list | np.ndarray):
        return False
    return np.array_equal(variable, weights) or np.array_equal(variable, weights[1:])


def _are_one(one: Any, other: Any) -> bool:
    return one is other or (len(one) == len(other) and np.shares_memory(one, other))
