"""A lesson as one HTML file. Every run is computed here, so the file needs no server, network or install."""

from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.export.page import packed, page_with
from plaviz.lessons.heading import heading
from plaviz.lessons.lesson import Lesson, scene_name
from plaviz.player.assets import to_json
from plaviz.screens.data import COLUMN_FOCUS
from plaviz.screens.pages import SCREENS
from plaviz.screens.screen import Screen
from plaviz.screens.sending import deck_spec

MAX_PACKED_BYTES = 100 * 2**20


def lesson_file(lesson: Lesson, runner: Runner, progress: Progress = no_progress) -> str:
    variants = [scene.variants() for scene in lesson.scenes]
    scenes, done, size, total = [], 0, 0, sum(map(len, variants))
    for number, (scene, each_settings) in enumerate(zip(lesson.scenes, variants, strict=True), start=1):
        screens = []
        for settings in each_settings:

            def report(*_within_the_run: object, share_done: float = done / total) -> None:
                progress("Computing the lesson's runs", share_done)

            report()
            try:
                screens.append(_packed(SCREENS[scene.page](runner, settings, report), scene.focus))
            except InputError as error:
                raise InputError(f"{scene_name(number, scene.title)}: {error}") from None
            done, size = done + 1, size + len(screens[-1])
            if size > MAX_PACKED_BYTES:
                limit = f"{MAX_PACKED_BYTES // 2**20} MB"
                raise InputError(f"By scene {number} the file is past the limit of {limit}. Offer fewer choices.")
        scenes.append(
            heading(scene, scene.settings) | {"screens": screens, "position": scene.position, "focus": scene.focus}
        )
    return page_with("file/lesson_file.js", scenes, lesson.title)


def _packed(screen: Screen, focus: str) -> str:
    """The browser unpacks a screen only when it is shown. Of a table's columns, it has only the one in focus."""
    if focus.startswith(COLUMN_FOCUS) and focus not in screen.slides:
        raise InputError(f"Its focus is “{focus[:60]}”, but no such column is in use.")
    deck = deck_spec(screen, [name for name in screen.slides if name == focus or not name.startswith(COLUMN_FOCUS)])
    return packed(to_json(deck))
