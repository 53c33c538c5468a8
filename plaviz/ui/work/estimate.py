"""Whether work is surely small, judged beforehand by its sizes. The server does only such work, and workers the rest.

Costs are in nanoseconds. They grow as the work does, with factors that were set above its times on the bundled data.
A wrong one changes where the work is done, and never its result.
"""

from collections.abc import Hashable
from math import comb, inf

from plaviz.data.problem import Problem, Source, Split
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Runner
from plaviz.experiment.separability import SEPARABILITY_MODELS
from plaviz.experiment.sources import Request, UserTable
from plaviz.experiment.steps import models_on_the_board, worked_model
from plaviz.learn.compiled import speed
from plaviz.learn.learner import Batch, Generative, Learner, Solver
from plaviz.learn.models import MODELS
from plaviz.learn.recording.training import has_compiled_code
from plaviz.screens.pages import ScreenRequest
from plaviz.settings import Settings

_SMALL = 2 * 10**8
_PER_BYTE = 40
_PER_CELL = 100
_PER_NUMBER = 50
_PER_NUMBER_COLUMN = 4_000  # they are handled together, and text columns one by one
_PER_TEXT_COLUMN = 200_000
_PER_PREDICTED_CELL = 10_000
_PER_PYTHON_VISIT = 10_000
_PER_GRADIENT_STEP = 50_000
_SEARCHING_PICTURES = ("map", "proof")


def is_small_screen(runner: Runner, request: ScreenRequest) -> bool:
    """It raises what the screen would, if the settings pose no problem."""
    may_search = request.picture in _SEARCHING_PICTURES or (request.page == "limits" and request.searches is not False)
    if may_search or request.page == "evaluate":
        return False
    problem, settings = runner.problem(request.settings), request.settings
    if request.page == "limits":
        settings = settings.change(models=SEPARABILITY_MODELS)
    if request.page == "steps":
        settings = settings.change(models=models_on_the_board(settings, worked_model(settings, len(problem.classes))))
    return _cost_of_a_run(problem, settings) <= _SMALL


def is_small_stage(inputs: Hashable, settings: Settings) -> bool:
    """A stage of the runner that a page asks for, outside any screen. `settings` are the visitor's."""
    return _cost_of_a_stage(inputs, settings) <= _SMALL


def _cost_of_a_stage(inputs: Hashable, settings: Settings) -> float:
    """By what it works on. A stage that isn't known here is left to a worker."""
    if _has_a_file(inputs):  # even a small one may unpack to a large table
        return inf
    match inputs:
        case (Request() as request,) if request.file is None:  # a generated table, or a bundled one
            return _PER_CELL * request.shape.size * request.shape.dimensions if request.shape else 0
        case (Source() as source, *_):
            return _cost_of_a_table(source)
        case (Problem() as problem, Split(), int(degree), _):
            return _cost_of_preparing(problem, degree)
        case (Problem() as problem, *_):
            return _cost_of_preparing(problem, 1)
        case (Prepared(problem=problem), *_):
            return _cost_of_a_run(problem, settings)
    return inf


def _cost_of_a_table(source: Source) -> float:
    rows, columns = source.table.shape
    numbers = sum(kind == "number" for kind in source.kinds.values())
    for_numbers = numbers * (_PER_NUMBER_COLUMN + _PER_NUMBER * rows)
    return for_numbers + (columns - numbers) * (_PER_TEXT_COLUMN + _PER_BYTE * 8 * rows) + _PER_BYTE * source.text_bytes


def _has_a_file(inputs: object) -> bool:
    return isinstance(inputs, UserTable) or (isinstance(inputs, tuple) and any(map(_has_a_file, inputs)))


def _most_features(problem: Problem, degree: int) -> int:
    numbers = binary = 0
    for plan, levels in zip(problem.plans, problem.cells.levels, strict=True):
        if plan.is_binary:
            binary += plan.max_words if plan.encode == "words" else len(levels or ()) + 1
        else:
            numbers += 1
    return comb(numbers + degree, degree) - 1 + binary


def _cost_of_preparing(problem: Problem, degree: int) -> float:
    characters = sum(sum(map(len, levels)) for levels in problem.cells.levels if levels)
    predicted = sum(plan.fill == "predict" for plan in problem.plans)
    for_each_example = _PER_CELL * _most_features(problem, degree) + _PER_PREDICTED_CELL * predicted
    for_columns = sum(_PER_NUMBER_COLUMN if levels is None else _PER_TEXT_COLUMN for levels in problem.cells.levels)
    return len(problem.y) * for_each_example + _PER_CELL * characters + for_columns


def _cost_of_a_run(problem: Problem, settings: Settings) -> float:
    """The cost of training, with the history and the pictures."""
    n, d = len(problem.y), _most_features(problem, settings.degree)
    rows_of_weights = 1 if len(problem.classes) == 2 else len(problem.classes)
    learners = [MODELS[name] for name in settings.models]
    training = sum(_cost_of_a_model(each, settings, n, n if each.has_kernel else d) for each in learners)
    separability_and_projection = 20 * n * d * min(n, d)
    return _cost_of_preparing(problem, settings.degree) + separability_and_projection + rows_of_weights * training


def _cost_of_a_model(learner: Learner, settings: Settings, n: int, d: int) -> float:
    """For one row of weights, if it never converges."""
    one_pass = n * (d + 10)
    if isinstance(learner, Generative):  # it may have a feature for each product of two
        return 20 * n * (d + 10) ** 2
    if isinstance(learner, Solver):
        if "epochs" in learner.reads:
            return 10 * settings.epochs * one_pass
        if learner.has_kernel and vars(settings)["svm_c"] == inf:  # it tries ever larger values of C
            return 8 * n * n * (1_000 + n)
        if learner.has_kernel:
            return n * n * (1_000 + n) / 2
        return n * (20 * min(n, d) ** 2 + 2_000 * (5 + min(n, d)))  # the slowest of them, an interior-point method
    if isinstance(learner, Batch):
        steps = settings.epochs * -(-n // (vars(settings)["batch_size"] or n))
        return min(steps, settings.max_updates or inf) * (_PER_GRADIENT_STEP + 3 * one_pass)
    updates = min(settings.epochs * n / 3, settings.max_updates or inf)  # after each, the errors are counted
    passes = min(settings.epochs * (n if settings.order == "random-mistake" else 1), 3 * updates + 1)
    is_compiled = has_compiled_code(learner) and speed.is_loaded()
    return passes * (one_pass if is_compiled else n * (_PER_PYTHON_VISIT + d)) + updates * (200 + one_pass / 30)
