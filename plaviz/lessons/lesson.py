"""The lesson format. docs/lessons.md describes it, and it is a promise: every format must always open.

Format 2 adds a scene's question, answer and focus to format 1. Format 3 adds its tables, a view in its link, and
scenes without a link.
"""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import product
from math import prod
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tomli_w

from plaviz.errors import InputError
from plaviz.lessons.backslashes import with_commands_restored
from plaviz.lessons.scene_table import SceneTable
from plaviz.links import ASKING_KEY, from_text, link_parameters, read_link, read_view
from plaviz.screens.pictures import PICTURES, require_picture
from plaviz.screens.prose import formula_faults
from plaviz.settings import Settings
from plaviz.view import View
from plaviz.words import quoted

LESSON_FORMAT = 3
MAX_RUNS = 500
MAX_FILE_BYTES = 2**20
PAGES = tuple(PICTURES)
COURSE = (
    "perceptron", "proof", "pocket", "preprocessing", "losses", "curves", "regularisation", "kernels", "probabilities",
    "generative",
)  # fmt: skip
_TABLES = ("table", "test_table")
_WORDS = ("say", "question", "answer")


@dataclass(frozen=True)
class Scene:
    title: str
    say: str
    link: str  # empty, if the scene has words alone
    choices: dict[str, list[Any]] = field(default_factory=dict)  # by setting, the values to offer
    question: str = ""
    answer: str = ""
    focus: str = ""  # which of its page's pictures it is about
    table: SceneTable | None = None  # without one, a scene with dataset=file takes whichever table is there
    test_table: SceneTable | None = None

    @property
    def tables(self) -> list[SceneTable]:
        return [table for table in (self.table, self.test_table) if table]

    @property
    def page(self) -> str:
        try:
            parts = urlsplit(self.link)
        except ValueError as error:
            raise InputError(f"The link isn't an address: {error}.") from None
        last = parts.path.rstrip("/").rpartition("/")[2]
        if last and last not in PAGES and not parts.netloc:  # a server's address may have a path of its own
            raise InputError(f"The link's page “{last[:60]}” is none of {quoted(PAGES)}.")
        return last if last in PAGES else "compare"

    @property
    def query(self) -> dict[str, str]:
        query = link_parameters(self.link)
        # Among choices of the learning rate, an unset one stands as the 1 that it means.
        return query | {"eta": "1"} if "eta" in self.choices and read_link(query).settings.eta is None else query

    @property
    def asks(self) -> bool:
        """Whether it opens with its outcome hidden, even if the other scenes don't."""
        return self.query.get(ASKING_KEY, "").lower() == "true"

    @cached_property
    def view(self) -> View:
        """The link's. Its picture is the focus, unless the link names one."""
        view, complaints = read_view(self.query)
        if complaints:
            raise InputError(f"In the link: {' '.join(complaints)}")
        require_picture(self.page, self.focus)
        require_picture(self.page, view.picture)
        return replace(view, picture=view.picture or self.focus)

    @cached_property
    def settings(self) -> Settings:
        link = read_link(self.query)
        if link.complaints:
            raise InputError(f"In the link: {' '.join(link.complaints)}")
        return link.settings

    @property
    def formula_faults(self) -> list[str]:
        return [fault for part in _WORDS for fault in formula_faults(getattr(self, part))]

    def options(self) -> dict[str, list[Any]]:
        """The choices as Settings holds them. The link's own value is always among them, so that it opens as linked."""
        settings, found = self.settings, {}
        for key, values in self.choices.items():
            name = key.replace("-", "_")
            if name not in Settings.model_fields:
                raise InputError(f"There is no setting “{key[:60]}” to offer choices for.")
            if name in found:
                raise InputError(f"The choices name “{key}” twice.")
            given = [from_text(name, value) if isinstance(value, str) else value for value in values]
            held = list(dict.fromkeys(getattr(settings.change(**{name: value}), name) for value in given))
            found[name] = held if getattr(settings, name) in held else [getattr(settings, name), *held]
        return found

    def variants(self) -> list[Settings]:
        """Every combination of the options; the last setting changes fastest."""
        return self._variants

    @cached_property
    def _variants(self) -> list[Settings]:
        options = self.options()
        return [self.variant(dict(zip(options, values, strict=True))) for values in product(*options.values())]

    def variant(self, chosen: dict[str, Any]) -> Settings:
        is_as_linked = all(getattr(self.settings, name) == value for name, value in chosen.items())
        return self.settings if is_as_linked else self.settings.change(**chosen)


@dataclass(frozen=True)
class Lesson:
    title: str
    scenes: tuple[Scene, ...] = ()

    def with_scenes(self, scenes: list[Scene]) -> "Lesson":
        """This lesson with other scenes, which are checked as a file's are."""
        _require_few_runs(sum(prod(map(len, scene.choices.values())) for scene in scenes))
        runs = 0
        for number, scene in enumerate(scenes, start=1):
            try:
                _ = scene.page, scene.view
                runs += prod(map(len, scene.options().values()))
            except InputError as error:
                raise InputError(f"{scene_name(number, scene.title)}: {error}") from None
        _require_few_runs(runs)
        return replace(self, scenes=tuple(scenes))


def scene_name(number: int, title: object) -> str:
    return f"Scene {number}" + (f", “{title[:60]}”" if isinstance(title, str) and title else "")


def _require_few_runs(runs: int) -> None:
    if runs > MAX_RUNS:
        count = f"{runs:,}" if runs <= 10**9 else "over a billion"
        raise InputError(f"The lesson has {count} runs, past the limit of {MAX_RUNS}. Offer fewer choices.")


def read_lesson(content: bytes) -> Lesson:
    if len(content) > MAX_FILE_BYTES:
        raise InputError("A lesson file can't be larger than 1 MB. Is this the right file?")
    try:
        stored = tomllib.loads(text := content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("The lesson isn't UTF-8 text, as TOML has to be. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:  # a number with thousands of digits is a plain ValueError
        is_backslash = any(cause in str(error) for cause in ("'\\'", "hex value"))
        hint = " Put text that has a formula's backslashes in 'single quotes'." if is_backslash else ""
        raise InputError(f"The lesson isn't valid TOML: {error}.{hint}") from None
    if "plaviz_lesson" not in stored:
        raise InputError("This isn't a plaviz lesson: its first line must be plaviz_lesson = 3.")
    version = stored["plaviz_lesson"]
    if type(version) is not int or not 1 <= version < 10**6:
        raise InputError("“plaviz_lesson” must be the format's number, without quotes: plaviz_lesson = 3.")
    if version > LESSON_FORMAT:
        raise InputError(
            f"The lesson has format {version}, and this plaviz reads up to format {LESSON_FORMAT}. "
            "Open it with a newer plaviz."
        )
    _require_keys("The lesson", stored, {"plaviz_lesson": int, "title": str, "scene": list})
    if not stored.get("scene"):
        raise InputError("The lesson has no scene. Begin each with a line [[scene]].")
    scenes = [_read_scene(number, each, text) for number, each in enumerate(stored["scene"], start=1)]
    return Lesson(stored.get("title", "A lesson")).with_scenes(scenes)


def _read_scene(number: int, stored: Any, file: str) -> Scene:
    if not isinstance(stored, dict):
        raise InputError(f"Scene {number} must begin with a line [[scene]].")
    name = scene_name(number, stored.get("title"))
    _require_keys(
        name,
        stored,
        dict.fromkeys(("title", *_WORDS, "link", "focus"), str) | dict.fromkeys(("choices", *_TABLES), dict),
    )
    has_words_alone = stored.keys() <= {"title", *_WORDS} and ("say" in stored or "question" in stored)
    if "link" not in stored and not has_words_alone:
        raise InputError(f'{name} has no link. Add one, such as link = "/?preset=xor", or give it only words to “say”.')
    for key, values in stored.get("choices", {}).items():
        if not (isinstance(values, list) and values):
            raise InputError(f"{name}: the choices for “{key[:60]}” must be a list, such as [1, 2].")
    words: dict[str, Any] = {key: with_commands_restored(stored.get(key, ""), file) for key in _WORDS}
    tables: dict[str, Any] = {key: _read_table(f"{name}'s {key}", stored[key]) for key in _TABLES if key in stored}
    return Scene(
        stored.get("title", ""),
        link="" if has_words_alone else stored["link"] or "/",
        choices=stored.get("choices", {}),
        focus=stored.get("focus", ""),
        **words,
        **tables,
    )


def _read_table(name: str, stored: dict[str, Any]) -> SceneTable:
    _require_keys(name, stored, {"name": str, "checksum": str})
    if "name" not in stored:
        raise InputError(f'{name} has no name. Write it as {{ name = "grades.csv" }}.')
    return SceneTable(**stored)


def _require_keys(name: str, stored: dict[str, Any], kinds: dict[str, type]) -> None:
    written: dict[type, str] = {
        str: "text in quotes",
        list: "tables, each under [[scene]]",
        dict: 'a table, as in choices = { degree = [1, 2] } or table = { name = "grades.csv" }',
    }
    for key, value in stored.items():
        if key not in kinds:
            raise InputError(f"{name} has an unknown key “{key[:60]}”. It takes {quoted(list(kinds))}.")
        if not isinstance(value, kinds[key]):
            raise InputError(f"{name}: “{key}” must be {written[kinds[key]]}.")


def write_lesson(lesson: Lesson) -> str:
    """The lesson as TOML. Each scene is written by itself, since tomli-w would put short ones on one line."""
    parts = [tomli_w.dumps({"plaviz_lesson": LESSON_FORMAT, "title": lesson.title})]
    for scene in lesson.scenes:
        texts = {
            key: text
            for key in ("title", *_WORDS, "link", "focus")
            if (text := getattr(scene, key)) or (key == "say" and not scene.link)
        }
        # A string of several lines would lose its carriage returns.
        words = tomli_w.dumps(texts, multiline_strings="\r" not in "".join(texts.values()))
        choices = f"[scene.choices]\n{tomli_w.dumps(scene.choices)}" if scene.choices else ""
        tables = [f"[scene.{key}]\n{tomli_w.dumps(vars(each))}" for key in _TABLES if (each := getattr(scene, key))]
        parts.append(f"[[scene]]\n{words}{choices}{''.join(tables)}")
    return "\n".join(parts)


@cache
def shipped_lesson(name: str) -> Lesson:
    """One of COURSE, or "course" for all of them in a row."""
    if name != "course":
        return read_lesson((Path(__file__).parent / "course" / f"{name}.toml").read_bytes())
    scenes = [
        replace(scene, title=f"{number}.{k} {scene.title}")
        for number, lesson in enumerate(map(shipped_lesson, COURSE), start=1)
        for k, scene in enumerate(lesson.scenes, start=1)
    ]
    return Lesson("Linear classifiers: the course", tuple(scenes))
