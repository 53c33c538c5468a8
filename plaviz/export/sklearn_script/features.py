"""The script's ColumnTransformer. Its features come in plaviz's order, since sums and random starts depend on that."""

import re
from itertools import groupby

import numpy as np

from plaviz.data.plan import ColumnPlan
from plaviz.experiment.run import Run
from plaviz.export.sklearn_script.code import Code, Script, bracketed, written

_COMMONNESS = """\
def commonness(words, _):
    "The words are in alphabetical order, and of equally common ones the earlier wins."
    return np.ravel(words.sum(axis=0)) - np.linspace(0, 0.5, words.shape[1])
"""


def transformer(script: Script, run: Run) -> Code:
    problem, settings = run.data.problem, run.settings
    made = {feature.column for feature in run.data.preprocessing.features}
    plans = [plan for plan in problem.plans if plan.column in made]
    if any(plan.encode == "words" for plan in plans):
        script.add(_COMMONNESS)
    if not all(re.fullmatch(r"\w\w+|", feature.word) for feature in run.data.preprocessing.features):
        script.comment("plaviz finds the words of this language in a way of its own, so the errors differ.")
    has_gaps = {name: np.isnan(problem.cells.values[:, j]).any() for j, name in enumerate(problem.cells.names)}
    if any(plan.fill == "predict" and has_gaps[plan.column] for plan in plans):
        script.comment(
            "Imputing with plaviz's trees has no equivalent. This takes the mean or the mode, so the errors may differ."
        )

    def columns(chosen: list[ColumnPlan]) -> list[tuple[Code, str | list[str]]]:
        """Neighbours that are treated alike share their steps."""
        needs_imputing = any(has_gaps[plan.column] for plan in chosen)
        found: list[tuple[Code, str | list[str]]] = []
        for steps, alike in groupby(chosen, lambda plan: _steps(script, run, plan, needs_imputing)):
            own = list(alike)
            if own[0].encode == "words":
                found += [(steps, plan.column) for plan in own]
            elif own[0].encode in ("dummy", "ordinal"):  # their steps name one column's categories
                found += [(steps, [plan.column]) for plan in own]
            else:
                found.append((steps, [plan.column for plan in own]))
        return found

    numbers = [plan for plan in plans if not plan.is_binary and plan.column in problem.columns_read]
    if settings.degree == 1 or not numbers:
        return _joined(script, columns(plans))
    scaled = columns(numbers)
    first = scaled[0][0] if len(scaled) == 1 else _joined(script, scaled)
    mapped = _in_a_row(script, [first, _feature_map(script, settings.degree, settings.terms)])
    others = columns([plan for plan in plans if plan not in numbers])
    return _joined(script, [(mapped, [plan.column for plan in numbers]), *others])


def _joined(script: Script, parts: list[tuple[Code, str | list[str]]]) -> Code:
    entries = [
        Code(bracketed("()", [f'"part {k}"', steps, written(names)])) for k, (steps, names) in enumerate(parts, 1)
    ]
    return script.call("ColumnTransformer", entries, sparse_threshold=0)


def _in_a_row(script: Script, steps: list[Code]) -> Code:
    steps = [step for step in steps if step != '"passthrough"']
    return script.call("make_pipeline", *steps) if len(steps) > 1 else steps[0] if steps else Code('"passthrough"')


def _feature_map(script: Script, degree: int, terms: str) -> Code:
    if terms == "powers":
        return script.call("FunctionTransformer", Code(f"lambda X: np.hstack([X**k for k in range(1, {degree + 1})])"))
    only_products = {"interaction_only": True} if terms == "products" else {}
    return script.call("PolynomialFeatures", degree, include_bias=False, **only_products)


def _steps(script: Script, run: Run, plan: ColumnPlan, needs_imputing: bool) -> Code:
    features = [feature for feature in run.data.preprocessing.features if feature.column == plan.column]
    if plan.encode == "words":
        kept = script.call("SelectKBest", Code("commonness"), k=len(features))
        return _in_a_row(script, [script.call("CountVectorizer", binary=True), kept])
    steps = [_imputer(script, plan)] if needs_imputing and plan.fill != "drop" else []
    if plan.encode == "one-hot":
        steps.append(script.call("OneHotEncoder", handle_unknown="ignore"))
    elif plan.encode == "dummy":
        others = [feature.name.removeprefix(f"{plan.column} = ") for feature in features]
        steps.append(script.call("OneHotEncoder", categories=[others], handle_unknown="ignore"))
    elif plan.encode == "ordinal":
        unknown = {"handle_unknown": "use_encoded_value", "unknown_value": Code("np.nan")}
        steps.append(script.call("OrdinalEncoder", categories=[list(features[0].ranks)], **unknown))
        steps.append(script.call("SimpleImputer", strategy="most_frequent"))
    if plan.scale == "standard":
        steps.append(script.call("StandardScaler"))
    elif plan.scale == "minmax":
        steps.append(script.call("MinMaxScaler", *([] if (plan.low, plan.high) == (0, 1) else [(plan.low, plan.high)])))
    return _in_a_row(script, steps)


def _imputer(script: Script, plan: ColumnPlan) -> Code:
    if plan.fill == "constant":
        value = float(plan.constant) if plan.kind == "number" else plan.constant
        return script.call("SimpleImputer", strategy="constant", fill_value=value)
    simple = ("mean" if plan.kind == "number" else "most-frequent") if plan.fill == "predict" else plan.fill
    return script.call("SimpleImputer", strategy=simple.replace("-", "_"))
