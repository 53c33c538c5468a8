import numpy as np
import pytest

import plaviz
from plaviz.experiment.steps import worksheet_of
from tests.helpers import data_of, run_inside, run_preset

SINGLE = {"scale": "standard", "batch_size": 1}


@pytest.mark.parametrize(
    ("name", "settings", "weights", "outcome"),
    [
        ("svm-descent", {"eta_schedule": "inverse-sqrt", "epochs": 20}, [0.121758, 0.617371, -2.888867], (2, 3, 20)),
        ("logistic-descent", {"eta_schedule": "inverse", "epochs": 10}, [0.237558, -0.487811, -1.403254], (13, 3, 10)),
        (
            "logistic-descent",
            {"eta": 0.1, "tolerance": 0.01, "epochs": 10_000},
            [0.068299, 3.631960, -13.999810],
            (3, 1, 330),
        ),
    ],
)
def test_the_overlapping_irises(name, settings, weights, outcome):
    model = run_preset("iris-overlap", models=[name], **SINGLE, **settings).models[name]
    assert [model.bias, *model.weights] == pytest.approx(weights, abs=1e-5)
    assert (model.train_errors, model.test_errors, model.epochs) == outcome


def test_it_is_pegasos_whose_lambda_is_ours_over_n():
    settings = {"eta_schedule": "inverse", "epochs": 3, "fit_intercept": False, "reg_lambda": 7.5, "eta": 10}
    result = run_preset("iris-overlap", models=["svm-descent"], **SINGLE, **settings)
    train, w = data_of(result).train, np.zeros(2)
    for t, (x, y) in enumerate(3 * list(zip(train.X, train.y, strict=True)), 1):
        eta = 1 / (0.1 * t)
        w = (1 - eta * 0.1) * w + (eta * y * x if y * (w @ x) <= 1 else 0)
    assert result.models["svm-descent"].weights == pytest.approx(w)


def test_only_a_falling_eta_closes_in_on_the_svm():
    def distance(schedule):
        descent, svm = run_preset("pegasos", eta_schedule=schedule).models.values()
        return np.linalg.norm([descent.bias - svm.bias, *(descent.weights - svm.weights)])

    assert distance("inverse-sqrt") < 0.1 < 1 < distance("constant")


def test_each_class_stops_by_itself():
    settings = {"models": ["adaline"], "scale": "standard", "tolerance": 1e-3, "epochs": 5_000}
    together = plaviz.run("iris", multiclass="one-vs-rest", test_size=0, **settings).models["adaline"]
    alone = plaviz.run("iris", positive="setosa", test_size=0, **settings).models["adaline"]
    assert (together.weights[0].tolist(), alone.epochs < together.epochs < 5_000) == (alone.weights.tolist(), True)


@pytest.mark.parametrize("class_weight", ["none", "balanced"])
@pytest.mark.parametrize("name", ["adaline", "logistic-descent", "svm-descent"])
def test_step_by_step_explains_each_update_with_its_own_rate(name, class_weight):
    settings = {"dataset": "and", "batch_size": 3, "eta": 0.5, "eta_schedule": "inverse", "epochs": 2}
    terms = worksheet_of(run_inside("xor", models=[name], class_weight=class_weight, **settings), name).gradient
    assert (terms.etas, terms.follow_the_formula, terms.explain_the_updates) == (
        [0.5, 0.25, 0.5 / 3, 0.125],
        True,
        True,
    )


@pytest.mark.parametrize("name", ["perceptron", "pocket", "averaged", "adaline", "logistic-descent", "svm-descent"])
def test_no_epochs_score_the_start_weights(name):
    model = plaviz.run("and", models=[name], epochs=0, start_weights=[-0.5, 1, 1]).models[name]
    assert ([model.bias, *model.weights], model.train_errors, model.updates, model.epochs) == ([-0.5, 1, 1], 2, 0, 0)


def test_an_evaluation_has_the_mean_epochs_updates_and_support_vectors():
    settings = {"models": ["logistic-descent", "svm"], "tolerance": 0.01, "epochs": 5_000, "folds": 0, "baselines": []}
    runs = [plaviz.run("moons", seed=seed, **settings).models for seed in range(3)]
    found = plaviz.evaluate("moons", repeats=3, **settings)
    models = found.to_dict()["models"]
    assert models["logistic-descent"]["epochs"]["values"] == [each["logistic-descent"].epochs for each in runs]
    mean = np.mean([len(each["svm"].support_vectors) for each in runs])
    assert (models["svm"]["support_vectors"]["mean"], "epochs" in models["svm"]) == (mean, False)
    assert f"{mean:.1f}".removesuffix(".0") in repr(found).splitlines()[2]


@pytest.mark.slow
def test_abu_mostafas_stopping_rule_takes_about_340_epochs():
    found = plaviz.evaluate(
        "line", extent=1, size=100, flip=0, test_size=0, scale="none", models=["logistic-descent"], batch_size=1,
        eta=0.01, order="shuffle", tolerance=0.01, epochs=10_000, folds=0, repeats=20, baselines=[],
    )  # fmt: skip
    assert found.scores["epochs"].mean() == pytest.approx(340, abs=30)


def test_no_epochs_leave_a_solver_its_answer():
    assert run_preset("iris-overlap", models=["lda"], epochs=0).models["lda"].train_errors == 3
