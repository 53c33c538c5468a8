"""What a visitor has chosen or typed on a page, other than settings."""

from collections import Counter
from dataclasses import dataclass, field

from plaviz.experiment.sources import UserTable
from plaviz.lessons.lesson import Lesson
from plaviz.links import Link
from plaviz.settings import Point, Settings
from plaviz.sheets.sheets import SheetOrder

Rates = list[list[str]]  # for each model, its training error and any test error


@dataclass(frozen=True)
class RefusedText:
    link: Link  # it stands until the next change
    text: str
    reason: str


@dataclass(frozen=True)
class Refusal:
    """Why a choice on the Data page was refused."""

    link: Link  # the one that stayed in force
    column: str | None  # None is all columns
    reason: str


@dataclass(frozen=True)
class ErrorsShown:
    settings: Settings
    rates: Rates
    earlier: Rates


@dataclass
class PointsGrid:
    version: int = 0
    base: tuple[Point, ...] = ()  # the points that the grid lays its edits over
    result: tuple[Point, ...] | None = None  # and what has come of those


@dataclass(frozen=True)
class PointEdit:
    before: tuple[Point, ...]
    after: tuple[Point, ...]


@dataclass
class Drafts:
    # Tables
    pasted: str = ""
    uploads: Counter[str] = field(default_factory=Counter)  # by file box
    asks_for_the_target: bool = False
    files_without_room: dict[str, str] = field(default_factory=dict)  # still in the browser: their ids, by role
    has_stored_files: bool = False  # in the browser, perhaps from a tab that is closed
    pinned_tables: list[str] | None = None  # the ids of the files that the pinned run was made on
    # Compare
    grid: PointsGrid = field(default_factory=PointsGrid)
    point_edits: list[PointEdit] = field(default_factory=list)  # for Undo, the last one last
    typed_row: dict[str, str] = field(default_factory=dict)  # by control
    test_features: UserTable | None = None  # a test file that waits for its classes
    new_rows_sheets: dict[str, str] = field(default_factory=dict)  # by dataset
    # Data
    first_column: str | None = None
    opened_columns: set[str] = field(default_factory=set)
    refusal: Refusal | None = None
    formulas: RefusedText | None = None
    errors: ErrorsShown | None = None
    # Separability and Lessons
    searched: Settings | None = None
    refused_links: dict[str, str] = field(default_factory=dict)  # by scene
    scene_faults: dict[str, str] = field(default_factory=dict)  # by scene: why its last edit was refused
    sheets: SheetOrder = field(default_factory=SheetOrder)
    opened_lesson: Lesson | None = None  # until the visitor says what it is for
