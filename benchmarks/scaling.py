"""Reading, preparing and training on ten times the rows."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from itertools import pairwise
from multiprocessing import get_context
from os import getpid
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.ratios import Ratio, timed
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


def measure() -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        warm_up, *paths = (_write_table(folder, rows) for rows in (100, *_SIZES))
        costs = np.median([[_cost(path, warm_up) for path in paths] for _ in range(3)], axis=0)
    for (fewer, before), (rows, after) in pairwise(zip(_SIZES, costs, strict=True)):
        for name, unit, measured, yardstick in zip(("time", "memory"), ("ms", "MB"), after, before, strict=True):
            yield Ratio(f"Read, prepare, train: {rows:,} rows, {name}", measured, f"{fewer:,}", yardstick, 12, unit)
