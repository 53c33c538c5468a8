"""The parts of the Lessons page: the course, and a lesson of your own."""

from dataclasses import replace
from functools import partial

import streamlit as st

from plaviz.errors import InputError
from plaviz.experiment.sources import UserTable
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import COURSE, Lesson, Scene, read_lesson, shipped_lesson, write_lesson
from plaviz.ui import text, uploads
from plaviz.ui.controls import button, field
from plaviz.ui.export_menu import download
from plaviz.ui.state import Visit
from plaviz.ui.teaching import open_scene, use_own_lesson
from plaviz.ui.work import wait_for
from plaviz.words import count_of


def course(visit: Visit) -> None:
    for number, name in enumerate(COURSE, start=1):
        lesson = shipped_lesson(name)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{number}. {lesson.title}** · {count_of(len(lesson.scenes), 'scene')}", width=340)
            button(visit, "Start", partial(open_scene, visit, lesson, 0), key=f"start {name}", type="primary")
            button(visit, "Copy to my lesson", partial(_append, visit, lesson), key=f"copy {name}")
            _web_page(visit, lesson, "it", f"plaviz-{name}.html", name)
    _web_page(visit, shipped_lesson("course"), "the whole course", "plaviz-course.html", "course")


def _append(visit: Visit, lesson: Lesson) -> None:
    """To those that are there, so that no work is lost."""
    own = visit.teaching.own
    use_own_lesson(visit, own.with_scenes([*own.scenes, *lesson.scenes]) if own.scenes else lesson)


def _web_page(visit: Visit, lesson: Lesson, what: str, file_name: str, key: str) -> None:
    """Making it takes a while and may fail, which a download button could show neither of."""

    if visit.drafts.get("wanted web page") == key:
        del visit.drafts["wanted web page"]  # first, so that another click abandons the work
        runner = visit.runner.copy()
        try:
            visit.drafts["web page"] = lesson, wait_for(lambda progress: lesson_file(lesson, runner, progress))
        except InputError as error:
            text.error(str(error))
    made, page = visit.drafts.get("web page", (None, ""))
    if made == lesson:
        download(f"Save {what} as a web page ({len(page) / 2**20:.1f} MB)", file_name, lambda: page)
    else:
        explanation = "One HTML file with every scene. It needs no server, network or install."
        button(
            visit,
            f"Make a web page of {what}",
            partial(visit.draft("wanted web page"), key),
            help=explanation,
            key=f"make {key}",
        )


def own_lesson(visit: Visit) -> None:
    lesson = visit.teaching.own
    if lesson.scenes:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            field(visit, st.text_input, "lesson_title", lesson.title, partial(_rename, visit), label="Lesson's title")
            button(visit, "Start", lambda: open_scene(visit, visit.teaching.own, 0), key="start own", type="primary")
            download("Save (TOML)", "lesson.toml", lambda: write_lesson(visit.teaching.own))
            _web_page(visit, lesson, "my lesson", "lesson.html", "own")
    else:
        st.markdown("Set up a screen on any page, then choose **Export**, **Add this screen to my lesson**.")
    for index, scene in enumerate(lesson.scenes):
        _scene(visit, index, scene)
    if removed := visit.drafts.get("removed scene"):
        button(
            visit, text.literal(f"Bring back “{removed[1].title}”"), partial(_bring_back, visit), icon=":material/undo:"
        )
    label = "Open a lesson file" + ", and add its scenes" * bool(lesson.scenes)
    uploads.file_box(visit, label, "lesson", partial(_open, visit))


def _open(visit: Visit, file: UserTable) -> None:
    assert isinstance(file.content, bytes)
    _append(visit, read_lesson(file.content))


def _rename(visit: Visit, title: str) -> None:
    use_own_lesson(visit, replace(visit.teaching.own, title=title))


def _scene(visit: Visit, index: int, scene: Scene) -> None:
    def edit(part: str, value: str) -> None:
        visit.drafts["refused link"] = (index, scene.link, value) if part == "link" else None  # unless it is accepted
        scenes = list(visit.teaching.own.scenes)
        scenes[index : index + 1] = [replace(each, **{part: value}) for each in scenes[index : index + 1]]  # type: ignore[arg-type]
        _use(visit, scenes)
        del visit.drafts["refused link"]

    refused = visit.drafts.get("refused link")
    link = refused[2] if refused and refused[:2] == (index, scene.link) else scene.link
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            field(
                visit, st.text_input, f"title {index}", scene.title, partial(edit, "title"), label=f"Scene {index + 1}"
            )
            field(visit, st.text_input, f"link {index}", link, partial(edit, "link"), label="Link")
            last = len(visit.teaching.own.scenes) - 1
            button(visit, "Show", lambda: open_scene(visit, visit.teaching.own, index), key=f"show {index}")
            button(visit, "Up", partial(_move, visit, index, index - 1), key=f"up {index}", disabled=not index)
            button(visit, "Down", partial(_move, visit, index, index + 1), key=f"down {index}", disabled=index == last)
            button(visit, "Remove", partial(_move, visit, index, None), key=f"remove {index}")
        look = {
            "label": "What to say",
            "placeholder": "Text, with **bold**, *italics*, lists and $formulas$",
            "height": 90,
        }
        field(visit, st.text_area, f"say {index}", scene.say, partial(edit, "say"), **look)
        if link != scene.link:
            st.caption(text.literal(f"That link can't be used, so the scene still has {scene.link}"))
        if scene.choices:
            st.caption(
                text.literal(f"Choices: {'; '.join(f'{name} {values}' for name, values in scene.choices.items())}")
            )


def _move(visit: Visit, index: int, to: int | None) -> None:
    scenes = list(visit.teaching.own.scenes)
    if index >= len(scenes):
        raise InputError("That scene is gone already.")
    scene = scenes.pop(index)
    if to is None:
        visit.drafts["removed scene"] = index, scene
    else:
        scenes.insert(to, scene)
    _use(visit, scenes)


def _bring_back(visit: Visit) -> None:
    scenes = list(visit.teaching.own.scenes)
    if removed := visit.drafts.pop("removed scene", None):
        scenes.insert(*removed)
        _use(visit, scenes)


def _use(visit: Visit, scenes: list[Scene]) -> None:
    use_own_lesson(visit, visit.teaching.own.with_scenes(scenes))
    visit.messages = []
