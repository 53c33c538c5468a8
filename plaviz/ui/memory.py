"""Giving a large table's memory back to the system."""

import ctypes
import gc
import platform

import pyarrow as pa


def return_memory() -> None:
    """Streamlit keeps finished scripts in reference cycles, and Arrow and glibc keep what has been freed for reuse."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL("libc.so.6").malloc_trim(0)
