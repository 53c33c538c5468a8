"""Programs with one mistake each, and the words that name it."""

import numpy as np

from tests.api import students
from tests.api.students import perceptron, pocket
from tests.homework import right
from tests.homework.right import descent, kernel_counts, last_of, logistic, ones_first, sigmoid, squared, visits


def integer_weights(X, y, epochs):
    w = np.array([0] * (X.shape[1] + 1))
    for _ in range(epochs):
        for x, label in zip(ones_first(X), y, strict=True):
            if label * (w @ x) <= 0:
                w[:] = w + label * x
                yield w


def all_at_once(chosen):
    def mine(X, y, epochs):
        A, w = ones_first(X), np.zeros(X.shape[1] + 1)
        for _ in range(epochs):
            if (is_wrong := y * (A @ w) <= 0).any():
                yield (w := w + (y * chosen(is_wrong)) @ A)

    return mine


def without_the_bias(x, label):
    return label * np.r_[0, x[1:]]


def never_adds_a_bias(X, y, epochs):
    return last_of(perceptron(move=without_the_bias))(X, y, epochs)[1:]


def least_squares(X, y, epochs):
    return np.linalg.lstsq(ones_first(X), y)[0]


def guesses(X, y, epochs):
    guessed = np.random.normal(size=(50 * epochs + 1, X.shape[1] + 1))
    return guessed[np.sum(np.sign(guessed @ ones_first(X).T) != y, axis=1).argmin()]


def ignores_the_epochs(X, y, epochs):
    return right.until_none_is_wrong(X, y)


def slows_down(X, y, epochs):
    rates = iter(1 / np.arange(1, 10**5))
    return perceptron(move=lambda x, label: next(rates) * label * x)(X, y, epochs)


class PredictsWithoutTheBias(right.PocketClass):
    def predict(self, X):
        return np.sign(X @ self.best_w[1:])


def one_weight_after_another(X, y, epochs):
    A, w = ones_first(X), np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        for j in range(len(w)):
            w[j] += 0.1 * np.mean((y - A @ w) * A[:, j])
    return w


def never_resets_the_gradient(X, y, epochs):
    A, w, gradient = ones_first(X), np.zeros(X.shape[1] + 1), 0
    for _ in range(epochs):
        gradient = gradient + logistic(y, A @ w) @ A
        yield (w := w + 0.1 * gradient)


def ignores_the_kernel(X, y, kernel, epochs):
    return kernel_counts()(X, y, np.dot, epochs)


def lists_its_mistakes_once_an_epoch(X, y, epochs):
    moves, w = ones_first(X) * y[:, np.newaxis], np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        for move in moves[moves @ w <= 0]:
            yield (w := w + move)


def counts_visits_against_its_own_limit(X, y):
    return last_of(students.textbook)(X, y, -(-200 // len(X)))


def keeps_one_array(X, y, epochs):
    every = visits(X, y, epochs, np.random.permutation)
    return every[-1][1:], np.mean(every, axis=0)[0]


def one_random_example(factor):
    return last_of(descent(factor, lambda A, factors: 0.1 * factors[k := np.random.randint(len(A))] * A[k]))


def shuffled_pocket(**faults):
    """It shows only its last weights."""
    inner = perceptron(
        order=np.random.permutation, yields=faults.pop("checks", "update"), start=faults.pop("start", 0.0)
    )
    return last_of(pocket(inner=inner, **faults))


WRONG = {
    "perceptron": [
        (integer_weights, "integer array"),
        (all_at_once(np.ones_like), "adds all examples, misclassified or not"),
        (last_of(all_at_once(lambda is_wrong: is_wrong)), "classified correctly"),
        (perceptron(lambda score, label: (1 if score > 0 else -1) - label > 0), "never updates"),
        (perceptron(lambda score, label: label > 0 >= score), "only one class's mistakes"),
        (perceptron(lambda score, label: (1 if score >= 0 else 0) != label), "it predicts 0 or 1"),
        (perceptron(lambda score, label: label * score < 0), "it never updates"),
        (perceptron(lambda score, label: label * score <= 1), "classified correctly"),
        (perceptron(lambda score, label: True), "misclassified or not"),
        (perceptron(move=without_the_bias), "the bias is not updated"),
        (last_of(perceptron(move=without_the_bias, order=np.random.permutation)), "the bias is not updated"),
        (never_adds_a_bias, "there is no bias"),
        (perceptron(move=lambda x, label: np.r_[1, label * x[1:]]), "the bias is updated wrongly"),
        (perceptron(move=lambda x, label: np.r_[label, 0.1 * label * x[1:]]), "the bias is updated wrongly"),
        (perceptron(move=lambda x, label: -label * x), "the sign is reversed"),
        (last_of(perceptron(move=lambda x, label: x)), "y is left out"),
        (perceptron(score=lambda w, x: w[1:] @ x[1:]), "the score leaves out the bias"),
        (perceptron(passes=lambda epochs: 1), "stops after one epoch"),
        (perceptron(passes=lambda epochs: epochs + 1), "passes than `epochs`"),
        (perceptron(order=lambda n: range(1, n)), "never visits the first"),
        (last_of(perceptron(order=lambda n: range(n - 1))), "never visits the last"),
        (perceptron(yields="before"), "yields before the update"),
        (slows_down, "the size of the step changes"),
        (ignores_the_epochs, "never to end"),
        (least_squares, "another algorithm"),
        (guesses, "a guess"),
        (lists_its_mistakes_once_an_epoch, "once for each epoch"),
        (counts_visits_against_its_own_limit, "What differs: it stops on a separable table"),
        (last_of(perceptron(move=without_the_bias, start=0.25, order=np.random.permutation)), "bias"),
        (perceptron(move=lambda x, label: label * x / np.linalg.norm(x)), "What differs: no order of updates"),
    ],
    "pocket": [
        (pocket(keep=lambda w: w), "without copying"),
        (pocket(keep=lambda w: w[:], yields="swap"), "without copying"),
        (students.pocket_with_a_separate_bias_and_no_copy, "without copying"),
        (pocket(is_better=np.less_equal), "write < and not <="),
        (pocket(is_better=np.less_equal, inner=perceptron(order=np.random.permutation)), "write < and not <="),
        (pocket(is_better=np.greater), "never swaps"),
        (pocket(remembers=False), "remember the fewest errors"),
        (pocket(inner=perceptron(yields="epoch")), "only after each epoch"),
        (pocket(inner=perceptron(move=without_the_bias)), "the bias is not updated"),
        (last_of(right.random_mistakes), "last weights are handed over"),
        (pocket(inner=lists_its_mistakes_once_an_epoch), "once for each epoch"),
        (shuffled_pocket(checks="epoch"), "only after each epoch"),
        (shuffled_pocket(checks="epoch", start=0.25), "only after each epoch"),
        (shuffled_pocket(is_better=np.less_equal), "write < and not <="),
        (PredictsWithoutTheBias, "`predict` doesn't give"),
    ],
    "averaged": [
        (students.textbook, "the last weights"),
        (lambda X, y, epochs: np.mean(list(students.textbook(X, y, epochs)), axis=0), "only the weights after updates"),
        (
            lambda X, y, epochs: (np.mean(visits(X, y, epochs), axis=0)[1:], visits(X, y, epochs)[-1][0]),
            "the bias isn't",
        ),
        (last_of(perceptron(order=np.random.permutation)), "the last weights"),
        (keeps_one_array, "add w.copy()"),
    ],
    "adaline": [
        (descent(lambda y, s: s - y), "the gradient's sign"),
        (descent(squared, lambda A, factors: 0.1 * np.r_[0, factors @ A[:, 1:]]), "the bias is forgotten"),
        (
            descent(squared, lambda A, factors: 0.1 * np.r_[factors.mean(), factors @ A[:, 1:]]),
            "bias is updated wrongly",
        ),
        (descent(lambda y, s: y - np.sign(s)), "the predicted class"),
        (one_random_example(lambda y, s: y - np.sign(s)), "the predicted class"),
        (one_weight_after_another, "still being computed"),
        (least_squares, "solves directly"),
        (last_of(descent(squared, passes=lambda epochs: epochs - 1)), "fewer passes"),
    ],
    "logistic-descent": [
        (last_of(descent(lambda y, s: sigmoid(s) - y)), "the gradient's sign"),
        (descent(lambda y, s: y / (1 + np.exp(-y * s))), "inside the exponential"),
        (descent(squared), "the sigmoid is missing"),
        (descent(logistic, lambda A, factors: 0.1 * factors[-1] * A[-1]), "only one example"),
        (never_resets_the_gradient, "set back to 0"),
    ],
    "kernel-perceptron": [
        (kernel_counts(sign=lambda y: 1), "yᵢ is left out"),
        (kernel_counts(grown=lambda alpha: 1), "α is set to 1"),
        (kernel_counts(is_mistake=lambda margin: margin < 0), "never updates"),
        (ignores_the_kernel, "the kernel isn't used"),
    ],
}
