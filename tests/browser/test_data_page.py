import json

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, choose, open_page, query_of, settle, type_into, upload
from tests.helpers import run_preset

TABLE = "width,height,sort\n" + "".join(f"{n},{n % 4},{'ab'[n % 2]}\n" for n in range(12))


def errors(page):
    return page.locator(".plaviz-errors")


def box(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def chosen(page, label):
    return box(page, label).locator("option:checked")


def untick_first_column(page):
    page.keyboard.press("Tab")
    page.locator(".st-key-columns").get_by_role("checkbox").first.press("Space")
    page.wait_for_url("**features=**")
    settle(page)


def test_an_upload_on_compare_is_asked_for_its_target_in_one_line(visit):
    page = visit("/?dataset=file")
    upload(page, TABLE)
    question = page.locator(".st-key-target_question")
    expect(question).to_contain_text("“b” (+1, 6 examples) against “a” (−1, 6)")
    assert question.bounding_box()["height"] < 60
    question.get_by_role("button", name="Confirm").click()
    expect(question).to_have_count(0)


def test_a_link_made_with_a_test_file_asks_for_it_until_it_is_supplied(visit, other):
    page = visit("/data?dataset=file")
    upload(page, TABLE)
    page.get_by_text("Another table, a file of classes or a test file").click()
    upload(page, TABLE, "test.csv", box=1)
    assert query_of(page)["needs-test-file"] == "true"
    other.goto(page.url)
    expect(other.get_by_text("A link can't carry a table")).to_be_visible()
    upload(other, TABLE)
    other.get_by_role("button", name="Supply it").click()
    expect(other.get_by_text("The test file", exact=True)).to_be_visible()
    upload(other, TABLE, "test.csv", box=-1)
    expect(other.get_by_text("made with a test file")).to_have_count(0)


def test_unticking_a_column_by_keyboard_changes_the_errors(visit):
    page, before = visit("/data?preset=sonar-mines"), run_preset("sonar-mines")
    after = run_preset("sonar-mines", features=before.features[1:])
    assert after.perceptron.train_errors != before.perceptron.train_errors
    expect(errors(page).locator("td").first).to_contain_text(f"({before.perceptron.train_errors})")
    untick_first_column(page)
    expect(errors(page).locator("td").first).to_contain_text(f"({after.perceptron.train_errors})")


@pytest.mark.parametrize("width", [1366, 390])
def test_the_errors_stay_in_view_and_only_the_page_scrolls(visit, width):
    page = visit("/data?dataset=crx&models=perceptron,pocket,averaged,sklearn")
    page.set_viewport_size({"width": width, "height": 768})
    for column in ("A1", "A15"):
        box(page, f"Imputation of {column}").focus()
        expect(page.get_by_role("img", name=f"Histogram of {column}:")).to_be_in_viewport()
        expect(errors(page)).to_be_in_viewport(ratio=1)
    scrolling = """all => all.filter(each => /auto|scroll/.test(getComputedStyle(each).overflow)
        && (each.scrollWidth > each.clientWidth || (each.scrollHeight > each.clientHeight && !each.matches(".stMain"))))
        .map(each => each.className)"""
    assert page.locator(".stMain, .stMain *").evaluate_all(scrolling) == []


def test_two_quick_choices_both_apply_and_outlast_back_and_a_reload(visit):
    page = visit("/data?dataset=crx")
    choose(page, "Imputation of A2", "Median")
    choose(page, "Scaling of A3", "None")
    page.wait_for_url("**A3**")
    settle(page)
    assert json.loads(query_of(page)["recipe"]) == [
        {"column": "A2", "fill": "median"},
        {"column": "A3", "scale": "none"},
    ]
    page.go_back()
    expect(chosen(page, "Scaling of A3")).to_have_text("Standardise")
    page.reload()
    expect(chosen(page, "Imputation of A2")).to_have_text("Median")


def test_an_order_is_the_one_in_which_the_categories_are_picked(visit):
    page = visit("/data?dataset=crx")
    choose(page, "Encoding of A4", "Ordinal")
    for category in "yl":
        choose(page, "Order of A4", category)
    expect(page.get_by_text("in the order “y”, “l” and “u”")).to_be_attached()


def test_a_refusal_is_in_view_and_moves_nothing(visit):
    page = visit('/data?dataset=crx&recipe=[{"column":"A14","constant":"7"}]')
    constant = page.get_by_label("Constant for A14")
    constant.focus()
    place = constant.bounding_box()
    type_into(page, "Constant for A14", "abc")
    expect(page.get_by_text("That choice was not applied")).to_be_in_viewport()
    expect(constant).to_have_value("7")
    assert constant.bounding_box() == place


def test_a_number_that_has_grown_is_shown_whole(visit):
    page = visit('/data?dataset=crx&recipe=[{"column":"A3","scale":"none"}]')
    page.get_by_text("The features that training sees").click()
    settle(page)
    choose(page, "Scaling of A3", "Standardise")
    cell = page.get_by_role("cell", name="−0.791428").first
    expect(cell).to_be_attached()
    assert cell.evaluate("cell => cell.scrollWidth <= cell.clientWidth")


def test_an_upload_and_its_choices_outlast_a_change_of_page_and_no_other_visitor_sees_them(visit, browser):
    page = visit("/data?dataset=file&test-size=0")
    upload(page, TABLE)
    untick_first_column(page)
    open_page(page, "Compare")
    type_into(page, "Epochs", "3")
    page.wait_for_url("**epochs=3**")
    open_page(page, "Data")
    expect(page.get_by_text("plants.csv: 12 rows")).to_be_visible()
    expect(errors(page)).to_contain_text("With 1 feature")
    with browser.new_context() as another_visitor:
        other = another_visitor.new_page()
        other.goto(page.url)
        expect(other.get_by_text("A link can't carry a table")).to_be_visible()


@pytest.mark.parametrize("bad", [b"%PDF-1.7\n", b"a,y\n1,x\n2,x\n3,x\n4,x\n5,z\n"])
def test_one_click_brings_back_a_table_and_its_settings_after_a_bad_upload(visit, bad):
    page = visit('/data?dataset=file&recipe=[{"column":"width","scale":"minmax"}]')
    upload(page, TABLE)
    before = query_of(page)
    page.get_by_text("Another table, a file of classes or a test file").click()
    upload(page, bad, "bad.csv")
    page.get_by_role("button", name="Go back to “plants.csv”").click()
    expect(chosen(page, "Scaling of width")).to_have_text("Min-max")
    assert query_of(page) == before


def test_an_encoding_is_chosen_by_its_first_lines(visit):
    page = visit("/data?dataset=file")
    upload(page, (ROOT / "tests/data/reader/inputs/gbk.csv").read_bytes())
    page.get_by_role("button", name="Read as gb18030").click()
    expect(page.get_by_text("苹果 (class")).to_be_visible()
    assert query_of(page)["encoding"] == "gb18030"


def test_the_classes_come_in_a_file_of_their_own(visit):
    page, inputs = visit("/data?dataset=file&test-size=0&models=logistic"), ROOT / "tests/data/inputs"
    upload(page, (inputs / "split_x.txt").read_bytes(), "x.txt")
    page.get_by_text("a file of classes").click()
    box = page.get_by_test_id("stFileUploader").filter(has_text="The classes, if they have")
    box.locator("input").set_input_files(inputs / "split_y.txt")
    expect(errors(page).locator("td").first).to_contain_text("5.0% (1)")


def test_a_wide_tables_menus_are_filled_when_they_are_used(visit):
    names = [f"gene{k}" for k in range(400)]
    rows = [",".join([*(str((n * k + n // 3) % 5) for k in range(400)), "ab"[n % 2]]) for n in range(20)]
    page = visit("/data?dataset=file")
    upload(page, "\n".join([",".join([*names, "sort"]), *rows]))
    target = box(page, "The column to predict")
    expect(target.locator("option")).to_have_text(["sort"])
    untick_first_column(page)
    expect(page.get_by_test_id("stSidebar")).to_contain_text("and 299 more")
    target.focus()
    expect(target.locator("option")).to_have_count(401)
    target.press("ArrowUp")
    target.press("Enter")
    page.wait_for_url("**target=gene399**")
