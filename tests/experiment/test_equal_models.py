"""Only the chosen models are trained, each on its own, and what they have to say goes with their results."""

import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import plaviz
from plaviz.api.result import run_of
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.experiment.tuning import tune
from plaviz.player.payload import make_payload
from plaviz.screens.compare import screen_of_run
from tests.helpers import preset, run_inside
from tests.screens.reading import screen_of, words

INPUTS = Path(__file__).parent.parent / "learn" / "inputs"
YEARS = np.linspace(1990, 2025, 60)[:, np.newaxis], np.resize([0, 0, 1, 1, 1], 60)


def test_the_perceptron_and_the_pocket_are_trained_when_they_are_read():
    result, usual = pickle.loads(pickle.dumps(plaviz.run("iris-overlap", models=["svm"]))), plaviz.run("iris-overlap")
    assert list(run_of(result).training.fits) == ["svm"]
    assert (result.updates, result.pocket.update, result.check) == (usual.updates, 712, "update")


def test_a_class_that_ends_early_does_not_end_the_others():
    def adaline(**changes):
        return plaviz.run("three-irises", models=["adaline"], eta=0.13, epochs=400, **changes).models["adaline"]

    alone = [adaline(multiclass="off", positive=name) for name in ("setosa", "versicolor", "virginica")]
    assert len({each.update for each in alone}) > 1
    assert adaline().weights.tolist() == [each.weights.tolist() for each in alone]


def test_a_model_without_an_answer_says_so_in_its_panel_and_the_others_go_on():
    result = plaviz.run(table=YEARS, scale="none", degree=10, epochs=2, models=["least-squares", "perceptron"])
    payload = make_payload(run_of(result))
    assert list(result.models) == [each["name"] for each in payload["models"]] == ["perceptron"]
    assert [(each["place"], each["reason"]) for each in payload["failures"]] == [(0, result.notes[-2])]
    with pytest.raises(plaviz.InputError, match=r"Least squares has no answer here\. Its optimum is beyond"):
        result.models["least-squares"]


def test_a_baseline_that_refuses_a_table_leaves_the_others_their_scores():
    evaluation = plaviz.evaluate("xor", sklearn_early_stopping=True)
    assert list(evaluation.to_dict()["models"]) == ["perceptron", "pocket", "averaged", "logistic", "majority"]
    assert any("Switch off early stopping" in note for note in evaluation.notes)


def test_an_evaluation_is_about_the_chosen_models_and_they_come_first():
    evaluation = plaviz.evaluate("four-classifiers", models=["svm", "adaline"], baselines=["majority", "adaline"])
    assert list(evaluation.to_dict()["models"]) == ["svm", "adaline", "majority"]
    assert "Over 5 folds, Adaline's mean test accuracy is" in repr(evaluation)
    assert "pocket" not in repr(evaluation)


def test_an_evaluation_warns_of_nothing_and_leaves_the_process_as_it_is_meanwhile():
    def state():
        return repr((warnings.filters, [pool["num_threads"] for pool in threadpool_info()]))

    settings, seen = preset("iris-overlap", epochs=2, folds=2, models=["svm"]), set()
    with warnings.catch_warnings(action="error"):
        evaluate(Runner(), settings)  # loads the libraries
        evaluate(Runner(), settings, lambda *_: seen.add(state()))
        assert seen == {state()}


@pytest.mark.parametrize("dataset", ["iris", "crx", "sonar", "penguins", "wine", "breast-cancer", "digits"])
@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize("name", ["adaline", "logistic-descent"])
def test_with_no_learning_rate_set_every_step_lowers_the_loss(dataset, scale, name):
    result = plaviz.run(dataset, scale=scale, epochs=20, models=[name])
    assert (np.diff(result.models[name].history()["loss"]) < 0).all()
    [panel], eta = make_payload(run_of(result))["models"], run_of(result).training.fits[name].eta
    aside = panel["aside"].removeprefix("one against the rest").removeprefix(", ")
    assert bool(aside) == (eta < 1) == any(f"It uses {aside}," in note for note in result.notes)


def test_adaline_converges_by_default():
    result = plaviz.run(INPUTS / "adaline_default.csv", test_size=0, models=["adaline"])
    assert result.models["adaline"].train_errors == 1


@pytest.mark.parametrize("name", ["adaline", "logistic-descent"])
def test_a_learning_rate_that_is_too_large_comes_with_one_that_works(name):
    def run(eta):
        return run_of(plaviz.run(INPUTS / "descent_overshoots.csv", test_size=0, scale="none", models=[name], eta=eta))

    too_fast = run(1)
    mended = run(too_fast.working_eta)
    assert (bool(too_fast.warnings), mended.warnings) == (True, [])
    assert (np.diff(mended.histories()[name].losses) < 0).all()


def test_a_models_notes_are_in_vary_in_step_by_step_and_in_the_exported_player():
    settings, run = preset("adaline-diverges"), run_inside("adaline-diverges")
    assert "At 1.2 and 10: Adaline diverges" in " ".join(tune(Runner(), settings.change(vary="eta")).notes)
    assert "Adaline diverges" in words(screen_of("steps", "adaline-diverges").blocks)
    assert run.warnings[0] in words(screen_of_run(run).blocks)


def test_vary_has_a_gap_where_a_model_has_no_answer():
    found = tune(Runner(), preset("iris-overlap", models=["least-squares"], vary="degree", validation=25))
    assert found.table["train_error"].isna().tolist()[::9] == [False, True]
    assert "10: Least squares has no answer here" in found.notes[0]


def sheet(**changes):
    return screen_of("steps", "xor", **changes).slides["score"]().picture[0].sheet


@pytest.mark.parametrize(
    ("changes", "ending"),
    [
        ({"epochs": 3}, "after the last of 3 epochs."),
        ({"max_updates": 5}, "at the maximum of 5 updates."),
        ({"dataset": "and"}, "converged."),
        ({"dataset": "and", "models": ["adaline"], "eta": 1e5}, "Adaline was stopped when a score passed 10¹⁵."),
    ],
)
def test_the_last_step_says_why_training_ended(changes, ending):
    assert sheet(**changes)["ending"].endswith(ending)


def test_the_step_from_which_xor_repeats_is_marked():
    assert sheet()["cycle"] == (9, 5)


def test_the_json_has_the_notes_of_the_pair_that_it_adds_and_outlasts_its_failure():
    found = plaviz.run("iris-overlap", models=["svm"], order="random-mistake", check="ratchet", epochs=2).to_dict()
    assert "ratchet" in found["notes"][0]
    found = plaviz.run(table=YEARS, scale="none", degree=10, start="least-squares", models=["majority"]).to_dict()
    assert (found["perceptron"], list(found["models"])) == (None, ["majority"])


def test_an_evaluation_without_the_perceptron_does_not_speak_of_it():
    assert plaviz.evaluate("iris-separable", models=["svm"], baselines=[], folds=0, repeats=2).notes == ()
