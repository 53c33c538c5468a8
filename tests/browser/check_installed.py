"""Start the given `plaviz` command in an empty folder, and open every page. .ci/check-installs calls this."""

import sys
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import serving, start_chromium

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
        assert {each.laddr.ip for each in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}
