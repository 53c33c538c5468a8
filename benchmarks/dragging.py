"""How quickly the pictures follow a drag, and what many drags cost a visitor who clicks."""

import asyncio
import json
import math
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

from benchmarks.painting import BARE, link_to, new_page, show, type_a_new_eta
from benchmarks.ratios import Ratio, medians
from benchmarks.visitor import Visitor, visiting
from tests.browser.driving import pixel_at, serving, settle, start_chromium

_SECONDS = 4
_MIN_PICTURES = 15  # in a second
_DRAGGERS, _CLICKS = 30, 60
_COUNT_PICTURES = """() => {
    const run = () => document.querySelector(".plaviz-player").dataset.run;
    let last = run();
    const look = () => {
        window.pictures += run() !== last;
        last = run();
        requestAnimationFrame(look);
    };
    look();
}"""

_Pixel = tuple[float, float]


def _ends_of_slider(page: Page, label: str) -> tuple[_Pixel, _Pixel]:
    box = page.get_by_role("slider", name=label).bounding_box()
    assert box
    return (box["x"] + 13, box["y"] + 8), (box["x"] + box["width"] - 8, box["y"] + 8)


def _drag_to_and_fro(page: Page, start: _Pixel, end: _Pixel) -> float:
    """There and back once a second. It returns the milliseconds from one new picture to the next."""
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate("window.pictures = 0")
    begun = perf_counter()
    while (seconds := perf_counter() - begun) < _SECONDS:
        share = math.acos(math.cos(2 * math.pi * seconds)) / math.pi
        page.mouse.move(*(a + share * (b - a) for a, b in zip(start, end, strict=True)))
    pictures = page.evaluate("window.pictures")
    page.mouse.move(*start)
    page.mouse.up()
    settle(page)
    return 1000 * seconds / pictures


def pictures() -> Iterator[Ratio]:
    """Streamlit's slider reports only when it rests, so the bare page gets its next value once it has painted."""
    etas = (f"0.1{digits}1" for digits in count(10))
    with serving() as (app, _), serving(BARE) as (bare, _), sync_playwright() as playwright:
        browser = start_chromium(playwright)
        for preset, more, label in (
            ("welcome", "", "Learning rate η"),
            ("regularisation", "", "Regularisation λ"),
            ("own-points", "&models=svm", "a point"),
        ):
            settle(page := show(new_page(browser), f"{app}/?preset={preset}{more}"))
            page.evaluate(_COUNT_PICTURES)
            ends = (pixel_at(page, 1, 0), pixel_at(page, -4, 4)) if more else _ends_of_slider(page, label)
            bare_page = show(new_page(browser), bare + link_to("welcome", is_bare=True))
            dragged = medians(partial(_drag_to_and_fro, page, *ends), rounds=3)[0]
            typed = medians(partial(type_a_new_eta, bare_page, etas), rounds=15)[0]
            work = f"From picture to picture, dragging {label}: `{preset}{more}`"
            yield Ratio(work, dragged, "bare page", typed, at_most=0.5)
            yield Ratio("The same", dragged, f"{_MIN_PICTURES} a second", 1000 / _MIN_PICTURES, at_most=1)
            page.close()
            bare_page.close()


async def _keep_dragging(address: str, visitor: Visitor, random: Random, answered: list[float]) -> None:
    """As the browser does: the next request follows each answer at once, on one connection."""
    place = urlsplit(address)
    reader, writer = await asyncio.open_connection(place.hostname, place.port)
    try:
        while True:
            body = json.dumps(visitor.identity | {"changes": {"eta": random.uniform(0.2, 0.9)}})
            writer.write(f"POST /preview HTTP/1.1\r\nhost: x\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
            answered.append(perf_counter())
    finally:
        writer.close()


async def _click_beside_drags(address: str) -> tuple[float, float, float]:
    """The median wait alone and beside the drags, and the drags' pictures in a second."""
    random, answered = Random(0), list[float]()
    async with AsyncExitStack() as connections:
        clicker, *draggers = [await connections.enter_async_context(visiting(address)) for _ in range(1 + _DRAGGERS)]
        for visitor in (clicker, *draggers):
            await visitor.open("preset=welcome")

        async def click() -> float:
            waits = []
            for _ in range(_CLICKS):
                await asyncio.sleep(random.uniform(0.1, 0.3))
                waits.append(await clicker.change("eta", random.uniform(0.2, 0.9)))
            return median(waits)

        await click()  # the compiled code loads meanwhile
        alone, begun = await click(), perf_counter()
        drags = [asyncio.create_task(_keep_dragging(address, each, random, answered)) for each in draggers]
        beside = await click()
        assert not any(drag.done() for drag in drags)
        for drag in drags:
            drag.cancel()
    return alone, beside, len(answered) / (answered[-1] - begun)


def busy_server() -> Iterator[Ratio]:
    with serving() as (address, _):
        alone, beside, rate = asyncio.run(_click_beside_drags(address))
    work = f"A change on `welcome` beside {_DRAGGERS} drags, which get {rate:.0f} pictures a second in all"
    yield Ratio(work, beside, "alone", alone, at_most=2)


def measure() -> Iterator[Ratio]:
    yield from pictures()
    yield from busy_server()
