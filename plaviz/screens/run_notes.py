"""What the chosen models have to say about their run, above and below its picture."""

from collections.abc import Sequence

from plaviz.data.uninformative import FREE_TEXT, GIVES_AWAY
from plaviz.experiment.run import Run
from plaviz.experiment.table_notes import notes_on_left_out
from plaviz.screens.blocks import Notes, Offer, notes_of
from plaviz.settings import limits_of
from plaviz.words import exact

_MAX_WARNINGS = 2
_MAX_OFFERS = 3


def warnings_above(run: Run) -> Notes | None:
    """The first few. A model without an answer says so in its own panel."""
    warnings = tuple(warning for warning in run.warnings if warning not in _failures(run))[:_MAX_WARNINGS]
    return Notes(warnings, "warning", eta_offers(run.working_eta)) if warnings else None


def worth_bringing_back(run: Run) -> Notes | None:
    """Text may be what the table is about, and a counter may be a measurement such as hours studied."""
    names = [name for name, reason in run.left_out.items() if reason in (FREE_TEXT, GIVES_AWAY)]
    if run.settings.features is not None or not names:
        return None
    problem = run.data.problem
    offers = tuple(
        Offer(
            f"Use “{name}”",
            {"features": [each for each in problem.source.table if each in (name, *problem.cells.names)]},
        )
        for name in names[:_MAX_OFFERS]
    )
    return Notes(tuple(notes_on_left_out({name: run.left_out[name] for name in names})), offers=offers)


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
