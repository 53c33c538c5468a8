"""What a choice on the Data page does to the settings, and when it is refused."""

from dataclasses import replace
from typing import Any

from plaviz.data.columns import kind_of
from plaviz.data.plan import IMPLIES, ColumnChoice
from plaviz.errors import fault_in
from plaviz.experiment.run import Runner
from plaviz.links import from_text
from plaviz.settings import Settings
from plaviz.ui.session.drafts import Refusal
from plaviz.ui.session.state import Visitor


def choose(visitor: Visitor, column: str | None, name: str, value: Any) -> None:
    """Apply a choice for one column, or for all, unless it would spoil settings that work."""
    runner, old = visitor.runner, visitor.settings
    new = for_all(runner, old, name, value) if column is None else for_one(runner, old, column, name, value)
    if reason := _new_fault(runner, old, new):
        visitor.drafts.refusal = Refusal(visitor.link, column, reason)
    else:
        visitor.use(new)


def last_refusal(visitor: Visitor) -> Refusal | None:
    """Why the last choice was refused. It is shown until the next change."""
    refusal = visitor.drafts.refusal
    return refusal if refusal and refusal.link is visitor.link else None


def for_all(runner: Runner, settings: Settings, name: str, value: Any) -> Settings:
    """A choice for all columns replaces those made for single ones."""

    def cleared(choice: ColumnChoice) -> ColumnChoice:
        table = runner.source(settings).table
        is_category = choice.column in table and (choice.kind or kind_of(table[choice.column])) == "category"
        if name in ("fill", "fill_categories"):
            return replace(choice, fill=None, constant=None) if is_category == (name != "fill") else choice
        if name == "encode":
            return replace(choice, encode=None, order=None, scale=None) if is_category else choice
        if name == "scale":
            return replace(choice, scale=None, low=None, high=None)
        return replace(choice, **{name: None})  # type: ignore[arg-type]

    return settings.change(recipe=[each for each in map(cleared, settings.recipe) if each.chosen()], **{name: value})


def for_one(runner: Runner, settings: Settings, column: str, name: str, value: Any) -> Settings:
    if name == "use":
        used = {*runner.columns(settings), column} - (set() if value else {column})
        features = [each for each in candidates(runner, settings) if each in used]
        return settings.change(
            features=None if features == runner.columns(settings.change(features=None)) else features
        )
    if name == "kind":  # the other choices were made for the other kind
        return settings.with_choice(ColumnChoice(column, kind=value, missing=settings.choice_for(column).missing))
    if name == "missing":
        value = tuple(map(str, from_text("missing", value)))
    if name == "order":
        value = tuple(value)
    changes: dict[str, Any] = {name: None} if value in (None, "", ()) else {name: value} | IMPLIES.get(name, {})
    if name == "encode" and value != "ordinal":
        changes |= {"order": None, "scale": None, "low": None, "high": None}
    if name == "fill" and value != "constant":
        changes["constant"] = None
    return settings.with_choice(replace(settings.choice_for(column), **changes))


def candidates(runner: Runner, settings: Settings) -> list[str]:
    """Every column but the target."""
    target = runner.target(settings)
    return [name for name in runner.own_source(settings).table if name != target]


def _new_fault(runner: Runner, old: Settings, new: Settings) -> str | None:
    """A fault that was there before is not this choice's, and may take several choices to mend."""

    def plan(settings: Settings) -> None:
        runner.plans(settings, candidates(runner, settings))

    for step in (plan, runner.prepared):
        if fault := fault_in(step, new):
            return None if fault_in(step, old) else fault
    return None
