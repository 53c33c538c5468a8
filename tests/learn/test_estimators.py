import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from plaviz import InputError, Perceptron, Pocket
from tests.helpers import run_inside
from tests.learn.naive import naive_run

GATE_ROWS = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, OR = [0, 0, 0, 1], [0, 1, 1, 1]


def weights(model):
    return [*model.intercept_, *model.coef_[0]]


@pytest.mark.slow
@parametrize_with_checks([Perceptron(), Pocket(), Perceptron(multiclass="joint"), Pocket(multiclass="joint")])
def test_follows_the_conventions_of_scikit_learn(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("gate", "tie", "updates", "expected"),
    [
        (AND, "positive", 11, [-3, 2, 1]),
        (AND, "negative", 10, [-2, 2, 1]),
        (AND, "mistake", 18, [-4, 3, 2]),
        (OR, "positive", 5, [-1, 1, 1]),
        (OR, "negative", 4, [0, 1, 1]),
        (OR, "mistake", 9, [-1, 2, 2]),
    ],
)
@pytest.mark.parametrize("eta", [0.01, 0.1, 0.3, 1])
def test_from_a_zero_start_eta_only_scales_a_gates_weights(gate, tie, updates, expected, eta):
    model = Perceptron(eta=eta, tie=tie).fit(GATE_ROWS, gate)
    assert (model.n_updates_, model.converged_) == (updates, True)
    assert weights(model) == [eta * weight for weight in expected]
    assert model.predict(GATE_ROWS).tolist() == gate


@st.composite
def problems(draw):
    """Few distinct values, some of them decimals, so that ties and near ties are common."""
    rows, columns = draw(st.integers(2, 11)), draw(st.integers(1, 3))
    value = st.sampled_from([-1.0, 0.0, 0.1, 0.2, 0.3, 0.7, 1.0, 2.0])
    X = draw(st.lists(st.lists(value, min_size=columns, max_size=columns), min_size=rows, max_size=rows))
    return X, [1, -1, *draw(st.lists(st.sampled_from([-1, 1]), min_size=rows - 2, max_size=rows - 2))]


RULES = st.fixed_dictionaries(
    {
        "eta": st.sampled_from([0.1, 1.0, 3.0]),
        "epochs": st.sampled_from([1, 3, 40]),
        "order": st.sampled_from(["cyclic", "shuffle", "random", "random-mistake"]),
        "start": st.sampled_from(["zeros", "random"]),
        "tie": st.sampled_from(["positive", "negative", "mistake"]),
        "fit_intercept": st.booleans(),
        "max_updates": st.sampled_from([None, None, 1, 7]),
        "random_state": st.integers(0, 99),
    }
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(problems(), RULES, st.sampled_from(["update", "epoch", "ratchet"]))
def test_both_models_equal_the_naive_ones_bit_for_bit(problem, rule, check):
    last, kept, kept_update, errors, epochs = naive_run(*problem, **rule, check=check)
    perceptron, pocket = Perceptron(**rule).fit(*problem), Pocket(**rule, check=check).fit(*problem)
    assert weights(perceptron) == last
    assert (perceptron.n_updates_, perceptron.n_iter_, perceptron.converged_) == (
        len(errors) - 1,
        epochs,
        not errors[-1],
    )
    assert (weights(pocket), pocket.best_update_) == (kept, kept_update)


@pytest.mark.parametrize("name", ["credit-approval", "sonar-mines", "iris-overlap"])
@pytest.mark.parametrize("fit_intercept", [True, False])
def test_tie_mistake_equals_scikit_learn_bit_for_bit(name, fit_intercept):
    train = run_inside(name).data.train
    ours = Perceptron(tie="mistake", epochs=50, fit_intercept=fit_intercept).fit(train.X, train.y)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=50, fit_intercept=fit_intercept)
    assert weights(ours) == weights(theirs.fit(train.X, train.y))


def test_one_against_the_rest_equals_scikit_learn_bit_for_bit():
    run = run_inside("three-irises", multiclass="one-vs-rest", tie="mistake")
    X, y = run.data.train.X, run.data.train.y
    ours, theirs = Perceptron(tie="mistake").fit(X, y), linear_model.Perceptron(shuffle=False, tol=None, max_iter=100)
    expected = np.column_stack([theirs.fit(X, y).intercept_, theirs.coef_]).tolist()
    assert np.column_stack([ours.intercept_, ours.coef_]).tolist() == expected
    assert run.outcome("perceptron").weights.tolist() == expected


@pytest.mark.parametrize(("multiclass", "updates", "kept"), [("joint", 1570, 407), ("one-vs-rest", 4654, 1795)])
def test_many_classes_are_learned_as_in_a_run_and_come_back_by_name(multiclass, updates, kept):
    data = run_inside("three-irises").data
    y = np.array(data.classes)[data.train.class_indexes]
    model = Pocket(multiclass=multiclass).fit(data.train.X, y)
    assert (model.n_updates_, model.best_update_, np.sum(model.predict(data.train.X) != y)) == (updates, kept, 3)


def test_labels_that_are_measurements_are_refused():
    with pytest.raises(ValueError, match="continuous"):
        Perceptron().fit(GATE_ROWS, [0.5, 1, 1.5, 2])


@pytest.mark.parametrize("labels", [(0, 1), (2, 4), (False, True), ("no", "yes"), (0.0, 1.0)])
def test_any_two_labels_give_the_same_run_and_come_back(labels):
    y = [labels[output] for output in AND]
    model = Pocket().fit(GATE_ROWS, y)
    assert weights(model) == [-3, 2, 1]
    assert model.predict(GATE_ROWS).tolist() == y


def test_predict_says_negative_for_a_tie_that_is_a_mistake():
    model = Perceptron(tie="mistake").fit(GATE_ROWS, AND)
    assert model.decision_function([[0, 2]]) == 0
    assert model.predict([[0, 2]]) == 0


def test_works_in_a_pipeline_a_grid_search_and_one_against_the_rest():
    X, y = load_iris(return_X_y=True)
    model = make_pipeline(StandardScaler(), OneVsRestClassifier(Pocket(order="shuffle", random_state=0)))
    search = GridSearchCV(model, {"onevsrestclassifier__estimator__epochs": [1, 30]}, cv=3).fit(X, y)
    assert search.best_score_ > 0.85


@pytest.mark.parametrize(
    "bad", [{"eta": 0}, {"eta": np.nan}, {"epochs": 0}, {"epochs": 1.5}, {"order": "x"}, {"tie": None}, {"check": "x"}]
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Pocket(**bad).fit(GATE_ROWS, AND)


def test_overflow_is_refused_and_not_learned():
    with pytest.raises(InputError, match="overflow"):
        Perceptron().fit([[1e200], [-1e200]], [0, 1])
