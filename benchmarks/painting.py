"""What a lecturer waits for, in Chromium, beside a bare Streamlit page with the same config."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.ratios import Ratio, medians
from plaviz.experiment.run import Runner
from plaviz.presets import PRESETS
from tests.browser.driving import APP, serving, settle, start_chromium, type_into

_HERE = Path(__file__).parent
BARE = [sys.executable, "-m", "streamlit", "run", str(_HERE / "bare_page.py")]
_MAX_TREND_POINTS = 600  # plaviz draws its trend with one stroke for each pixel, so the bare page draws no more
_A_CHART = ".plaviz-player[data-run], .gtitle"
_COUNT_FRAMES = """async () => {
    const start = performance.now();
    let frames = 0;
    while (await new Promise(requestAnimationFrame) < start + 5000) frames++;
    return 5000 / frames;
}"""


def link_to(preset: str, is_bare: bool) -> str:
    if not is_bare:
        return f"/?preset={preset}"
    run = Runner().run(PRESETS[preset].settings)
    return f"/?rows={len(run.data.problem.y)}&steps={min(run.outcome('perceptron').update, _MAX_TREND_POINTS)}"


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    page.add_init_script(path=_HERE / "stopwatch.js")
    return page


def show(page: Page, link: str) -> Page:
    page.goto(link)
    page.wait_for_function("chart => document.querySelector(chart)", arg=_A_CHART)
    return page


def type_a_new_eta(page: Page, etas: Iterator[str]) -> float:
    page.wait_for_timeout(500)
    type_into(page, "Learning rate η", next(etas))
    return page.evaluate("window.painted")


def repaint() -> Iterator[Ratio]:
    etas = (f"0.1{digits}1" for digits in count(10))
    with serving() as (app, _), serving(BARE) as (bare, _), sync_playwright() as playwright:
        browser = start_chromium(playwright)
        for preset, more in (
            ("welcome", ""),
            ("credit-approval", ""),
            ("four-classifiers", ""),
            ("welcome", "&degree=3"),
        ):
            pages = [
                show(new_page(browser), link)
                for link in (app + link_to(preset, False) + more, bare + link_to(preset, True))
            ]
            ours, theirs = medians(*(partial(type_a_new_eta, page, etas) for page in pages), rounds=21)
            yield Ratio(f"Change η, until painted: `{preset}{more}`", ours, "bare page", theirs, at_most=1)
            for page in pages:
                page.close()


def play() -> Iterator[Ratio]:
    with serving() as (app, _), sync_playwright() as playwright:
        page = new_page(start_chromium(playwright))
        for query in (
            "credit-approval",
            "four-classifiers",
            "iris-overlap&scale=standard&degree=5",
            "digits&epochs=10",
            "kernel-gamma&models=kernel-perceptron,kernel-svm&gamma=1&test-size=100&epochs=20",
        ):
            settle(show(page, f"{app}/?preset={query}"))
            paused = page.evaluate(_COUNT_FRAMES)
            page.get_by_role("button", name="Play").click()
            playing = page.evaluate(_COUNT_FRAMES)
            assert page.get_by_role("button", name="Pause").is_visible()
            yield Ratio(f"A frame while playing: `{query}`", playing, "paused", paused, at_most=1.1)


def launch() -> Iterator[Ratio]:
    with sync_playwright() as playwright, TemporaryDirectory() as caches:
        browser, fresh_names = start_chromium(playwright), map(str, count())

        def until_first_chart(command: list[str], cache: str | None) -> float:
            page, link = new_page(browser), link_to("welcome", command == BARE)
            environment = {"NUMBA_CACHE_DIR": str(Path(caches, cache or next(fresh_names)))}
            start = perf_counter()
            with serving(command, environment=environment) as (address, _):
                show(page, address + link)
                waited = perf_counter() - start
            page.close()
            return 1000 * waited

        launches = [(APP, "warm"), (APP, None), (BARE, None)]
        warm, empty, bare = medians(*(partial(until_first_chart, *each) for each in launches), rounds=5)
        yield Ratio("Launch until the first chart, warm numba cache", warm, "bare page", bare, at_most=1.5)
        yield Ratio("Launch until the first chart, empty numba cache", empty, "bare page", bare, at_most=1.5)
