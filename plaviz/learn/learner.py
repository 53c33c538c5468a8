"""How a learner describes itself. Its widgets, flags, link keys, panel and reference follow from that."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal

from plaviz.learn.arithmetic import Examples, Floats, Tie
from plaviz.learn.task import Note, State, Step, Task

# What a model's pictures can show, besides its boundary and its errors.
Feature = Literal["causes", "swaps", "loss", "margin", "probability"]

EPOCHS = "epochs"  # the pace of the learners that update once an epoch
_COMMON_SETTINGS = ("eta", "epochs", "start", "start_weights", "tie", "max_updates")


@dataclass(frozen=True)
class Option:
    """A setting of one learner's own. The learner finds its value in `task.options`."""

    default: Any
    label: str
    explanation: str
    _: KW_ONLY
    values: Any = None  # their type, if it isn't the default's
    least: float | None = None
    most: float | None = None
    step: float | Literal["factor"] = 1
    titles: Mapping[str, str] = field(default_factory=dict)  # for the choices whose own names don't explain them
    is_prominent: bool = True  # beside the learning rate, and not under "Training options"


@dataclass(frozen=True)
class Loss:
    name: str
    of_margin: Callable[[Floats], Floats]  # an example's loss, from y·s


@dataclass(frozen=True, eq=False, kw_only=True)
class Learner:
    name: str  # in settings and links
    title: str
    phrase: str  # its name inside a sentence
    colour: str
    rule: str  # for the page, in Markdown with formulas
    loss: Loss | None = None
    shows: tuple[Feature, ...] = ()
    tie: Tie | None = None  # if it has a tie rule of its own
    options: Mapping[str, Option] = field(default_factory=dict)
    reads: tuple[str, ...] = ()  # the common settings that act on it

    features_of_its_kind: ClassVar[tuple[Feature, ...]] = ()

    @property
    def settings(self) -> tuple[str, ...]:
        return (*self.reads, *self.options)

    def can_show(self, feature: Feature) -> bool:
        return feature in (*self.shows, *self.features_of_its_kind)

    @property
    def pace(self) -> str | None:
        """What numbers its steps: the updates of the online learner of this name, or the epochs. A solver has none."""
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Online(Learner):
    """It meets the examples one by one, through `visits`, and any of them may cause an update."""

    learn: Callable[[Task], Iterator[Step]]
    learn_jointly: Callable[[Task], Iterator[Step]] | None = None  # many classes; without it, one against the rest
    reads: tuple[str, ...] = (*_COMMON_SETTINGS, "order")

    features_of_its_kind = ("causes",)

    @property
    def pace(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False, kw_only=True)
class Wrapper(Learner):
    """It watches an online learner's run, and makes weights of its own from that one's."""

    learn: Callable[[Task, Iterator[State]], Iterator[Step]]
    wraps: Online
    # If watching is costly: how many updates it can afford, with the reason; and its options, given the run's length.
    limit: Callable[[Task], tuple[int, Note] | None] = lambda _task: None
    settle_options: Callable[[Task, int], Mapping[str, Any]] = lambda task, _updates: task.options

    @property
    def settings(self) -> tuple[str, ...]:
        return (*self.wraps.settings, *self.options)

    @property
    def pace(self) -> str:
        return self.wraps.name


@dataclass(frozen=True, eq=False, kw_only=True)
class Batch(Learner):
    """Gradient descent: once an epoch it adds η · mean(factor · x). Step by step works that with `factor`."""

    learn: Callable[[Task], Iterator[Step]]
    factor: Callable[[Floats, Floats], Floats]  # from y and s
    formula: str  # the factor, with {y} and {s}
    curvature: float  # the most that its loss curves in y·s, which limits the learning rate
    reads: tuple[str, ...] = _COMMON_SETTINGS

    features_of_its_kind = ("loss",)

    @property
    def pace(self) -> str:
        return EPOCHS


@dataclass(frozen=True, eq=False, kw_only=True)
class Solver(Learner):
    """Only its answer is known. If that isn't the optimum that its rule states, it raises NoAnswer instead."""

    solve: Callable[[Task], Floats]
    operations: Callable[[Examples], int] = lambda _examples: 0  # beyond a few passes, for Evaluate's budget


@dataclass(frozen=True, eq=False, kw_only=True)
class Unclocked(Learner):
    """A student's own function. It doesn't say when it updates, so its k-th step is shown with another's k-th."""

    learn: Callable[[Task], Iterator[Step]]
    beside: str | None  # a chosen model's online learner
    reads: tuple[str, ...] = ("epochs", "tie", "max_updates")

    @property
    def pace(self) -> str:
        return self.beside or "a student's updates"
