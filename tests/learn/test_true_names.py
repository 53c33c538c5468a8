"""A model's name, heading and labels say what it is."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from plaviz.experiment.scores import probabilities
from plaviz.learn.models import MODELS
from plaviz.player.payload import make_payload
from tests.helpers import run_inside


def test_with_many_classes_scikit_learns_perceptron_is_its_own():
    run = run_inside("three-irises", models=["sklearn"], eta=0.1, seed=1)
    theirs = Perceptron(eta0=0.1, random_state=1).fit(run.data.train.X, run.data.train.y)
    assert np.array_equal(run.outcome("sklearn").weights, np.column_stack([theirs.intercept_, theirs.coef_]))


def test_under_joint_training_a_heading_says_which_models_go_one_against_the_rest():
    run = run_inside("three-irises", models=["pocket", "svm", "sklearn", "majority"], multiclass="joint")
    assert [run.remarks_on(name) for name in run.models] == [[], ["one against the rest"], ["one against the rest"], []]
    assert run_inside("iris-overlap", models=["svm"]).title_of("svm") == "SVM"


@pytest.mark.parametrize(("scores", "likeliest"), [([57, 79, -1061], 1), ([0, 1e-20, -3], 1), ([1e-20], 1)])
@pytest.mark.parametrize("model", ["logistic", "softmax"])
def test_the_likeliest_class_is_the_predicted_one(model, scores, likeliest):
    found = probabilities(MODELS[model], np.array(scores, float)[:, np.newaxis])
    assert (found.argmax(), found.sum()) == (likeliest, pytest.approx(1))


def test_the_squared_loss_is_labelled_as_half_the_squared_error():
    run = run_inside("iris-overlap", models=["least-squares"])
    train, [[bias, *weights]] = run.data.train, run.outcome("least-squares").weights
    squared_error = np.mean((train.y - train.X @ weights - bias) ** 2)
    assert make_payload(run)["models"][0]["facts"] == [f"mean half squared error {squared_error / 2:.3}"]
