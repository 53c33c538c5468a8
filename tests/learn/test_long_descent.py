"""The compiled loop against the gradient learners themselves."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plaviz.experiment.training import make_task
from plaviz.learn.arithmetic import Examples
from plaviz.learn.models import MODELS
from plaviz.learn.recording import long_descent, trace
from plaviz.learn.recording.training import train
from plaviz.settings import Settings

CHOICES = {
    "batch_size": [1, 2, 7],
    "eta": [0.01, 0.1, 30],
    "eta_schedule": ["constant", "inverse-sqrt", "inverse"],
    "order": ["cyclic", "shuffle", "random", "random-mistake"],
    "start": ["zeros", "random"],
    "reg_lambda": [0, 2],
    "penalty": ["l2", "l1"],
    "penalise_bias": [False, True],
    "fit_intercept": [True, False],
    "class_weight": ["none", "balanced"],
    "tolerance": [None, 0.05],
    "max_updates": [None, 50],
}


def trained(name, classes, least_steps, **changes):
    random = np.random.RandomState(0)
    y = np.append(np.arange(classes), random.randint(classes, size=20)).astype(float)
    examples = Examples(random.normal(size=(len(y), 3)) + y[:, np.newaxis], 2 * y - 1 if classes == 2 else y, classes)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_descent, "_MIN_STEPS", least_steps)
        task = make_task(MODELS[name], examples, Settings(epochs=9, **changes))
        assert long_descent.is_long(MODELS[name], task) == (least_steps == 1)
        return train(MODELS[name], task)


def every_state(fit):
    return fit.trace.weights_at(np.arange(len(fit.trace)))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(["adaline", "logistic-descent", "svm-descent"]),
    st.sampled_from([2, 3]),
    st.fixed_dictionaries({name: st.sampled_from(values) for name, values in CHOICES.items()}),
)
def test_it_gives_the_learners_own_steps_and_warnings(name, classes, changes):
    compiled, plain = (trained(name, classes, least_steps, **changes) for least_steps in (1, 10**9))
    assert (compiled.trace.times.tolist(), compiled.updates.tolist()) == (
        plain.trace.times.tolist(),
        plain.updates.tolist(),
    )
    np.testing.assert_allclose(every_state(compiled), every_state(plain), rtol=1e-7, atol=1e-9)
    assert np.array_equal(compiled.trace.final, every_state(compiled)[-1])
    assert {each for each in compiled.notes if each.is_warning} == {each for each in plain.notes if each.is_warning}


def test_a_thinned_run_keeps_its_first_and_last_steps(monkeypatch):
    whole = trained("adaline", 3, 1, batch_size=1, eta=0.01)
    monkeypatch.setattr(trace, "_MAX_KEPT_STEPS", 40)
    thinned = trained("adaline", 3, 1, batch_size=1, eta=0.01)
    assert (thinned.updates[:4].tolist(), thinned.updates[-1], len(thinned.updates) <= 41) == ([0, 1, 2, 8], 207, True)
    assert np.array_equal(every_state(thinned), every_state(whole)[thinned.updates])


def test_the_steps_are_not_kept_until_someone_looks():
    fit = trained("adaline", 2, 1, batch_size=1, eta=0.01, order="shuffle")
    copy = pickle.loads(pickle.dumps(fit))
    assert (len(copy.trace), len(copy.trace.stored)) == (199, 2)
    assert np.array_equal(every_state(copy), every_state(fit))
