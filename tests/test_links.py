import json
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plaviz import InputError, Settings
from plaviz.links import link_parameters, read_link, read_settings_file, read_view, write_link, write_settings_file
from plaviz.presets import PRESETS
from plaviz.view import VIEW_KEYS, View
from tests.helpers import preset

STORED = Path(__file__).parent / "stored"
NAME = st.text(min_size=1, max_size=6) | st.sampled_from(["a,b", "[1]", " x", '"q"', "1"])
NUMBER = st.floats(-1e6, 1e6)
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "dataset": st.sampled_from(["iris", "crx", "xor", "line", "points", "file"]),
        "target": st.none() | NAME,
        "positive": st.none() | NAME,
        "negative": st.none() | NAME,
        "threshold": st.none() | NUMBER,
        "features": st.none() | st.lists(NAME, max_size=3),
        "missing": st.lists(NAME, max_size=3),
        "points": st.lists(st.tuples(NUMBER, NUMBER, st.sampled_from("AB")), max_size=3),
        "recipe": st.lists(st.fixed_dictionaries({"column": NAME, "order": st.lists(NAME, max_size=2)}), max_size=2),
        "start": st.sampled_from(["zeros", "random"]),
        "start_weights": st.none() | st.lists(NUMBER, max_size=3),
        "eta": st.floats(1e-9, 1e9),
        "test_size": st.sampled_from([0, 0.25]),
        "stratify": st.booleans(),
        "models": st.lists(st.sampled_from(["pocket", "svm", "least-squares"]), min_size=1, max_size=3),
        "degree": st.integers(1, 10),
        "multiclass": st.sampled_from(["off", "joint", "one-vs-rest"]),
        "redraw": st.booleans(),
        "sklearn_tol": st.none() | st.just(0.5),
    },
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(PRESETS)), CHANGES)
def test_any_settings_come_back_whole_from_a_link_and_a_file(name, changes):
    chosen = Settings(**changes)
    link = read_link(link_parameters(f"http://127.0.0.1/?{urlencode(write_link(name, chosen))}"))
    assert (link.settings, link.complaints) == (chosen, ())
    assert read_settings_file(write_settings_file(chosen).encode()) == chosen


def test_a_link_holds_only_what_differs_named_as_the_flags_are():
    assert write_link("xor", preset("xor", max_updates=9, eta=2)) == {"preset": "xor", "eta": "2", "max-updates": "9"}


def test_a_bad_value_is_named_and_the_rest_applies():
    link = read_link({"preset": "xor", "eta": "fast", "epochs": "7", "colour": "red"})
    assert link.settings == preset("xor", epochs=7)
    assert ["eta can't be “fast”" in link.complaints[0], "“colour”" in link.complaints[1]] == [True, True]


def test_another_dataset_in_a_link_drops_the_presets_columns_and_classes():
    chosen = read_link({"preset": "welcome", "dataset": "sonar"}).settings
    assert (chosen.features, chosen.positive, chosen.negative, chosen.eta) == (None, "M", None, 0.1)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"{", "valid JSON"), (b"[]", "isn't a plaviz"), (b'{"plaviz_format": 2, "settings": {}}', "newer plaviz")],
)
def test_a_bad_settings_file_gets_a_message(content, message):
    with pytest.raises(InputError, match=message):
        read_settings_file(content)


def test_a_million_epochs_is_the_limit():
    with pytest.raises(InputError, match=r"epochs can't be “1000001”.*0 to 1,000,000"):
        Settings(epochs=1_000_001)


def test_a_stored_settings_file_of_format_1_opens_whole():
    content = (STORED / "settings-format-1.json").read_bytes()
    assert json.loads(content)["settings"].items() <= read_settings_file(content).model_dump(mode="json").items()


def test_released_presets_never_change():
    stored = json.loads((STORED / "presets.json").read_text(encoding="utf-8"))
    assert set(stored["presets"]) == set(PRESETS)
    for name, differences in stored["presets"].items():
        now = PRESETS[name].settings.model_dump(mode="json")
        assert (stored["defaults"] | differences).items() <= (
            now | {"eta": now["eta"] or 1.0}
        ).items()  # unset, it is 1


def test_a_link_keeps_an_own_tables_target_that_is_named_like_a_bundled_one():
    assert read_link({"dataset": "file", "target": "species"}).settings.target == "species"


def test_a_view_comes_back_from_its_link_and_is_no_setting():
    view = View(
        "cut-off",
        "svm",
        "training",
        "equal",
        True,
        "test-12",
        (-30.0, 15.0),
        -0.25,
        (1.0, 2.5, -3.0, 4.0),
        (0.0, 9.0),
        (1.0, 2.0, 3.0, 4.0),
        0,
        3,
    )
    assert len(view.parameters()) == len(VIEW_KEYS)
    assert read_view(view.parameters()) == (view, [])
    assert read_link({"preset": "xor", "ask": "true", **view.parameters()}) == read_link({"preset": "xor"})


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("update", "-1"),
        ("step", "1.5"),
        ("cut-off", "nan"),
        ("zoom", "2,1"),
        ("line", "1,2"),
        ("axes", "x"),
        ("model", "tree"),
    ],
)
def test_a_bad_part_of_a_view_is_named_and_the_rest_applies(key, text):
    view, (complaint,) = read_view({"view": "map", key: text})
    assert (view, f"“{text}”" in complaint) == (View("map"), True)
