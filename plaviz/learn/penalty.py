"""Regularisation: ½λ‖w‖², or λ‖w‖₁, added to the sum of the examples' losses."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Option
from plaviz.words import exact


@dataclass(frozen=True)
class Penalty:
    strength: float  # λ
    kind: Literal["l2", "l1"] = "l2"
    has_bias: bool = False

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        return cls(options["reg_lambda"], options["penalty"], options["penalise_bias"])

    def value(self, weights: Floats) -> float:
        """The penalty on one row of weights, or on several."""
        w = weights if self.has_bias else weights[..., 1:]
        return self.strength * float(np.abs(w).sum() if self.kind == "l1" else np.sum(w**2) / 2)

    def after_step(self, before: Floats, stepped: Floats, rate: float) -> Floats:
        """A gradient step went from `before` to `stepped`. This adds the penalty's part, for `rate` = η / n."""
        if not self.strength:
            return stepped
        if self.kind == "l2":
            weights = stepped - rate * self.strength * before
        else:  # soft thresholding: each weight moves towards 0, and stops there
            weights = np.sign(stepped) * np.maximum(0, np.abs(stepped) - rate * self.strength) + 0.0
        if not self.has_bias:
            weights[0] = stepped[0]
        return weights


def penalty_options(unset: float) -> dict[str, Option]:
    """`unset` is this learner's λ when the user gives none."""

    def has_a_penalty(options: Mapping[str, Any]) -> bool:
        return bool(options["reg_lambda"])

    def remark(options: Mapping[str, Any]) -> str:
        if not (options["reg_lambda"] or unset or options["penalty"] == "l1" or options["penalise_bias"]):
            return ""
        kind = "L1, " if options["penalty"] == "l1" and options["reg_lambda"] else ""
        return f"{kind}λ = {exact(options['reg_lambda'])}"

    return {
        "reg_lambda": Option(
            None,
            "Regularisation λ",
            "The strength of the penalty on large weights. Unset, it is 1 for logistic regression, softmax and SVM "
            "descent, and otherwise 0.",
            values=float | None,
            least=0,
            most=1e9,
            step="factor",
            slider=(1e-4, 1_000, "factor"),
            unset=unset,
            remark=remark,
            symbol="λ",
        ),
        "penalty": Option(
            "l2",
            "Penalty",
            "L2 is ½λ‖w‖², and shrinks all weights. L1 is λ‖w‖₁, and makes some exactly 0.",
            values=Literal["l2", "l1"],
            titles={"l2": "L2: ½λ‖w‖²", "l1": "L1: λ‖w‖₁"},
            acts=has_a_penalty,
        ),
        "penalise_bias": Option(
            False,
            "Penalise the bias",
            "Counts the bias among the weights in the penalty, as Learning From Data does.",
            is_prominent=False,
            acts=has_a_penalty,
        ),
    }
