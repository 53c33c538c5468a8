"""A random table, written in a random form, reads back as it was."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from plaviz.data.reader import read
from tests.helpers import with_text

NAMES = ["x", "sepal length", "Größe", "price, net", "a;b", "y2", "class"]
WORDS = ["ja", "None", "café", "New York", "Lee, Ann", 'a "b"', "two\nlines", "a|b", "True", "2024-01-31"]


def random_table(random):
    rows = random.randint(3, 25)
    makers = [
        lambda: random.randint(-50, 5000) + 0.0,
        lambda: round(random.gauss(0, 30), 2),
        lambda: random.gauss(0, 1) * 10 ** random.randint(-9, 9),
        lambda: random.choice(WORDS),
    ]
    first, *others = random.sample(NAMES, random.randint(2, 6))
    columns = {first: [makers[1]() for _ in range(rows)]}  # a full number column tells a header from data
    for name in others:
        make = random.choice(makers)
        columns[name] = [make() if row < 2 or random.random() > 0.15 else np.nan for row in range(rows)]
    return with_text(columns)[random.sample(list(columns), len(columns))]


def write(table, header, random):
    separator = random.choice([",", ", ", ";", "\t", "|", " ", "   "])
    spaces = not separator.strip(" ")
    mark = "." if "," in separator else random.choice(".,")
    marker = random.choice(["?", "NA", "N/A", "NaN", '""' if spaces else ""])
    quote_all = random.random() < 0.3
    ending = random.choice(["", separator])

    def written(value):
        if pd.isna(value):
            return marker
        text = value if isinstance(value, str) else repr(value).removesuffix(".0").replace(".", mark)
        needs_quotes = quote_all or any(character in text for character in f'"\n{separator[0]}')
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    rows = [table.columns] * header + list(table.itertuples(index=False))
    lines = [separator.join(map(written, row)) + ending for row in rows]
    lines.insert(random.randint(0, len(lines)), "")
    above = random.choice(["", "# a comment, with; marks\n", "Results\n\n"])
    text = (above + "\n".join(lines) + random.choice(["", "\n"])).replace("\n", random.choice(["\n", "\r\n", "\r"]))
    return text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize("seed", range(150))
def test_a_random_table_in_a_random_form_reads_back(seed):
    random = Random(seed)
    table, header = random_table(random), random.random() < 0.6
    content = write(table, header, random)
    if not header:
        table.columns = [f"column {number + 1}" for number in range(table.shape[1])]
    assert_frame_equal(read(content).table, table, check_exact=True, obj=repr(content))
