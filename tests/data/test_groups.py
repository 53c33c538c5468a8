"""Rows of one group are never on two sides of a split."""

import numpy as np
import pandas as pd
import pytest

from plaviz import InputError, Settings
from plaviz.api.source import user_table
from plaviz.data.splits import fold_rows, split_rows, validation_rows
from plaviz.experiment.run import Runner
from plaviz.settings import as_it_is


def patients(seed=0, name="patient_id", count=40, classes=2):
    random = np.random.RandomState(seed)
    ids = random.permutation(np.repeat(np.arange(count), random.randint(1, 8, count)))
    return pd.DataFrame({name: ids, "x": random.normal(size=len(ids)), "y": ids % classes})


def problem_of(table, **changes):
    return Runner(user_table(table)).problem(Settings(dataset="file", multiclass="joint", **changes))


@pytest.mark.parametrize("seed", range(12))
def test_no_group_is_divided_and_every_row_is_used_once(seed):
    table = patients(seed, classes=2 + seed % 2)
    problem, ids = problem_of(table), table["patient_id"].to_numpy()
    split = split_rows(problem, 0.25, stratify=seed % 3 > 0, seed=seed)
    folds = [fold_rows(problem, 5, seed, k, split.train) for k in range(5)]
    validation = validation_rows(problem, split.train, 0.2)

    for each in (split, validation, *folds):
        assert set(ids[each.train]).isdisjoint(ids[each.test])
    assert sorted([*split.train, *split.test]) == list(range(len(table)))
    assert sorted(np.concatenate([fold.test for fold in folds])) == sorted(split.train)
    assert sorted([*validation.train, *validation.test]) == sorted(split.train)
    assert len(split.test) / len(table) == pytest.approx(0.25, abs=0.07)
    assert len(validation.test) / len(split.train) == pytest.approx(0.2, abs=0.07)


@pytest.mark.parametrize("name", ["patient_id", "Subject", "customerID", "patientid", "speaker name"])
def test_a_repeated_id_sets_the_groups_and_is_no_feature(name):
    problem = problem_of(patients(name=name))
    assert (problem.groups.by, problem.cells.names) == (name, ("x",))


def test_an_id_with_several_classes_or_one_for_each_class_sets_none():
    mixed = patients().assign(y=lambda table: np.arange(len(table)) % 2)
    assert problem_of(mixed).groups is None
    assert problem_of(patients(name="region_id", count=6)).groups is None
    assert problem_of(patients().assign(patient_id=lambda table: table["y"])).groups is None


def test_any_column_can_be_named():
    problem = problem_of(patients(name="ward"), groups="ward")
    assert (problem.groups.by, problem.cells.names) == ("ward", ("x",))
    assert Runner().problem(Settings(dataset="penguins", groups="island")).groups.by == "island"


@pytest.mark.parametrize(("copies", "values", "by"), [(12, 100, "copies"), (10, 100, None), (50, 10, None)])
def test_copies_count_from_a_tenth_of_the_rows_unless_they_are_chance(copies, values, by):
    table = pd.DataFrame({"x": np.arange(100) % values / 7, "y": np.arange(100) % 2})
    table = pd.concat([table, table[:copies]], ignore_index=True).reset_index(names="id")
    groups = problem_of(table).groups
    assert (groups and groups.by) == by


def test_a_table_as_it_is_has_no_groups():
    assert problem_of(patients(), **as_it_is(Settings())).groups is None


def test_too_few_groups_get_a_message():
    with pytest.raises(InputError, match=r"only 4 groups. Use fewer folds"):
        fold_rows(problem_of(patients(count=4), groups="patient_id"), 5, 0, 0)
