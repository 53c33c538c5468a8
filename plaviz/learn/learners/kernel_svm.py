"""The support vector machine with a kernel."""

from dataclasses import replace

from plaviz.learn.arithmetic import Floats
from plaviz.learn.kernel import KERNEL_OPTIONS, Kernel
from plaviz.learn.learners import svm
from plaviz.learn.solvers.dual import maximise_dual
from plaviz.learn.task import Task


def kernel_svm(task: Task) -> Floats:
    """The weights are the bias, and then α·y of each training example."""
    return maximise_dual(task, Kernel.of(task.options), task.options["svm_c"])


LEARNER = replace(
    svm.LEARNER,
    name="kernel-svm",
    title="Kernel SVM",
    phrase="the kernel SVM",
    summary="the widest margin, with a curved boundary",
    colour="#c00040",
    rule=r"The SVM in the kernel's space of features: $\;s = \sum_i \alpha_i\,y_i\,K(x_i, x) + b\;$ with "
    r"$\;0 \le \alpha_i \le C$. The support vectors are the examples with $\alpha_i > 0$. The margin lies at "
    r"$s = \pm 1$.",
    solve=kernel_svm,
    options={**KERNEL_OPTIONS, **svm.LEARNER.options},
    has_kernel=True,
)
