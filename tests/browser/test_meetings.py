"""Where two features meet: the view and the settings, the keyboard and the menus, a scene and a change."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix, roc_auc_score

from tests.browser.driving import (
    box,
    delay_the_connection,
    drag,
    open_page,
    pixel_at,
    query_of,
    save_download,
    settle,
    type_into,
)
from tests.helpers import run_inside


def test_the_validation_curve_follows_its_sentence(visit):
    page = visit("/evaluate?preset=regularisation")
    expect(page.locator(".plaviz-tuning .value")).to_have_text("λ = 1")
    type_into(page, "Validation examples", "10")
    expect(page.locator(".sentence").first).to_contain_text("λ = 0.3 ")
    expect(page.locator(".plaviz-tuning .value")).to_have_text("λ = 0.3")


@pytest.mark.parametrize(
    ("label", "typed"), [("Epochs", "20"), ("Epochs", "-1"), ("Seed", "x"), ("Test share", "0,25")]
)
def test_a_retyped_or_refused_value_keeps_the_update_and_adds_nothing_to_back(visit, label, typed):
    page = visit("/?preset=welcome&update=63")
    page.keyboard.press("ArrowRight")
    length = page.evaluate("history.length")
    type_into(page, label, typed)
    settle(page)
    assert (query_of(page), page.evaluate("history.length")) == ({"preset": "welcome", "update": "64"}, length)
    expect(page.locator(".position")).to_have_text("64 of 137")


@pytest.mark.firefox
def test_a_decimal_comma_is_a_decimal_mark_and_back_undoes_it(visit):
    page = visit("/")
    type_into(page, "Learning rate η", "0,5")
    page.wait_for_url("**eta=0.5")
    page.go_back()
    expect(box(page, "Learning rate η")).to_have_value("0.1")


def test_copy_during_play_gives_the_update_that_is_on_screen(visit):
    page = visit("/?preset=iris-overlap&update=0")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Export").click()
    page.wait_for_url(re.compile(r"update=\d\d"))
    page.get_by_role("button", name="Copy").click()
    page.wait_for_timeout(300)
    update = page.get_by_role("slider", name="Update").input_value()
    assert (page.url, query_of(page)["update"]) == (page.locator(".link input").input_value(), update)


def test_stop_and_the_pages_stay_while_a_slide_is_being_made(page, address):
    page.goto(f"{address}/evaluate?preset=sonar-mines&epochs=500&repeats=200")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.get_by_role("link", name="Compare")).to_be_visible()
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator(".slide")).to_contain_text("The work was stopped.")


def test_stopping_the_search_keeps_the_verdict(visit):
    page = visit("/limits?preset=credit-approval&epochs=5")
    page.get_by_role("button", name="Search for the optimal").click()
    page.get_by_role("button", name="Stop", exact=True).click()
    settle(page)
    expect(page.locator(".sentence")).to_contain_text("are not linearly separable")
    expect(page.get_by_role("button", name="Search for the optimal")).to_be_visible()


@pytest.mark.parametrize(("model", "update"), [("logistic", None), ("perceptron", None), ("perceptron", 50)])
def test_the_cut_off_counts_all_the_examples_and_stays_among_their_scores(visit, model, update):
    changes = f"size=20000&epochs=1&models={model}&view=cut-off&cut-off=-1&update={update or ''}"
    page, reading = visit(f"/?preset=rare-class&{changes}"), ".explainer .reading"
    run = run_inside("rare-class", size=20_000, epochs=1, models=[model], max_updates=update)
    fit, test = run.training.fits[model], run.data.test
    scores = fit.scores(test)[0] * fit.unit
    expect(page.locator(reading)).to_contain_text(f"AUC {roc_auc_score(test.y, scores):.3f}")
    counts = confusion_matrix(test.y > 0, scores > -1, labels=[True, False]).ravel()
    expect(page.locator(f"{reading} tbody td")).to_have_text([f"{count:,}" for count in counts])
    wrong = np.sum((fit.scores(run.data.train)[0] * fit.unit > -1) != (run.data.train.y > 0))
    expect(page.locator(".panel .count")).to_have_text(f"{wrong:,} of 10,000 misclassified")
    stage = page.locator(".explainer .stage").first.bounding_box()
    page.mouse.move(stage["x"] + stage["width"] / 2, stage["y"] + 50)
    page.mouse.down()
    page.mouse.move(5, stage["y"] + 50, steps=60)
    page.mouse.up()
    page.wait_for_timeout(400)
    assert scores.min() - np.ptp(np.append(scores, 0)) / 2 < float(query_of(page)["cut-off"]) <= scores.min()
    page.keyboard.press("p")
    expect(page.locator(".slide .finding")).to_contain_text("With the usual cut-off of 0:")


@pytest.mark.parametrize("picture", ["proof", "map", "weight-space"])
def test_the_pictures_that_explain_keep_their_finding_from_the_class(visit, picture):
    features = "&features=petal+length" if picture == "weight-space" else ""
    page = visit(f"/?preset=iris-separable&view={picture}{features}")
    tells = re.compile("yellow|0 errors|at most|floor|ceiling")
    expect(page.locator(".explainer")).to_contain_text(tells)
    page.keyboard.press("a")
    expect(page.locator(".position")).to_have_text("0 of ?")
    expect(page.locator(".explainer")).not_to_contain_text(tells)


@pytest.mark.parametrize(("update", "count"), [("", "?"), ("&update=0", "?"), ("&update=end", "0")])
def test_only_a_view_at_the_end_asks_about_the_finished_picture(visit, update, count):
    page = visit(f"/?preset=regularisation&ask=true{update}")
    expect(page.locator(".panel .count")).to_have_text(f"{count} of 30 misclassified")
    expect(page.locator(".sentence")).to_contain_text("Where will the boundary lie")


def start_the_pocket_lesson(visit):
    page = visit("/lessons")
    page.locator(".st-key-start-pocket button").click()
    expect(page.locator(".panel")).to_be_visible()
    settle(page)
    return page


def test_a_scenes_words_are_marked_once_its_run_is_another(visit):
    page = start_the_pocket_lesson(visit)
    page.locator(".choice button").last.click()
    settle(page)
    expect(page.locator(".changes")).to_be_hidden()
    type_into(page, "Seed", "77")
    expect(page.locator(".changes")).to_contain_text(re.compile(r"Changed from the scene: Seed \d+ → 77\."))
    page.get_by_role("button", name="Back to the scene").click()
    expect(page.locator(".changes")).to_be_hidden()


def test_a_line_and_a_typed_value_stay_with_their_scene(page, visit):
    delay_the_connection(page, 200, 400)
    start_the_pocket_lesson(visit).get_by_role("button", name="Draw a line").click()
    box(page, "Seed").fill("77")
    page.keyboard.press("PageDown")
    drag(page, pixel_at(page, 0, 0), pixel_at(page, 1, 1))
    settle(page)
    box(page, "Epochs").click()
    settle(page)
    assert query_of(page) == {"preset": "iris-overlap", "models": "perceptron", "view": "errors", "update": "0"}
    page.go_back()
    expect(page.get_by_role("button", name="Remove my line")).to_be_visible()
    expect(box(page, "Seed")).to_have_value("77")


def edit_the_grid(page):
    (grid := page.locator("canvas[data-testid=data-grid-canvas]")).scroll_into_view_if_needed()
    corner = grid.bounding_box()
    page.mouse.click(corner["x"] + 100, corner["y"] + 52)
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill("-4")
    page.keyboard.press("Enter")


EDITS = {
    "a click": lambda page: page.mouse.click(*pixel_at(page, -4, -4)),
    "a click, and one in the sidebar": lambda page: (EDITS["a click"](page), box(page, "Degree").click()),
    "the grid": edit_the_grid,
}


@pytest.mark.parametrize("edit", EDITS)
def test_ctrl_z_undoes_an_edit_of_the_points_from_anywhere(visit, edit):
    page = visit("/?preset=own-points&models=svm")
    EDITS[edit](page)
    page.wait_for_url("**points=-**")
    page.keyboard.press("Control+z")
    page.wait_for_url("**preset=own-points&models=svm")


@pytest.mark.firefox
@pytest.mark.parametrize("keys", [[*"adaline"], ["ArrowDown", "ArrowDown"]])
def test_the_keyboard_adds_the_one_model_that_it_ends_at(visit, keys):
    page = visit("/")
    page.get_by_role("button", name="Remove Pocket").focus()
    page.keyboard.press("Tab")
    for key in [*keys, "Enter"]:
        page.keyboard.press(key)
    page.wait_for_url("**models=**")
    settle(page)
    assert query_of(page) == {"preset": "welcome", "models": "perceptron,pocket,adaline"}


def test_the_keyboard_passes_through_a_menu_without_choosing_all_on_the_way(visit):
    page = visit("/")
    length = page.evaluate("history.length")
    box(page, "Seed").focus()
    for key in ("Shift+Tab", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    page.wait_for_url("**scale=none")
    assert page.evaluate("history.length") == length + 1


def test_export_by_keyboard_takes_the_focus_and_gives_it_back(visit):
    page = visit("/")
    (export := page.get_by_role("button", name="Export")).focus()
    page.keyboard.press("Enter")
    expect(box(page, "Link to this screen")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Copy")).to_be_focused()
    page.keyboard.press("Escape")
    expect(export).to_be_focused()


def test_a_zoom_a_line_and_equal_axes_are_in_the_link(visit, other):
    page = visit("/?preset=welcome&axes=equal")
    (left, bottom), (right, top) = pixel_at(page, 5.5, 4), pixel_at(page, 6.5, 5)
    assert right - left == pytest.approx(bottom - top, abs=0.5)
    drag(page, (left, bottom), (right, top))
    page.get_by_role("button", name="Draw a line").click()
    page.wait_for_url("**zoom=**line=**")
    other.goto(page.url)
    expect(other.locator(".scores .own")).to_have_text(page.locator(".scores .own").text_content())
    assert pixel_at(other, 6, 4.5) == pytest.approx(pixel_at(page, 6, 4.5), abs=1)


def test_the_zoom_of_separabilitys_picture_is_in_the_link(visit, other):
    def ranges(tab):
        expect(tab.locator(".plaviz-chart .point").first).to_be_attached()
        plot = tab.locator(".plaviz-chart .js-plotly-plot").first
        return plot.evaluate("({ layout }) => [...layout.xaxis.range, ...layout.yaxis.range]")

    page = visit("/limits?preset=welcome")
    whole, area = ranges(page), page.locator(".plaviz-chart").first.bounding_box()
    drag(page, (area["x"] + 200, area["y"] + 150), (area["x"] + 400, area["y"] + 350))
    page.wait_for_url("**zoom=**")
    other.goto(page.url)
    assert ranges(other) == pytest.approx(ranges(page))
    assert ranges(other) != pytest.approx(whole)
    page.mouse.dblclick(area["x"] + 300, area["y"] + 250)
    page.wait_for_url("**preset=welcome")
    assert ranges(page) == pytest.approx(whole)


def test_a_screen_that_is_added_while_asking_opens_as_a_question_and_the_next_does_not(visit, other, tmp_path):
    page = visit("/?preset=welcome&ask=true")
    for count in ("0 scenes", "1 scene"):
        page.get_by_role("button", name="Export").click()
        page.get_by_role("button", name=f"Add this screen to my lesson ({count})").click()
        page.keyboard.press("Escape")
        if count == "0 scenes":
            page.get_by_role("button", name="Reveal").click()
        settle(page)
    open_page(page, "Lessons")
    other.goto(save_download(page, "Save my lesson as a web page", tmp_path).as_uri())
    page.locator(".st-key-start-own button").click()
    for tab in (page, other):
        expect(tab.get_by_text("What will happen?")).to_be_visible()
        tab.keyboard.press("PageDown")
        expect(tab.get_by_text("The perceptron ends with 5 of 75").first).to_be_visible()
