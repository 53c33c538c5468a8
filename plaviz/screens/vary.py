"""Evaluate, with the data varied."""

from collections.abc import Callable

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.experiment.run import Runner
from plaviz.experiment.sweep import Sweep, sweep
from plaviz.experiment.varied import written
from plaviz.figures.evaluation import sweep_figure, updates_and_bound
from plaviz.learn.models import MODELS
from plaviz.screens.blocks import Blocks, Caption, Sentence, measured_chart, notes_of, stacked
from plaviz.screens.screen import Screen, Slide
from plaviz.settings import Settings, option_title
from plaviz.words import listed


def screen(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Screen:
    found, title = sweep(runner, settings, progress), option_title("vary", settings.vary)
    blocks: Blocks = ()
    slides: dict[str, Callable[[], Slide]] = {}
    if found.has_convergence:
        updates = measured_chart(updates_and_bound(found), bound_sentence(found), "yaxis")
        slides["bound"] = lambda: Slide(updates.description, (updates,), f"{title}: how will it change the updates?")
        blocks = (Sentence(updates.description), updates)
    errors = measured_chart(
        sweep_figure(found, settings.models), errors_sentence(found, settings.models), "yaxis", height=440
    )
    slides["vary"] = lambda: Slide(errors.description, (errors,), f"{title}: how will it change the errors?")
    blocks += stacked(
        Sentence(errors.description),
        errors,
        Caption("Each point is the mean over all folds and repeats."),
        notes_of(found.notes),
    )
    return Screen("evaluate", blocks, slides)


def errors_sentence(found: Sweep, models: tuple[str, ...]) -> str:
    """Describe one model's errors: one that keeps its best weights, since it is least erratic, or else the first."""
    scored = found.table.dropna(subset="train_error")
    name = max(models, key=lambda name: ((scored["model"] == name).any(), MODELS[name].can_show("swaps")))
    lines, parts = scored[scored["model"] == name], []
    for part, errors in (("training", lines["train_error"]), ("test", lines["test_error"])):
        if errors.notna().all() and np.ptp(errors) == 0:
            parts.append(f"its {part} error stays at {errors.iloc[0]:.1%}")
        elif errors.notna().all():
            least, most = (written(found.varied, lines["value"][at]) for at in (errors.idxmin(), errors.idxmax()))
            parts.append(
                f"its {part} error is lowest at {least} ({errors.min():.1%}) and highest at {most} ({errors.max():.1%})"
            )
    return f"{option_title('vary', found.varied)}, for {MODELS[name].phrase}: {'; '.join(parts)}."


def bound_sentence(found: Sweep) -> str:
    assert found.updates is not None
    known = found.updates.dropna(subset="updates").iloc[[0, -1]]
    ends = [f"{line.updates:,.1f} updates at {written(found.varied, line.Index)}" for line in known.itertuples()]
    return (
        f"The perceptron converged in {found.updates['converged'].mean():.0%} of the runs. On average those took "
        f"{listed(list(dict.fromkeys(ends)))}. The bound (R/γ)² is for the worst case, from a zero start."
    )
