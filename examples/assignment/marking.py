"""What the hidden tests call. Only the autograder gets this file, and the lecturer's seed."""

from pathlib import Path
from typing import Any

import plaviz

_SEED = int(Path(__file__).with_name("seed.txt").read_text(encoding="utf-8"))
_checked: dict[tuple[int, str], Any] = {}


def require(mine: Any, against: str, *parts: str) -> None:
    """These parts of the rule must be seen to be right. A function has no `predict` to lose."""
    assert mine is not None, "There is no answer under this name."
    if (id(mine), against) not in _checked:
        _checked[id(mine), against] = mine, plaviz.check_learner(mine, against, seed=_SEED)
    _, feedback = _checked[id(mine), against]
    assert not feedback.borrows, f"Write the learner yourself: this one calls {' and '.join(feedback.borrows)}."
    assert all(feedback.parts.get(part, True) and part not in feedback.unchecked for part in parts), feedback.message
