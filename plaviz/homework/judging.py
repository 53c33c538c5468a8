"""A program against a rule, under each way to read it. `check_learner` and `run` both understand a program by this."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from types import ModuleType

from plaviz.errors import InputError
from plaviz.homework import averaged_check, perceptron_check, pocket_check
from plaviz.homework.descent_check import check_descent
from plaviz.homework.interpretation import Interpretation, possible_interpretations
from plaviz.homework.kernel_check import check_kernel_perceptron
from plaviz.homework.program import Program
from plaviz.homework.references import find_fault
from plaviz.homework.submission import Submission, Verdict, agrees, differs, written
from plaviz.homework.tables import FEW_EPOCHS, Tables, new_points
from plaviz.learn.arithmetic import Examples
from plaviz.learn.learners import adaline, logistic_descent

Check = Callable[[Submission, Tables], Verdict]
KERNEL = "kernel-perceptron"
NO_BIAS = "there is no bias. X has no column of ones, so add one, or keep a bias apart."


@dataclass(frozen=True)
class Rule:
    points: dict[str, int]  # by part. A class also has one for `predict`
    check: Check
    explain: Check | None = None  # slower, and it looks for the cause
    needs_epochs: bool = True


def _explained(module: ModuleType, check: Check, mine: Submission, tables: Tables) -> Verdict:
    verdict = check(mine, tables)
    if verdict.cause or not (fault := find_fault(mine, tables, module.RIGHT, module.FAULTS)):
        return verdict
    unseen = ("pocket",) if module is pocket_check else ()  # a pocket can't be judged around a wrong perceptron
    return replace(fault, lost=(*fault.lost, *unseen), evidence=verdict.evidence)


def _like_a_perceptron(points: dict[str, int], module: ModuleType, check: Check, needs_epochs: bool = False) -> Rule:
    return Rule(points, check, partial(_explained, module, check), needs_epochs)


_OF_A_PERCEPTRON = {"update": 3, "bias": 2, "mistakes": 3, "stopping": 2}
_OF_DESCENT = {"gradient": 4, "update": 3, "bias": 2, "stopping": 1}
RULES = {
    "perceptron": _like_a_perceptron(_OF_A_PERCEPTRON, perceptron_check, perceptron_check.check_perceptron),
    "pocket": _like_a_perceptron(_OF_A_PERCEPTRON | {"pocket": 10}, pocket_check, pocket_check.check_pocket),
    "averaged": _like_a_perceptron(
        {"update": 3, "bias": 2, "average": 5}, averaged_check, averaged_check.check_averaged, True
    ),
    **{
        each.name: Rule(_OF_DESCENT, partial(check_descent, each), partial(check_descent, each, explains=True))
        for each in (adaline.LEARNER, logistic_descent.LEARNER)
    },
    KERNEL: Rule({"kernel": 3, "update": 3, "mistakes": 2, "stopping": 2}, check_kernel_perceptron, needs_epochs=False),
}


@dataclass(frozen=True)
class Grading:
    mine: Submission
    against: str
    verdict: Verdict
    failure: InputError | None = None

    @property
    def points(self) -> dict[str, int]:
        return RULES[self.against].points | ({"predict": 1} if self.mine.program.is_model else {})

    @property
    def score(self) -> float:
        return sum(points for part, points in self.points.items() if part not in self.verdict.lost) / sum(
            self.points.values()
        )


def understanding_of(mine: Submission) -> str:
    how, program = mine.interpretation, mine.program
    labels = (
        "It assumes the labels 0 and 1, so it was given those."
        if how.has_zero_labels
        else "It was given the labels −1 and +1."
    )
    return f"It was understood as {program.form} that gives {how}. {labels}"


def readings(program: Program, probe: Examples, is_kernel: bool = False, label_pairs: int = 2) -> Iterator[Submission]:
    """Each way in which it might be meant, the stated form first."""
    first = Submission(program, Interpretation(), is_kernel)
    for has_zero_labels in (False, True)[:label_pairs]:
        plain, found = Interpretation(has_zero_labels=has_zero_labels), []
        with suppress(InputError, IndexError):  # the plain reading will meet that again, and tell of it
            output = replace(first, interpretation=plain).outputs(probe, 3)[0]
            found = possible_interpretations(output, len(probe) if is_kernel else probe.X.shape[1], has_zero_labels)
        with_a_bias = [each for each in found if each.place != "nowhere"]
        found = (
            [*(each for each in found if each.bias_sign > 0), plain] if is_kernel else with_a_bias or found or [plain]
        )
        found += [replace(each, cuts_at_a_half=True) for each in found if has_zero_labels and not is_kernel]
        yield from (replace(first, interpretation=each) for each in found)


def judge(
    program: Program, rules: Sequence[str], tables: Tables, explains: bool = True, label_pairs: int = 2
) -> Grading:
    """The reading under which it does best is the one that its author meant."""
    is_kernel = KERNEL in rules
    attempts = []
    for mine in readings(program, tables.curved[0] if is_kernel else tables.wide[0], is_kernel, label_pairs):
        for against in (each for each in rules if each == "adaline" or not mine.interpretation.cuts_at_a_half):
            attempts.append(_attempt(mine, against, RULES[against].check, tables))
            if not attempts[-1].verdict.lost:
                return attempts[-1]
    if wrong_predict := next((each for each in attempts if each.verdict.lost[0] == "predict"), None):
        return wrong_predict
    # Only the readings under which the most was seen to be right are explained.
    best = [each for each in attempts if each.score == max(other.score for other in attempts)]
    explain = [(each, RULES[each.against].explain) for each in best if explains and not each.failure]
    explained = [
        _attempt(each.mine, each.against, how, tables)
        for each, how in explain
        if how and each.mine.interpretation.bias_sign > 0
    ]
    return min(
        (each for each in [*explained, *best] if each.verdict.cause),
        key=lambda each: each.verdict.chance,
        default=best[0],
    )


def _attempt(mine: Submission, against: str, check: Check, tables: Tables) -> Grading:
    try:
        mine.outputs(tables.curved[0] if against == KERNEL else tables.wide[0], 3)
        if RULES[against].needs_epochs and not mine.program.counter:
            return Grading(mine, against, differs("it needs a parameter `epochs`, so that it can be run for a few."))
        verdict = check(mine, tables)
        if verdict.cause and verdict.lost[0] == "bias" and mine.interpretation.place == "nowhere":
            verdict = replace(verdict, cause=NO_BIAS)
        if not verdict.lost and against != KERNEL:
            verdict = _wrong_predictions(mine, against, tables) or verdict
    except InputError as error:
        return Grading(mine, against, differs(str(error)), error)
    return Grading(mine, against, verdict)


def _wrong_predictions(mine: Submission, against: str, tables: Tables) -> Verdict | None:
    """A pocket's must also be right where it differs from the perceptron."""
    for table in [*tables.separable[:2], *tables.noisy[:2] * (against == "pocket")] * mine.program.is_model:
        points, weights = new_points(table.X.shape[1]), mine.final(table, FEW_EPOCHS)
        answers, scores = mine.predictions(table, FEW_EPOCHS, points), points @ weights[1:] + weights[0]
        if answers is not None and not agrees(answers, scores, may_be_numbers="gradient" in RULES[against].points):
            told = "its training is right, but `predict` doesn't give the class of the sign of w·x + b."
            evidence = f"For the scores {written(scores[:8])} it gives {answers[:8].tolist()}."
            return Verdict(("predict", "pocket") if table in tables.noisy else ("predict",), told, evidence)
    return None
