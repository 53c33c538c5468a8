"""A real server on the loopback address, and Chromium to drive it. The benchmarks and docs use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent.parent
APP = [sys.executable, "-m", "plaviz"]


@contextmanager
def serving(command=APP, folder=ROOT, environment=None):
    """Yields the address and the process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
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
        process.kill()
        process.wait()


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


def settle(page):
    """Wait until the app has been idle for a moment."""
    page.wait_for_selector("[data-testid=stSidebar] [data-testid=stExpander]", state="attached")
    page.evaluate("window.idleFrames = 0")
    page.wait_for_function(
        """() => {
            const isIdle = document.querySelector("[data-test-script-state=notRunning]");
            window.idleFrames = isIdle ? window.idleFrames + 1 : 0;
            return window.idleFrames > 20;
        }"""
    )


def type_into(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
