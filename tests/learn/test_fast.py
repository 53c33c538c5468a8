"""fast.py stands in for the plain definitions, so it must equal them bit for bit, and step aside once they change."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from plaviz.learn.start import choose_origin
from plaviz.learn.training import has_converged, train_perceptron, train_wrapper

import plaviz
from plaviz.errors import no_progress
from plaviz.learn import averaged, fast, pocket, speed
from plaviz.learn.arithmetic import Examples, misclassified
from plaviz.learn.task import Task
from tests.helpers import run_inside

TIES = ["positive", "negative", "mistake"]
VALUES = [-1.0, 0.0, 0.1, 0.2, 0.3, 0.7, 1.0, 2.0]  # few, and some of them decimals, so that near ties are common

needs_the_compiled_code = pytest.mark.skipif(not speed.can_use_compiled(), reason="a definition has been edited")


def test_the_fingerprint_is_current():
    assert speed.fingerprint() == speed.FINGERPRINT, (
        "You have edited one of the definitions in plaviz/learn. Nothing is broken: plaviz now runs your plain "
        "Python, which is slower, and leaves the compiled copy in fast.py alone. To get the speed back, make the same "
        f'change in fast.py if the rule changed, set FINGERPRINT = "{speed.fingerprint()}" in plaviz/learn/speed.py, '
        "and run this file's tests, which compare the two."
    )


def random_examples(random, classes, size, features):
    y = np.append(np.arange(classes), random.randint(classes, size=size - classes)).astype(float)
    return Examples(random.choice(VALUES, (size, features)), 2 * y - 1 if classes == 2 else y, classes)


def everything_about(seed, classes, start, **rule):
    """All that the perceptron and its watchers record on one small random problem."""
    random = np.random.RandomState(seed)
    features, fit_intercept = random.randint(1, 5), bool(random.randint(4))
    train, test = (random_examples(random, classes, random.randint(4, 11), features) for _ in range(2))
    if start == "typed":
        start = tuple(random.choice(VALUES, train.targets.shape[1] * (features + fit_intercept)).tolist())
    origin = choose_origin(start, train, [0.1, 1.0, 3.0][seed % 3], fit_intercept, random)
    limits = {"epochs": [1, 3, 6, 35][seed % 4], "max_updates": [None, None, None, 1, 7][seed % 5]}
    task = Task(train, origin.weights, random, origin.eta, fit_intercept=fit_intercept, **limits, **rule)
    traces = {"perceptron": (run := train_perceptron(task)), "averaged": train_wrapper(averaged.LEARNER, task, run)}
    traces |= {
        each: train_wrapper(pocket.LEARNER, replace(task, check=each), run) for each in ("update", "epoch", "ratchet")
    }
    found = {"converged": has_converged(task, run.final)}
    for name, trace in traces.items():
        states = np.arange(len(trace))
        errors = [trace.errors_at(states, examples, task.tie).tolist() for examples in (train, test)]
        weights = [each.tolist() for batch in trace.walk(states, 5) for each in batch]
        found[name] = [trace.times.tolist(), trace.rows.tolist(), trace.end, weights, trace.final.tolist(), errors]
    return isinstance(run, fast.ReplayedTrace), found


@needs_the_compiled_code
@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake"])
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(("classes", "multiclass"), [(2, "one-vs-rest"), (3, "joint"), (4, "one-vs-rest")])
def test_the_compiled_code_equals_the_plain_code(order, tie, classes, multiclass, monkeypatch):
    rule = {"order": order, "tie": tie, "multiclass": multiclass}
    seeds = np.random.RandomState(list(repr(rule).encode())).randint(10**6, size=16).tolist()
    problems = list(zip(seeds, [classes] * 16, ["zeros", "random", "least-squares", "typed"] * 4, strict=True))
    compiled = [everything_about(*problem, **rule) for problem in problems]
    monkeypatch.setattr(speed, "FINGERPRINT", "edited")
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
    assert fast.count_errors(examples, weights, tie).tolist() == expected.tolist()


@needs_the_compiled_code
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("size", [1e-9, 0.1, 1, 1e9])
def test_the_shortcut_counts_as_the_one_arithmetic_does_among_many_near_ties(tie, size):
    random = np.random.RandomState(1)
    examples = Examples(random.randint(0, 4, (40, 3)) * float(size), random.choice([-1.0, 1.0], 40))
    trace = fast.train_perceptron(Task(examples, np.zeros((1, 4)), random, epochs=400, tie=tie), no_progress)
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
    shutil.copytree(Path(plaviz.__file__).parent, folder / "plaviz", ignore=shutil.ignore_patterns("__pycache__"))
    path = folder / "plaviz" / "learn" / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    printed = subprocess.run([sys.executable, "-c", REPORT], cwd=folder, capture_output=True, text=True, check=True)
    found = json.loads(printed.stdout)
    for each in found.values():
        for name, model in each["result"]["models"].items():
            assert each["shown"][name]["errors"] == [model["train_errors"], model["test_errors"]]
            assert each["shown"][name]["weights"] in (None, [model["bias"], *model["weights"]])
    return found


@needs_the_compiled_code
def test_a_decaying_step_in_the_perceptrons_file_takes_effect(tmp_path):
    found = report_after_editing(tmp_path, "perceptron.py", "task.eta * y[row]", "task.eta / time**0.5 * y[row]")
    for name, each in found.items():
        train = run_inside(name).data.train
        weights = np.zeros(train.X.shape[1] + 1)
        for time, (x, y) in enumerate(40 * list(zip(np.insert(train.X, 0, 1, axis=1), train.y, strict=True)), 1):
            if (x @ weights >= 0) != (y > 0):
                weights += y * x / time**0.5
        assert each["shown"]["perceptron"]["weights"] == pytest.approx(weights)


@needs_the_compiled_code
def test_a_pocket_that_wants_a_clear_gain_takes_effect(tmp_path):
    found = report_after_editing(tmp_path, "pocket.py", "errors < fewest", "errors < fewest - 30")
    for name, each in found.items():
        errors, kept = run_inside(name, epochs=40).histories()["perceptron"].train_errors, 0
        for update in range(len(errors)):
            kept = update if errors[update] < errors[kept] - 30 else kept
        assert each["result"]["pocket"]["update"] == kept != errors.argmin()
