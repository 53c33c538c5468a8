"""The pages that have a screen, by the name in their address."""

from collections.abc import Callable

from plaviz.errors import Progress
from plaviz.experiment.run import Runner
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


def screen_with(picture: str, page: str, runner: Runner, settings: Settings, progress: Progress) -> Screen:
    """The page's screen, which has this picture even if that is one that is made only on request."""
    if page == "compare":
        return compare.screen_of_run(runner.run(settings, progress), progress, picture=picture)
    if page == "evaluate":
        return evaluate.screen(runner, settings, progress, picture)
    return SCREENS[page](runner, settings, progress)
