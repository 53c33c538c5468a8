"""Every number in the course's titles and words, against the runs that its scenes show.

A scene's check yields the numbers of its text in order, and asserts what the text claims in words. A constant of a
formula is yielded as it is. Subscripts, exponents and names such as A9 are not numbers, and neither is "one".
"""

import re
from functools import cache

import numpy as np
import pytest

from plaviz.errors import no_progress
from plaviz.experiment import separability
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.experiment.steps import worksheet_of
from plaviz.experiment.sweep import sweep
from plaviz.lessons.heading import words_as_html
from plaviz.lessons.lesson import COURSE, PAGES, shipped_lesson

WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER = re.compile(rf"(?<![A-Za-z\d_^])[−-]?\d+(?:,\d{{3}})*(?:\.\d+)?%?|\b(?:{'|'.join(WORDS)})\b", re.IGNORECASE)
SCENES = {scene.title: scene for name in COURSE for scene in shipped_lesson(name).scenes}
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


@cache
def run_of(settings):
    return Runner().run(settings)


@cache
def evaluation_of(settings):
    return evaluate(Runner(), settings)


class Screen:
    """What a scene shows, as it is linked or with some of its choices made."""

    def __init__(self, scene, settings):
        self.scene, self.settings = scene, settings

    def choose(self, **choices):
        settings = self.settings.change(**choices)
        assert settings in self.scene.variants()
        return Screen(self.scene, settings)

    def each(self, name):
        return [self.choose(**{name: value}) for value in self.scene.options()[name]]

    @property
    def run(self):
        return run_of(self.settings)

    @property
    def data(self):
        return self.run.data

    @property
    def table(self):
        return self.data.problem.source.table[[plan.column for plan in self.data.problem.plans]]

    @property
    def evaluation(self):
        assert self.scene.page == "evaluate"
        return evaluation_of(self.settings)

    def updates_to_converge(self):
        assert self.run.training.fits["perceptron"].converged
        return self.run.training.fits["perceptron"].total_updates

    def errors(self, model):
        assert model in self.settings.models
        return self.run.outcome(model).train_errors

    def test_errors(self, model):
        assert model in self.settings.models
        return self.run.outcome(model).test_errors

    def history(self, model):
        return self.run.histories()[model]

    def margins(self, model):
        """y·s of each training example."""
        bias, *weights = self.run.outcome(model).weights[0]
        return self.data.train.y * (self.data.train.X @ weights + bias)

    def step(self, offset=0):
        assert self.scene.page == "steps"
        return worksheet_of(self.run, "perceptron").steps[self.scene.position - 1 + offset]

    def accuracy(self, model):
        return self.evaluation.mean_and_spread(model)[0]

    def swept_errors(self, model):
        table = sweep(Runner(), self.settings).table
        return table[table["model"] == model].set_index("value")

    def fewest_errors(self):
        best = separability.search(self.run, no_progress)
        assert best.proven
        return best.errors


def scene(title):
    return lambda check: CHECKS.setdefault(title, check)


# The perceptron


@scene("A score and its sign")
def _(s):
    assert (s.step().y, s.step().is_update, s.step(1).y, sum(s.data.train.y > 0)) == (-1, False, 1, 1)
    yield from (*s.step().x, *s.step().scores, *s.step(1).x)


@scene("Learning from a mistake")
def _(s):
    assert s.step().is_update
    assert s.step(1).is_update
    yield from (s.step().y, s.step(-1).errors, s.step().errors)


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
    for eta in (1, 0.01):
        yield from (eta, s.choose(start="random", eta=eta).updates_to_converge())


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
    assert (s.step().pocket.errors_after, s.run.training.fits["pocket"].options["check"]) == (s.step().errors, "update")
    assert s.step().errors < s.step().pocket.errors_before
    yield from (s.step(-1).errors, s.step().errors)


@scene("The pocket only watches")
def _(s):
    assert s.scene.position == s.run.outcome("pocket").update
    assert (np.diff(s.history("pocket").train_errors) < 0).all()
    yield from (s.scene.position, s.errors("pocket"), s.errors("perceptron"))


@scene("Best seen is not best possible")
def _(s):
    yield from (s.errors("pocket"), s.fewest_errors(), len(s.data.features))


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


@scene("One column drowns the others")
def _(s):
    yield from (s.table["A15"].max(), s.data.train.X[:, s.data.preprocessing.is_one_hot].max())
    yield from (s.choose(scale=scale).test_errors("pocket") for scale in ("none", "minmax"))


@scene("Which scaling?")
def _(s):
    yield s.settings.folds
    yield from s.swept_errors("pocket")["test_error"][["none", "minmax", "standard"]]


@scene("Preprocessing is learned too")
def _(s):
    assert (s.settings.fill, s.settings.scale) == ("mean", "minmax")
    yield from (len(s.data.train), len(s.data.test))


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
        yield from (each.settings.svm_c, np.sum(each.margins("svm") < 0.998))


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


@scene("Fitting the noise")
def _(s):
    line, curve = s.choose(degree=1), s.choose(degree=8)
    assert (s.settings.dataset, s.settings.flip > 0) == ("line", True)
    assert curve.test_errors("pocket") > line.test_errors("pocket")
    yield from (1, line.errors("pocket"), len(s.data.train), line.test_errors("pocket"), len(s.data.test))
    yield from (8, len(curve.data.features), curve.errors("pocket"), curve.test_errors("pocket"))


@scene("Choosing the degree")
def _(s):
    errors = s.swept_errors("pocket")
    train, test = errors["train_error"], errors["test_error"]
    assert (s.settings.redraw, train[8] < train[1], test[8] > test[1]) == (True, True, True)
    yield from (s.settings.repeats, 1, 8, train[1], train[8], test[1], test[8])


@scene("More examples tame the curve")
def _(s):
    few, many = (
        (
            len(each.data.train),
            each.errors("pocket") / len(each.data.train),
            each.test_errors("pocket") / len(each.data.test),
        )
        for each in s.each("size")
    )
    assert few[1] < many[1] < many[2] < few[2]
    yield from (s.settings.degree, *few, *many, s.settings.flip)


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
    yield from (joint.errors("perceptron"), len(s.data.train), apart.errors("perceptron"), apart.errors("pocket"))


@scene("The class in the middle")
def _(s):
    assert (s.settings.positive, s.settings.negative) == ("versicolor", None)
    yield from (s.fewest_errors(), len(s.data.train))


@scene("Handwritten digits")
def _(s):
    yield from (len(s.data.classes), len(s.data.features), s.run.training.fits["perceptron"].epochs)
    yield from (s.test_errors("perceptron"), len(s.data.test))


@pytest.mark.parametrize("title", SCENES)
def test_a_scene_quotes_the_numbers_of_its_runs(title):
    shown = SCENES[title]
    numbers_agree(f"{title} {shown.say}", list(CHECKS[title](Screen(shown, shown.settings))))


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


def test_the_course_uses_every_page():
    assert {each.page for each in SCENES.values()} == set(PAGES)


@pytest.mark.parametrize("name", COURSE)
def test_a_lesson_fits_twenty_minutes_and_a_projector(name):
    lesson = shipped_lesson(name)
    assert 7 <= len(lesson.scenes) <= 10
    assert not NUMBER.search(lesson.title)
    for each in lesson.scenes:
        shown = words_as_html(each.say)
        assert "preset" in each.query
        assert len(each.title) < 40
        assert len(each.choices) <= 2
        assert len(re.sub("<[^>]*>", "", shown)) <= 320, each.title
        assert shown.endswith("?</strong></p>\n")
        assert not re.search(r"<code>|[$\\]", shown)  # every formula was understood
