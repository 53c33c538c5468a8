"""The optimal linear classifier: the one with the fewest errors, and a lower bound that none can beat."""

from dataclasses import dataclass
from time import thread_time

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import norm

from plaviz.errors import Progress, no_progress
from plaviz.learn.arithmetic import Floats, is_misclassified, scores
from plaviz.learn.estimators import Pocket
from plaviz.learn.separability.inputs import read_examples, read_seconds, read_start
from plaviz.learn.separability.linear_program import separate
from plaviz.learn.separability.margin import maximum_margin
from plaviz.learn.separability.rounding import sides
from plaviz.learn.separability.search import Best, best_threshold, part_of, search
from plaviz.learn.separability.sweep import sweep

_POCKET_PRODUCTS_A_SECOND = 50_000_000  # This gives the pocket a few hundredths of the time.


@dataclass(frozen=True)
class FewestErrors:
    """The classifier makes `errors` errors, and none makes fewer than `lower_bound`. Proven if the two meet."""

    errors: int
    proven: bool
    lower_bound: int
    bias: float
    weights: Floats


def fewest_errors(X: ArrayLike, y: ArrayLike, seconds: float = 10, *, start: ArrayLike | None = None) -> FewestErrors:
    """Find the optimal linear classifier. The result is never worse than `start`, (bias, w1, …), or the pocket.

    >>> result = fewest_errors([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> result.errors, result.proven
    (1, True)
    """
    seconds = read_seconds(seconds)
    X, y = read_examples(X, y)
    return optimal_classifier(X, y, seconds, _pocket(X, y, seconds) if start is None else read_start(start, X.shape[1]))


def optimal_classifier(
    X: Floats, y: Floats, seconds: float, start: Floats, progress: Progress = no_progress
) -> FewestErrors:
    began = thread_time()
    best = Best(X, y, lambda: progress("Searching", (thread_time() - began) / seconds))
    best.offer(start)
    bound = _improve(best, thread_time() + seconds)
    # Rounding can let the start split examples that are collinear on paper, and so even beat the bound.
    start_errors = min(int(is_misclassified(scores(X, start), y, tie).sum()) for tie in ("positive", "negative"))
    weights, errors = (start, start_errors) if start_errors < best.errors else (best.weights, best.errors)
    bound = bound if bound <= errors else 0
    return FewestErrors(errors, errors == bound, bound, float(weights[0]), weights[1:])


def an_optimal_line(X: Floats, y: Floats, seconds: float) -> FewestErrors | None:
    """For two features, and far quicker, since it takes the first of the best splits. None if time runs out."""
    deadline = thread_time() + seconds
    fewest, splits = sweep(X, y, deadline, lambda: None)
    if fewest is None:
        return None
    if not splits or not np.ptp(splits[0]):  # no line beats predicting the larger class
        return FewestErrors(fewest, True, fewest, 1.0 if y.sum() > 0 else -1.0, np.zeros(2))
    found = maximum_margin(X, splits[0], seconds=deadline - thread_time())
    return FewestErrors(fewest, True, fewest, float(found.weights[0]), found.weights[1:]) if found else None


def _pocket(X: Floats, y: Floats, seconds: float) -> Floats:
    updates = int(np.clip(seconds * _POCKET_PRODUCTS_A_SECOND / X.size, 1, 100 * len(X)))
    pocket = Pocket(epochs=min(100, updates), max_updates=updates).fit(X, y)
    return np.r_[pocket.intercept_, pocket.coef_[0]]


def _improve(best: Best, deadline: float) -> int:
    """Improve `best` by the method that suits the number of features that vary, and return a lower bound."""
    X, y, varies = best.X, best.y, np.ptp(best.X, axis=0) > 0
    if varies.sum() <= 1:
        best.offer(np.r_[0.0, varies])
        return min(best.errors, best_threshold(X[:, np.argmax(varies)], y, np.zeros(len(y)))[0])
    found = separate(X, y, part_of(deadline, 0.7))
    best.offer(found.weights)
    bound = int(found.separable is False)
    if varies.sum() > 2:
        return search(best, bound, deadline)
    fewest, splits = sweep(X[:, varies], y, part_of(deadline, 0.7), best.report) if best.errors else (0, [])
    bound = search(best, bound, part_of(deadline, 0.6)) if fewest is None else fewest
    _widen(best, [sides(X, best.weights), *splits], deadline)
    return bound


def _widen(best: Best, splits: list[Floats], deadline: float) -> None:
    """Keep the best split that has the widest margin as it is drawn, with each column's range as its unit."""
    low, span = best.X.min(axis=0), np.where(np.ptp(best.X, axis=0) > 0, np.ptp(best.X, axis=0), 1.0)
    found = (maximum_margin((best.X - low) / span, split, seconds=deadline - thread_time()) for split in splits)
    for separator in sorted(filter(None, found), key=lambda each: (round(each.margin, 9), -abs(each.weights[0]))):
        w = separator.weights[1:] / span
        # An equal count is enough to replace another boundary, but not to replace predicting the larger class.
        most_errors = best.errors if best.weights[1:].any() else best.errors - 1
        best.keep(np.r_[separator.weights[0] - w @ low, w] / norm(w), most_errors)
