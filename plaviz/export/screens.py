"""What each page of the app comes to in a lesson file: a sentence, and a player, steps or charts."""

import pandas as pd

from plaviz.errors import InputError, Progress
from plaviz.experiment import narration, separability
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.experiment.scores import score_table
from plaviz.experiment.steps import models_on_the_board, require_small, worked_model, worksheet_of
from plaviz.experiment.sweep import sweep
from plaviz.figures import board
from plaviz.figures.evaluation import convergence_histogram, fold_scores, sweep_figure, updates_and_bound
from plaviz.figures.html_table import table_html
from plaviz.figures.separability import classifier_picture, error_bars, separator_picture
from plaviz.figures.step import losses
from plaviz.figures.style import Spec, described
from plaviz.learn.models import MODELS
from plaviz.player.payload import make_payload
from plaviz.settings import Settings, option_title
from plaviz.words import count_of

MAX_FILE_STEPS = 60
MAX_FILE_GRID_STEPS = 16  # with a curve or many classes, each step's boundary is a grid of scores
_HEIGHT = 430


def screen_of(page: str, runner: Runner, settings: Settings, position: int | None, progress: Progress) -> Spec:
    if page == "steps":
        return _steps(runner, settings, position or 1, progress)
    return {"compare": _compare, "data": _data, "evaluate": _evaluate, "limits": _separability}[page](
        runner, settings, progress
    )


def _compare(runner: Runner, settings: Settings, progress: Progress) -> Spec:
    run = runner.run(settings, progress)
    sentence = " ".join([narration.what_happened(run), *run.first_warnings()])
    return {"sentence": sentence, "player": make_payload(run, None, progress), "notes": run.notes}


def _steps(runner: Runner, settings: Settings, first: int, progress: Progress) -> Spec:
    require_small(data := runner.prepared(settings))
    model = worked_model(settings, len(data.classes))
    run = runner.run(settings.change(models=models_on_the_board(settings, model)), progress)
    sheet = worksheet_of(run, model)
    first = min(max(first, 1), len(sheet.steps))
    most = MAX_FILE_STEPS if len(data.classes) == 2 and data.feature_map.is_linear else MAX_FILE_GRID_STEPS
    skipped = max(0, first - most // 2)
    steps = sheet.steps[skipped : skipped + most]

    cut = [f"This file has {len(steps)} of the run's {sheet.total_steps:,} steps."]

    def moment(shown: board.Shown) -> Spec:
        progress("", 0)
        charts = board.pictures(shown)
        if shown.has_two_classes and shown.is_revealed:
            charts.append(described(losses(shown.step.y * shown.step.scores[0]), 300, "The losses against y·s."))
        return {
            "sentence": board.verdict(shown),
            "charts": charts,
            "html": board.arithmetic_html(shown) + board.steps_html(shown, 6),
        }

    return {
        "steps": [
            [moment(board.Shown(run, sheet, step, is_revealed)) for is_revealed in (False, True)] for step in steps
        ],
        "stepper": {
            "first": steps[0].number,
            "step": first,
            "last": steps[-1].number,
            "updates": [step.number for step in steps if step.is_update],
        },
        "notes": [*map(str, run.training.notes), *cut * (len(steps) < sheet.total_steps)],
    }


def _evaluate(runner: Runner, settings: Settings, progress: Progress) -> Spec:
    has_one_pace = len({MODELS[name].pace for name in settings.models}) == 1  # so one run's updates speak for all
    if settings.vary != "nothing":
        found = sweep(runner, settings, progress)
        is_about_updates = found.has_convergence and has_one_pace
        sentence = found.bound_sentence() if is_about_updates else found.sentence(settings.models)
        figure = updates_and_bound(found) if is_about_updates else sweep_figure(found, settings.models)
        return {"sentence": sentence, "charts": [described(figure, _HEIGHT, sentence)], "notes": found.notes}
    evaluation = evaluate(runner, settings, progress)
    if evaluation.is_about_convergence and has_one_pace:
        sentence = evaluation.convergence_sentence()
        chart = described(convergence_histogram(evaluation), _HEIGHT, sentence)
        return {"sentence": sentence, "charts": [chart], "notes": evaluation.notes}
    return {
        "sentence": evaluation.sentence(),
        "charts": [described(fold_scores(evaluation, "accuracy"), _HEIGHT, evaluation.sentence())],
        "html": table_html(evaluation.summary()),
        "notes": [evaluation.caveat(), *evaluation.notes],
    }


def _separability(runner: Runner, settings: Settings, progress: Progress) -> Spec:
    if len(runner.problem(settings).classes) > 2:
        raise InputError("Separability needs two classes. Choose a pair in the link.")
    run = runner.run(settings.change(models=separability.SEPARABILITY_MODELS), progress)
    answer = separability.decide(run)
    sentence = separability.verdict_sentence(run, answer.verdict)
    if answer.verdict.separable:
        sentence += f" {separability.bound_sentence(run, answer.verdict)}"
        chart = described(separator_picture(run, answer), _HEIGHT, sentence)
        return {"sentence": sentence, "charts": [chart], "html": table_html(separability.bound_table(run, answer))}
    if len(run.data.features) > 2:  # the search takes long, and what it finds depends on the machine
        return {"sentence": sentence, "charts": [described(error_bars(run, None), 200, sentence)]}
    best = separability.search(run, progress)
    sentence += f" {separability.fewest_sentence(run, best)}"
    charts = [classifier_picture(run, best), error_bars(run, best)]
    return {"sentence": sentence, "charts": [described(chart, _HEIGHT, sentence) for chart in charts]}


def _data(runner: Runner, settings: Settings, progress: Progress) -> Spec:
    run = runner.run(settings, progress)
    problem, features = run.data.problem, pd.Series([each.column for each in run.data.preprocessing.features])
    missing, made = problem.source.table.isna().sum(), features.value_counts()
    columns = pd.DataFrame(
        {
            "kind": plan.kind.capitalize(),
            "missing": missing[plan.column],
            "imputation": option_title("fill", plan.fill),
            "encoding": option_title("encode", plan.encode) if plan.encode else "",
            "scaling": option_title("scale", plan.scale),
            "features": made.get(plan.column, 0),
        }
        for plan in problem.plans
    ).set_axis(pd.Index([plan.column for plan in problem.plans], name="column"))
    sentence = (
        f"Preprocessing makes {count_of(len(run.data.features), 'feature')} of {count_of(len(columns), 'column')}, "
        f"for {count_of(len(problem.y), 'example')}."
    )
    return {"sentence": sentence, "html": table_html(score_table(run)) + table_html(columns), "notes": run.notes}
