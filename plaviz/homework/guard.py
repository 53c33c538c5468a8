"""Running a student's code, so that each of its faults ends in a message.

This guards against mistakes, not against malice. It is for Python only: the app never runs a visitor's code.
"""

import dis
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from plaviz.errors import InputError

CALL_FILE = "<plaviz's call>"
_LIBRARIES = (
    CALL_FILE,
    "<frozen",
    f"{Path(__file__).parents[1]}{os.sep}",  # plaviz itself, which may be a clone
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_WITH_LEARNERS = ("plaviz.learn.", "sklearn.linear_model.", "sklearn.svm.")


class _TooManyLines(BaseException):
    """It isn't an Exception, so that a learner's own `except Exception` lets it pass."""


@dataclass
class Guard:
    name: str
    borrows: set[str] = field(default_factory=set)  # the packages whose learners the code has called
    times_endless: int = 0

    def run(self, action: Callable[[], Any], step: int, most_lines: int) -> Any:
        """Do it, counting the lines of Python that it runs outside libraries. Unlike time, that is alike everywhere."""
        lines = 0

        def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
            if frame.f_code.co_filename.startswith(_LIBRARIES):
                module = str(frame.f_globals.get("__name__"))
                if module.startswith(_WITH_LEARNERS):
                    self.borrows.add(module.partition(".")[0])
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
            self.times_endless += 1
            raise InputError(
                f"“{self.name}” seems never to end: at step {step:,} it ran {most_lines:,} lines without a result. "
                "Look for a loop whose condition never changes, and stop after `epochs`."
            ) from None
        except (Exception, SystemExit) as error:
            raise InputError(f"At step {step:,}, “{self.name}” raised {_describe(error)}") from error


@lru_cache
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` starts no new line in Python 3.11, so there each instruction has to count."""
    return any(each.opname == "JUMP_BACKWARD" and each.argval == each.offset for each in dis.get_instructions(code))


def _describe(error: BaseException) -> str:
    what, frames = f"{type(error).__name__}: {str(error).strip()}", traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    if not own:
        return what
    return f"{what}\nLine {own[-1].lineno}: {own[-1].line}".removesuffix(": ")
