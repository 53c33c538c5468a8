"""A wrapper that brings a program of another convention into the stated form. What is offered has been checked."""

from collections.abc import Sequence

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.calls import Call, other_calls
from plaviz.homework.guard import CALL_FILE
from plaviz.homework.judging import KERNEL, judge, readings
from plaviz.homework.program import Program
from plaviz.homework.submission import Submission
from plaviz.homework.tables import Tables, errors
from plaviz.learn.arithmetic import Examples
from plaviz.words import listed

_MAX_JUDGED, _MAX_ENDLESS = 20, 4
_USE = "and use `wrapped` in its place:\n\n"
_IMPORTS = {"deepcopy": "from copy import deepcopy", "np": "import numpy as np", "pd": "import pandas as pd"}


def advice(program: Program, rules: Sequence[str], tables: Tables, has_failed: bool) -> tuple[str, bool]:
    """What to paste, and whether it passes with that. After a call that `has_failed`, one that runs is a help too."""
    is_kernel, endless, tried = KERNEL in rules, 0, set[bytes]()
    running = []
    probe = tables.curved[0] if is_kernel else tables.wide[2]
    for call in other_calls(program.mine, program.variable):
        if (len(call.conditions) > 2 and not has_failed) or (is_kernel and "np.ones" in call.lines[0]):
            continue
        other = Program(program.mine, program.name, program.spare_lines, call)
        for mine in readings(other, probe, is_kernel, label_pairs=1):
            if (seen := _behaviour(mine, probe)) and seen not in tried:
                source = _pasteable(call, _result(mine))
                tried.add(seen)
                offer = f"if {listed(call.conditions or ['it is called in this way'])}. Paste this, {_USE}{source}"
                learns = is_kernel or not errors(probe, mine.final(probe, 10))
                running += [f"It runs, but doesn't pass yet, {offer}"] * bool(call.conditions and learns)
                exec(compile(source, CALL_FILE, "exec"), names := {program.variable: program.mine})
                wrapped = Program(names["wrapped"], program.name, program.spare_lines)
                if not judge(wrapped, rules, tables, explains=False).verdict.lost:
                    return f"It passes {offer}", True
                endless += wrapped.guard.times_endless
        if (endless := endless + other.guard.times_endless) > _MAX_ENDLESS or len(tried) > _MAX_JUDGED:
            break
    result = "model.w, model.b  # its weights and its bias" if program.is_model else ""
    template = f"If it expects something else, adapt this wrapper, {_USE}{_pasteable(program.call, result)}"
    return (running[0] if running else template) * has_failed, False


def _pasteable(call: Call, result: str) -> str:
    return "".join(f"{line}\n" for name, line in _IMPORTS.items() if call.mentions(name)) + call.source(result)


def _behaviour(mine: Submission, probe: Examples) -> bytes | None:
    """Calls that give the same weights are judged once."""
    try:
        finals = np.array([mine.final(probe, epochs) for epochs in (3, 10)])
    except InputError:
        return None
    is_likeliest = mine.interpretation.bias_sign > 0 and mine.interpretation.place != "last"
    return finals.tobytes() + bytes([mine.program.call.mentions("updates")]) if finals.any() and is_likeliest else None


def _result(mine: Submission) -> str:
    """A model's weights, without its `predict`, which would need the same changes."""
    how = mine.interpretation
    if not (mine.program.is_model and how.weights.isidentifier()):
        return ""
    return f"model.{how.weights}, model.{how.bias}" if how.place == "apart" else f"model.{how.weights}"
