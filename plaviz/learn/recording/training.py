"""Running a learner, and recording its steps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from plaviz.learn.arithmetic import score
from plaviz.learn.compiled import speed
from plaviz.learn.compiled.fingerprints import is_unedited
from plaviz.learn.kernel import Kernel
from plaviz.learn.learner import Batch, Learner, Online, Solver, UserLearner, Wrapper
from plaviz.learn.recording.fit import Fit
from plaviz.learn.recording.one_vs_rest import each_class, each_class_among_mistakes, mistakes, two_class_tasks
from plaviz.learn.recording.remembering import record_changes, without_unused_examples
from plaviz.learn.recording.start import in_units_of_eta
from plaviz.learn.recording.trace import Trace, record
from plaviz.learn.task import Note, State, Step, Task
from plaviz.learn.visits import end_of_training, visits


def is_textbook_perceptron(learner: Learner) -> bool:
    """Or a wrapper of it, unedited too. Only these have compiled stand-ins."""
    return ignores_the_learning_rate(learner) and not learner.has_kernel


def ignores_the_learning_rate(learner: Learner) -> bool:
    """From a zero start. The perceptrons and their wrappers are recorded in units of η, while unedited."""
    if isinstance(learner, Wrapper):
        return is_unedited(learner.learn) and ignores_the_learning_rate(learner.wraps)
    if not (isinstance(learner, Online) and learner.learn_jointly):
        return False
    return is_unedited(learner.learn, learner.learn_jointly, visits, score)


def train(learner: Learner, task: Task) -> Fit:
    """Any learner but a wrapper. With many classes it goes one against the rest, unless it has a joint rule."""
    unit, converged, eta, remembered = 1.0, None, task.eta, None
    if learner.has_kernel:
        Kernel.of(task.options).require_workable(task.examples.X)
        task.notes.extend(Kernel.of(task.options).notes_on(task.examples.X))
    if isinstance(learner, Online):
        task, unit = in_units_of_eta(task) if ignores_the_learning_rate(learner) else (task, 1.0)
        trace, converged = _train_online(learner, task)
        trace = replace(trace, end=end_of_training(task, len(trace) - 1, int(trace.times[-1]), converged))
    elif isinstance(learner, Solver) and learner.solve_jointly and task.examples.classes > 2:
        trace = _record(learner, task, [Step(0, learner.solve_jointly(task))])
    elif isinstance(learner, Solver):
        trace = _record(learner, task, each_class(lambda each: [Step(0, learner.solve(each))], task))
    else:
        assert isinstance(learner, Batch | UserLearner)
        trace = _record(learner, task, each_class(learner.learn, task))
    if learner.has_kernel:
        trace, remembered = without_unused_examples(trace, Kernel.of(task.options), task.examples.X)
    return Fit(
        trace,
        np.arange(len(trace)),
        unit,
        learner.tie or task.tie,
        eta,
        total_updates=len(trace) - 1,
        epochs=max(1, -(-trace.end // len(task.examples))),
        converged=converged,
        options=task.options,
        notes=_first_of_each_gist(task.notes),
        remembered=remembered,
    )


def _train_online(learner: Online, task: Task) -> tuple[Trace, bool]:
    n, has_two_classes = len(task.examples), task.examples.classes == 2
    visit_count = task.epochs * n * (n if task.order == "random-mistake" else 1)
    products = visit_count * (speed.PRODUCTS_PER_VISIT * len(task.start) + task.start.size)
    if is_textbook_perceptron(learner) and speed.is_worth_compiling(products):
        from plaviz.learn.recording import replayed

        trace: Trace = replayed.train_perceptron(task)
        return trace, replayed.has_converged(task, trace.final)
    if learner.learn_jointly and task.multiclass == "joint" and not has_two_classes:
        trace = _record(learner, task, learner.learn_jointly(task))
        return trace, not mistakes(learner.learn_jointly, replace(task, start=trace.final))
    together = each_class_among_mistakes if task.order == "random-mistake" and not has_two_classes else each_class
    trace = _record(learner, task, together(learner.learn, task))
    return trace, not any(mistakes(learner.learn, each) for each in two_class_tasks(replace(task, start=trace.final)))


def train_wrapper(learner: Wrapper, task: Task, wrapped: Fit) -> Fit:
    """On the recorded run of the learner that it wraps."""
    task = replace(task, options=learner.settle_options(task, wrapped.total_updates))
    run, keeps_unit = wrapped.trace, is_textbook_perceptron(learner)
    to_own_unit = 1.0 if keeps_unit else wrapped.unit

    def states() -> Iterator[State]:
        for state in run.states():
            task.progress(f"Following {learner.wraps.phrase}", state.time / max(1, run.end))
            yield state._replace(weights=state.weights * to_own_unit)

    trace = _compiled_wrapper(learner, task, run) if keeps_unit else None
    if trace is None:
        start = run.stored[0] * to_own_unit
        trace = replace(record(start, learner.learn(replace(task, start=start), states())), end=run.end)
    return replace(
        wrapped,
        trace=trace,
        updates=run.state_at(trace.times),
        unit=wrapped.unit if keeps_unit else 1.0,
        options=task.options,
        notes=(*wrapped.notes, *task.notes),
    )


def _compiled_wrapper(learner: Wrapper, task: Task, run: Trace) -> Trace | None:
    if speed.is_worth_compiling(0):
        from plaviz.learn.recording import replayed

        if isinstance(run, replayed.ReplayedTrace):
            return replayed.WRAPPERS[learner.learn](task, run)
    return None


def _record(learner: Learner, task: Task, steps: Iterable[Step]) -> Trace:
    def reporting() -> Iterator[Step]:
        for step in islice(steps, task.max_updates):
            task.progress("Training", step.time / (task.epochs * len(task.examples)))
            yield step

    return (record_changes if learner.has_kernel else record)(task.start, reporting())


def _first_of_each_gist(notes: list[Note]) -> tuple[Note, ...]:
    """Each class may have said the same."""
    return tuple(next(note for note in notes if note.gist == gist) for gist in dict.fromkeys(n.gist for n in notes))
