"""The format of LIBSVM and SVMlight: a label, then index:value for each feature that is not 0."""

import io
import re

import numpy as np
import pandas as pd

from plaviz.data.reader.checks import check_rough_shape, check_shape
from plaviz.data.reader.frames import layout_of
from plaviz.data.reader.layout import Layout
from plaviz.errors import InputError

COMMENTS_OR_LABELS = r"(?:\s*+(?:#.*+|[-+.\d]++[ \t]*+\n))*+\s*+"
EXAMPLE = r"[-+.\deE]++(?:[ \t]++(?:qid|\d++):[-+.\deE]++)++[ \t]*+(?:#|\n|$)"
ONLY_TIMES = r"(?!\S++\s++1:)(?:\s*+\S++(?:[ \t]++[0-2]?\d:[0-5]\d)++)++\s*+$"  # a table whose rows are like 1 10:30
BEGINNING = re.compile(f"{COMMENTS_OR_LABELS}(?!{ONLY_TIMES}){EXAMPLE}")


def read_libsvm(text: str) -> Layout:
    from sklearn.datasets import load_svmlight_file  # slow to import, and seldom needed

    check_rough_shape(text.count("\n") - text.count("\n\n") - text.count("\n#"), 1)
    try:
        features, labels = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(f"The file begins as LIBSVM (label index:value …), but has a fault: {error}") from error
    first = int(0 not in features.indices)  # most files count their features from 1
    check_shape(len(labels), features.shape[1] - first + 1)
    names = [*(f"feature {number}" for number in range(first, features.shape[1])), "label"]
    return layout_of(pd.DataFrame(np.column_stack([features[:, first:].toarray(), labels]), columns=names))
