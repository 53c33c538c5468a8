"""The models' rules as Markdown with formulas."""

from collections.abc import Sequence

from plaviz.learn.kernel import Kernel
from plaviz.learn.learner import Batch
from plaviz.learn.models import MODELS
from plaviz.learn.penalty import Penalty
from plaviz.settings import Settings
from plaviz.words import count_of, exact, listed

_NOTATION = (
    r"An example has features $x$ and a class $y = \pm 1$. Its score is $s = w \cdot x + b$, and the sign of $s$ is "
    "the prediction."
)
_MANY_CLASSES = {
    "joint": r"With many classes each has its own weights, and the highest score wins. On a mistake the perceptron "
    r"adds $\eta\,x$ to the actual class's weights, and takes it from the predicted one's. Other learners go one "
    "against the rest, except softmax and the generative models.",
    "one-vs-rest": "With many classes each is learned against the rest, except by softmax and the generative models. "
    "The highest score wins.",
}
_CHECKS = {
    "epoch": "In this run the pocket counts the errors only at the end of each epoch.",
    "ratchet": "In this run the pocket counts the errors only when the weights have classified more examples in a row "
    "correctly than its own did (Gallant's ratchet), and at the end.",
}
_BALANCED = (
    r"In this run the classes are balanced: an example's loss, update or error counts $n / (K\,n_k)$ times, where "
    "$n_k$ of the $n$ training examples are of its class, one of $K$. Priors are equal."
)
_NO_BIAS = "In this run no bias is learned, so $b$ stays 0."


def _penalties(models: Sequence[str], settings: Settings) -> str:
    learners = [MODELS[name] for name in models if "reg_lambda" in MODELS[name].options]
    penalties = {learner: Penalty.of(learner.own_options(vars(settings))) for learner in learners}
    if not any(penalty.strength for penalty in penalties.values()):
        return "In this run λ = 0, so there is no penalty." if penalties else ""
    penalty = penalties[learners[0]]
    norm = r"\lambda \lVert w \rVert_1" if penalty.kind == "l1" else r"\tfrac12 \lambda \lVert w \rVert^2"
    strengths = listed([f"λ = {exact(each.strength)} for {learner.phrase}" for learner, each in penalties.items()])
    text = f"The penalty ${norm}$ is added to the sum of the losses, with {strengths}. "
    text += "The bias counts among the weights." if penalty.has_bias else "It leaves out the bias."
    if any(isinstance(learner, Batch) and penalties[learner].strength for learner in learners):
        if penalty.kind == "l1":
            return text + r" After a gradient step, each weight moves towards 0 by $\eta \lambda / n$, and stops there."
        return text + r" A gradient step also subtracts $\eta\,(\lambda / n)\,w$."
    return text


def _batches(models: Sequence[str], settings: Settings) -> str:
    if not any(isinstance(MODELS[name], Batch) for name in models):
        return ""
    size = vars(settings)["batch_size"]
    rate = {"inverse": r"\eta / t", "inverse-sqrt": r"\eta / \sqrt{t}"}.get(vars(settings)["eta_schedule"])
    falling = f", and step $t$ takes ${rate}$ in place of $\\eta$" if rate else ""
    return f"In this run a batch has {count_of(size, 'example') if size else 'all examples'}{falling}."


def _kernel(models: Sequence[str], settings: Settings) -> str:
    if not any(MODELS[name].has_kernel for name in models):
        return ""
    kernel = Kernel.of(vars(settings))
    formula = {
        "rbf": r"\exp(-\gamma \lVert x - x' \rVert^2)",
        "polynomial": rf"(1 + \gamma\,x \cdot x')^{{{kernel.degree}}}",
        "linear": r"x \cdot x'",
    }[kernel.kind]
    gamma = "" if kernel.kind == "linear" else f", with γ = {exact(kernel.gamma)}"
    return f"The kernel is $K(x, x') = {formula}${gamma}."


def rules_text(models: Sequence[str], settings: Settings, has_two_classes: bool) -> str:
    paragraphs = [_NOTATION, *(f"**{MODELS[name].title}.** {MODELS[name].rule}" for name in models)]
    paragraphs += filter(None, [_penalties(models, settings), _batches(models, settings), _kernel(models, settings)])
    if "pocket" in models and (check := _CHECKS.get(dict(settings)["check"])):
        paragraphs.append(check)
    if dict(settings)["class_weight"] == "balanced" and any("class_weight" in MODELS[name].options for name in models):
        paragraphs.append(_BALANCED)
    if not has_two_classes:
        paragraphs.append(_MANY_CLASSES[settings.multiclass])
    if not settings.fit_intercept:
        paragraphs.append(_NO_BIAS)
    return "\n\n".join(paragraphs)
