import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import plaviz
from plaviz import InputError, Settings
from plaviz.experiment.run import Runner
from plaviz.learn.models import MODELS
from plaviz.player.pin import pin_run
from plaviz.presets import PRESETS
from plaviz.screens import compare, learned, separability
from plaviz.screens.blocks import Chart, Notes, Player, Sentence, Table
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.pictures import PICTURES
from plaviz.screens.rules import rules_text
from plaviz.screens.sending import deck_spec
from plaviz.screens.table_summary import column_profiles
from tests.helpers import preset, run_inside, run_preset
from tests.screens.reading import as_sent, flattened, screen_of, words

TOO_LARGE_FOR_STEPS = {
    "review-words", "wine-discriminants",
    "credit-approval", "sonar-mines", "sonar-separable", "rings-apart", "rings-overlap", "random-orders", "overfitting",
    "digits", "regularisation", "sonar-l1", "rare-class",
}  # fmt: skip
BRIEFLY = {"epochs": 3, "repeats": 1, "vary": "nothing", "baselines": ["majority"]}


def check_every_page(settings, is_large):
    runner = Runner()
    findings = {
        "compare": "training example",
        "data": "Preprocessing makes",
        "steps": "Why this update?",
        "evaluate": MODELS[settings.models[-1]].phrase,
        "limits": "epara",
    }
    refusals = {"steps": "for small data" if is_large else ""}
    refusals["limits"] = "needs two classes" if len(runner.problem(settings).classes) > 2 else ""
    for page in PICTURES:
        if refusals.get(page):
            with pytest.raises(InputError, match=refusals[page]):
                make_screen(runner, ScreenRequest(page, settings))
            continue
        screen = make_screen(runner, ScreenRequest(page, settings))
        assert findings[page] in words((*screen.blocks, *screen.details))
        pictures = [name for name in screen.slides if not name.startswith("column ")]
        assert {*pictures} <= {*PICTURES[page]}
        assert all(slide["told"]["blocks"] and slide["asked"]["blocks"] for slide in deck_spec(screen)["pictures"])


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_every_page_has_its_finding_and_its_slides_for_every_preset(name):
    check_every_page(preset(name, **BRIEFLY), name in TOO_LARGE_FOR_STEPS)


@pytest.mark.parametrize(
    ("changes", "is_large"),
    [
        *(({"dataset": name}, True) for name in ("penguins", "wine", "breast-cancer")),
        *(({"dataset": name}, False) for name in ("nand", "blobs")),
        *(({"features": ["petal width"], "degree": degree}, False) for degree in (1, 2, 3)),
        ({"models": ["averaged", "sklearn", "logistic", "majority"], "multiclass": "one-vs-rest"}, False),
        ({"models": ["svm"], "fit_intercept": False}, False),
    ],
)
def test_every_page_takes_the_other_datasets_and_a_single_feature(changes, is_large):
    check_every_page(preset("welcome", **changes).change(**BRIEFLY), is_large)


def notes_in(screen, tone):
    return [block for block in screen.blocks if isinstance(block, Notes) and block.tone == tone]


@pytest.mark.parametrize("page", ["compare", "data", "steps", "evaluate"])
def test_a_learning_rate_that_is_too_large_is_on_every_page_and_slide_with_one_that_works(page):
    screen = screen_of(page, "adaline-diverges", baselines=[])
    (warning,) = notes_in(screen, "warning")
    assert "Adaline diverges" in warning.texts[0]
    assert screen.warnings == (warning,)
    assert not notes_in(screen_of(page, "adaline-diverges", baselines=[], **warning.offers[0].changes), "warning")


@pytest.mark.parametrize("page", PICTURES)
def test_a_secret_picture_has_no_finding_note_or_result(page):
    screen = screen_of(page, "adaline-diverges", baselines=[])
    for make in screen.slides.values():
        slide = make()
        told = f"{slide.prompt} {words(slide.secret_picture)}"
        assert not any(word in told for word in ("diverges", "isclassifie", "accuracy is", "optimal"))
        assert not any(isinstance(block, Sentence | Notes) for block in slide.secret_picture)


def test_separabilitys_secret_picture_has_the_examples_alone():
    (row,) = screen_of("limits", "iris-separable").slides["boundary"]().secret_picture
    ((chart,),) = row.columns
    assert [trace["name"] for trace in chart.figure["data"]] == ["setosa (+1)", "versicolor (−1)"]


def test_slides_that_share_a_player_send_it_once():
    screen = screen_of("compare", "four-classifiers")
    deck = deck_spec(screen)
    assert [block["kind"] for block in deck["blocks"]].count("player") == 1 < len(deck["pictures"])


def test_a_solver_alone_has_no_trend_and_its_own_numbers():
    screen = screen_of("compare", "maximum-margin", models=["svm"])
    (player,) = (block for block in screen.blocks if isinstance(block, Player))
    assert (player.replay["trends"], "errors" in screen.slides) == ({}, False)
    # With no example inside the margin, the objective is ½‖w‖² = ½ / 0.55².
    assert player.replay["models"][0]["facts"][:3] == ["margin 0.55", "3 support vectors", "objective 1.653"]


def test_only_the_models_that_ignore_the_learning_rate_are_said_to():
    (note,) = notes_in(screen_of("compare", "xor", models=["perceptron", "adaline"]), "note")
    assert "changes nothing for the perceptron but" in note.texts[0]
    assert not notes_in(screen_of("compare", "xor", dataset="and", models=["adaline"]), "note")


def test_a_pin_lists_what_differs():
    screen = compare.screen_of_run(run_inside("welcome", eta=2), pin=pin_run(run_inside("welcome")))
    assert "Learning rate η 0.1 → 2" in words(screen.blocks)


def test_one_hot_features_stand_in_brackets():
    details = words(screen_of("compare", "credit-approval", epochs=1).details)
    assert "× [A1 = a] " in details
    assert "× A2 " in details


def test_a_confusion_matrix_is_shaded_by_each_classes_share_and_names_its_worst_pair():
    table, caption = learned.confusion_matrices(run_inside("three-irises")).columns[0][:2]
    counts = np.array([[int(cell.text) for cell in row[1:]] for row in table.rows])
    run = run_inside("three-irises")
    weights, train = run.outcome("perceptron").weights, run.data.train
    assert counts.tolist() == confusion_matrix(train.y, (train.X @ weights[:, 1:].T + weights[:, 0]).argmax(1)).tolist()
    assert [cell.shade for cell in table.rows[1][1:]] == pytest.approx(counts[1] / counts[1].sum())
    assert "“virginica” is taken for “versicolor” in 5 examples, and the other way round in 0." in caption.text


def test_a_perceptron_alone_has_no_pocket_on_step_by_step():
    alone, both = (screen_of("steps", "xor", models=models) for models in (["perceptron"], ["perceptron", "pocket"]))
    assert ("pocket" in words(alone.details), "pocket" in alone.slides) == (False, False)
    assert ("pocket" in words(both.details), "pocket" in both.slides) == (True, True)


def test_a_large_table_is_refused_on_step_by_step_before_any_training(monkeypatch):
    monkeypatch.delattr("plaviz.experiment.run.train_models")
    with pytest.raises(InputError, match="for small data"):
        screen_of("steps", "credit-approval")


@pytest.mark.parametrize(("check", "said"), [("epoch", "end of each epoch"), ("ratchet", "Gallant's ratchet")])
def test_the_rules_say_when_this_runs_pocket_checks(check, said):
    assert said in rules_text(["pocket"], Settings(check=check), has_two_classes=True)
    assert said not in rules_text(["perceptron"], Settings(check=check), has_two_classes=True)


def test_the_bound_is_said_not_to_apply_to_a_random_start():
    assert "at most 389 updates; it took 10" in words(screen_of("limits", "iris-separable").blocks)
    assert "doesn't apply" in words(screen_of("limits", "iris-separable", start="random").blocks)


def test_a_huge_bound_has_a_power_of_ten():
    points = [(1000, 0, "A"), (1000.001, 0, "B")]
    told = words(separability.screen(Runner(), Settings(dataset="points", points=points, scale="none")).blocks)
    assert "about 4 × 10¹⁸ updates" in told
    assert "Bound (R/γ)² 4 × 10¹⁸" in told


def test_a_columns_slide_has_it_before_and_after_preprocessing():
    screen = screen_of("data", "credit-approval", epochs=1)
    charts = [each for each in flattened(as_sent(screen.slides["column A2"]().picture)) if each["kind"] == "chart"]
    assert [chart["figure"]["layout"]["xaxis"]["title"]["text"] for chart in charts] == ["A2", "A2 as a feature"]
    (table, _), (asked,) = (slide := screen.slides["table"]()).picture, slide.secret_picture
    assert table.rows[5][2:] == ("14 categories", "9", "Most frequent", "One-hot", "", "14")
    assert asked.rows[5][2:] == ("14 categories", "9")


def test_repeats_without_test_examples_begin_with_the_updates():
    screen = screen_of("evaluate", "iris-separable", folds=0, repeats=5, order="shuffle")
    assert (next(iter(screen.slides)), "converged in 5 of 5" in screen.blocks[0].text) == ("convergence", True)
    assert {Chart, Table} <= {type(block) for block in screen.blocks}


def test_an_evaluation_shows_in_a_notebook():
    shown = plaviz.evaluate("sonar-mines", baselines=[])._repr_html_()
    assert (shown.startswith("<iframe"), "mean test accuracy is 76.9%" in shown) == (True, True)
    assert "The perceptron converged after 10 updates" in run_preset("iris-separable")._repr_html_()


def test_the_sentence_above_balanced_accuracy_gives_that_measure():
    slides = make_screen(Runner(), ScreenRequest("evaluate", preset("rare-class", baselines=[]))).slides
    assert "mean test accuracy is 98.0%" in slides["accuracy"]().finding
    assert "mean balanced test accuracy is 50.0%" in slides["balanced-accuracy"]().finding


def test_a_narrow_range_far_from_zero_keeps_the_digits_that_differ():
    runner, settings = Runner(), Settings(dataset="penguins", features=["year", "bill_length_mm"])
    profiles = column_profiles(runner, settings, runner.plans(settings, runner.columns(settings)))
    assert {each.extent for each in profiles} == {"2007 to 2009", "32.1 to 59.6"}
