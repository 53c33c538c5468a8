"""The perceptron and the pocket as scikit-learn classifiers."""

from numbers import Integral, Real
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Floats, Tie, predicts_positive, scores
from plaviz.learn.perceptron import train
from plaviz.learn.pocket import choose_looks, watch
from plaviz.learn.rule import Check, Order, Rule, Start
from plaviz.learn.trace import Trace

_LARGEST_SAFE_WEIGHT = 1e150


class Perceptron(ClassifierMixin, BaseEstimator):
    """The perceptron for two classes: it ends with its last weights. docs/rule.md explains the parameters.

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
    ) -> None:
        self.eta = eta
        self.epochs = epochs
        self.order = order
        self.start = start
        self.tie = tie
        self.fit_intercept = fit_intercept
        self.max_updates = max_updates
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rule = self._rule()
        rows, labels = validate_data(self, X, y, dtype=np.float64, order="C")
        self.classes_ = _two_classes(labels)
        signs = np.where(labels == self.classes_[1], 1.0, -1.0)
        trace = train(rows, signs, rule, check_random_state(self.random_state))
        if not np.abs(trace.final).max() < _LARGEST_SAFE_WEIGHT:
            raise InputError("The weights grew so large that scores overflow. Scale the features, or raise eta.")
        self._weights, self._unit, self._tie = self._choose_weights(trace), trace.origin.unit, rule.tie
        self.intercept_ = self._weights[:1] * self._unit
        self.coef_ = self._weights[np.newaxis, 1:] * self._unit
        self.n_iter_, self.n_updates_, self.converged_ = trace.epochs, trace.updates, trace.converged
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        return scores(self._checked(X), self._weights) * self._unit

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        is_positive = predicts_positive(self._checked(X), self._weights, self._tie)
        return self.classes_[is_positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _choose_weights(self, trace: Trace) -> Floats:
        return trace.final

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, order="C", reset=False)

    def _rule(self) -> Rule:
        if not (isinstance(self.eta, Real) and 0 < float(self.eta) < np.inf):
            raise InputError(f"eta must be a number above 0, not {self.eta!r}.")
        _require_one_of("fit_intercept", self.fit_intercept, (True, False))
        _require_one_of("order", self.order, get_args(Order))
        _require_one_of("start", self.start, get_args(Start))
        _require_one_of("tie", self.tie, get_args(Tie))
        epochs = _count("epochs", self.epochs)
        cap = None if self.max_updates is None else _count("max_updates", self.max_updates)
        return Rule(float(self.eta), epochs, self.order, self.start, self.tie, bool(self.fit_intercept), cap)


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
        )
        self.check = check

    def _choose_weights(self, trace: Trace) -> Floats:
        pocket = watch(trace, choose_looks(trace, self.check))
        self.best_update_ = pocket.best_update
        return pocket.weights

    def _rule(self) -> Rule:
        _require_one_of("check", self.check, get_args(Check))
        return super()._rule()


def _two_classes(labels: NDArray[Any]) -> NDArray[Any]:
    if labels.dtype.kind not in "biuU":  # those are always classes, and the check is slow
        check_classification_targets(labels)
    classes = np.unique(labels)
    if len(classes) == 1:
        raise InputError(f"y has only one class, {classes[0]}. Training needs rows of two classes.")
    if len(classes) > 2:
        raise InputError(
            f"Only binary classification is supported. y has {len(classes)} classes: keep two of them, "
            "or wrap the model in scikit-learn's OneVsRestClassifier."
        )
    return classes


def _require_one_of(name: str, value: object, choices: tuple[object, ...]) -> None:
    if not np.isscalar(value) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def _count(name: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)
