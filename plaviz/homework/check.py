"""`plaviz.check_learner`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Integral

import numpy as np

from plaviz.errors import InputError
from plaviz.homework.averaged_check import check_averaged
from plaviz.homework.descent_check import check_descent
from plaviz.homework.interpretation import Interpretation, possible_interpretations
from plaviz.homework.kernel_check import check_kernel_perceptron
from plaviz.homework.perceptron_check import PerceptronCheck
from plaviz.homework.pocket_check import check_pocket
from plaviz.homework.program import OwnLearner, Program
from plaviz.homework.submission import EVERYTHING, Submission, Verdict
from plaviz.homework.tables import AMPLE_EPOCHS, Tables, tables_for, with_ones
from plaviz.learn.arithmetic import Examples
from plaviz.learn.learners import adaline, logistic_descent
from plaviz.learn.models import MODELS
from plaviz.words import listed, possessive

_SPARE_LINES = 300_000  # the tables are small, so a loop without an end needn't run for long
_OF_A_PERCEPTRON = {"update": 3, "bias": 2, "mistakes": 3, "stopping": 2}
_OF_DESCENT = {"gradient": 4, "update": 3, "bias": 2, "stopping": 1}
# Each rule's check, and the points of its parts. A class also has a point for `predict`.
_RULES: dict[str, tuple[Callable[[Submission, Tables], Verdict], dict[str, int]]] = {
    "perceptron": (lambda mine, tables: PerceptronCheck(mine, tables).verdict(), _OF_A_PERCEPTRON),
    "pocket": (check_pocket, _OF_A_PERCEPTRON | {"pocket": 10}),
    "averaged": (check_averaged, {"update": 3, "bias": 2, "average": 5}),
    "adaline": (partial(check_descent, adaline.LEARNER), _OF_DESCENT),
    "logistic-descent": (partial(check_descent, logistic_descent.LEARNER), _OF_DESCENT),
    "kernel-perceptron": (check_kernel_perceptron, {"kernel": 3, "update": 3, "mistakes": 2, "stopping": 2}),
}


@dataclass(frozen=True)
class Feedback:
    passed: bool
    message: str
    score: float = 0.0
    parts: dict[str, bool] = field(default_factory=dict)
    borrows: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check_learner(mine: OwnLearner, against: str = "perceptron", seed: int | None = None) -> Feedback:
    """Run a generator, function, class or object on small tables, and judge whether it follows this rule."""
    if against not in _RULES:
        raise InputError(f"against must be one of {', '.join(_RULES)}, not {against!r}.")
    if seed is not None and not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise InputError(f"The seed is a whole number from 0 to {2**32 - 1:,}, not {seed!r}.")
    program = Program(mine, getattr(mine, "__name__", type(mine).__name__), _SPARE_LINES)
    attempts = []
    for submission, verdict in _attempts(program, against, tables_for(seed or 0)):
        attempts.append((_feedback(submission, against, verdict), verdict.is_explained))
        if not verdict.lost:
            break
    # The interpretation under which it does best is the one that its author meant.
    return max(attempts, key=lambda attempt: (attempt[0].score, attempt[1]))[0]


def _attempts(program: Program, against: str, tables: Tables) -> Iterator[tuple[Submission, Verdict]]:
    """Under each possible interpretation."""
    is_kernel = against == "kernel-perceptron"
    first, probe = Submission(program, Interpretation(), is_kernel), tables.curved[0] if is_kernel else tables.wide[0]
    for has_zero_labels in (False, True):
        interpretations = [Interpretation(has_zero_labels=has_zero_labels)]
        try:
            if outputs := replace(first, interpretation=interpretations[0]).outputs(probe, 3):
                width = len(probe) if is_kernel else probe.X.shape[1]
                found = list(possible_interpretations(outputs[-1], width, has_zero_labels))
                with_a_bias = [each for each in found if each.place != "nowhere"]
                interpretations = [*found, *interpretations] if is_kernel else with_a_bias or found or interpretations
        except InputError as error:
            yield replace(first, interpretation=interpretations[0]), _failure(error)
            continue
        if against == "adaline" and has_zero_labels:
            interpretations = [replace(interpretation, cuts_at_a_half=True) for interpretation in interpretations]
        for interpretation in interpretations:
            submission = replace(first, interpretation=interpretation)
            try:
                yield submission, _judge(submission, against, tables)
            except InputError as error:
                yield submission, _failure(error)


def _failure(error: InputError) -> Verdict:
    return Verdict(EVERYTHING, evidence=str(error))


def _judge(mine: Submission, against: str, tables: Tables) -> Verdict:
    if not mine.program.counter and against not in ("perceptron", "pocket", "kernel-perceptron"):
        raise InputError(f"“{mine.program.name}” needs a parameter `epochs`, so that it can be run for a few.")
    verdict = _RULES[against][0](mine, tables)
    if verdict.lost or mine.counts_examples:
        return verdict
    for table in tables.small(4, (2, 3)) if against in ("adaline", "logistic-descent") else tables.separable[:2]:
        points = Examples(tables.points(table.X.shape[1]), np.ones(80))
        epochs = 3 if against in ("adaline", "logistic-descent") else AMPLE_EPOCHS
        if not _predicts_by_its_weights(mine, table, epochs, points):
            return Verdict(("predict",), "`predict` doesn't give the class of the sign of w·x + b, with these weights.")
    if against == "pocket" and not _predicts_by_its_weights(
        mine, tables.noisy[0], 4, Examples(tables.points(2), np.ones(80))
    ):
        return Verdict(("predict", "pocket"), "`predict` uses the perceptron's last weights, and not the pocket's.")
    return verdict


def _predicts_by_its_weights(mine: Submission, table: Examples, epochs: int, points: Examples) -> bool:
    answers, scores = mine.predictions(table, epochs, points.X), with_ones(points) @ mine.final(table, epochs)
    return answers is None or bool(((answers == np.sign(scores)) | (np.abs(scores) < 1e-9)).all())


def _feedback(mine: Submission, against: str, verdict: Verdict) -> Feedback:
    program, has_predict = mine.program, mine.program.form in ("a class", "an object")
    points = _RULES[against][1] | ({"predict": 1} if has_predict else {})
    parts = {part: part not in verdict.lost for part in points}
    score = sum(points[part] for part in points if parts[part]) / sum(points.values())
    rule, borrows = f"{possessive(MODELS[against].phrase)} rule", tuple(sorted(program.guard.borrows))
    labels = "It assumes the labels 0 and 1, so it was given those." if mine.interpretation.has_zero_labels else ""
    labels = labels or "It was given the labels −1 and +1."
    understood = f"It was understood as {program.form} that gives {mine.interpretation}. {labels}"
    if not verdict.lost:
        lines = [f"Passed. “{program.name}” follows {rule}, {verdict.text}.", understood]
    elif verdict.text:
        lost = listed([part for part in parts if not parts[part]])
        lines = [f"Not yet. “{program.name}” differs from {rule}.", f"Likely cause: {verdict.text}", verdict.evidence]
        lines += [understood, f"Score {score:.0%}: no credit for {lost}."]
    else:
        return Feedback(False, f"Not yet. {verdict.evidence}", 0.0, parts, borrows)
    if max(map(len, mine.runs.values())) < 2:
        lines.append(
            f"Only its last weights can be seen, so those were checked, on {len(mine.runs)} runs. For a diagnosis "
            "update by update, write it as a generator that yields its weights after each."
        )
    if borrows:
        lines.append(f"It calls the learners of {listed(borrows)}.")
    return Feedback(not verdict.lost, "\n".join(filter(None, lines)), score, parts, borrows)
