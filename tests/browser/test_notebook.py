import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

import plaviz
from tests.browser.driving import ROOT

CELLS = [
    """import plaviz
from tests.api.students import with_lists
plaviz.run("iris-overlap", learners={"mine": with_lists})""",
    'plaviz.run("xor", degree=2)',
]
# So that JupyterLab reaches nothing outside.
OFFLINE = [
    "--ServerApp.ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
NOTICES = "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"


def wait_for_port(port, process):
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError("JupyterLab didn't start.")


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook in a JupyterLab that has no settings but these."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel)
    nbformat.write(notebook, tmp_path / "two.ipynb")
    (notices := tmp_path / NOTICES).parent.mkdir(parents=True)
    notices.write_text('{"fetchNews": "false", "checkForUpdates": false}')
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = {name: str(tmp_path / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
    environment = os.environ | folders | {"JUPYTER_TOKEN": (token := secrets.token_hex()), "PYTHONPATH": str(ROOT)}
    flags = [*OFFLINE, f"--port={port}", "--ServerApp.port_retries=0", "--no-browser", "--allow-root"]
    process = subprocess.Popen([sys.executable, "-m", "jupyterlab", *flags], cwd=tmp_path, env=environment)
    try:
        wait_for_port(port, process)
        yield f"http://127.0.0.1:{port}/doc/tree/two.ipynb?token={token}"
    finally:
        process.terminate()  # which ends its kernel too
        process.wait()


def test_two_players_move_in_jupyterlab_without_disturbing_each_other(lab, page):
    page.set_viewport_size({"width": 1366, "height": 2000})
    page.goto(lab)
    expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    irises, xor = (page.frame_locator(".jp-OutputArea iframe >> nth=" + place) for place in "01")
    sliders = [player.get_by_role("slider", name="Update") for player in (irises, xor)]
    expect(irises.locator(".panel .title")).to_have_text(["Perceptron", "Pocket", "mine"])
    expect(sliders[1]).to_have_value("25")

    sliders[0].fill("712")
    expect(irises.locator(".panel .count")).to_have_text([re.compile(r"^5\b")] * 3)
    expect(sliders[1]).to_have_value("25")

    sliders[1].fill("0")
    xor.get_by_role("button", name="Play", exact=True).click()
    expect(sliders[1]).not_to_have_value("0")
    expect(sliders[0]).to_have_value("712")


def show_frame(page, shown):
    page.set_content(shown._repr_html_())
    return page.frame_locator("iframe")


def test_a_player_is_light_and_draws_its_own_axes_at_the_examples_places(page):
    result = plaviz.run(table=pd.DataFrame({"<b>a & b</b>": [0, 10, 20, 30], "y": list("ppqq")}), test_size=0)
    assert len(plaviz.run("iris-overlap")._repr_html_()) < 500_000
    stage = show_frame(page, result).locator(".panel .stage").first
    expect(stage.locator("svg text").last).to_have_text("<b>a & b</b>")
    tick = stage.locator("svg text", has_text="20").bounding_box()
    for down in range(0, round(stage.bounding_box()["height"]), 8):
        page.mouse.move(tick["x"] + tick["width"] / 2, stage.bounding_box()["y"] + down)
        if (tip := page.frame_locator("iframe").locator(".tip")).is_visible():
            break
    expect(tip).to_contain_text("Example 3")


def test_an_evaluation_unpacks_plotly_for_its_charts(page):
    evaluation = plaviz.evaluate("iris-overlap", epochs=3)
    assert len(evaluation._repr_html_()) < 2_500_000
    expect(show_frame(page, evaluation).locator(".js-plotly-plot .point").first).to_be_visible()
