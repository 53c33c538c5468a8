import gc
import weakref
from base64 import b64encode
from dataclasses import replace
from types import SimpleNamespace

import pytest

from plaviz import InputError
from plaviz.lessons.lesson import Lesson, Scene, write_lesson
from plaviz.presets import PRESETS
from plaviz.ui.session import memory
from plaviz.ui.session.kept import to_keep
from plaviz.ui.widgets import uploads
from plaviz.ui.widgets.text import literal
from tests.screens.reading import flattened, text_of
from tests.ui.visiting import (
    blocks,
    controls,
    go_to,
    labels,
    link,
    open_app,
    paste,
    press,
    put,
    screens,
    send_events,
    settings,
    shown,
    take_offer,
    visitor,
    words,
)

PAGES = ["compare", "data", "steps", "evaluate", "limits"]
TABLE = "size,region,y\n1,NA,no\n2,EU,no\n3,EU,yes\n4,None,yes\n"


@pytest.mark.parametrize("page", PAGES)
def test_every_page_has_its_screen_and_the_same_as_a_slide(page):
    app = open_app(page, preset="iris-overlap", baselines="")
    picture = {"compare": "player", "steps": "steps", "data": "table"}.get(page, "chart")
    assert page == "data" or picture in [block["kind"] for block in blocks(app)]
    (slide,) = screens(press(app, "present"))
    assert picture in [block["kind"] for block in flattened(slide["deck"]["blocks"])]
    assert not app.sidebar.children


def test_a_slide_that_cannot_be_made_says_why_and_the_lesson_goes_on():
    app = press(press(open_app("lessons"), "start perceptron"), "present")
    (slide,) = screens(send_events(app, ("offer", {"changes": {"test_size": 0.9}, "starts_search": False})))
    assert "Lower the test share" in text_of(slide["deck"]["blocks"])
    assert screens(send_events(app, ("scene", {"by": 1})))[0]["state"]["scene"]["title"] == "Learning from a mistake"


def test_folds_leave_no_control_for_the_split():
    assert "test_size" not in controls(open_app("evaluate", preset="iris-overlap", baselines=""))
    assert "test_size" in controls(open_app("evaluate", preset="iris-overlap", baselines="", folds="0"))


def test_a_refused_number_is_named_by_its_label():
    assert put(open_app(dataset="blobs"), "size", 2).warning[0].value.startswith("Examples can't be")


def test_a_change_retrains_at_once_and_survives_a_change_of_page():
    app = put(open_app(preset="iris-overlap"), "test_size", 0)
    assert "44 of 100 training examples misclassified" in words(app)
    app = go_to(app, "limits")
    assert "The optimal linear classifier makes 4 errors" in words(app)
    assert link(app) == {"preset": "iris-overlap", "test-size": "0"}


@pytest.mark.parametrize(
    ("link", "numbers"),
    [
        ({"preset": "xor"}, ["eta", "epochs", "degree", "test_size"]),
        ({"preset": "xor", "models": "svm"}, ["svm_c", "degree", "test_size"]),
        ({"preset": "xor", "order": "shuffle"}, ["eta", "epochs", "degree", "test_size", "seed"]),
    ],
)
def test_the_sidebar_has_only_the_controls_that_act(link, numbers):
    assert list(controls(open_app(**link).sidebar, "number")) == numbers


def test_the_way_back_to_a_preset_is_offered_after_a_change():
    app = open_app(preset="xor", epochs="7")
    assert "Changed from “Perceptron: XOR”" in " ".join(controls(app.sidebar, "words"))
    assert settings(press(app, "Back to that preset")) == PRESETS["xor"].settings


def test_the_last_model_cannot_be_removed():
    app = put(open_app(models="svm"), "models", [])
    assert (shown(app, "models"), "one to four" in app.warning[0].value) == (["svm"], True)


@pytest.mark.parametrize("back_to", ["sonar", "crx"])
def test_what_a_datasets_defaults_overruled_comes_back(back_to):
    app = open_app(preset="sonar-mines", folds="10", scale="minmax")
    for dataset in ("xor", back_to):
        app = put(app, "dataset", dataset)
    assert (settings(app).folds, settings(app).scale, settings(app).test_size) == (10, "minmax", 0.2)


def test_separability_offers_the_pairs_of_many_classes():
    app = press(open_app("limits", preset="three-irises"), "setosa against virginica")
    assert "are linearly separable" in words(app)


def test_asking_the_class_hides_the_outcome_until_it_is_revealed():
    app = press(open_app(preset="iris-separable"), "Ask the class")
    assert ("converged after" in words(app), shown(app, "preset")) == (False, None)
    assert "converged after 10 updates" in words(press(app, "Reveal"))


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
    assert not put(app, "test_size", 0).error


def test_choosing_the_other_sides_class_swaps_the_two():
    app = put(open_app(), "positive", "virginica")
    assert (settings(app).positive, settings(app).negative) == ("virginica", "versicolor")


def test_a_link_keeps_its_settings_for_the_table_that_it_cannot_carry():
    app = open_app(preset="xor", dataset="file", test_size="0", features="size", epochs="33")
    assert "can't carry a table" in app.info[0].value
    app = paste(app, TABLE)
    assert (settings(app).features, settings(app).epochs) == (("size",), 33)
    assert "converged" in words(app)


def test_a_table_and_its_recipe_survive_a_visit_to_another_dataset():
    app = paste(open_app(dataset="file", test_size="0", features="size"), TABLE)
    for dataset in ("sonar", "file"):
        app = put(app, "dataset", dataset)
    assert (settings(app).features, list(app.error)) == (("size",), [])


def test_a_table_is_seen_by_its_own_visitor_alone():
    paste(open_app(dataset="file", test_size="0"), TABLE)
    assert "can't carry a table" in open_app(dataset="file", test_size="0").info[0].value


def test_the_search_for_the_best_line_waits_for_a_request_with_many_features():
    app = open_app("limits", preset="iris-overlap", features="", test_size="0")
    assert "optimal linear" not in words(app)
    assert "makes 1 error: that is proven" in words(take_offer(app, "Search for"))


@pytest.mark.parametrize("word", ["<b>x</b>", "$a$", "![i](x)", "www.x.org", "a@b.org", ":red[x]", "_a_", "http://x"])
def test_words_that_markdown_would_act_on_become_code(word):
    assert literal(f"say {word}") == f"say ` {word} `"


@pytest.mark.parametrize("link", [{"dataset": "points", "points": "1 1 A,2 2 B"}, {"dataset": "file"}])
def test_own_data_comes_back_whole_after_a_look_at_a_preset(link):
    app = open_app(**link, scale="minmax", fill="median", test_size="0")
    before = settings(app)
    app = put(app, "preset", "sonar-mines")
    after = settings(put(app, "dataset", link["dataset"]))
    assert (after.points, after.scale, after.fill, after.test_size) == (before.points, "minmax", "median", 0)


@pytest.mark.parametrize("how", ["replaced", "left"])
def test_an_upload_is_freed_when_it_is_replaced_or_its_visitor_is_gone(how, monkeypatch):
    app = paste(open_app(dataset="file", test_size="0"), TABLE)
    visitor = app.session_state.visitor
    kept = [weakref.ref(each) for each in (visitor.runner.file, visitor.runner.source(visitor.settings))]
    if how == "replaced":
        paste(go_to(app, "data"), TABLE + "5,EU,yes\n")
    else:
        monkeypatch.setattr("plaviz.ui.session.state.Timer", lambda _, forget: SimpleNamespace(start=forget))
        visitor.leave()
    gc.collect()
    assert [each() for each in kept] == [None, None]


def test_the_model_that_is_worked_step_by_step_is_in_the_link():
    app = put(open_app("steps", preset="xor"), "worked_model", "adaline")
    assert blocks(open_app("steps", **link(app)))[0]["sheet"]["models"][0]["name"] == "adaline"


def test_a_mistyped_link_of_a_scene_stays_in_its_box_and_changes_nothing():
    app = press(open_app("lessons"), "Copy to my lesson")
    lesson = app.session_state.visitor.teaching.own
    key = f"link {app.session_state.visitor.teaching.scene_ids[0]}"
    put(app, key, "/?preset=xor&etaa=2")
    assert (shown(app, key), app.session_state.visitor.teaching.own) == ("/?preset=xor&etaa=2", lesson)
    assert "no setting “etaa”" in app.warning[0].value


def test_classes_whose_names_differ_only_in_spaces_are_offered_as_pairs():
    app = open_app("limits", dataset="file", multiclass="joint", test_size="0", keep_spellings="true")
    app = paste(app, "x,y\n1,a b\n2,a  b\n3,c\n")
    assert sum("against" in label for label in labels(app, "button")) == 3


def test_a_table_that_does_not_fit_beside_the_others_is_refused_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(memory, "MAX_UPLOADED_BYTES", 10**6)
    monkeypatch.setattr(memory, "_visitors", weakref.WeakSet())
    app = paste(open_app(dataset="file"), TABLE)
    mine = app.session_state.visitor.runner.file
    other = open_app().session_state.visitor
    other.new_rows = {"iris": replace(mine, content=bytes(10**6))}
    with pytest.raises(InputError, match="no room"):
        uploads.use_table(app.session_state.visitor, replace(mine, name="another"))
    assert app.session_state.visitor.runner.file is mine
    assert "no room" in paste(open_app(dataset="file"), TABLE).warning[0].value
    other.new_rows = {}
    assert paste(open_app(dataset="file"), TABLE).session_state.visitor.runner.file


def test_the_model_of_step_by_step_leaves_those_of_compare():
    models = ("perceptron", "pocket", "svm", "least-squares")
    app = put(open_app("steps", preset="xor", models=",".join(models)), "worked_model", "adaline")
    assert (blocks(app)[0]["sheet"]["models"][0]["name"], settings(app).models) == ("adaline", models)


def test_varying_the_number_of_examples_ends_with_a_dataset_that_has_a_fixed_number():
    app = put(open_app("evaluate", dataset="circles", vary="size", epochs="5"), "dataset", "iris")
    assert (settings(app).vary, list(app.error)) == ("nothing", [])


def test_events_that_arrive_together_apply_in_their_order():
    more, less = ("seed", {"by": 1}), ("seed", {"by": -1})
    app = send_events(
        open_app(seed="7"), more, ("preset", "iris-overlap"), ("seed", {"typed": "50"}), more, more, more, less
    )
    assert (link(app), shown(app, "seed")) == ({"preset": "iris-overlap", "seed": "52"}, "52")


def test_starting_again_from_two_points_can_be_undone():
    app = open_app(preset="own-points")
    points = settings(app).points
    assert len(settings(press(press(app, "Start again"), "Start again")).points) == 2
    assert settings(press(app, "Bring back")).points == points


@pytest.mark.parametrize("page", ["compare", "steps"])
def test_one_click_mends_a_learning_rate_that_is_too_large(page):
    app = open_app(page, preset="adaline-diverges")
    assert "Adaline diverges" in words(app)
    assert settings(take_offer(app, "Use η = 0.55")).eta == 0.55
    assert "Adaline diverges" not in words(app)


def test_an_unset_learning_rate_steps_from_the_one_in_use():
    app = open_app(preset="iris-overlap", models="adaline")
    assert (shown(app, "eta"), controls(app)["eta"]["placeholder"]) == ("", "0.0154")
    assert next(each for each in blocks(app) if "replay" in each)["replay"]["models"][0]["aside"] == "η = 0.0154"
    assert settings(send_events(app, ("eta", {"by": -1}))).eta == 0.01


def test_a_safe_learning_rate_that_is_too_small_to_type_is_offered_by_unsetting_it():
    app = open_app(dataset="penguins", models="adaline", eta="1", scale="none", degree="2")
    assert settings(take_offer(app, "Use a safe η")).eta is None
    assert settings(send_events(app, ("eta", {"by": -1}))).eta is None


def test_a_reload_on_a_full_server_keeps_the_place_and_leaves_the_table_in_the_browser(monkeypatch):
    monkeypatch.setattr("plaviz.ui.session.memory.MAX_UPLOADED_BYTES", 1)
    place = {"page": "compare", "query": "preset=xor&epochs=7", "view": "", "lesson": None, "scene": 0}
    table = {"name": "plants.csv", "content": b64encode(b"x,y\n1,a\n2,b\n").decode()}
    app = send_events(
        open_app(), ("restore", {"place": place, "files": {"table": "its id"}, "contents": {"its id": table}})
    )
    assert (link(app), visitor(app).runner.file) == ({"preset": "xor", "epochs": "7"}, None)
    assert to_keep(visitor(app))["files"] == {"table": "its id"}


def test_on_step_by_step_the_boxes_show_what_its_own_model_uses():
    app = open_app("steps", preset="iris-separable", worked_model="adaline")
    assert [controls(app)[name]["placeholder"] for name in ("reg_lambda", "eta")] == ["0", "0.0247"]
    assert settings(send_events(app, ("eta", {"by": -1}))).eta == 0.01


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("eta", "0,5", 0.5),
        ("eta", "0,001", 0.001),
        ("eta", " 1e-3 ", 0.001),
        ("epochs", "1,000", 1000),
        ("epochs", "1.000", 1000),
        ("epochs", "1 000", 1000),
        ("test_size", "30%", 0.3),
        ("test_size", ",4", 0.4),
    ],
)
def test_a_number_is_read_as_it_was_meant(key, typed, value):
    assert getattr(settings(put(open_app(), key, typed)), key) == value


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("0,01, 0,1, 1, 10", [0.01, 0.1, 1, 10]),
        ("0,5 1,5", [0.5, 1.5]),
        ("1,5; 2,5", [1.5, 2.5]),
        ("0.5,1, 2", [0.5, 1, 2]),
        ("[0, 5]", [0, 5]),
        ("0,1,10", [0, 1, 10]),
        ("0,5", None),
        ("1,5, 2,5", None),
        ("0,01,0,1", None),
    ],
)
def test_a_list_is_read_as_it_was_meant_or_refused(typed, values):
    app = put(open_app("evaluate", preset="iris-overlap", models="least-squares", vary="reg_lambda"), "values", typed)
    assert [float(value) for value in settings(app).values or []] == (values or [])
    assert ("with semicolons" in " ".join(visitor(app).messages)) == (values is None)


@pytest.mark.parametrize(
    ("page", "key", "typed", "refusal"),
    [
        ("compare", "epochs", "-1", "Epochs can't be “-1”: it must be a whole number from 0 to 1,000,000."),
        ("compare", "epochs", "2,5", "Epochs can't be “2,5”: it must be a whole number from 0 to 1,000,000."),
        ("compare", "seed", "nan", "Seed can't be “nan”: it must be a whole number from 0 to 4,294,967,295."),
        ("compare", "eta", "fast", "Learning rate η can't be “fast”: it must be a number from 1e-9 to 1,000,000,000."),
        (
            "compare",
            "eta",
            "1,500",
            "Learning rate η can't be “1,500”: that may mean 1500 or 1.5, so type one of those.",
        ),
        ("steps", "exercise_start", "0, a, 1", "Start weights can't be “0, a, 1”: it must be a list of numbers"),
        ("evaluate", "folds", "1", "Folds can't be “1”: it must be a whole number from 2 to 100."),
        ("evaluate", "validation", "ten", "Validation examples can't be “ten”: it must be a number"),
    ],
)
def test_a_refusal_quotes_what_was_typed_in_the_controls_own_words(page, key, typed, refusal):
    app = open_app(page, preset="welcome", vary="epochs", values="1,2")
    before = settings(app)
    assert put(app, key, typed).warning[0].value.startswith(refusal)
    assert settings(app) == before


def test_a_scenes_choices_lead_back_to_the_scene():
    scene = Scene("", "", "/?preset=xor&start-weights=1,1,1&update=end", {"degree": [1, 2]})
    app = send_events(open_app("lessons"), ("stored lesson", write_lesson(Lesson("Mine", (scene,)))))
    send_events(press(app, "start own"), *(("scene", {"choice": 0, "option": option}) for option in (1, 0)))
    assert (settings(app), visitor(app).view) == (scene.settings, scene.view)


def test_a_refused_formula_stays_in_its_box_and_a_good_one_becomes_a_feature():
    app = put(open_app("data", dataset="moons"), "formulas", "abs(x1 - x3)")
    assert (shown(app, "formulas"), settings(app).formulas) == ("abs(x1 - x3)", ())
    assert "at character 10" in app.warning[0].value
    app = put(app, "formulas", "abs(x1 - x2), max(x1, x2)")
    assert (settings(app).formulas, len(app.warning)) == (("abs(x1 - x2)", "max(x1, x2)"), 0)


def test_the_cut_off_offers_to_balance_a_rare_class():
    app = take_offer(open_app(preset="rare-class", view="cut-off"), "Balance the classes")
    assert (link(app)["class-weight"], "counts 49 times" in words(app)) == ("balanced", True)
