"""Linear regression on the labels, used as a classifier."""

from plaviz.learn.budget import factorising_operations
from plaviz.learn.learner import Solver
from plaviz.learn.learners import adaline
from plaviz.learn.solvers.squares import fit_least_squares

LEARNER = Solver(
    name="least-squares",
    title="Least squares",
    phrase="least squares",
    colour="#8a9a12",
    rule=r"Fit the scores to the labels $\pm 1$ in one go: $\;w = X^{+} y\;$ minimises "
    r"$\;\text{mean}\big(\tfrac12 (y - s)^2\big)$. An example that is far on its own side costs as well.",
    solve=fit_least_squares,
    operations=factorising_operations,
    loss=adaline.LEARNER.loss,
    shows=("loss",),
    reads=("tie",),
)
