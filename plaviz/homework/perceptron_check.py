"""Is it a perceptron? Each update must add η·y·x for a misclassified example, and it must stop when it should."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from plaviz.homework.counting import as_counts, can_reach, enlarged, multiples
from plaviz.homework.submission import (
    EVERYTHING,
    Submission,
    Verdict,
    is_multiple,
    on_table,
    unexplained,
    written,
)
from plaviz.homework.tables import AMPLE_EPOCHS, FEW_EPOCHS, TIES, Tables, errors, textbook_run, with_ones
from plaviz.learn.arithmetic import Examples, Floats, Integers, Tie
from plaviz.words import rounded, signed

_TIE_RULES = {"mistake": "is always a mistake", "positive": "means +1", "negative": "means −1"}
_THE_UPDATE = "An update adds η·y·x to w, and η·y to the bias."
_ONE_CLASS = "only one class's mistakes are corrected. Update whenever the prediction isn't the label, either way."
_STRICT_TEST = "Zero weights score 0, so `y * score < 0` never holds: decide what a score of 0 means."
_NO_BIAS_IN_SCORE = "the score leaves out the bias. It is w·x + b."


@dataclass(frozen=True, eq=False)
class PerceptronCheck:
    mine: Submission
    tables: Tables

    def verdict(self, counts_epochs: bool = True) -> Verdict:
        fault = self._never_moves() or self._wrong_sum() or self._wrong_bias() or self._wrong_examples()
        fault = fault or self._ends_too_early() or (self._wrong_epochs() if counts_epochs else None)
        if fault:
            return Verdict(fault.lost, fault.text, fault.evidence or self._first_wrong_step(), fault.is_explained)
        return Verdict(text=self.description)

    @cached_property
    def starts_at_zero(self) -> bool:
        """Or else something that is in no example is in its weights."""
        finals = [(table, self.mine.final(table, AMPLE_EPOCHS)) for table in self.tables.wide]
        if all(multiples(table, final)[1] for table, final in finals):
            start = self._start(self.tables.wide[0])
            return start is None or not start.any()
        return False

    def _start(self, table: Examples) -> Floats | None:
        """If it is always the same."""
        start, other = self.mine.start(table), self.mine.start(Examples(table.X * 2, table.y))
        return start if start is not None and other is not None and np.array_equal(start, other) else None

    @cached_property
    def wide(self) -> list[Examples]:
        return [table if self.starts_at_zero else enlarged(table) for table in self.tables.wide]

    @cached_property
    def added(self) -> list[Floats]:
        """For each wide table, how much of each example's y·x is in its last weights."""
        return [multiples(table, self.mine.final(table, AMPLE_EPOCHS))[0] for table in self.wide]

    @cached_property
    def unit(self) -> float:
        """One update's worth: the largest amount of which all are whole multiples, or else the least."""
        sizes = np.abs(np.concatenate(self.added))
        noise = 1e-7 * sizes.max() if self.starts_at_zero else max(2e-6, 1e-5 * sizes.max())
        if (least := float(sizes[sizes > noise].min(initial=np.inf))) == np.inf:
            return least
        units = (least / parts for parts in range(1, 2 * AMPLE_EPOCHS))
        return next((unit for unit in units if as_counts(sizes, unit) is not None), least)

    @cached_property
    def counts(self) -> list[Integers]:
        """Empty, unless all are whole numbers."""
        found = [counts for each in self.added if (counts := as_counts(each, self.unit)) is not None]
        return found if len(found) == len(self.added) else []

    @cached_property
    def step_size(self) -> int:
        """2 for (y − sign(s))·x, whose first update is half of the others."""
        return 2 if all(np.sum(counts % 2) == 1 for counts in self.counts) and self._is_reached(2) else 1

    @cached_property
    def cyclic_tie(self) -> Tie | None:
        """Its tie rule, if it starts from 0 and takes the examples as they come."""
        tables = [*self.tables.wide, *self.tables.separable[:4]]

        def follows(tie: Tie) -> bool:
            ends = (
                (self.mine.final(table, AMPLE_EPOCHS), textbook_run(table, AMPLE_EPOCHS, tie)[-1]) for table in tables
            )
            return all(is_multiple(final, step.weights) for final, step in ends)

        return next(filter(follows, TIES), None)

    @property
    def description(self) -> str:
        eta, start = rounded(self.unit * self.step_size, 3), "" if self.starts_at_zero else "a start that isn't zero, "
        if tie := self.cyclic_tie:
            return f"with the tie rule “{tie}” (a score of 0 {_TIE_RULES[tie]}) and learning rate {eta}"
        return f"with {start}its own order of examples and learning rate {eta}"

    def _never_moves(self) -> Verdict | None:
        if self.unit < np.inf:
            return None
        if not self.starts_at_zero:
            return unexplained(f"its weights are a guess, or those of another algorithm. {_THE_UPDATE}")
        # Labels of ±2 wake a test such as `guess - y > 0`, and leave `y * score < 0` asleep.
        table = self.wide[0]
        if not self.mine.interpretation.has_zero_labels and self.mine.final(Examples(table.X, 2 * table.y), 1).any():
            return Verdict(EVERYTHING, _ONE_CLASS)
        return Verdict(EVERYTHING, f"it never updates. {_STRICT_TEST}")

    def _wrong_sum(self) -> Verdict | None:
        added, labels = np.concatenate(self.added) / self.unit, np.concatenate([table.y for table in self.wide])
        finals = np.concatenate([self.mine.final(table, AMPLE_EPOCHS)[1:] for table in self.tables.wide])
        if (finals == finals.round()).all():
            cause = "the weights are an integer array, which cuts off each update's decimals. Start from np.zeros(…)."
            return Verdict(("update",), cause)
        if self._has_a_changing_rate():
            return Verdict(("update",), "the size of the step changes. Every update has the same learning rate.")
        if not self.counts:
            return unexplained(f"its weights are no sum of updates, so this is another algorithm. {_THE_UPDATE}")
        if (added < 0.5).all():
            return Verdict(("update", "bias"), f"the sign is reversed. {_THE_UPDATE}")
        if (added < -0.5).any():
            if abs((added * labels).sum()) > np.abs(added).sum() - 0.5:
                return Verdict(("update", "bias"), f"the class y is left out of the update. {_THE_UPDATE}")
            return unexplained(f"some examples are added with the wrong sign. {_THE_UPDATE}")
        if len(set(labels[added > 0.5])) == 1:
            return Verdict(("mistakes", "stopping"), _ONE_CLASS)
        return None

    def _has_a_changing_rate(self) -> bool:
        """Each yield adds one example, but not the same amount of it."""
        found = [(table, np.diff(self.mine.states(table, AMPLE_EPOCHS)[:20], axis=0)) for table in self.wide]
        steps = [multiples(table, step)[0] for table, each in found for step in each]
        is_single = all(np.sum(np.abs(step) > 1e-4 * step.max()) == 1 for step in steps)
        return is_single and len({f"{step.max():.3g}" for step in steps}) > 3

    def _wrong_bias(self) -> Verdict | None:
        if self.mine.interpretation.place == "nowhere":
            return Verdict(("bias",), "there is no bias. X has no column of ones, so add one, or keep a bias apart.")
        start = np.zeros(1) if self.starts_at_zero else self._start(self.wide[0])
        if start is None:  # the separable tables will tell
            return None
        moved, wanted = [], []
        for table in self.wide:
            for state in [*self.mine.states(table, AMPLE_EPOCHS)[:20], self.mine.final(table, 1)]:
                moved.append(state[0] - (0.0 if self.starts_at_zero else self.mine.final(table, 0)[0]))
                wanted.append(multiples(table, state)[0] @ table.y)
        if np.allclose(moved, wanted, rtol=1e-4, atol=self.unit / 50):
            return None
        how = "is updated wrongly" if any(moved) else "is not updated"
        return Verdict(("bias",), f"the bias {how}. An update adds y to it, times the learning rate if there is one.")

    def _is_reached(self, size: int, has_bias: bool = True) -> bool:
        for table in self.wide:
            moves = table.y[:, np.newaxis] * (with_ones(table) if has_bias else table.X)
            seen = [multiples(table, state)[0] for state in self.mine.states(table, AMPLE_EPOCHS)]
            counts = [np.zeros(len(table), np.int64), *(np.round(each / self.unit).astype(np.int64) for each in seen)]
            if not all(can_reach(moves @ moves.T, before, after, size) for before, after in pairwise(counts)):
                return False
        return True

    def _wrong_examples(self) -> Verdict | None:
        added, labels = np.concatenate(self.added), np.concatenate([table.y for table in self.wide])
        if all(np.ptp(each) < 1e-3 * self.unit for each in self.added):
            cause = (
                "it adds all examples, misclassified or not. Update on one example at a time, and only on a mistake."
            )
            return Verdict(("mistakes", "stopping"), cause)
        if (added[labels < 0] > AMPLE_EPOCHS / 2 * self.unit).all() or self._adds_negatives_for_ever():
            cause = (
                "it predicts 0 or 1, but updates as if the labels were −1 and +1. Use one pair of labels throughout."
            )
            return Verdict(("mistakes",), cause)
        if self._is_reached(self.step_size):
            return None
        if self._is_reached(1, has_bias=False):
            return Verdict(("bias",), _NO_BIAS_IN_SCORE)
        advice = "Score each with the newest weights, and update only if y·s ≤ 0."
        return Verdict(("mistakes",), f"it updates on examples that are classified correctly. {advice}")

    def _adds_negatives_for_ever(self) -> bool:
        by_table = zip(self.added, self.wide, strict=True)
        return all(np.ptp(added[table.y < 0]) < 1e-3 * self.unit < added[table.y < 0][0] for added, table in by_table)

    def _ends_too_early(self) -> Verdict | None:
        epochs = AMPLE_EPOCHS if self.starts_at_zero else 10 * AMPLE_EPOCHS  # small steps must outweigh the start
        tried = [*((table, AMPLE_EPOCHS) for table in self.wide), *((each, epochs) for each in self.tables.separable)]
        # A random start may need no update, and then a generator has nothing to yield.
        tried = [(table, epochs) for table, epochs in tried if self.starts_at_zero or self.mine.outputs(table, epochs)]
        finals = [(table, self.mine.final(table, epochs), epochs) for table, epochs in tried]
        failed = [
            each for each in finals if min(errors(*each[:2], tie) for tie in TIES) and not _ends_on_a_tie(*each[:2])
        ]
        if not failed:
            return None
        table, final, epochs = failed[0]
        wrong = np.flatnonzero(table.y * (with_ones(table) @ final) <= 0)[0]
        evidence = (
            f"It ends with {written(final)}, bias first, which misclassify X[{wrong}].\n{on_table(table, epochs)}"
        )
        counts = np.array(self.counts)
        if not (counts[:, 0].any() and counts[:, -1].any()):
            return Verdict(
                ("stopping",), f"it never visits the {'last' if counts[:, 0].any() else 'first'} example.", evidence
            )
        if counts.max() <= self.step_size:
            cause = "it stops after one epoch. Look at the indentation of `return`, and at where the weights start."
            return Verdict(("stopping",), cause, evidence)
        if self._separates_without_its_bias() and (not self.starts_at_zero or self._is_reached(1, has_bias=False)):
            cause = _NO_BIAS_IN_SCORE if self.starts_at_zero else f"the bias isn't updated, or {_NO_BIAS_IN_SCORE}"
            return Verdict(("bias",), cause, evidence)
        cause = "it stops too early, while an example is still misclassified."
        if self.mine.program.form == "a generator":
            cause += " Or it yields before the update instead of after it."
        return Verdict(("stopping",), cause, evidence)

    def _separates_without_its_bias(self) -> bool:
        return all((table.y * (table.X @ self.mine.final(table, AMPLE_EPOCHS)[1:]) > 0).all() for table in self.wide)

    def _wrong_epochs(self) -> Verdict | None:
        """A count of another name than epochs may be one of updates or of visits."""
        if not (counter := self.mine.program.counter):  # it may run until no mistake is left
            return None
        for table in self.tables.noisy[:3]:
            states = self.mine.states(table, FEW_EPOCHS)
            evidence = f"It ends with {written(states[-1])}, bias first.\n{on_table(table, FEW_EPOCHS)}"
            is_right = len(states) <= 1 + FEW_EPOCHS * len(table)
            if tie := self.cyclic_tie:
                run = textbook_run(table, 2 * FEW_EPOCHS * len(table), tie)
                times = [FEW_EPOCHS * len(table), *([] if "epoch" in counter else [FEW_EPOCHS, run[FEW_EPOCHS].time])]
                is_right = any(
                    is_multiple(states[-1], [s for s in run if s.time <= time][-1].weights) for time in times
                )
            if not is_right:
                return Verdict(("stopping",), "it makes more or fewer passes than `epochs`.", evidence)
        return None

    def _first_wrong_step(self) -> str:
        """The first yield that isn't the one before plus a misclassified example."""
        if not self.starts_at_zero and len(self.mine.states(self.tables.wide[0], AMPLE_EPOCHS)) < 2:
            return ""
        eta = self.unit * (self.step_size if self.counts else 1) if self.unit < np.inf and self.counts else 1.0
        for table in self.tables.separable[:4]:
            states, moves = self.mine.states(table, FEW_EPOCHS), table.y[:, np.newaxis] * with_ones(table)
            if self.mine.program.form != "a generator":
                expected = eta * textbook_run(table, FEW_EPOCHS)[-1].weights
                lines = f"  expected: {written(expected)}, in the table's order; the bias comes first"
                return f"In the end:\n{lines}\n  actual:   {written(states[-1])}\n{on_table(table, FEW_EPOCHS)}"
            states = [np.zeros(moves.shape[1]), *states] if self.starts_at_zero and states[0].any() else states
            for update, (before, after) in enumerate(pairwise(states), start=1):
                wrong = np.flatnonzero(moves @ before <= 1e-9)
                if len(wrong) and not np.isclose(before + eta * moves[wrong], after).all(axis=1).any():
                    k = max(
                        wrong, key=lambda k: abs(moves[k, 1:] @ (after - before)[1:]) / np.linalg.norm(moves[k, 1:])
                    )
                    return (
                        f"At update {update}, on X[{k}] = {written(table.X[k])} with y = {signed(table.y[k])}:\n"
                        f"  before:   {written(before)}; the bias comes first\n"
                        f"  expected: {written(before + eta * moves[k])}\n"
                        f"  actual:   {written(after)}\n{on_table(table, FEW_EPOCHS)}"
                    )
        return ""


def _ends_on_a_tie(table: Examples, weights: Floats) -> bool:
    """Rounding leaves a tie a little to either side."""
    margins = table.y * (with_ones(table) @ weights)
    return bool(margins.min() > -1e-9 * np.abs(margins).max() and margins.max() > 0)
