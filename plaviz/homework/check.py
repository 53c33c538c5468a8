"""`plaviz.check_learner`."""

from dataclasses import dataclass, field
from numbers import Integral

from plaviz.errors import InputError
from plaviz.homework.judging import NO_BIAS, RULES, Grading, judge, understanding_of
from plaviz.homework.program import SPARE_LINES_ON_SMALL_TABLES, OwnLearner, Program
from plaviz.homework.tables import tables_for
from plaviz.homework.wrappers import advice
from plaviz.learn.models import MODELS
from plaviz.words import listed, possessive


@dataclass(frozen=True)
class Feedback:
    passed: bool
    message: str
    score: float = 0.0
    parts: dict[str, bool] = field(default_factory=dict)
    borrows: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check_learner(mine: OwnLearner, against: str = "perceptron", seed: int | None = None) -> Feedback:
    """Run a generator, function, class or object on small tables, and judge whether it follows this rule."""
    if against not in RULES:
        raise InputError(f"against must be one of {', '.join(RULES)}, not {against!r}.")
    if seed is not None and not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise InputError(f"The seed is a whole number from 0 to {2**32 - 1:,}, not {seed!r}.")
    program = Program(mine, getattr(mine, "__name__", type(mine).__name__), SPARE_LINES_ON_SMALL_TABLES)
    attempt = judge(program, [against], tables := tables_for(seed or 0))
    verdict, lines = attempt.verdict, _lines(attempt)
    is_explained = verdict.cause and attempt.score and attempt.mine.interpretation.place != "nowhere"
    if verdict.lost and verdict.lost[0] != "predict" and not is_explained:
        wrapper, passes = advice(program, [against], tables, bool(attempt.failure))
        if passes:  # then the difference is no fault
            form = f"Not yet. “{program.name}” differs from the form (X, y, epochs), with the labels −1 and +1."
            lines = (
                lines
                if attempt.failure
                else [form, *[f"As it is, {NO_BIAS}"] * (attempt.mine.interpretation.place == "nowhere")]
            )
        lines.append(wrapper)
    if borrows := tuple(sorted(program.guard.borrows)):
        lines.append(f"It calls the learners of {listed(borrows)}.")
    parts = {part: part not in verdict.lost for part in attempt.points}
    return Feedback(not verdict.lost, "\n".join(filter(None, lines)), attempt.score, parts, borrows, verdict.unchecked)


def _lines(attempt: Grading) -> list[str]:
    verdict, mine, rule = attempt.verdict, attempt.mine, f"{possessive(MODELS[attempt.against].phrase)} rule"
    if attempt.failure:
        return [f"Not yet. {verdict.text}"]
    if verdict.lost:
        finding = f"Likely cause: {verdict.cause}" if verdict.cause else f"What differs: {verdict.text}"
        lost = listed([part for part in attempt.points if part in verdict.lost])
        score = f"Score {attempt.score:.0%}: no credit for {lost}."
        return [
            f"Not yet. “{mine.program.name}” differs from {rule}.",
            finding,
            verdict.evidence,
            understanding_of(mine),
            score,
        ]
    lines = [f"Passed. “{mine.program.name}” follows {rule}, {verdict.text}.", understanding_of(mine)]
    if verdict.unchecked:
        lines.append(
            f"Not seen, so not checked: {listed(verdict.unchecked)}. Take `epochs`, and yield after every update."
        )
    elif max(map(len, mine.runs.values())) < 2:
        lines.append(f"Only its last weights can be seen, so those were checked, on {len(mine.runs)} runs.")
    return lines
