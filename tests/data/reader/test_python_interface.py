"""read_table, load_bytes and normalise."""

import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from plaviz.data import limits
from plaviz.data.reader import load_bytes, normalise, read_table
from plaviz.errors import InputError
from tests.helpers import with_text


def test_paths_and_open_files_give_the_same_table(tmp_path):
    path = tmp_path / "table.dta"
    path.write_text("größe y\n1 2\n", encoding="cp1252")
    with path.open("rb") as binary, path.open(encoding="cp1252") as text:
        for source in (path, str(path), binary, text):
            assert read_table(source, encoding="cp1252").to_dict("list") == {"größe": [1], "y": [2]}


def test_read_table_warns_and_takes_overrides():
    text = "x,y\n1,1\noops,2\n3,3\n"
    with pytest.warns(UserWarning, match="“oops” in line 3"):
        read_table(io.StringIO(text))
    table = read_table(io.StringIO(text), missing="oops", kinds={"y": "category"})
    assert_frame_equal(table, with_text({"x": [1, np.nan, 3], "y": ["1", "2", "3"]}))


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv can't be read"):
        load_bytes(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="is a folder"):
        load_bytes(tmp_path)


def test_a_file_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 3)

    class Unreadable(io.BytesIO):
        read = None

    for source in (Unreadable(b"1234"), io.StringIO("1234")):
        with pytest.raises(InputError, match="larger than the limit"):
            load_bytes(source)


def test_normalise_gives_text_names_and_two_kinds_of_column():
    table = pd.DataFrame(
        {
            0: pd.array([1, pd.NA], "Int64"),
            " word ": pd.array([" a ", None], object),
            "flag": pd.array([True, pd.NA], "boolean"),
            "level": pd.Categorical([2, None]),
            "day": pd.to_datetime(["2024-01-31", None]),
            "object": pd.array([Decimal("1.5"), pd.NA], object),
            "": ["NA", ""],
            "nothing": [None, None],
        },
        index=[7, 7],
    )
    before = table.copy()
    expected = {
        "0": [1, np.nan],
        "word": ["a", np.nan],
        "flag": ["True", np.nan],
        "level": ["2", np.nan],
        "day": ["2024-01-31", np.nan],
        "object": [1.5, np.nan],
        "column 7": ["NA", np.nan],
        "nothing": [np.nan, np.nan],
    }
    assert_frame_equal(normalise(table), with_text(expected))
    assert_frame_equal(normalise(normalise(table)), with_text(expected))
    assert_frame_equal(table, before)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame(), "empty"),
        (pd.DataFrame([[1, 2]], columns=[1, "1"]), "both named “1”"),
        (pd.DataFrame({"x": [1, np.inf]}), "“inf” in row 2"),
        (pd.DataFrame({"x": [10**400]}, dtype=object), "too large"),
        (pd.DataFrame({"x": [1j]}), "complex"),
        (pd.DataFrame(np.zeros((1, 20_001))), "20,000 columns"),
    ],
)
def test_normalise_refuses_what_a_file_may_not_hold(table, message):
    with pytest.raises(InputError, match=message):
        normalise(table)
