"""Examples as Plotly markers."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from plaviz.figures.boundary import Window
from plaviz.figures.projection import Projection
from plaviz.figures.style import NEUTRAL, Spec, class_marker, dots, line, plain
from plaviz.learn.arithmetic import Floats, Integers, Tie, misclassified


@dataclass(frozen=True, eq=False)
class Points:
    projection: Projection
    positions: Integers
    weights: Floats
    window: Window

    def places(self) -> tuple[Floats, Floats]:
        """Where the points are drawn. One beyond the window of distances is put at its edge, on its own side."""
        places = self.projection.place(self.projection.examples(self.positions), self.weights)
        inside = [(low + 0.012 * (high - low), high - 0.012 * (high - low)) for low, high in self.window]
        return (
            (places[0].clip(*inside[0]), places[1].clip(*inside[1])) if self.projection.kind == "distance" else places
        )

    def traces(self) -> list[Spec]:
        projection, problem, (across, up) = self.projection, self.projection.data.problem, self.places()
        hover = pd.Series([f"example {number}" for number in problem.row_numbers(projection.rows(self.positions))])
        for column, texts in projection.describe(self.positions).items():
            hover += [f"<br>{plain(column)}: {plain(text)}" for text in texts]
        in_test, classes = (
            self.positions >= len(projection.data.train),
            projection.examples(self.positions).class_indexes,
        )
        traces: list[Spec] = (
            [{**line("", *parabola(projection), NEUTRAL, 1), "showlegend": False}] if projection.is_lift else []
        )
        for is_test in (False, True):
            for k, title in problem.listed_classes.items():
                if (chosen := (classes == k) & (in_test == is_test)).any():
                    name = plain(f"{problem.classes[k]} (test)" if is_test else title, 30)
                    trace = dots(name, across[chosen], up[chosen], **class_marker(k, is_test, self.size))
                    traces.append({**trace, "hovertext": hover[chosen].tolist(), "hoverinfo": "text+name"})
        return traces

    def marks(self, name: str, chosen: np.ndarray, symbol: str = "circle-open", colour: str = NEUTRAL) -> Spec:
        (across, up), look = self.places(), {"symbol": symbol, "color": colour, "line": {"width": 2.5}}
        return dots(name, across[chosen], up[chosen], size=self.size + 12, **look) | {"hoverinfo": "skip"}

    def errors(self, tie: Tie, name: str = "misclassified") -> Spec:
        examples = self.projection.examples(self.positions)
        seen = replace(examples, matrix=self.projection.features_of(examples.X))
        return self.marks(name, misclassified(seen, self.weights, tie))

    @property
    def size(self) -> float:
        return marker_size(len(self.positions))


def parabola(projection: Projection) -> tuple[Floats, Floats]:
    across, scaling = np.linspace(*projection.ranges[0], 60), projection.inputs[0]
    return across, (scaling.slope * across + scaling.offset) ** 2


def marker_size(examples: int) -> float:
    return 16 if examples <= 20 else 10 if examples <= 250 else 7
