import io
import sys

import pytest

import plaviz
from plaviz.api import progress_bar


@pytest.mark.parametrize("place", ["terminal", "notebook", "pipe"])
def test_long_work_has_a_bar_unless_the_output_is_piped(monkeypatch, place):
    stream = type("Stream", (io.StringIO,), {"isatty": lambda _: place == "terminal"})()
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(progress_bar, "_DELAY_SECONDS", 0)
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    if place != "notebook":
        del sys.modules["ipykernel"]
    plaviz.evaluate("iris-overlap")
    assert ("0% |" in stream.getvalue()) == (place != "pipe")
