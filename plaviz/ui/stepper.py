"""Step by step's controls: the model, its start weights and tie rule, and the position among the visits."""

from functools import partial

from plaviz.experiment.run import Run
from plaviz.experiment.steps import WORKABLE_MODELS, Worksheet, require_small, worksheet_of
from plaviz.figures.board import Shown
from plaviz.settings import MAX_MODELS, option_title
from plaviz.ui import charts
from plaviz.ui.controls import control, select
from plaviz.ui.state import Visit
from plaviz.ui.work import wait_for


def rule_controls(visit: Visit) -> str:
    """Returns the model to work through: the first of the chosen models that can be, so that the link names it."""

    def put_first(name: str) -> None:
        visit.change(models=list(dict.fromkeys([name, *visit.settings.models]))[:MAX_MODELS])

    has_two_classes = len(visit.runner.problem(visit.settings).classes) == 2
    options = WORKABLE_MODELS if has_two_classes else ["perceptron"]
    model = next((name for name in visit.settings.models if name in options), "perceptron")
    select(
        visit,
        "worked",
        options,
        model,
        put_first,
        label="Model",
        format_func=partial(option_title, "models"),
        width=160,
    )
    control(visit, "start_weights", "exercise_start", placeholder="bias, w1, w2", width=150)
    if has_two_classes or visit.settings.multiclass != "joint":
        control(visit, "tie", "exercise_tie", width=155)
    return model


def worksheet(visit: Visit, model: str) -> tuple[Run, Worksheet]:
    runner, settings = visit.runner, visit.settings
    require_small(wait_for(lambda _: runner.prepared(settings)))
    run = visit.run([model])
    return run, worksheet_of(run, model)


def choose_step(visit: Visit, run: Run, sheet: Worksheet) -> Shown:
    """A new run starts again at its first step, unless its link names another."""
    position, opening = visit.drafts.setdefault("step", {"step": 1}), f"{run.id} {visit.teaching.openings}"
    if position.setdefault("run", opening) != opening:
        position = {"step": 1}
    number = min(max(int(position["step"]), 1), len(sheet.steps))
    is_revealed = not visit.is_asking or bool(position.get("isRevealed") and position.get("isAsking"))
    updates = [step.number for step in sheet.steps if step.is_update]
    data = {"run": opening, "first": 1, "step": number, "last": len(sheet.steps), "updates": updates}
    charts.stepper(visit, data | {"isAsking": visit.is_asking, "isRevealed": is_revealed}, visit.draft("step"))
    return Shown(run, sheet, sheet.steps[number - 1], is_revealed)
