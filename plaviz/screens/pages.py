"""Making any page's screen: for the app, an HTML file and a lesson alike."""

from dataclasses import dataclass

from plaviz.errors import Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.player.pin import Pin
from plaviz.screens import compare, data, evaluate, separability, steps
from plaviz.screens.screen import Screen
from plaviz.settings import Settings


@dataclass(frozen=True)
class ScreenRequest:
    """All that a screen depends on, besides the user's files."""

    page: str
    settings: Settings
    picture: str = ""  # the screen has it even if it is one that is made only on request
    pin: Pin | None = None
    searches: bool | None = None  # on Separability
    has_server: bool = False  # which can be asked for those other pictures later


def make_screen(runner: Runner, request: ScreenRequest, progress: Progress = no_progress) -> Screen:
    page, settings, picture = request.page, request.settings, request.picture
    match page:
        case "compare":
            run = runner.run(settings, progress)
            return compare.screen_of_run(run, progress, request.pin, picture, request.has_server)
        case "data":
            return data.screen(runner, settings, progress)
        case "steps":
            return steps.screen(runner, settings, progress)
        case "evaluate":
            return evaluate.screen(runner, settings, progress, picture)
        case "limits":
            return separability.screen(runner, settings, progress, request.searches)
    raise ValueError(f"The page {page!r} has no screen.")
