"""Polynomial features, which let a linear classifier draw a curved boundary."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from plaviz.data.limits import MAX_CELLS, MAX_MAGNITUDE, MAX_MAPPED_FEATURES
from plaviz.errors import InputError
from plaviz.words import SUPERSCRIPTS

Terms = Literal["all", "powers", "products"]
Monomial = tuple[int, ...]  # the inputs that are multiplied: (0, 0, 1) is x₁²·x₂

_SUPERSCRIPTS, _SUBSCRIPTS = (str.maketrans("0123456789", digits) for digits in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))


@dataclass(frozen=True)
class FeatureMap:
    monomials: tuple[Monomial, ...]

    @cached_property
    def is_linear(self) -> bool:
        return self.monomials == tuple((j,) for j in range(len(self.monomials)))

    def transform(self, inputs: NDArray[np.float64]) -> NDArray[np.float64]:
        """The same numbers as scikit-learn's PolynomialFeatures, which can't leave out the mixed terms."""
        if self.is_linear:
            return inputs
        X, place = np.empty((len(self.monomials), len(inputs))), {each: j for j, each in enumerate(self.monomials)}
        with np.errstate(over="ignore", invalid="ignore"):
            for j, (first, *rest) in enumerate(self.monomials):
                X[j] = X[place[tuple(rest)]] * inputs[:, first] if rest else inputs[:, first]
        if not np.abs(X).max(initial=0) <= MAX_MAGNITUDE:
            raise InputError(
                "The polynomial features are too large to compute with. Scale the columns, or lower the degree."
            )
        return np.ascontiguousarray(X.T)

    def check_size(self, rows: int) -> None:
        if not self.is_linear and rows * len(self.monomials) > MAX_CELLS:
            raise InputError(f"These rows are past the limit of {MAX_CELLS:,} cells after encoding. Use fewer.")

    def inputs_of(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each input is one of the features too."""
        if self.is_linear:
            return X
        linear = sorted((each, j) for j, each in enumerate(self.monomials) if len(each) == 1)
        return X[:, [j for _, j in linear]]

    def names(self, inputs: Sequence[str]) -> list[str]:
        """
        >>> polynomial_map([True, True], 2, "all", rows=4).names(["x1", "petal width"])
        ['x₁', 'petal width', 'x₁²', 'x₁·(petal width)', '(petal width)²']
        """
        if self.is_linear:
            return list(inputs)
        plain = [name.translate(_SUBSCRIPTS) if re.fullmatch(r"x\d+", name) else name for name in inputs]
        factors = [name if name.isalnum() and name[-1] not in "²³⁴⁵⁶⁷⁸⁹⁰" else f"({name})" for name in plain]

        def name(monomial: Monomial) -> str:
            powers = Counter(monomial).items()
            return "·".join(
                factors[j] + str(power).translate(SUPERSCRIPTS) if power > 1 else factors[j] for j, power in powers
            )

        return [plain[each[0]] if len(each) == 1 else name(each) for each in self.monomials]


def polynomial_map(is_number: Sequence[bool], degree: int, terms: Terms, rows: int) -> FeatureMap:
    """The number features' monomials in scikit-learn's order, and then the other features as they are."""
    if degree == 1:
        return FeatureMap(tuple((j,) for j in range(len(is_number))))
    numbers = [j for j, each in enumerate(is_number) if each]
    others = [(j,) for j, each in enumerate(is_number) if not each]
    degrees, d = range(1, degree + 1), len(numbers)
    counts = {"all": comb(d + degree, degree) - 1, "powers": d * degree, "products": sum(comb(d, k) for k in degrees)}
    count = counts[terms] + len(others)
    if count * rows > MAX_CELLS or count > MAX_MAPPED_FEATURES:
        raise InputError(
            f"Degree {degree} makes {count:,} features for each of {rows:,} examples, past the limit of "
            f"{MAX_MAPPED_FEATURES:,} features and {MAX_CELLS:,} cells. Lower the degree, or use fewer columns"
            f"{'' if terms == 'powers' else ' or only their powers'}."
        )
    if terms == "powers":
        return FeatureMap((*((j,) * k for k in degrees for j in numbers), *others))
    choose = combinations if terms == "products" else combinations_with_replacement
    return FeatureMap((*(each for k in degrees for each in choose(numbers, k)), *others))
