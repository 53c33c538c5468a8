"""What any line can do on given rows, whichever algorithm looks for it."""

from plaviz.learn.lines.fewest import FewestErrors, fewest_errors
from plaviz.learn.lines.margin import Separability, separability
from plaviz.learn.lines.separation import can_separate

__all__ = ["FewestErrors", "Separability", "can_separate", "fewest_errors", "separability"]
