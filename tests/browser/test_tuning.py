import pytest
from playwright.sync_api import expect

import plaviz
from tests.browser.driving import pixel_at, query_of, settle, type_into, upload


@pytest.mark.firefox
def test_the_boundary_follows_the_pointer_without_a_message_to_the_server(visit, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    value = visit("/evaluate?preset=kernel-gamma&values=0.01,1,100").locator(".plaviz-tuning .value")
    expect(value).to_have_text("γ = 1")
    messages, boundary = len(sent), page.locator(".plaviz-tuning .panel canvas")
    pictures = set()
    for place, line in zip(
        (-2, 0, 2), plaviz.tune("kernel-gamma", values=[0.01, 1, 100]).table.itertuples(), strict=True
    ):
        page.mouse.move(*pixel_at(page, place, 10, ".curve"))
        expect(value).to_have_text(f"γ = {line.value:g}")
        expect(page.locator(".plaviz-tuning header span")).to_have_text(
            f"{plaviz.run('kernel-gamma', gamma=line.value).models['kernel-svm'].train_errors} of 100 misclassified; "
            f"validation {line.validation_error:.1%}"
        )
        pictures.add(boundary.evaluate("canvas => canvas.toDataURL()"))
    page.keyboard.press("ArrowLeft")
    expect(value).to_have_text("γ = 1")
    assert (len(pictures), len(sent)) == (3, messages)


def test_typed_values_are_tried_and_one_click_takes_the_chosen_one(visit):
    page = visit("/evaluate?preset=kernel-gamma")
    type_into(page, "Values", "0.01, 2, 500")
    page.get_by_role("button", name="Use γ = 2").click()
    settle(page)
    assert float(query_of(page)["gamma"]) == 2


def test_one_click_gives_a_table_as_it_is(visit):
    page = visit("/?dataset=file")
    upload(page, "a,b,y\n" + "".join(f"{k * 7 % 11},{k * 5 % 13},{'pq'[k * 7 % 11 > 4]}\n" for k in range(40)))
    page.get_by_role("button", name="Use the table as it is").click()
    settle(page)
    assert (query_of(page)["scale"], float(query_of(page)["test-size"])) == ("none", 0)
    expect(page.get_by_text("Before training")).to_have_count(0)


def test_a_grids_boundary_follows_the_pointer_and_the_arrow_keys(visit):
    page = visit("/evaluate?preset=svm-c&vary=svm_c,gamma&values=[[10,1],[0.1,30,3]]")
    table = plaviz.tune("svm-c", vary=["svm_c", "gamma"], values=[[10, 1], [0.1, 30, 3]]).table
    page.mouse.move(*pixel_at(page, 1, 2, ".curve"))
    expect(page.locator(".plaviz-tuning .value")).to_have_text("C = 10, γ = 30")
    expect(page.locator(".plaviz-tuning header span")).to_contain_text(f"validation {table['validation_error'][1]:.1%}")
    for key in ("ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(".plaviz-tuning .value")).to_have_text("C = 1, γ = 3")
