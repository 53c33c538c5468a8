"""What a user should know about the table, the classes and the columns of a run."""

import numpy as np

from plaviz.data.pitfalls import leaks, scarce_classes
from plaviz.data.problem import Split
from plaviz.data.uninformative import row_counters
from plaviz.experiment.matching import sheet_notes
from plaviz.experiment.problem_builder import ProblemBuilder
from plaviz.settings import Settings
from plaviz.words import quoted

NO_TEST_FILE = "These settings were made with a test file, which they can't carry. Without it the results differ."


def table_warnings(builder: ProblemBuilder, settings: Settings, split: Split | None) -> tuple[str, ...]:
    """The notes without which the errors could mislead."""
    problem = builder.problem(settings)
    scarce = scarce_classes(problem, split.test if split else np.empty(0, np.intp))
    if settings.dataset == "points":  # one point among many of the other class is placed on purpose
        scarce = []
    warning = [" ".join([*scarce, *builder.offer_of_classes(settings)])] if scarce else []
    return (*problem.warnings, *warning, *builder.cache.call(leaks, problem, settings.dataset == "file"))


def table_notes(builder: ProblemBuilder, settings: Settings, split: Split | None) -> tuple[str, ...]:
    notes = [NO_TEST_FILE] if builder.lacks_test_file(settings) else []
    notes += builder.parts_note(settings) + builder.target_note(settings)
    notes += [groups.note] if (groups := builder.problem(settings).groups) else []
    notes += table_warnings(builder, settings, split)
    notes += sheet_notes("The test examples", builder.source(settings).test_reading)
    notes += [offer for offer in builder.offer_of_classes(settings) if offer not in " ".join(notes)]
    return (
        *notes,
        *notes_on_left_out(unused_columns(builder, settings)),
        *_counters_in_use(builder, settings),
        *_lookalikes(builder, settings),
    )


def unused_columns(builder: ProblemBuilder, settings: Settings) -> dict[str, str]:
    """The columns that plaviz leaves out and the user hasn't brought back, each with the reason."""
    used = set(builder.columns_read(settings))
    return {name: reason for name, reason in builder.left_out(settings).items() if name not in used}


def notes_on_left_out(unused: dict[str, str]) -> list[str]:
    return [
        f"Left out {quoted([name for name in unused if unused[name] == reason])}: {reason}. "
        "To use a column, add it to the features."
        for reason in dict.fromkeys(unused.values())
    ]


def _counters_in_use(builder: ProblemBuilder, settings: Settings) -> list[str]:
    used = set(builder.columns(settings))
    if settings.dataset != "file" or settings.features is not None or len(used) < 2:
        return []
    counters = [name for name in row_counters(builder.own_source(settings).table) if name in used]
    return [f"{quoted(counters)} may only count the rows. If so, leave it out."] if counters else []


def _lookalikes(builder: ProblemBuilder, settings: Settings) -> list[str]:
    if settings.merge_labels:
        return []
    labels, otherwise = builder.labels(settings), "Merge them if they are one class."
    joined = "They are taken as one class; if they aren't, keep spellings apart."
    return [
        f"The labels {quoted(group)} differ only in case, spaces or a dot. "
        + (joined if group in labels.joined else otherwise)
        for group in labels.lookalikes
    ] + [
        f"In “{name}”, {quoted(group)} count as different categories. If they are one, merge similar labels."
        for name, group in builder.problem(settings).lookalikes.items()
    ]
