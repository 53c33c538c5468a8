"""The lesson that is being taught, and the visitor's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from uuid import uuid4

from plaviz.lessons.lesson import COURSE, Lesson, Scene, shipped_lesson, write_lesson

OWN = "own"
_shipped = cache(shipped_lesson)


def new_scene_id() -> str:
    return uuid4().hex[:8]


@dataclass
class Teaching:
    own: Lesson = field(default_factory=lambda: Lesson("My lesson"))
    own_text: str | None = None  # for the browser to keep, unless it came from there
    scene_ids: list[str] = field(default_factory=list)  # a click names its scene, wherever that has moved since
    removed: list[tuple[int, Scene]] = field(default_factory=list)
    name: str | None = None  # OWN, or one of the course
    scene: int = 0

    @property
    def taught(self) -> Lesson | None:
        return self.own if self.name == OWN else _shipped(self.name) if self.name else None

    @property
    def current(self) -> Scene | None:
        return self.taught.scenes[self.scene] if self.taught else None

    @property
    def own_scenes(self) -> dict[str, Scene]:
        return dict(zip(self.scene_ids, self.own.scenes, strict=True))

    def go_to(self, name: str | None, scene: int) -> None:
        self.name = name if name in COURSE or (name == OWN and self.own.scenes) else None
        self.scene = min(max(scene, 0), len(self.taught.scenes) - 1) if self.taught else 0

    def use_own(self, lesson: Lesson, scene_ids: list[str] | None = None) -> None:
        self.own, self.own_text = lesson, write_lesson(lesson) if lesson.scenes else ""
        self.scene_ids = scene_ids or [new_scene_id() for _ in lesson.scenes]
        self.go_to(self.name, self.scene)

    def use_scenes(self, scenes: Mapping[str, Scene]) -> None:
        self.use_own(self.own.with_scenes(list(scenes.values())), list(scenes))

    def add(self, *scenes: Scene) -> None:
        self.use_scenes(self.own_scenes | {new_scene_id(): scene for scene in scenes})
