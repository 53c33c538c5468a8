"""A scene knows its table, and never shows another."""

import pytest

from plaviz import InputError
from plaviz.cli.lesson import write_lesson_file
from plaviz.errors import no_progress
from plaviz.lessons.lesson import read_lesson, write_lesson
from plaviz.ui.session.kept import to_keep
from plaviz.ui.session.places import place_of
from tests.lessons.test_lesson import scenes_in, screens_of
from tests.ui.visiting import go_to, open_app, paste, press, put, screens, send_events, visitor, words


def table_of(rows):
    return "width,height,sort\n" + "".join(f"{n},{n * n % 7},{'ab'[n % 3 == 0]}\n" for n in range(rows))


def add_scene(app):
    app.session_state["export"] = True
    return press(app.run(), "add_scene")


@pytest.fixture
def app():
    """With a scene of 12 examples and one of 20."""
    app = open_app(dataset="file", test_size="0")
    for rows in (12, 20):
        app = add_scene(go_to(paste(go_to(app, "data"), table_of(rows)), "compare"))
    return app


def start(app):
    return press(go_to(app, "lessons"), "start own")


def test_each_scene_opens_with_its_own_table(app):
    assert "of 12 training" in words(start(app))
    assert "of 20 training" in words(send_events(app, ("scene", {"by": 1})))
    assert len(set(to_keep(visitor(app))["files"].values())) == 2


def test_a_table_that_a_scene_displaces_comes_back_with_one_click(app):
    start(put(paste(go_to(app, "data"), table_of(30)), "epochs", 7))
    assert "of 12 training" in words(app)
    assert ("of 30 training" in words(press(app, "Go back to")), visitor(app).settings.epochs) == (True, 7)
    assert "You have left this scene for another table" in screens(app)[0]["state"]["scene"]["say"]


def test_a_scene_asks_for_its_table_while_another_is_in_use(app):
    lesson = visitor(app).teaching.own_text
    other = paste(open_app("data", dataset="file"), table_of(20))
    start(send_events(other, ("stored lesson", lesson)))
    assert "This scene was made with “pasted.txt”" in other.info[0].value
    assert "of 12 training" in words(paste(other, table_of(12)))
    assert "of 20 training" in words(send_events(other, ("scene", {"by": 1})))


def test_the_web_page_has_each_scenes_table_and_refuses_another(app, tmp_path):
    lesson = visitor(app).teaching.own
    assert read_lesson(write_lesson(lesson).encode()) == lesson
    (source := tmp_path / "mine.toml").write_text(write_lesson(lesson), encoding="utf-8")
    for name, rows in (("large.csv", 20), ("small.csv", 12), ("pasted.txt", 13)):
        (tmp_path / name).write_bytes(table_of(rows).encode())

    def page_with(*names):
        paths = [str(tmp_path / name) for name in names]
        write_lesson_file(str(source), str(output := tmp_path / "mine.html"), paths, no_progress)
        return output.read_text(encoding="utf-8")

    decks = [screens_of(scene)[0] for scene in scenes_in(page_with("large.csv", "small.csv"))]
    assert [next(each["replay"]["sizes"] for each in deck["blocks"] if "replay" in each) for deck in decks] == [
        [12, 0],
        [20, 0],
    ]
    with pytest.raises(InputError, match=r"Scene 1.* was made with “pasted.txt”. The file of that name here has other"):
        page_with("large.csv", "pasted.txt")


def test_forgetting_takes_the_scenes_tables_and_the_settings_that_name_columns(app):
    press(put(app, "features", ["height"]), "Forget my files")
    kept = to_keep(visitor(app))
    assert (kept["files"], "height" in str(kept) + visitor(app).link.query) == ({}, False)


def test_back_out_of_a_scene_brings_the_table_that_was_there(app):
    place = place_of(visitor(go_to(paste(go_to(app, "data"), table_of(30)), "compare")))
    assert "of 12 training" in words(start(app))
    assert "of 30 training" in words(send_events(app, ("return", {"entry": "1", "place": place})))
