"""A progress bar for long work, in a terminal or a notebook."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from plaviz.errors import Progress, no_progress

_DELAY_SECONDS = 1


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """It is text in a notebook too, where tqdm's other bar would need ipywidgets."""
    is_a_terminal = all(stream and stream.isatty() for stream in (sys.stdout, sys.stderr))
    if not (is_a_terminal or "ipykernel" in sys.modules):
        yield no_progress
        return
    look = "{desc} {percentage:3.0f}% |{bar:30}| {elapsed}"
    with tqdm(total=1, delay=_DELAY_SECONDS, leave=False, miniters=0, bar_format=look) as bar:

        def show(stage: str, share_done: float) -> None:
            bar.set_description_str(stage, refresh=False)
            bar.update(min(1.0, share_done) - bar.n)

        yield show
