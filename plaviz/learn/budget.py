"""Work is counted in operations, not seconds, so every machine stops at the same place."""

from plaviz.learn.arithmetic import Examples

TRAINING_BUDGET = 20 * 10**9
CHECKING_BUDGET = 5 * 10**9
SOLVING_BUDGET = 200 * 10**9  # multiplications in matrix products, for each class
MAX_UPDATES = 10**7
MAX_RECORDED_STEPS = 100_000  # of a learner that runs in Python, which keeps every step's weights
_MAX_RECORDED_CELLS = 10**7
_OPERATIONS_PER_VISIT = 10  # besides one for each feature
_MAX_EXAMPLES_FOR_THE_SHORTCUT = 4_000


def epoch_operations(examples: Examples, has_kernel: bool = False) -> int:
    features = len(examples) if has_kernel else examples.X.shape[1]
    return len(examples) * (features + _OPERATIONS_PER_VISIT) * examples.rows_of_weights


def check_operations(examples: Examples) -> int:
    """What it costs to count the errors once more, when they are counted after every update."""
    has_shortcut = examples.classes == 2 and len(examples) <= _MAX_EXAMPLES_FOR_THE_SHORTCUT
    return len(examples) if has_shortcut else (examples.X.size + len(examples)) * examples.rows_of_weights


def factorising_operations(examples: Examples) -> int:
    """Matrix products do some ten multiplications in the time of one operation."""
    return examples.X.size * min(examples.X.shape) // 10


def most_recorded(weights: int) -> int:
    return min(MAX_RECORDED_STEPS, _MAX_RECORDED_CELLS // weights)
