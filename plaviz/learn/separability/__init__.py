"""What any line can do on given rows, whichever algorithm looks for it."""

from plaviz.learn.separability.fewest import FewestErrors, fewest_errors
from plaviz.learn.separability.margin import Separability, separability
from plaviz.learn.separability.separation import can_separate

__all__ = ["FewestErrors", "Separability", "can_separate", "fewest_errors", "separability"]
