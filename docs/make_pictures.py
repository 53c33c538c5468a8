"""Make the manual's pictures from the running app: python -m docs.make_pictures [animation] [guide] [gallery]

The gallery's are those that gallery.md lists, each from its own link.
"""

import re
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from plaviz.experiment.run import Runner
from plaviz.presets import PRESETS
from tests.browser.driving import (
    ROOT,
    choose,
    open_page,
    press_key,
    save_download,
    serving,
    settle,
    start_chromium,
    upload,
    wait_for_the_drawing,
)

DOCS = Path(__file__).parent
_STEP_MS, _SWAP_MS, _END_MS = 200, 900, 2_500
_GUIDE_WIDTH, _GALLERY_WIDTH = 1366, 800


def animation(page: Page, address: str) -> None:
    pocket = Runner().run(PRESETS["welcome"].settings).training.fits["pocket"]
    swaps, last = pocket.updates.tolist(), pocket.total_updates
    # It opens on the last update, so that a still of its first frame shows the outcome.
    updates = [last, *sorted({*range(0, last, 3), *swaps})]
    _open(page, f"{address}/?preset=welcome")
    frames = []
    for update in updates:
        page.get_by_role("slider", name="Update").evaluate(
            "(slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event('input'))", update
        )
        frames.append(_screenshot(page))
    # With one palette for all frames, each stores only the pixels that change.
    palette = frames[0].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_END_MS, *(_SWAP_MS if update in swaps else _STEP_MS for update in updates[1:])]
    first.save(DOCS / "pictures" / "player.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def guide(page: Page, address: str) -> None:
    """It does what the guide's pages tell the reader to do."""
    _lecture(page, address)
    _own_table(page, address)
    _homework(page, address)


def _lecture(page: Page, address: str) -> None:
    _open(page, f"{address}/lessons")
    _save(page, "lecture-lessons")
    page.get_by_role("button", name="Start").first.click()
    settle(page)
    for key in ("PageDown", "PageDown", "PageDown", "p", "a"):
        press_key(page, key)
    _save(page, "lecture-question")
    press_key(page, "r")
    press_key(page, "End")
    _save(page, "lecture-answer")


def _own_table(page: Page, address: str) -> None:
    _open(page, f"{address}/")
    choose(page, "Dataset", "Your own table")
    settle(page)
    upload(page, (ROOT / "plaviz" / "data" / "bundled" / "penguins.csv").read_bytes(), "penguins.csv")
    choose(page, "The column to predict", "sex")
    settle(page)
    _save(page, "table-target")
    page.get_by_role("button", name="Confirm").click()
    open_page(page, "Data")
    _save(page, "table-columns")
    open_page(page, "Evaluate")
    _save(page, "table-evaluate")


def _homework(page: Page, address: str) -> None:
    _open(page, f"{address}/lessons")
    with TemporaryDirectory() as folder:
        page.goto(save_download(page, "The solutions (HTML)", Path(folder)).as_uri())
        page.set_viewport_size({"width": 900, "height": 768})
        page.wait_for_selector("figure svg")
        _save(page, "homework-solution")


def gallery(page: Page, address: str) -> None:
    listed = (DOCS / "gallery.md").read_text(encoding="utf-8")
    for name, link in re.findall(r"\(pictures/([\w-]+)\.webp\)\]\(http://[^/]+([^)]+)\)", listed):
        _open(page, address + link)
        press_key(page, "p")
        _save(page, name, _GALLERY_WIDTH)


def _open(page: Page, address: str) -> None:
    page.goto(address)
    settle(page)


def _screenshot(page: Page) -> Image.Image:
    wait_for_the_drawing(page)
    page.wait_for_selector(".awake", state="detached")  # a slide's controls lie over it for a moment
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def _save(page: Page, name: str, width: int = _GUIDE_WIDTH) -> None:
    picture = _screenshot(page)
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    picture.save(DOCS / "pictures" / f"{name}.webp", quality=70, method=6)


def main() -> None:
    parts = {"animation": animation, "guide": guide, "gallery": gallery}
    with serving() as (address, _), sync_playwright() as playwright:
        browser = start_chromium(playwright)
        for name in sys.argv[1:] or parts:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(120_000)
            parts[name](page, address)


if __name__ == "__main__":
    main()
