"""A table reads the same however it was saved or typed."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from plaviz.data.reader import TEXT, ReadOptions, read
from plaviz.errors import InputError

CLEAN = "x,y,label\n1.5,2,ja\n-0.25,4,nein\n3,6.75,ja\n"
TABLE = pd.DataFrame({"x": [1.5, -0.25, 3], "y": [2, 4, 6.75], "label": ["ja", "nein", "ja"]}).astype({"label": TEXT})
BODY = CLEAN.partition("\n")[2]


def reading(text, **options):
    return read(text.encode(), ReadOptions(**options))


def cells(text, **options):
    return reading(text, **options).table.replace({np.nan: None}).to_numpy().tolist()


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'x,y,label\n"1,5",2,ja\n"-0,25",4,nein\n3,"6,75",ja\n',
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "spaces and tabs": "x y\tlabel\n1.5 2\tja\n-0.25 4\tnein\n3 6.75\tja\n",
    "aligned with tabs": "x\t\ty\tlabel\n1.5\t\t2\tja\n-0.25\t4\tnein\n3\t\t6.75\tja\n",
    "space after comma": CLEAN.replace(",", ", "),
    "space around quotes": '"x" , "y", "label"\n1.5, 2, "ja" \n-0.25,4," nein"\n"3",6.75,ja\n',
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "ctrl-z": CLEAN + "\x1a",
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": "x,y,label\n" + BODY.replace("\n", ",\n"),
    "trailing separator on the header": "x,y,label,\n" + BODY,
    "trailing separator on one row": CLEAN.replace("nein", "nein,"),
    "empty rows": "\n\n" + CLEAN.replace("ja\n", "ja\n,,\n \n"),
    "empty columns": ",x,,y,label\n,1.5,,2,ja\n,-0.25,,4,nein\n,3,,6.75,ja\n",
    "title": "My measurements\n" + CLEAN,
    "title with commas": "Plants, spring, 2024\n\n" + CLEAN,
    "padded titles": "Plants,,\nExported:,2024-05-01,\n,,\n" + CLEAN,
    "many titles": "Plants\nby Ann\n2024\nunit: cm\nn = 3\n" + CLEAN,
    "title above spaces": "Three small plants\n\n" + CLEAN.replace(",", " "),
    "comments": "# a, b, c\n" + CLEAN.replace("nein\n", "nein\n#1,2\n% more\n") + "# end\n",
    "header as a comment": "# made by numpy\n# " + CLEAN,
    "header as a comment above spaces": "# " + CLEAN.replace(",", " "),
    "comment as wide as the table": "#three small plants\n" + CLEAN.replace(",", " "),
    "footer": CLEAN + "\nSource: my garden, 2024\n",
    "padded footer": CLEAN + ",,\nSource: my garden,,\n",
    "markdown": "| x | y | label |\n|:--|--:|---|\n|1.5|2|ja|\n|-0.25|4|nein|\n|3|6.75|ja|\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "total": CLEAN + "Total,12.75,\n",
    "single quotes": "'x','y','label'\n'1.5','2','ja'\n-0.25,4,'nein'\n'3', '6.75', 'ja'\n",
    "comments below": CLEAN + "% a, b, c\n// it's the end\n" + "# more, and more, words\n" * 30,
    "comments below spaces": CLEAN.replace(",", " ") + "% the end\n#three small plants\n",
    "long footer": CLEAN + "\n" + "A remark on the plants\n" * 3,
    "header with a comment sign": "#" + CLEAN,
    "full-width digits": CLEAN.replace("1.5", "\uff11\uff0e\uff15"),
    "unicode minus": CLEAN.replace("-", "−"),
    "other spellings": "x,y,label\n+15e-1,2.,ja\n-.25,04,nein\n3.0D+00,6.750,ja\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table_without_a_warning(form):
    result = reading(FORMS[form])
    assert_frame_equal(result.table, TABLE)
    assert result.warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("word", ["é", "café", "Größe", "año", "µg/m³", "°C", "Œuvre €", "São João", "Ærø"])
def test_western_text_survives_the_encodings_of_windows(word, encoding):
    for padding in ("", "0"):  # an even number of bytes could pass for UTF-16
        table = read(f"{word};b\n1{padding};{word}s\n".encode(encoding)).table
        assert table.columns.tolist() == [word, "b"]
        assert table["b"].tolist() == [word + "s"]


@pytest.mark.parametrize(("word", "encoding"), [("длина", "cp1251"), ("重量です", "cp932")])
def test_another_code_page_is_pointed_out_and_can_be_set(word, encoding):
    content = f"{word},b\n1,2\n".encode(encoding)
    assert read(content, ReadOptions(encoding=encoding)).table.columns[0] == word
    try:
        message = " ".join(read(content).warnings)
    except InputError as error:
        message = str(error)
    assert "set the encoding" in message


def test_the_decisions_are_reported():
    result = reading("Plants\n\nx;y\n1,5;?\n2;\n")
    assert (result.separator, result.header, result.decimal) == ("semicolon", True, "comma")
    assert (result.skip_lines, result.encoding, result.parts) == (2, "utf-8", None)
    assert result.missing_counts == {"?": 1, "": 1}
    assert result.notes == ("Skipped above the table: line 1 (“Plants”).",)


@pytest.mark.parametrize("form", FORMS)
def test_setting_the_reported_decisions_changes_nothing(form):
    first = reading(FORMS[form])
    again = reading(
        FORMS[form],
        separator=first.separator,
        header="yes",
        decimal=first.decimal,
        skip_lines=first.skip_lines,
        encoding=first.encoding,
    )
    assert_frame_equal(again.table, TABLE)


def test_quotes_keep_separators_line_breaks_and_quotes_inside_a_cell():
    text = 'note,x\n"a, b",1\n"two\n\nlines",2\n"say ""hi""",3\n5" nail,4\n'
    assert cells(text) == [["a, b", 1], ["two\n\nlines", 2], ['say "hi"', 3], ['5" nail', 4]]


def test_a_quoted_cell_may_span_lines():
    text = "note,x\n" + '"one\ntwo\nthree",1\nplain,2\n' * 20 + "last,oops\n"
    assert cells(text)[:-1] == [["one\ntwo\nthree", 1], ["plain", 2]] * 20
    assert "“oops” in line 82" in reading(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee\t3\nBo Ek\t4\n", [["Ann Lee", 3], ["Bo Ek", 4]]),
        ("Ann Lee,3\nBo Ek,4\n", [["Ann Lee", 3], ["Bo Ek", 4]]),
        ("name;x\nLee, Ann;3\nEk, Bo;4\n", [["Lee, Ann", 3], ["Ek, Bo", 4]]),
        ("tags,x\na|b,3\nc|d,4\n", [["a|b", 3], ["c|d", 4]]),
        ('name x\n"Ann Lee" 3\n"" 4\n', [["Ann Lee", 3], [None, 4]]),
        ("1,5 2,5\n3,5 4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ('"26" "24,05"\n"25" "-1,5"\n', [[26, 24.05], [25, -1.5]]),
        ("@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n2,b\n", [[1, "a"], [2, "b"]]),
        ("Results\n1,2.5\n2,3.5\n", [[1, 2.5], [2, 3.5]]),
        ("1 100\n2 200\n", [[1, 100], [2, 200]]),
        ("1\t\t3\n4\t5\t6\n", [[1, None, 3], [4, 5, 6]]),
        ("2024-01-01 10:00,5\n2024-01-02 11:00,6\n", [["2024-01-01 10:00", 5], ["2024-01-02 11:00", 6]]),
        ("x\n1.5\n2\n", [[1.5], [2]]),
        ("1.5\n2\n", [[1.5], [2]]),
        ("x\n1,5\n2,25\n", [[1.5], [2.25]]),
        ("city\nNew York\nOslo\nRio de Janeiro\n", [["New York"], ["Oslo"], ["Rio de Janeiro"]]),
        ("post,x\nhi,1\n# yes,2\nbye,3\n", [["hi", 1], ["# yes", 2], ["bye", 3]]),
        ('post,x\nhi,1\n"a\nb",2\nbye,\n', [["hi", 1], ["a\nb", 2], ["bye", None]]),
        ("a,x\n'Lee, Ann',3\n'O''Neil',4\n", [["Lee, Ann", 3], ["O'Neil", 4]]),
        ("a,x\n't Hooft,3\nO'Neil,4\n'90s,5\n", [["'t Hooft", 3], ["O'Neil", 4], ["'90s", 5]]),
        ("1 10:30\n2 11:45\n", [[1, "10:30"], [2, "11:45"]]),
        ("x,y\n1,a\n#N/A,b\n2,a\n3,a\n#DIV/0!,b\n", [[1, "a"], [None, "b"], [2, "a"], [3, "a"], [None, "b"]]),
        ("1.5,2,ja", [[1.5, 2, "ja"]]),
        ("1,5;2,25;ja", [[1.5, 2.25, "ja"]]),
        ("1.5,,3", [[1.5, None, 3]]),
        ("x,y\n1.5,2", [[1.5, 2]]),
        ("#,colour\n1,#ff0000\n2,#00ff00\n", [[1, "#ff0000"], [2, "#00ff00"]]),
        ("colour,x\n#ff0000,1\n#00ff00,2\n", [["#ff0000", 1], ["#00ff00", 2]]),
        ("name,x\nAnn Lee,1\nBo Ek,2\nCy Li,\n", [["Ann Lee", 1], ["Bo Ek", 2], ["Cy Li", None]]),
        ("1,,\n2,3,4\n5,6,7\n", [[1, None, None], [2, 3, 4], [5, 6, 7]]),
        ("ann,\nbo,3\ncy,6\n", [["ann", None], ["bo", 3], ["cy", 6]]),
        ("x,y\n1,a\n2,b\n3,\n", [[1, "a"], [2, "b"], [3, None]]),
        ("name,x\nann,1\nbo,2\nSource: my garden,\n", [["ann", 1], ["bo", 2]]),
        ("name,x\nann,1\nbo,2\nEnd\n", [["ann", 1], ["bo", 2]]),
        ("Study\n2024\n\nann,1\nbo,2\n", [["ann", 1], ["bo", 2]]),
    ],
)
def test_awkward_files_are_split_into_the_right_cells(text, expected):
    assert cells(text) == expected


@pytest.mark.parametrize(
    ("text", "names", "doubtful"),
    [
        ("1,2,3\n4,5,6\n", None, False),
        ("0,0,0\n0,1,1\n1,0,1\n", None, False),
        ("?,2,a\n4,5,b\n", None, False),
        ("red,y,n\nblue,n,n\nred,y,y\n", None, False),
        ("2024-01-01,a\n2024-01-02,b\n", None, False),
        ("hue,vote\nred,y\nblue,n\nred,y\nred,n\n", ["hue", "vote"], False),
        ("first,last\nAnn,Lee\nBo,Ek\n", ["first", "last"], True),
        ("x1,x2,y\n1,2,y\n3,4,n\n", ["x1", "x2", "y"], False),
        ("x,y\n1,y\n3,n\n", ["x", "y"], True),
        (",x\n0,1.5\n1,2.5\n", ["column 1", "x"], False),
        ("# of rooms,% wood\n1,2\n", ["# of rooms", "% wood"], False),
        ("0,1,2\n0.5,1.5,1\n2.5,0.1,-1\n", ["0", "1", "2"], True),
        ("0,1,2\n5,1,1\n2,7,0\n", None, True),
        ("land,2019,2020\nPeru,5,6\nChad,7,8\n", ["land", "2019", "2020"], True),
        ("land,450,500,620\nPeru,0.5,0.6,0.1\nChad,0.7,0.8,0.2\n", ["land", "450", "500", "620"], True),
        ("1.5,oops,3\n4,5,6\n7,8,9\n", None, True),
        ('"x" "y"\n"1" 0.5 3\n"2" 0.7 4\n', ["column 1", "x", "y"], True),
        ("mpg,cyl\nFiat,30,4\nFord,15,8\n", ["column 1", "mpg", "cyl"], True),
    ],
)
def test_a_header_is_told_from_data_with_a_warning_if_in_doubt(text, names, doubtful):
    result = reading(text)
    numbered = [f"column {number + 1}" for number in range(result.table.shape[1])]
    assert result.table.columns.tolist() == (names or numbered)
    assert len(result.table) == text.count("\n") - bool(names)
    assert any("header" in warning for warning in result.warnings) == doubtful


def test_each_decision_can_be_overridden():
    assert cells("1,2\n3,4\n", header="yes") == [[3, 4]]
    assert cells("a,b\nc,d\n", header="no") == [["a", "b"], ["c", "d"]]
    assert cells("1,5\n2,25\n", decimal="comma") == [[1.5], [2.25]]
    assert cells("x;y\n1,5;2\n", decimal="point") == [["1,5", 2]]
    assert cells("ja 1,5\nnein 2,5\n", separator="spaces") == [["ja", 1.5], ["nein", 2.5]]
    assert cells('9,9\n"\nx,y\n1,2\n', skip_lines=2) == [[1, 2]]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1,5\n2,25\n3,75\n", "set the decimal mark to comma"),
        ("x\n1,5\n2,25\n", "set the separator to comma"),
        ("ja 1,5\nnein 2,5\n", "could be comma or spaces"),
        ("sepal length petal length\n1.5 2\n3 4\n", "If that was meant as a header"),
        (CLEAN + "Source: my garden\n", "below the table: line 5 (“Source: my garden”)"),
        (CLEAN + "Mean,4.25,\n", "looks like a total"),
    ],
)
def test_an_ambiguous_layout_gets_a_warning(text, advice):
    assert advice in " ".join(reading(text).warnings)


def test_a_row_of_units_is_left_out_with_a_warning():
    result = reading("x,y,label\ncm,kg,\n" + BODY)
    assert_frame_equal(result.table, TABLE)
    assert "units: line 2 (“cm kg”)" in result.warnings[0]


def test_no_break_spaces_become_spaces():
    table = reading("home\u00a0town,x\nNew\u00a0York,1\u00a0\n").table
    assert table.to_dict("list") == {"home town": ["New York"], "x": [1]}


def test_an_empty_column_keeps_the_numbers_of_the_later_ones():
    assert reading(",1,,3\n,4,,6\n").table.columns.tolist() == ["column 1", "column 3"]


def test_a_named_empty_column_stays():
    assert cells("x,empty\n1,\n2,\n") == [[1, None], [2, None]]


def test_names_stay_text_as_written():
    names = ["<b>x</b>", "$a$", "=1+1", "![a](b)", "column 6"]
    assert reading(",".join(names) + ",\n1,2,3,4,5,6\n").table.columns.tolist() == [*names, "column 6 (unnamed)"]


def test_an_accent_reads_the_same_apart_from_its_letter():
    assert cells("x,y\n1,caf\u00e9\n2,cafe\u0301\n") == [[1, "café"], [2, "café"]]


def test_between_spaces_a_quoted_cell_keeps_its_own():
    assert cells('  x   y\n "a  b"   1 \n"c"  2\n') == [["a  b", 1], ["c", 2]]
