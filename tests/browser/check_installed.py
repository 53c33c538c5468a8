"""Start the given `plaviz` command in an empty folder, open every page, and give a shipped lesson.

.ci/check-installs calls this.
"""

import sys
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import expect, sync_playwright

from plaviz.lessons.lesson import shipped_lesson
from tests.browser.driving import serving, settle, start_chromium

SAYS = {
    "": "from update 712, which misclassify 5.",
    "data": "150 rows",
    "steps": "Epoch 1",
    "evaluate": "Over 5 folds",
    "limits": "makes 2 errors",
}

if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        serving(sys.argv[1:], folder) as (address, process),
        sync_playwright() as playwright,
    ):
        page = start_chromium(playwright).new_page()
        for path, words in SAYS.items():
            page.goto(f"{address}/{path}?preset=iris-overlap")
            expect(page.get_by_text(words).first).to_be_visible(timeout=120_000)
            assert page.wait_for_function("window.Plotly?.version", timeout=120_000)
        page.goto(f"{address}/lessons")
        page.locator(".st-key-start-pocket button").click()
        for scene in shipped_lesson("pocket").scenes:
            expect(page.locator(".plaviz-scene h2")).to_have_text(scene.title, timeout=120_000)
            settle(page)
            expect(page.get_by_test_id("stException")).to_have_count(0)
            page.keyboard.press("PageDown")
        assert {each.laddr.ip for each in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}
