"""Examples as Plotly markers."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from plaviz.figures.boundary import Window
from plaviz.figures.style import NEUTRAL, Spec, class_marker, dots, line, plain
from plaviz.figures.view import View
from plaviz.learn.arithmetic import Floats, Integers, Tie, misclassified


@dataclass(frozen=True, eq=False)
class Points:
    view: View
    positions: Integers
    weights: Floats
    window: Window

    def places(self) -> tuple[Floats, Floats]:
        """Those beyond the window of a distance view are at its edge, which keeps their side."""
        places = self.view.place(self.view.examples(self.positions), self.weights)
        inside = [(low + 0.012 * (high - low), high - 0.012 * (high - low)) for low, high in self.window]
        return (places[0].clip(*inside[0]), places[1].clip(*inside[1])) if self.view.kind == "distance" else places

    def traces(self) -> list[Spec]:
        view, problem, (across, up) = self.view, self.view.data.problem, self.places()
        hover = pd.Series([f"example {number}" for number in problem.row_numbers(view.rows(self.positions))])
        for column, texts in view.describe(self.positions).items():
            hover += [f"<br>{plain(column)}: {plain(text)}" for text in texts]
        in_test, classes = self.positions >= len(view.data.train), view.examples(self.positions).class_indexes
        traces: list[Spec] = [{**line("", *parabola(view), NEUTRAL, 1), "showlegend": False}] if view.is_lift else []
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
        examples = self.view.examples(self.positions)
        seen = replace(examples, X=self.view.features_of(examples.X))
        return self.marks(name, misclassified(seen, self.weights, tie))

    @property
    def size(self) -> float:
        return marker_size(len(self.positions))


def parabola(view: View) -> tuple[Floats, Floats]:
    across, scaling = np.linspace(*view.ranges[0], 60), view.inputs[0]
    return across, (scaling.slope * across + scaling.offset) ** 2


def marker_size(examples: int) -> float:
    return 16 if examples <= 20 else 10 if examples <= 250 else 7
