"""Every number in the course's titles and words, against the runs that its scenes show.

A scene's check yields the numbers of its text in order, and asserts what the text claims in words. A constant of a
formula is yielded as it is. Subscripts, exponents and names such as A9 are not numbers, and neither is "one".
"""

import re

import numpy as np
import pytest
from scipy.special import expit

import plaviz
from plaviz.experiment import separability
from plaviz.experiment.run import Runner
from plaviz.experiment.sweep import sweep
from plaviz.lessons.lesson import COURSE, PAGES, shipped_lesson
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.prose import as_html
from tests.lessons.showing import SCENES, Screen, run_of

WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER = re.compile(rf"(?<![A-Za-z\d_^])[−-]?\d+(?:,\d{{3}})*(?:\.\d+)?%?|\b(?:{'|'.join(WORDS)})\b", re.IGNORECASE)
CHECKS = {}


def written_like(quoted, value):
    """A decimal or a percentage is rounded to the places that are quoted. A whole number must be exact."""
    if quoted.lower() in WORDS:
        return quoted if value == WORDS.index(quoted.lower()) + 2 else str(value)
    places = len(quoted.removesuffix("%").partition(".")[2])
    if quoted.endswith("%"):
        return f"{value:.{places}%}"
    return (f"{value:,.{places}f}" if places or value == int(value) else str(value)).replace("-", "−")


def numbers_agree(text, values):
    quoted = NUMBER.findall(text)
    assert len(quoted) == len(values), f"The text has {quoted}, and the check has {values}."
    assert quoted == [written_like(*pair) for pair in zip(quoted, values, strict=True)]


def scene(title):
    return lambda check: CHECKS.setdefault(title, check)


# The perceptron


@scene("A score and its sign")
def _(s):
    assert (s.step().y, s.step().is_update, s.step(1).y, sum(s.data.train.y > 0)) == (-1, False, 1, 1)
    yield from (*s.step().x, *s.step().scores, *s.step(1).x, *s.step(1).scores)


@scene("Learning from a mistake")
def _(s):
    assert s.step().is_update
    assert s.step(1).is_update
    yield from (s.step().y, s.step(-1).errors, s.step().errors, *s.step().after[0], *s.step(1).after[0])


@scene("Exactly on the boundary")
def _(s):
    ties = [s.choose(tie=tie) for tie in ("positive", "negative", "mistake")]
    assert [each.margins("perceptron").min() > 0 for each in ties] == [False, False, True]
    yield 0
    yield from (each.updates_to_converge() for each in ties)


@scene("Real flowers")
def _(s):
    yield from (len(s.data.train), len(s.data.classes), len(s.data.features), s.updates_to_converge())


@scene("Does the learning rate matter?")
def _(s):
    slow, fast = s.each("eta")
    assert slow.history("perceptron").weights.tolist() == fast.history("perceptron").weights.tolist()
    yield slow.updates_to_converge()
    fast, slow = (
        [each.updates_to_converge() for each in s.choose(start="random", eta=eta).with_other_seeds()]
        for eta in (1, 0.01)
    )
    assert abs(s.choose(start="random", eta=0.01).updates_to_converge() - np.median(slow)) <= 2
    yield from (len(fast), 1, np.mean(fast), 0.01, np.mean(slow))


@scene("Why it had to stop")
def _(s):
    verdict = separability.decide(s.run).verdict
    assert separability.bound_applies(s.run)
    yield from (verdict.radius, verdict.margin, int(verdict.bound), s.updates_to_converge())


@scene("A narrow gap costs updates")
def _(s):
    by_gap = sweep(Runner(), s.settings).updates
    assert (by_gap["converged"] == 1).all()
    assert (by_gap["bound"] > 5 * by_gap["updates"]).all()
    assert s.run.training.fits["perceptron"].eta == 1
    for gap in (5, 0.2):
        yield from (by_gap["updates"][gap], gap)


@scene("The order of the examples")
def _(s):
    updates = s.evaluation.updates_to_converge()
    assert (len(updates), s.settings.redraw, s.settings.order) == (s.settings.repeats, False, "shuffle")
    yield from (*s.data.train.X.shape, len(updates), min(updates), max(updates))


@scene("Not yet is not never")
def _(s):
    longer = s.choose(epochs=3000)
    yield from (
        len(s.data.features),
        s.run.training.fits["perceptron"].epochs,
        s.errors("perceptron"),
        len(s.data.train),
    )
    yield from (longer.run.training.fits["perceptron"].epochs, longer.updates_to_converge())


@scene("When it never stops")
def _(s):
    history = s.history("perceptron")
    assert s.run.is_separable is False
    assert history.weights[-5].tolist() == history.final.tolist()
    yield from (s.run.training.fits["perceptron"].total_updates, s.errors("perceptron"), len(s.data.train))


# Why it converges


@scene("An update is a sum of vectors")
def _(s):
    step = s.step()
    assert (step.y, step.is_update, step.errors) == (-1, True, 1)
    assert s.data.train.X[1] @ step.before[0, 1:] > 0 > s.data.train.X[1] @ step.after[0, 1:]
    yield from (*step.x, *step.scores, *step.before[0, 1:], *step.after[0, 1:])


@scene("Weight space")
def _(s):
    assert s.run.is_separable
    yield len(s.data.train)


@scene("The walk into the cone")
def _(s):
    yield s.updates_to_converge()


@scene("No cone, no end")
def _(s):
    weights, train = s.history("perceptron").weights[:, 0, 1:], s.data.train
    assert (train.y[-1], s.run.is_separable) == (-1, False)
    assert len(np.unique(weights, axis=0)) < len(weights) / 2
    directions = np.exp(1j * np.linspace(0, 2 * np.pi, 1000)).view(float).reshape(-1, 2)
    yield from (*train.X[-1], np.sum(train.y * (directions @ train.X.T) <= 0, axis=1).min())


@scene("The floor")
def _(s):
    yield s.verdict().margin


@scene("The ceiling")
def _(s):
    yield from (2, s.verdict().radius)
    yield 2


@scene("The floor meets the ceiling")
def _(s):
    yield from (int(s.verdict().bound), s.updates_to_converge())


@scene("The proof, on real flowers")
def _(s):
    raw, scaled = s.each("scale")
    assert scaled.verdict().radius / raw.verdict().radius < 0.5 < scaled.verdict().margin / raw.verdict().margin
    for each in (raw, scaled):
        yield from (int(each.verdict().bound), each.updates_to_converge())


# Noise and the pocket


@scene("A few wrong labels")
def _(s):
    noisy = s.choose(flip=0.02)
    assert noisy.run.is_separable is False
    yield s.choose(flip=0).updates_to_converge()
    yield from (noisy.settings.flip, noisy.errors("perceptron"), len(noisy.data.train))


@scene("The last weights are luck")
def _(s):
    errors = s.history("perceptron").train_errors
    assert s.run.is_separable is False
    assert np.ptp(errors[-20:]) > 10
    yield from (s.run.training.fits["perceptron"].total_updates, errors[-1], len(s.data.train), errors.min())


@scene("Keep the best in your pocket")
def _(s):
    assert (s.step().pockets_errors, s.run.training.fits["pocket"].options["check"]) == (s.step().errors, "update")
    assert s.step().errors < s.step(-1).pockets_errors
    yield from (s.step(-1).errors, s.step().errors)


@scene("The pocket only watches")
def _(s):
    assert s.scene.view.update == s.run.outcome("pocket").update
    assert (np.diff(s.history("pocket").train_errors) < 0).all()
    yield from (s.scene.view.update, s.errors("pocket"), s.errors("perceptron"))


@scene("Best seen is not best possible")
def _(s):
    yield from (s.errors("pocket"), s.fewest_errors(), len(s.data.features))


@scene("A map of all boundaries")
def _(s):
    yield from (s.errors("pocket"), s.fewest_errors())


@scene("Training error is not test error")
def _(s):
    assert s.errors("pocket") < s.errors("perceptron")
    assert s.test_errors("pocket") > s.test_errors("perceptron")
    yield from (len(s.data.train), s.errors("pocket"), s.errors("perceptron"))
    yield from (len(s.data.test), s.test_errors("pocket"), s.test_errors("perceptron"))


@scene("One split proves little")
def _(s):
    splits = s.each("seed")
    assert {np.sign(each.test_errors("pocket") - each.test_errors("perceptron")) for each in splits} == {-1, 1}
    yield from (each.settings.seed for each in splits)
    yield from (each.test_errors(model) for model in ("pocket", "perceptron") for each in splits)


@scene("Cross-validation")
def _(s):
    yield len(s.evaluation.outcomes)
    yield from map(s.accuracy, ("pocket", "perceptron", "majority"))
    yield s.evaluation.record("pocket", "perceptron")["wins"]


@scene("Better on average, not always")
def _(s):
    assert s.accuracy("pocket") > s.accuracy("perceptron")
    yield from (s.settings.repeats, *s.evaluation.record("pocket", "perceptron").values(), len(s.table))


# Preprocessing


@scene("A table is not yet a set of vectors")
def _(s):
    kinds = [plan.kind for plan in s.data.problem.plans]
    yield from (*s.table.shape, kinds.count("number"), kinds.count("category"), s.table.isna().sum().sum())


@scene("Missing cells: drop the rows?")
def _(s):
    yield from (s.table.isna().any(axis=1).sum(), len(s.data.train) + len(s.data.test))


@scene("Missing cells: imputation")
def _(s):
    fills = [s.choose(fill=fill) for fill in ("mean", "median", "predict")]
    means = [each.accuracy("pocket") for each in fills]
    assert np.ptp(means) < min(np.ptp(each.evaluation.values("pocket")) for each in fills)
    yield from (len(s.evaluation.outcomes), *means)


@scene("Categories become numbers")
def _(s):
    yield s.table["A6"].nunique()
    yield from (len(s.choose(encode=encode).data.features) for encode in ("one-hot", "ordinal"))


@scene("Seeing 43 dimensions")
def _(s):
    yield from [len(s.data.features)] * 2
    yield from (s.errors("pocket"), len(s.data.train), s.test_errors("pocket"), len(s.data.test))


@scene("Why was this one refused?")
def _(s):
    (place,) = np.flatnonzero(s.data.problem.row_numbers(s.data.split.test) == int(s.scene.view.example))
    terms = s.data.test.X[place] * s.weights("pocket")
    assert (s.data.classes[s.data.test.class_indexes[place]], s.data.features[np.abs(terms).argmax()]) == (
        "+",
        "A9 = f",
    )
    yield from (int(s.scene.view.example), terms.sum() + s.run.outcome("pocket").weights[0, 0], terms.min())


@scene("One column drowns the others")
def _(s):
    yield from (s.table["A15"].max(), s.data.train.X[:, s.data.preprocessing.is_one_hot].max())
    yield from (s.choose(scale=scale).test_errors("pocket") for scale in ("none", "minmax"))


@scene("Which scaling?")
def _(s):
    yield s.settings.folds
    yield from s.validated("pocket")["validation_error"][["none", "minmax", "standard"]]


@scene("Preprocessing is learned too")
def _(s):
    assert (s.settings.fill, s.settings.scale) == ("mean", "minmax")
    yield from (len(s.data.train), len(s.data.test))


@scene("Words as features")
def _(s):
    weights = dict(zip(s.data.features, s.weights("perceptron"), strict=True))
    assert weights["great"] > 0 > weights["not"]
    yield from (len(s.data.features), s.test_errors("perceptron"), len(s.data.test))


@scene("Try the simple model first")
def _(s):
    earlier = SCENES["Missing cells: imputation"]
    whole = Screen(earlier, earlier.settings)
    assert s.settings == whole.settings.change(features=["A9"])
    assert s.data.classes[s.data.majority] == "-"
    yield from (s.table["A9"].nunique(), s.accuracy("pocket"))
    yield from (whole.table.shape[1], whole.accuracy("pocket"), s.accuracy("majority"))


# Losses and margins


@scene("How wrong is a mistake?")
def _(s):
    assert s.step().is_update
    yield from (s.step().y * s.step().scores[0], 0)


@scene("Gradient descent")
def _(s):
    losses = s.history("adaline").losses
    assert losses[-1] == pytest.approx(s.history("least-squares").losses[-1], abs=1e-4)
    assert s.run.is_separable is False
    yield from (1, 2, len(losses) - 1, losses[0], losses[-1])


@scene("Now the learning rate matters")
def _(s):
    slow, good, wild = (s.choose(eta=eta).history("adaline").losses for eta in (0.1, 1, 1.2))
    yield from (0.1, slow[-1], len(slow) - 1, 1, good[-1], 1.2, wild[-1] // 1000 * 1000)


@scene("A narrow valley")
def _(s):
    history = s.history("adaline")
    steps = np.diff(history.weights[:, 0], axis=0)
    assert np.sum(steps[:10] * steps[1:11], axis=1).max() < 0
    assert "diverges" in " ".join(run_of(s.settings.change(eta=1.1 * s.settings.eta)).notes)
    yield from (s.settings.eta, len(history) - 1, history.losses[-1])


@scene("One example at a time")
def _(s):
    single, whole = (s.choose(batch_size=size).history("adaline").losses for size in (1, len(s.data.train)))
    yield from (single[len(s.data.train)], whole[-1], len(whole) - 1)


@scene("Punished for being too right")
def _(s):
    far = np.linalg.norm(s.data.train.X - s.data.train.X.mean(axis=0), axis=1).argmax()
    assert (s.errors("perceptron"), s.errors("svm"), s.settings.points[far][2]) == (0, 0, "B")
    assert s.margins("least-squares")[far] > 1
    without = s.settings.change(points=[point for k, point in enumerate(s.settings.points) if k != far])
    assert run_of(without).outcome("least-squares").train_errors == 0
    yield from (len(s.data.train), s.errors("least-squares"))


@scene("The logistic loss")
def _(s):
    history = s.history("logistic-descent")
    assert (np.diff(history.losses) < 0).all()
    assert (np.diff(history.train_errors) == 0).any()
    yield from (1, history.losses[0], history.losses[-1], history.train_errors[-1])


@scene("Which separator is best?")
def _(s):
    assert (s.errors("perceptron"), s.errors("svm"), s.settings.scale) == (0, 0, "none")
    margins = [s.margins(name).min() / np.linalg.norm(s.run.outcome(name).weights[0, 1:]) for name in s.settings.models]
    assert margins[1] == pytest.approx(separability.decide(s.run).separator.margin, abs=1e-3)
    yield from margins


@scene("Support vectors")
def _(s):
    yield from (len(s.data.train), len(separability.decide(s.run).separator.support))


@scene("A soft margin")
def _(s):
    soft, hard = (s.choose(svm_c=c) for c in (0.1, 100))
    assert np.linalg.norm(soft.run.outcome("svm").weights[0, 1:]) < np.linalg.norm(
        hard.run.outcome("svm").weights[0, 1:]
    )
    yield from (0, 1)
    for each in (soft, hard):  # the solver puts an example that is on the margin within 0.001 of it
        yield from (each.settings.svm_c, np.sum(each.margins("svm") < 1.002))


@scene("Does the loss matter here?")
def _(s):
    means, spreads = zip(*map(s.evaluation.mean_and_spread, s.settings.models), strict=True)
    assert s.settings.models == ("perceptron", "adaline", "logistic-descent", "svm")
    assert np.ptp(means) < min(spreads)
    yield from (len(s.evaluation.outcomes), *means)


# Curves and many classes


@scene("The limit of a straight boundary")
def _(s):
    yield from (s.fewest_errors(), len(s.data.train), *s.data.train.X[-1])


@scene("New features, the same perceptron")
def _(s):
    assert s.choose(terms="powers").run.is_separable is False
    products = s.choose(terms="products")
    yield from (products.updates_to_converge(), len(products.data.features))


@scene("Closing the boundary")
def _(s):
    yield from (1, s.choose(degree=1).errors("pocket"), len(s.data.train), 2, s.choose(degree=2).updates_to_converge())


@scene("A plane cuts the bowl")
def _(s):
    weights = dict(zip(s.data.features, s.weights("perceptron"), strict=True))
    assert s.errors("perceptron") == 0
    assert 4 * weights["x₁²"] * weights["x₂²"] > weights["x₁·x₂"] ** 2  # a bowl
    yield from ()


@scene("Fitting the noise")
def _(s):
    line, curve = s.choose(degree=1), s.choose(degree=8)
    assert (s.settings.dataset, s.settings.flip > 0) == ("line", True)
    assert curve.test_errors("pocket") > line.test_errors("pocket")
    yield from (1, line.errors("pocket"), len(s.data.train), line.test_errors("pocket"), len(s.data.test))
    yield from (8, len(curve.data.features), curve.errors("pocket"), curve.test_errors("pocket"))


@scene("Choosing the degree")
def _(s):
    errors = s.validated("pocket")
    train, validation = errors["train_error"], errors["validation_error"]
    assert (s.settings.models, validation.idxmin()) == (("pocket",), 1)
    yield from (len(s.data.train), 1, 8, train[1], train[8], validation[1], validation[8], 1)


@scene("More examples tame the curve")
def _(s):
    few, many = (
        (
            each.settings.size,
            each.errors("pocket") / len(each.data.train),
            each.test_errors("pocket") / len(each.data.test),
        )
        for each in s.each("size")
    )
    assert s.settings.test_size == 0.9
    assert few[1] < many[1] < many[2] < few[2]
    yield from (s.settings.degree, *few, *many, s.settings.flip, s.settings.flip)


@scene("A score for each class")
def _(s):
    step, classes = s.step(), s.data.classes
    assert (classes[int(step.y)], classes[step.scores.argmax()]) == ("versicolor", "virginica")
    assert (step.after - step.before)[:, 0].tolist() == [0, 1, -1]
    yield from (len(classes), 2)


@scene("Together, or each against the rest")
def _(s):
    joint, apart = s.choose(multiclass="joint"), s.choose(multiclass="one-vs-rest")
    assert joint.errors("pocket") == apart.errors("pocket")
    yield from (joint.errors("pocket"), len(s.data.train))
    yield from (each.history("perceptron").updates[-1] for each in (joint, apart))


@scene("The class in the middle")
def _(s):
    assert (s.settings.positive, s.settings.negative) == ("versicolor", None)
    yield from (s.fewest_errors(), len(s.data.train))


@scene("Handwritten digits")
def _(s):
    yield from (len(s.data.classes), len(s.data.features), s.run.training.fits["perceptron"].epochs)
    yield from (s.test_errors("perceptron"), len(s.data.test))


# Regularisation and validation


@scene("Wild curves need large weights")
def _(s):
    assert s.errors("logistic") == 0
    yield from (s.settings.degree, len(s.data.train), s.test_errors("logistic"), len(s.data.test))
    yield np.abs(s.weights("logistic")).max()


@scene("A price on the weights")
def _(s):
    yield from (1, 2)
    for each in s.each("reg_lambda")[1:]:
        yield from (vars(each.settings)["reg_lambda"], each.errors("logistic"), each.test_errors("logistic"))


@scene("Loss against penalty")
def _(s):
    assert np.diff([np.linalg.norm(each.weights("logistic")) for each in s.each("reg_lambda")]).max() < 0
    yield from ()


@scene("A diamond has corners")
def _(s):
    assert s.data.features[0] == "sepal length"
    yield from (each.weights("logistic")[0] for each in s.each("penalty"))


@scene("L1 chooses features")
def _(s):
    yield len(s.data.features)
    for strength in (1, 10):
        yield from (
            strength,
            np.count_nonzero(run_of(s.settings.change(reg_lambda=strength)).outcome("logistic").weights[0, 1:]),
        )
    yield 0


@scene("Let validation choose")
def _(s):
    errors = s.validated("logistic")
    assert errors["train_error"][errors.index.min()] == 0
    yield from (s.settings.folds, s.chosen(), errors["validation_error"].min())


@scene("A small validation set is noisy")
def _(s):
    yield from (s.settings.validation, *(each.settings.seed for each in s.each("seed")))
    yield from (each.chosen() for each in s.each("seed"))


@scene("The test comes last")
def _(s):
    best = run_of(s.settings.change(reg_lambda=s.chosen()))
    yield from (s.chosen(), len(s.data.train), best.outcome("logistic").test_errors, len(s.data.test))


# Kernels


@scene("Weights are sums of examples")
def _(s):
    assert s.history("perceptron").rows.tolist() == s.history("kernel-perceptron").rows.tolist()
    yield s.updates_to_converge()


@scene("XOR without new features")
def _(s):
    assert s.errors("kernel-perceptron") == 0
    yield from (1, s.settings.kernel_degree, s.run.training.fits["kernel-perceptron"].total_updates)


@scene("A score from memory")
def _(s):
    assert (s.settings.worked_model, s.settings.kernel) == ("kernel-perceptron", "rbf")
    yield 1


@scene("The memory grows")
def _(s):
    fit = s.run.training.fits["kernel-perceptron"]
    assert fit.converged
    yield from (fit.total_updates, len(fit.remembered.rows), len(s.data.train))


@scene("Margins bend too")
def _(s):
    yield from (s.test_errors("svm"), len(s.data.test), s.test_errors("kernel-svm"))


@scene("How far does an example reach?")
def _(s):
    assert s.choose(gamma=100).errors("kernel-svm") == 0
    yield from (each.settings.gamma for each in s.each("gamma"))
    yield from (*(each.test_errors("kernel-svm") for each in s.each("gamma")), len(s.data.test))


@scene("C is regularisation")
def _(s):
    for each in s.each("svm_c")[::-1]:
        yield from (each.settings.svm_c, each.errors("kernel-svm"), each.test_errors("kernel-svm"))


@scene("Choosing γ")
def _(s):
    yield from (s.chosen(), s.validated("kernel-svm")["validation_error"].min())


# Probabilities and the cut-off


@scene("How sure can we be?")
def _(s):
    bias, weight = s.run.outcome("logistic").weights[0]
    yield from (s.settings.reg_lambda, -bias / weight, s.errors("logistic"))


@scene("From a score to a probability")
def _(s):
    yield from (1, 1, 0, expit(0))


@scene("Too sure")
def _(s):
    assert s.run.is_separable
    for each in s.each("reg_lambda"):
        yield from (each.settings.reg_lambda, expit(each.margins("logistic").min()))


@scene("98% right, and worthless")
def _(s):
    (common, rare), accuracy = s.test_scores("logistic"), 1 - s.test_errors("logistic") / len(s.data.test)
    assert common.max() < 0
    yield from (accuracy, len(s.data.test), len(rare), accuracy, np.sum(rare > 0))


@scene("Move the cut-off")
def _(s):
    false_alarms, found = (np.sum(scores > -3) for scores in s.test_scores("logistic"))
    rare = np.sum(s.data.test.y > 0)
    yield from (-3, found, rare, found / rare, false_alarms, found / (found + false_alarms))


@scene("Or weight the classes")
def _(s):
    (common, rare), costs = s.test_scores("logistic"), s.run.training.fits["logistic"].class_costs
    plain = s.choose(class_weight="none").test_scores("logistic")
    assert np.mean(rare[:, None] > common) == pytest.approx(np.mean(plain[1][:, None] > plain[0]), abs=0.01)
    yield from (round(costs[1] / costs[0], 9), np.sum(rare > 0), len(rare), np.sum(common > 0))


@scene("All cut-offs at once")
def _(s):
    common, rare = s.test_scores("logistic")
    yield np.mean(rare[:, np.newaxis] > common)


@scene("Errors have prices")
def _(s):
    benign, malignant = s.test_scores("logistic")
    assert s.data.classes[1] == "malignant"
    yield from (np.sum(malignant <= 0), len(malignant), -1, np.sum(malignant <= -1), np.sum(benign > -1))
    yield from (9, 1 / (1 + 9))


@scene("Probabilities for many classes")
def _(s):
    yield from (5, 1.5, *plaviz.run(s.settings).models["softmax"].predict_proba([[5, 1.5]])[0])


# Generative or discriminative?


@scene("Describe the classes first")
def _(s):
    yield from (s.data.problem.source.truth.bayes_error, s.test_errors("lda"), len(s.data.test))


@scene("Why the boundary is straight")
def _(s):
    yield from (s.choose(unequal=1).test_errors(name) for name in ("lda", "qda"))


@scene("The best direction")
def _(s):
    a, b = (s.data.train.of_class(k).X for k in (0, 1))
    gap, within = b.mean(axis=0) - a.mean(axis=0), (np.cov(a.T) + np.cov(b.T)) / 2
    assert len(a) == len(b)
    yield from ((gap @ w) ** 2 / (w @ within @ w) for w in (gap, s.weights("lda")))


@scene("Many classes in a plane")
def _(s):
    yield from (len(s.data.features), len(s.data.classes), 10, 10 - 1)


@scene("Every parameter costs examples")
def _(s):
    yield from (*s.data.train.X.shape[::-1], s.errors("qda"), s.test_errors("qda"), len(s.data.test))
    yield s.test_errors("lda")


@scene("Naive Bayes")
def _(s):
    yield from (s.test_errors("naive-bayes"), s.test_errors("lda"))


@scene("A true assumption pays")
def _(s):
    yield from (len(s.data.train), s.test_errors("logistic"), s.test_errors("lda"))


@scene("A false one costs")
def _(s):
    yield from (s.test_errors("naive-bayes"), len(s.data.test), s.test_errors("logistic"))


@scene("How sure is a weight?")
def _(s):
    assert s.data.classes[1] == "versicolor"
    yield from (
        plaviz.run(s.settings).models["logistic"].summary().loc["petal length", ["weight", "standard_error", "z"]]
    )


@pytest.mark.slow
@pytest.mark.parametrize("title", SCENES)
def test_a_scene_quotes_the_numbers_of_its_runs(title):
    shown = SCENES[title]
    numbers_agree(
        f"{title} {shown.say} {shown.question} {shown.answer}", list(CHECKS[title](Screen(shown, shown.settings)))
    )


@pytest.mark.parametrize(
    "text",
    [
        "It makes 1,212 updates, to −0.50 and 85.5%.",
        "It makes 1,211 updates, to 0.50 and 85.5%.",
        "It makes 1,211 updates, to −0.50 and 85.6%.",
        "It makes 1,211 updates, to −0.50 and 85.5%, in $t = 7$ epochs.",
        "It makes 1,211 updates, to −0.50 and 85.5%, in seven epochs.",
        "It makes 1,211 updates, to −0.50.",
    ],
)
def test_a_wrong_added_or_lost_number_is_noticed(text):
    values = [1211, -0.501, 0.8549]
    numbers_agree("It makes 1,211 updates, to −0.50 and 85.5%, with $x_1^2$ and A15.", values)
    with pytest.raises(AssertionError):
        numbers_agree(text, values)


def test_every_scene_has_a_check_of_its_own():
    assert [each.title for name in COURSE for each in shipped_lesson(name).scenes] == list(CHECKS)


@pytest.mark.parametrize("title", [title for title, each in SCENES.items() if each.focus])
def test_a_scenes_focus_is_among_its_slides(title):
    shown = SCENES[title]
    assert shown.focus in make_screen(Runner(), ScreenRequest(shown.page, shown.settings)).slides


@pytest.mark.parametrize("title", [title for title, each in SCENES.items() if each.focus == "loss"])
def test_no_scene_draws_different_losses_in_one_chart(title):
    assert len({model.loss.name for model in run_of(SCENES[title].settings).models.values()}) == 1


def test_the_course_uses_every_page():
    assert {each.page for each in SCENES.values()} == set(PAGES)


@pytest.mark.parametrize("name", COURSE)
def test_a_lesson_fits_twenty_minutes_and_a_projector(name):
    lesson = shipped_lesson(name)
    assert 7 <= len(lesson.scenes) <= 11
    assert not NUMBER.search(lesson.title)
    for each in lesson.scenes:
        shown = as_html(f"{each.say} {each.question} {each.answer}")
        assert "preset" in each.query
        assert len(each.title) < 40
        assert len(each.choices) <= 2
        assert len(re.sub("<[^>]*>", "", shown)) <= 520, each.title
        assert (each.question[-1], each.answer[-1]) == ("?", ".")
        assert not re.search(r"<code>|[$\\]", shown)  # every formula was understood
