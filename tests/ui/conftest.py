import sys

import pytest


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """AppTest leaves its script behind as `__main__`, and a later test's worker processes would run it."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
