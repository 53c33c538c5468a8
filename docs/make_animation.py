"""Record docs/player.gif from the running app: python -m docs.make_animation"""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from plaviz.experiment.run import Runner
from plaviz.presets import PRESETS
from tests.browser.driving import serving, settle, start_chromium

_PRESET = "welcome"
_STEP_MS, _SWAP_MS, _END_MS = 200, 900, 2_500


def main() -> None:
    pocket = Runner().run(PRESETS[_PRESET].settings).training.fits["pocket"]
    swaps, last = pocket.updates.tolist(), pocket.total_updates
    # It opens on the last update, so that a still of its first frame shows the outcome.
    updates = [last, *sorted({*range(0, last, 3), *swaps})]
    frames = []
    with serving() as (address, _), sync_playwright() as playwright:
        page = start_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{address}/?preset={_PRESET}")
        page.wait_for_selector(".plaviz-player[data-run]", timeout=120_000)
        settle(page)
        for update in updates:
            page.get_by_role("slider", name="Update").evaluate(
                "(slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event('input'))", update
            )
            frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB"))
    first, *rest = (frame.quantize(255, Image.Quantize.FASTOCTREE) for frame in frames)
    durations = [_END_MS, *(_SWAP_MS if update in swaps else _STEP_MS for update in updates[1:])]
    first.save(Path(__file__).with_name("player.gif"), save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
