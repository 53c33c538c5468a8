"""Is it the kernel perceptron? With or without a bias, and with the kernel that it is given or a usual one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from plaviz.homework.program import GIVEN_GAMMA, Fitted
from plaviz.homework.references import find_among
from plaviz.homework.submission import Submission, Verdict, agrees, differs, on_table, written
from plaviz.homework.tables import TIES, Tables, new_points
from plaviz.learn.arithmetic import Examples, Floats, Tie, is_misclassified
from plaviz.learn.kernel import Kernel

_EPOCHS = 40
_THE_RULE = "The score is Σ αᵢ·yᵢ·K(xᵢ, x), and a mistake on example i adds 1 to αᵢ."

AnyKernel = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class _Variant:
    """The textbook's, in the table's order, or that with one mistake."""

    cause: str = ""
    lost: tuple[str, ...] = ()
    sign_in_score: Callable[[Floats], Floats] = lambda y: y
    grown: Callable[[float], float] = lambda alpha: alpha + 1
    epochs: int = _EPOCHS

    def run(self, K: Floats, y: Floats, tie: Tie, has_bias: bool) -> Floats:
        """The bias, and then each α."""
        weights = np.zeros(1 + len(y))
        for _, i in product(range(self.epochs), range(len(y))):
            score = weights[1:] * self.sign_in_score(y) @ K[:, i] + weights[0]
            if is_misclassified(score, y[i], tie):
                weights[0], weights[1 + i] = weights[0] + has_bias * y[i], self.grown(weights[1 + i])
        return weights


_MISTAKES = [
    _Variant(
        "the class yᵢ is left out of the score's sum, or is in it twice.", ("kernel",), sign_in_score=np.ones_like
    ),
    _Variant("the sign is reversed.", ("update",), grown=lambda alpha: alpha - 1),
    _Variant("α is set to 1, and doesn't count further mistakes.", ("update",), grown=lambda alpha: 1),
    _Variant("it stops after one epoch.", ("stopping",), epochs=1),
]


def check_kernel_perceptron(mine: Submission, tables: Tables) -> Verdict:
    small, points = tables.curved, new_points(2)
    answers = [mine.predictions(table, _EPOCHS, points) for table in small]
    # Only a model that has `predict` may keep its weights to itself.
    has_weights = answers[0] is None or mine.interpretation.weights in mine.outputs(small[0], _EPOCHS)[-1].arrays
    finals = [mine.final(table, _EPOCHS) for table in small] if has_weights else []
    if finals and not any(final.any() for final in finals):
        return differs("it never updates. All scores start at 0: check that your test counts that as a mistake.")
    kernels = dict(_kernels(mine))

    def predicts_by(kernel: AnyKernel, weights: list[Floats]) -> bool:
        for table, each, answered in zip(small, weights, answers, strict=True):
            scores = kernel(points, table.X) @ (np.abs(each[1:]) * table.y) + each[0]
            if answered is not None and not agrees(answered, scores, may_be_numbers=False):
                return False
        return True

    def follows(way: _Variant, kernel: AnyKernel, has_bias: bool) -> bool:
        for tie in TIES:
            expected = (way.run(kernel(table.X, table.X), table.y, tie, has_bias) for table in small)
            if not has_weights and predicts_by(kernel, list(expected)):
                return True
            if has_weights and all(_is_alike(*each) for each in zip(finals, expected, small, strict=True)):
                return True
        return False

    is_right_but_for_predict = False
    biases = [mine.interpretation.place != "nowhere"] if has_weights else [False, True]
    for (name, kernel), has_bias in product(kernels.items(), biases):
        if follows(_Variant(), kernel, has_bias) or (has_weights and _is_any_order(kernel, small, finals, has_bias)):
            if not has_weights or predicts_by(kernel, finals):
                return Verdict(text=f"with {name}, and {'a' if has_bias else 'no'} bias")
            is_right_but_for_predict = True
    if is_right_but_for_predict:
        return Verdict(("predict",), f"`predict` doesn't give the sign of the score. {_THE_RULE}")
    evidence = f"It ends with α = {written(finals[0][1:])}.\n{on_table(small[0], _EPOCHS)}" if finals else ""
    likely, has_bias = list(kernels.values())[:6], mine.interpretation.place != "nowhere"
    for way, kernel in product(_MISTAKES if has_weights else (), likely):
        if follows(way, kernel, has_bias):
            return Verdict(way.lost, evidence=evidence, cause=f"{way.cause} {_THE_RULE}")
    if mine.program.takes_kernel and follows(_Variant(), Kernel("linear", 1, 1), has_bias):
        return Verdict(
            ("kernel",), evidence=evidence, cause=f"the kernel isn't used: these are plain dot products. {_THE_RULE}"
        )
    advice = "" if mine.program.takes_kernel else " If its kernel is an unusual one, take a parameter `kernel`."
    return differs(f"its α aren't a kernel perceptron's counts of mistakes. {_THE_RULE}{advice}", evidence)


def _is_alike(final: Floats, expected: Floats, table: Examples) -> bool:
    """It may keep α, or α·y."""
    return find_among(final, np.array([expected, expected * np.append(1, table.y)])) is not None


def _is_any_order(kernel: AnyKernel, tables: list[Examples], finals: list[Floats], has_bias: bool) -> bool:
    """Whether some order of mistakes adds each example as often as its α says, and then none is left."""
    sizes = np.abs(np.concatenate([final[1:] for final in finals]))
    for table, final in zip(tables, finals, strict=True):
        alphas = final[1:] if (final[1:] >= 0).all() else final[1:] * table.y
        counts, effects = (
            alphas / sizes[sizes > 0].min(),
            np.outer(table.y, table.y) * (kernel(table.X, table.X) + has_bias),
        )
        if (effects @ counts <= 0).any() or not np.isclose(final[0], has_bias * alphas @ table.y) or counts.sum() > 300:
            return False
        reached = np.zeros((1, len(table)))
        for _ in range(round(counts.sum())):
            states, mistakes = np.nonzero((reached @ effects <= 1e-9) & (reached < counts - 0.5))
            reached = np.unique(reached[states] + np.eye(len(table))[mistakes], axis=0)[:20_000]
        if not len(reached) or not np.allclose(reached[0], counts, atol=0.01):
            return False
    return True


def _kernels(mine: Submission) -> Iterator[tuple[str, AnyKernel]]:
    """The one that it was given; or the usual ones, also with any number that it holds as a setting."""
    if mine.program.takes_kernel:
        yield "the kernel that it was given", Kernel("rbf", GIVEN_GAMMA, 1)
        return
    held = [*(getattr(mine.program.mine, "__defaults__", None) or ())]
    for fitted in (each.value for outputs in mine.runs.values() for each in outputs[-1:]):
        held += list(getattr(fitted.model, "__dict__", {}).values()) if isinstance(fitted, Fitted) else []
    numbers = dict.fromkeys(
        float(each) for each in [*held, 1, 0.5, 2, 0.1, 5] if type(each) in (int, float) and 0 < each < 30
    )
    rbf = [(f"the RBF kernel with γ = {gamma:.3g}", Kernel("rbf", gamma, 1)) for gamma in numbers]
    yield from rbf[:3]
    yield from ((f"the polynomial kernel of degree {degree}", Kernel("polynomial", 1, degree)) for degree in (2, 3))
    yield "the linear kernel", Kernel("linear", 1, 1)
    yield from rbf[3:]
    yield from ((f"the RBF kernel with σ = {sigma:.3g}", Kernel("rbf", 0.5 / sigma**2, 1)) for sigma in numbers)
    yield "the kernel (x·x′)²", lambda A, B: (A @ B.T) ** 2
