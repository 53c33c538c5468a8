"""The pocket: watch the perceptron, and keep the weights that make the fewest training errors.

This is the definition. Change it, and the app, the command and the estimators all follow.
"""

from collections.abc import Iterator

from plaviz.learn import perceptron
from plaviz.learn.arithmetic import misclassified
from plaviz.learn.task import Learner, State, Step, Task


def pocket(task: Task, states: Iterator[State]) -> Iterator[Step]:
    start = next(states)
    fewest, streak = misclassified(task.examples, start.weights, task.tie).sum(), 0
    for state in states:
        if time_of_check(task, state, streak) is not None:
            errors = misclassified(task.examples, state.weights, task.tie).sum()
            if errors < fewest:
                fewest, streak = errors, streak + 1  # the ratchet checks as soon as the streak is one longer
                yield Step(state.time, state.weights)


def time_of_check(task: Task, state: State, pockets_streak: int) -> int | None:
    """When the pocket first counts the errors of these weights, if it does. It always counts those of the last."""
    time = {
        "update": state.time,
        "epoch": state.time + -state.time % len(task.examples),
        "ratchet": state.time + pockets_streak + 1,
    }[task.check]
    return time if time <= state.until else state.until if state.is_last else None


LEARNER = Learner(
    pocket,
    r"Run the perceptron. After each update, count the training errors, and keep a copy of the weights if "
    r"$\;E_\text{in}(w) < E_\text{in}(w_\text{pocket})$. It ends with that copy.",
    "wrapper",
    perceptron.LEARNER.loss,
    settings=(*perceptron.LEARNER.settings, "check"),
)
