"""Reading, preparing and training on ten times the rows, and imputation by `predict` on ten times the table."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from itertools import pairwise
from multiprocessing import get_context
from os import getpid
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

from benchmarks.ratios import Ratio, medians, timed
from plaviz import Settings, run

_SIZES = (10_000, 100_000, 1_000_000)
_FEATURES = 20


def _write_table(folder: str, rows: int) -> Path:
    random, path = np.random.RandomState(0), Path(folder, f"{rows}.csv")
    X = random.normal(size=(rows, _FEATURES))
    y = X.sum(axis=1) + random.normal(size=rows) > 0
    header = ",".join([*(f"x{j}" for j in range(_FEATURES)), "class"])
    np.savetxt(path, np.column_stack([X, y]), "%.4g", ",", header=header, comments="")
    return path


def _train(path: Path) -> float:
    return timed(lambda: run(Settings(dataset="file", check="epoch", epochs=10), table=path))()


def _cost(path: Path, warm_up: Path) -> tuple[float, float]:
    """Milliseconds, and the megabytes that the run adds at its peak, in a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_train, warm_up).result()
        worker = psutil.Process(pool.submit(getpid).result())
        before = peak = worker.memory_info().rss
        job = pool.submit(_train, path)
        while wait([job], timeout=0.002).not_done:
            peak = max(peak, worker.memory_info().rss)
        return job.result(), (peak - before) / 1e6


def _whole_runs() -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        warm_up, *paths = (_write_table(folder, rows) for rows in (100, *_SIZES))
        costs = np.median([[_cost(path, warm_up) for path in paths] for _ in range(3)], axis=0)
    for (fewer, before), (rows, after) in pairwise(zip(_SIZES, costs, strict=True)):
        for name, unit, measured, yardstick in zip(("time", "memory"), ("ms", "MB"), after, before, strict=True):
            yield Ratio(f"Read, prepare, train: {rows:,} rows, {name}", measured, f"{fewer:,}", yardstick, 12, unit)


def _run_with_gaps(rows: int, columns: int) -> Callable[[], float]:
    """Every column has gaps, so every column needs a tree."""
    random = np.random.RandomState(0)
    X = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    table = pd.DataFrame(np.where(random.rand(rows, columns) < 0.05, np.nan, X)).add_prefix("x")
    table["class"] = X.sum(axis=1) > 0
    return timed(lambda: run(Settings(dataset="file", fill="predict", check="epoch", epochs=1), table=table))


def _imputation() -> Iterator[Ratio]:
    small, long, wide = medians(
        _run_with_gaps(2_000, 20), _run_with_gaps(20_000, 20), _run_with_gaps(2_000, 200), rounds=3
    )
    yield Ratio("Imputation by `predict`: 20,000 rows × 20 columns", long, "2,000 × 20", small, 12)
    yield Ratio("Imputation by `predict`: 2,000 rows × 200 columns", wide, "2,000 × 20", small, 12)


def measure() -> Iterator[Ratio]:
    yield from _whole_runs()
    yield from _imputation()
