"""Running a learner, and recording its steps."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from plaviz.errors import NoAnswer, Progress
from plaviz.learn.arithmetic import Integers, misclassified, score
from plaviz.learn.compiled import speed
from plaviz.learn.compiled.fingerprints import is_unedited
from plaviz.learn.descent import until_converged
from plaviz.learn.kernel import Kernel
from plaviz.learn.learner import Batch, Generative, Learner, Online, Solver, UserLearner, Wrapper
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.kernel_trace import record_changes, without_unused_examples
from plaviz.learn.recording.long_descent import is_long, record_long
from plaviz.learn.recording.one_vs_rest import each_class, each_class_among_mistakes
from plaviz.learn.recording.trace import Trace, record, record_thinned
from plaviz.learn.recording.units import in_units_of_eta, is_only_scaled
from plaviz.learn.task import Note, State, Step, Task
from plaviz.learn.visits import end_of_training, visits

_KERNEL_PRODUCTS = 5 * 10**8  # the kernel perceptron's loop is compiled by itself, which takes a few seconds once


def has_compiled_code(learner: Learner) -> bool:
    """The perceptron and its wrappers do, while their files are the ones that the compiled code was held equal to."""
    return _is_as_tested(learner) and not learner.has_kernel


def _is_as_tested(learner: Learner) -> bool:
    if isinstance(learner, Wrapper):
        return is_unedited(learner.learn) and _is_as_tested(learner.wraps)
    if not (isinstance(learner, Online) and learner.learn_jointly):
        return False
    return is_unedited(learner.learn, learner.learn_jointly, visits, score)


def train(learner: Learner, task: Task) -> Fit:
    """Train any learner but a wrapper. Many classes go one against the rest, unless it has a joint rule."""
    unit, converged, remembered, updates = None, None, None, None
    if (
        isinstance(learner, Solver)
        and np.count_nonzero(np.bincount(task.examples.class_indexes)) < task.examples.classes
    ):
        raise NoAnswer("It needs training examples of every class.")
    if expansion := learner.expand(task.examples) if isinstance(learner, Generative) else None:
        task = replace(task, start=np.zeros((len(task.start), 1 + expansion.width)))
    if learner.has_kernel:
        Kernel.of(task.options).require_workable(task.examples.X)
        task.notes.extend(Kernel.of(task.options).notes_on(task.examples.X))
    if isinstance(learner, Online):
        trace, converged, unit = _train_online(learner, task)
        trace = replace(trace, end=end_of_training(task, len(trace) - 1, int(trace.times[-1]), converged))
    elif isinstance(learner, Solver):
        task.progress("Solving", 0)
        trace = _record(learner, task, _solve(learner, task))
    elif isinstance(learner, Batch) and not learner.has_kernel:
        trace, updates = _train_by_descent(learner, task)
    else:
        assert isinstance(learner, Batch | UserLearner)
        trace = _record(learner, task, each_class(learner.learn, task))
    if learner.has_kernel:
        trace, remembered = without_unused_examples(trace, Kernel.of(task.options), task.examples.X)
    updates = np.arange(len(trace)) if updates is None else updates
    return Fit(
        trace,
        updates,
        unit or 1.0,
        learner.tie or task.tie,
        task.eta,
        total_updates=int(updates[-1]),
        epochs=max(min(1, task.epochs), -(-trace.end // len(task.examples))),
        converged=converged,
        options=task.options,
        notes=_first_of_each_headline(task.notes),
        remembered=remembered,
        expansion=expansion,
        eta_only_scales=unit is not None,
        class_costs=task.class_costs,
    )


def _train_by_descent(learner: Batch, task: Task) -> tuple[Trace, Integers]:
    if is_long(learner, task) and (recorded := record_long(learner, task)):
        return recorded
    return record_thinned(task.start, _reporting(task, each_class(partial(until_converged, learner), task)))


def _solve(learner: Solver, task: Task) -> Iterable[Step]:
    if task.examples.classes > 2 and (solve := learner.solve_jointly or learner.solve_each_class):
        return [Step(0, solve(task))]
    parts, weights = task.two_class_tasks(), []
    for k, part in enumerate(parts):
        part = replace(part, progress=partial(_report_on_a_class, task.progress, k, len(parts)))
        part.progress("Solving", 0)
        weights.append(np.ravel(learner.solve(part)))
    return [Step(0, np.array(weights))]


def _report_on_a_class(progress: Progress, k: int, classes: int, stage: str, share_done: float) -> None:
    progress(stage, (k + share_done) / classes)


def _train_online(learner: Online, task: Task) -> tuple[Trace, bool, float | None]:
    """The run, whether it converged, and its unit if η only scales it."""
    if not learner.eta_only_scales:
        return *_run_online(learner, task), None
    in_units, unit = in_units_of_eta(task)
    if _is_as_tested(learner):  # the tests have confirmed it, which saves two runs
        return *_run_online(learner, in_units), unit

    def run_at(scale: float, notes: list[Note]) -> tuple[Trace, bool]:
        start, eta, random = in_units.start * scale, in_units.eta * scale, deepcopy(task.random)
        return _run_online(learner, replace(in_units, start=start, eta=eta, random=random, notes=notes))

    notes: list[Note] = []
    trace, converged = run_at(1.0, notes)
    if not is_only_scaled(lambda scale: run_at(scale, [])[0], trace, unit):
        return *_run_online(learner, task), None
    task.notes.extend(notes)
    return trace, converged, unit


def _run_online(learner: Online, task: Task) -> tuple[Trace, bool]:
    n, has_two_classes = len(task.examples), task.examples.classes == 2
    visit_count = task.epochs * n * (n if task.order == "random-mistake" else 1)
    products = visit_count * (speed.PRODUCTS_PER_VISIT * len(task.start) + task.start.size)
    if has_compiled_code(learner) and speed.is_worth_compiling(products):
        from plaviz.learn.recording import replayed

        trace: Trace = replayed.train_perceptron(task)
        return trace, replayed.has_converged(task, trace.final)
    if learner.has_kernel and _is_as_tested(learner) and products > _KERNEL_PRODUCTS:
        from plaviz.learn.recording import replayed

        mistakes = replayed.mistaken_visits(task)
        task = replace(task, choose_visits=lambda _is_mistake: mistakes)
    task = replace(task, mistake_tests=[])
    if learner.learn_jointly and task.multiclass == "joint" and not has_two_classes:
        steps = learner.learn_jointly(task)
    elif task.order == "random-mistake" and not has_two_classes:
        steps = each_class_among_mistakes(learner.learn, task)
    else:
        steps = iter(each_class(learner.learn, task))
    trace = _record(learner, task, steps)
    return trace, next(steps, None) is None and not _has_a_mistake(learner, task, trace)


def _has_a_mistake(learner: Online, task: Task, trace: Trace) -> bool:
    """By the learner's own test, in the state in which its run left it. Without `visits`, by its errors."""
    if task.mistake_tests:
        return any(any(map(is_mistake, range(len(task.examples)))) for is_mistake in task.mistake_tests)
    return learner.has_kernel or bool(misclassified(task.examples, trace.final, learner.tie or task.tie).any())


def train_wrapper(learner: Wrapper, task: Task, wrapped: Fit) -> Fit:
    """On the recorded run of the learner that it wraps."""
    task = replace(task, options=learner.resolve_options(task, wrapped.total_updates))
    run = wrapped.trace

    def states(scale: float) -> Iterator[State]:
        for state in run.states():
            task.progress(f"Following {learner.wraps.phrase}", state.time / max(1, run.end))
            yield state._replace(weights=state.weights * scale)

    def run_at(scale: float) -> Trace:
        start = run.stored[0] * scale
        return replace(record(start, learner.learn(replace(task, start=start), states(scale))), end=run.end)

    keeps_unit = learner.eta_only_scales and wrapped.eta_only_scales
    trace = _compiled_wrapper(learner, task, run) or run_at(1.0 if keeps_unit else wrapped.unit)
    if keeps_unit and not (_is_as_tested(learner) or is_only_scaled(run_at, trace, wrapped.unit)):
        trace, keeps_unit = run_at(wrapped.unit), False
    return replace(
        wrapped,
        trace=trace,
        updates=run.state_at(trace.times),
        unit=wrapped.unit if keeps_unit else 1.0,
        options=task.options,
        notes=(*wrapped.notes, *_first_of_each_headline(task.notes)),
        eta_only_scales=keeps_unit,
    )


def _compiled_wrapper(learner: Wrapper, task: Task, run: Trace) -> Trace | None:
    if learner.eta_only_scales and has_compiled_code(learner) and speed.is_worth_compiling(0):
        from plaviz.learn.recording import replayed

        if isinstance(run, replayed.ReplayedTrace):
            return replayed.WRAPPERS[learner.learn](task, run)
    return None


def _record(learner: Learner, task: Task, steps: Iterable[Step]) -> Trace:
    return (record_changes if learner.has_kernel else record)(task.start, _reporting(task, steps))


def _reporting(task: Task, steps: Iterable[Step]) -> Iterator[Step]:
    for step in islice(steps, task.max_updates):
        task.progress("Training", step.time / max(1, task.epochs * len(task.examples)))
        yield step


def _first_of_each_headline(notes: list[Note]) -> tuple[Note, ...]:
    """Each class may have said the same."""
    return tuple(
        next(note for note in notes if note.headline == headline)
        for headline in dict.fromkeys(n.headline for n in notes)
    )
