"""A model's weights as they can be read: against references, in the columns' own units, and with standard errors."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import compress, product
from math import prod

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import solve_triangular
from scipy.special import expit, ndtr

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Solver
from plaviz.learn.solvers.basis import in_blocks, triangular_factor

_MAX_FEATURES = 500  # among which to look for those that follow from others
_DEPENDENT = 1e-10  # the share of a feature's length that the ones before it leave unexplained
_MAX_TERMS = 200_000  # when monomials are multiplied out
_IN_OWN_UNITS = "_in_own_units"


@dataclass(frozen=True, eq=False)
class Coefficients:
    weights: Floats  # a row for two classes and one per class for more, with the bias first
    fixed: tuple[int, ...] = ()  # the places that were set to 0, because any value there would fit as well
    covariance_root: Floats | None = None  # times its transpose, the weights' covariance; None where that isn't valid


def coefficients_of(run: Run, name: str) -> Coefficients:
    return run.derive(_of_every_model)[name]


def summary_table(run: Run, name: str) -> pd.DataFrame:
    found, index = coefficients_of(run, name), pd.Index(["bias", *run.features_of(name)], name="feature")
    if len(run.data.classes) > 2:
        index = pd.MultiIndex.from_product([list(run.data.classes), list(index)], names=["class", "feature"])
    columns = {"weight": found.weights.ravel()}
    columns |= _tests(found.weights[0], found.covariance_root)
    if name in run.linear_models and (unscaling := run.cache.call(_to_own_units, run.data)) is not None:
        weights = found.weights @ unscaling.T + 0.0
        root = None if found.covariance_root is None else unscaling @ found.covariance_root
        own = {"weight": weights.ravel(), **_tests(weights[0], root)}
        columns |= {column + _IN_OWN_UNITS: values for column, values in own.items()}
    return pd.DataFrame(columns, index)


def tested_tables(run: Run, name: str) -> dict[str, pd.DataFrame]:
    """Tables of the weights with their standard errors, z and p, by caption. Scaling can change what a z tests."""
    table, title = summary_table(run, name), run.title_of(name)
    if "z" not in table:
        return {}
    as_trained, in_own_units = table[["weight", "standard_error", "z", "p"]], table.filter(like=_IN_OWN_UNITS)
    if not run.data.preprocessing.is_scaled or in_own_units.empty:
        return {title: as_trained}
    return {
        f"{title}, for the scaled features": as_trained,
        f"{title}, for the columns in their own units": in_own_units.set_axis(as_trained.columns, axis=1),
    }


def _tests(weights: Floats, covariance_root: Floats | None) -> dict[str, Floats]:
    if covariance_root is None:
        return {}
    errors = _standard_errors(covariance_root)
    return {"standard_error": errors, "z": weights / errors, "p": 2 * ndtr(-np.abs(weights / errors))}


def _of_every_model(run: Run) -> dict[str, Coefficients]:
    return {name: _coefficients(run, name) for name in run.models}


def _coefficients(run: Run, name: str) -> Coefficients:
    weights, has_bias = run.outcome(name).weights, run.settings.fit_intercept
    if not picks_among_equal_fits(run, name):
        return Coefficients(weights)
    weights, fixed = _against_references(run.data, weights, has_bias)
    if fixed is None or not _has_standard_errors(run, name):
        return Coefficients(weights, fixed or ())
    return Coefficients(weights, fixed, _covariance_root(run.data, weights[0], [*fixed] if has_bias else [0, *fixed]))


def picks_among_equal_fits(run: Run, name: str) -> bool:
    """Without a penalty, a solver's weights aren't unique where one feature follows from others."""
    learner, options = run.models[name], run.training.fits[name].options
    return isinstance(learner, Solver) and (learner.picks_among_equal_fits or options.get("reg_lambda") == 0)


def _against_references(data: Prepared, weights: Floats, has_bias: bool) -> tuple[Floats, tuple[int, ...] | None]:
    """Weights with the same scores on the training examples, and the places at which they are 0; or None if unknown.

    A feature that follows from those before it gets 0. Each column's first category comes last, so it is the reference.
    """
    if data.train.width > min(_MAX_FEATURES, len(data.train) - 1):
        return weights, None
    X = data.train.X
    references = [1 + each.features[0] for each in data.train.categoricals if each.encoding == "one-hot"]
    places = range(0 if has_bias else 1, 1 + X.shape[1])
    order = [place for place in places if place not in references] + references
    centre = np.zeros(1 + X.shape[1])
    if has_bias:  # a large offset would hide a feature's spread
        centre[1:] = X.mean(axis=0)
    R = triangular_factor(block - centre for block in in_blocks(X, fit_intercept=True))
    kept = [order[k] for k in _independent_columns(R[:, order])]
    if len(kept) == len(order):
        return weights, ()
    centred = np.column_stack([weights[:, 0] + weights @ centre, weights[:, 1:]])
    (Q, T), found = np.linalg.qr(R[:, kept]), np.zeros_like(weights)
    found[:, kept] = solve_triangular(T, Q.T @ R @ centred.T).T
    if not np.allclose(R @ found.T, R @ centred.T, rtol=0, atol=1e-7 * np.linalg.norm(R @ centred.T)):
        return weights, None
    found[:, 0] -= found @ centre
    return found + 0.0, tuple(sorted({*order} - {*kept}))


def _independent_columns(A: Floats) -> list[int]:
    """The columns that aren't combinations of earlier ones, found by Gram-Schmidt."""
    basis, kept = np.zeros((min(A.shape), len(A))), list[int]()
    for j, column in enumerate(A.T):
        rest, known = column, basis[: len(kept)]
        for _ in range(2):  # the second pass takes out what rounding left
            rest = rest - (known @ rest) @ known
        if (length := np.linalg.norm(rest)) > _DEPENDENT * np.linalg.norm(column):
            basis[len(kept)] = rest / length
            kept.append(j)
    return kept


def _has_standard_errors(run: Run, name: str) -> bool:
    """They hold only at a maximum of the likelihood, on independent examples. A warning means that it has none."""
    loss, fit = run.models[name].loss, run.training.fits[name]
    is_plain = len(run.data.classes) == 2 and fit.class_costs is None and not run.data.problem.groups
    return is_plain and loss is not None and loss.name == "logistic" and not any(note.is_warning for note in fit.notes)


def _covariance_root(data: Prepared, weights: Floats, fixed: list[int]) -> Floats:
    """The covariance is the inverse of Xᵀ · diag(p (1 − p)) · X."""
    scores, free = data.train.X @ weights[1:] + weights[0], np.delete(np.arange(len(weights)), fixed)
    blocks = in_blocks(data.train.X, fit_intercept=True, row_scales=np.sqrt(expit(scores) * expit(-scores)))
    root = np.zeros((len(weights), len(free)))
    root[free] = solve_triangular(triangular_factor(block[:, free] for block in blocks), np.eye(len(free)))
    return root


def _standard_errors(root: Floats) -> Floats:
    """A weight that is fixed has none."""
    return np.where(root.any(axis=1), np.linalg.norm(root, axis=1), np.nan)


def _to_own_units(data: Prepared) -> sparse.csr_array | None:
    """The matrix that makes weights for the scaled columns into weights for the columns as they are.

    Each factor of a monomial is slope · x + offset. Multiplied out, it adds to the monomials of lower degree too.
    """
    inputs, monomials = data.preprocessing.features, ((), *data.feature_map.monomials)
    if sum(2 ** len(each) for each in monomials) > _MAX_TERMS:
        return None
    places, entries = {each: place for place, each in enumerate(monomials)}, defaultdict[tuple[int, int], float](float)
    for place, monomial in enumerate(monomials):
        for keeps_x in product((True, False), repeat=len(monomial)):
            factors = (
                inputs[j].slope if keeps else inputs[j].offset for j, keeps in zip(monomial, keeps_x, strict=True)
            )
            entries[places[tuple(compress(monomial, keeps_x))], place] += prod(map(float, factors))
    if not np.isfinite(values := np.array(list(entries.values()))).all():
        return None
    return sparse.csr_array((values, tuple(np.transpose(list(entries)))), shape=(len(monomials),) * 2)
