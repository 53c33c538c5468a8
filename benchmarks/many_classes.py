"""Time and peak memory of each model with 20 classes, on 20,000 × 60 at degree 2."""

import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import plaviz
from benchmarks.ratios import Ratio

EXAMPLES, COLUMNS, CLASSES = 20_000, 60, 20


def _measure(model: str, classes: int) -> tuple[float, float]:
    random = np.random.RandomState(0)
    y = random.randint(classes, size=EXAMPLES)
    X = random.normal(size=(EXAMPLES, COLUMNS)) + 0.3 * random.normal(size=(classes, COLUMNS))[y]
    began = time.perf_counter()
    plaviz.run(table=(X, y), degree=2, epochs=3, multiclass="one-vs-rest", models=[model])
    return time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kB


def _in_a_new_process(model: str, classes: int = CLASSES) -> tuple[float, float]:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(_measure, model, classes).result()


def many_classes() -> Iterator[Ratio]:
    _, perceptrons_peak = _in_a_new_process("perceptron")
    two_classes, _ = _in_a_new_process("least-squares", 2)
    for model in ("least-squares", "adaline", "logistic-descent", "logistic"):
        seconds, peak = _in_a_new_process(model)
        yield Ratio(f"Peak memory, 20 classes: `{model}`", peak, "the perceptron", perceptrons_peak, 1.5, "MB")
        if model == "least-squares":
            yield Ratio("Least squares, 20 classes", seconds, "two classes", two_classes, 2, "s")
