"""Each scene of the visitor's own lesson has its own table, and never shows another."""

from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.ui.session.state import EarlierWork, Visitor


def keep_named_tables(visitor: Visitor, *more: UserTable) -> None:
    """Of those at hand, so that the next upload doesn't take one away. A removed scene may be brought back."""
    teaching, runner = visitor.teaching, visitor.runner
    at_hand = [*visitor.scene_tables, runner.file, runner.test_file, *more]
    scenes = [*teaching.own.scenes, *(scene for _, scene in teaching.removed)]
    found = [named.among(at_hand) for scene in scenes for named in scene.tables]
    visitor.scene_tables = [table for table in dict.fromkeys(found) if table]


def use_the_scenes_tables(visitor: Visitor) -> None:
    """If they aren't here, the page asks for them. A table that they displace can be brought back with one click."""
    scene, runner = visitor.teaching.current, visitor.runner
    if not (scene and scene.table):
        return
    keep_named_tables(visitor)
    at_hand = [runner.file, runner.test_file, *visitor.scene_tables]
    file, test_file = scene.table.among(at_hand), scene.test_table.among(at_hand) if scene.test_table else None
    if (file, test_file) == (runner.file, runner.test_file):
        return
    if runner.file and not (lesson_holds_the_files(visitor) or visitor.earlier_work):
        settings = visitor.settings if visitor.settings.dataset == "file" else visitor.by_dataset.get("file")
        visitor.earlier_work = EarlierWork(runner.file, runner.test_file, settings or scene.settings)
    visitor.use_files(Runner(file, test_file if file else None))


def lesson_holds_the_files(visitor: Visitor) -> bool:
    """Those in use. Nothing is lost then when they are put away."""
    files = [file for file in (visitor.runner.file, visitor.runner.test_file) if file]
    kept = [table.checksum for table in visitor.scene_tables]
    return bool(kept) and all(file.checksum in kept for file in files)
