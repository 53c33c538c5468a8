"""The pocket: watch the perceptron, and keep the weights that make the fewest training errors.

This is the definition. Change it, and the app, the command and the estimators all follow.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import numpy as np

from plaviz.learn.arithmetic import Floats, misclassified
from plaviz.learn.class_weight import CLASS_WEIGHT, weighted_count
from plaviz.learn.counting import QUICK_CHECKS, check_operations
from plaviz.learn.learner import Option, Wrapper
from plaviz.learn.learners import perceptron
from plaviz.learn.task import Note, State, Step, Task

Check = Literal["update", "epoch", "ratchet"]


def pocket(task: Task, states: Iterator[State]) -> Iterator[Step]:
    start = next(states)
    fewest, streak = count_errors(task, start.weights), 0
    for state in states:
        if time_of_check(task.options["check"], len(task.examples), state, streak) is not None:
            errors = count_errors(task, state.weights)
            if errors < fewest:
                fewest, streak = errors, streak + 1  # the ratchet checks as soon as the streak is one longer
                yield Step(state.time, state.weights)


def count_errors(task: Task, weights: Floats) -> float:
    """Where the classes are weighted, so are their errors."""
    classes = task.examples.class_indexes[misclassified(task.examples, weights, task.tie)]
    return float(weighted_count(np.bincount(classes, minlength=task.examples.classes), task.class_costs))


def time_of_check(check: Check, examples: int, state: State, pockets_streak: int) -> int | None:
    """When the pocket first counts the errors of these weights, if it does. It always counts those of the last."""
    time = {
        "update": state.time,
        "epoch": state.time + -state.time % examples,
        "ratchet": state.time + pockets_streak + 1,
    }[check]
    return time if time <= state.until else state.until if state.is_last else None


def _resolve_check(task: Task, updates: int) -> Mapping[str, Any]:
    """Counting errors costs far more than training, so `auto` does it less often in a large run."""
    check, headline = task.options["check"], ""
    if check == "auto" and updates > max(1, QUICK_CHECKS // check_operations(task.examples)):
        check = "epoch"
        headline = "The pocket checked after each epoch: checking after every update would take long."
    if check == "ratchet" and task.order == "random-mistake":
        headline = "Only mistakes are visited, so the ratchet sees no streak and checks only at the end."
    if headline:
        task.notes.append(Note(headline, is_warning=False))
    if task.class_costs is not None:
        task.notes.append(Note("The pocket counts weighted errors, so its plain count can rise.", is_warning=False))
    return {**task.options, "check": "update" if check == "auto" else check}


LEARNER = Wrapper(
    name="pocket",
    title="Pocket",
    phrase="the pocket",
    summary="keeps the perceptron's best weights so far",
    colour="#009e73",
    rule=r"Run the perceptron. After each update, count the training errors, and keep a copy of the weights if "
    r"$\;E_\text{in}(w) < E_\text{in}(w_\text{pocket})$. It ends with that copy.",
    learn=pocket,
    wraps=perceptron.LEARNER,
    eta_only_scales=True,
    loss=perceptron.LEARNER.loss,
    shows=("swaps",),
    options={
        "check": Option(
            "auto",
            "The pocket checks",
            "When the pocket counts the errors; auto is after every update unless that would take long.",
            values=Literal["auto", Check],
            titles={"update": "After every update", "epoch": "After each epoch", "ratchet": "By Gallant's ratchet"},
            is_prominent=False,
        ),
        **CLASS_WEIGHT,
    },
    resolve_options=_resolve_check,
)
