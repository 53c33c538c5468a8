"""The parts of the Lessons page: the course, and a lesson of your own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from plaviz.errors import InputError, fault_in
from plaviz.experiment.sources import UserTable
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.lesson import COURSE, Lesson, Scene, read_lesson, shipped_lesson, write_lesson
from plaviz.lessons.scene_table import SceneTable
from plaviz.links import link_without
from plaviz.screens.pictures import PICTURES, title_of
from plaviz.ui.session.memory import require_room
from plaviz.ui.session.scene_tables import keep_named_tables
from plaviz.ui.session.scenes import open_scene, with_tables_in_use
from plaviz.ui.session.state import Visitor
from plaviz.ui.session.teaching import OWN, new_scene_id
from plaviz.ui.widgets import text, uploads
from plaviz.ui.widgets.controls import button, select, text_box
from plaviz.ui.widgets.downloads import DownloadRequest, download
from plaviz.ui.work.worker import report
from plaviz.words import count_of, quoted


def course(visitor: Visitor) -> None:
    for number, name in enumerate(COURSE, start=1):
        lesson = shipped_lesson(name)
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(f"**{number}. {lesson.title}**  \n{count_of(len(lesson.scenes), 'scene')}", width=205)
            _start(visitor, name)
            button(visitor, "Copy to my lesson", partial(_append, visitor, lesson), key=f"copy {name}", once=True)
            _web_page(visitor, lesson, "it", f"plaviz-{name}.html")
    _web_page(visitor, shipped_lesson("course"), "the whole course", "plaviz-course.html")


def _start(visitor: Visitor, name: str) -> None:
    start = partial(open_scene, visitor, name, 0)
    button(visitor, "Start", start, key=f"start {name}", type="primary", is_step=True, once=True)


def _append(visitor: Visitor, lesson: Lesson) -> None:
    """Add the lesson's scenes after the visitor's own, so that no work is lost."""
    if visitor.teaching.own.scenes:
        visitor.teaching.add(*lesson.scenes)
    else:
        visitor.teaching.use_own(lesson)


def _web_page(visitor: Visitor, lesson: Lesson | None, what: str, file_name: str) -> None:
    """The button that saves a lesson as a web page; without a lesson, the visitor's own."""

    def make(order: DownloadRequest) -> str:
        return lesson_file(lesson or order.own_lesson, order.runner, report, order.scene_tables)

    explanation = "One HTML file with every scene. It needs no server, network or install."
    download(visitor, f"Save {what} as a web page", file_name, make, help=explanation)


def own_lesson(visitor: Visitor) -> None:
    teaching = visitor.teaching
    if teaching.own.scenes:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            rename = partial(_rename, visitor)
            text_box(visitor, "lesson_title", teaching.own.title, rename, label="Lesson's title", is_step=False)
            _start(visitor, OWN)
            download(visitor, "Save (TOML)", "lesson.toml", lambda order: write_lesson(order.own_lesson), is_small=True)
            _web_page(visitor, None, "my lesson", "lesson.html")
    else:
        st.markdown("Set up a screen on any page, then choose **Export**, **Add this screen to my lesson**.")
    for index, (scene_id, scene) in enumerate(teaching.own_scenes.items()):
        _scene(visitor, index, scene_id, scene)
    if teaching.removed:
        label = f"Bring back “{teaching.removed[-1][1].title}”"
        button(visitor, label, partial(_bring_back, visitor), key="bring_back", icon="undo")
    button(visitor, "Add a scene of words alone", partial(teaching.add, Scene("", "", "")), "add_words")
    uploads.file_box(visitor, "Open a lesson file", "lesson", partial(_open, visitor))
    _ask_what_it_is_for(visitor)


def _open(visitor: Visitor, file: UserTable) -> None:
    assert isinstance(file.content, bytes)
    visitor.drafts.opened_lesson, lesson = None, read_lesson(file.content)
    if visitor.teaching.own.scenes:
        visitor.drafts.opened_lesson = lesson
    else:
        visitor.teaching.use_own(lesson)


def _ask_what_it_is_for(visitor: Visitor) -> None:
    def answer(use: Callable[[Lesson], None]) -> None:
        if opened := visitor.drafts.opened_lesson:
            use(opened)
        visitor.drafts.opened_lesson = None

    if not (lesson := visitor.drafts.opened_lesson):
        return
    own = count_of(len(visitor.teaching.own.scenes), "scene")
    st.info(text.literal(f"“{lesson.title}” has {count_of(len(lesson.scenes), 'scene')}, and your lesson has {own}."))
    with st.container(horizontal=True):
        button(visitor, "Replace my lesson", partial(answer, visitor.teaching.use_own), once=True)
        button(visitor, "Add its scenes", partial(answer, partial(_append, visitor)), once=True)
        button(visitor, "Cancel", partial(answer, lambda _: None), "cancel_opening", once=True)


def _rename(visitor: Visitor, title: str) -> None:
    visitor.teaching.use_own(replace(visitor.teaching.own, title=title), visitor.teaching.scene_ids)


def _scene(visitor: Visitor, index: int, scene_id: str, scene: Scene) -> None:
    def box(part: str, value: str, **more: str | int) -> None:
        edit = partial(_edit, visitor, scene_id, part)
        text_box(visitor, f"{part} {scene_id}", value, edit, is_step=False, **more)  # type: ignore[arg-type]

    link = visitor.drafts.refused_links.get(scene_id, scene.link)
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            box("title", scene.title, label=f"Scene {index + 1}")
            box("link", link, label="Link", placeholder="None: the scene has words alone")
        if fault := visitor.drafts.scene_faults.get(scene_id):
            text.warning(fault if link == scene.link else f"{fault} It still has {scene.link or 'words alone'}")
        with st.container(horizontal=True):
            is_last = index == len(visitor.teaching.own.scenes) - 1
            button(visitor, "Show", partial(_show, visitor, scene_id), f"show {scene_id}", is_step=True, once=True)
            button(visitor, "Up", partial(_move, visitor, scene_id, -1), f"up {scene_id}", disabled=not index)
            button(visitor, "Down", partial(_move, visitor, scene_id, 1), f"down {scene_id}", disabled=is_last)
            button(visitor, "Remove", partial(_remove, visitor, scene_id), f"remove {scene_id}", once=True)
        placeholder = "Text, with **bold**, *italics*, lists and $formulas$"
        box("say", scene.say, label="What to say", placeholder=placeholder, lines=2)
        with st.container(horizontal=True):
            box("question", scene.question, label="Question", placeholder="All that stays while you ask", lines=2)
            box("answer", scene.answer, label="Answer", placeholder="Hidden until Reveal", lines=2)
            if scene.link:
                _picture_menu(visitor, scene_id, scene)
        _tables(visitor, scene_id, scene)
        for fault in scene.formula_faults:
            st.warning(text.literal(fault))
        if scene.choices:
            st.caption(
                text.literal(f"Choices: {'; '.join(f'{name} {values}' for name, values in scene.choices.items())}")
            )


def _tables(visitor: Visitor, scene_id: str, scene: Scene) -> None:
    def supply(wanted: SceneTable, file: UserTable) -> None:
        if not wanted.among([file]):
            raise InputError(f"“{file.name}” has other content than the table that this scene was made with.")
        require_room(visitor, file)
        keep_named_tables(visitor, file)

    def use_the_present_ones() -> None:
        if now := (scenes := visitor.teaching.own_scenes).get(scene_id):
            visitor.teaching.use_scenes(scenes | {scene_id: with_tables_in_use(visitor, now)})

    if scene.settings.dataset != "file":
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        names = quoted([table.name for table in scene.tables]) if scene.tables else "whichever table is in use"
        st.caption(text.literal(f"It shows {names}."), width="content")
        present = with_tables_in_use(visitor, scene).tables
        if present and [each.checksum for each in present] != [each.checksum for each in scene.tables]:
            label = f"Make it show {quoted([table.name for table in present])}"
            button(visitor, label, use_the_present_ones, f"table of {scene_id}", type="tertiary")
    for k, wanted in enumerate(scene.tables):
        if not wanted.among(visitor.scene_tables):
            label = text.literal(f"“{wanted.name}” isn't in this tab. Supply it")
            uploads.file_box(visitor, label, f"table {k} of {scene_id}", partial(supply, wanted))


def _picture_menu(visitor: Visitor, scene_id: str, scene: Scene) -> None:
    shown = scene.view.picture
    pictures = list(dict.fromkeys(filter(None, [*PICTURES[scene.page], shown])))
    look = {"label": "Picture", "title_of": partial(title_of, scene.page), "placeholder": "The usual", "width": 200}
    select(
        visitor, f"focus {scene_id}", pictures, shown, partial(_edit, visitor, scene_id, "focus"), is_step=False, **look
    )


def _edit(visitor: Visitor, scene_id: str, part: str, value: str) -> None:
    drafts = visitor.drafts
    try:
        _change(visitor, scene_id, part, value)
    except InputError as error:
        drafts.scene_faults[scene_id] = str(error)
    else:
        if scene_id not in drafts.refused_links:
            drafts.scene_faults.pop(scene_id, None)


def _change(visitor: Visitor, scene_id: str, part: str, value: str) -> None:
    scenes = visitor.teaching.own_scenes
    if scene_id not in scenes:
        return
    if part == "link":
        visitor.drafts.refused_links[scene_id] = value  # it stays in its box, unless it is accepted
    edited = replace(scenes[scene_id], **{part: value})  # type: ignore[arg-type]
    if not edited.link.strip():
        if edited.choices:
            raise InputError("A scene with choices needs its link.")
        edited = replace(edited, link="", focus="")
    if edited.page != scenes[scene_id].page:  # another page has other pictures
        edited = replace(edited, focus="")
    if (
        part == "link"
        and not fault_in(lambda: edited.settings)
        and edited.settings.dataset != scenes[scene_id].settings.dataset
    ):
        edited = with_tables_in_use(visitor, edited)
    if part == "focus":
        edited = replace(edited, link=link_without(edited.link, "view"))
    visitor.teaching.use_scenes(scenes | {scene_id: edited})
    if part == "link":
        del visitor.drafts.refused_links[scene_id]


def _show(visitor: Visitor, scene_id: str) -> None:
    if scene_id in visitor.teaching.scene_ids:
        open_scene(visitor, OWN, visitor.teaching.scene_ids.index(scene_id))


def _move(visitor: Visitor, scene_id: str, by: int) -> None:
    scenes, order = visitor.teaching.own_scenes, list(visitor.teaching.scene_ids)
    if scene_id in order:
        index = order.index(scene_id)
        order.insert(max(0, index + by), order.pop(index))
        visitor.teaching.use_scenes({each: scenes[each] for each in order})


def _remove(visitor: Visitor, scene_id: str) -> None:
    teaching, scenes = visitor.teaching, visitor.teaching.own_scenes
    if scene_id in scenes:
        teaching.removed.append((teaching.scene_ids.index(scene_id), scenes.pop(scene_id)))
        teaching.use_scenes(scenes)


def _bring_back(visitor: Visitor) -> None:
    teaching, scenes = visitor.teaching, list(visitor.teaching.own_scenes.items())
    if teaching.removed:
        index, scene = teaching.removed[-1]
        scenes.insert(index, (new_scene_id(), scene))
        teaching.use_scenes(dict(scenes))
        teaching.removed.pop()
