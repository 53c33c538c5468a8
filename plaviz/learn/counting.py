"""What it costs to count the errors after every update. The pocket's check `auto` and the thinning go by it."""

from plaviz.learn.arithmetic import Examples

QUICK_CHECKS = 5 * 10**9  # multiplications; up to this, errors are counted after every update
_MAX_EXAMPLES_FOR_THE_SHORTCUT = 4_000


def check_operations(examples: Examples) -> int:
    """The operations in one count of the errors. The shortcut needs a table of all the examples' dot products."""
    n = len(examples)
    has_shortcut = examples.classes == 2 and n <= _MAX_EXAMPLES_FOR_THE_SHORTCUT
    if has_shortcut and n * examples.cells <= 4 * QUICK_CHECKS:
        return n
    return (examples.cells + n) * examples.rows_of_weights
