"""What plaviz/homework/tables.toml promises of each kind of table."""

from itertools import product

import numpy as np
import pytest

import plaviz
from plaviz.homework.tables import MAX_UPDATES, TIES, reachable, tables_for, with_ones

TABLES = tables_for(0)


@pytest.mark.parametrize(("kind", "errors"), [("wide", 0), ("tiny", 1)])
def test_every_order_of_mistakes_soon_ends_and_rounding_decides_nothing(kind, errors):
    for table, has_bias, size in product(getattr(TABLES, kind), (True, False), (1, 2)):
        every, last = reachable(table, has_bias, size, MAX_UPDATES, errors)
        signed = table.y[:, np.newaxis] * with_ones(table) * [has_bias, *[1] * table.X.shape[1]]
        assert set(np.sum(last @ signed.T < 0, axis=1)) == {errors}
        assert np.abs(every[1:] @ signed.T).min() > 1e-3


@pytest.mark.parametrize("kind", ["tiny", "noisy", "curved"])
def test_these_are_not_separable(kind):
    assert not any(plaviz.separability(table.X, table.y).separable for table in getattr(TABLES, kind))


def test_the_separable_ones_need_a_bias_and_a_second_epoch():
    for table in TABLES.separable:
        assert plaviz.Perceptron(tie="mistake").fit(table.X, table.y).n_iter_ > 2
        assert not plaviz.Perceptron(tie="mistake", fit_intercept=False).fit(table.X, table.y).converged_
    assert {plaviz.Perceptron(tie=tie).fit(TABLES.long[0].X, TABLES.long[0].y).n_iter_ for tie in TIES} == {3}


def test_a_seed_changes_the_numbers_and_no_dot_product():
    usual, turned = TABLES.wide[0].X, tables_for(7).wide[0].X
    assert (np.allclose(usual, turned), np.allclose(usual @ usual.T, turned @ turned.T, atol=1e-5)) == (False, True)
