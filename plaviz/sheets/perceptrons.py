"""Exercises in which a perceptron is run by hand. The answers come from the app's own learners."""

import numpy as np

from plaviz.learn.arithmetic import Examples, Floats
from plaviz.screens.blocks import Table
from plaviz.sheets.exercise import (
    Exercise,
    Random,
    fits_of,
    number,
    plain,
    random_examples,
    settings_for,
    table,
    vector,
    weight_answers,
    weights_by_visit,
    with_points,
)
from plaviz.words import signed

_ORDER = "Visit the examples in the table's order. One pass is an epoch."
_RULE = (
    f"Start with b = 0 and w = (0, 0). {_ORDER} An example's score is s = w·x + b. It is misclassified if y·s ≤ 0, so "
    "a score of 0 is a mistake. A mistake causes an update with η = 1: b ← b + y and w ← w + y·x."
)
_PERCEPTRON = settings_for("perceptron", epochs=4)
_POCKET = settings_for("pocket", models=["perceptron", "pocket"], epochs=2, check="update")
_MULTICLASS = settings_for("perceptron", epochs=1, multiclass="joint", tie="positive")
_KERNEL = settings_for(
    "kernel-perceptron", epochs=4, kernel="polynomial", kernel_degree=2, gamma=1, fit_intercept=False
)


def perceptron(random: Random) -> Exercise | None:
    examples = random_examples(random, [-1, -1, 1, 1], reach=3)
    fit = fits_of(examples, _PERCEPTRON)["perceptron"]
    if (fit.converged, fit.total_updates, fit.epochs) != (True, 4, 3):
        return None
    weights = weights_by_visit(fit, 3 * len(examples))[:, 0]
    return Exercise(
        with_points(_PERCEPTRON, examples),
        f"Run the perceptron until an epoch has no mistake. {_RULE}\n\n**Give the final b and w, the number of "
        "updates, and the number of epochs, counting the last. Draw the boundary.**",
        (_visits(examples, weights), f"Epoch 3 has no mistake. After 4 updates, **(b, w) = {vector(weights[-1])}**."),
        weight_answers(weights[-1]) | {"updates": fit.total_updates, "epochs": fit.epochs},
    )


def _visits(examples: Examples, weights: Floats) -> Table:
    rows = []
    for time in range(len(weights) - 1):
        epoch, k = divmod(time, len(examples))
        x, y, before = examples.X[k], examples.y[k], weights[time]
        score = before[1:] @ x + before[0]
        verdict = "mistake" if y * score <= 0 else "correct"
        rows.append((epoch + 1, k + 1, vector(x), signed(y), number(score), verdict, vector(weights[time + 1])))
    return table(("epoch", "example", "x", "y", "score", "verdict", "(b, w) after"), rows)


def pocket(random: Random) -> Exercise | None:
    """The pocket ends with earlier and better weights than the perceptron, and those aren't perfect."""
    examples = random_examples(random, [-1, -1, 1, 1, random.choice([-1, 1])], reach=3)
    fits = fits_of(examples, _POCKET)
    run, kept = fits["perceptron"], fits["pocket"]
    if run.total_updates != 5:
        return None
    states = run.trace.weights_at(np.arange(len(run.trace)))[:, 0]
    scores = states[:, 1:] @ examples.X.T + states[:, :1]
    errors, update = np.sum(examples.y * scores <= 0, axis=1), int(kept.updates[-1])
    if not 0 < errors[update] < errors[-1] or update < 2:
        return None
    checks = [
        (k or "start", vector(states[k]), vector(scores[k]), errors[k], "kept" if k in kept.updates else "")
        for k in range(len(states))
    ]
    return Exercise(
        with_points(_POCKET, examples),
        f"Run the perceptron with a pocket, for 2 epochs. {_RULE}\n\nThe pocket begins with the start weights. After "
        "every update, count the errors of the new weights on all examples. The pocket takes them only if they make "
        "strictly fewer errors than its own.\n\n**Give the pocket's final b and w, their errors, and the update that "
        "they are from. Give the perceptron's final errors too.**",
        (
            _visits(examples, weights_by_visit(run, 2 * len(examples))[:, 0]),
            table(("update", "(b, w)", "all scores", "errors", "pocket"), checks),
            f"The pocket has **(b, w) = {vector(states[update])}**, from update **{update}**. Its errors are "
            f"**{errors[update]}**, and the perceptron's **{errors[-1]}**.",
        ),
        weight_answers(kept.trace.final[0])
        | {"errors": int(errors[update]), "update": update, "perceptron_errors": int(errors[-1])},
    )


def multiclass(random: Random) -> Exercise | None:
    examples = random_examples(random, [0, 0, 1, 1, 2, 2], reach=3)
    fit = fits_of(examples, _MULTICLASS)["perceptron"]
    if fit.total_updates != 4:
        return None
    weights, rows = weights_by_visit(fit, len(examples)), []
    for k, (x, actual) in enumerate(zip(examples.X, examples.class_indexes, strict=True)):
        scores = weights[k, :, 1:] @ x + weights[k, :, 0]
        after = map(vector, weights[k + 1])
        rows.append((k + 1, vector(x), "ABC"[actual], vector(scores), "ABC"[scores.argmax()], *after))
    final = dict(zip("ABC", weights[-1], strict=True))
    answers = {key: value for name in final for key, value in weight_answers(final[name], f"{name}_").items()}
    return Exercise(
        with_points(_MULTICLASS, examples),
        f"Run the multiclass perceptron for one epoch. Each class has its own b and w, all 0 at the start. {_ORDER} "
        "A class's score is w·x + b, and the highest score is the prediction. Of equal scores, A comes before B, and "
        "B before C. On a mistake, with η = 1, add (1, x) to the (b, w) of the actual class, and subtract it from "
        "that of the predicted class.\n\n**Give each class's final b and w, and the number of updates.**",
        (
            table(("example", "x", "class", "scores", "predicted", "A after", "B after", "C after"), rows),
            f"After 4 updates, (b, w) is {', '.join(f'**{vector(row)}** for {name}' for name, row in final.items())}.",
        ),
        answers | {"updates": fit.total_updates},
    )


def kernel(random: Random) -> Exercise | None:
    examples = random_examples(random, [-1, -1, 1, 1], reach=2)
    fit = fits_of(examples, _KERNEL)["kernel-perceptron"]
    if (fit.converged, fit.total_updates, fit.epochs) != (True, 4, 3):
        return None
    n, K = len(examples), (1 + examples.X @ examples.X.T) ** 2
    alphas, rows = np.zeros(n), []
    for time in range(3 * n):
        epoch, k = divmod(time, n)
        score, is_mistake = (alphas * examples.y) @ K[k], time + 1 in fit.trace.times
        alphas[k] += is_mistake
        verdict = "mistake" if is_mistake else "correct"
        rows.append((epoch + 1, k + 1, signed(examples.y[k]), number(score), verdict, vector(alphas)))
    scores = (alphas * examples.y) @ K
    answers = {
        f"{name}{k + 1}": plain(each[k]) for name, each in (("alpha", alphas), ("score", scores)) for k in range(n)
    }
    return Exercise(
        with_points(_KERNEL, examples),
        "Run the kernel perceptron until an epoch has no mistake. The kernel is K(x, x′) = (1 + x·x′)². Each example "
        f"has an α, which starts at 0, and there is no bias. {_ORDER} The score of x is s = Σ α·y·K(x′, x), over all "
        "examples x′ with their α and y. An example is misclassified if y·s ≤ 0, so a score of 0 is a mistake. A "
        "mistake adds 1 to its α.\n\n**Give the table of K, each final α and score, and the number of updates.**",
        (
            table(("K", *map(str, range(1, n + 1))), [(k + 1, *map(number, line)) for k, line in enumerate(K)]),
            table(("epoch", "example", "y", "score", "verdict", "α after"), rows),
            f"Epoch 3 has no mistake. After 4 updates, **α = {vector(alphas)}**, with the scores **{vector(scores)}**.",
        ),
        {**answers, "updates": fit.total_updates},
    )
