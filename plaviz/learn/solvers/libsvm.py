"""scikit-learn's SVC, within the budget of work."""

from typing import Any

from sklearn.svm import SVC

from plaviz.learn.arithmetic import Examples
from plaviz.learn.budget import affordable_steps, spend
from plaviz.learn.kernel import kernel_operations

_CACHE_MEGABYTES = 500  # room for all the kernel's values on the most examples, so that none is computed twice


class _QuietSVC(SVC):
    def _warn_from_fit_status(self) -> None:
        """The duality gap says whether it has converged, and a warning can't be silenced for one thread alone."""


def fit_libsvm(examples: Examples, most_steps: int, **options: Any) -> SVC:
    spend(kernel_operations(examples.X, examples.X))
    each_step = 200 + 3 * len(examples)
    model = _QuietSVC(max_iter=affordable_steps(most_steps, each_step), cache_size=_CACHE_MEGABYTES, **options)
    model.fit(examples.X, examples.y)
    spend(int(model.n_iter_[0]) * each_step)
    return model
