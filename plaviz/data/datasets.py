"""The datasets that come with plaviz, and the settings that suit each."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

DatasetName = Literal[
    "iris", "crx", "sonar", "penguins", "wine", "breast-cancer", "digits", "digit-shapes", "reviews",
    "and", "or", "nand", "xor",
    "blobs", "line", "rings", "circles", "moons", "spirals", "rare", "gaussians", "points", "file",
]  # fmt: skip

_GATE_OUTPUTS = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "nand": [1, 1, 1, 0], "xor": [0, 1, 1, 0]}
_BY_HAND = {"test_size": 0.0, "shuffle_rows": True, "scale": "none", "folds": 0}
_GENERATED = "Generated from the seed."
_DIGITS = (
    "E. Alpaydin and C. Kaynak (1998). UCI “Optical Recognition of Handwritten Digits”, doi:10.24432/C50P49, "
    "CC BY 4.0; scikit-learn's copy."
)


@dataclass(frozen=True)
class Dataset:
    title: str
    credit: str
    target: str | None = "class"  # None is the last column
    unit: str = ""
    parameters: tuple[str, ...] = ()  # the settings that shape a generated dataset
    defaults: dict[str, object] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)  # of classes whose names don't say

    @property
    def is_generated(self) -> bool:
        return bool(self.parameters)

    @property
    def is_geometric(self) -> bool:
        """Its examples are points in space, so all columns share a unit."""
        return self.is_generated or self.defaults is _BY_HAND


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
        meanings={"+": "approved", "-": "refused"},
    ),
    "sonar": Dataset(
        "Sonar: mine or rock",
        "R. P. Gorman and T. Sejnowski (1988). UCI “Connectionist Bench”, doi:10.24432/C5T01Q, CC BY 4.0.",
        target="object",
        defaults={"positive": "M"},
        meanings={"M": "mine", "R": "rock"},
    ),
    "penguins": Dataset(
        "Palmer penguins",
        "Collected by K. Gorman and the Palmer Station LTER; packaged by Horst, Hill and Gorman. CC0.",
        target="species",
    ),
    "wine": Dataset(
        "Wine cultivars",
        "M. Forina and others, PARVUS. UCI “Wine”, doi:10.24432/C5PC7J, CC BY 4.0; scikit-learn's copy.",
        target="cultivar",
    ),
    "breast-cancer": Dataset(
        "Breast cancer",
        "W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995). UCI “Breast Cancer Wisconsin (Diagnostic)”, "
        "doi:10.24432/C5DW2B, CC BY 4.0; scikit-learn's copy.",
        target="diagnosis",
    ),
    "digits": Dataset("Digits: 8×8 pixels", _DIGITS, target="digit"),
    "digit-shapes": Dataset(
        "Digits: intensity, symmetry",
        f"{_DIGITS} Intensity is the mean of pixel / 16, and symmetry is minus the mean absolute difference from "
        "the two mirror images.",
        target="digit",
    ),
    "reviews": Dataset(
        "Reviews: good or bad",
        "Sentences from reviews of phones and accessories, collected and labelled by D. Kotzias, M. Denil, "
        "N. de Freitas and P. Smyth (2015). UCI “Sentiment Labelled Sentences”, doi:10.24432/C57604, CC BY 4.0.",
        target="opinion",
    ),
    **{
        gate: Dataset(f"{gate.upper()} gate", "The gate's truth table.", "output", defaults=_BY_HAND)
        for gate in _GATE_OUTPUTS
    },
    "blobs": Dataset("Two blobs", _GENERATED, parameters=("size", "noise", "gap")),
    "line": Dataset(
        "Random target line",
        _GENERATED,
        parameters=("size", "noise", "flip", "dimensions", "extent"),
        defaults={"noise": 0},
    ),
    "rings": Dataset("Two half rings", _GENERATED, parameters=("size", "noise", "gap", "radius")),
    "circles": Dataset("Circles", _GENERATED, parameters=("size", "noise")),
    "moons": Dataset("Two moons", _GENERATED, parameters=("size", "noise"), defaults={"noise": 0.3}),
    "spirals": Dataset("Two spirals", _GENERATED, parameters=("size", "noise"), defaults={"noise": 0.2}),
    "rare": Dataset("A rare class", _GENERATED, parameters=("size", "noise"), defaults={"noise": 1, "size": 2000}),
    "gaussians": Dataset(
        "Gaussian classes", _GENERATED, parameters=("size", "unequal", "noise", "dimensions"), defaults={"noise": 1}
    ),
    "points": Dataset("Your own points", "Your own points.", defaults=_BY_HAND),
    "file": Dataset("Your own table", "Your own table.", target=None),
}


@cache
def bundled_table(name: str) -> pd.DataFrame:
    if name in _GATE_OUTPUTS:
        columns = {"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1], "output": _GATE_OUTPUTS[name]}
        return pd.DataFrame(columns, dtype=float)
    if name in ("iris", "wine", "breast-cancer", "digits", "digit-shapes"):
        return _from_scikit_learn(name)
    path = Path(__file__).parent / "bundled" / f"{name}.csv"
    table = pd.read_csv(path, na_values="?")
    return table.astype(dict.fromkeys(table.select_dtypes("number"), float))


def _from_scikit_learn(name: str) -> pd.DataFrame:
    from sklearn import datasets

    loaded = getattr(datasets, f"load_{'digits' if name == 'digit-shapes' else name.replace('-', '_')}")()
    table = pd.DataFrame(loaded.data, columns=[each.removesuffix(" (cm)") for each in loaded.feature_names])
    if name == "digit-shapes":
        images = loaded.images / 16
        asymmetry = np.abs(images - images[:, ::-1]) + np.abs(images - images[:, :, ::-1])
        table = pd.DataFrame({"intensity": images.mean(axis=(1, 2)), "symmetry": -asymmetry.mean(axis=(1, 2)) / 2})
    return table.assign(**{str(DATASETS[name].target): loaded.target_names[loaded.target].astype(str)})
