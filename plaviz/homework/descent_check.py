"""Is it gradient descent on this loss? One rule, with one learning rate, must explain every step.

A program that shows only its last weights is run for 1, 2, 3 and 4 epochs, which gives its steps all the same.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, permutations, product

import numpy as np
from scipy.special import expit

from plaviz.homework.submission import EVERYTHING, Submission, Verdict, on_table, unexplained, written
from plaviz.homework.tables import FEW_EPOCHS, Tables, with_ones
from plaviz.learn.arithmetic import Examples, Floats, Integers
from plaviz.learn.learner import Batch
from plaviz.words import rounded

Factor = Callable[[Floats, Floats], Floats]  # of each example in the step, from y and s
_SIZE = 4
_LONG_EPOCHS = 2_000
_LARGEST_START = 5


@dataclass(frozen=True)
class _Step:
    table: Examples
    before: Floats
    change: Floats
    earlier_change: Floats

    def mean(self, factor: Factor, weights: Floats | None = None) -> Floats:
        X = with_ones(self.table)
        return factor(self.table.y, X @ (self.before if weights is None else weights)) @ X / len(X)


Rule = Callable[[_Step, Floats], Floats]  # the changes that it might make; η is a column, with a line for each


def _whole_batch(factor: Factor) -> Rule:
    return lambda step, eta: eta * step.mean(factor)


def _in_batches(factor: Factor, orders: Integers) -> Rule:
    """`orders` has a list of batches for each possible run."""

    def rule(step: _Step, eta: Floats) -> Floats:
        X, y, weights = with_ones(step.table), step.table.y, np.tile(step.before, (len(orders), 1))
        for rows in np.swapaxes(orders, 0, 1):
            factors = factor(y[rows], np.einsum("rbj,rj->rb", X[rows], weights))
            weights = weights + eta * np.einsum("rb,rbj->rj", factors, X[rows]) / rows.shape[1]
        return weights - step.before

    return rule


def _one_after_another(factor: Factor, groups: Callable[[int], list[list[int]]]) -> Rule:
    def rule(step: _Step, eta: Floats) -> Floats:
        weights = step.before.copy()
        for group in groups(len(weights)):
            weights[group] += eta.item() * step.mean(factor, weights)[group]
        return (weights - step.before)[np.newaxis]

    return rule


def _right_rules(factor: Factor) -> dict[str, Rule]:
    rows = range(_SIZE)
    return {
        "on all examples at once": _whole_batch(factor),
        "on one example at a time": _in_batches(factor, np.array(list(product(rows, repeat=_SIZE)))[..., np.newaxis]),
        "on one example for each step": _in_batches(factor, np.arange(_SIZE).reshape(-1, 1, 1)),
        "on small batches": _in_batches(factor, np.reshape(list(permutations(rows)), (-1, 2, 2))),
        "on one small batch for each step": _in_batches(factor, np.reshape(list(combinations(rows, 2)), (-1, 1, 2))),
    }


def _mistakes(learner: Batch) -> list[tuple[tuple[str, ...], str, Rule]]:
    factor, formula = learner.factor, learner.formula.format(y="y", s="s")
    rule = f"Each example's factor is {formula}, where s = w·x + b."

    def without_the_bias(step: _Step, eta: Floats) -> Floats:
        return eta * step.mean(factor, np.append(0.0, step.before[1:]))

    other_factors: list[tuple[str, Factor]] = [
        ("the factor has the predicted class in it, in place of the score.", lambda y, s: y - np.where(s >= 0, 1, -1)),
        ("the factor has the predicted class in it, in place of the score.", lambda y, s: y - np.where(s > 0, 1, -1)),
        ("the factor has the predicted class in it, in place of the score.", lambda y, s: y - np.sign(s)),
        ("the sigmoid is missing: this is the gradient of the squared loss.", lambda y, s: y - s),
        ("the sigmoid is missing: this is the gradient of the squared loss.", lambda y, s: (y + 1) / 2 - s),
        ("there is a sigmoid in it: this is the gradient of the logistic loss.", lambda y, s: y * expit(-y * s)),
        ("a sign inside the exponential is reversed.", lambda y, s: y * expit(y * s)),
        ("a sign inside the exponential is reversed.", lambda y, s: (y + 1) / 2 - expit(-s)),
        ("the class y is left out of the exponential.", lambda y, s: y * expit(-s)),
        ("the class y is left out of the exponential.", lambda y, s: y * expit(s)),
        ("the class y is left out of the factor.", lambda y, s: expit(-y * s)),
        ("the sigmoid's slope is in the factor.", lambda y, s: y * expit(-y * s) * expit(s) * expit(-s)),
        ("the gradient is computed only once, before the loop.", lambda y, s: y),
    ]
    orders: list[Callable[[int], list[list[int]]]] = [
        lambda size: [[j] for j in range(size)],
        lambda size: [[j % size] for j in range(1, size + 1)],
        lambda size: [[0], list(range(1, size))],
        lambda size: [list(range(1, size)), [0]],
    ]
    too_soon = "weights are changed while the gradient is still being computed. Compute all of it first, then step."
    not_reset = "the gradient's sum isn't set back to 0 after each step."
    return [
        (("bias",), "the score leaves out the bias. It is w·x + b.", without_the_bias),
        *((("update",), too_soon, _one_after_another(factor, order)) for order in orders),
        (("update",), not_reset, lambda step, eta: step.earlier_change + eta * step.mean(factor)),
        *((("gradient",), f"{cause} {rule}", _whole_batch(other)) for cause, other in other_factors),
    ]


def _rates(rule: Rule, steps: list[_Step], part: slice = slice(None)) -> Floats | None:
    """For each step, the η with which the rule makes it, by the Gauss-Newton method. None if there is none."""
    rates = []
    for step in steps:
        wanted, eta = step.change[part], np.zeros((len(rule(step, np.zeros((1, 1)))), 1))
        for _ in range(12):
            changes = rule(step, eta)[:, part]
            slopes = (rule(step, eta + 1e-6)[:, part] - changes) / 1e-6
            move = np.sum(slopes * (wanted - changes), axis=1) / np.maximum(np.sum(slopes**2, axis=1), 1e-300)
            eta = np.nan_to_num(eta + move[:, np.newaxis]).clip(-1e3, 1e3)
        misses = np.nan_to_num(np.abs(rule(step, eta)[:, part] - wanted).max(axis=1), nan=np.inf)
        if not misses.min() <= 1e-6 * np.abs(wanted).max():
            return None
        rates.append(eta[misses.argmin(), 0])
    return np.array(rates)


def _is_constant(rates: Floats | None) -> bool:
    return rates is not None and bool(np.allclose(rates, rates[0], rtol=1e-3, atol=0))


def check_descent(learner: Batch, mine: Submission, tables: Tables) -> Verdict:
    small = tables.small(_SIZE, (2, 3, 5))
    is_stepwise = len(mine.outputs(small[0], FEW_EPOCHS)) > 1
    if not is_stepwise and not np.array_equal(mine.final(small[0], 2), replace(mine, runs={}).final(small[0], 2)):
        return _check_where_it_settles(learner, mine, tables)
    courses = [
        mine.states(table, FEW_EPOCHS) if is_stepwise else [mine.final(table, k + 1) for k in range(FEW_EPOCHS)]
        for table in small
    ]
    steps = [
        _Step(table, before, after - before, before - course[k - 1])
        for table, course in zip(small, courses, strict=True)
        for k, (before, after) in enumerate(pairwise(course))
    ]
    is_restless = all(step.change.any() for step in steps)
    if not (steps := [step for step in steps if step.change.any()]):
        cause = "the weights don't change from epoch to epoch. It takes one step at the most, or solves directly."
        return Verdict(EVERYTHING, cause)
    later = [step for step in steps if all(step.before is not course[0] for course in courses)] or steps
    step = later[0]
    evidence = (
        f"In one step, with the bias first:\n  before:   {written(step.before)}\n"
        f"  expected: a change of η × {written(step.mean(learner.factor))}\n"
        f"  actual:   a change of {written(step.change)}\n{on_table(step.table, FEW_EPOCHS)}"
    )
    with np.errstate(all="ignore"):
        verdict = _judge_steps(learner, steps, later, mine.interpretation.place == "nowhere")
    if verdict.lost:
        return replace(verdict, evidence=evidence)
    visits = FEW_EPOCHS * np.array([1, 2, _SIZE])
    changes = len(courses[0]) - (not courses[0][0].any())
    if not is_restless or changes not in (*visits, *(visits + 1)) or np.abs(courses[0][0]).max() > _LARGEST_START:
        return Verdict(("stopping",), "it makes more or fewer passes than `epochs`.")
    if not is_stepwise and (start := mine.start(small[0])) is not None and np.array_equal(start, courses[0][0]):
        return Verdict(("stopping",), "it makes fewer passes than `epochs`.")
    return verdict


def _judge_steps(learner: Batch, steps: list[_Step], later: list[_Step], has_no_bias: bool) -> Verdict:
    the_step = "A step adds η · mean(factor · x), which goes against the gradient."
    for row in (0, _SIZE - 1):
        if _is_constant(_rates(_in_batches(learner.factor, np.array([[[row]]])), steps)):
            return Verdict(("update",), f"only one example is in the gradient. Sum over all of them. {the_step}")
    for how, rule in _right_rules(learner.factor).items():
        if (rates := _rates(rule, steps)) is not None:
            if rates.max() < 0:
                return Verdict(("update",), f"the gradient's sign is reversed, so the loss rises. {the_step}")
            if not _is_constant(rates):
                return Verdict(("update",), "the size of the step changes. Every step has the same learning rate.")
            return Verdict(text=f"{how}, with learning rate {rounded(float(rates[0]), 3)} for the mean")
    if has_no_bias or not any(step.change[0] for step in steps):
        is_otherwise_right = _is_constant(_rates(_whole_batch(learner.factor), steps, slice(1, None)))
        lost: tuple[str, ...] = ("bias",) if is_otherwise_right else ("bias", "gradient", "update")
        return Verdict(lost, "the bias is forgotten. It is one more weight, on a feature that is always 1.")
    for lost, cause, rule in _mistakes(learner):
        if _is_constant(rates := _rates(rule, later)) and rates is not None and rates[0] > 0:
            return Verdict(lost, cause)
    if _is_constant(_rates(_whole_batch(learner.factor), steps, slice(1, None))):
        return Verdict(("bias",), "the bias is updated wrongly. It takes the same step, with 1 for its feature.")
    return unexplained(
        f"its steps aren't those of gradient descent on the {learner.loss and learner.loss.name} loss. {the_step}"
    )


def _check_where_it_settles(learner: Batch, mine: Submission, tables: Tables) -> Verdict:
    """Each run has a seed of its own, so its steps can't be seen. It must start afar, and end near the minimum."""
    for table in tables.small(24, (2, 3), spread=1.0):
        X, optimum = with_ones(table), np.zeros(table.X.shape[1] + 1)
        for _ in range(_LONG_EPOCHS):
            optimum += 0.5 / learner.curvature * learner.factor(table.y, X @ optimum) @ X / len(X)
        early, late = (
            np.mean([mine.final(table, epochs, k) for k in range(3)], axis=0) for epochs in (1, _LONG_EPOCHS)
        )
        if np.linalg.norm(late - optimum) > 0.25 * np.linalg.norm(optimum) or np.allclose(early, optimum, atol=0.01):
            evidence = f"It ends with {written(late)}, bias first, and the minimum is at {written(optimum)}."
            cause = "it doesn't reach the loss's minimum. Seed its random numbers, and its steps can be checked."
            return unexplained(cause, evidence)
    return Verdict(
        text="as far as it settles at the loss's minimum. Give its random numbers a seed to have its steps checked"
    )
