"""The most that one task may take of a shared server. Its host can set both limits."""

import os

import psutil

MAX_SECONDS = float(os.environ.get("PLAVIZ_TASK_SECONDS") or 300)
MAX_MEGABYTES = float(os.environ.get("PLAVIZ_TASK_MEGABYTES") or 4096)
_MEGABYTE = 2**20


class Usage:
    """A worker's time and memory for one task. The server watches, since a library's call can't be interrupted."""

    def __init__(self, process_id: int) -> None:
        self._process = psutil.Process(process_id)
        self._began = self._seconds()

    def _seconds(self) -> float:
        times = self._process.cpu_times()
        return float(times.user + times.system)

    def excess(self) -> str | None:
        """A message, once a limit is passed."""
        if self._seconds() - self._began > MAX_SECONDS:
            return _message(f"{MAX_SECONDS:,g} seconds of processor time", "epochs, repeats", "PLAVIZ_TASK_SECONDS")
        if self._process.memory_info().rss > MAX_MEGABYTES * _MEGABYTE:
            return _message(f"{MAX_MEGABYTES:,g} MB of memory", "features", "PLAVIZ_TASK_MEGABYTES")
        return None


def _message(limit: str, causes: str, variable: str) -> str:
    return (
        f"The work was stopped at this server's limit of {limit}. Use fewer {causes} or examples, or the plaviz "
        f"command, which has no such limit. Whoever starts the server can raise {variable}."
    )
