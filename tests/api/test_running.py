import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import plaviz
from plaviz import InputError
from tests.helpers import preset

X = [[0, 0], [0, 1], [1, 0], [1, 1]]
PLAIN = {"test_size": 0, "scale": "none"}


@pytest.mark.parametrize(
    "source", ["iris-overlap", "http://127.0.0.1:8501/?preset=iris-overlap&eta=3", preset("iris-overlap")]
)
def test_a_preset_a_link_or_settings_take_keyword_settings(source):
    result = plaviz.run(settings=source, eta=0.5)
    assert (result.updates, result.pocket.bias, result.pocket.train_errors) == (1211, 28, 5)


def test_a_dataset_or_a_path_is_a_source(tmp_path):
    pd.DataFrame(X, columns=["a", "b"]).assign(y=[0, 0, 0, 1]).to_csv(path := tmp_path / "and.csv", index=False)
    results = [plaviz.run("and"), plaviz.run(dataset="and"), plaviz.run(path, **PLAIN)]
    assert [result.updates for result in results] == [11, 11, 11]


@pytest.mark.parametrize("y", [[-1, -1, -1, 1], [2, 2, 2, 4], [0.5, 0.5, 0.5, 1], [False] * 3 + [True], list("nnny")])
@pytest.mark.parametrize("kind", [list, np.array])
def test_arrays_are_a_table_and_predictions_are_in_their_labels(y, kind):
    result = plaviz.run(table=(kind(X), kind(y)), eta=0.1, **PLAIN)
    predicted = result.perceptron.predict(X)
    assert (result.features, result.updates) == (["x1", "x2"], 11)
    assert (predicted.tolist(), predicted.dtype) == (y, np.array(y).dtype)


def test_a_pair_keeps_its_names_is_matched_by_position_and_loses_no_column():
    features = pd.DataFrame({"id": range(30), "y": 1.0}, index=range(30, 0, -1))
    result = plaviz.run(table=(features, pd.Series(np.arange(30) > 9)), test_table=(features[:2], [False, True]))
    assert (result.features, result.pocket.train_errors, result.pocket.test_errors) == (["id", "y"], 0, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"settings": "irises"}, "not a file, a link, a preset"),
        ({"settings": np.ones((2, 2))}, r"table=\(X, y\)"),
        ({"settings": "xor", "speed": 1}, "no setting “speed”"),
        ({"dataset": "irises"}, "dataset can't be"),
        ({"settings": "xor", "table": (X, [0, 1, 1, 0])}, 'Set dataset="file"'),
        ({"table": (X, [0, 1])}, "one label for each of X's 4 rows"),
        ({"table": (X, X)}, "one label for each"),
        ({"table": (X,)}, "as a pair"),
        ({"table": X}, "as a pair"),
        ({"table": ([[1, 2], [3]], [0, 1])}, "equal length"),
        ({"table": ([np.ones((2, 2)), np.ones((2, 3))], [0, 1])}, "equal length"),
        ({"table": (None, None)}, "X must be"),
        ({"table": ([], [])}, "empty"),
    ],
)
def test_bad_input_gets_a_message(arguments, message):
    with pytest.raises(InputError, match=message):
        plaviz.run(**arguments)


def test_predict_takes_rows_in_the_columns_own_units():
    result = plaviz.run("iris-overlap", scale="standard", degree=2, models=["svm"])
    table = pd.DataFrame({"petal length": [4, 6.5], "other": "a", "sepal length": [6, 7]}, index=[7, 7])
    for model in (result.models["svm"], result.pocket):
        assert (
            model.predict(table).tolist() == model.predict([[6, 4], [7, 6.5]]).tolist() == ["versicolor", "virginica"]
        )
        assert model.predict([7, 6.5]).tolist() == model.predict(table.iloc[1]).tolist() == ["virginica"]
    for rows, message in [([[1, 2, 3]], "needs 2 values"), (table[["other"]], "no column"), ([["a", 1]], "“a”")]:
        with pytest.raises(InputError, match=message):
            result.pocket.predict(rows)


def test_predict_takes_categories_and_has_no_answer_for_a_dropped_row():
    table = ([["red", 1], ["blue", 1], ["red", 2], ["blue", 2]], [1, 0, 1, 0])
    pocket = plaviz.run(table=table, fill="drop", **PLAIN).pocket
    assert pocket.predict([["red", 1], ["blue", 2], ["red", None]]).tolist() == [1, 0, None]


def test_many_classes_have_a_row_of_weights_each():
    result = plaviz.run("three-irises")
    assert (result.positive, result.negative, len(result.classes)) == (None, None, 3)
    assert result.pocket.predict([[1.4, 0.2], [6, 2.3]]).tolist() == ["setosa", "virginica"]
    assert result.perceptron.history().iloc[-1]["virginica: petal width"] == pytest.approx(42.8)


def test_a_history_has_every_update():
    history = plaviz.run(table=([1, 2, 3, 4, 5], [0, 0, 0, 0, 1]), epochs=1, **PLAIN).perceptron.history()
    assert history.drop(columns="loss").to_dict("list") == {
        "update": [0, 1, 2],
        "epoch": [0, 1, 1],
        "row": [None, 1, 5],
        "train_errors": [4, 1, 4],
        "test_errors": [None] * 3,
        "bias": [0, -1, 0],
        "x1": [0, -1, 4],
    }
    assert history["loss"].tolist() == [0, 1.2, 8]


def test_a_history_is_whole_where_the_players_is_thinned_until_it_is_too_large(monkeypatch):
    result = plaviz.run("rings-overlap", size=2_100, epochs=5)
    assert len(result.perceptron.history()) == result.updates + 1 > 1_000
    monkeypatch.setattr("plaviz.api.model._MAX_HISTORY_CELLS", 30)
    updates = result.perceptron.history()["update"]
    assert (len(updates), updates.iloc[-1]) == (10, result.updates)


def test_a_result_prints_as_a_short_table_and_can_be_pickled_after_it_was_shown():
    result = plaviz.run("iris-overlap")
    assert result._repr_html_().count("<iframe") == 1
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict() == result.to_dict()
    assert copy.pocket.history().equals(result.pocket.history())
    assert len(lines := repr(copy).splitlines()) == 4
    assert " ".join(lines[2].split()) == "Pocket 5 of 75 (6.7%) 3 of 25 (12.0%)"


def test_names_stay_text_in_the_cell():
    table = pd.DataFrame({"<img src=x>": np.nan, "a": [1, 2], "y": ['"><b>', "b"]})
    cell = plaviz.run(table=table, test_size=0)._repr_html_()
    assert cell.count("<") == len(["<iframe>", "</iframe>", "<p>", "</p>"])


def test_evaluate_scores_each_model_in_each_fold():
    evaluation = plaviz.evaluate("iris-overlap", folds=3, epochs=5)
    by_model = evaluation.scores.groupby("model")
    assert by_model["fold"].count().to_dict() == dict.fromkeys(evaluation.to_dict()["models"], 3)
    assert by_model["accuracy"].mean()["pocket"] == pytest.approx(
        evaluation.to_dict()["models"]["pocket"]["accuracy"]["mean"]
    )
    assert "Over 3 folds" in repr(pickle.loads(pickle.dumps(evaluation)))


@pytest.mark.slow
def test_the_notebooks_names_need_no_streamlit():
    code = """import sys; sys.modules["streamlit"] = None
from plaviz import *
result = run("and", learners={"mine": (mine := lambda X, y, epochs: (w for w in [[1, 1, 1]]))})
result._repr_html_(), plot(result=result, trend=True), evaluate("and"), result.pocket.history()
print(check_learner(mine).passed)"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"
