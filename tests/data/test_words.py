"""Free text as features."""

from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

import plaviz
from plaviz import InputError
from plaviz.api.result import run_of
from plaviz.data.words import find_words
from plaviz.experiment.prediction import predict_typed
from tests.data.test_meant_problem import run_input
from tests.helpers import data_of, run_table

MESSAGES = [f"{'win a prize now' if n % 2 else 'see you at lunch'}, says friend{n} of mine" for n in range(30)]
TEXT = "message\tsize\ty\n" + "".join(f"{text}\t{n * 7 % 11}\t{'ab'[n % 2]}\n" for n, text in enumerate(MESSAGES))


def test_text_that_is_the_only_feature_is_read_as_words():
    assert run_input("labelled_text.tsv", models=["logistic"]).models["logistic"].test_errors == 0


def test_the_features_are_scikit_learns_of_the_training_examples_alone():
    result = plaviz.run(dataset="reviews", epochs=1, max_words=300)
    data = data_of(result)
    training, test = (data.problem.source.table.iloc[rows, 0] for rows in (data.split.train, data.split.test))
    texts_with = Counter(word for text in training for word in set(CountVectorizer().build_analyzer()(text)))
    commonest = sorted(texts_with, key=lambda word: (-texts_with[word], word))
    assert texts_with[commonest[299]] == texts_with[commonest[300]]  # so the alphabet has to decide
    vectorizer = CountVectorizer(binary=True, vocabulary=sorted(commonest[:300]))
    assert list(result.features) == list(vectorizer.get_feature_names_out())
    np.testing.assert_array_equal(data.train.X, vectorizer.transform(training).toarray())
    np.testing.assert_array_equal(data.test.X, vectorizer.transform(test).toarray())


def test_beside_other_columns_text_has_to_be_chosen():
    assert list(run_table(TEXT).features) == ["size"]
    result = run_table(TEXT, features=["message", "size"], max_words=3)
    assert list(result.features) == ["message: mine", "message: of", "message: says", "size"]


def test_a_missing_text_has_no_words():
    result = run_table(TEXT + "\t3\ta\n", features=["message"], test_size=0)
    assert data_of(result).train.X.sum(axis=1).tolist().count(0) == 1


def test_a_typed_message_has_the_words_that_are_known():
    result = run_table(TEXT, features=["message"])
    [row] = predict_typed(run_of(result), {"message": "A PRIZE, a prize! Unheard: win"}).X
    assert {word: value for word, value in zip(result.features, row, strict=True) if value} == {"prize": 1, "win": 1}


def test_a_column_without_words_is_named():
    with pytest.raises(InputError, match="“x” has no words"):
        run_table("x,y\n" + "a,u\nb,v\n" * 4, encode="words")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's a naïve_test, 4 U 2day ❤️", ["2day", "it", "naïve_test"]),
        ("Я это η νύχτα", ["νύχτα", "это"]),
        ("यह किताब थी", ["किताब", "थी", "यह"]),
        ("iPhone很好 です", ["iphone", "す", "で", "好", "很"]),
        ("이 책 좋아요", ["이", "좋아요", "책"]),
    ],
)
def test_words_in_any_script(text, words):
    assert find_words([text]).names.to_pylist() == words
