"""A line of the results, and timing things side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter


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


def timed(work: Callable[[], object]) -> Callable[[], float]:
    def milliseconds() -> float:
        start = perf_counter()
        work()
        return 1000 * (perf_counter() - start)

    return milliseconds


def medians(*measures: Callable[[], float], rounds: int) -> list[float]:
    """The measures take turns, so that a busy moment hits all alike. A first round warms up and doesn't count."""
    found = [[measure() for measure in measures] for _ in range(1 + rounds)]
    return [median(values) for values in zip(*found[1:], strict=True)]
