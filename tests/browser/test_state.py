"""The screen shows the settings that are in force and loses no input, however impatiently it is used."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from plaviz import Settings
from plaviz.links import write_settings_file
from tests.browser.driving import (
    box,
    choose,
    delay_the_connection,
    open_page,
    pixel_at,
    query_of,
    serving,
    settle,
    type_into,
    upload,
)
from tests.helpers import run_preset

ETA = "Learning rate η"


def updates_shown(page):
    return page.get_by_role("slider", name="Update")


@pytest.fixture
def slow_answers(page):
    """Call it to hold back the server's messages, as on a busy machine, and again to let them through."""
    held, sockets = [], []
    is_holding = False

    def connect(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: held.append(message) if is_holding else socket.send(message))
        sockets.append(socket)

    def toggle():
        nonlocal is_holding
        page.wait_for_timeout(500)
        while held:
            sockets[-1].send(held.pop(0))
        is_holding = not is_holding

    page.route_web_socket("**/stream", connect)
    return toggle


def test_back_and_forward_go_through_the_runs_and_out_of_the_app(visit):
    page = visit("/")
    type_into(page, "Epochs", "7")
    page.wait_for_url("**epochs=7**")
    type_into(page, ETA, "0.5")
    page.wait_for_url("**eta=0.5**")
    for go, eta, epochs in [(page.go_back, 0.1, 7), (page.go_back, 0.1, 20), (page.go_forward, 0.1, 7)]:
        go()
        expect(updates_shown(page)).to_have_value(str(run_preset("welcome", eta=eta, epochs=epochs).updates))
        expect(box(page, ETA)).to_have_value(str(eta))
        expect(box(page, "Epochs")).to_have_value(str(epochs))
    page.go_back()
    page.go_back()
    assert page.url == "about:blank"


def test_a_change_of_page_is_one_step_of_history(visit):
    page = visit("/?features=sepal length,petal width")
    open_page(page, "Data")
    assert query_of(page) == {"preset": "welcome", "features": "sepal length,petal width"}
    page.go_back()
    expect(page.locator(".panel .ytitle").first).to_contain_text("petal width")
    page.go_back()
    assert page.url == "about:blank"


@pytest.mark.firefox
def test_a_value_can_be_typed_again_after_back(visit):
    page = visit("/")
    for _ in range(2):
        type_into(page, "Epochs", "7")
        page.wait_for_url("**epochs=7**")
        page.go_back()
        expect(box(page, "Epochs")).to_have_value("20")
        settle(page)


def test_a_change_that_overtakes_the_answer_to_a_preset_builds_on_that_preset(slow_answers, visit):
    page = visit("/")
    slow_answers()
    choose(page, "Preset", "Real tables: sonar, mine or rock")
    page.wait_for_timeout(500)
    type_into(page, "Seed", "9")
    slow_answers()
    expect(box(page, "Epochs")).to_have_value("10")
    settle(page)
    assert query_of(page) == {"preset": "sonar-mines", "seed": "9"}


def test_a_click_that_overtakes_the_answer_to_a_change_keeps_the_change(slow_answers, visit):
    page = visit("/")
    slow_answers()
    type_into(page, "Epochs", "7")
    page.get_by_role("button", name="Pin this run").click()
    page.get_by_role("link", name="Data", exact=True).click()
    slow_answers()
    expect(page.get_by_text("150 rows").first).to_be_visible()
    assert query_of(page) == {"preset": "welcome", "epochs": "7"}


def test_a_menu_that_is_opened_late_shows_the_values_in_force(visit):
    page = visit("/evaluate?preset=sonar-mines")
    type_into(page, "Repeats", "3")
    expect(page.get_by_text("Over 15 folds")).to_be_visible()
    page.get_by_text("Training options").click()
    expect(box(page, "Regularisation strength")).to_have_value("0.0001")
    expect(box(page, "Tolerance").last).to_have_value("0.001")
    expect(page.get_by_role("checkbox", name="Shuffle", exact=True)).to_be_checked()
    page.get_by_role("combobox", name="Penalty").last.select_option(label="L2")
    page.wait_for_url("**penalty**")
    assert query_of(page) == {"preset": "sonar-mines", "repeats": "3", "sklearn-penalty": "l2"}
    expect(page.locator("tr", has_text="scikit-learn's perceptron")).to_contain_text("%")


def test_settings_outlast_a_stopped_run_and_a_change_of_page(visit):
    page = visit("/evaluate?preset=sonar-mines&epochs=5000")
    type_into(page, "Repeats", "60")
    expect(page.get_by_text("Change a setting to abandon it")).to_be_visible()
    type_into(page, ETA, "0.5")
    page.wait_for_url("**eta=0.5**")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    type_into(page, "Repeats", "2")
    open_page(page, "Separability")
    expect(page.get_by_text("These 166 training")).to_be_visible()
    assert query_of(page) == {"preset": "sonar-mines", "eta": "0.5", "epochs": "5000", "repeats": "2"}


def test_a_cold_server_keeps_the_link_through_a_click_on_another_page(page):
    with serving() as (address, _):
        page.goto(f"{address}/data?preset=credit-approval")
        page.get_by_role("link", name="Compare").click()
        expect(updates_shown(page)).to_have_value("9427", timeout=90_000)


@pytest.mark.parametrize("first", ["a setting", "the page"])
def test_the_first_change_after_a_restart_applies(page, first):
    with serving() as (address, _):
        page.goto(f"{address}/?preset=iris-overlap")
        settle(page)
        type_into(page, "Epochs", "9")
        page.wait_for_url("**epochs=9**")
    expect(page.get_by_text("Connecting")).to_be_visible()
    with serving(port=urlsplit(address).port):
        if first == "a setting":
            type_into(page, "Epochs", "7")
            expect(updates_shown(page)).to_have_value(str(run_preset("iris-overlap", epochs=7).updates))
        else:
            open_page(page, "Data")
            expect(page.get_by_text("150 rows").first).to_be_visible()
            assert query_of(page) == {"preset": "iris-overlap", "epochs": "9"}


@pytest.mark.parametrize("pause", [0, 600])
def test_nothing_moves_under_the_pointer(visit, pause):
    page = visit("/")
    plus = page.get_by_role("button", name="Raise: Epochs").bounding_box()
    for _ in range(5):
        page.mouse.click(plus["x"] + plus["width"] / 2, plus["y"] + plus["height"] / 2)
        page.wait_for_timeout(pause)
    page.wait_for_url("**epochs=25**")
    settle(page)
    assert (query_of(page), box(page, "Epochs").input_value()) == ({"preset": "welcome", "epochs": "25"}, "25")


def test_a_cleared_number_stays_what_it_was_unless_it_can_be_unset(visit):
    page = visit("/")
    for label in ("Epochs", ETA):
        type_into(page, label, "")
    settle(page)
    assert (query_of(page), box(page, "Epochs").input_value()) == ({"preset": "welcome", "eta": ""}, "20")


def test_what_was_chosen_or_typed_on_a_page_is_there_on_coming_back(visit):
    page = visit("/evaluate?preset=iris-overlap")
    choose(page, "Plot", "Balanced accuracy")
    open_page(page, "Compare")
    page.get_by_text("Use the models on new rows").click()
    page.get_by_role("textbox", name="petal length").fill("−12345.678")
    open_page(page, "Evaluate")
    expect(page.locator(".xtitle").first).to_contain_text("balanced accuracy")
    open_page(page, "Compare")
    page.get_by_text("Use the models on new rows").click()
    expect(page.get_by_role("textbox", name="petal length")).to_have_value("−12345.678")


def test_settings_too_long_for_a_link_apply_and_are_offered_as_a_file(visit):
    order = [f"category number {n}" for n in range(3000)]
    settings = Settings(dataset="crx", epochs=3, recipe=[{"column": "A1", "order": ["a", "b", *order]}])
    page = visit("/?preset=xor")
    page.get_by_role("button", name="Export").click()
    upload(page, write_settings_file(settings), "long.json")
    expect(box(page, "Epochs")).to_have_value("3")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the settings file").click()
    assert Settings(**json.loads(download.value.path().read_text())["settings"]) == settings
    page.reload()
    expect(box(page, "Epochs")).to_have_value("3")
    (other := page.context.new_page()).goto(page.url)
    expect(other.get_by_text("Open their settings file")).to_be_visible()


def click_at(page, across, up):
    page.mouse.click(*pixel_at(page, across, up))


@pytest.mark.parametrize("pause", [0, 300])
def test_quick_clicks_all_add_their_point(visit, pause):
    page = visit("/?preset=own-points")
    for across in range(-4, 4):
        click_at(page, across, -4.5)
        page.wait_for_timeout(pause)
    expect(page.locator(".count").first).to_contain_text("of 20")
    assert query_of(page)["points"].endswith(",".join(f"{across} -4.5 A" for across in range(-4, 4)))


def test_a_point_appears_under_the_pointer_when_the_axes_have_changed_places(visit):
    page = visit("/?preset=own-points&features=x2,x1")
    click_at(page, -4, 3.5)
    page.wait_for_url("**points=**")
    assert query_of(page)["points"].endswith("3.5 -4 A")


def test_every_key_press_is_a_step_however_slow_the_server(slow_answers, visit):
    page = visit("/steps?preset=xor")
    expect(page.get_by_role("slider", name="Step")).to_have_value("1")
    slow_answers()
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    slow_answers()
    expect(page.get_by_text("Step 11,")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_text("Step 10,")).to_be_visible()


def test_space_plays_after_a_click_on_pin(visit):
    page = visit("/?preset=iris-overlap")
    page.get_by_role("button", name="Pin this run").click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    settle(page)
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()


def test_uploaded_new_rows_go_with_their_dataset(visit):
    page = visit("/?preset=iris-overlap")
    page.get_by_text("Use the models on new rows").click()
    upload(page, "sepal length,petal length\n6,5\n", "new.csv")
    expect(page.get_by_role("button", name="Remove this file")).to_be_visible()
    choose(page, "Dataset", "Credit approval (crx)")
    expect(page.get_by_role("textbox", name="A2")).to_be_visible()
    expect(page.get_by_text("new.csv")).to_have_count(0)


@pytest.mark.parametrize("pause", [60, 250])
def test_clicks_up_and_down_add_up(page, visit, pause):
    delay_the_connection(page, 100, 500)
    visit("/?preset=welcome&seed=50")
    for verb in ("Raise", "Raise", "Raise", "Lower"):
        page.get_by_role("button", name=f"{verb}: Seed").click()
        page.wait_for_timeout(pause)
    settle(page)
    assert (query_of(page)["seed"], box(page, "Seed").input_value()) == ("52", "52")
    expect(updates_shown(page)).to_have_value(str(run_preset("welcome", seed=52).updates))


def pick_by_hand(page, label, key):
    page.get_by_role("combobox", name=label).first.click()
    page.keyboard.press(key)
    page.keyboard.press("Enter")


def choose_a_tie_rule(page):
    page.get_by_text("Training options").click()
    pick_by_hand(page, Settings.model_fields["tie"].title, "End")


BEFORE_THE_KEYS = {
    "a speed": lambda page: pick_by_hand(page, "Speed", "Home"),
    "a preset": lambda page: pick_by_hand(page, "Preset", "ArrowDown"),
    "a tie rule": choose_a_tie_rule,
    "a number": lambda page: type_into(page, ETA, "0.5"),
    "Export": lambda page: (
        page.get_by_role("button", name="Export").click(),
        settle(page),
        page.keyboard.press("Escape"),
    ),
}


@pytest.mark.parametrize("used", BEFORE_THE_KEYS)
def test_the_keys_go_to_the_player_after_a_control_was_used(visit, used):
    page = visit("/?preset=iris-overlap")
    BEFORE_THE_KEYS[used](page)
    settle(page)
    query, end = query_of(page), int(updates_shown(page).input_value())
    page.keyboard.press("ArrowLeft")
    expect(updates_shown(page)).to_have_value(str(end - 1))
    page.keyboard.press("Home")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("a")
    expect(page.get_by_role("button", name="Reveal")).to_be_visible()
    assert {key: value for key, value in query_of(page).items() if key != "update"} == query | {"ask": "true"}


def test_opening_a_menu_neither_restarts_nor_resumes_long_work(page, address):
    def percent():
        return int(page.get_by_role("progressbar").get_attribute("aria-valuenow"))

    page.goto(f"{address}/evaluate?preset=sonar-mines&epochs=500&repeats=200")
    page.wait_for_function("document.querySelector('[role=progressbar]')?.ariaValueNow >= 2")
    before = percent()
    page.get_by_text("Training options").click()
    expect(box(page, Settings.model_fields["tie"].title)).to_be_visible()
    page.wait_for_timeout(700)
    assert percent() >= before
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_text("The work was stopped.")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_the_link_and_the_html_player_open_where_the_player_was_paused(visit):
    page = visit("/?preset=iris-overlap&update=60")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Export").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("/?preset=iris-overlap&update=61")
    with page.expect_download() as download:
        page.get_by_role("button", name="The player, for slides").click()
    other = page.context.new_page()
    other.set_content(download.value.path().read_text())
    expect(updates_shown(other)).to_have_value("61")
