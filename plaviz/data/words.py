"""Free text as features: one for each of the commonest words, which is 1 if the text has it."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from plaviz.data.columns import Cells
from plaviz.errors import InputError

# Han and kana. These scripts put no spaces between words, so each character counts as one.
UNSPACED = (
    "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
_HANGUL = "\uac00-\ud7a3"


@cache
def _word_pattern() -> str:
    """Two or more letters or digits, as in scikit-learn. But `\\w` lacks the combining marks, as Hindi's vowels."""
    marks = "".join(each for each in map(chr, range(0x20000)) if unicodedata.category(each) in ("Mn", "Mc"))
    letter, mark = rf"[^\W{UNSPACED}]", rf"(?![\0-\u02ff\ufe00-\ufe0f])[{marks}]"  # FE0F only chooses an emoji's look
    return f"{letter}(?:{letter}++|{mark})+|[{UNSPACED}{_HANGUL}]"


class Vocabulary:
    """It is learned from the training examples alone. A missing text has no words."""

    def __init__(self, training: Cells, column: int, most: int) -> None:
        from sklearn.feature_extraction.text import CountVectorizer

        self._column, self._training = column, training
        self._vectorizer = CountVectorizer(binary=True, token_pattern=_word_pattern())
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
