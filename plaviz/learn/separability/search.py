"""The search for the fewest errors in any number of features, from above and from below."""

import math
from collections.abc import Callable, Iterator
from time import thread_time

import numpy as np
from scipy.linalg import norm
from scipy.optimize import LinearConstraint, milp, minimize
from scipy.sparse import csr_array

from plaviz.learn.arithmetic import Floats, Integers, scores
from plaviz.learn.separability.linear_program import scaled_examples, separate
from plaviz.learn.separability.rounding import score_error, sides

_MAX_CELLS = 200_000  # Larger tables are sampled. A lower bound for some of the examples holds for all of them.


class Best:
    """The best classifier so far. It begins by predicting the larger class, and no example lies on its boundary."""

    def __init__(self, X: Floats, y: Floats, report: Callable[[], None]) -> None:
        self.X, self.y, self.report = X, y, report
        self.weights = np.r_[1.0 if y.sum() >= 0 else -1.0, np.zeros(X.shape[1])]
        self.errors = int((y != self.weights[0]).sum())

    def offer(self, weights: Floats | None) -> None:
        """Keep the weights, with the best bias for them, if they make fewer errors."""
        if weights is not None and weights[1:].any():
            w = np.r_[0.0, weights[1:] / norm(weights[1:])]
            _, threshold, sign = best_threshold(scores(self.X, w), self.y, 4 * score_error(self.X, w))
            self.keep(sign * np.r_[-threshold, w[1:]], self.errors - 1)

    def keep(self, weights: Floats, most_errors: int) -> None:
        predicted = sides(self.X, weights)
        if predicted.all() and (errors := int((predicted != self.y).sum())) <= most_errors:
            self.weights, self.errors = weights, errors


def best_threshold(x: Floats, y: Floats, clearance: Floats) -> tuple[int, float, float]:
    """The fewest errors of sign·(x − threshold), with its threshold and sign. Of equal gaps in x the widest is cut."""
    order = np.argsort(x, kind="stable")
    x, clearance = x[order], clearance[order]
    gaps = np.diff(x) - clearance[:-1] - clearance[1:]
    rising = (y < 0).sum() + np.cumsum(y[order])[:-1]  # the errors of each cut with the positives above it
    errors = np.where(gaps > 0, np.minimum(rising, len(y) - rising), len(y))
    cut = np.lexsort([-gaps, errors])[0]
    return int(errors[cut]), (x[cut] + x[cut + 1]) / 2, 1.0 if errors[cut] == rising[cut] else -1.0


def part_of(deadline: float, share: float) -> float:
    """An earlier deadline, so that one hard step leaves time for the next."""
    return share * deadline + (1 - share) * thread_time()


def search(best: Best, bound: int, deadline: float) -> int:
    """Improve `best` and the lower bound, with equal time for each, until they meet. Returns the bound."""
    random, bounds = np.random.RandomState(0), _lower_bounds(best, deadline)
    lead = 0.0  # how much more time the classifier has had than the bound
    while bound < best.errors and (began := thread_time()) < deadline:
        best.report()
        if lead <= 0:
            best.offer(_minimise_smoothed_errors(best.X, best.y, random, deadline))
            lead += thread_time() - began
        elif (found := next(bounds, None)) is None:
            lead = -math.inf
        else:
            bound = max(bound, found)
            lead -= thread_time() - began
    return bound


def _minimise_smoothed_errors(X: Floats, y: Floats, random: np.random.RandomState, deadline: float) -> Floats:
    """Replace each error by a sigmoid, which gets steeper as the penalty on the weights falls."""
    sample = random.permutation(len(X))[: _MAX_CELLS // X.shape[1] + 2]
    Z, unscale = scaled_examples(X[sample], y[sample])
    Z /= np.abs(Z).max(axis=1, keepdims=True) ** 0.5

    def loss(w: Floats, importance: Floats, penalty: float) -> tuple[float, Floats]:
        errors = (1 - np.tanh(Z @ w)) / 2
        gradient = -2 * (importance * errors * (1 - errors)) @ Z + 2 * penalty * w
        return float(importance @ errors + penalty * w @ w), gradient

    w = np.zeros(Z.shape[1])
    for penalty in 10.0 ** -np.arange(6):
        # Random importances in the first rounds lead each call to another local minimum.
        importance = random.exponential(size=len(Z)) if penalty > 1e-3 else np.ones(len(Z))
        if thread_time() < deadline:
            w = minimize(loss, w, (importance, penalty), "L-BFGS-B", jac=True, options={"maxiter": 40}).x
    return unscale(w)


def _lower_bounds(best: Best, deadline: float) -> Iterator[int]:
    """Find conflicts, then a smallest set with an example from each, then conflicts that this set misses, and so on.

    Every classifier misclassifies an example of every conflict, so none has fewer errors than such a hitting set.
    """
    sample = np.column_stack([best.X, best.y])[:: best.X.size // _MAX_CELLS + 1]
    distinct, copies = np.unique(sample, axis=0, return_counts=True)
    X, y = distinct[:, :-1].copy(), distinct[:, -1].copy()
    conflicts, rest = list[Integers](), np.arange(len(y))
    while True:
        known, misclassified, pause = len(conflicts), sides(X, best.weights) != y, part_of(deadline, 0.5)
        while len(rest) and (found := separate(X[rest], y[rest], pause)).conflict is not None:
            best.report()
            conflicts.append(conflict := rest[found.conflict])
            # Setting aside some of its examples makes the next conflict a new one.
            rest = np.setdiff1d(rest, conflict[misclassified[conflict]] if misclassified[conflict].any() else conflict)
        best.offer(found.weights)
        if len(conflicts) == known:
            return
        members, starts = np.concatenate(conflicts), np.cumsum([0, *map(len, conflicts)])
        hits = LinearConstraint(csr_array((np.ones(len(members)), members, starts), (len(conflicts), len(y))), lb=1)
        options = {"time_limit": max(0.0, deadline - thread_time()) / 2, "mip_rel_gap": 0, "presolve": False}
        result = milp(copies, integrality=1, bounds=(0, 1), constraints=hits, options=options)
        if result.x is None:
            return
        yield math.ceil(max(result.mip_dual_bound, 0) - 1e-3)
        rest = np.flatnonzero(result.x < 0.5)
