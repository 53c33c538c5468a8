"""Step by step's controls: the model, its start weights and tie rule, and the position among the visits."""

from functools import partial

from plaviz.experiment.run import Run
from plaviz.experiment.steps import (
    Worksheet,
    models_on_the_board,
    require_small,
    workable_models,
    worked_model,
    worksheet_of,
)
from plaviz.figures.board import Shown
from plaviz.settings import option_title
from plaviz.ui import charts
from plaviz.ui.controls import select
from plaviz.ui.setting_controls import control
from plaviz.ui.state import Visitor
from plaviz.ui.work import wait_for


def rule_controls(visitor: Visitor) -> str:
    """Returns the model to work through."""
    class_count = len(visitor.runner.problem(visitor.settings).classes)
    model = worked_model(visitor.settings, class_count)
    select(
        visitor,
        "worked_model",
        workable_models(class_count),
        model,
        lambda name: visitor.change(worked_model=name),
        label="Model",
        title_of=partial(option_title, "models"),
        width=160,
    )
    control(visitor, "start_weights", "exercise_start", placeholder="bias, w1, w2", width=150)
    if class_count == 2 or visitor.settings.multiclass != "joint":
        control(visitor, "tie", "exercise_tie", width=155)
    return model


def worksheet(visitor: Visitor, model: str) -> tuple[Run, Worksheet]:
    runner, settings = visitor.runner, visitor.settings
    require_small(wait_for(lambda _: runner.prepared(settings)))
    run = visitor.run(models_on_the_board(settings, model))
    return run, worksheet_of(run, model)


def choose_step(visitor: Visitor, run: Run, sheet: Worksheet) -> Shown:
    """A new run starts again at its first step, unless its link names another."""
    position, opening = visitor.drafts.setdefault("step", {"step": 1}), f"{run.id} {visitor.openings}"
    if position.setdefault("run", opening) != opening:
        position = {"step": 1}
    number = min(max(int(position["step"]), 1), len(sheet.steps))
    is_revealed = not visitor.is_asking or bool(position.get("isRevealed") and position.get("isAsking"))
    updates = [step.number for step in sheet.steps if step.is_update]
    data = {
        "run": opening,
        "screen": visitor.screen,
        "first": 1,
        "step": number,
        "last": len(sheet.steps),
        "updates": updates,
    }
    visitor.acts.handlers["stepper"] = visitor.draft("step")
    charts.stepper(data | {"isAsking": visitor.is_asking, "isRevealed": is_revealed})
    return Shown(run, sheet, sheet.steps[number - 1], is_revealed)
