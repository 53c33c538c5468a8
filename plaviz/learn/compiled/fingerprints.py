"""Whether a definition is still the one that the compiled code was held equal to. Once edited, it runs as written."""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib import import_module
from threading import Lock
from typing import Any

FINGERPRINTS = {
    "plaviz.learn.arithmetic": "8a27c3f2e8d3541e",
    "plaviz.learn.visits": "8b6f70cfe8c67799",
    "plaviz.learn.descent": "3e017f49e01187a2",
    "plaviz.learn.penalty": "3d069fcec55177fa",
    "plaviz.learn.learners.adaline": "1477543f5056f0b4",
    "plaviz.learn.learners.logistic_descent": "943bbc312cfa6657",
    "plaviz.learn.learners.svm_descent": "142022855b3ee588",
    "plaviz.learn.learners.perceptron": "d555e7f18e692698",
    "plaviz.learn.learners.pocket": "5bfba9ca91fe7cbb",
    "plaviz.learn.learners.averaged": "4ce12991b4ecdc13",
    "plaviz.learn.learners.kernel_perceptron": "0943990f898ac53f",
}

_parsing = Lock()  # Python 3.11's parser can fail when two threads use it at once


def is_unedited(*functions: Callable[..., Any]) -> bool:
    """Whether the files that define these functions still have their recorded fingerprints."""
    modules = [getattr(function, "__module__", "") for function in functions]
    return all(name in FINGERPRINTS and fingerprint(name) == FINGERPRINTS[name] for name in modules)


@cache
def fingerprint(module: str) -> str:
    """A hash of the module's code. Comments, docstrings, layout and the learner's description don't count."""
    source = inspect.getsource(import_module(module))
    with _parsing:
        tree = ast.parse(source)
    return sha256(ascii(_code(tree)).encode()).hexdigest()[:16]


def _code(part: object) -> object:
    """`ast.dump` won't do, since each version of Python adds fields."""
    if isinstance(part, list):
        return [_code(each) for each in part if not _is_description(each)]
    if isinstance(part, ast.AST):
        fields = {name: _code(value) for name, value in ast.iter_fields(part) if value not in (None, [])}
        return type(part).__name__, fields
    return part


def _is_description(part: object) -> bool:
    match part:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("LEARNER")]):
            return True
    return False
