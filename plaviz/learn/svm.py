"""The linear soft-margin support vector machine, solved by scikit-learn."""

from collections.abc import Iterator

import numpy as np
from sklearn.svm import SVC, LinearSVC

from plaviz.errors import InputError
from plaviz.learn.task import Learner, Loss, Step, Task

MAX_EXAMPLES = 10_000
_OPERATIONS = 5 * 10**8  # an iteration costs a few for each example


def svm(task: Task) -> Iterator[Step]:
    X, c = task.examples.X, task.options["svm_c"]
    if len(X) > MAX_EXAMPLES:
        raise InputError(
            f"The SVM takes up to {MAX_EXAMPLES:,} training examples, not {len(X):,}. Use fewer, or another model."
        )
    if task.fit_intercept:  # LinearSVC would put the bias inside the norm
        model = SVC(kernel="linear", C=c, max_iter=min(10**6, _OPERATIONS // len(X)))
    else:
        model = LinearSVC(
            loss="hinge", C=c, fit_intercept=False, max_iter=1 + _OPERATIONS // (X.size + 100), random_state=0
        )
    try:
        model.fit(X, task.y)
    except ValueError:
        raise InputError("The features are too large for the SVM's solver. Scale them.") from None
    if np.max(model.n_iter_) >= model.max_iter:
        task.notes.append("The SVM's solver stopped before its optimum. Scale the features, or lower C.")
    yield Step(0, np.append(model.intercept_, model.coef_))


LEARNER = Learner(
    svm,
    r"Minimise $\;\tfrac12 \lVert w \rVert^2 + C \sum \max(0,\, 1 - y\,s)$. The margin lies at $s = \pm 1$, "
    r"a distance of $1 / \lVert w \rVert$ from the boundary. Only the examples on or inside it, the support "
    r"vectors, decide $w$.",
    "solver",
    Loss("hinge", lambda margin: np.maximum(0, 1 - margin)),
    shows="margin",
    settings=("svm_c", "tie"),
)
