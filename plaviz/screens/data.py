"""Data, for looking at: each column with its preprocessing. The app's own page is the controls for the same."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from plaviz.data.plan import ColumnPlan
from plaviz.errors import Progress, no_progress
from plaviz.experiment.prepared import Prepared
from plaviz.experiment.run import Run, Runner
from plaviz.figures.style import class_colour
from plaviz.figures.table import before_and_after, small_histogram
from plaviz.player.payload import class_title
from plaviz.screens.blocks import Caption, Cell, Cells, Chart, Heading, Row, Sentence, Table, stacked
from plaviz.screens.pictures import COLUMN
from plaviz.screens.run_notes import notes_below, warnings_above
from plaviz.screens.screen import Screen, Slide
from plaviz.screens.table_summary import Profile, column_profiles
from plaviz.settings import Settings, option_title
from plaviz.words import count_of, listed

_MAX_LINES = 14
_PROMPT = "What must be done to these columns before a linear classifier can learn from them?"


def screen(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Screen:
    run = runner.run(settings, progress)
    plans, outcome = run.data.problem.plans, Caption(_errors(run))
    finding = (
        f"Preprocessing makes {count_of(len(run.data.features), 'feature')} of {count_of(len(plans), 'column')}, "
        f"for {count_of(len(run.data.problem.y), 'example')}."
    )
    table = _table(run, column_profiles(runner, settings, plans[:_MAX_LINES]))

    def column_slide(column: str) -> Slide:
        charts = column_charts(run.data, column)
        return Slide(finding, (charts, outcome), "What will this preprocessing do to the errors?")

    slides: dict[str, Callable[[], Slide]] = {"table": lambda: Slide(finding, (table, outcome), _PROMPT)}
    slides |= {COLUMN + plan.column: partial(column_slide, plan.column) for plan in plans}
    return Screen("data", stacked(Sentence(finding), warnings_above(run), table, notes_below(run)), slides)


def _errors(run: Run) -> str:
    data, outcomes = run.data, {model.phrase: run.outcome(name) for name, model in run.models.items()}
    size, part = (len(data.test), "test example") if data.test else (len(data.train), "training example")
    counts = [f"{each.test_errors if data.test else each.train_errors:,} by {name}" for name, each in outcomes.items()]
    return f"{count_of(len(data.features), 'feature')}. Misclassified, of {count_of(size, part)}: {listed(counts)}."


def _table(run: Run, profiles: list[Profile]) -> Table:
    problem, made = run.data.problem, Counter(feature.column for feature in run.data.preprocessing.features)

    def line(plan: ColumnPlan, profile: Profile) -> Cells:
        return (
            plan.column,
            Cell(profile.description, image=small_histogram(profile.counts)),
            profile.extent,
            f"{profile.missing:,}" if profile.missing else "",
            option_title("fill", plan.fill) if profile.missing and plan.encode != "words" else "",
            option_title("encode", plan.encode) if plan.encode else "",
            "" if plan.is_binary else option_title("scale", plan.scale),
            f"{made[plan.column]:,}",
        )

    rows = tuple(map(line, problem.plans, profiles))
    caption = f"The first {len(rows)} of {len(problem.plans):,} columns" if len(rows) < len(problem.plans) else ""
    classes = tuple(Cell(class_title(run, k), class_colour(k)) for k in problem.listed_classes)
    head = ("Column", classes, "Values", "Missing", "Imputation", "Encoding", "Scaling", "Features")
    return Table(head, rows, caption, open_columns=head.index("Imputation"))


def column_charts(data: Prepared, column: str) -> Row:
    """A column before and after preprocessing. There is no "after" if preprocessing had to leave it out."""
    columns = [
        (
            Heading(f"{when} preprocessing"),
            Chart(figure, f"Histogram of {column} by class, {when.lower()} it", 250, figure),
        )
        for when, figure in zip(("Before", "After"), before_and_after(data, column), strict=True)
        if figure
    ]
    return Row(tuple(columns), (1, 1))
