"""The solvers keep the answers that they have given, and every model answers on the bundled data without a warning."""

import json
import random
from pathlib import Path

import pytest

import plaviz
from plaviz.data.datasets import DATASETS
from plaviz.experiment.run import Runner
from plaviz.learn.learners.logistic_descent import NO_MINIMUM
from plaviz.learn.models import MODELS
from plaviz.settings import Settings

STORED = json.loads((Path(__file__).parents[1] / "stored" / "solvers-3695386.json").read_text(encoding="utf-8"))
COURSE_SETTINGS = {
    "dataset": [name for name in DATASETS if name not in ("file", "digits", "reviews")],
    "scale": ["standard", "standard", "minmax", "none"],
    "multiclass": ["off", "joint", "one-vs-rest"],
    "epochs": [1, 5, 20],
    "fit_intercept": [True, True, False],
    "reg_lambda": [None, 0.01, 10],
    "penalty": ["l2", "l2", "l1"],
    "svm_c": [0.01, 1, 100],
    "kernel": ["rbf", "rbf", "polynomial", "linear"],
    "gamma": [0.01, 0.1, 1],
    "sklearn_tol": [0.001, 0],
}


def course_settings(seed):
    """A course scales the features for any kernel but the RBF, on which libsvm doesn't converge either."""
    choose = random.Random(seed).choice
    settings = {name: choose(values) for name, values in COURSE_SETTINGS.items()}
    return settings | ({"kernel": "rbf"} if settings["scale"] == "none" else {})


@pytest.mark.slow
@pytest.mark.parametrize("dataset", sorted({settings["dataset"] for _, settings, *_ in STORED}))
def test_the_solvers_answers_are_as_released(dataset):
    for name, settings, errors, loss in STORED:
        if settings["dataset"] == dataset:
            result = plaviz.run(models=[name], **settings)
            model = result.models[name]
            # The processor's rounding decides a score that L1 leaves at 0, and how far weights without a minimum run.
            is_open = settings.get("penalty") == "l1" or any(NO_MINIMUM in note for note in result.notes)
            counts = [model.train_errors, model.test_errors]
            assert counts == pytest.approx(errors, abs=1 if is_open else 0), (name, settings)
            # That release stopped these within 0.01% of the objective, of which the loss is only a part.
            was_rough = (dataset, name) == ("reviews", "logistic") and "penalty" not in settings
            assert model.train_loss == pytest.approx(loss, rel=5e-3 if was_rough else 1e-4, abs=1e-5), (name, settings)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(25))
def test_every_model_answers_with_a_courses_settings(seed):
    for name in MODELS.keys() - {"qda"}:  # which rightly refuses a singular covariance
        assert list(plaviz.run(models=[name], **course_settings(seed)).models) == [name]


@pytest.mark.parametrize(
    ("dataset", "changes", "advice"),
    [
        (
            "iris-overlap",
            {"models": ["least-squares"], "scale": "none", "degree": 10},
            "Scale the features, or lower the degree, or raise λ.",
        ),
        (
            "crx",
            {"models": ["kernel-svm"], "scale": "none", "kernel": "polynomial"},
            "features. Scale the features, or lower the kernel's degree, or lower C.",
        ),
        ("moons", {"models": ["kernel-svm"], "kernel": "polynomial", "svm_c": "inf"}, "none does. Choose a finite C."),
        (
            "spirals",
            {"models": ["kernel-svm"], "gamma": 1e-4, "svm_c": "inf"},
            "too thin to compute. Choose a finite C.",
        ),
        (
            "moons",
            {"models": ["kernel-svm"], "kernel": "polynomial", "kernel_degree": 20, "gamma": 100},
            "features. Lower the kernel's degree, or lower C.",
        ),
    ],
)
def test_without_an_answer_the_advice_fits_the_run(dataset, changes, advice):
    with pytest.raises(plaviz.InputError) as no_answer:
        plaviz.run(dataset, **changes)
    assert str(no_answer.value).endswith(advice)


def test_examples_outside_the_margin_are_not_support_vectors_on_unscaled_features():
    result = plaviz.run(
        "penguins", multiclass="off", scale="none", models=["kernel-svm"], kernel="polynomial", svm_c=1000
    )
    assert len(result.models["kernel-svm"].support_vectors) == 6


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("dataset", "degree", "errors"), [("wine", 3, 0), ("breast-cancer", 3, 0)])
def test_where_ridge_gives_up_it_does_not_warn(dataset, degree, errors):
    changes = {"degree": degree, "scale": "none", "reg_lambda": 1}
    assert plaviz.run(dataset, models=["least-squares"], **changes).models["least-squares"].train_errors == errors


def test_a_solver_reports_for_each_class():
    shares = []
    Runner().run(Settings(dataset="wine", multiclass="joint", models=["svm"]), lambda _, share: shares.append(share))
    assert sorted(set(shares)) == [0, 1 / 3, 2 / 3]
