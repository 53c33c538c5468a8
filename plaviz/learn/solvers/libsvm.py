"""scikit-learn's SVC."""

from typing import Any

from sklearn.svm import SVC

from plaviz.learn.arithmetic import Examples

_CACHE_MEGABYTES = 500  # room for all the kernel's values on the most examples, so that none is computed twice


class _QuietSVC(SVC):
    def _warn_from_fit_status(self) -> None:
        """The duality gap says whether it has converged, and a warning can't be silenced for one thread alone."""


def fit_libsvm(examples: Examples, most_steps: int, **options: Any) -> SVC:
    return _QuietSVC(max_iter=most_steps, cache_size=_CACHE_MEGABYTES, **options).fit(examples.X, examples.y)
