"""`plaviz lesson`."""

from collections.abc import Sequence
from os.path import isfile, realpath
from pathlib import Path

from plaviz.cli.output import web_page_path, write
from plaviz.data.reader import load_bytes
from plaviz.errors import InputError, Progress
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import COURSE, read_lesson, shipped_lesson
from plaviz.words import count_of


def write_lesson_file(source: str, output: str | None, table_paths: Sequence[str], progress: Progress) -> str:
    """Returns what to tell the user."""
    if source in (*COURSE, "course"):
        lesson = shipped_lesson(source)
    elif isfile(source):
        lesson = read_lesson(load_bytes(source))
    else:
        raise InputError(f"“{source}” is not a file, one of the course's lessons ({', '.join(COURSE)}) or “course”.")
    path = Path(output or f"{Path(source).stem}.html")
    for what, given in [("the lesson itself", source), *(("the table", each) for each in table_paths)]:
        if isfile(given) and realpath(path) == realpath(given):
            raise InputError(f"The web page would overwrite {what}. Give --output another name.")
    path = web_page_path(str(path))
    tables = [UserTable(Path(each).name, load_bytes(each)) for each in table_paths]
    write(path, lesson_file(lesson, Runner(tables[0] if tables else None), progress, tables))
    wrote = f"Wrote {path}: {count_of(len(lesson.scenes), 'scene')}, {path.stat().st_size / 2**20:.1f} MB."
    faults = [f"Scene {k}: {fault}" for k, scene in enumerate(lesson.scenes, 1) for fault in scene.formula_faults]
    return "\n".join([wrote, *faults])
