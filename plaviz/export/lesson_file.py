"""A lesson as one HTML file. Every run is computed here, so the file needs no server, network or install."""

from collections.abc import Sequence

from plaviz.errors import InputError, Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.export.page import packed, page_with
from plaviz.lessons.heading import heading
from plaviz.lessons.lesson import Lesson, Scene, scene_name
from plaviz.links import as_query
from plaviz.player.assets import to_json
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.pictures import COLUMN
from plaviz.screens.screen import WORDS_ALONE, Screen
from plaviz.screens.sending import deck_spec

MAX_PACKED_BYTES = 100 * 2**20


def lesson_file(
    lesson: Lesson, runner: Runner, progress: Progress = no_progress, tables: Sequence[UserTable] = ()
) -> str:
    """A scene that names its tables finds them among `tables`. Any other has the runner's."""
    for number, scene in enumerate(lesson.scenes, start=1):
        _require_tables(scene_name(number, scene.title), scene, tables)
    variants = [scene.variants() for scene in lesson.scenes]
    scenes, done, size, total = [], 0, 0, sum(map(len, variants))
    for number, (scene, each_settings) in enumerate(zip(lesson.scenes, variants, strict=True), start=1):
        screens, picture, own_runner = [], scene.view.picture, runner
        if scene.table:
            own_runner = Runner(scene.table.among(tables), scene.test_table.among(tables) if scene.test_table else None)
        for settings in each_settings:

            def report(*_within_the_run: object, share_done: float = done / total) -> None:
                progress("Computing the lesson's runs", share_done)

            report()
            try:
                request = ScreenRequest(scene.page, settings, picture)
                screens.append(
                    _packed(make_screen(own_runner, request, report) if scene.link else WORDS_ALONE, picture)
                )
            except InputError as error:
                raise InputError(f"{scene_name(number, scene.title)}: {error}") from None
            done, size = done + 1, size + len(screens[-1])
            if size > MAX_PACKED_BYTES:
                limit = f"{MAX_PACKED_BYTES // 2**20} MB"
                raise InputError(f"By scene {number} the file is past the limit of {limit}. Offer fewer choices.")
        shown = {"screens": screens, "view": as_query(scene.view.parameters()), "asks": scene.asks}
        scenes.append(heading(scene, scene.settings) | shown)
    return page_with("file/lesson_file.js", scenes, lesson.title)


def _require_tables(name: str, scene: Scene, tables: Sequence[UserTable]) -> None:
    for wanted in scene.tables:
        if not wanted.among(tables):
            has_namesake = any(table.name == wanted.name for table in tables)
            lack = "The file of that name here has other content" if has_namesake else "That file isn't here"
            raise InputError(f"{name} was made with “{wanted.name[:60]}”. {lack}: supply the scene's own.")


def _packed(screen: Screen, picture: str) -> str:
    """The browser unpacks a screen only when it is shown."""
    if picture.startswith(COLUMN) and picture not in screen.slides:
        raise InputError(f"Its view is “{picture[:60]}”, but no such column is in use.")
    return packed(to_json(deck_spec(screen, picture) | {"onRequest": []}))
