"""The pages that have a screen, by the name in their address."""

from collections.abc import Callable

from plaviz.errors import Progress
from plaviz.experiment.run import Runner
from plaviz.player.explainers import EXPLAINERS
from plaviz.screens import compare, data, evaluate, separability, steps
from plaviz.screens.screen import Screen
from plaviz.settings import Settings

SCREENS: dict[str, Callable[[Runner, Settings, Progress], Screen]] = {
    "compare": compare.screen,
    "data": data.screen,
    "steps": steps.screen,
    "evaluate": evaluate.screen,
    "limits": separability.screen,
}
# What a scene on each page can be about. On Data it can also be "column" and a column's name.
FOCI = {
    "compare": ("boundaries", "errors", "loss", *EXPLAINERS, "weights", "confusion"),
    "data": ("table",),
    "steps": ("score", "vectors", "pocket", "loss"),
    "evaluate": ("accuracy", "convergence", "errors", "vary", "weights", "bound"),
    "limits": ("boundary",),
}
