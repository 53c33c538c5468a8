from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from plaviz.experiment.sources import UserTable
from plaviz.presets import PRESETS
from plaviz.ui.text import literal

APP = str(Path(__file__).parents[2] / "app.py")
PAGES = ["compare", "data", "steps", "evaluate", "limits"]
TOO_LARGE_FOR_STEPS = {"credit-approval", "sonar-mines", "sonar-separable"}
TABLE = "size,region,y\n1,NA,no\n2,EU,no\n3,EU,yes\n4,None,yes\n"


def open_app(page="compare", **link):
    app = AppTest.from_file(APP, default_timeout=120)
    app.query_params.update({name.replace("_", "-"): value for name, value in link.items()})
    return checked(app.switch_page(f"pages/{page}.py").run())


def checked(app):
    assert not app.exception
    return app


def words(app):
    return " ".join(each.value for each in app.main.markdown)


def settings(app):
    return app.session_state.visit.settings


def paste(app, text):
    app.text_area(key="pasted").set_value(text)
    return checked(next(button for button in app.button if "pasted" in button.label).click().run())


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("name", PRESETS)
def test_every_page_opens_with_its_answer_for_every_preset(page, name):
    app = open_app(page, preset=name)
    if page == "steps" and name in TOO_LARGE_FOR_STEPS:
        assert "for small data" in app.error[0].value
    else:
        opening = {
            "compare": "The perceptron",
            "data": "rows,",
            "steps": "Step 1,",
            "evaluate": "the pocket gets",
            "limits": "separates",
        }
        assert not app.error
        assert opening[page] in app.main.markdown[0].value


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(
    "link",
    [{"dataset": name} for name in ("penguins", "nand", "blobs", "rings", "circles")] + [{"features": "petal width"}],
)
def test_every_page_takes_the_other_datasets_and_a_single_feature(page, link):
    messages = [each.value for each in open_app(page, **link).error]
    assert not messages or (page, link) == ("steps", {"dataset": "penguins"})


def test_a_bare_address_names_the_first_screens_preset():
    assert dict(open_app().query_params) == {"preset": "welcome"}


def test_a_change_retrains_at_once_and_survives_a_change_of_page():
    app = checked(open_app(preset="iris-overlap").number_input(key="test_size").set_value(0).run())
    assert "44 of 100 training rows wrong" in words(app)
    app = checked(app.switch_page("pages/limits.py").run())
    assert "The best possible line makes 4 errors" in words(app)
    assert dict(app.query_params) == {"preset": "iris-overlap", "test-size": "0"}


def test_a_zero_start_explains_why_eta_changes_nothing():
    assert any("eta changes nothing" in each.value for each in open_app(preset="xor").sidebar.caption)


@pytest.mark.parametrize(
    ("name", "value"), [("eta", "fast"), ("positive", "rose"), ("features", "stem"), ("preset", "nope")]
)
def test_a_bad_value_in_a_link_is_named_and_the_rest_applies(name, value):
    app = open_app(**{name: value, "epochs": "7", "negative": "setosa"})
    assert value in app.warning[0].value
    assert (settings(app).epochs, settings(app).negative, list(app.error)) == (7, "setosa", [])


def test_impossible_settings_get_a_message_and_the_controls_stay():
    app = open_app(preset="xor", test_size="0.9")
    assert "Lower the test share" in app.error[0].value
    assert not checked(app.number_input(key="test_size").set_value(0).run()).error


def test_choosing_the_other_sides_class_swaps_the_two():
    app = checked(open_app().selectbox(key="positive").select("virginica").run())
    assert (settings(app).positive, settings(app).negative) == ("virginica", "versicolor")


def test_a_choice_for_all_columns_replaces_those_for_single_ones():
    app = open_app("data", preset="credit-approval", recipe='[{"column":"A2","scale":"none","fill":"median"}]')
    choice = settings(checked(app.selectbox(key="all_scale").select("standard").run())).recipe[0]
    assert (choice.scale, choice.fill) == (None, "median")


def test_a_pin_lists_what_differs():
    app = checked(open_app().button(key="pin").click().run())
    assert "Eta 0.1 → 2" in words(checked(app.number_input(key="eta").set_value(2).run()))


def test_steps_go_forward_and_back_through_right_rows_too():
    def press(label):
        return words(checked(next(button for button in app.button if button.label == label).click().run()))

    app = open_app("steps", preset="xor", dataset="and")
    assert "a tie, which counts as +1: wrong" in words(app)
    assert "row 2 is “0” (y = −1). Its score is −1: right" in press("Next")
    assert "Step 4," in press("Next update")
    assert "Step 3," in press("Back")


def test_a_link_keeps_its_settings_for_the_table_that_it_cannot_carry():
    app = open_app(preset="xor", dataset="file", test_size="0", features="size", epochs="33")
    assert "can't carry a table" in app.info[0].value
    app = paste(app, TABLE)
    assert (settings(app).features, settings(app).epochs) == (("size",), 33)
    assert "converged" in words(app)


def test_missing_markers_are_shown_with_their_counts_and_can_be_changed():
    app = paste(open_app("data", dataset="file", test_size="0"), TABLE)
    assert "missing cells: 1 “NA”" in words(app)
    assert "missing cells: none" in words(checked(app.text_input(key="missing").set_value("?").run()))


@pytest.mark.parametrize(
    ("bad", "message"), [("", "empty"), ("a,y\n1,x\n2,x\n", "one class"), ("a,a\n1,2\n3,4\n", "“a”")]
)
def test_a_bad_table_leaves_the_earlier_one_and_its_recipe(bad, message):
    app = open_app("data", dataset="file", test_size="0", recipe='[{"column":"size","scale":"minmax"}]')
    app = paste(paste(app, TABLE), bad)
    assert message in app.warning[0].value
    assert (app.session_state.visit.runner.file.content, settings(app).recipe[0].scale) == (TABLE.encode(), "minmax")


def test_a_table_and_its_recipe_survive_a_visit_to_another_dataset():
    app = paste(open_app(dataset="file", test_size="0", features="size"), TABLE)
    for dataset in ("sonar", "file"):
        app = checked(app.selectbox(key="dataset").select(dataset).run())
    assert (settings(app).features, list(app.error)) == (("size",), [])


def test_a_table_is_seen_by_its_own_visitor_alone():
    paste(open_app(dataset="file", test_size="0"), TABLE)
    assert "can't carry a table" in open_app(dataset="file", test_size="0").info[0].value


def test_the_search_for_the_best_line_waits_for_a_request_with_many_features():
    app = open_app("limits", preset="iris-overlap", features="", test_size="0")
    assert "best possible" not in words(app)
    assert "makes 1 error: that is proven" in words(checked(app.main.button[0].click().run()))


def test_the_bound_is_said_not_to_apply_to_a_random_start():
    assert "at most 389 updates; it took 10" in words(open_app("limits", preset="iris-separable"))
    assert "doesn't apply" in words(open_app("limits", preset="iris-separable", start="random"))


@pytest.mark.parametrize("word", ["<b>x</b>", "$a$", "![i](x)", "www.x.org", "a@b.org", ":red[x]", "_a_", "http://x"])
def test_words_that_markdown_would_act_on_become_code(word):
    assert literal(f"say {word}") == f"say ` {word} `"


@pytest.mark.parametrize("link", [{"dataset": "points", "points": "1 1 A,2 2 B"}, {"dataset": "file"}])
def test_own_data_comes_back_whole_after_a_look_at_a_preset(link):
    app = open_app(**link, scale="minmax", fill="median", test_size="0")
    before = settings(app)
    app = checked(app.selectbox(key="preset").select("sonar-mines").run())
    after = settings(checked(app.selectbox(key="dataset").select(link["dataset"]).run()))
    assert (after.points, after.scale, after.fill, after.test_size) == (before.points, "minmax", "median", 0)


def test_a_new_table_keeps_the_test_file_if_it_fits_and_otherwise_says_so():
    app = paste(open_app("data", dataset="file", test_size="0"), TABLE)
    app.session_state.visit.runner.test_file = UserTable("test.csv", TABLE.encode())
    assert paste(app, TABLE + "5,EU,yes\n").session_state.visit.runner.test_file
    assert "“test.csv” doesn't fit" in paste(app, "a,b\n1,x\n2,y\n").warning[0].value


def test_the_targets_kind_can_be_overruled():
    table = "a,y\n" + "".join(f"{n}.5,{n % 2}\n" for n in range(30)) + "7,unknown\n"
    app = paste(open_app("data", dataset="file", test_size="0"), table)
    assert "unknown" not in app.selectbox(key="positive").options
    app = checked(app.selectbox(key="target_kind").select("category").run())
    assert "unknown" in app.selectbox(key="positive").options


def test_the_grid_shows_the_order_that_the_encoding_uses():
    app = paste(
        open_app("data", dataset="file", test_size="0", encode="ordinal"),
        "a,sort\n10,n\n9,y\n2,n\nfew,y\nmany,y\nlots,n\n",
    )
    assert app.dataframe[1].value["order"][0] == "2,9,10,few,lots,many"
