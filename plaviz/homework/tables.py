"""The tables that a program is tried on. Each kind is drawn until it has what its check needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from plaviz.homework.program import given_kernel
from plaviz.learn.arithmetic import Examples, Floats, Tie, misclassified
from plaviz.learn.learners.perceptron import perceptron
from plaviz.learn.task import Step, Task

TIES: tuple[Tie, ...] = ("mistake", "positive", "negative")
FEW_EPOCHS = 4
AMPLE_EPOCHS = 100


def with_ones(table: Examples) -> Floats:
    return np.column_stack([np.ones(len(table)), table.X])


def errors(table: Examples, weights: Floats, tie: Tie = "mistake") -> int:
    return int(misclassified(table, weights[np.newaxis], tie).sum())


def textbook_run(table: Examples, epochs: int, tie: Tie = "mistake", seed: int = 0, **rule: Any) -> list[Step]:
    """The zero start, and the perceptron's updates."""
    task = Task(table, np.zeros(table.X.shape[1] + 1), np.random.RandomState(seed), epochs=epochs, tie=tie, **rule)
    return [Step(0, task.start), *perceptron(task)]


def has_no_late_tie(table: Examples, epochs: int) -> bool:
    """So the rounding that a learning rate brings can't change a run."""
    later = [step.weights for tie in TIES for step in textbook_run(table, epochs, tie)[1:]]
    return bool(np.abs(with_ones(table) @ np.transpose(later)).min() > 1e-6)


@dataclass(frozen=True)
class Tables:
    seed: int

    def _draw(
        self,
        kind: int,
        number: int,
        make: Callable[[np.random.RandomState], tuple[Floats, Floats]],
        fits: Callable[[Examples], bool],
    ) -> Examples:
        """The tables begin with a positive and a negative example by turns, which shows the tie rule."""
        random = np.random.RandomState([self.seed, kind, number])
        while True:
            X, y = make(random)
            table = Examples(X.round(2) + 0.0, y * y[0] * (-1) ** number)
            if np.ptp(table.y) and fits(table):
                return table

    @cached_property
    def wide(self) -> list[Examples]:
        """With more features than examples, the weights tell how often each example was added."""

        def draw(number: int) -> Examples:
            def make(random: np.random.RandomState) -> tuple[Floats, Floats]:
                X, y = random.normal(0, 0.55, (4, 6 + number % 3)), random.permutation([1.0, 1, -1, -1])
                X += random.normal(0, 0.5, X.shape[1])
                if number < 2:  # of twins, a perceptron never needs both
                    X, y = X - X.mean(axis=0), np.array([1.0, 1, -1, -1])
                    X[1] = X[0] + random.normal(0, 0.2, X.shape[1])
                return X, y

            def fits(table: Examples) -> bool:
                run, rows = textbook_run(table, 8), table.y[:, np.newaxis] * with_ones(table)
                if errors(table, run[-1].weights) or np.linalg.cond(table.X) > 15 or not has_no_late_tie(table, 8):
                    return False
                if number < 2:
                    return bool((rows @ rows[:2].T).min() > 0.1)
                return (
                    run[-1].time > 2 * len(table) and {0, 3} <= {step.row for step in run} and bool(run[-1].weights[0])
                )

            return self._draw(0, number, make, fits)

        return [draw(number) for number in range(6)]

    @cached_property
    def separable(self) -> list[Examples]:
        """They need a bias. The first and the last example matter, and one table has whole numbers and a tie."""

        def draw(number: int) -> Examples:
            def make(random: np.random.RandomState) -> tuple[Floats, Floats]:
                X = random.uniform(-2, 2, (6, 2 + number % 2))
                X = X.round() if number == 4 else X
                leads = X @ random.normal(size=X.shape[1]) + 1.5
                return X, np.where(leads > 0, 1.0, -1.0)

            def fits(table: Examples) -> bool:
                run = textbook_run(table, 6)
                if (
                    errors(table, run[-1].weights)
                    or run[-1].time <= len(table)
                    or has_no_late_tie(table, 6) == (number == 4)
                ):
                    return False
                kept = slice(1, None) if number % 2 else slice(-1)
                without = Examples(table.X[kept], table.y[kept])
                needs_a_bias = not _separates_through_the_origin(table)
                if number < 2 and not _tells_the_order(table):
                    return False
                return needs_a_bias and bool(errors(table, textbook_run(without, 20)[-1].weights)) and _is_quick(table)

            return self._draw(1, number, make, fits)

        return [draw(number) for number in range(5)]

    @cached_property
    def noisy(self) -> list[Examples]:
        """Not linearly separable. The first update beats the start, and later come better, equal and worse weights."""

        def draw(number: int) -> Examples:
            def make(random: np.random.RandomState) -> tuple[Floats, Floats]:
                X = random.uniform(-2, 2, (7, 2 + number % 2))
                y = np.where(X @ random.normal(size=X.shape[1]) + 0.5 > 0, 1.0, -1.0)
                between = np.flatnonzero(y == y[0])[:3]
                order = random.permutation(8)
                return np.vstack([X, X[between].mean(axis=0)])[order], np.append(y, -y[0])[order]

            def fits(table: Examples) -> bool:
                if errors(table, textbook_run(table, 30)[-1].weights) == 0 or not has_no_late_tie(
                    table, FEW_EPOCHS + 1
                ):
                    return False
                runs = [[errors(table, step.weights) for step in textbook_run(table, FEW_EPOCHS, tie)] for tie in TIES]
                smaller_class = min(np.sum(table.y > 0), np.sum(table.y < 0))
                is_telling = runs[0][-1] > min(runs[0]) < runs[0][1] and runs[0].count(min(runs[0])) > 1
                return is_telling and all(min(run) < smaller_class for run in runs)

            return self._draw(2, number, make, fits)

        return [draw(number) for number in range(6)]

    @cached_property
    def curved(self) -> list[Examples]:
        """No line separates them, and an RBF kernel does in a few epochs, with some example needed twice."""

        def make(random: np.random.RandomState) -> tuple[Floats, Floats]:
            X = random.uniform(-1.5, 1.5, (7, 2))
            return X, np.where(X[:, 0] * X[:, 1] + random.uniform(-0.3, 0.3) > 0, 1.0, -1.0)

        def fits(table: Examples) -> bool:
            # These features have the kernel as their dot product.
            mapped = Examples(np.linalg.cholesky(given_kernel(table.X, table.X) + 1e-9 * np.eye(7)), table.y)
            for fit_intercept in (False, True):
                run = textbook_run(mapped, 6, fit_intercept=fit_intercept)
                if len({step.row for step in run}) == len(run) or errors(mapped, run[-1].weights):
                    return False
            return errors(table, textbook_run(table, 60)[-1].weights) > 0

        return [self._draw(5, number, make, fits) for number in range(4)]

    def small(self, size: int, widths: tuple[int, ...], spread: float = 0.6) -> list[Examples]:
        def draw(number: int, width: int) -> Examples:
            def make(random: np.random.RandomState) -> tuple[Floats, Floats]:
                return random.normal(0.2, spread, (size, width)), random.permutation(np.resize([1.0, -1, 1, 1], size))

            return self._draw(
                3, number, make, lambda table: np.linalg.cond(table.X) < 6 and table.y[0] * table.y.sum() > 0
            )

        return [draw(number, width) for number, width in enumerate(widths)]

    def points(self, width: int) -> Floats:
        """New examples, for `predict`."""
        return np.random.RandomState([self.seed, 4]).normal(0, 1.5, (80, width))


def _separates_through_the_origin(table: Examples) -> bool:
    return not errors(table, textbook_run(table, 40, fit_intercept=False)[-1].weights)


def _tells_the_order(table: Examples) -> bool:
    """Whether a program that always takes the first misclassified example ends elsewhere than one that goes round."""
    moves = table.y[:, np.newaxis] * with_ones(table)
    for tie in TIES:
        weights = np.zeros(moves.shape[1])
        while (is_wrong := misclassified(table, weights[np.newaxis], tie)).any():
            weights = weights + moves[is_wrong.argmax()]
        if np.allclose(weights, textbook_run(table, AMPLE_EPOCHS, tie)[-1].weights):
            return False
    return True


def _is_quick(table: Examples) -> bool:
    """In other orders too."""
    return all(len(textbook_run(table, 30, order="shuffle", seed=seed)) < 25 for seed in range(4))


tables_for = lru_cache(Tables)
