"""The one error that plaviz raises on purpose, and how long work reports and is ended."""

from collections.abc import Callable
from typing import Any

# Long work calls this with its stage and the share that is done. To end the work, it raises a BaseException, as
# Ctrl-C does. Any other exception would count as the learner's fault.
Progress = Callable[[str, float], None]


def no_progress(_stage: str, _share_done: float) -> None:
    pass


class InputError(ValueError):
    """The data or the settings can't be used. The message is plain text that says what to change."""


def fault_in(action: Callable[..., object], *arguments: Any) -> str | None:
    """Do it, and return the InputError's message if there is one."""
    try:
        action(*arguments)
    except InputError as error:
        return str(error)
    return None


class NoAnswer(InputError):
    """This learner can't do this task. Its model has no boundary and no score, and the others go on."""
