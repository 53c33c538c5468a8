"""`plaviz.check_learner`."""

from dataclasses import dataclass
from typing import Literal

from plaviz.errors import InputError
from plaviz.learn.arithmetic import Floats, Tie
from plaviz.learn.homework.causes import NOT_COPIED, UNKNOWN_START, UNKNOWN_WEIGHTS, keeps_no_copy, likely_cause
from plaviz.learn.homework.own_learner import OwnLearner, require_function, run_own_learner
from plaviz.learn.homework.trial import EPOCHS, TABLES, Trial, changes, multiple_of
from plaviz.learn.task import Step
from plaviz.words import rounded, signed

_TIES: dict[Tie, str] = {
    "mistake": "a score of 0 is always a mistake",
    "positive": "a score of 0 means +1",
    "negative": "a score of 0 means −1",
}


@dataclass(frozen=True)
class Feedback:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check_learner(mine: OwnLearner, against: Literal["perceptron", "pocket"] = "perceptron") -> Feedback:
    """Run `mine(X, y, epochs)` on a few small tables, and name the first update at which it parts from the rule."""
    if against not in ("perceptron", "pocket"):
        raise InputError(f'against must be "perceptron" or "pocket", not {against!r}.')
    name, is_pocket = getattr(mine, "__name__", "mine"), against == "pocket"
    require_function(mine, name)
    try:
        runs = [changes(run_own_learner(mine, name, table, EPOCHS), table) for table in TABLES]
        is_shared = is_pocket and any(keeps_no_copy(mine, name, table) for table in TABLES)
    except InputError as error:
        return Feedback(False, f"Not yet. {error}")

    eta = _learning_rate(runs[0])
    runs = [[weights / eta for weights in run] for run in runs]
    by_tie = ([Trial(table, tie, is_pocket, run) for table, run in zip(TABLES, runs, strict=True)] for tie in _TIES)
    trials = max(by_tie, key=_agreement)
    rule = f"the {against}'s rule"
    choices = f"the tie rule “{trials[0].tie}” ({_TIES[trials[0].tie]}) and learning rate {rounded(eta)}"
    for trial in trials:
        if k := trial.parting:
            cause = NOT_COPIED if is_shared else likely_cause(trial, k)
            lines = [f"Not yet. “{name}” parts from {rule} {_comparison(trial, k, eta)}"]
            lines += [f"Likely cause: {cause}"] * bool(cause)
            table = f"X = {trial.examples.X.astype(int).tolist()}, y = {trial.examples.y.astype(int).tolist()}"
            return Feedback(False, "\n".join([*lines, f"This is for {table}, epochs = {EPOCHS},", f"with {choices}."]))
    if is_shared:
        return Feedback(False, f"Not yet. “{name}” yields the right weights, but {NOT_COPIED}")
    return Feedback(True, f"Passed. “{name}” follows {rule} on all {len(TABLES)} tables, with {choices}.")


def _learning_rate(first_run: list[Floats]) -> float:
    """The first update is a multiple of one example."""
    factors = (abs(multiple_of(weights[1:], x)) for weights in first_run[1:2] for x in TABLES[0].X)
    return next(filter(None, factors), 1.0)


def _agreement(trials: list[Trial]) -> tuple[int, int, bool]:
    """The student's tie rule is the one that they follow longest; of equals, one under which the cause is clear."""
    for number, trial in enumerate(trials):
        if k := trial.parting:
            return number, k, likely_cause(trial, k) not in ("", UNKNOWN_START, UNKNOWN_WEIGHTS)
    return len(trials), 0, True


def _comparison(trial: Trial, k: int, eta: float) -> str:
    """Where it happens, and the weights."""
    expected = [step.weights for step in trial.expected]
    steps = trial.expected[k : k + 1]
    if trial.is_pocket and k < len(trial.actual) and (update := trial.update_with(trial.actual[k])):
        stray = trial.updates[update]
        if stray.time > trial.expected[k - 1].time and not (steps and steps[0].time < stray.time):
            steps, expected = [stray], [*expected[:k], expected[k - 1]]  # here the pocket should have stayed as it was

    def shown(run: list[Floats], at: int) -> str:
        if at == len(run):
            return "no more changes"
        errors = f", with {trial.errors(run[at])} misclassified" * trial.is_pocket
        return f"({', '.join(rounded(weight * eta) for weight in run[at])}){errors}"

    return (
        f"{_moment(trial, steps[0]) if steps else 'after the rule has made its last change'}.\n"
        f"  before:   {shown(expected, k - 1)}; the bias comes first\n"
        f"  expected: {shown(expected, k)}\n"
        f"  actual:   {shown(trial.actual, k)}"
    )


def _moment(trial: Trial, step: Step) -> str:
    update, examples = [each.time for each in trial.updates].index(step.time), trial.examples
    return (
        f"at update {update}, in epoch {-(-step.time // len(examples))}, on the example "
        f"X[{step.row}] = ({', '.join(map(rounded, examples.X[step.row]))}) with y = {signed(examples.y[step.row])}"
    )
