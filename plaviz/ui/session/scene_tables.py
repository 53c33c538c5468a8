"""Each scene of the visitor's own lesson has its own table, and never shows another."""

from collections.abc import Sequence

from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.lessons.scene_table import SceneTable
from plaviz.settings import Settings
from plaviz.ui.session.state import EarlierWork, Visitor


def keep_named_tables(visitor: Visitor, *more: UserTable) -> None:
    """Hold on to the tables that scenes name, removed ones too, so that the next upload doesn't take them away."""
    teaching, at_hand = visitor.teaching, [*_at_hand(visitor), *more]
    scenes = [*teaching.own.scenes, *(scene for _, scene in teaching.removed)]
    found = [named.among(at_hand) for scene in scenes for named in scene.tables]
    visitor.scene_tables = [table for table in dict.fromkeys(found) if table]


def use_the_scenes_tables(visitor: Visitor) -> None:
    """If the scene's tables aren't here, the page asks for them."""
    if (scene := visitor.teaching.current) and scene.table:
        file = scene.table.among(_at_hand(visitor))
        _use(visitor, file, scene.test_table.among(_at_hand(visitor)) if file and scene.test_table else None)


def return_to_tables(visitor: Visitor, checksums: Sequence[str]) -> None:
    """Back brings a place's table and test file with it, as long as they are at hand."""
    files = [SceneTable("", checksum).among(_at_hand(visitor)) for checksum in checksums]
    if files and all(files):
        _use(visitor, *files)
    else:
        use_the_scenes_tables(visitor)


def _at_hand(visitor: Visitor) -> list[UserTable | None]:
    runner, earlier = visitor.runner, visitor.earlier_work
    return [
        runner.file,
        runner.test_file,
        *visitor.scene_tables,
        *((earlier.file, earlier.test_file) if earlier else ()),
    ]


def _use(visitor: Visitor, file: UserTable | None, test_file: UserTable | None = None) -> None:
    """Files that are displaced, and that no scene holds, can be brought back with one click."""
    runner, earlier = visitor.runner, visitor.earlier_work
    if (file, test_file) == (runner.file, runner.test_file):
        return
    if earlier and (file, test_file) == (earlier.file, earlier.test_file):
        visitor.earlier_work = None
    is_held = all(is_a_scenes(visitor, each) for each in (runner.file, runner.test_file) if each)
    if runner.file and not is_held and not visitor.earlier_work:
        settings = visitor.settings if visitor.settings.dataset == "file" else visitor.by_dataset.get("file")
        visitor.earlier_work = EarlierWork(runner.file, runner.test_file, settings or Settings(dataset="file"))
    visitor.use_files(Runner(file, test_file))


def is_a_scenes(visitor: Visitor, file: UserTable | None) -> bool:
    return file is not None and any(table.checksum == file.checksum for table in visitor.scene_tables)
