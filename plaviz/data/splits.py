"""Cutting a problem's examples into training, test and validation examples, and into folds."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold

from plaviz.data.groups import NONE
from plaviz.data.problem import Problem, Split
from plaviz.errors import InputError
from plaviz.words import count_of

_UNGROUP = f"set the groups to “{NONE}”"


def count_among(size: float, examples: int) -> int:
    """A size below 1 is a share, as in scikit-learn, and any other a count."""
    return int(size) if size >= 1 else int(np.ceil(size * examples))


def split_rows(problem: Problem, test_size: float, stratify: bool, seed: int | None) -> Split:
    """Without a seed nothing is shuffled: the last rows are the test examples."""
    rows = np.arange(len(problem.y))
    if problem.source.has_test_file or test_size == 0:
        return Split(rows[: problem.own_rows], rows[problem.own_rows :])
    test_rows = count_among(test_size, len(rows))
    if len(rows) - test_rows < 2:
        raise InputError(f"Of {len(rows):,} examples, fewer than 2 are left to train on. Lower the test share.")
    if seed is None:
        split = _last_rows(problem, rows, test_rows)
        _require_every_class(problem, split.train, "Shuffle before splitting")
        return split
    if problem.groups:
        return _split_groups(problem, test_rows / len(rows), stratify, seed)
    if stratify:
        for name, count in problem.class_counts(rows):
            if count < 2:
                raise InputError(
                    f"Class “{name}” has only 1 example, and a stratified split needs 2. Switch off "
                    "“Stratified”, or set the test share to 0."
                )
        if min(test_rows, len(rows) - test_rows) < len(problem.classes):
            raise InputError(
                f"A stratified split needs at least {len(problem.classes)} test examples, and as many to train on. "
                "Change the test share, set it to 0, or switch off “Stratified”."
            )
    random = np.random.RandomState(seed)
    if stratify:
        split = _stratified(problem.class_indexes, test_rows, random)
    else:
        shuffled = random.permutation(rows)
        split = Split(shuffled[test_rows:], shuffled[:test_rows])
    for name, count in problem.class_counts(split.train):
        if count == 0:
            raise InputError(
                f"Every example of class “{name}” went to the test set. Lower the test share or change the seed."
            )
    return split


def _stratified(classes: NDArray[np.intp], test_rows: int, random: np.random.RandomState) -> Split:
    """The split of `train_test_split`, draw for draw. Its Python lists take longer than training."""
    sizes = np.bincount(classes)
    to_train = _apportion(len(classes) - test_rows, sizes, random)
    _apportion(test_rows, sizes - to_train, random)  # it may draw numbers
    parts = [np.split(random.permutation(np.flatnonzero(classes == k)), [cut]) for k, cut in enumerate(to_train)]
    train, test = (random.permutation(np.concatenate(each)) for each in zip(*parts, strict=True))
    return Split(train, test)


def _apportion(total: int, sizes: NDArray[np.intp], random: np.random.RandomState) -> NDArray[np.intp]:
    """Divide `total` in proportion to the sizes, by the largest remainders. Equal remainders are drawn by lot."""
    remainders, whole = np.modf(sizes / sizes.sum() * total)
    counts = whole.astype(np.intp)
    for remainder in sorted(set(remainders.tolist()), reverse=True):
        if missing := total - counts.sum():
            equals = np.flatnonzero(remainders == remainder)
            counts[random.choice(equals, min(missing, len(equals)), replace=False)] += 1
    return counts


def _shuffled_groups(
    problem: Problem, rows: NDArray[np.intp], strata: NDArray[np.intp], seed: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each row's group, numbered by stratum and then at random; and each group's stratum, its first row's."""
    assert problem.groups
    _, firsts, groups = np.unique(problem.groups.numbers[rows], return_index=True, return_inverse=True)
    order = np.lexsort([np.random.RandomState(seed).permutation(len(firsts)), strata[firsts]])
    return np.argsort(order)[groups], strata[firsts][order]


def _split_groups(problem: Problem, share: float, stratify: bool, seed: int) -> Split:
    """The test set takes as many whole groups of each stratum as come nearest to the share."""
    rows = np.arange(len(problem.y))
    groups, strata = _shuffled_groups(problem, rows, problem.class_indexes * stratify, seed)
    sizes, totals = np.bincount(groups), np.bincount(strata[groups])
    middles = np.cumsum(sizes) - sizes / 2 - (np.cumsum(totals) - totals)[strata]
    places = (middles / totals[strata])[groups]
    is_test, shuffled = places <= max(share, places.min()), np.random.RandomState(seed).permutation(rows)
    split = Split(shuffled[~is_test[shuffled]], shuffled[is_test[shuffled]])
    _require_every_class(problem, split.train, "Lower the test share")
    return split


def _fold_of_groups(problem: Problem, rows: NDArray[np.intp], folds: int, seed: int) -> NDArray[np.intp]:
    groups, strata = _shuffled_groups(problem, rows, problem.class_indexes[rows], seed)
    if len(strata) < folds:
        raise InputError(f"There are only {count_of(len(strata), 'group')}. Use fewer folds, or {_UNGROUP}.")
    return groups % folds


def _require_every_class(problem: Problem, training: NDArray[np.intp], advice: str) -> None:
    for name, count in problem.class_counts(training):
        if count == 0 and problem.groups:
            raise InputError(f"No group with class “{name}” is left to train on. {advice}, or {_UNGROUP}.")
        if count == 0:
            raise InputError(f"No example of “{name}” is left to train on. Is the table sorted by class? {advice}.")


def _in_order(problem: Problem, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each one's place among these rows. All of a group stand where its last row does."""
    if not problem.groups:
        return np.arange(len(rows))
    groups, ends = problem.groups.numbers[rows], np.zeros(problem.groups.numbers.max() + 1, int)
    np.maximum.at(ends, groups, np.arange(len(rows)))
    return ends[groups]


def _last_rows(problem: Problem, rows: NDArray[np.intp], count: int) -> Split:
    """Hold out the last `count` rows, with the rest of their groups."""
    places = _in_order(problem, rows)
    is_out = places >= np.sort(places)[-min(count, len(rows))]
    return Split(rows[~is_out], rows[is_out])


def fold_rows(problem: Problem, folds: int, seed: int | None, fold: int, rows: NDArray[np.intp] | None = None) -> Split:
    """One of the stratified folds of these rows, or else of all. A test file takes no part.

    Its training examples come in a random order, as a split's do: many tables are sorted by class. Without a seed
    nothing is shuffled, and the folds are consecutive blocks.
    """
    rows = np.arange(problem.own_rows) if rows is None else rows
    if seed is None:
        numbers = _fold_of_blocks(problem, rows, folds)
        _require_every_class(problem, rows[numbers != fold], "Shuffle before splitting")
        return Split(rows[numbers != fold], rows[numbers == fold])
    if problem.groups:
        numbers = _fold_of_groups(problem, rows, folds, seed)
        _require_every_class(problem, rows[numbers != fold], "Use more groups")
    else:
        numbers = _fold_of_examples(problem, rows, folds, seed)
    return Split(np.random.RandomState([seed, fold]).permutation(rows[numbers != fold]), rows[numbers == fold])


def _fold_of_blocks(problem: Problem, rows: NDArray[np.intp], folds: int) -> NDArray[np.intp]:
    """Each row's fold. As in `KFold`, the first folds take what is left over. Groups stay whole."""
    distinct, places = np.unique(_in_order(problem, rows), return_inverse=True)
    if len(distinct) < folds:
        raise InputError(
            f"There are only {count_of(len(distinct), 'group' if problem.groups else 'example')}. Use fewer folds."
        )
    return np.repeat(np.arange(folds), [len(block) for block in np.array_split(distinct, folds)])[places]


def _fold_of_examples(problem: Problem, rows: NDArray[np.intp], folds: int, seed: int) -> NDArray[np.intp]:
    name, count = min(problem.class_counts(rows), key=lambda found: found[1])
    is_leaving_one_out = folds == len(rows) and count > 1
    if count < folds and not is_leaving_one_out:
        advice = f"Use at most {count} folds" if count > 1 else "Set the folds to 0, or use more examples"
        raise InputError(f"Class “{name}” has only {count_of(count, 'example')}, too few for {folds} folds. {advice}.")
    return np.arange(folds) if is_leaving_one_out else _fold_numbers(problem.y[rows].tobytes(), folds, seed)


@lru_cache(maxsize=1)
def _fold_numbers(labels: bytes, folds: int, seed: int) -> NDArray[np.intp]:
    """Each example's fold. All the folds of a repeat ask for it, one after another."""
    y = np.frombuffer(labels)
    numbers = np.empty(len(y), np.intp)
    for number, (_, test) in enumerate(StratifiedKFold(folds, shuffle=True, random_state=seed).split(y, y)):
        numbers[test] = number
    return numbers


def validation_rows(problem: Problem, rows: NDArray[np.intp], size: float) -> Split:
    """The last of these rows are kept out, with the rest of their groups."""
    split = _last_rows(problem, rows, count_among(size, len(rows)))
    rows, kept = np.append(split.train, split.test), len(split.train)
    if kept < 2:
        raise InputError(f"Of {len(rows):,} training examples, that validation leaves too few to train on. Lower it.")
    last, advice = (
        f"last {len(rows) - kept:,} training examples",
        "Is the table sorted by class? Then validate on folds.",
    )
    for name, count in problem.class_counts(rows[:kept]):
        if not count:
            raise InputError(f"Every “{name}” is among the {last}, so none is left to train on. {advice}")
    # A few examples may be of one class by chance. It is no chance where the classes come in blocks.
    present = [name for name, count in problem.class_counts(rows[kept:]) if count]
    if len(present) == 1 and np.count_nonzero(np.diff(problem.y[rows])) < len(problem.classes):
        raise InputError(f"The {last} are all “{present[0]}”, so they can't validate. {advice}")
    return split
