"""What work costs, in operations of about a nanosecond, and how much of a run is kept."""

from plaviz.learn.arithmetic import Examples, Floats

QUICK_CHECKS = 5 * 10**9  # up to this, errors are counted after every update
OPERATIONS_PER_PYTHON_STEP = 20_000
_OPERATIONS_PER_VISIT = 10  # besides one for each feature
_OPERATIONS_PER_PYTHON_VISIT = 5_000  # besides four for each feature
_OPERATIONS_PER_SCORE = 50
_MAX_EXAMPLES_FOR_THE_SHORTCUT = 4_000
_PRODUCTS_PER_OPERATION = 10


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

    The shortcut has a table with each two examples' product, which must itself be quick to make.
    """
    n = len(examples)
    has_shortcut = examples.classes == 2 and n <= _MAX_EXAMPLES_FOR_THE_SHORTCUT
    if has_shortcut and n * examples.X.size <= 4 * QUICK_CHECKS:
        return n
    return (examples.X.size + n) * examples.rows_of_weights


def product_operations(rows: float, inner: float, columns: float) -> float:
    """Of a matrix product. A factorisation costs a few of these."""
    return rows * inner * columns / _PRODUCTS_PER_OPERATION


def factorising_operations(examples: Examples) -> int:
    return int(product_operations(len(examples), examples.X.shape[1], min(examples.X.shape)))
