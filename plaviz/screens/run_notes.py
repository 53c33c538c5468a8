"""What the chosen models have to say about their run, above and below its picture."""

from collections.abc import Sequence

from plaviz.data.unhelpful import GIVES_AWAY, row_counters
from plaviz.experiment.run import Run
from plaviz.screens.blocks import Notes, Offer, notes_of
from plaviz.settings import limits_of
from plaviz.words import exact, quoted

_MAX_WARNINGS = 2


def warnings_above(run: Run) -> Notes | None:
    """The first few. A model without an answer says so in its own panel."""
    warnings = tuple(warning for warning in run.warnings if warning not in _failures(run))[:_MAX_WARNINGS]
    return Notes(warnings, "warning", eta_offers(run.working_eta)) if warnings else None


def counters_left_out(run: Run) -> Notes | None:
    """The values can't tell a counter from a measurement such as hours studied, so one click brings it back."""
    problem = run.data.problem
    if run.settings.features is not None or not (told := tuple(note for note in run.notes if GIVES_AWAY in note)):
        return None
    counters = [name for name in row_counters(problem.source.table) if f"“{name}”" in told[0]]
    features = [name for name in problem.source.table if name in (*counters, *problem.cells.names)]
    return Notes(told, offers=(Offer(f"Use {quoted(counters)}", {"features": features}),))


def notes_below(run: Run, first: Sequence[str | None] = (), elsewhere: Notes | None = None) -> Notes | None:
    above = warnings_above(run)
    told = {*(above.texts if above else ()), *(elsewhere.texts if elsewhere else ()), *_failures(run)}
    return notes_of([*first, *(note for note in run.notes if note not in told)])


def _failures(run: Run) -> list[str]:
    return list(map(str, run.training.failures.values()))


def eta_offers(eta: float | None) -> tuple[Offer, ...]:
    if eta is None:
        return ()
    if eta < limits_of("eta")[0]:  # unset, it may be smaller than can be typed
        return (Offer("Use a safe η", {"eta": None}),)
    return (Offer(f"Use η = {exact(eta)}", {"eta": eta}),)
