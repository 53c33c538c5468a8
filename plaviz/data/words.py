"""Free text as features: one for each of the commonest words, which is 1 if the text has it."""

import numpy as np
from numpy.typing import NDArray

from plaviz.data.columns import Cells
from plaviz.errors import InputError


class Vocabulary:
    """It is learned from the training examples alone. A missing text has no words."""

    def __init__(self, training: Cells, column: int, most: int) -> None:
        from sklearn.feature_extraction.text import CountVectorizer

        self._column, self._training = column, training
        self._vectorizer = CountVectorizer(binary=True)
        try:
            found = self._vectorizer.fit_transform(self._texts(training))
        except ValueError as error:
            name = training.names[column]
            raise InputError(f"“{name}” has no words of two letters or more. Choose another encoding.") from error
        # Of equally common words the first in the alphabet stay. With `max_features` it would depend on the processor.
        self._kept = np.sort(np.argsort(-found.getnnz(axis=0), kind="stable")[:most])
        self._of_training = found
        self.words: list[str] = self._vectorizer.get_feature_names_out()[self._kept].tolist()

    def fill(self, features: NDArray[np.float64], cells: Cells) -> None:
        """`features` are zeros, with a row for each of the cells and a column for each word."""
        found = self._of_training if cells is self._training else self._vectorizer.transform(self._texts(cells))
        features[found[:, self._kept].nonzero()] = 1

    def _texts(self, cells: Cells) -> list[str]:
        texts = [*(cells.levels[self._column] or ()), ""]
        return [texts[code] for code in np.nan_to_num(cells.values[:, self._column], nan=-1).astype(int)]
