"""Loading the numerical libraries into the server, which is most of the wait for the first picture."""

import gc
from importlib import import_module
from threading import Lock

from threadpoolctl import threadpool_limits

_loading, _is_loaded = Lock(), False


def load() -> None:
    global _is_loaded
    with _loading:
        if _is_loaded:
            return
        # Modules are never garbage, and searching them for some costs time, both now and in every later collection.
        gc.disable()
        try:
            import_module("plaviz.ui.frame")
            gc.freeze()
        finally:
            gc.enable()
        # Our matrices are small, and idle BLAS threads would spin on the cores that other visitors need.
        threadpool_limits(1)
        _is_loaded = True
