"""How a learner describes itself. Its widgets, flags, link keys, panel and reference follow from that."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal

from plaviz.learn.arithmetic import Examples, Floats, Tie
from plaviz.learn.expansion import Expansion
from plaviz.learn.task import State, Step, Task

# What a model's pictures can show, besides its boundary and its errors.
Feature = Literal["causes", "swaps", "loss", "margin", "probability"]

Slider = tuple[float, float, float | Literal["factor"]]  # its ends and its step; by "factor" it is logarithmic

EPOCHS = "epochs"  # the step axis of the learners that update after each batch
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
    slider: Slider | None = None
    titles: Mapping[str, str] = field(default_factory=dict)  # for the choices whose own names don't explain them
    is_prominent: bool = True  # beside the learning rate, and not under "Training options"
    symbol: str = ""  # its name in a formula
    unset: Any = None  # what this learner takes when it is None
    infinity: str = ""  # if it may be infinite, what that is called
    # These two are given the learner's options.
    acts: Callable[[Mapping[str, Any]], bool] = lambda _options: True
    remark: Callable[[Mapping[str, Any]], str] = lambda _options: ""  # for the model's title


@dataclass(frozen=True)
class Loss:
    name: str
    of_margin: Callable[[Floats], Floats]  # an example's loss, from y·s
    of_all_scores: Callable[[Examples, Floats], Floats] | None = None  # with many classes; else each against the rest
    own_title: str = ""

    @property
    def title(self) -> str:
        return self.own_title or f"{self.name} loss"

    def mean(self, examples: Examples, scores: Floats) -> Floats:
        """`scores` has a line for each row of weights, and there may be a stack of them."""
        if self.of_all_scores and examples.classes > 2:
            return (examples.costs * self.of_all_scores(examples, scores)).mean(axis=-1)
        return (examples.costs * self.of_margin(examples.targets.T * scores)).mean(axis=(-2, -1))


def titled(title: str, remarks: list[str]) -> str:
    return f"{title} ({', '.join(remarks)})" if remarks else title


@dataclass(frozen=True, eq=False, kw_only=True)
class Learner:
    name: str  # in settings and links
    title: str
    phrase: str  # its name inside a sentence
    colour: str
    rule: str  # for the page, in Markdown with formulas
    summary: str = ""  # after its title in the list of models
    own_family: str = ""  # its heading in that list, if it isn't that of its kind
    loss: Loss | None = None
    shows: tuple[Feature, ...] = ()
    tie: Tie | None = None  # if it has a tie rule of its own
    options: Mapping[str, Option] = field(default_factory=dict)
    reads: tuple[str, ...] = ()  # the common settings that act on it
    own_start: Callable[[int], Floats] | None = None  # given the number of weights; it overrules `start`
    eta_only_scales: bool = False  # whether η scales the weights and changes no update. Each run confirms it
    has_kernel: bool = False  # then its weights are the bias, and one for each training example

    features_of_its_kind: ClassVar[tuple[Feature, ...]] = ()
    family_of_its_kind: ClassVar[str] = "Learning from mistakes"

    @property
    def family(self) -> str:
        return self.own_family or ("With a kernel" if self.has_kernel else self.family_of_its_kind)

    @property
    def settings(self) -> tuple[str, ...]:
        unread = ("start", "start_weights") if self.own_start else ()
        return (*(name for name in self.reads if name not in unread), *self.options)

    def own_options(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """This learner's options, picked from the `values` of all settings."""
        return {name: option.unset if values[name] is None else values[name] for name, option in self.options.items()}

    def settings_that_act(self, values: Mapping[str, Any]) -> set[str]:
        options = self.own_options(values)
        return {name for name in self.settings if name not in options or self.options[name].acts(options)}

    def remarks(self, values: Mapping[str, Any]) -> list[str]:
        """What its title must say of its settings, such as "λ = 1"."""
        options = self.own_options(values)
        return [remark for option in self.options.values() if (remark := option.remark(options))]

    def title_with(self, values: Mapping[str, Any]) -> str:
        return titled(self.title, self.remarks(values))

    @property
    def has_support_vectors(self) -> bool:
        return self.has_kernel or self.can_show("margin")

    def can_show(self, feature: Feature) -> bool:
        return feature in (*self.shows, *self.features_of_its_kind)

    @property
    def step_axis(self) -> str | None:
        """What numbers its steps: the updates of the online learner of this name, or the epochs. A solver has none."""
        return None

    @property
    def has_a_joint_rule(self) -> bool:
        """Whether it learns many classes together. If not, it learns each against the rest."""
        return False


@dataclass(frozen=True, eq=False, kw_only=True)
class Online(Learner):
    """It meets the examples one by one, through `visits`, and any of them may cause an update."""

    learn: Callable[[Task], Iterator[Step]]
    learn_jointly: Callable[[Task], Iterator[Step]] | None = None  # many classes; without it, one against the rest
    reads: tuple[str, ...] = (*_COMMON_SETTINGS, "order")

    features_of_its_kind = ("causes",)

    @property
    def step_axis(self) -> str:
        return self.name

    @property
    def has_a_joint_rule(self) -> bool:
        return self.learn_jointly is not None


@dataclass(frozen=True, eq=False, kw_only=True)
class Wrapper(Learner):
    """It watches an online learner's run, and makes weights of its own from that one's."""

    learn: Callable[[Task, Iterator[State]], Iterator[Step]]
    wraps: Online
    # Its options, given the number of updates that it will watch.
    resolve_options: Callable[[Task, int], Mapping[str, Any]] = lambda task, _updates: task.options

    @property
    def settings(self) -> tuple[str, ...]:
        return (*self.wraps.settings, *self.options)

    @property
    def step_axis(self) -> str:
        return self.wraps.name

    @property
    def has_a_joint_rule(self) -> bool:
        return self.wraps.has_a_joint_rule


@dataclass(frozen=True, eq=False, kw_only=True)
class Batch(Learner):
    """Gradient descent: for each batch it adds η · mean(factor · x). Its steps carry those factors."""

    learn: Callable[[Task], Iterator[Step]]
    factor: Callable[[Floats, Floats], Floats]  # from y and s, by its rule
    formula: str  # the factor, with {y} and {s}
    curvature: float  # the most that its loss curves in y·s, which limits the learning rate
    reads: tuple[str, ...] = (*_COMMON_SETTINGS, "order")

    features_of_its_kind = ("loss",)
    family_of_its_kind = "Gradient descent"

    def settings_that_act(self, values: Mapping[str, Any]) -> set[str]:
        acting = super().settings_that_act(values)
        return acting if values["batch_size"] else acting - {"order"}

    @property
    def step_axis(self) -> str:
        return EPOCHS


@dataclass(frozen=True, eq=False, kw_only=True)
class Solver(Learner):
    """It gives its last weights and no steps. If they aren't the optimum of its rule, it raises NoAnswer."""

    solve: Callable[[Task], Floats]
    solve_jointly: Callable[[Task], Floats] | None = None  # many classes; without it, one against the rest
    solve_each_class: Callable[[Task], Floats] | None = None  # if it goes one against the rest in a way of its own
    picks_among_equal_fits: bool = False  # whether its weights aren't unique on dependent features, as with λ = 0

    family_of_its_kind = "Solved for the optimum"

    @property
    def has_a_joint_rule(self) -> bool:
        return self.solve_jointly is not None


@dataclass(frozen=True, eq=False, kw_only=True)
class Generative(Solver):
    """It describes each class, and its scores follow by Bayes' rule."""

    covariances: Callable[[Examples], Floats | None]  # each class's, for the ellipses, if it is a Gaussian
    expand: Callable[[Examples], Expansion | None] = lambda _examples: None  # what its weights multiply, if not just X
    tie: Tie | None = "negative"

    features_of_its_kind = ("probability",)
    family_of_its_kind = "Generative"


@dataclass(frozen=True, eq=False, kw_only=True)
class UserLearner(Learner):
    """A student's own function. It doesn't say when it updates, so its k-th step is shown with another's k-th."""

    learn: Callable[[Task], Iterator[Step]]
    beside: str | None  # a chosen model's online learner
    reads: tuple[str, ...] = ("epochs", "tie", "max_updates")

    @property
    def step_axis(self) -> str:
        return self.beside or "a student's updates"
