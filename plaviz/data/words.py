"""Free text as features: one for each of the commonest words, which is 1 if the text has it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

# Han and kana. These scripts put no spaces between words, so each character counts as one.
UNSPACED = (
    "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
_HANGUL = "\uac00-\ud7a3"


@cache
def _word_pattern() -> str:
    """A word has two or more letters or digits, as in scikit-learn. This also counts combining marks, as in Hindi."""
    marks = "".join(each for each in map(chr, range(0x20000)) if unicodedata.category(each) in ("Mn", "Mc"))
    letter, mark = rf"[^\W{UNSPACED}]", rf"(?![\0-\u02ff\ufe00-\ufe0f])[{marks}]"  # FE0F only chooses an emoji's look
    return f"{letter}(?:{letter}++|{mark})+|[{UNSPACED}{_HANGUL}]"


@dataclass(frozen=True, eq=False)
class Words:
    names: pa.Array  # sorted
    found: csr_array  # a row for each text, and a last one for a missing text; a column for each name

    def commonest(self, texts: NDArray[np.float64], most: int) -> list[str]:
        """The commonest words in these texts. Of equally common words, the first in the alphabet stay."""
        counts = np.bincount(self._rows(texts), minlength=self.found.shape[0]) @ self.found
        kept = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
        return self.names.take(np.sort(kept)).to_pylist()

    def features(self, texts: NDArray[np.float64], vocabulary: list[str]) -> csr_array:
        """A row for each of these texts, and a column for each word of the sorted vocabulary."""
        places = pc.index_in(self.names, pa.array(vocabulary, self.names.type)).fill_null(-1).to_numpy()
        known = self.found[self._rows(texts)][:, np.flatnonzero(places >= 0).astype(np.int32)]
        columns = places[places >= 0][known.indices]
        return csr_array((np.ones(known.nnz), columns, known.indptr), (len(texts), len(vocabulary)))

    def _rows(self, texts: NDArray[np.float64]) -> NDArray[np.intp]:
        return np.nan_to_num(texts, nan=self.found.shape[0] - 1).astype(np.intp)


def find_words(texts: Sequence[str]) -> Words:
    """Find words as `CountVectorizer` does, but search each distinct piece between spaces only once.

    >>> words = find_words(["Good, good!", "not good"])
    >>> words.names.to_pylist(), words.found.toarray().astype(int).tolist()
    (['good', 'not'], [[1, 0], [1, 1], [0, 0]])
    """
    pieces, in_texts = _split_at_spaces([*texts, ""])
    lines = "\n".join([*pieces, ""]).lower()
    matches = pa.array(re.findall(f"\n|{_word_pattern()}", lines), pa.string())
    is_end = pc.equal(matches, "\n").to_numpy(zero_copy_only=False)
    words = matches.filter(~is_end).dictionary_encode()
    order = pc.sort_indices(words.dictionary).to_numpy()
    starts = np.append(0, np.cumsum(~is_end)[is_end])
    in_pieces = _marks(np.argsort(order)[words.indices.to_numpy()], starts, len(order))
    return Words(words.dictionary.take(order), (in_texts @ in_pieces).tocsc().tocsr())  # which sorts each row


def _split_at_spaces(texts: list[str]) -> tuple[list[str], csr_array]:
    """The distinct pieces, and which of them each text has."""
    split = pc.ascii_split_whitespace(pa.array(texts, pa.string()))
    pieces = split.flatten().dictionary_encode()
    marks = _marks(pieces.indices.to_numpy(), split.offsets.to_numpy(), len(pieces.dictionary))
    return pieces.dictionary.to_pylist(), marks


def _marks(columns: NDArray[np.intp], starts: NDArray[np.intp], width: int) -> csr_array:
    indices = columns.astype(np.int32), starts.astype(np.int32)
    return csr_array((np.ones(len(columns), bool), *indices), (len(starts) - 1, width))
