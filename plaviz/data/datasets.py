"""The datasets that come with plaviz, and the settings that suit each."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

import pandas as pd

DatasetName = Literal[
    "iris", "crx", "sonar", "penguins", "and", "or", "nand", "xor",
    "blobs", "line", "rings", "circles", "points", "file",
]  # fmt: skip

_GATE_OUTPUTS = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "nand": [1, 1, 1, 0], "xor": [0, 1, 1, 0]}
_BY_HAND = {"test_size": 0.0, "scale": "none", "folds": 0}
_GENERATED = "Generated from the seed."


@dataclass(frozen=True)
class Dataset:
    title: str
    credit: str
    target: str | None = "class"  # None is the last column
    unit: str = ""
    knobs: tuple[str, ...] = ()  # the settings that shape a generated dataset
    defaults: dict[str, object] = field(default_factory=dict)

    @property
    def is_generated(self) -> bool:
        return bool(self.knobs)


DATASETS: dict[str, Dataset] = {
    "iris": Dataset(
        "Iris flowers",
        "Measured by E. Anderson and published by R. A. Fisher (1936); scikit-learn's copy.",
        target="species",
        unit="cm",
    ),
    "crx": Dataset(
        "Credit approval (crx)",
        "Donated by J. R. Quinlan (1987), with names and values replaced by symbols. UCI “Credit Approval”, "
        "doi:10.24432/C5FS30, CC BY 4.0.",
        target="A16",
        defaults={"positive": "+"},
    ),
    "sonar": Dataset(
        "Sonar: mine or rock",
        "R. P. Gorman and T. Sejnowski (1988). UCI “Connectionist Bench”, doi:10.24432/C5T01Q, CC BY 4.0.",
        target="object",
        defaults={"positive": "M"},
    ),
    "penguins": Dataset(
        "Palmer penguins",
        "Collected by K. Gorman and the Palmer Station LTER; packaged by Horst, Hill and Gorman. CC0.",
        target="species",
    ),
    **{
        gate: Dataset(f"{gate.upper()} gate", "The gate's truth table.", "output", defaults=_BY_HAND)
        for gate in _GATE_OUTPUTS
    },
    "blobs": Dataset("Two blobs", _GENERATED, knobs=("size", "noise", "gap")),
    "line": Dataset("Random target line", _GENERATED, knobs=("size", "noise", "flip"), defaults={"noise": 0}),
    "rings": Dataset("Two half rings", _GENERATED, knobs=("size", "noise", "gap")),
    "circles": Dataset("Circles", _GENERATED, knobs=("size", "noise")),
    "points": Dataset("Your own points", "Your own points.", defaults=_BY_HAND),
    "file": Dataset("Your own table", "Your own table.", target=None),
}


@cache
def bundled_table(name: str) -> pd.DataFrame:
    if name in _GATE_OUTPUTS:
        columns = {"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1], "output": _GATE_OUTPUTS[name]}
        return pd.DataFrame(columns, dtype=float)
    if name == "iris":
        from sklearn.datasets import load_iris

        iris = load_iris()
        table = pd.DataFrame(iris.data, columns=[name.removesuffix(" (cm)") for name in iris.feature_names])
        return table.assign(species=iris.target_names[iris.target])
    path = Path(__file__).parent / "bundled" / f"{name}.csv"
    table = pd.read_csv(path, na_values="?")
    return table.astype(dict.fromkeys(table.select_dtypes("number"), float))
