"""A line of the results, and timing things side by side."""

import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median
from time import perf_counter, process_time

import pyarrow as pa
from joblib import parallel_config
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

_POOLS: list[pa.MemoryPool] = []  # a pool must outlive what it has allocated


@dataclass(frozen=True)
class Ratio:
    work: str
    measured: float
    beside: str
    yardstick: float
    at_most: float | None = None
    unit: str = "ms"

    def __str__(self) -> str:
        ratio, target = self.measured / self.yardstick, ""
        if self.at_most:
            target = f"≤ {self.at_most:.3g}, {'met' if ratio <= self.at_most else '**missed**'}"
        beside = f"{self.beside}: {self._amount(self.yardstick)}"
        return f"| {self.work} | {self._amount(self.measured)} | {beside} | {ratio:.3g} | {target} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {self.unit}"


def timed(work: Callable[[], object], clock: Callable[[], float] = perf_counter) -> Callable[[], float]:
    def milliseconds() -> float:
        start = clock()
        work()
        return 1000 * (clock() - start)

    return milliseconds


def processor_time(work: Callable[[], object]) -> Callable[[], float]:
    return timed(work, process_time)


@contextmanager
def on_one_thread() -> Iterator[None]:
    cores = pa.cpu_count()
    pa.set_cpu_count(1)
    with threadpool_limits(1), parallel_config(n_jobs=1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield
    pa.set_cpu_count(cores)


def added_megabytes(work: Callable[[], object]) -> float:
    """The peak of what Python and NumPy allocate, plus Arrow's own."""
    usual = pa.default_memory_pool()
    pa.set_memory_pool(pool := pa.proxy_memory_pool(usual))
    _POOLS.append(pool)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] + pool.max_memory()
    tracemalloc.stop()
    pa.set_memory_pool(usual)
    return float(peak) / 1e6


def medians(*measures: Callable[[], float], rounds: int) -> list[float]:
    """The measures take turns, so that a busy moment hits all alike. A first round warms up and doesn't count."""
    found = [[measure() for measure in measures] for _ in range(1 + rounds)]
    return [median(values) for values in zip(*found[1:], strict=True)]
