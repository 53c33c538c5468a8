"""Is it a perceptron? Its weights must come from updates on mistakes, and it must stop when it should."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from plaviz.homework.references import THE_UPDATE, Reference, Runs, directions, find_among, outcomes, simulate
from plaviz.homework.submission import EVERYTHING, Submission, Verdict, differs, on_table, written
from plaviz.homework.tables import AMPLE_EPOCHS, FEW_EPOCHS, MAX_UPDATES, TIES, Tables, reachable, with_ones
from plaviz.learn.arithmetic import Examples, Floats, Tie
from plaviz.words import rounded, signed

_TIE_RULES = {"mistake": "is always a mistake", "positive": "means +1", "negative": "means −1"}
_MAX_EPOCHS = 10_000  # small steps must outweigh a start that isn't zero
_NEVER = "its weights stay 0: it never updates, or never swaps a pocket. At the start, every score is 0."


def _before_the_last_update(runs: Runs) -> list[Floats]:
    return [runs.at(np.maximum(0, runs.errors.shape[1] - 2 - np.isfinite(runs.errors)[:, ::-1].argmax(axis=1)))]


RIGHT = Reference()
FAULTS = [Reference("it yields before the update instead of after it.", ("stopping",), keep=_before_the_last_update)]


def check_perceptron(mine: Submission, tables: Tables) -> Verdict:
    check = PerceptronCheck(mine, tables, RIGHT)
    return check.wrong_updates() or check.wrong_epochs() or check.passed


@dataclass(frozen=True, eq=False)
class PerceptronCheck:
    mine: Submission
    tables: Tables
    right: Reference

    @cached_property
    def starts_at_zero(self) -> bool:
        return self.mine.starts_at_zero(self.tables.wide[0])

    def ends(self, table: Examples, epochs: int, seed: int = 0) -> Floats:
        return self.mine.final(table, epochs, seed) if self.starts_at_zero else self.mine.moved(table, epochs, seed)

    @cached_property
    def step_size(self) -> int:
        """2 for (y − sign(s))·x, whose first update is half of the others."""
        return 2 if self._unreachable(1) and not self._unreachable(2) else 1

    def _unreachable(self, size: int) -> str:
        """The first weights that no order of mistakes gives."""
        for seed, table in product(range(3), self.tables.wide):
            every, _ = reachable(table, self.starts_at_zero, size, MAX_UPDATES)
            on_the_way = self.mine.states(table, AMPLE_EPOCHS, seed)[:MAX_UPDATES] if self.starts_at_zero else []
            for weights in [*on_the_way, self.ends(table, AMPLE_EPOCHS, seed)]:
                if find_among(weights, every) is None:
                    final = self.mine.final(table, AMPLE_EPOCHS, seed)
                    return f"It ends with {written(final)}, bias first.\n{on_table(table, AMPLE_EPOCHS)}"
        return ""

    @cached_property
    def eta(self) -> float:
        every, _ = reachable(table := self.tables.wide[-1], self.starts_at_zero, self.step_size, MAX_UPDATES)
        same = find_among(final := self.ends(table, AMPLE_EPOCHS), every[1:])
        return 1.0 if same is None else float(np.linalg.norm(final[1:]) / np.linalg.norm(same[1:])) * self.step_size

    @cached_property
    def cyclic_tie(self) -> Tie | None:
        """Its tie rule, if it starts from 0 and takes the examples as they come."""
        tables = [*self.tables.wide, *self.tables.separable[:4]] * self.starts_at_zero

        def follows(tie: Tie, table: Examples) -> bool:
            return (
                find_among(self.mine.final(table, AMPLE_EPOCHS), outcomes(RIGHT, table, 12, "cyclic", tie)) is not None
            )

        return next((tie for tie in TIES if tables and all(follows(tie, table) for table in tables)), None)

    @property
    def passed(self) -> Verdict:
        eta, start = rounded(self.eta, 3), "" if self.starts_at_zero else "a start that isn't zero, "
        if tie := self.cyclic_tie:
            return Verdict(text=f"with the tie rule “{tie}” (a score of 0 {_TIE_RULES[tie]}) and learning rate {eta}")
        unchecked = () if self.starts_at_zero or self.mine.program.counter else ("bias", "stopping")
        return Verdict(text=f"with {start}its own order of examples and learning rate {eta}", unchecked=unchecked)

    def wrong_updates(self) -> Verdict | None:
        finals = [self.ends(table, AMPLE_EPOCHS) for table in self.tables.wide]
        if not any(final[1:].any() for final in finals):
            return differs(
                _NEVER
                if self.starts_at_zero
                else f"its weights are a guess, or those of another algorithm. {THE_UPDATE}"
            )
        if evidence := self._unreachable(self.step_size):
            told = "no order of updates on misclassified examples, with one learning rate, gives its weights."
            return differs(f"{told} {THE_UPDATE}", self._first_wrong_step() or evidence)
        return self._ends_too_early()

    def _ends_too_early(self) -> Verdict | None:
        has_counter = bool(self.mine.program.counter)
        tables = [*self.tables.wide, *self.tables.separable] if self.starts_at_zero or has_counter else []
        for table in [*tables, *self.tables.long * (self.starts_at_zero and not has_counter)]:
            epochs = AMPLE_EPOCHS
            while (
                not self._separates(table, epochs)
                and has_counter
                and epochs < (1000 if self.starts_at_zero else _MAX_EPOCHS)
            ):
                epochs *= 10
            if not self._separates(table, epochs):
                given = (
                    on_table(table, epochs)
                    if len(table) < 20
                    else f"The table has {len(table)} examples, and takes 2 epochs."
                )
                evidence = f"It ends with {written(self.mine.final(table, epochs))}, bias first.\n{given}"
                lost: tuple[str, ...] = ("stopping",) if self.starts_at_zero else ("stopping", "bias")
                lost = EVERYTHING if table in self.tables.wide else lost  # there it has shown too little of the rule
                return Verdict(lost, "it stops on a separable table while an example is still misclassified.", evidence)
        return None

    def _separates(self, table: Examples, epochs: int) -> bool:
        """Rounding leaves a tie a little to either side. A random start may need no update, and so yield nothing."""
        margins = table.y * (with_ones(table) @ self.mine.final(table, epochs))
        is_idle = not self.starts_at_zero and not self.mine.outputs(table, epochs)
        return is_idle or bool(margins.min() > -1e-9 * np.abs(margins).max() and margins.max() > 0)

    def wrong_epochs(self) -> Verdict | None:
        """Without a count, it may run until no mistake is left."""
        counter, tie = self.mine.program.counter, self.cyclic_tie
        epochs = FEW_EPOCHS if tie else 1
        for table in (self.tables.noisy if tie else self.tables.tiny) if counter else ():
            if find_among(self.ends(table, epochs), self._possible_ends(table, epochs)) is None:
                evidence = (
                    f"It ends with {written(self.mine.final(table, epochs))}, bias first.\n{on_table(table, epochs)}"
                )
                return Verdict(
                    ("stopping",), f"its updates are right, but it doesn't end where `{counter}` says.", evidence
                )
        return None

    def _possible_ends(self, table: Examples, epochs: int) -> Floats:
        """An epoch has no more updates than examples. A count of another name may be of updates or visits."""
        if not self.cyclic_tie:
            return reachable(table, self.starts_at_zero, self.step_size, epochs * len(table))[0]
        runs, ends = simulate(RIGHT, table, 2 * epochs, "cyclic", self.cyclic_tie), [epochs * len(table)]
        if "epoch" not in (self.mine.program.counter or ""):
            ends += [
                epochs - 1,
                epochs,
                epochs + 1,
                *np.flatnonzero(np.isfinite(runs.errors[0]))[epochs - 2 : epochs + 1],
            ]
        parts = (Runs(runs.weights[:, : end + 1], runs.errors[:, : end + 1], len(table)) for end in ends)
        return np.vstack([kept for part in parts for kept in self.right.keep(part)])

    def _first_wrong_step(self) -> str:
        """The first yield, or else the first epoch, that the rule doesn't give."""
        table = self.tables.separable[0]
        moves, states = table.y[:, np.newaxis] * with_ones(table), self.mine.states(table, FEW_EPOCHS)
        if not self.starts_at_zero or (len(states) < 2 and not self.mine.program.counter):
            return ""
        if len(states) < 2:
            return self._first_wrong_epoch(table)
        for update, (before, after) in enumerate(pairwise([0 * moves[0]] * int(states[0].any()) + states), start=1):
            wrong = np.flatnonzero(moves @ before <= 1e-9)
            if len(wrong) and find_among(after - before, moves[wrong]) is None:
                k = wrong[np.abs(directions(moves[wrong, 1:]) @ (after - before)[1:]).argmax()]
                return (
                    f"At update {update}, on X[{k}] = {written(table.X[k])} with y = {signed(table.y[k])}:\n"
                    f"  before:   {written(before)}; the bias comes first\n"
                    f"  expected: {written(before + self.eta * moves[k])}\n"
                    f"  actual:   {written(after)}\n{on_table(table, FEW_EPOCHS)}"
                )
        return ""

    def _first_wrong_epoch(self, table: Examples) -> str:
        for epochs in range(1, FEW_EPOCHS + 1):
            final = self.mine.final(table, epochs)
            ends = np.vstack([outcomes(self.right, table, epochs, "cyclic", tie) for tie in TIES])
            if find_among(final, ends) is None:
                expected = f"  expected: {written(ends[0])} times η, in the table's order; the bias comes first"
                return f"After epoch {epochs}:\n{expected}\n  actual:   {written(final)}\n{on_table(table, epochs)}"
        return ""
