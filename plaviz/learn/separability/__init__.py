"""What any linear classifier can do on given examples, whichever algorithm trains it.

Time limits count the thread's own processor time, so a busy machine gives the same answers.
"""

from plaviz.learn.separability.linear_program import can_separate
from plaviz.learn.separability.margin import MaximumMargin, Separability, maximum_margin, separability
from plaviz.learn.separability.optimal import FewestErrors, an_optimal_line, fewest_errors, optimal_classifier

__all__ = [
    "FewestErrors",
    "MaximumMargin",
    "Separability",
    "an_optimal_line",
    "can_separate",
    "fewest_errors",
    "maximum_margin",
    "optimal_classifier",
    "separability",
]
