"""Writing Python."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field

WIDTH = 100
_MODULES = {
    "io": ["StringIO"],
    "sklearn.compose": ["ColumnTransformer"],
    "sklearn.datasets": ["load_breast_cancer", "load_digits", "load_iris", "load_wine"],
    "sklearn.discriminant_analysis": ["LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"],
    "sklearn.dummy": ["DummyClassifier"],
    "sklearn.feature_extraction.text": ["CountVectorizer"],
    "sklearn.feature_selection": ["SelectKBest"],
    "sklearn.impute": ["SimpleImputer"],
    "sklearn.linear_model": ["LogisticRegression", "Perceptron", "RidgeClassifier"],
    "sklearn.model_selection": ["GroupShuffleSplit", "train_test_split"],
    "sklearn.multiclass": ["OneVsRestClassifier"],
    "sklearn.naive_bayes": ["BernoulliNB", "GaussianNB"],
    "sklearn.pipeline": ["make_pipeline"],
    "sklearn.preprocessing": [
        "FunctionTransformer", "MinMaxScaler", "OneHotEncoder", "OrdinalEncoder", "PolynomialFeatures",
        "StandardScaler",
    ],
    "sklearn.svm": ["SVC"],
}  # fmt: skip


class Code(str):
    """Code, as an argument among values."""

    def __repr__(self) -> str:
        return str(self)


@dataclass
class Script:
    lines: list[str] = field(default_factory=list)
    called: set[str] = field(default_factory=set)

    def add(self, *lines: str) -> None:
        self.lines += lines

    def comment(self, text: str) -> None:
        self.lines += textwrap.wrap(text, WIDTH, initial_indent="# ", subsequent_indent="# ")

    def call(self, function: str, *arguments: object, **named: object) -> Code:
        self.called.add(function)
        parts = [*map(written, arguments), *(f"{name}={written(value)}" for name, value in named.items())]
        return Code(function + bracketed("()", parts))

    def imports(self) -> list[str]:
        used = {module: [name for name in names if name in self.called] for module, names in _MODULES.items()}
        lines = [f"from {module} import {', '.join(names)}" for module, names in used.items() if names]
        own = ["", "import plaviz"] if any(name.startswith("plaviz.") for name in self.called) else []
        first = [lines.pop(0), ""] if used["io"] else []
        return [*first, "import numpy as np", "import pandas as pd", *lines, *own]


def written(value: object) -> str:
    if isinstance(value, list):
        return bracketed("[]", map(written, value))
    if isinstance(value, dict):
        return bracketed("{}", (f"{key!r}: {each!r}" for key, each in value.items()))
    if isinstance(value, float) and value == float("inf"):
        return "np.inf"
    return repr(value)


def bracketed(brackets: str, parts: Iterable[str]) -> str:
    """On one line if that fits; or else short parts fill their lines, and long ones have their own."""
    items = list(parts)
    if len(joined := ", ".join(items)) < WIDTH - 30 and "\n" not in joined:
        return f"{brackets[0]}{joined}{brackets[1]}"
    lines = [""]
    for item in items:
        is_short = len(item) < 30 and len(lines[-1]) + len(item) < WIDTH - 20 and brackets != "()"
        if lines[-1] and not is_short:
            lines.append("")
        lines[-1] = f"{lines[-1]} {item},".lstrip()
    inside = textwrap.indent("\n".join(lines), "    ")
    return f"{brackets[0]}\n{inside}\n{brackets[1]}"
