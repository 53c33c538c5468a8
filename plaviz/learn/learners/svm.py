"""The linear support vector machine."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from plaviz.learn.arithmetic import Floats
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.learner import Loss, Option, Solver
from plaviz.learn.solvers.hinge import minimise_hinge
from plaviz.learn.task import Task
from plaviz.words import exact


def svm(task: Task) -> Floats:
    return minimise_hinge(task, task.options["svm_c"])


def _hinge(margins: Floats) -> Floats:
    return np.maximum(0, 1 - margins)


def _remark(options: Mapping[str, Any]) -> str:
    c = options["svm_c"]
    return "hard margin" if c == np.inf else "" if c == 1 else f"C = {exact(c)}"


LEARNER = Solver(
    name="svm",
    title="SVM",
    phrase="the SVM",
    summary="the widest margin",
    colour="#00b0d4",
    rule=r"Minimise $\;\tfrac12 \lVert w \rVert^2 + C \sum \max(0,\, 1 - y\,s)$. The margin lies at $s = \pm 1$, "
    r"a distance of $1 / \lVert w \rVert$ from the boundary. Only the examples on or inside it, the support "
    r"vectors, decide $w$.",
    solve=svm,
    loss=Loss("hinge", _hinge),
    shows=("loss", "margin"),
    reads=("tie",),
    options={
        "svm_c": Option(
            1.0,
            "The SVM's C",
            "The cost of an example inside the margin: a small C gives a wide margin. With inf the margin is hard.",
            least=1e-6,
            most=1e6,
            step="factor",
            slider=(1e-3, 10_000, "factor"),
            infinity="Hard margin",
            symbol="C",
            remark=_remark,
        ),
        **CLASS_WEIGHT,
    },
)
