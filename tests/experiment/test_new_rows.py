"""Files of new rows, as people save them."""

from random import Random

import pandas as pd
import pytest

from plaviz.data.datasets import bundled_table
from plaviz.data.reader import read
from plaviz.experiment.prediction import predict_file
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from tests.helpers import preset


@pytest.fixture(scope="module")
def reviews():
    return Runner().run(preset("review-words", epochs=1))


def answers(run, text):
    return predict_file(run, UserTable("new.csv", text.encode()))


@pytest.mark.parametrize("seed", range(12))
def test_a_column_of_sentences_is_read_as_such(reviews, seed):
    random = Random(seed)
    sentences = random.sample(bundled_table("reviews")["review"].str.strip().tolist(), random.choice([1, 2, 10]))
    table = pd.DataFrame({"review": sentences})
    for text in (
        table.to_csv(index=False),
        table.to_csv(index=False, header=False),
        "\n".join(sentences),
        table.to_csv(),
        table.assign(id=7).to_csv(sep="\t", index=False),
    ):
        assert answers(reviews, text).rows["review"].tolist() == sentences, text


def test_sentences_may_still_come_with_their_classes(reviews):
    assert answers(reviews, "Works well,good\nIt broke,bad\n").rows["review"].tolist() == ["Works well", "It broke"]
    assert answers(reviews, "Works well, thanks\nIt broke, sadly\n").rows["review"][1] == "It broke, sadly"


@pytest.mark.parametrize(
    ("text", "empty"),
    [
        ("sepal length,petal length\n5,3\n,\n7,6\n", [False, True, False]),
        ("sepal length,petal length\n\n5,3\n7,6\n\n\n", [True, False, False]),
        ("|sepal length|petal length|\n|--|--|\n|5|3|\n|7|6|\n", [False, False]),
        ("sepal length,petal length\n5,3\n# a remark\n7,6\n", [False, False]),
        (",\n5,3\n7,6\n", [True, False, False]),
        ("5,3\n\n\n7,6\n", [False, True, True, False]),
        ("5,3\n\n7,6\n\n6,4\n\n", [False, False, False]),
    ],
)
def test_an_empty_row_keeps_its_place_and_gets_no_answer(text, empty):
    found = answers(Runner().run(preset("iris-overlap")), text).answers["pocket"]
    assert [answer is None for answer in found] == empty


def test_a_sentence_may_begin_with_the_columns_name(reviews):
    assert answers(reviews, "review sites rock\nbad plot here\n").rows["review"][1] == "bad plot here"


def test_a_sentence_over_two_lines_is_one_row(reviews):
    assert len(answers(reviews, 'review\n"Good\nphone"\nBad one\n').rows) == 2


def test_a_plain_file_of_texts_and_labels_gets_no_warning_about_its_header():
    reading = read(
        b"text,label\nSee you at noon,ham\nWin a prize now,spam\nCall me later today,ham\nAll is well here,ham\n"
    )
    assert (reading.header, reading.warnings) == (True, ())
