"""Kinds, numbers and missing cells."""

import numpy as np
import pytest

from plaviz.data.reader import TEXT, ReadOptions, read


def read_column(cells, separator="\t", **options):
    text = f"x{separator}label\n" + "".join(f'"{cell}"{separator}a\n' for cell in cells)
    reading = read(text.encode(), ReadOptions(**options))
    return reading.table["x"].replace({np.nan: None}).tolist(), reading


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "2,25"], [1.5, 2.25]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1 234,5", "1\u202f000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567.5"], [1234.5, 1234567.5]),
        (["12.3%", "-7 %"], [0.123, -0.07]),
        (["$1,200.50", "-$3", "$-4", "($5)"], [1200.5, -3, -4, -5]),
        (["3,5 €", "−2 €"], [3.5, -2]),
        (["1,5E-03", "2e−2"], [0.0015, 0.02]),
        (["1.0", "1", "+1", "-1.0000000e+00"], [1, 1, 1, -1]),
        (["1"] * 500 + ["2,5"], [1] * 500 + [2.5]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, expected):
    values, reading = read_column(cells)
    assert values == expected
    assert reading.warnings == ()


@pytest.mark.parametrize("mark", [".", ","])
def test_numbers_are_rounded_as_float_rounds_them(mark):
    random = np.random.RandomState(0)
    cells = [f"{value:.25g}" for value in random.randn(3000) * 10.0 ** random.randint(-300, 90, 3000)]
    cells += ["9007199254740993", "2.2250738585072011e-308", "0.1000000000000000124900090270330111"]
    assert read_column([cell.replace(".", mark) for cell in cells])[0] == list(map(float, cells))


@pytest.mark.parametrize(
    ("cell", "separator", "assumed"),
    [("1.234", ";", 1.234), ("1,234", ";", 1.234), ("1,234", ",", 1234), ("1,234", "\t", 1234)],
)
def test_a_mark_that_could_separate_thousands_gets_a_warning(cell, separator, assumed):
    values, reading = read_column([cell, "5"], separator)
    assert values == [assumed, 5]
    assert f"“{cell}” in line 2 was read as {assumed}" in reading.warnings[0]


def test_setting_the_decimal_mark_settles_the_doubt():
    values, reading = read_column(["1.234", "5"], decimal="comma")
    assert (values, reading.warnings) == ([1234, 5], ())


def test_another_column_settles_the_decimal_mark():
    reading = read(b"x;y\n1.234;0,5\n")
    assert (reading.table["x"][0], reading.warnings) == (1234, ())


@pytest.mark.parametrize(
    ("cells", "expected", "advice"),
    [(["1.5", "2,5"], [1.5, 2.5], "also decimal commas"), (["5%", "7"], [0.05, 7], "units differ")],
)
def test_mixed_spellings_get_a_warning(cells, expected, advice):
    values, reading = read_column(cells)
    assert values == expected
    assert advice in reading.warnings[0]


@pytest.mark.parametrize(
    "cells",
    [
        ["True", "False"],
        ["yes", "no"],
        ["+", "-"],
        ["2024-01-31", "2024-02-01"],
        ["31.01.2024", "01.02.2024"],
        ["10:30", "11:45"],
        ["0x1F", "1_000"],
        ["inf", "sup"],
        ["None", "Some"],
        ["Na", "Cl", "Nan"],
    ],
)
def test_text_stays_text(cells):
    values, reading = read_column(cells, header="yes")
    assert (values, reading.table["x"].dtype, reading.warnings) == (cells, TEXT, ())


def test_missing_markers_are_counted_as_written():
    values, reading = read_column(["1", "", " ? ", "NA", "n/a", "Na", "nan", "NaN", "?", "2"])
    assert values == [1, *[None] * 8, 2]
    assert reading.missing_counts == {"": 1, "?": 2, "NA": 1, "n/a": 1, "Na": 1, "nan": 1, "NaN": 1}
    assert reading.warnings == ()


def test_na_can_be_made_a_category():
    values, reading = read_column(["EU", "NA", "EU"])
    assert (values, reading.missing_counts) == (["EU", None, "EU"], {"NA": 1})
    assert "remove it from the missing markers" in reading.warnings[0]
    assert read_column(["EU", "NA", ""], missing=("?",))[0] == ["EU", "NA", None]


def test_a_number_can_be_a_missing_marker():
    values, reading = read_column(["1.5", "-999", "-999.0"], missing=("-999",))
    assert (values, reading.missing_counts) == ([1.5, None, None], {"-999": 1, "-999.0": 1})


def test_a_stray_word_is_named_and_leaves_the_column_numeric():
    values, reading = read_column(["1.50", "oops", "3"])
    assert values == [1.5, None, 3]
    assert "Column “x” holds numbers, but also “oops” in line 3" in reading.warnings[0]


def test_a_stray_word_can_be_made_a_marker_or_a_category():
    assert read_column(["1.50", "oops", "3"], missing=("oops",))[1].warnings == ()
    values, reading = read_column(["1.50", "oops", "3"], kinds=(("x", "category"), ("absent", "number")))
    assert (values, reading.warnings) == (["1.50", "oops", "3"], ())


def test_many_placeholders_leave_the_column_numeric():
    assert read_column(["1", "-", "null", "#DIV/0!", "2"])[0] == [1, None, None, None, 2]


@pytest.mark.parametrize(
    "cells", [["0", "1", "2", "3+"], ["2", "4", "more"] * 5, ["113803", "PC 17599", "373450", "A/5 21171"]]
)
def test_a_truly_mixed_column_is_a_category_with_a_warning(cells):
    values, reading = read_column(cells, header="yes")
    assert values == cells
    assert "set its kind to number" in reading.warnings[0]


def test_a_mixed_column_can_be_made_numeric():
    assert read_column(["0", "1", "3+"], kinds=(("x", "number"),))[0] == [0, 1, None]


@pytest.mark.parametrize("cell", ["2-", "(2)"])
def test_an_accountants_negative_number_gets_a_warning(cell):
    values, reading = read_column(["1", cell])
    assert values == [1, -2]
    assert f"“{cell}” in line 3, read as negative" in reading.warnings[0]


@pytest.mark.parametrize(
    ("name", "values", "warned"),
    [
        ("birth_date", [29221, 33604], True),
        ("visit", [45292, 45293, 45300, 45411, 45412], True),
        ("day", [1, 2, 3], False),
        ("salary", [41000, 42500, 43000, 45000, 48000], False),
    ],
)
def test_a_column_of_date_serials_gets_a_warning(name, values, warned):
    reading = read("\n".join(map(str, [name, *values])).encode())
    assert reading.table[name].tolist() == values
    assert ["dates" in warning and "kind" in warning for warning in reading.warnings] == [True] * warned


@pytest.mark.parametrize("kind", ["number", "category"])
def test_a_columns_own_markers_join_the_common_ones(kind):
    options = {"column_missing": (("x", ("0", "lost")),), "kinds": (("x", kind),)}
    assert read_column(["0", "0.0", "?", "lost", "1"], **options)[0] == [*[None] * 4, 1 if kind == "number" else "1"]
