"""Work is counted in operations, not seconds, so every machine stops at the same place.

An operation is about a nanosecond. `python -m benchmarks budgets` checks the costs below against the clock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass

from plaviz.effort import expect
from plaviz.errors import InputError, Progress, no_progress
from plaviz.learn.arithmetic import Examples, Floats

TRAINING_BUDGET = 20 * 10**9
CHECKING_BUDGET = 5 * 10**9
SOLVING_BUDGET = 60 * 10**9  # for a model's solvers, factorisations and kernel values, with all its classes
MAX_UPDATES = 10**7
MAX_RECORDED_STEPS = 100_000  # of a learner that runs in Python, which keeps every step's weights
OPERATIONS_PER_PYTHON_STEP = 20_000
_MAX_RECORDED_CELLS = 10**7
_OPERATIONS_PER_VISIT = 10  # besides one for each feature
_OPERATIONS_PER_PYTHON_VISIT = 5_000  # besides four for each feature
_OPERATIONS_PER_SCORE = 50
_MAX_EXAMPLES_FOR_THE_SHORTCUT = 4_000
_PRODUCTS_PER_OPERATION = 10


@dataclass
class Budget:
    """For work whose cost shows only as it goes."""

    operations: float
    refusal: InputError
    progress: Progress = no_progress
    spent: float = 0


_in_force: ContextVar[tuple[Budget, ...]] = ContextVar("in_force", default=())


@contextmanager
def within(budget: Budget) -> Iterator[None]:
    """A model's budget may lie within a fold's."""
    outside = _in_force.set((budget, *_in_force.get()))
    try:
        yield
    finally:
        _in_force.reset(outside)


def spend(operations: float) -> None:
    """Call it before the work, so that what is past a budget is refused at once."""
    for budget in _in_force.get():
        if budget.spent + operations > budget.operations:
            raise copy(budget.refusal)
    expect(operations)
    for budget in _in_force.get():
        budget.progress("Solving", budget.spent / budget.operations)
        budget.spent += operations


def affordable_steps(most: int, operations_each: float) -> int:
    """For a library's loop. It is one more than the budgets allow, so that spending for them all is refused."""
    left = min((budget.operations - budget.spent for budget in _in_force.get()), default=most * operations_each)
    steps = min(most, int(left / operations_each) + 1)
    expect(steps * operations_each)
    return steps


def epoch_operations(examples: Examples) -> int:
    """Of compiled code, or of NumPy on all examples at once."""
    return len(examples) * (examples.X.shape[1] + _OPERATIONS_PER_VISIT) * examples.rows_of_weights


def python_epoch_operations(examples: Examples, has_kernel: bool) -> int:
    features = len(examples) if has_kernel else examples.X.shape[1]
    return len(examples) * (4 * features + _OPERATIONS_PER_PYTHON_VISIT) * examples.rows_of_weights


def pass_operations(features: Floats, rows_of_weights: int) -> int:
    """Of a solver's loss and gradient: two products with the features, and a few functions of each score."""
    scores = len(features) * rows_of_weights
    return features.size * (4 + rows_of_weights) // 4 + _OPERATIONS_PER_SCORE * scores + _OPERATIONS_PER_PYTHON_VISIT


def check_operations(examples: Examples) -> int:
    """What it costs to count the errors once more, when they are counted after every update.

    The shortcut has a table with each two examples' product, which must itself fit the budget.
    """
    n = len(examples)
    has_shortcut = examples.classes == 2 and n <= _MAX_EXAMPLES_FOR_THE_SHORTCUT
    if has_shortcut and n * examples.X.size <= 4 * CHECKING_BUDGET:
        return n
    return (examples.X.size + n) * examples.rows_of_weights


def product_operations(rows: float, inner: float, columns: float) -> float:
    """Of a matrix product. A factorisation costs a few of these."""
    return rows * inner * columns / _PRODUCTS_PER_OPERATION


def factorising_operations(examples: Examples) -> int:
    return int(product_operations(len(examples), examples.X.shape[1], min(examples.X.shape)))


def most_recorded(weights: int) -> int:
    return min(MAX_RECORDED_STEPS, _MAX_RECORDED_CELLS // weights)
