import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import find_chromium, serving, settle, start_chromium, start_firefox

PATIENCE_MS = int(os.environ.get("PLAVIZ_PATIENCE_MS", "60000"))  # the first run compiles the loop


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        is_firefox = os.environ.get("PLAVIZ_BROWSER") == "firefox"
        if not (is_firefox or find_chromium(playwright)):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("These tests need a browser. Install Chromium, or run: .venv/bin/playwright install chromium")
        expect.set_options(timeout=PATIENCE_MS / 2)
        yield start_firefox(playwright) if is_firefox else start_chromium(playwright)


@pytest.fixture(scope="package")
def address(browser):
    with serving() as (address, _):
        yield address


@pytest.fixture
def new_page(browser):
    """Each is in a browser of its own. Every test also checks that no script fails and nothing comes from elsewhere."""
    faults = []

    def open_browser(viewport=None):
        context = contexts.enter_context(browser.new_context(viewport=viewport or {"width": 1366, "height": 768}))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()

        def note_outside_request(request):
            origins = ["/".join(frame.url.split("/")[:3]) + "/" for frame in page.frames]
            if not (request.is_navigation_request() or request.url.startswith((*origins, "blob:", "data:"))):
                faults.append(f"outside request: {request.url}")

        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_outside_request)
        return page

    with ExitStack() as contexts:
        yield open_browser
    assert faults == []


@pytest.fixture
def page(new_page):
    yield (page := new_page())
    assert page.get_by_test_id("stException").count() == 0


@pytest.fixture
def other(new_page):
    return new_page()


@pytest.fixture
def visit(page, address):
    def open_link(link):
        page.goto(address + link)
        settle(page)
        if link.startswith("/?") and not any(each in link for each in ("dataset=file", "view=weights")):
            page.wait_for_selector(".plaviz-player[data-run]")
        return page

    return open_link
