"""Whatever was chosen for one table, the next one, or the same one read in another way, can be used."""

import json
from random import Random

import pytest

from plaviz.experiment.sources import UserTable
from plaviz.ui.widgets import uploads
from tests.data.test_tables import TABLES
from tests.ui.visiting import (
    blocks,
    controls,
    go_to,
    link,
    open_app,
    options,
    press,
    put,
    rerun,
    settings,
    shown,
    take_offer,
    visitor,
    words,
)


def upload(app, name):
    uploads.use_table(visitor(app), UserTable(name, (TABLES / name).read_bytes()))
    return rerun(app)


def change(app, **changes):
    visitor(app).change(**changes)
    return rerun(app)


def test_a_target_that_a_header_takes_away_is_dropped_with_a_note():
    app = put(change(upload(open_app(dataset="file"), "years.csv"), header="no"), "target", "column 1")
    app = change(app, header="yes")
    assert visitor(app).messages == ["Some earlier settings don't fit this table, so its defaults apply: Target."]
    assert visitor(put(app, "target", "party")).run().data.problem.target == "party"


def test_the_last_tables_target_does_not_stand_in_the_way_of_a_threshold():
    app = upload(put(upload(open_app(dataset="file"), "students.csv"), "target", "effort"), "houses.csv")
    assert visitor(press(app, "Cut at 316")).run().data.problem.target == "price"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_target_menu_is_never_stuck(seed):
    names = [
        "years.csv",
        "students.csv",
        "houses.csv",
        "about_first.xlsx",
        "halves.mat",
        "two_frames.RData",
        "hindi.csv",
    ]
    random, app = Random(seed), upload(open_app("data", dataset="file"), "students.csv")
    for _ in range(14):
        step = random.choice(["table", "table", "header", "encoding", "sheet", "features", "groups"])
        if step == "table":
            upload(app, random.choice(names))
        elif step in ("header", "encoding"):
            change(app, **{step: random.choice(["auto", "yes", "no"] if step == "header" else [None, "latin-1"])})
        elif step in controls(app):
            choices = [value for value, _ in controls(app)[step]["options"]]
            put(app, step, random.sample(choices, 1) if step == "features" else random.choice(choices))
        wanted = random.choice(options(app, "target"))
        assert visitor(put(app, "target", wanted)).runner.target(settings(app)) == wanted
        assert not any("has no column" in error.value for error in app.error)


def test_the_first_screens_start_and_order_stay_behind_but_links_keep_their_meaning():
    app = put(open_app(), "dataset", "xor")
    assert (settings(app).start, settings(app).order) == ("zeros", "cyclic")
    assert settings(open_app(**link(app))) == settings(app)
    assert settings(open_app(preset="welcome", dataset="xor")).start == "random"


def test_text_beside_another_column_is_offered():
    app = upload(open_app(dataset="file"), "messages3.csv")
    assert "Left out “message”: free text" in words(app)
    assert settings(take_offer(app, "Use “message”")).features == ("channel", "message")


def test_the_parts_have_menus_even_where_the_rule_asks():
    app = upload(open_app("data", dataset="file"), "halves.mat")
    assert (shown(app, "sheet"), shown(app, "classes_part")) == ("train_data", "train_labels")
    assert shown(put(app, "sheet", "test_data"), "classes_part") == "test_labels"
    assert link(put(app, "classes_part", "train_labels"))["sheet"] == "test_data with train_labels"


def test_the_groups_can_be_undone_on_data():
    app = upload(open_app("data", dataset="file"), "repeated_subjects.csv")
    assert options(app, "groups")[0] == "Auto: subject id"
    assert visitor(put(app, "groups", "none")).run().data.problem.groups is None
    assert blocks(go_to(app, "compare"))


def test_resetting_single_columns_leaves_kinds_and_markers():
    corrected = [{"column": "year", "kind": "category", "encode": "ordinal"}, {"column": "sex", "missing": ["male"]}]
    recipe = json.dumps([*corrected, {"column": "island", "encode": "ordinal"}])
    app = press(open_app("data", dataset="penguins", recipe=recipe), "reset_columns")
    kept = [choice.as_written() for choice in settings(app).recipe]
    assert kept == [{"column": "year", "kind": "category"}, {"column": "sex", "missing": ("male",)}]
