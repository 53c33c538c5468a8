"""The models' rules as Markdown with formulas."""

from collections.abc import Sequence

from plaviz.learn.models import MODELS
from plaviz.settings import Settings

_NOTATION = (
    r"An example has features $x$ and a class $y = \pm 1$. Its score is $s = w \cdot x + b$, and the sign of $s$ is "
    "the prediction."
)
_MANY_CLASSES = {
    "joint": r"With many classes each has its own weights, and the highest score wins. On a mistake the perceptron "
    r"adds $\eta\,x$ to the actual class's weights, and takes it from the predicted one's. Other learners go one "
    "against the rest.",
    "one-vs-rest": "With many classes each is learned against the rest, and the highest score wins.",
}
_CHECKS = {
    "epoch": "In this run the pocket counts the errors only at the end of each epoch.",
    "ratchet": "In this run the pocket counts the errors only when the weights have classified more examples in a row "
    "correctly than its own did (Gallant's ratchet), and at the end.",
}
_NO_BIAS = "In this run no bias is learned, so $b$ stays 0."


def rules_text(models: Sequence[str], settings: Settings, has_two_classes: bool) -> str:
    rules = [f"**{MODELS[name].title}.** {MODELS[name].rule}" for name in models]
    many = [] if has_two_classes else [_MANY_CLASSES[settings.multiclass]]
    check = _CHECKS.get(dict(settings)["check"]) if "pocket" in models else None
    return "\n\n".join([_NOTATION, *rules, *filter(None, [check]), *many, *[_NO_BIAS] * (not settings.fit_intercept)])
