"""Where a program's weights are among what it hands over, and which labels it expects."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.calls import value_for
from plaviz.homework.program import CallFailed, Fitted
from plaviz.learn.arithmetic import Floats
from plaviz.words import count_of

_LARGEST_WEIGHT = 1e150  # beyond it, scores overflow
_BIAS_NAMES = re.compile(r"(^|_)(b|w0|theta_?0)(_|$)|bias|intercept|offset|thresh")
_WHOLE = ""


@dataclass(frozen=True)
class Output:
    """One yield or result. Its arrays are copies, by their place in a tuple or by their name."""

    arrays: dict[str, Floats]
    value: Any

    @classmethod
    def of(cls, value: Any) -> "Output":
        parts: Mapping[Any, Any] = {}
        if (whole := _numbers(value)) is not None:
            return cls({_WHOLE: whole}, value)
        if isinstance(value, tuple | list):
            parts = dict(enumerate(value))
        elif isinstance(value, Fitted):
            own = cls.of(getattr(value.model, "__dict__", {})).arrays
            returned = {} if value.returned is value.model else cls.of(value.returned).arrays
            return cls(own | returned, value)
        elif isinstance(value, Mapping):
            parts = value
        found = {str(key): _numbers(part) for key, part in parts.items()}
        return cls({key: array for key, array in found.items() if array is not None}, value)


def _numbers(value: Any) -> Floats | None:
    """A number, or a row or a column of them."""
    try:
        array = np.array(value)
    except (TypeError, ValueError):  # such as the pair (bias, weights)
        return None
    is_flat = array.size == max(array.shape, default=1)
    return array.astype(np.float64).ravel() if array.dtype.kind in "iuf" and is_flat else None


@dataclass(frozen=True)
class Interpretation:
    weights: str = _WHOLE
    place: Literal["first", "last", "apart", "nowhere"] = "first"  # the bias's
    bias: str = _WHOLE
    has_zero_labels: bool = False
    bias_sign: int = 1  # −1 for a threshold, which the score subtracts
    cuts_at_a_half: bool = False  # as Adaline must, if its targets are 0 and 1

    def labels(self, y: Floats) -> Floats:
        return (y > 0).astype(np.float64) if self.has_zero_labels else y

    def weights_of(self, output: Output, width: int, who: str) -> Floats:
        """The bias, and then the weights."""
        wanted = f"Give {count_of(width, 'weight')} and a bias: in one array, or as a pair."
        array, bias = output.arrays.get(self.weights), output.arrays.get(self.bias, np.zeros(0))
        if array is None or (self.place == "apart" and len(bias) != 1):
            shown = "a model without such weights" if isinstance(output.value, Fitted) else repr(output.value)[:80]
            raise CallFailed(f"{who} {shown}, which is the wrong shape or type. {wanted}")
        if len(array) != width + (self.place in ("first", "last")):
            raise CallFailed(f"{who} the wrong shape, {array.shape}. {wanted}")
        if self.place == "apart":
            weights = np.append(bias, array)
        else:
            weights = np.append(0.0, array) if self.place == "nowhere" else np.roll(array, self.place == "last")
        weights[0] *= self.bias_sign
        if np.isnan(weights).any():
            raise InputError(f"{who} NaN. Look for a division by zero, or a learning rate that is too large.")
        if np.abs(weights).max() > _LARGEST_WEIGHT:
            raise InputError(f"{who} weights that are infinite, or too large to score with. Lower the learning rate.")
        return 2 * weights - np.eye(width + 1)[0] if self.cuts_at_a_half else weights

    def __str__(self) -> str:
        where = f" in `{self.weights}`" if self.weights.isidentifier() else ""
        apart = f"in `{self.bias}`" if self.bias.isidentifier() else "apart"
        bias = {"apart": f"the bias {apart}", "nowhere": "no bias"}.get(self.place, f"the bias {self.place}")
        return f"its weights{where} with {bias}{', as a threshold to subtract' if self.bias_sign < 0 else ''}"


def possible_interpretations(output: Output, width: int, has_zero_labels: bool) -> list[Interpretation]:
    """The likelier ones first."""
    numbers = [key for key, array in output.arrays.items() if len(array) == 1 and key != _WHOLE]
    biases = [key for key in numbers if _BIAS_NAMES.search(key)] or [key for key in numbers if not value_for(key)]
    whole, without = (
        [key for key, array in output.arrays.items() if len(array) == size] for size in (width + 1, width)
    )
    found = [Interpretation(key, place, _WHOLE, has_zero_labels) for key in whole for place in ("first", "last")]
    found += [Interpretation(key, "apart", bias, has_zero_labels) for key in without for bias in biases if bias != key]
    found += [replace(each, bias_sign=-1) for each in found]
    return found + [Interpretation(key, "nowhere", _WHOLE, has_zero_labels) for key in without]
