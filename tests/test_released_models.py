"""What the first release gave for every model, on every preset and a spread of links."""

import json
from pathlib import Path

import numpy as np
import pytest

import plaviz
from plaviz.experiment.run import Runner
from plaviz.experiment.sweep import sweep
from plaviz.experiment.tuning import is_tuning
from tests.test_released_results import settings_of

STORED = json.loads((Path(__file__).parent / "stored" / "models-1.0.json").read_text(encoding="utf-8"))
RUNS = [(link, name) for link, models in STORED["run"].items() for name in models]


def as_released(link):
    """With CHANGELOG.md's step for the learning rate."""
    settings = settings_of(link)
    return settings.change(eta=settings.eta or 1)


def is_corrected(link, name):
    """With many classes `sklearn` wasn't scikit-learn's, which test_true_names.py holds it to."""
    return name == "sklearn" and len(Runner().problem(settings_of(link)).classes) > 2


def of_a_model(link, name):
    """Its first weights stand for all, and the sum of its errors for the way there."""
    model = plaviz.run(as_released(link), models=[name]).models[name]
    return {
        "weights": np.column_stack([np.atleast_1d(model.bias), np.atleast_2d(model.weights)])[-1, :4].tolist(),
        "errors": [model.train_errors, model.test_errors],
        "update": model.update,
        "errors on the way": int(model.history()["train_errors"].sum()),
    }


def of_an_evaluation(link):
    found = plaviz.evaluate(as_released(link)).to_dict()
    errors = {name: [each["train_errors"], each["test_errors"]] for name, each in found["models"].items()}
    return errors | {key: found[key] for key in ("runs", "pocket_against_perceptron")}


def of_a_sweep(link):
    settings = settings_of(link)
    table = sweep(Runner(), settings).table.fillna(-1).round(9)
    return {name: table[table["model"] == name].to_numpy().tolist() for name in settings.models}


@pytest.mark.slow
@pytest.mark.parametrize(("link", "name"), RUNS)
def test_a_model_is_as_released(link, name):
    found, stored = of_a_model(link, name), dict(STORED["run"][link][name])
    if is_corrected(link, name):
        assert found["update"] == stored["update"]
    elif name in ("svm", "logistic"):  # they stopped a little short of the optimum, which test_solvers.py holds them to
        assert found["weights"] == pytest.approx(stored["weights"], rel=0.01, abs=0.15)
        assert found["errors"] == pytest.approx(stored["errors"], abs=2)
    elif name == "adaline" and max(map(abs, stored["weights"])) > 1e6:  # divergence magnifies rounding
        assert max(map(abs, found["weights"])) > 1e6
    else:
        assert found.pop("weights") == pytest.approx(stored.pop("weights"), rel=1e-9, abs=1e-12)
        assert found == stored


@pytest.mark.parametrize("link", STORED["evaluate"])
def test_an_evaluation_is_as_released(link):
    found, stored = of_an_evaluation(link), dict(STORED["evaluate"][link])
    assert np.array(found.pop("logistic")) == pytest.approx(np.array(stored.pop("logistic")), abs=1)
    if is_corrected(link, "sklearn"):
        del found["sklearn"], stored["sklearn"]
    assert found == stored


# The other stored sweeps scored a setting on the test examples, which CHANGELOG.md corrects.
@pytest.mark.parametrize("link", [link for link in STORED["vary"] if not is_tuning(settings_of(link))])
def test_a_sweep_is_as_released(link):
    assert of_a_sweep(link) == STORED["vary"][link]
