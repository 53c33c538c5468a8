"""The compiled code must equal the plain definitions bit for bit, and step aside once they change."""

from dataclasses import replace

import numpy as np
import pytest

from plaviz.learn.arithmetic import Examples, misclassified
from plaviz.learn.class_weight import class_costs, weighted
from plaviz.learn.compiled import kernels, speed
from plaviz.learn.compiled.fingerprints import FINGERPRINTS, fingerprint
from plaviz.learn.learners import averaged, perceptron, pocket
from plaviz.learn.recording import replayed
from plaviz.learn.recording.start import start_weights
from plaviz.learn.recording.training import has_compiled_code, train, train_wrapper
from plaviz.learn.task import Task
from tests.helpers import copy_of_the_package, edit, printed_by, run_inside

TIES = ["positive", "negative", "mistake"]
VALUES = [-1.0, 0.0, 0.1, 0.2, 0.3, 0.7, 1.0, 2.0]  # few, and some of them decimals, so that near ties are common

needs_the_compiled_code = pytest.mark.skipif(
    not all(has_compiled_code(each.LEARNER) for each in (pocket, averaged)), reason="a definition has been edited"
)


@pytest.mark.parametrize("module", FINGERPRINTS)
def test_the_fingerprint_is_current(module):
    assert fingerprint(module) == FINGERPRINTS[module], (
        f"You have edited {module}. Nothing is broken: plaviz now runs your plain Python, which is slower, and leaves "
        "its compiled copy alone. To get the speed back, make the same change in plaviz/learn/compiled/kernels.py if "
        f'the rule changed, put "{fingerprint(module)}" in fingerprints.py beside it, and run this file\'s tests, '
        "which compare the two."
    )


def random_examples(random, classes, size, features):
    y = np.append(np.arange(classes), random.randint(classes, size=size - classes)).astype(float)
    return Examples(random.choice(VALUES, (size, features)), 2 * y - 1 if classes == 2 else y, classes)


def everything_about(seed, classes, start, **rule):
    """All that the perceptron and its watchers record on one small random problem."""
    random = np.random.RandomState(seed)
    features, fit_intercept = random.randint(1, 5), bool(random.randint(4))
    training, test = (random_examples(random, classes, random.randint(4, 11), features) for _ in range(2))
    if start == "typed":
        start = tuple(random.choice(VALUES, training.targets.shape[1] * (features + fit_intercept)).tolist())
    rule["class_costs"] = class_costs(training, {"class_weight": "none" if seed % 7 % 3 else "balanced"})
    training = weighted(training, rule["class_costs"])
    limits = {"epochs": [1, 3, 6, 35][seed % 4], "max_updates": [None, None, None, 1, 7][seed % 5]}
    weights, rule = start_weights(start, training, fit_intercept, random), rule | {"fit_intercept": fit_intercept}
    task = Task(
        training, weights, random, [0.1, 1.0, 3.0][seed % 3], is_start_typed=isinstance(start, tuple), **limits, **rule
    )
    fits = {
        "perceptron": (run := train(perceptron.LEARNER, task)),
        "averaged": train_wrapper(averaged.LEARNER, task, run),
    }
    for check in ("update", "epoch", "ratchet"):
        fits[check] = train_wrapper(pocket.LEARNER, replace(task, options={"check": check}), run)
    found, traces = {"converged": run.converged}, {name: fit.trace for name, fit in fits.items()}
    for name, trace in traces.items():
        states = np.arange(len(trace))
        errors = [trace.errors_at(states, examples, task.tie).tolist() for examples in (training, test)]
        weights = [each.tolist() for batch in trace.walk(states, 5) for each in batch]
        found[name] = [trace.times.tolist(), trace.rows.tolist(), trace.end, weights, trace.final.tolist(), errors]
    return isinstance(run.trace, replayed.ReplayedTrace), found


@needs_the_compiled_code
@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake"])
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(("classes", "multiclass"), [(2, "one-vs-rest"), (3, "joint"), (4, "one-vs-rest")])
def test_the_compiled_code_equals_the_plain_code(order, tie, classes, multiclass, monkeypatch):
    rule = {"order": order, "tie": tie, "multiclass": multiclass}
    seeds = np.random.RandomState(list(repr(rule).encode())).randint(10**6, size=16).tolist()
    problems = list(zip(seeds, [classes] * 16, ["zeros", "random", "least-squares", "typed"] * 4, strict=True))
    monkeypatch.setattr(speed, "is_worth_compiling", lambda _: True)
    compiled = [everything_about(*problem, **rule) for problem in problems]
    monkeypatch.setattr(speed, "is_worth_compiling", lambda _: False)
    for problem, (was_compiled, found) in zip(problems, compiled, strict=True):
        assert (not was_compiled, found) == everything_about(*problem, **rule)


@needs_the_compiled_code
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("size", [5, 128, 300])
def test_errors_are_counted_alike_in_blocks(tie, classes, size):
    random = np.random.RandomState(size)
    examples = random_examples(random, classes, size, 3)
    weights = random.choice([-0.3, -0.1, 0, 0.1, 1], (60, examples.targets.shape[1], 4))
    expected = misclassified(examples, weights, tie).sum(axis=1)
    assert kernels.count_errors(examples, weights, tie).tolist() == expected.tolist()


@needs_the_compiled_code
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("size", [1e-9, 0.1, 1, 1e9])
def test_the_shortcut_counts_as_the_one_arithmetic_does_among_many_near_ties(tie, size):
    random = np.random.RandomState(1)
    examples = Examples(random.randint(0, 4, (40, 3)) * float(size), random.choice([-1.0, 1.0], 40))
    trace = replayed.train_perceptron(Task(examples, np.zeros((1, 4)), random, epochs=400, tie=tie))
    states = np.arange(len(trace))
    expected = misclassified(examples, trace.weights_at(states), tie).sum(axis=1)
    assert len(trace) > 4096
    assert trace.errors_at(states, examples, tie).tolist() == expected.tolist()


REPORT = """
import base64, json, sys
import numpy as np
import plaviz
from plaviz.api.result import run_of
from plaviz.player.payload import make_payload
from plaviz.presets import PRESETS

def unpack(packed):
    return np.frombuffer(base64.b64decode(packed["bytes"]), "<" + packed["kind"])

found = {}
for name in ("iris-overlap", "credit-approval"):
    result = plaviz.run(PRESETS[name].settings.change(epochs=40))
    data, shown = run_of(result).data.train, {}
    for model in make_payload(run_of(result))["models"]:
        weights = unpack(model["weights"])[-data.X.shape[1] - 1 :] * model["unit"]
        errors = [int(unpack(each)[-1]) for each in model["errors"]]
        shown[model["name"]] = {"errors": errors, "weights": None if model["multiples"] else weights.tolist()}
    found[name] = {"result": result.to_dict(), "shown": shown}
print(json.dumps(found))
"""


def report_after_editing(folder, file, old, new):
    """Run a small preset, and one that is large enough for the compiled code, on an edited copy of the package."""
    edit(copy_of_the_package(folder) / "learn" / "learners" / file, old, new)
    found = printed_by(REPORT, folder)
    for each in found.values():
        for name, model in each["result"]["models"].items():
            assert each["shown"][name]["errors"] == [model["train_errors"], model["test_errors"]]
            assert each["shown"][name]["weights"] in (None, [model["bias"], *model["weights"]])
    return found


@needs_the_compiled_code
@pytest.mark.slow
def test_a_decaying_step_in_the_perceptrons_file_takes_effect(tmp_path):
    found = report_after_editing(tmp_path, "perceptron.py", "task.eta * y[row]", "task.eta / time**0.5 * y[row]")
    for name, each in found.items():
        examples = run_inside(name).data.train
        weights = np.zeros(examples.X.shape[1] + 1)
        for time, (x, y) in enumerate(40 * list(zip(np.insert(examples.X, 0, 1, axis=1), examples.y, strict=True)), 1):
            if (x @ weights >= 0) != (y > 0):
                weights += y * x / time**0.5
        assert each["shown"]["perceptron"]["weights"] == pytest.approx(weights)


@needs_the_compiled_code
@pytest.mark.slow
def test_a_pocket_that_wants_a_clear_gain_takes_effect(tmp_path):
    found = report_after_editing(tmp_path, "pocket.py", "errors < fewest", "errors < fewest - 30")
    for name, each in found.items():
        errors, kept = run_inside(name, epochs=40).histories()["perceptron"].train_errors, 0
        for update in range(len(errors)):
            kept = update if errors[update] < errors[kept] - 30 else kept
        assert each["result"]["pocket"]["update"] == kept != errors.argmin()


@pytest.mark.slow
def test_an_edited_test_for_a_mistake_means_what_it_says_at_any_learning_rate(tmp_path):
    file = copy_of_the_package(tmp_path) / "learn/learners/perceptron.py"
    edit(file, "is_misclassified(score(X[row], weights), y[row], task.tie)", "y[row] * score(X[row], weights) <= 1")
    converged, bias, weights = printed_by(
        "import json, plaviz; found = plaviz.run('iris-separable', eta=0.01, epochs=1000); model = found.perceptron\n"
        "print(json.dumps([found.converged, model.bias, model.weights.tolist()]))",
        tmp_path,
    )
    examples = run_inside("iris-separable").data.train
    assert converged
    assert (examples.y * (examples.X @ weights + bias)).min() > 1


@pytest.mark.slow
def test_a_changed_comment_docstring_or_colour_changes_no_result_and_no_cap(tmp_path):
    file = copy_of_the_package(tmp_path) / "learn/learners/perceptron.py"
    edit(file, "This is the definition.", "Mine.")
    edit(
        file,
        "    for time, row in visits(task, is_mistake):",
        "    # Ask the class\n    for time, row in visits(task, is_mistake):",
    )
    edit(file, "#c9409f", "#000000")
    code = "import plaviz; print(plaviz.run('iris-overlap', eta=0.1, epochs=30000).updates)"
    assert printed_by(code, tmp_path) == run_inside("iris-overlap", epochs=30000).outcome("perceptron").update > 100_000
