from itertools import combinations

import numpy as np

from plaviz.learn.models import MODELS
from plaviz.presets import PRESETS

# Björn Ottosson's Oklab, in which equal distances look about equally different.
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def distance(one, other):
    def in_oklab(name):
        shares = np.array(list(bytes.fromhex(MODELS[name].colour[1:]))) / 255
        return TO_OKLAB @ np.cbrt(TO_CONES @ ((shares + 0.055) / 1.055) ** 2.4)

    return np.linalg.norm(in_oklab(one) - in_oklab(other))


def test_any_two_models_colours_differ_and_those_that_a_preset_compares_differ_much():
    compared = {pair for each in PRESETS.values() for pair in combinations(each.settings.models, 2)}
    assert [pair for pair in combinations(MODELS, 2) if distance(*pair) < 0.09] == []
    assert [pair for pair in compared if distance(*pair) < 0.15] == []
