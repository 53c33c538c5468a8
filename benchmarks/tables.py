"""Made-up tables of the sizes and kinds that courses set."""

from functools import cache
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.ndimage import affine_transform
from sklearn.datasets import load_digits

Pair = tuple[NDArray[Any], NDArray[Any]]


@cache
def numbers(rows: int, columns: int, classes: int = 2) -> Pair:
    """Correlated columns in different units, with classes that overlap."""
    random = np.random.default_rng(rows + columns)
    X = random.normal(size=(rows, columns)) + random.normal(size=(rows, 3)) @ random.normal(size=(3, columns)) / 2
    scores = X @ random.normal(size=(columns, classes)) + random.normal(size=(rows, classes)) * columns**0.5 / 2
    return X * random.uniform(0.5, 20, columns), scores.argmax(axis=1)


@cache
def pictures(rows: int = 70_000) -> Pair:
    """MNIST's shape: the bundled digits, enlarged to 28 × 28 bytes, and turned, stretched and moved at random."""
    digits, random = load_digits(), np.random.default_rng(0)
    chosen, X = random.integers(len(digits.target), size=rows), np.empty((rows, 28, 28), np.uint8)
    for picture, digit in zip(X, digits.images[chosen], strict=True):
        matrix = 0.38 * (np.eye(2) + random.normal(0, 0.1, (2, 2)))
        offset = 3.5 - matrix @ (13.5 + random.normal(0, 0.9, 2))
        picture[:] = (32 * affine_transform(digit, matrix, offset, (28, 28), order=1) - 200).clip(0, 255)
    return X.reshape(rows, -1), digits.target[chosen]


@cache
def reviews(rows: int, length: int) -> pd.DataFrame:
    """Words by Zipf's law, with capitals and punctuation. Some are commoner in one class, and some labels are wrong."""
    random, letters = np.random.default_rng(0), list(ascii_lowercase)
    words = ["".join(random.choice(letters, 2 + int(np.log(rank + 1) * 0.7))) for rank in range(60_000)]
    forms = np.array([[word, word.title(), f"{word},", f"{word}."] for word in words], object)
    shares, leanings = 1 / np.arange(3, 60_003) ** 1.1, random.normal(0, 0.3, 60_000) * (random.random(60_000) < 0.3)
    y, ranks = random.integers(2, size=rows), np.empty((rows, length), int)
    for label in (0, 1):
        own = shares * np.exp(leanings * (2 * label - 1))
        ranks[y == label] = random.choice(len(own), (np.sum(y == label), length), p=own / own.sum())
    texts = map(" ".join, forms[ranks, random.choice(4, ranks.shape, p=[0.8, 0.1, 0.05, 0.05])])
    return pd.DataFrame({"review": list(texts), "y": y ^ (random.random(rows) < 0.05)})
