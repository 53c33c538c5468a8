"""Each undocumented part of Streamlit that the app leans on. If a release takes one away, its test says which."""

import re

import pytest
import streamlit as st
from playwright.sync_api import expect

from plaviz.ui.streamlit_internals import SELECTORS
from tests.browser.driving import APP, ROOT, box, query_of, serving, settle, type_into

PRIVATE = re.compile(
    r"data-test|data-stale|\.st[A-Z]|from streamlit(?!\.typing)|import streamlit\.|history\.\w+State ="
)


@pytest.fixture(scope="module")
def selectors_found(browser, address):
    """During long work, with a warning, and with the sidebar open and then closed."""

    def present():
        return {name for name, selector in SELECTORS.items() if page.locator(selector).count()}

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}/data?preset=credit-approval&eta=fast")
        settle(page)
        found = present()
        type_into(page, "Epochs", "900000")
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.wait_for_timeout(1000)
        found |= present()
        page.set_viewport_size({"width": 400, "height": 700})
        page.goto(f"{address}/?preset=xor")
        settle(page)
        return found | present()


@pytest.mark.parametrize("name", SELECTORS)
def test_the_page_has_this_part(selectors_found, name):
    assert name in selectors_found


@pytest.mark.parametrize("name", ["runner.fastReruns", "server.maxWidgetStateSize", "global.maxCachedMessageAge"])
def test_this_option_exists(name):
    assert st.get_option(name) is not None


def test_a_declared_components_folder_is_served(visit):
    assert visit("/").evaluate("Plotly.version")


def test_streamlit_adds_no_entry_to_the_history(visit):
    page = visit("/")
    length = page.evaluate("history.length")
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_text("150 rows").first).to_be_visible()
    settle(page)
    assert page.evaluate("history.length") == length + 1


def test_a_host_that_turns_fast_reruns_on_loses_no_click_and_stops_no_work(page):
    with serving([*APP, "--runner.fastReruns", "true"]) as (address, _):
        page.goto(f"{address}/evaluate?preset=sonar-mines&epochs=500&repeats=200&seed=50")
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.get_by_role("button", name="Raise: Seed").click(click_count=20, delay=10)
        page.wait_for_url("**seed=70**")
        page.get_by_text("Training options").click()
        page.wait_for_timeout(1000)
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert (query_of(page)["seed"], box(page, "Seed").input_value()) == ("70", "70")


def test_no_other_file_leans_on_them():
    sources = [ROOT / "app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "plaviz").rglob("*")]
    sources = [each for each in sources if each.suffix in (".py", ".js", ".css", ".html")]
    leaning = {each.name for each in sources if PRIVATE.search(each.read_text(encoding="utf-8"))}
    assert leaning == {"streamlit_internals.py", "streamlit_internals.js"}
