"""Running a student's own learner, `mine(X, y, epochs)`, so that each of its faults ends in a message.

This guards against mistakes, not against malice. It is for Python only: the app never runs a visitor's code.
"""

import dis
import sys
import sysconfig
import traceback
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache
from itertools import count
from types import CodeType, FrameType
from typing import Any

import numpy as np

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Examples, Floats
from plaviz.words import count_of

OwnLearner = Callable[[Floats, Floats, int], Iterator[Any]]

_LARGEST_WEIGHT = 1e150  # beyond it, scores overflow
_LIBRARIES = ("<frozen", *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
_ENDED = object()


class _TooManyLines(BaseException):
    """It isn't an Exception, so that a learner's own `except Exception` lets it pass."""


def require_function(mine: object, name: str) -> None:
    if not callable(mine):
        raise InputError(f"“{name}” is a {type(mine).__name__}. Give the function itself, without calling it.")


def run_own_learner(mine: OwnLearner, name: str, examples: Examples, epochs: int) -> Iterator[Floats]:
    """A checked copy of each yield. The learner gets copies of the examples, so it may change them."""
    most_lines, most_yields = _most_lines(examples, epochs), 1_000 + 2 * epochs * len(examples)
    generator = _guarded(lambda: mine(examples.X.copy(), examples.y.copy(), epochs), name, 1, most_lines)
    if not isinstance(generator, Generator):
        raise InputError(f"“{name}” isn't a generator: it returns. Write `yield weights` after each update.")
    for step in count(1):
        yielded = _guarded(lambda: next(generator, _ENDED), name, step, most_lines)
        if yielded is _ENDED:
            return
        if step > most_yields:
            raise InputError(
                f"“{name}” never ends: it is at step {step:,}, though {count_of(epochs, 'epoch')} of "
                f"{count_of(len(examples), 'example')} allow {epochs * len(examples):,} updates. Stop after `epochs`."
            )
        yield _as_weights(yielded, examples.X.shape[1], f"At step {step:,}, “{name}” yielded")


def _most_lines(examples: Examples, epochs: int) -> int:
    """Between two yields there is room for all the epochs in plain Python, and for a pocket's counting."""
    visits, features = epochs * len(examples), examples.X.shape[1]
    return 1_000_000 + visits * (20 + 4 * features) + min(visits * len(examples), 20_000_000)


def _guarded(action: Callable[[], object], name: str, step: int, most_lines: int) -> object:
    """Do it, counting the lines of Python that it runs outside libraries. Unlike time, that is alike everywhere."""
    lines = 0

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code.co_filename.startswith(_LIBRARIES):
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return on_line

    def on_line(_frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > most_lines:
            raise _TooManyLines
        return on_line

    debugger = sys.gettrace()
    try:
        sys.settrace(on_call)
        try:
            return action()
        finally:
            sys.settrace(debugger)
    except _TooManyLines:
        raise InputError(
            f"“{name}” seems never to end: at step {step:,} it ran {most_lines:,} lines without a yield. "
            "Look for a loop whose condition never changes."
        ) from None
    except (Exception, SystemExit) as error:
        raise InputError(f"At step {step:,}, “{name}” raised {_describe(error)}") from error


@lru_cache
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` starts no new line in Python 3.11, so there each instruction has to count."""
    return any(each.opname == "JUMP_BACKWARD" and each.argval == each.offset for each in dis.get_instructions(code))


def _describe(error: BaseException) -> str:
    what, frames = f"{type(error).__name__}: {str(error).strip()}", traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((__file__, *_LIBRARIES))]
    if not own:
        return f"{what}\nIt is called with three arguments: X, y and epochs."
    return f"{what}\nLine {own[-1].lineno}: {own[-1].line}".removesuffix(": ")


def _as_weights(yielded: Any, features: int, who: str) -> Floats:
    wanted = f"Yield {features + 1} numbers in one array or list: the bias, then {count_of(features, 'weight')}."
    try:
        weights = np.array(yielded)
    except (TypeError, ValueError):  # such as the pair (bias, weights)
        weights = np.array(None)
    if weights.dtype.kind not in "iuf":
        raise InputError(f"{who} {repr(yielded)[:80]}, which is the wrong shape or type. {wanted}")
    if weights.shape != (features + 1,):
        raise InputError(f"{who} the wrong shape, {weights.shape}. {wanted}")
    weights = weights.astype(np.float64)
    if np.isnan(weights).any():
        raise InputError(f"{who} NaN. Look for a division by zero, or a learning rate that is too large.")
    if np.abs(weights).max() > _LARGEST_WEIGHT:
        raise InputError(f"{who} weights that are infinite, or too large to score with. Lower the learning rate.")
    return weights
