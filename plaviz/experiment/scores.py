"""The models' errors as tables."""

import numpy as np
import pandas as pd

from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run
from plaviz.learn.arithmetic import Examples, misclassified, predicted_classes, scores
from plaviz.learn.recording.fit import Fit


def baseline_errors(data: Prepared) -> tuple[int, int]:
    """The training and test errors of always answering with the training examples' commonest class."""
    train, test = (int(np.sum(part.class_indexes != data.majority)) for part in (data.train, data.test))
    return train, test


def score_rows(run: Run) -> list[tuple[str, tuple[int, int]]]:
    """Each line's title, and its training and test errors. The last is the baseline."""
    outcomes = {run.models[name].title: run.outcome(name) for name in run.models}
    lines = [(title, (outcome.train_errors, outcome.test_errors)) for title, outcome in outcomes.items()]
    return [*lines, (f"Always “{run.data.classes[run.data.majority]}”", baseline_errors(run.data))]


def score_table(run: Run) -> pd.DataFrame:
    titles, errors = zip(*score_rows(run), strict=True)
    parts = {"training error": len(run.data.train), "test error": len(run.data.test)}
    columns = {
        title: [f"{counts[part]:,} of {size:,} ({counts[part] / size:.1%})" for counts in errors]
        for part, (title, size) in enumerate(parts.items())
        if size
    }
    return pd.DataFrame(columns, index=titles)


def confusion_table(fit: Fit, examples: Examples, classes: tuple[str, ...]) -> pd.DataFrame:
    """Under the tie rule `mistake`, an example on the boundary is given to neither class."""
    weights, actual = fit.trace.final, examples.class_indexes
    class_scores = scores(examples.X, weights)
    predicted = predicted_classes(class_scores, fit.tie)
    if len(classes) == 2:
        predicted[(class_scores[0] == 0) & (fit.tie == "mistake")] = 2
    order = [1, 0] if len(classes) == 2 else list(range(len(classes)))
    columns = order + [2] * bool((predicted == len(classes)).any())
    counts = [[int(np.sum((actual == row) & (predicted == column))) for column in columns] for row in order]
    titles = [*classes, "on the boundary"]
    # Plain objects, since pandas' own text type is slow to set up, and this runs on every change.
    index = pd.Index([titles[row] for row in order], object, name="actual ↓ predicted →")
    return pd.DataFrame(np.array(counts), index, pd.Index([titles[column] for column in columns], object))


def accuracies(fit: Fit, examples: Examples) -> tuple[int, float, float]:
    """The errors, the accuracy, and the mean of the classes' accuracies."""
    is_wrong = misclassified(examples, fit.trace.final, fit.tie)
    recalls = [1 - is_wrong[examples.y == label].mean() for label in np.unique(examples.y)]
    return int(is_wrong.sum()), float(1 - is_wrong.mean()), float(np.mean(recalls))
