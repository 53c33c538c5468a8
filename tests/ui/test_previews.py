import json

import pytest

from plaviz.ui.shell.previews import make_preview
from tests.ui.visiting import link, open_app, put, screens, send_events, settings, visitor


def test_a_preview_is_the_screen_that_its_release_brings_and_changes_nothing():
    app = open_app(preset="regularisation")
    before = settings(app)
    preview = json.loads(make_preview(visitor(app), visitor(app).screen, {"reg_lambda": 0.1}))
    assert settings(app) == before
    main, details, *_ = screens(send_events(app, ("reg_lambda", {"typed": "0.1"})))
    assert (preview["main"]["deck"], preview["details"]["blocks"]) == (main["deck"], details["blocks"])


@pytest.mark.parametrize(
    ("behind", "changes"),
    [
        (1, {"noise": 1}),
        (0, {"size": 100_000, "dimensions": 100}),
        (0, {"epochs": 1_000_000}),
        (0, {"dataset": "sonar"}),
        (0, {"eta": "many"}),
        (0, {"points": 5}),
    ],
)
def test_there_is_no_preview_of_an_old_screen_of_long_work_or_of_what_no_drag_gives(behind, changes):
    own = visitor(open_app(preset="noisy-line"))
    assert make_preview(own, own.screen, {"noise": 1, "epochs": 1})
    assert make_preview(own, own.screen - behind, changes) is None


@pytest.mark.parametrize("name", ["welcome", "three-irises", "xor", "circles-curve", "kernel-gamma", "maximum-margin"])
def test_examples_that_become_points_give_the_same_training_errors(name):
    def errors():
        run = visitor(app).run()
        return [(len(run.data.train), run.outcome(model).train_errors) for model in run.models]

    app = open_app(preset=name)
    before = errors()
    send_events(app, ("points", {"adopt": True}))
    assert (link(app)["dataset"], errors(), len(visitor(app).view.zoom)) == ("points", before, 4)


def test_a_point_that_is_added_or_removed_leaves_the_others_on_their_side_of_the_split():
    def parts():
        data, points = visitor(app).run().data, visitor(app).settings.points
        return [[points[row] for row in rows] for rows in (data.split.train, data.split.test)]

    app = open_app(preset="welcome")
    send_events(app, ("points", {"adopt": True}))
    train, test = parts()
    alone = next(point for point in test[1:] if [*train, *test].count(point) == 1)
    send_events(app, ("points", {"to": [7, 4.2, "A"]}), ("points", {"from": list(alone)}))
    assert parts() == [[*train, (7, 4.2, "A")], [point for point in test if point != alone]]
    send_events(app, ("points", {"undo": True}), ("points", {"undo": True}))
    assert parts() == [train, test]
    assert visitor(put(app, "dataset", "iris")).settings.shuffle_rows
