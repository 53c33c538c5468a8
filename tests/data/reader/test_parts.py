"""One rule finds the features and the classes among a file's parts, and typed data stays typed."""

import io
import json
from itertools import count

import numpy as np
import pandas as pd
import pytest
import rdata
from scipy.io import savemat

from plaviz import InputError
from plaviz.data import limits
from plaviz.data.reader import ReadOptions, UnusableParts, normalise, read
from tests.data.reader.test_typed_formats import from_r, saved

X, Y = np.arange(18.0).reshape(6, 3) / 7, np.array([0, 1, 1, 0, 1, 0])


def mat(**variables):
    return saved(savemat, variables)


def npz(**arrays):
    return saved(np.savez, **arrays)


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


@pytest.mark.parametrize("save", [mat, npz])
@pytest.mark.parametrize(
    "names",
    [
        "Xte yte Xtr ytr",
        "X_val Y_val X Y",
        "testX testY trainX trainY",
        "xtest ytest xtrain ytrain",
        "test_images test_labels train_images train_labels",
        "testData testLabels trainData trainLabels",
        "valid_set validlabels values species",
    ],
)
def test_the_training_part_is_preferred_and_keeps_its_own_classes(save, names):
    reading = read(save(**dict(zip(names.split(), (X + 1, 1 - Y, X, Y), strict=True))))
    np.testing.assert_array_equal(reading.table, np.column_stack([X, Y]))
    assert [reading.parts.features, reading.parts.classes] == names.split()[2:]


@pytest.mark.parametrize(
    "content",
    [
        mat(data={"X": X, "y": Y}),
        mat(test={"x": X + 1, "y": 1 - Y}, train={"x": X, "y": Y}),
        mat(W=np.ones((2, 4)), X=X, y=Y, mu=X.mean(axis=0)),
        mat(a=X[:, 0], b=X[:, 1], c=X[:, 2], y=Y),
        mat(rows=np.rec.fromarrays([*X.T, Y], names="a,b,c,y").astype([(name, object) for name in "abcy"])),
        mat(m=X.T, kind=Y, names=np.array(["a", "b", "c"], object)),
        mat(X=X.T, Y=np.eye(2)[Y].T),
        npz(m=X, weight=np.arange(6.0), kind=Y),
        npz(X=X, y=Y, names=np.array(["a", "b", "c"], object)),
        npz(X=X.astype(str), y=Y),
        npz(train_idx=np.arange(8).reshape(2, 4), X=X, y=Y),
        mat(X=X, t=Y, classNames=np.array(["a", "b", "c"], object), is_train=1 - Y),
        mat(data=np.column_stack([X, Y]), labels=np.array(list("abcy"), object), fold=1 - Y),
        mat(t=np.eye(2)[Y].T, x=X.T),
        json.dumps({"columns": [{"name": name} for name in "abc"], "data": X.tolist(), "target": Y.tolist()}).encode(),
        json.dumps([list("abcy"), *np.column_stack([X, Y]).tolist()]).encode(),
        json.dumps({"data": X.tolist(), "target": Y.tolist(), "feature_names": list("abc")}).encode(),
        workbook(
            test=pd.DataFrame(X + 1).assign(y=Y).add_prefix("c"), train=pd.DataFrame(X).assign(y=Y).add_prefix("c")
        ),
        workbook(y=pd.DataFrame({"y": Y}), X=pd.DataFrame(X).add_prefix("c")),
    ],
    ids=count(),
)
def test_the_table_is_found_wherever_it_is(content):
    np.testing.assert_allclose(read(content).table, np.column_stack([X, Y]), rtol=1e-15)


def test_where_the_rule_cannot_decide_it_asks_and_names_the_parts():
    content = mat(m=X, sex=Y, smoker=1 - Y)
    with pytest.raises(UnusableParts, match=r"could be in “sex” and “smoker”.*“m with sex”") as refusal:
        read(content)
    assert refusal.value.choice.names == ("m", "sex", "smoker")
    assert read(content, ReadOptions(sheet="m with smoker")).table["y"].tolist() == (1 - Y).tolist()
    assert read(content, ReadOptions(sheet="m alone")).table.shape == (6, 3)


@pytest.mark.parametrize(
    "names", [("Labeled", "Unlabeled"), ("Class data", "Notes"), ("Test scores", "Codebook"), ("CV data", "Key")]
)
def test_a_sheet_is_not_passed_over_for_a_word_in_its_name(names):
    assert read(workbook(**dict.fromkeys(names, pd.DataFrame(X).add_prefix("c")))).parts.features == names[0]


def test_a_data_frame_takes_a_factor_beside_it_unless_it_has_classes_of_its_own(tmp_path):
    table, factor = pd.DataFrame(X).add_prefix("c"), pd.Categorical(np.array(["no", "yes"], object)[Y])
    for saved_too, last in (
        ({"outcome": factor}, "outcome"),
        ({"guess": factor[::-1]}, "sold"),
        ({"y": factor}, "sold"),
    ):
        frame = table if last == "outcome" else table.assign(sold=factor)
        found = read(from_r(tmp_path, rdata.write_rda, {"predictors": frame} | saved_too)).table
        assert (found.shape, found[last].tolist()) == ((6, 4), list(factor))


def test_statas_labels_are_used_only_where_every_code_has_one():
    labels = {"age": {99: "refused"}, "y": {0: "no", 1: "yes"}}
    content = saved(pd.DataFrame({"age": [31, 45], "y": [0, 1]}).to_stata, write_index=False, value_labels=labels)
    assert read(content).table.to_dict("list") == {"age": [31, 45], "y": ["no", "yes"]}


def test_typed_text_stays_text(tmp_path):
    table = pd.DataFrame({"code": pd.Series(["007", "1e3", "?"], dtype=object), "x": [1.0, 2.0, -999.0]})
    for content in (
        saved(table.to_parquet),
        from_r(tmp_path, rdata.write_rds, table),
        saved(table.to_stata, write_index=False),
    ):
        found = read(content, ReadOptions(missing=("?", "-999"))).table
        assert found.fillna({"code": "", "x": 0}).to_numpy().tolist() == [["007", 1], ["1e3", 2], ["", 0]]
        assert read(content, ReadOptions(kinds=(("code", "number"),))).table["code"][:2].tolist() == [7, 1000]


def test_a_callers_lists_of_numbers_are_columns_too():
    table = normalise(pd.DataFrame({"v": [[1, 2], None, [3, 4]], "y": list("aba")}))
    assert table.fillna(0).to_dict("list") == {"v 1": [1, 0, 3], "v 2": [2, 0, 4], "y": list("aba")}


@pytest.mark.parametrize("orient", ["records", "index", "columns", "split"])
@pytest.mark.parametrize("index", [range(6), list("uvwxyz")])
@pytest.mark.parametrize("classes", [Y, np.array(["no", "yes"])[Y]])
def test_json_is_read_in_each_of_pandas_orientations(orient, index, classes):
    table = pd.DataFrame({"a": np.arange(6) / 2, "b": np.arange(6) / 4, "y": classes}, index=index)
    assert read(table.to_json(orient=orient).encode()).table.to_dict("list") == table.to_dict("list")


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{f"k{k}": 1} for k in range(30_000)]).encode(),
        json.dumps([{"a": {f"k{k}": 1}} for k in range(30_000)]).encode(),
        json.dumps({f"c{k}": {f"k{k}": 1} for k in range(30_000)}).encode(),
        npz(**{f"a{k}": np.arange(3) for k in range(21_000)}),
    ],
    ids=["records", "nested records", "columns", "arrays"],
)
def test_thousands_of_tiny_parts_are_refused_with_the_limit(content):
    with pytest.raises(InputError, match="limit of 20,000 columns"):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        saved(savemat, {"s": {f"a{k}": np.zeros((100, 100)) for k in range(20)}}, do_compression=True),
        saved(np.savez_compressed, **{f"a{k}": np.zeros((100, 100)) for k in range(20)}),
        saved(pd.DataFrame({"a": ["x" * 10_000] * 200}).to_parquet),
        saved(pd.DataFrame({"a": [np.zeros(1_000)] * 200}).to_parquet),
    ],
    ids=["MATLAB", "NumPy", "Parquet's text", "Parquet's lists"],
)
def test_the_limit_is_on_the_whole_file_unpacked(monkeypatch, content):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB"):
        read(content)


def test_running_out_of_memory_is_not_called_damage(monkeypatch):
    def fail(*_, **__):
        raise MemoryError

    monkeypatch.setattr("scipy.io.loadmat", fail)
    with pytest.raises(InputError, match="more memory than is free"):
        read(mat(X=X, y=Y))
