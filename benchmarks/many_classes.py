"""Time and peak memory of each model with 20 classes, on 20,000 × 60 at degree 2: python -m benchmarks.many_classes"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import plaviz

EXAMPLES, COLUMNS, CLASSES = 20_000, 60, 20


def measure(model: str, classes: int) -> tuple[float, int]:
    random = np.random.RandomState(0)
    y = random.randint(classes, size=EXAMPLES)
    X = random.normal(size=(EXAMPLES, COLUMNS)) + 0.3 * random.normal(size=(classes, COLUMNS))[y]
    began = time.perf_counter()
    plaviz.run(table=(X, y), degree=2, epochs=3, multiclass="one-vs-rest", models=[model])
    return time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def in_a_new_process(model: str, classes: int = CLASSES) -> tuple[float, int]:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(measure, model, classes).result()


def main() -> None:
    _, perceptrons_peak = in_a_new_process("perceptron")
    two_classes, _ = in_a_new_process("least-squares", 2)
    for model in ("least-squares", "adaline", "logistic-descent", "logistic"):
        seconds, peak = in_a_new_process(model)
        line = f"{model}: {peak / perceptrons_peak:.2f} × the perceptron's peak memory; {seconds:.0f} s"
        print(line + f", {seconds / two_classes:.2f} × two classes" * (model == "least-squares"), flush=True)


if __name__ == "__main__":
    main()
