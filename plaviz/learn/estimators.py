"""The perceptron and the pocket as scikit-learn classifiers."""

from numbers import Integral, Real
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Examples, Floats, Matrix, Tie, predicted_classes
from plaviz.learn.compiled.speed import scores
from plaviz.learn.learners import perceptron, pocket
from plaviz.learn.learners.pocket import Check
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.start import start_weights
from plaviz.learn.recording.training import train, train_wrapper
from plaviz.learn.task import Multiclass, Order, Start, Task

_LARGEST_SAFE_WEIGHT = 1e150


class Perceptron(ClassifierMixin, BaseEstimator):
    """The perceptron: it ends with its last weights. docs/rule.md explains the parameters.

    >>> model = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "yes"])
    >>> model.n_updates_, model.intercept_, model.coef_
    (11, array([-3.]), array([[2., 1.]]))
    """

    def __init__(
        self,
        *,
        eta: float = 1.0,
        epochs: int = 100,
        order: Order = "cyclic",
        start: Start = "zeros",
        tie: Tie = "positive",
        fit_intercept: bool = True,
        max_updates: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        multiclass: Multiclass = "one-vs-rest",
    ) -> None:
        self.eta = eta
        self.epochs = epochs
        self.order = order
        self.start = start
        self.tie = tie
        self.fit_intercept = fit_intercept
        self.max_updates = max_updates
        self.random_state = random_state
        self.multiclass = multiclass

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rule, random = self._rule(), check_random_state(self.random_state)
        features, labels = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, order="C")
        features = _in_order(features)
        self.classes_ = _classes(labels)
        if len(self.classes_) == 2:
            examples = Examples(features, np.where(labels == self.classes_[1], 1.0, -1.0))
        else:
            examples = Examples(features, np.searchsorted(self.classes_, labels).astype(float), len(self.classes_))
        start = start_weights(self.start, examples, rule["fit_intercept"], random)
        task = Task(examples, start, random, float(self.eta), **rule)
        with np.errstate(over="ignore", invalid="ignore"):
            run = train(perceptron.LEARNER, task)
        if not np.abs(run.trace.final).max() < _LARGEST_SAFE_WEIGHT:
            raise InputError("The weights grew so large that scores overflow. Scale the features, or raise eta.")
        kept = self._keep(task, run)
        self._weights, self._unit, self._tie = kept.trace.final, kept.unit, task.tie
        self.intercept_, self.coef_ = self._weights[:, 0] * self._unit, self._weights[:, 1:] * self._unit
        self.n_iter_, self.n_updates_, self.converged_ = run.epochs, run.total_updates, run.converged
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        found = scores(self._checked(X), self._weights) * self._unit
        return found[0] if len(found) == 1 else found.T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        indexes = predicted_classes(scores(self._checked(X), self._weights), self._tie)
        return self.classes_[indexes]

    def _keep(self, task: Task, run: Fit) -> Fit:
        return run

    def _checked(self, X: ArrayLike) -> Matrix:
        check_is_fitted(self)
        return _in_order(validate_data(self, X, accept_sparse="csr", dtype=np.float64, order="C", reset=False))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _rule(self) -> dict[str, Any]:
        if not (isinstance(self.eta, Real) and 0 < float(self.eta) < np.inf):
            raise InputError(f"eta must be a number above 0, not {self.eta!r}.")
        _one_of("start", self.start, get_args(Start))
        return {
            "fit_intercept": bool(_one_of("fit_intercept", self.fit_intercept, (True, False))),
            "order": _one_of("order", self.order, get_args(Order)),
            "tie": _one_of("tie", self.tie, get_args(Tie)),
            "multiclass": _one_of("multiclass", self.multiclass, get_args(Multiclass)),
            "epochs": _count("epochs", self.epochs),
            "max_updates": None if self.max_updates is None else _count("max_updates", self.max_updates),
        }


class Pocket(Perceptron):
    """The same training, but it ends with the weights that made the fewest training errors at a `check`.

    >>> model = Pocket(max_updates=8).fit([[1], [2], [3], [4]], [-1, 1, -1, 1])
    >>> model.best_update_, model.intercept_, model.coef_
    (8, array([-2.]), array([[1.]]))
    """

    def __init__(
        self,
        *,
        eta: float = 1.0,
        epochs: int = 100,
        order: Order = "cyclic",
        start: Start = "zeros",
        tie: Tie = "positive",
        fit_intercept: bool = True,
        max_updates: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        multiclass: Multiclass = "one-vs-rest",
        check: Check = "update",
    ) -> None:
        super().__init__(
            eta=eta,
            epochs=epochs,
            order=order,
            start=start,
            tie=tie,
            fit_intercept=fit_intercept,
            max_updates=max_updates,
            random_state=random_state,
            multiclass=multiclass,
        )
        self.check = check

    def _keep(self, task: Task, run: Fit) -> Fit:
        kept = train_wrapper(pocket.LEARNER, task, run)
        self.best_update_ = int(kept.updates[-1])
        return kept

    def _rule(self) -> dict[str, Any]:
        return super()._rule() | {"options": {"check": _one_of("check", self.check, get_args(Check))}}


def _in_order(X: Any) -> Matrix:
    """A score adds its terms from left to right, and `CountVectorizer` stores them in another order."""
    if isinstance(X, np.ndarray):
        return X
    ordered = csr_array(X, copy=not X.has_canonical_format)
    ordered.sum_duplicates()
    return ordered


def _classes(labels: NDArray[Any]) -> NDArray[Any]:
    is_whole = labels.dtype.kind == "f" and (labels == labels.round()).all()
    if not is_whole and labels.dtype.kind not in "biuU":  # those are always classes, and the check is slow
        check_classification_targets(labels)
    classes = np.unique(labels)
    if len(classes) == 1:
        raise InputError(f"y has only one class, {classes[0]}. Training needs examples of two classes.")
    return classes


def _one_of(name: str, value: object, choices: tuple[object, ...]) -> object:
    if not np.isscalar(value) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def _count(name: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)
