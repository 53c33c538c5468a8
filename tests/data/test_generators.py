import pytest

import plaviz
from plaviz.data.generators import Shape, generate


def separable(name, **shape):
    table = generate(name, Shape(**{"size": 200, "noise": 0.7, "gap": 0.5, "flip": 0, "seed": 3} | shape))
    return plaviz.separability(table[["x1", "x2"]], table["class"]).separable


@pytest.mark.parametrize("name", ["blobs", "rings"])
def test_the_gap_decides_whether_a_line_fits(name):
    assert (separable(name, gap=0.1), separable(name, gap=-2)) == (True, False)


def test_the_target_line_separates_until_labels_are_flipped():
    assert (separable("line", noise=0), separable("line", noise=0, flip=0.1), separable("circles")) == (
        True,
        False,
        False,
    )


def test_the_flipped_share_is_exact():
    clean, flipped = (generate("line", Shape(200, 0, 0, flip, 3)) for flip in (0, 0.15))
    assert (clean["class"] != flipped["class"]).sum() == 30


@pytest.mark.parametrize("name", ["blobs", "line", "rings", "circles"])
def test_the_seed_alone_decides_the_table(name):
    first, again, other = (generate(name, Shape(50, 0.5, 1, 0.1, seed)) for seed in (1, 1, 2))
    assert (len(first), first.equals(again), first.equals(other)) == (50, True, False)
