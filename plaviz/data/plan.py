"""The preprocessing as the user writes it, and what that means for each column."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.data.reader import Kind
from plaviz.errors import InputError
from plaviz.words import exact

Fill = Literal["drop", "mean", "median", "most-frequent", "constant", "predict"]
CategoryFill = Literal["drop", "most-frequent", "constant", "predict"]
Encode = Literal["one-hot", "dummy", "ordinal", "words"]
Scale = Literal["none", "minmax", "standard"]
_BINARY = ("one-hot", "dummy", "words")

# Each of these only makes sense with another choice, so it makes that choice too.
IMPLIES: dict[str, dict[str, object]] = {
    "constant": {"fill": "constant"},
    "order": {"encode": "ordinal"},
    "low": {"scale": "minmax"},
    "high": {"scale": "minmax"},
}


@dataclass(frozen=True)
class ColumnChoice:
    """What the user chose for one column. None leaves a choice to the settings for all columns."""

    __pydantic_config__ = {"extra": "forbid", "allow_inf_nan": False, "coerce_numbers_to_str": True}  # noqa: RUF012

    column: str
    kind: Kind | None = None
    fill: Fill | None = None
    constant: str | None = None
    encode: Encode | None = None
    order: tuple[str, ...] | None = None
    scale: Scale | None = None
    low: float | None = None
    high: float | None = None
    missing: tuple[str, ...] | None = None  # more missing markers, for this column alone

    def chosen(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return {name: value for name, value in values.items() if value is not None}

    def as_written(self) -> dict[str, object]:
        return {"column": self.column, **self.chosen()}


@dataclass(frozen=True)
class CommonChoices:
    fill: Fill
    fill_categories: CategoryFill
    encode: Encode
    scale: Scale
    low: float
    high: float
    max_words: int = 1_000


class ColumnPlan(NamedTuple):
    """Every choice for one column, complete and checked."""

    column: str
    kind: Kind
    fill: Fill
    constant: str
    encode: Encode | None  # None for a number column
    order: tuple[str, ...]
    scale: Scale
    low: float
    high: float
    missing: tuple[str, ...] = ()
    declared_order: tuple[str, ...] = ()  # the file's own, for the categories that `order` doesn't name
    max_words: int = 1_000

    @property
    def is_binary(self) -> bool:
        """Whether it makes features that are 0 or 1."""
        return self.encode in _BINARY


def plan_column(
    choice: ColumnChoice, found_kind: Kind, common: CommonChoices, declared_order: tuple[str, ...] = ()
) -> ColumnPlan:
    kind = choice.kind or found_kind
    is_number = kind == "number"
    encode = None if is_number else choice.encode or ("ordinal" if choice.order else common.encode)
    default = ColumnPlan(
        column=choice.column,
        kind=kind,
        fill=common.fill if is_number else common.fill_categories,
        constant="0" if is_number else "missing",
        encode=encode,
        order=(),
        scale="none" if encode in _BINARY else common.scale,
        low=common.low,
        high=common.high,
        max_words=common.max_words,
        declared_order=declared_order if encode in ("ordinal", "dummy") else (),
    )
    chosen = choice.chosen()
    implied = {name: value for each in chosen for name, value in IMPLIES.get(each, {}).items()}
    return checked(default._replace(**(implied | chosen)))  # type: ignore[arg-type]


def checked(plan: ColumnPlan) -> ColumnPlan:
    if misfit := _misfit(plan):
        raise InputError(f"“{plan.column}” {misfit}")
    return plan


def _misfit(plan: ColumnPlan) -> str | None:
    if plan.kind == "category" and plan.fill in ("mean", "median"):
        return f"holds categories, which have no {plan.fill}. Impute the most frequent one, or predict."
    if plan.kind == "number" and (plan.encode or plan.order):
        return "holds numbers, which need no encoding. To encode it, make it a category first."
    if plan.kind == "number" and not _is_number(plan.constant):
        return f"holds numbers, so its constant can't be “{plan.constant}”. Type a number, such as 0 or 1.5."
    if plan.encode == "words" and (plan.scale != "none" or plan.order):
        return "is encoded as words: its features are 0 or 1, and have no order and no scaling."
    if plan.is_binary and plan.scale != "none":
        return f"is {plan.encode} encoded: its features are 0 or 1 and aren't scaled. Make it ordinal to scale it."
    if plan.is_binary and plan.order:
        return f"is {plan.encode} encoded, so its categories have no order. Make it ordinal first."
    if len(set(plan.order)) < len(plan.order):
        return "has a category twice in its order. Name each one once."
    if plan.scale == "minmax" and not -MAX_MAGNITUDE <= plan.low < plan.high <= MAX_MAGNITUDE:
        return f"can't be scaled to the range {exact(plan.low)} to {exact(plan.high)}. Put the lower end first."
    return None


def _is_number(text: str) -> bool:
    try:
        return abs(float(text)) <= MAX_MAGNITUDE
    except ValueError:
        return False
