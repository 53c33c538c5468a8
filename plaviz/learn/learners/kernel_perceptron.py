"""The kernel perceptron: remember each example that is misclassified, and score a new one by its likeness to those."""

from collections.abc import Iterator

import numpy as np

from plaviz.learn.arithmetic import is_misclassified, score
from plaviz.learn.class_weight import CLASS_WEIGHT
from plaviz.learn.kernel import KERNEL_OPTIONS, Kernel, kernel_matrix
from plaviz.learn.learner import Online
from plaviz.learn.learners import perceptron
from plaviz.learn.task import Step, Task
from plaviz.learn.visits import visits


def kernel_perceptron(task: Task) -> Iterator[Step]:
    """The weights are the bias, and then α·y of each training example."""
    K, y, weights = task.once_for_all_classes(kernel_matrix, Kernel.of(task.options)), task.y, task.start

    def is_mistake(row: int) -> bool:
        return is_misclassified(score(K[row], weights), y[row], task.tie)

    for time, row in visits(task, is_mistake):
        if is_mistake(row):
            weights = weights.copy()
            weights[1 + row] += task.costs[row] * task.eta * y[row]
            if task.fit_intercept:
                weights[0] += task.costs[row] * task.eta * y[row]
            yield Step(time, weights, row)


def joint_kernel_perceptron(task: Task) -> Iterator[Step]:
    """Many classes. On a mistake the example counts for its actual class, and against the predicted one."""
    K = task.once_for_all_classes(kernel_matrix, Kernel.of(task.options))
    actual, weights = task.examples.class_indexes, task.start

    def predict(row: int) -> int:
        return int(np.argmax([score(K[row], each) for each in weights]))

    for time, row in visits(task, lambda row: predict(row) != actual[row]):
        if (predicted := predict(row)) != actual[row]:
            weights, changing = weights.copy(), [0, 1 + row] if task.fit_intercept else [1 + row]
            weights[actual[row], changing] += task.costs[row] * task.eta
            weights[predicted, changing] -= task.costs[row] * task.eta
            yield Step(time, weights, row)


LEARNER = Online(
    name="kernel-perceptron",
    title="Kernel perceptron",
    phrase="the kernel perceptron",
    summary="remembers its mistakes, and can curve",
    colour="#38b830",
    rule=r"The score is $\;s = \sum_i \alpha_i\,y_i\,K(x_i, x) + b$. If example $i$ is misclassified, "
    r"$\;\alpha_i \leftarrow \alpha_i + \eta\;$ and $\;b \leftarrow b + \eta\,y_i$.",
    learn=kernel_perceptron,
    learn_jointly=joint_kernel_perceptron,
    eta_only_scales=True,
    loss=perceptron.LEARNER.loss,
    reads=("eta", "epochs", "tie", "max_updates", "order"),
    options=KERNEL_OPTIONS | CLASS_WEIGHT,
    has_kernel=True,
)
