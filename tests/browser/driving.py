"""A real server on the loopback address, and Chromium to drive it. The benchmarks and docs use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent.parent
APP = [sys.executable, "-m", "streamlit", "run", "app.py"]
# libsvm spends some 20 seconds on this in a single call, which only the end of its process interrupts.
SLOW_SOLVER = (
    "dataset=line&size=10000&dimensions=20&flip=0.5&test-size=0&epochs=1&models=kernel-svm&svm-c=100000&gamma=0.01"
)


@contextmanager
def serving(command=APP, folder=ROOT, environment=None, port=0):
    """Yields the address and the process."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(("127.0.0.1", port))
        port = probe.getsockname()[1]
    flags = ["--server.port", str(port), "--server.headless", "true"]
    process = subprocess.Popen(
        [*command, *flags], cwd=folder, env=os.environ | (environment or {}), stdout=subprocess.DEVNULL
    )
    try:
        address = f"http://127.0.0.1:{port}"
        wait_for_server(address, process)
        yield address, process
    finally:
        for each in [*_children(process), process]:  # a server that is killed can't end its workers
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def _children(process):
    return psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []


def with_workers(server, measure):
    total = 0.0
    for each in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += measure(each)
    return total


def busy_seconds(server):
    """With the workers' time, also that of those that have ended."""
    return with_workers(server, lambda each: sum(each.cpu_times()[:4]))


def busiest_worker(server):
    workers = server.children(recursive=True)
    before = [sum(each.cpu_times()[:2]) for each in workers]
    time.sleep(0.5)
    return max(workers, key=lambda each: sum(each.cpu_times()[:2]) - before[workers.index(each)])


def wait_for_server(address, process):
    direct, deadline = build_opener(ProxyHandler({})), time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"{address}/_stcore/health", timeout=5):
            return
        time.sleep(0.02)
    raise RuntimeError("The server didn't start.")


def find_chromium(playwright):
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path])
    return next(filter(None, found), None)


def start_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


def start_firefox(playwright):
    """Mozilla's own build, through WebDriver BiDi."""
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=shutil.which("firefox-esr") or shutil.which("firefox")
    )


def settle(page):
    """Wait until the app has been idle for a moment."""
    page.wait_for_selector(".st-key-toolbar", state="attached")
    page.evaluate("window.idleFrames = 0")
    page.wait_for_function(
        """() => {
            const { pending, base } = JSON.parse(sessionStorage.getItem("plaviz-tab") ?? "{}");
            const isIdle = base && !pending.length && document.querySelector("[data-test-script-state=notRunning]");
            window.idleFrames = isIdle ? window.idleFrames + 1 : 0;
            return window.idleFrames > 20;
        }"""
    )


def delay_the_connection(page, least_ms, most_ms, seed=0):
    """Each message of the websocket, either way, is late by a random time, and none overtakes another."""
    page.add_init_script(
        f"""{{
            let state = {seed} + 1;
            const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
            const lane = (line = Promise.resolve()) => (deliver) => {{
                const due = new Promise((go) => setTimeout(go, {least_ms} + random() * {most_ms - least_ms}));
                line = line.then(() => due).then(deliver);
            }};
            window.WebSocket = class extends WebSocket {{
                up = lane();
                down = lane();
                send(data) {{
                    const copy = data.slice();
                    this.up(() => this.readyState === this.OPEN && super.send(copy));
                }}
                addEventListener(type, listener, options) {{
                    const late = (event) => this.down(() => listener(event));
                    super.addEventListener(type, type === "message" ? late : listener, options);
                }}
            }};
        }}"""
    )


def box(page, label):
    return page.get_by_label(label, exact=True)


def unfolded(control):
    """Opens the sidebar's fold that holds it, if any."""
    control.evaluate("control => control.closest('details')?.toggleAttribute('open', true)")
    return control


def type_into(page, label, text):
    field = unfolded(box(page, label))
    if page.context.browser.browser_type.name == "firefox":  # where fill adds to the number that is there
        field.click()
        field.press("ControlOrMeta+a")
        field.press_sequentially(text)
    else:
        field.fill(text)
    field.press("Enter")


def choose(page, label, option):
    menu = page.get_by_role("combobox", name=label, include_hidden=True).and_(page.locator(":visible, details select"))
    unfolded(menu.first).select_option(label=option)


def press_key(page, key):
    """On the page, and not in the control that has the focus."""
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press(key)
    settle(page)


def open_tab(page, title):
    page.get_by_role("navigation", name="Pictures").get_by_role("button", name=title, exact=True).click()


def open_page(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    settle(page)


def query_of(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True))


def upload(page, content, name="plants.csv", box=0):
    file = {"name": name, "mimeType": "text/csv", "buffer": content if isinstance(content, bytes) else content.encode()}
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").nth(box).set_input_files(file)
    expect(page.get_by_test_id("stFileChip")).to_have_count(0)
    settle(page)


def saved(place, button, folder):
    """`place` is a page, or a part of one."""
    with getattr(place, "page", place).expect_download(timeout=120_000) as download:
        place.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / f"{len(list(folder.iterdir()))}-{download.value.suggested_filename}")
    return path


def require_program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {name}: see .ci/run.")
    return path


def pixel_at(page, across, up, plot=".panel"):
    """Where Plotly's own axes put this point, on the screen."""
    return page.locator(f"{plot} .js-plotly-plot").first.evaluate(
        """(plot, [across, up]) => {
            const [{ xaxis, yaxis }, { left, top }] = [plot._fullLayout, plot.getBoundingClientRect()];
            return [left + xaxis._offset + xaxis.l2p(across), top + yaxis._offset + yaxis.l2p(up)];
        }""",
        [across, up],
    )


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def save_download(page, label, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    download.value.save_as(file := folder / f"{len(list(folder.iterdir()))}-{download.value.suggested_filename}")
    return file


def wait_for_the_drawing(page):
    """Until the charts have had their size for a few frames."""
    page.wait_for_function("window.Plotly")
    page.evaluate(
        """async () => {
            const look = () => [...document.querySelectorAll(".js-plotly-plot")]
                .map(plot => [plot._fullLayout?.width, plot._fullLayout?.height]).join();
            for (let [same, last] = [0, look()]; same < 6; [same, last] = [last === look() ? same + 1 : 0, look()]) {
                await new Promise(requestAnimationFrame);
            }
        }"""
    )
