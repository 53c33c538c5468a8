"""Is it gradient descent on this loss? One rule, with one learning rate, must explain every step.

A program that shows only its last weights is run for 1, 2, 3 and 4 epochs, which gives its steps all the same.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, permutations, product
from typing import Any

import numpy as np
from scipy.special import expit

from plaviz.homework.submission import EVERYTHING, LARGEST_START, Submission, Verdict, differs, on_table, written
from plaviz.homework.tables import FEW_EPOCHS, Tables, with_ones
from plaviz.learn.arithmetic import Examples, Floats, Integers
from plaviz.learn.learner import Batch
from plaviz.words import rounded

Factor = Callable[[Floats, Floats], Floats]  # of each example in the step, from y and s
_SIZE = 4
_LONG_EPOCHS = 2_000
_ONLY_ONE = "only one example is in the gradient, and always the same. Sum over all of them."


@dataclass(frozen=True)
class _Step:
    table: Examples
    before: Floats
    change: Floats
    earlier_change: Floats
    number: int

    def mean(self, factor: Factor, weights: Floats | None = None) -> Floats:
        X = with_ones(self.table)
        return factor(self.table.y, X @ (self.before if weights is None else weights)) @ X / len(X)


StepRule = Callable[[_Step, Floats], Floats]  # the changes that it might make; η is a column, with a line for each


def _in_batches(factor: Factor, orders: Integers, bias_in_score: int = 1, bias_rate: float = 1) -> StepRule:
    """`orders` has a list of batches for each possible run."""

    def rule(step: _Step, eta: Floats) -> Floats:
        X, y, weights = with_ones(step.table), step.table.y, np.tile(step.before, (len(orders), 1))
        for rows in np.swapaxes(orders, 0, 1):
            scores = np.einsum("rbj,rj->rb", X[rows, 1:], weights[:, 1:]) + bias_in_score * weights[:, :1]
            change = eta * np.einsum("rb,rbj->rj", factor(y[rows], scores), X[rows]) / rows.shape[1]
            weights = weights + change * np.append(bias_rate, np.ones(X.shape[1] - 1))
        return weights - step.before

    return rule


def _one_after_another(factor: Factor, groups: Callable[[int], list[list[int]]]) -> StepRule:
    def rule(step: _Step, eta: Floats) -> Floats:
        weights = step.before.copy()
        for group in groups(len(weights)):
            weights[group] += eta.item() * step.mean(factor, weights)[group]
        return (weights - step.before)[np.newaxis]

    return rule


_EVERY_ROW = range(_SIZE)
_BATCHES = {
    "on all examples at once": np.reshape(_EVERY_ROW, (1, 1, -1)),
    "on one example at a time": np.reshape(list(product(_EVERY_ROW, repeat=_SIZE)), (-1, _SIZE, 1)),
    "on one example for each step": np.reshape(_EVERY_ROW, (-1, 1, 1)),
    "on small batches": np.reshape(list(permutations(_EVERY_ROW)), (-1, 2, 2)),
    "on one small batch for each step": np.reshape(list(combinations(_EVERY_ROW, 2)), (-1, 1, 2)),
}


_OF_THE_SQUARED_LOSS: dict[str, list[Factor]] = {
    "this is the gradient of the logistic loss.": [lambda y, s: y * expit(-y * s)]
}
_OF_THE_LOGISTIC_LOSS: dict[str, list[Factor]] = {
    "the sigmoid is missing.": [lambda y, s: y - s, lambda y, s: (y + 1) / 2 - s],
    "a sign inside the exponential is reversed.": [lambda y, s: y * expit(y * s), lambda y, s: (y + 1) / 2 - expit(-s)],
    "the class y is left out of the exponential.": [lambda y, s: y * expit(-s), lambda y, s: y * expit(s)],
    "the class y is left out of the factor.": [lambda y, s: expit(-y * s)],
    "the sigmoid's slope is in the factor.": [lambda y, s: y * expit(-y * s) * expit(s) * expit(-s)],
}


def _mistakes(learner: Batch) -> list[tuple[tuple[str, ...], str, StepRule]]:
    factor, formula = learner.factor, learner.formula.format(y="y", s="s")
    rule = f"Each example's factor is {formula}, where s = w·x + b."

    other_factors: dict[str, list[Factor]] = {
        "the factor has the predicted class in it, in place of the score.": [lambda y, s: y - np.sign(s)]
    }
    other_factors["the gradient is computed only once, before the loop."] = [lambda y, s: y]
    other_factors |= _OF_THE_LOGISTIC_LOSS if learner.name == "logistic-descent" else _OF_THE_SQUARED_LOSS
    orders: list[Callable[[int], list[list[int]]]] = [
        lambda size: [[j] for j in range(size)],
        lambda size: [[j % size] for j in range(1, size + 1)],
        lambda size: [[0], list(range(1, size))],
        lambda size: [list(range(1, size)), [0]],
    ]
    too_soon = "weights are changed while the gradient is still being computed. Compute all of it first, then step."
    not_reset = "the gradient's sum isn't set back to 0 after each step."
    forgotten = "the bias is forgotten. It is one more weight, on a feature that is always 1."
    wrong_bias = "the bias is updated wrongly. It takes the same step, with 1 for its feature."
    reversed_sign = "the gradient's sign is reversed, so the loss rises. A step adds η · mean(factor · x)."
    found: list[tuple[tuple[str, ...], str, StepRule]] = [
        *((("update",), too_soon, _one_after_another(factor, order)) for order in orders),
        (("update",), not_reset, lambda step, eta: step.earlier_change + eta * step.mean(factor)),
    ]
    for batches in _BATCHES.values():
        found.append((("bias",), forgotten, _in_batches(factor, batches, bias_rate=0)))
        found.append((("bias",), "the score leaves out the bias. It is w·x + b.", _in_batches(factor, batches, 0)))
        found += [
            (("bias",), wrong_bias, _in_batches(factor, batches, 1, rate)) for rate in (-1, _SIZE, 1 / _SIZE, 2, 0.5)
        ]
        found.append((("update",), reversed_sign, _in_batches(lambda y, s: -factor(y, s), batches)))
        for cause, others in other_factors.items():
            found += [(("gradient",), f"{cause} {rule}", _in_batches(other, batches)) for other in others]
    return found


def _rates(rule: StepRule, step: _Step) -> Floats:
    """Each η above 0 with which the rule can make this step, by the Gauss-Newton method."""
    eta = np.zeros((len(rule(step, np.zeros((1, 1)))), 1))
    for _ in range(12):
        changes = rule(step, eta)
        slopes = (rule(step, eta + 1e-6) - changes) / 1e-6
        move = np.sum(slopes * (step.change - changes), axis=1) / np.maximum(np.sum(slopes**2, axis=1), 1e-300)
        eta = np.nan_to_num(eta + move[:, np.newaxis]).clip(-1e3, 1e3)
    return eta[_fits(rule, step, eta) & (eta[:, 0] > 0), 0]


def _fits(rule: StepRule, step: _Step, eta: Floats) -> Any:
    tolerance = 1e-5 * np.abs(step.change).max() + 1e-7 * np.abs(step.before).max()
    return np.abs(rule(step, eta) - step.change).max(axis=1) <= tolerance


def _rate(rule: StepRule, steps: list[_Step]) -> float | None:
    """The one η with which the rule makes all these steps, also those that change nothing."""
    candidates = [eta for step in [each for each in steps if each.change.any()][:2] for eta in _rates(rule, step)]
    return next((eta for eta in candidates if all(_fits(rule, each, np.array([[eta]])).any() for each in steps)), None)


def check_descent(learner: Batch, mine: Submission, tables: Tables, explains: bool = False) -> Verdict:
    small = tables.small
    is_stepwise = len(mine.outputs(small[0], FEW_EPOCHS)) > 1
    if not is_stepwise and not np.array_equal(mine.final(small[0], 2), replace(mine, runs={}).final(small[0], 2)):
        return _check_where_it_settles(learner, mine, tables)
    courses = [
        mine.states(table, FEW_EPOCHS) if is_stepwise else [mine.final(table, k + 1) for k in range(FEW_EPOCHS)]
        for table in small
    ]
    steps = [
        _Step(table, before, after - before, before - course[k - 1], k)
        for table, course in zip(small, courses, strict=True)
        for k, (before, after) in enumerate(pairwise(course))
    ]
    if not any(step.change.any() for step in steps):
        return differs(
            "the weights don't change from epoch to epoch. It takes one step at the most, or solves directly."
        )
    later = [step for step in steps if step.number] or steps
    with np.errstate(all="ignore"):
        rates = ((how, _rate(_in_batches(learner.factor, batches), steps)) for how, batches in _BATCHES.items())
        how, rate = next((each for each in rates if each[1]), ("", None))
        lost, cause = _fault(learner, later) if explains and not rate else (EVERYTHING, "")
    if not rate or _takes_one_example(learner, steps):
        step = next((each for each in later if each.change.any()), later[0])
        evidence = (
            f"In one step, with the bias first:\n  before:   {written(step.before)}\n"
            f"  expected: a change of η × {written(step.mean(learner.factor))}, if it takes all examples at once\n"
            f"  actual:   a change of {written(step.change)}\n{on_table(step.table, FEW_EPOCHS)}"
        )
        told = f"with no learning rate are its steps those of descent on the {learner.loss and learner.loss.name} loss."
        return Verdict(("update",), told, evidence, _ONLY_ONE) if rate else Verdict(lost, told, evidence, cause)
    visits, changes = FEW_EPOCHS * np.array([1, 2, _SIZE]), len(courses[0]) - (not courses[0][0].any())
    start = None if is_stepwise else mine.start(small[0])
    if start is not None and np.array_equal(start, courses[0][0]):
        return Verdict(("stopping",), "its steps are right, but it makes fewer passes than `epochs`.")
    if changes not in (*visits, *(visits + 1)) or np.abs(courses[0][0]).max() > LARGEST_START:
        return Verdict(("stopping",), "its steps are right, but it makes more or fewer passes than `epochs`.")
    return Verdict(text=f"{how}, with learning rate {rounded(rate, 3)} for the mean")


def _takes_one_example(learner: Batch, steps: list[_Step]) -> bool:
    return any(_rate(_in_batches(learner.factor, np.array([[[row]]])), steps) for row in (0, _SIZE - 1))


def _fault(learner: Batch, steps: list[_Step]) -> tuple[tuple[str, ...], str]:
    for lost, cause, rule in _mistakes(learner):
        if _rate(rule, steps):
            return lost, cause
    by_number = [[step for step in steps if step.number == k] for k in {step.number for step in steps}]
    for batches in _BATCHES.values():  # the same step of every run has the same η
        if all(len(each) > 1 and _rate(_in_batches(learner.factor, batches), each) for each in by_number):
            return ("update",), "the size of the step changes. Every step has the same learning rate."
    return EVERYTHING, ""


def _check_where_it_settles(learner: Batch, mine: Submission, tables: Tables) -> Verdict:
    """Each run has a seed of its own, so its steps can't be seen. It must start afar, and end near the minimum."""
    for table in tables.overlapping:
        X, optimum = with_ones(table), np.zeros(table.X.shape[1] + 1)
        for _ in range(_LONG_EPOCHS):
            optimum += 0.5 / learner.curvature * learner.factor(table.y, X @ optimum) @ X / len(X)
        early, late = (
            np.mean([mine.final(table, epochs, k) for k in range(3)], axis=0) for epochs in (1, _LONG_EPOCHS)
        )
        if np.linalg.norm(late - optimum) > 0.25 * np.linalg.norm(optimum) or np.allclose(early, optimum, atol=0.01):
            evidence = f"It ends with {written(late)}, bias first, and the minimum is at {written(optimum)}."
            return differs(
                "it doesn't reach the loss's minimum. Seed its random numbers, and its steps can be checked.", evidence
            )
    return Verdict(text="as far as it settles at the loss's minimum", unchecked=("gradient", "update", "stopping"))
