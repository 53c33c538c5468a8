"""All that a user can choose, with the learners' own options. Widgets, links, flags and the reference follow."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, cast, get_args

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
    field_serializer,
    field_validator,
    model_validator,
)

from plaviz.data.datasets import DATASETS, DatasetName
from plaviz.data.feature_map import Terms
from plaviz.data.formulas import FUNCTIONS, MAX_FORMULAS, split_formulas
from plaviz.data.groups import NONE
from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.data.plan import CategoryFill, ColumnChoice, Encode, Fill, Scale
from plaviz.data.reader import MISSING_MARKERS, DecimalMark, Header, Separator
from plaviz.errors import InputError
from plaviz.learn.arithmetic import Tie
from plaviz.learn.learner import Option, Slider
from plaviz.learn.models import BASELINES, FIRST_MODELS, MODELS, OPTIONS, WORKABLE_MODELS, require_free_names
from plaviz.learn.task import Order, Start
from plaviz.words import exact

MAX_POINTS = 300
OF_A_GENERATOR = ("size", "gap", "dimensions")
MAX_MODELS = 4
MAX_VALUES = 50
NUMBER_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.least is not None)
OF_THE_DATA = ("share", *OF_A_GENERATOR)  # these are varied to see what happens, and the others to choose a value
_CHOSEN = ("nothing", "eta", "epochs", "max_updates", "degree", *NUMBER_OPTIONS, "scale", "check")
_VARIED_TITLES = {
    "eta": "Learning rate η",
    "share": "Training share",
    "scale": "Scaling",
    "check": "The pocket's check",
    "size": "Number of examples",
    "max_updates": "Maximum updates",
    **{name: OPTIONS[name].label for name in NUMBER_OPTIONS},
}
PointClass = Literal["A", "B", "C", "D"]

_Value = Annotated[float, Field(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
_VariedValue = Annotated[float, Field(allow_inf_nan=True, ge=-MAX_MAGNITUDE)]
if TYPE_CHECKING:
    _Varied = str
    _Chosen = str
else:
    _Varied, _Chosen = Literal[*_CHOSEN, *OF_THE_DATA], Literal[_CHOSEN]
Point = tuple[_Value, _Value, PointClass]
_STARTER_POINTS = (
    (-3, 1, "A"), (3, 4, "B"), (-1, -3, "A"), (4, 0, "B"), (1, 0, "A"), (2, 2, "B"),
    (2, -2, "A"), (4, 2.5, "B"), (-2, 3, "A"), (0.5, 4, "B"), (-2, -1, "A"), (4.5, -2, "B"),
)  # fmt: skip


_FORMS = {
    "start_weights": "a list of numbers, such as 0, 1.5, -2",
    "values": "a list of numbers, such as 0.1, 1, 10",
    "second_values": "a list of numbers, such as 0.1, 1, 10",
    "points": "a list of points, each as x1, x2 and class A, B, C or D, such as 0 1 A, 2 3.5 B",
    "recipe": 'a list of choices by column, such as [{"column": "age", "scale": "none"}]',
}
_IMPUTATIONS = {"drop": "Drop the rows", "most-frequent": "Most frequent"}


def _setting(
    group: str,
    default: Any,
    label: str,
    explanation: str,
    step: float | str = 1,
    titles: Any = None,
    slider: Slider | None = None,
    **limits: Any,
) -> Any:
    """`step` is that of its buttons, or "factor". `titles` names the options whose own names don't explain them."""
    extra: dict[str, Any] = {"group": group, "step": step, "titles": titles or {}, "slider": slider}
    return Field(default, title=label, description=explanation, json_schema_extra=extra, **limits)


class RefusedValue(InputError):
    """A setting can't have this value. The message names the setting as a link does; a control has only `reason`."""

    reason = ""

    @classmethod
    def because(cls, reason: str, message: str = "") -> Self:
        refusal = cls(message or reason)
        refusal.reason = reason
        return refusal


class _Common(BaseModel):
    """The settings that aren't one learner's own."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, validate_default=True
    )

    # fmt: off
    dataset: DatasetName = _setting("data", "iris", "Dataset",
        "The table to learn from.", titles={name: dataset.title for name, dataset in DATASETS.items()})
    size: int = _setting("data", 100, "Examples",
        "How many examples to generate.", step=10, slider=(10, 10_000, "factor"), ge=4, le=100_000)
    noise: float = _setting("data", 0.7, "Noise",
        "How widely the generated examples scatter.", step=0.1, slider=(0, 3, 0.05), ge=0, le=10)
    gap: float = _setting("data", 0.5, "Gap",
        "The empty band between the generated classes; below 0 they overlap.",
        step=0.1, slider=(-5, 5, 0.25), ge=-10, le=10)
    flip: float = _setting("data", 0.1, "Flipped share",
        "The share of generated examples that get the wrong label.", step=0.05, slider=(0, 0.5, 0.01), ge=0, le=0.5)
    dimensions: int = _setting("data", 2, "Dimensions",
        "How many features the generated examples have.", slider=(2, 20, 1), ge=2, le=100)
    radius: float = _setting("data", 3.0, "Radius",
        "The middle radius of the two half rings.", step=0.5, slider=(0.5, 15, 0.5), ge=0.1, le=100)
    extent: float = _setting("data", 3.0, "Extent",
        "The random target line's examples lie between minus and plus this.",
        step=0.5, slider=(0.5, 10, 0.5), ge=0.1, le=1_000)
    unequal: float = _setting("data", 0.0, "Unequal shapes",
        "At 0 the Gaussian classes have one covariance; towards 1, that of B turns and widens.",
        step=0.1, slider=(0, 1, 0.05), ge=0, le=1)
    points: tuple[Point, ...] = _setting("data", _STARTER_POINTS, "Points",
        "Your own points, each as x1, x2 and class A, B, C or D. As text: “0 1 A, 2 3.5 B”.", max_length=MAX_POINTS)

    separator: Separator = _setting("reading", "auto", "Separator",
        "What stands between the cells of your file.")
    header: Header = _setting("reading", "auto", "Header",
        "Whether the table's first line holds the column names.")
    decimal: DecimalMark = _setting("reading", "auto", "Decimal mark",
        "Whether one and a half is written 1.5 or 1,5.")
    missing: tuple[str, ...] = _setting("reading", MISSING_MARKERS, "Missing markers",
        "The texts that mean a missing cell; an empty cell always does.")
    skip_lines: int | None = _setting("reading", None, "Lines to skip",
        "How many lines stand above the table; unset, plaviz decides.", ge=0, le=1_000_000)
    sheet: str | None = _setting("reading", None, "Sheet",
        "The sheet or part with the features, as “X”; with that of the classes, as “X with y”; or “X alone”. Unset, "
        "the likeliest for training.")
    encoding: str | None = _setting("reading", None, "Text encoding",
        "The file's encoding, such as cp1252; unset, plaviz decides.")

    target: str | None = _setting("problem", None, "Target",
        "The column that holds the classes; unset, the last one, or the likeliest if that can't work.")
    threshold: float | None = _setting("problem", None, "Threshold",
        "Cuts a numeric target in two: up to this value, and above it.")
    merge_labels: bool = _setting("problem", False, "Merge similar labels",
        "Also treats categories, and labels of one letter, as one if they differ only in case, spaces or a final dot.")
    keep_spellings: bool = _setting("problem", False, "Keep spellings apart",
        "Labels such as “ash”, “ASH” and “ash.” are one class, unless this is on.")
    positive: str | None = _setting("problem", None, "Class +1",
        "The positive class; unset, the later label in sorted order.")
    negative: str | None = _setting("problem", None, "Class −1",
        "The negative class; unset, all the rest.")
    multiclass: Literal["off", "joint", "one-vs-rest"] = _setting("problem", "off", "Classes",
        "Two classes; or all, with weights that are trained together or each against the rest.",
        titles={"off": "Two classes", "joint": "All classes, trained jointly",
                "one-vs-rest": "All classes, one against the rest"})
    features: tuple[str, ...] | None = _setting("problem", None, "Features",
        "The columns to learn from; unset, all but row numbers, ids, dates, and free text beside other columns.")
    formulas: tuple[str, ...] = _setting("problem", (), "Formulas",
        "Further number columns, such as abs(x1 - x2), from the columns in their own units. They take + - * / ^ and "
        f"{', '.join(FUNCTIONS)}. Put a name with spaces in backticks.", max_length=MAX_FORMULAS)
    groups: str | None = _setting("problem", None, "Groups",
        "A column whose equal values stay on one side of every split and fold; or “copies”, for rows that repeat; or "
        "“none”. Unset, plaviz looks for repeated ids and rows in a table of your own.")
    needs_test_file: bool = _setting("problem", False, "Needs a test file",
        "Whether the run was made with a test file; if so, a note says when there is none.")
    test_sheet: str | None = _setting("problem", None, "Test file's sheet",
        "The test workbook's sheet to read; unset, the first that fits the table and isn't the table itself.")

    test_size: float = _setting("split", 0.25, "Test share",
        "The share of examples kept out of training, to test on, or from 1 up their count; 0 trains on all.",
        step=0.05, slider=(0, 0.95, 0.05), ge=0, le=1_000_000)
    stratify: bool = _setting("split", True, "Stratified",
        "Gives the training and the test examples the same mix of classes.")
    shuffle_rows: bool = _setting("split", True, "Shuffle before splitting",
        "Off, the test examples are the last ones, and folds are consecutive blocks, as for a time series.")
    seed: int = _setting("split", 0, "Seed",
        "Decides all that is random: generated examples, the split, the start and the order.", ge=0, le=2**32 - 1)

    fill: Fill = _setting("preprocessing", "mean", "Missing numbers",
        "The imputation of a missing cell in a number column.", titles=_IMPUTATIONS)
    fill_categories: CategoryFill = _setting("preprocessing", "most-frequent", "Missing categories",
        "The imputation of a missing cell in a category column.", titles=_IMPUTATIONS)
    encode: Encode = _setting("preprocessing", "one-hot", "Encoding",
        "One-hot makes a 0/1 feature of each category, and dummy of each but the first; ordinal numbers them 0, 1, "
        "2, …; words makes a feature of each word.")
    max_words: int = _setting("preprocessing", 1_000, "Words",
        "How many of the training examples' commonest words become features.", step="factor", ge=1, le=50_000)
    scale: Scale = _setting("preprocessing", "standard", "Scaling",
        "Min-max maps a column to a range; standardising gives it mean 0 and standard deviation 1.",
        titles={"minmax": "Min-max", "standard": "Standardise"})
    low: _Value = _setting("preprocessing", 0.0, "Min-max from",
        "What min-max scaling makes of a column's smallest training value.", step=0.1)
    high: _Value = _setting("preprocessing", 1.0, "Min-max to",
        "What min-max scaling makes of a column's largest training value.", step=0.1)
    recipe: tuple[ColumnChoice, ...] = _setting("preprocessing", (), "Choices by column",
        "The preprocessing of single columns, which overrules that for all, and their own missing markers.")

    degree: int = _setting("map", 1, "Degree",
        "Adds products of the number features up to this degree, so that the boundary can curve.",
        slider=(1, 10, 1), ge=1, le=10)
    terms: Terms = _setting("map", "all", "Terms",
        "All products; only powers, such as x₁²; or only products of different features, such as x₁·x₂.")

    models: tuple[str, ...] = _setting("training", FIRST_MODELS, "Models",
        f"One to four of {', '.join(MODELS)}.", titles={name: model.title for name, model in MODELS.items()})
    eta: float | None = _setting("training", None, "Learning rate η",
        "How far one update moves the weights. Unset, it is 1, or less where gradient descent needs that.",
        step="factor", slider=(1e-4, 10, "factor"), ge=1e-9, le=1e9)
    epochs: int = _setting("training", 100, "Epochs",
        "The most passes over the training examples; 0 scores the start weights.",
        slider=(1, 10_000, "factor"), ge=0, le=1_000_000)
    order: Order = _setting("training", "cyclic", "Order of examples",
        "As they come, shuffled in each epoch, picked at random, or picked among the misclassified.",
        titles={"cyclic": "As they come", "shuffle": "Shuffled each epoch", "random-mistake": "A random mistake"})
    start: Start = _setting("training", "zeros", "Start",
        "The first weights: all 0, drawn between −0.5 and 0.5, or the least-squares fit.",
        titles={"least-squares": "Least squares"})
    start_weights: tuple[_Value, ...] | None = _setting("training", None, "Start weights",
        "Your own first weights: the bias, then one for each feature; with many classes, class by class.")
    tie: Tie = _setting("training", "positive", "A score of 0 is",
        "What an example exactly on the boundary counts as; textbooks differ.", titles={"mistake": "Always a mistake"})
    fit_intercept: bool = _setting("training", True, "Learn a bias",
        "Without a bias, the boundary passes through the features' origin.")
    max_updates: int | None = _setting("training", None, "Maximum updates",
        "Stops training after this many updates; unset, there is no cap.", ge=1, le=10**12)

    folds: int = _setting("evaluation", 5, "Folds",
        "The parts for cross-validation; 0 keeps the single split instead.", ge=0, le=100)
    repeats: int = _setting("evaluation", 1, "Repeats",
        "How often to do it all, each time with the next seed.", ge=1, le=2_000)
    baselines: tuple[str, ...] = _setting("evaluation", BASELINES, "Baselines",
        "The models that are evaluated after the chosen ones, for comparison.")
    redraw: bool = _setting("evaluation", True, "New examples each repeat",
        "Whether each repeat generates its own examples; if not, only the split, the start and the order vary.")
    vary: _Varied = _setting("evaluation", "nothing", "Vary",
        "The setting to plot the errors against. Two, as in “svm_c,gamma”, make a grid.", titles=_VARIED_TITLES)
    values: tuple[_VariedValue, ...] | None = _setting("evaluation", None, "Values",
        "The numbers to try for the setting that varies; unset, its usual ones. For a grid, a list for each, as in "
        "“[[1, 10], [0.1, 1]]”.", max_length=MAX_VALUES)
    second_vary: _Chosen = _setting("evaluation", "nothing", "And",
        "The second setting of a grid, in which every pair of values is tried.", titles=_VARIED_TITLES)
    second_values: tuple[_VariedValue, ...] | None = _setting("evaluation", None, "Its values",
        "The numbers to try for that second setting; unset, its usual ones.", max_length=MAX_VALUES)
    validation: float | None = _setting("evaluation", None, "Validation examples",
        "To choose a setting, validate on the last so many training examples, or that share; unset, on folds of them.",
        ge=0, le=1_000_000)
    worked_model: str | None = _setting("steps", None, "Worked model",
        f"The model that Step by step works through, one of {', '.join(WORKABLE_MODELS)}. "
        "Unset, it is the first of the chosen models that can be.")
    # fmt: on


def _field_of(option: Option) -> tuple[Any, Any]:
    look = option.label, option.explanation, option.step, dict(option.titles), option.slider
    if option.infinity:
        field = _setting("training", option.default, *look, ge=option.least, allow_inf_nan=True)
        return Annotated[float, AfterValidator(partial(_refuse_past, option.most))], field
    field = _setting("training", option.default, *look, ge=option.least, le=option.most)
    return option.values or type(option.default), field


def _refuse_past(most: float | None, value: float) -> float:
    if most is not None and most < value < np.inf:
        raise ValueError(f"it must be at most {most:,.0f}, or inf")
    return value


require_free_names(_Common.model_fields)
if TYPE_CHECKING:
    _WithOptions = _Common
else:
    _WithOptions = create_model("Fields", __base__=_Common, **{name: _field_of(each) for name, each in OPTIONS.items()})


class Settings(_WithOptions):
    """One run, completely described: the same Settings give the same Result on every machine.

    >>> Settings(dataset="xor", eta=0.5).test_size  # a dataset brings the defaults that suit it
    0.0
    """

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**with_grid_apart(values))
        except ValidationError as error:
            raise _refusal(error) from None

    @model_validator(mode="before")
    @classmethod
    def _add_dataset_defaults(cls, values: Any) -> Any:
        dataset = DATASETS.get(str(values.get("dataset", "iris")))
        if dataset is None:
            return values
        if values.get("target") == dataset.target:
            values = values | {"target": None}
        chose_classes = values.get("target") or values.get("negative")
        defaults = {name: value for name, value in dataset.defaults.items() if name != "positive"}
        return (defaults if chose_classes else dataset.defaults) | values

    @field_validator("positive", "negative", mode="before")
    @classmethod
    def _write_label(cls, label: Any) -> Any:
        return str(label) if isinstance(label, bool | np.generic) else label

    @field_validator(
        "target",
        "positive",
        "negative",
        "groups",
        "sheet",
        "test_sheet",
        "encoding",
        "start_weights",
        "values",
        "second_values",
    )
    @classmethod
    def _empty_is_unset(cls, value: Any) -> Any:
        return value or None

    @field_validator("formulas", mode="before")
    @classmethod
    def _list_formulas(cls, formulas: Any) -> Any:
        return split_formulas(formulas) if isinstance(formulas, str) else () if formulas is None else formulas

    @field_validator("formulas")
    @classmethod
    def _each_formula_once(cls, formulas: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.strip() for each in formulas if each.strip()))

    @field_validator("models", mode="before")
    @classmethod
    def _check_models(cls, models: Any) -> Any:
        names = [models] if isinstance(models, str) else list(models) if isinstance(models, Iterable) else []
        if not (1 <= len(names) <= MAX_MODELS and all(str(name) in MODELS for name in names)):
            raise ValueError(f"choose one to four of {', '.join(MODELS)}")
        return list(dict.fromkeys(names))

    @field_validator("baselines", mode="before")
    @classmethod
    def _check_baselines(cls, models: Any) -> Any:
        names = [models] if isinstance(models, str) else list(models) if isinstance(models, Iterable) else [models]
        if not all(str(name) in MODELS for name in names):
            raise ValueError(f"choose any of {', '.join(MODELS)}")
        return [name for name in MODELS if name in names]

    @field_validator("worked_model")
    @classmethod
    def _check_worked_model(cls, name: str | None) -> str | None:
        if name not in (None, *WORKABLE_MODELS):
            raise ValueError(f"choose one of {', '.join(WORKABLE_MODELS)}")
        return name

    @field_validator("folds")
    @classmethod
    def _refuse_one_fold(cls, folds: int) -> int:
        if folds == 1:
            raise ValueError("one fold leaves nothing to train on; use 2 or more, or 0 for the single split")
        return folds

    @field_validator("test_size", "validation")
    @classmethod
    def _is_share_or_count(cls, size: float | None) -> float | None:
        if size is not None and size > 0.95 and (size < 1 or size % 1):
            raise ValueError("it must be a share of up to 0.95, or a whole number of examples")
        return size

    @field_validator("validation")
    @classmethod
    def _refuse_no_validation(cls, size: float | None) -> float | None:
        if size == 0:
            raise ValueError("it must be above 0; leave it unset to validate on folds")
        return size

    @field_validator("vary", "second_vary", mode="before")
    @classmethod
    def _spell_as_in_python(cls, name: Any) -> Any:
        return name.replace("-", "_") if isinstance(name, str) else name

    @field_serializer(
        "values", "second_values", *(name for name, option in OPTIONS.items() if option.infinity), when_used="json"
    )
    def _write_infinity(self, value: Any) -> Any:
        """JSON has no number for it."""
        return (
            list(map(self._write_infinity, value)) if isinstance(value, tuple) else "inf" if value == np.inf else value
        )

    @field_serializer("recipe")
    def _write_recipe(self, recipe: tuple[ColumnChoice, ...]) -> list[dict[str, Any]]:
        """`missing` is written only where it is set, so that stored settings files are written back as they are."""
        return [{k: v for k, v in vars(choice).items() if k != "missing" or v is not None} for choice in recipe]

    def change(self, **changes: Any) -> Self:
        """A copy with these changes, less the choices that they make meaningless.

        >>> Settings(features=["petal width"], eta=0.5).change(dataset="sonar").features is None
        True
        """
        changes = with_grid_apart(changes)
        plainly = type(self)(**(vars(self) | changes))
        changed = {name for name in changes if getattr(plainly, name) != getattr(self, name)}
        outdated: set[str] = set()
        if "dataset" in changed:
            outdated |= {*names_in("problem", "reading"), "recipe", *DATASETS[self.dataset].defaults}
            outdated |= set(DATASETS[changes["dataset"]].defaults)
            outdated |= set() if can_vary(self.vary, changes["dataset"]) else {"vary", "values"}
        if "vary" in changed:
            outdated |= {"values", "second_vary", "second_values"}
        if "second_vary" in changed:
            outdated.add("second_values")
        if "target" in changed:
            outdated |= {"threshold", "positive", "negative"}
        if "threshold" in changed:
            outdated |= {"positive", "negative"}
        if changed & {"dataset", "features", "formulas", "degree", "terms", "multiclass"} or "start" in changes:
            outdated.add("start_weights")
        if not outdated and not changes.keys() & {"positive", "negative"}:
            return plainly
        kept = {name: value for name, value in vars(self).items() if name not in outdated}
        for side, other in (("positive", "negative"), ("negative", "positive")):
            if other in kept and changes.get(side) is not None and str(changes[side]) == kept[other]:
                kept[other] = kept[side]  # naming the other side's class swaps the two
        if "target" in changed and kept.get("features"):
            kept["features"] = [name for name in kept["features"] if name != changes["target"]] or None
        return type(self)(**(kept | changes))

    @property
    def varied(self) -> tuple[str, ...]:
        """No setting, one, or the two of a grid."""
        return (
            () if self.vary == "nothing" else tuple(each for each in (self.vary, self.second_vary) if each != "nothing")
        )

    @property
    def split_seed(self) -> int | None:
        """None where the rows aren't shuffled."""
        return self.seed if self.shuffle_rows else None

    def choice_for(self, column: str) -> ColumnChoice:
        return next((choice for choice in self.recipe if choice.column == column), ColumnChoice(column))

    def with_choice(self, choice: ColumnChoice) -> Self:
        others = [each for each in self.recipe if each.column != choice.column]
        return self.change(recipe=[*others, choice] if choice.chosen() else others)

    def differences(self, other: "Settings") -> dict[str, Any]:
        """This one's values, where they aren't the other's."""
        return {name: value for name, value in vars(self).items() if value != getattr(other, name)}


def with_grid_apart(values: Mapping[str, Any]) -> dict[str, Any]:
    """
    >>> with_grid_apart({"vary": ["svm_c", "gamma"], "values": [[1, 10], None]})
    {'vary': 'svm_c', 'values': [1, 10], 'second_vary': 'gamma', 'second_values': None}
    """
    apart, names, lists = dict(values), values.get("vary"), values.get("values")
    names = [name.strip() for name in names.split(",")] if isinstance(names, str) else names
    if isinstance(names, list | tuple) and len(names) > 2:
        raise RefusedValue.because(f"A grid has two settings, and vary names {len(names)}.")
    if isinstance(names, list | tuple):
        apart |= dict(zip(("vary", "second_vary"), names, strict=False))
    is_nested = isinstance(lists, list | tuple | np.ndarray) and any(
        isinstance(each, Collection) and not isinstance(each, str) for each in lists
    )
    if is_nested and lists is not None and len(lists) <= 2:
        if len(lists) == 2 and names and apart.get("second_vary", "nothing") == "nothing":
            raise RefusedValue.because("There are two lists of values, but vary names one setting.")
        apart |= dict(zip(("values", "second_values"), lists, strict=False))
    return apart


def declared(name: str, what: str) -> Any:
    """A setting's "group", "step", "titles" or "slider"."""
    return cast(dict[str, Any], Settings.model_fields[name].json_schema_extra)[what]


def limits_of(name: str) -> tuple[float, float]:
    """The least and the most that a number may be."""
    limits = Settings.model_fields[name].metadata
    most = OPTIONS[name].most if name in OPTIONS else None
    least = next((each.ge for each in limits if hasattr(each, "ge")), -np.inf)
    return least, next((each.le for each in limits if hasattr(each, "le")), most or np.inf)


def options_of(name: str) -> tuple[str, ...]:
    return get_args(Settings.model_fields[name].annotation)


def without_own_scaling(settings: Settings) -> list[dict[str, Any]]:
    """The choices by column, so that one scaling holds for all."""
    unscaled = [replace(choice, scale=None, low=None, high=None) for choice in settings.recipe]
    return [choice.as_written() for choice in unscaled if choice.chosen()]


def as_it_is(settings: Settings) -> dict[str, Any]:
    """The changes that give a table as homework means it: no scaling, no split, no groups, and the file's order."""
    return {"scale": "none", "recipe": without_own_scaling(settings), "test_size": 0, "order": "cyclic", "groups": NONE}


def can_vary(name: str, dataset: str) -> bool:
    return name not in OF_A_GENERATOR or name in DATASETS[dataset].parameters


@cache
def names_in(*groups: str) -> tuple[str, ...]:
    return tuple(name for name in Settings.model_fields if declared(name, "group") in groups)


def option_title(name: str, option: str) -> str:
    return declared(name, "titles").get(option, "Automatic" if option == "auto" else option.capitalize())


def _refusal(error: ValidationError) -> RefusedValue:
    messages, reasons = [], []
    for problem in error.errors()[:3]:
        name = ".".join(str(part) for part in problem["loc"] if isinstance(part, str)).replace("_", "-")
        if problem["type"] == "extra_forbidden":
            messages.append(f"There is no setting “{name}”.")
        else:
            reasons.append(_reason(problem))
            messages.append(f"{name} can't be “{str(problem['input'])[:60]}”: {reasons[-1]}.")
    return RefusedValue.because(reasons[0] if reasons else "", " ".join(messages))


def _reason(problem: Mapping[str, Any]) -> str:
    name, context = problem["loc"][0], problem.get("ctx", {})
    if problem["type"] == "value_error":  # one of our own validators
        return str(context["error"])
    if problem["type"] == "literal_error":
        return "it must be " + context["expected"].replace("'", "")
    if problem["type"] == "too_long" and len(problem["loc"]) == 1:
        return f"it can have up to {context['max_length']:,} entries"
    return f"it must be {what_it_takes(name)}"


def what_it_takes(name: str) -> str:
    """
    >>> what_it_takes("epochs"), what_it_takes("threshold")
    ('a whole number from 0 to 1,000,000', 'a number')
    """
    annotation = Settings.model_fields[name].annotation
    if is_a_number(name):
        return numbers_between(*limits_of(name), is_whole(name))
    if annotation is bool:
        return "true or false"
    return _FORMS.get(name, "a list of names" if "tuple" in str(annotation) else "text")


def is_a_number(name: str) -> bool:
    """Whether or not it can be unset."""
    return Settings.model_fields[name].annotation in (int, float, int | None, float | None)


def is_whole(name: str) -> bool:
    return Settings.model_fields[name].annotation in (int, int | None)


def numbers_between(least: float, most: float, is_whole: bool) -> str:
    def written(limit: float) -> str:
        return f"{limit:,.0f}" if limit % 1 == 0 and abs(limit) < 1e13 else exact(limit).replace("e-0", "e-")

    kind = "a whole number" if is_whole else "a number"
    if most >= MAX_MAGNITUDE:
        return kind if least <= -MAX_MAGNITUDE else f"{kind} of {written(least)} or more"
    return f"{kind} from {written(least)} to {written(most)}"
