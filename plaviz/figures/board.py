"""One step as it would be written on the board. A sum has = if it checks by hand as written, and otherwise ≈."""

import html
from dataclasses import dataclass

import numpy as np
import pandas as pd

from plaviz.experiment.run import Run
from plaviz.experiment.steps import PocketCheck, WorkedStep, Worksheet
from plaviz.figures.html_table import table_html
from plaviz.figures.step import class_scores, neuron, step_picture
from plaviz.figures.style import Spec, described
from plaviz.learn.arithmetic import Floats
from plaviz.learn.learner import Batch
from plaviz.learn.models import MODELS
from plaviz.words import count_of, equals, short_number, signed

_HEIGHT = 290
_TIE_ON_PAPER = (
    "On paper this score is 0, a tie. A computer holds decimals only approximately, and it goes by the sign of what "
    "is left, so your working may part from it here."
)


@dataclass(frozen=True, eq=False)
class Shown:
    run: Run
    sheet: Worksheet
    step: WorkedStep
    is_revealed: bool

    @property
    def has_two_classes(self) -> bool:
        return len(self.run.data.classes) == 2

    def class_of(self, step: WorkedStep) -> str:
        return self.run.data.classes[self.run.data.train.class_indexes[step.example]]

    def vector(self, with_bias: Floats) -> Floats:
        """Without the bias, if none is learned."""
        return with_bias[int(not self.run.settings.fit_intercept) :]


def verdict(shown: Shown) -> str:
    run, step = shown.run, shown.step
    label = f" (y = {signed(step.y)})" * shown.has_two_classes
    number = run.data.row_numbers(np.array([step.example]))[0]
    start = f"Step {step.number:,}, epoch {step.epoch:,}: example {number} is “{shown.class_of(step)}”{label}."
    if not shown.is_revealed:
        return f"{start} What is its score, and what happens to the weights?"
    score = f"Its score is {short_number(step.scores[0])}"
    if not shown.has_two_classes:
        score = f"“{run.data.classes[step.scores.argmax()]}” has the highest score"
        score += ", as the first of equals" * int(np.sum(step.scores == step.scores.max()) > 1)
    elif step.scores[0] == 0:
        counts_as = {"positive": "+1", "negative": "−1", "mistake": "a mistake"}[run.settings.tie]
        score += f", a tie, which counts as {counts_as}"
    outcome = "misclassified" if step.is_misclassified else "correct"
    if step.gradient:
        outcome += ". The epoch is over, so update" if step.is_update else ". It adds to the epoch's sum"
    elif step.is_update == step.is_misclassified:
        outcome += ", so update" if step.is_update else ", so nothing changes"
    elif not step.is_update:
        outcome += ", but every sign is right"
    elif (
        not shown.has_two_classes and (np.where(np.arange(len(step.scores)) == step.y, 1, -1) * step.scores <= 0).any()
    ):
        outcome += ", but a class's own score has the wrong sign, so update"
    else:
        outcome += ", but too near the boundary, so update"
    remarks = [_repetition(shown.sheet)] if shown.sheet.cycle and shown.sheet.cycle[0] == step.number else []
    remarks += [shown.sheet.ending] * (step.number == shown.sheet.total_steps)
    return " ".join([f"{start} {score}: {outcome}.", *remarks])


def _repetition(sheet: Worksheet) -> str:
    assert sheet.cycle
    step, earlier = sheet.cycle
    when = f"after step {earlier:,}" if earlier else "at the start"
    return f"All is now as it was {when}, so the last {step - earlier:,} steps repeat for ever."


def pictures(shown: Shown) -> list[Spec]:
    """How the score comes about, and the decision boundary."""
    run, sheet, step, is_revealed = shown.run, shown.sheet, shown.step, shown.is_revealed
    score = neuron(run, sheet, step, is_revealed) if shown.has_two_classes else class_scores(run, step, is_revealed)
    return [
        described(score, _HEIGHT, f"The score. {verdict(shown)}"),
        described(step_picture(run, sheet, step, is_revealed), _HEIGHT, f"The decision boundary. {verdict(shown)}"),
    ]


def arithmetic_html(shown: Shown) -> str:
    step, lines = shown.step, {}
    if not shown.is_revealed:
        lines = {"Score": "?", "Update": "?"}
    elif shown.has_two_classes:
        lines["Score"] = _score_sum(shown)
    if shown.is_revealed:
        lines |= _gradient_step(shown) if step.gradient else _online_step(shown)
    if step.tie_on_paper and shown.is_revealed:
        lines["Note"] = _TIE_ON_PAPER
    rows = "".join(f"<b>{html.escape(title)}</b><span>{html.escape(line)}</span>" for title, line in lines.items())
    return f'<div class="plaviz-board">{rows}</div>'


def _score_sum(shown: Shown) -> str:
    step, weights = shown.step, shown.step.before[0] * shown.sheet.unit
    terms = [f"{_factor(weight)} × {_factor(x)}" for weight, x in zip(weights[1:], step.x, strict=True)]
    terms += [_factor(weights[0])] * shown.run.settings.fit_intercept
    return f"{' + '.join(terms)} {equals(*weights, *step.x, step.scores[0])} {short_number(step.scores[0])}"


def _online_step(shown: Shown) -> dict[str, str]:
    """The sum is written from the change that was recorded, so it is true whatever the rule."""
    step, lines = shown.step, {}
    x = shown.vector(np.append(1.0, step.x))
    for k, rows in enumerate(zip(step.before, step.after, strict=True)):
        before, after = (shown.vector(row * shown.sheet.unit) for row in rows)
        if (before != after).any():
            multiple = float((after - before) @ x / (x @ x))
            change = f"{short_number(abs(multiple))} × ({signed(np.sign(multiple))}) × {_vector(x)}"
            is_multiple = np.allclose(before + multiple * x, after)
            written = f"{_vector(before)} + {change} {equals(*before, multiple, *x, *after)} " * is_multiple
            lines["Update" if shown.has_two_classes else shown.run.data.classes[k]] = (
                f"{_name(shown)} ← {written}{_vector(after)}"
            )
    return (lines or {"Update": "none"}) | (
        {"Pocket": _pocket_decision(step.errors, step.pocket)} if step.pocket else {}
    )


def _gradient_step(shown: Shown) -> dict[str, str]:
    step, learner = shown.step, MODELS[shown.sheet.model]
    assert step.gradient
    assert isinstance(learner, Batch)
    factor, total, x = step.gradient.factor, shown.vector(step.gradient.total), shown.vector(np.append(1.0, step.x))
    with_numbers = learner.formula.format(y=_factor(step.y), s=_factor(step.scores[0]))
    formula = f"{learner.formula.format(y='y', s='s')} = {with_numbers}"
    earlier = total - factor * x if step.example else 0 * x
    added = f"{_vector(earlier)} + {_factor(factor)} × {_vector(x)}"
    lines = {
        "Factor": f"{formula} {equals(step.scores[0], factor)} {short_number(factor)}",
        "Sum": f"{added} {equals(*earlier, factor, *x, *total)} {_vector(total)}",
        "Update": f"after the last of the {len(shown.run.data.train)} examples",
    }
    if step.is_update:
        before, after = shown.vector(step.before[0]), shown.vector(step.after[0])
        eta = shown.run.training.fits[learner.name].eta
        mean = f"{short_number(eta)} × {_vector(total)} / {len(shown.run.data.train)}"
        lines["Update"] = (
            f"{_name(shown)} ← {_vector(before)} + {mean} {equals(*before, eta, *total, *after)} {_vector(after)}"
        )
    return lines


def _pocket_decision(errors: int, check: PocketCheck) -> str:
    now, kept = f"the weights make {count_of(errors, 'error')}", check.errors_before
    if not check.is_made:
        return f"doesn't check now, and keeps its weights, with {count_of(kept, 'error')}"
    if check.errors_after < kept:
        return f"{now}, fewer than its {kept}: it takes a copy"
    return f"{now}, not fewer than its {kept}: it keeps its own"


def steps_html(shown: Shown, most_lines: int) -> str:
    sheet, last = shown.sheet, shown.step.number - (not shown.is_revealed)
    steps, weights = sheet.steps[max(0, last - most_lines) : last], f"{_name(shown)} after"

    def state(rows: Floats, errors: int, pocket_errors: int | None) -> dict[str, object]:
        found = {weights: _vector(shown.vector(rows[0] * sheet.unit))} if shown.has_two_classes else {}
        return found | {"errors": errors} | ({} if pocket_errors is None else {"pocket's errors": pocket_errors})

    def line(step: WorkedStep, number: int) -> dict[str, object]:
        scored = {"y": signed(step.y), "score": short_number(step.scores[0])}
        if not shown.has_two_classes:
            scored = {"actual": shown.class_of(step), "scores": _vector(step.scores)}
        told = {"verdict": "misclassified" if step.is_misclassified else "correct"}
        if sheet.cycle and step.number == sheet.cycle[0]:
            told["verdict"] += f"; repeats from step {sheet.cycle[1] + 1:,}"
        after = state(step.after, step.errors, step.pocket.errors_after if step.pocket else None)
        return {"epoch": step.epoch, "example": number, "x": _vector(step.x), **scored, **told, **after}

    first = sheet.steps[0]
    numbers = shown.run.data.row_numbers(np.array([step.example for step in steps], int))
    start = state(first.before, sheet.start_errors, sheet.start_errors if first.pocket else None)
    lines = {"start": dict.fromkeys(line(first, 0), "") | start} if len(steps) == last else {}
    lines |= {str(step.number): line(step, number) for step, number in zip(steps, numbers, strict=True)}
    table = pd.DataFrame.from_dict(lines, orient="index").rename_axis("step")
    styles = [""] * (len(steps) == last) + ["update" * step.is_update for step in steps]
    return f'<div class="plaviz-scroll plaviz-steps" tabindex="0">{table_html(table, row_classes=styles)}</div>'


def _name(shown: Shown) -> str:
    return "(b, w)" if shown.run.settings.fit_intercept else "w"


def _factor(number: float) -> str:
    return f"({short_number(number)})" if number < 0 else short_number(number)


def _vector(numbers: Floats) -> str:
    return f"({', '.join(map(short_number, numbers))})"
