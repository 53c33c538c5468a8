import re
from html import unescape
from pathlib import Path

import pytest

from plaviz.data.plan import ColumnChoice
from plaviz.experiment.sources import UserTable
from tests.helpers import run_preset
from tests.screens.reading import text_of
from tests.ui.visiting import blocks, labels, open_app, options, paste, press, put, rerun, settings, shown, visitor

TABLE = "size,region,y\n1,NA,no\n2,EU,no\n3,EU,yes\n4,None,yes\n"


def open_data(**link):
    return open_app("data", **link)


def own_table(content, **link):
    return paste(open_data(dataset="file", test_size="0", **link), content)


def markup(app):
    return " ".join(each.proto.body for each in app.main.get("html"))


def words(app):
    texts = [unescape(re.sub("<[^>]+>", " ", markup(app))), *(x.value for x in [*app.main.markdown, *app.main.caption])]
    return " ".join(" ".join([*texts, text_of(blocks(app))]).split())


def expand(app, key):
    app.session_state[key] = True
    return rerun(app)


def columns_shown(app):
    return labels(app.main, "checkbox")


def test_every_column_of_crx_has_a_line_and_its_classes_are_explained():
    app = open_data(dataset="crx")
    assert columns_shown(app) == [f"A{n}" for n in range(1, 16)]
    assert "“+” means approved (class +1)" in words(app)
    assert "2 categories 12 missing" in words(app)
    assert "Histogram of A9: 2 categories. Most frequent: “f” in class “-”, “t” in class “+”" in markup(app)
    assert "Quinlan" in words(app)


def test_a_choice_shows_the_new_errors_beside_the_earlier_ones():
    before, after = run_preset("credit-approval"), run_preset("credit-approval", scale="none")
    app = put(open_data(preset="credit-approval"), "all_scale", "none")
    now, was = after.perceptron.train_errors, before.perceptron.train_errors
    assert f"Perceptron {now / 517:.1%} ({now}) was {was / 517:.1%}" in words(app)
    assert " was " not in words(put(app, "seed", 3))


def test_many_classes_and_any_models_are_shown():
    app = open_data(preset="three-irises", models="svm,adaline,majority")
    assert "setosa versicolor virginica" in words(app)
    assert re.search(
        r"SVM \(one against the rest\) \d.*Adaline \(one against the rest\) \d.*Majority class \d", words(app)
    )


def test_many_columns_are_paged_and_one_can_be_found_by_name():
    app = open_data(preset="sonar-mines")
    names = options(app, "find_column")
    assert columns_shown(app) == names[:16]
    assert columns_shown(put(app, "column_page", "Columns 49–60 of 60")) == names[48:]
    assert columns_shown(put(app, "find_column", names[20])) == names[20:36]


def test_a_choice_for_all_columns_replaces_those_for_single_ones():
    app = open_data(preset="credit-approval", recipe='[{"column":"A2","scale":"none","fill":"median"}]')
    assert settings(put(app, "all_scale", "standard")).recipe == (ColumnChoice("A2", fill="median"),)


def test_a_constant_and_a_range_appear_when_they_act():
    app = open_data(dataset="crx")
    assert (labels(app.main, "text"), labels(app.main, "number")) == (["Formulas"], [])
    for key, value in [("fill", "constant"), ("constant", "30"), ("scale", "minmax"), ("low", -1.0)]:
        put(app, f"{key} of A2", value)
    assert settings(app).recipe == (ColumnChoice("A2", fill="constant", constant="30", scale="minmax", low=-1),)


def test_an_order_is_picked_from_the_categories_and_the_one_in_force_is_shown():
    app = own_table("a,sort\n10,n\n9,y\n2,n\nfew,y\nmany,y\nlots,n\n", encode="ordinal")
    assert "in the order “2”, “9”, “10”, “few”, “lots” and “many”" in words(app)
    put(app, "order of a", ["many", "few"])
    assert settings(app).recipe[0].order == ("many", "few")
    assert "in the order “many”, “few”, “2”, “9”, “10” and “lots”" in words(app)


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("constant of A2", "abc", "its constant can't be “abc”"),
        ("all_low", 5.0, "Put the lower end first"),
        ("fill of A2", "predict", "nothing to predict"),
        ("use of A2", False, "No column is in use"),
        ("kind of A1", "number", "can't be a number column"),
    ],
)
def test_a_refused_choice_says_why_until_the_next_change_and_loses_nothing(key, value, reason):
    features = "A1,A2" if key == "kind of A1" else "A2"
    app = open_data(dataset="crx", features=features, scale="minmax", recipe='[{"column":"A2","constant":"7"}]')
    before = settings(press(app, "more about A1"))
    assert reason in put(app, key, value).warning[0].value
    assert (settings(app), shown(app, "constant of A2")) == (before, "7")
    assert not put(app, "constant of A2", "8").warning


def test_settings_that_make_the_run_fail_can_be_mended_on_the_page():
    app = own_table("a,b,y\n1,,x\n2,,x\n3,5,z\n4,6,z\n")
    visitor(app).change(fill="drop")
    assert "leaves no" in app.run().error[0].value
    assert not put(app, "fill of b", "mean").error


def test_choices_for_columns_that_are_gone_are_dropped_with_a_note():
    app = put(expand(own_table(TABLE, recipe='[{"column":"size","scale":"minmax"}]'), "reading"), "header", "no")
    assert "the choices for “size”" in visitor(app).messages[0]
    assert columns_shown(app) == ["column 1", "column 2"]


def test_a_former_target_is_a_feature_again_after_a_column_was_unticked():
    app = put(open_data(dataset="penguins"), "use of island", False)
    put(put(app, "target", "sex"), "target", "species")
    assert (shown(app, "use of sex"), shown(app, "use of island")) == (True, False)


def test_ticking_a_column_again_leaves_the_link_as_it_was():
    app = put(put(open_data(dataset="crx"), "use of A3", False), "use of A3", True)
    assert settings(app).features is None


@pytest.mark.parametrize(
    ("group", "content"),
    [
        ("first_features", "x₁² x₁·x₂"),
        ("first_rows", "row x1 x2 output 1 0 0 0"),
        ("class_balance", "2 (50%)"),
        ("column_statistics", "median"),
    ],
)
def test_a_detail_waits_until_it_is_asked_for(group, content):
    app = open_data(preset="xor-curve")
    assert content not in words(app)
    assert content in words(expand(app, group))


def test_missing_markers_are_shown_with_their_counts_and_can_be_changed():
    app = expand(own_table(TABLE), "reading")
    assert "missing cells: 1 “NA”" in words(app)
    app.session_state["reading"] = True
    assert "missing cells: none" in words(put(app, "missing", "?"))


@pytest.mark.parametrize(
    ("bad", "message"), [("", "empty"), ("a,y\n1,x\n2,x\n", "one class"), ("a,a\n1,2\n3,4\n", "“a”")]
)
def test_a_bad_table_says_why_and_offers_the_earlier_one_with_its_preprocessing(bad, message):
    app = paste(own_table(TABLE, recipe='[{"column":"size","scale":"minmax"}]'), bad)
    assert message in app.error[0].value
    press(app, "Go back to")
    assert (visitor(app).runner.file.content, settings(app).recipe[0].scale) == (TABLE.encode(), "minmax")


def test_the_reading_controls_open_when_the_table_was_read_wrongly():
    app = own_table(TABLE)
    visitor(app).change(separator="tab")
    assert app.run().error
    assert not put(app, "separator", "comma").error


def test_a_new_table_keeps_the_test_file_if_it_fits_and_otherwise_says_so():
    app = own_table(TABLE)
    visitor(app).runner.test_file = UserTable("test.csv", TABLE.encode())
    assert "pasted.txt and test.csv: 9 rows" in words(paste(app, TABLE + "5,EU,yes\n"))
    assert "“test.csv” is no longer used" in " ".join(each.value for each in paste(app, "a,b\n1,x\n2,y\n").warning)


def test_an_upload_is_asked_for_its_target_until_that_is_confirmed():
    app = own_table(TABLE)
    assert "What should the models predict?** “yes” (+1, 2 examples) against “no” (−1, 2)" in words(app)
    assert "“no” (+1, 2 examples) against “yes”" in words(press(app, "Swap +1 and −1"))
    assert "What should" not in words(press(app, "Confirm"))
    assert "What should" in words(paste(app, TABLE + "5,EU,yes\n"))
    assert "What should" not in words(put(put(app, "dataset", "iris"), "dataset", "file"))


@pytest.mark.parametrize(
    ("file", "label", "name", "value"),
    [
        ("label_first.csv", "Predict “label”", "target", "label"),
        ("label_first.csv", "Confirm", "target", "site"),
        ("sparse_last_column.csv", "Confirm", "target", "kind"),
        ("rare_top_grade.csv", "Cut at 5", "threshold", 5),
        ("rare_top_grade.csv", "All 4 classes", "multiclass", "joint"),
    ],
)
def test_one_click_answers_the_question_about_the_target(file, label, name, value):
    app = own_table((Path(__file__).parents[1] / "data" / "inputs" / file).read_text(encoding="utf-8"))
    assert getattr(settings(press(app, label)), name) == value


def test_a_link_made_with_a_test_file_asks_for_it():
    app = own_table(TABLE, needs_test_file="true")
    assert "made with a test file" in app.warning[0].value
    assert not press(app, "Do without it").warning
    assert not settings(app).needs_test_file


def test_a_columns_own_missing_markers_are_among_its_details_and_outlast_its_kind():
    app = put(press(own_table(TABLE), "more about size"), "missing of size", "1, 4")
    assert "2 to 3 2 missing" in words(app)
    assert settings(put(app, "kind of size", "category")).recipe == (
        ColumnChoice("size", kind="category", missing=("1", "4")),
    )


def test_the_targets_kind_can_be_overruled():
    app = expand(own_table("a,y\n" + "".join(f"{n}.5,{n % 2}\n" for n in range(30)) + "7,unknown\n"), "reading")
    assert "unknown" not in options(app, "positive")
    assert "unknown" in options(put(app, "target_kind", "category"), "positive")


def test_empty_constant_and_awkwardly_named_columns_have_their_lines():
    app = own_table('<b>x</b>,a__b,"{}",y\n1,,7,<i>p\n2,,7,<i>p\n3,,7,q\n4,,7,q\n')
    assert "always 7" in words(press(app, "more about {}"))
    assert "<b>x" not in markup(app)
    assert "<i>p" not in markup(app)
