"""Correct programs, in many styles."""

import math
import random

import numpy as np

from tests.api import students


def ones_first(X):
    return np.c_[np.ones(len(X)), X]


def sigmoid(s):
    return 1 / (1 + np.exp(-s))


def returns_a_pair(X, y, n_epochs, lr=0.1):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_epochs):
        for i in range(len(X)):
            if y[i] * (X[i] @ w + b) <= 0:
                w, b = w + lr * y[i] * X[i], b + lr * y[i]
    return w, b


def bias_before_the_weights(X, y, epochs):
    return returns_a_pair(X, y, epochs, 1)[::-1]


def bias_last(X, y, epochs):
    return np.append(*returns_a_pair(X, y, epochs))


def returns_a_dictionary(X, y, eta, epochs):
    return dict(zip(("weights", "bias"), returns_a_pair(X, y, epochs, eta), strict=True))


def returns_its_history(X, y, epochs):
    return [w.copy() for w in students.textbook(X, y, epochs)]


def yields_pairs_after_each_epoch(X, y, epochs):
    for epoch in range(min(epochs, 12)):
        yield returns_a_pair(X, y, epoch + 1)


def until_none_is_wrong(X, y):
    A, w, updates = ones_first(X), np.zeros(X.shape[1] + 1), 0
    while len(wrong := np.flatnonzero(np.sign(A @ w) != y)):
        i = np.random.choice(wrong)
        w, updates = w + y[i] * A[i], updates + 1
    return w, updates


def first_mistake(X, y, max_iter=1000):
    A, w = ones_first(X), np.zeros(X.shape[1] + 1)
    for _ in range(max_iter):
        if (y * (A @ w) > 0).all():
            break
        i = np.argmax(y * (A @ w) <= 0)
        w = w + y[i] * A[i]
        yield w


def shuffles_without_a_seed(X, y, epochs):
    rng = np.random.default_rng()
    w, b = rng.normal(0, 0.01, X.shape[1]), 0.0
    for _ in range(epochs):
        for i in rng.permutation(len(X)):
            if y[i] * (X[i] @ w + b) < 0:
                w, b = w + 0.1 * y[i] * X[i], b + 0.1 * y[i]
    return w, b


def zeros_and_ones_in_lists(rows, labels, l_rate, n_epoch):
    weights = [0.0] * (len(rows[0]) + 1)
    for _ in range(n_epoch):
        for row, label in zip(rows, labels, strict=True):
            error = label - (1 if weights[0] + sum(w * x for w, x in zip(weights[1:], row, strict=True)) >= 0 else 0)
            weights = [w + l_rate * error * x for w, x in zip(weights, [1, *row], strict=True)]
    return weights


def error_times_x(X, y, epochs):
    w = np.zeros((X.shape[1] + 1, 1))
    for _ in range(epochs):
        for x, label in zip(ones_first(X), y, strict=True):
            w += 0.5 * (label - np.sign(x @ w)) * x[:, np.newaxis]
    return w


class Seeded:
    def __init__(self, eta=0.01, n_iter=50, random_state=1):
        self.eta, self.n_iter, self.random_state = eta, n_iter, random_state

    def fit(self, X, y):
        self.w_, self.b_, self.errors_ = np.random.RandomState(self.random_state).normal(0, 0.01, X.shape[1]), 0.0, []
        for _ in range(self.n_iter):
            self.errors_.append(self.one_pass(X, y))
        return self

    def one_pass(self, X, y):
        for x, target in zip(X, y, strict=True):
            update = self.eta * (target - self.predict(x))
            self.w_, self.b_ = self.w_ + update * x, self.b_ + update
        return np.sum(self.predict(X) != y)

    def predict(self, X):
        return np.where(X @ self.w_ + self.b_ >= 0, 1, 0)


class WithAThreshold:
    def __init__(self, n_features):
        self.weights, self.threshold = [random.uniform(-0.5, 0.5) for _ in range(n_features)], 0.0

    def train(self, X, y, epochs):
        for _ in range(epochs):
            for x, label in zip(X, y, strict=True):
                if self.predict(x) != label:
                    self.weights = [w + label * value for w, value in zip(self.weights, x, strict=True)]
                    self.threshold -= label

    def predict(self, x):
        return 1 if sum(w * value for w, value in zip(self.weights, x, strict=True)) > self.threshold else -1


def pocket_of(states, X, y, is_better=np.less):
    best, fewest = np.zeros(X.shape[1] + 1), np.inf
    for w in states:
        if is_better(errors := np.sum(np.sign(ones_first(X) @ w) != y), fewest):
            best, fewest = w.copy(), errors
    return best


def random_mistakes(X, y, updates):
    A, w = ones_first(X), np.zeros(X.shape[1] + 1)
    for _ in range(updates):
        if len(wrong := np.flatnonzero(y * (A @ w) <= 0)):
            i = random.choice(wrong)
            yield (w := w + y[i] * A[i])


def pocket_function(X, y, epochs):
    best = pocket_of(students.textbook(X, y, epochs), X, y)
    return best[1:], best[0]


def pocket_on_random_mistakes(X, y, max_updates=50):
    return pocket_of(random_mistakes(X, y, max_updates), X, y)


class PocketClass:
    def __init__(self, epochs=10):
        self.epochs = epochs

    def fit(self, X, y):
        states = list(students.textbook(X, y, self.epochs))
        self.w, self.best_w = [np.zeros(X.shape[1] + 1), *states][-1], pocket_of(states, X, y)

    def predict(self, X):
        return np.sign(ones_first(X) @ self.best_w)


def visits(X, y, epochs, order=np.arange):
    return [w.copy() for w in students.perceptron(order=order, yields="visit")(X, y, epochs)]


def averaged_mean(X, y, epochs):
    return np.mean(visits(X, y, epochs), axis=0)


def averaged_shuffled_sum(X, y, epochs):
    return np.sum(visits(X, y, epochs, np.random.permutation), axis=0)


def averaged_with_a_cache(X, y, max_iter):
    w, cached, counter = np.zeros(X.shape[1] + 1), np.zeros(X.shape[1] + 1), 1
    for _ in range(max_iter):
        for x, label in zip(np.c_[X, np.ones(len(X))], y, strict=True):
            if label * (w @ x) <= 0:
                w, cached = w + label * x, cached + counter * label * x
            counter += 1
    return w - cached / counter


def descent(factor, step=lambda A, factors: 0.1 * factors @ A / len(A), start=np.zeros, passes=lambda epochs: epochs):
    def mine(X, y, epochs):
        A, w = ones_first(X), start(X.shape[1] + 1)
        for _ in range(passes(epochs)):
            yield (w := w + step(A, factor(y, A @ w)))

    return mine


def last_of(generator):
    return lambda X, y, epochs: [np.zeros(X.shape[1] + 1), *generator(X, y, epochs)][-1]


def squared(y, s):
    return y - s


def logistic(y, s):
    return y / (1 + np.exp(y * s))


class AdalineOnZerosAndOnes(Seeded):
    def one_pass(self, X, y):
        errors = y - (X @ self.w_ + self.b_)
        self.w_, self.b_ = self.w_ + 2 * self.eta * X.T @ errors / len(X), self.b_ + 2 * self.eta * errors.mean()
        return np.mean(errors**2)

    def predict(self, X):
        return np.where(X @ self.w_ + self.b_ >= 0.5, 1, 0)


def widrow_hoff(X, y, epochs, eta=0.05):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for i in np.random.permutation(len(X)):
            error = y[i] - (X[i] @ w + b)
            w, b = w + eta * error * X[i], b + eta * error
    return w, b


def logistic_in_plain_python(X, y, alpha, num_iters):
    theta = [0.0] * (len(X[0]) + 1)
    for _ in range(num_iters):
        gradient = [0.0] * len(theta)
        for x, label in zip(X, y, strict=True):
            p = 1 / (1 + math.exp(-sum(t * value for t, value in zip(theta, [*x, 1], strict=True))))
            gradient = [g + (p - label) * value for g, value in zip(gradient, [*x, 1], strict=True)]
        theta = [t - alpha * g for t, g in zip(theta, gradient, strict=True)]
    return theta


class GivesProbabilities:
    def fit(self, X, y, epochs):
        self.theta = np.array(logistic_in_plain_python(X, y, 0.0003, epochs))

    def predict(self, X):
        return sigmoid(X @ self.theta[:-1] + self.theta[-1])


def kernel_counts(order=np.arange, sign=lambda y: y, grown=lambda alpha: alpha + 1, is_mistake=lambda m: m <= 0):
    def mine(X, y, kernel, epochs):
        alpha = np.zeros(len(X))
        for _ in range(epochs):
            for i in order(len(X)):
                if is_mistake(y[i] * sum(alpha[j] * sign(y[j]) * kernel(X[j], X[i]) for j in range(len(X)))):
                    alpha[i] = grown(alpha[i])
        return alpha

    return mine


def signed_counts_and_a_bias(X, y, epochs, degree=2):
    K, dual, b = (1 + X @ X.T) ** degree, np.zeros(len(X)), 0.0
    for _ in range(epochs):
        for i in range(len(X)):
            if y[i] * (dual @ K[i] + b) <= 0:
                dual[i] += y[i]
                b += y[i]
                yield dual, b


class RemembersItsMistakes:
    def __init__(self, gamma=0.7, epochs=10):
        self.gamma, self.epochs = gamma, epochs

    def fit(self, X, y):
        self.memory = []
        for _ in range(self.epochs):
            for x, label in zip(X, y, strict=True):
                if label * self.score(x) <= 0:
                    self.memory.append((x, label))

    def score(self, x):
        return sum(label * math.exp(-self.gamma * np.sum((x - other) ** 2)) for other, label in self.memory)

    def predict(self, X):
        return np.array([np.sign(self.score(x)) for x in X])


RIGHT = {
    "perceptron": [
        students.textbook,
        students.with_lists,
        students.perceptron(yields="visit"),
        students.perceptron(order=np.random.permutation, start=0.25),
        students.perceptron(order=lambda n: np.random.randint(n, size=n)),
        returns_a_pair,
        bias_before_the_weights,
        bias_last,
        returns_a_dictionary,
        returns_its_history,
        yields_pairs_after_each_epoch,
        until_none_is_wrong,
        first_mistake,
        shuffles_without_a_seed,
        zeros_and_ones_in_lists,
        error_times_x,
        Seeded,
        Seeded(eta=0.5, n_iter=3),
        WithAThreshold,
        students.perceptron(move=lambda x, label: 0.001 * label * x, start=0.9),
    ],
    "pocket": [
        students.pocket(),
        students.pocket(yields="current at swap"),
        students.pocket(counts_the_start=False, yields="swap"),
        students.pocket(keep=lambda w: w, inner=students.textbook),  # no copy is needed if nothing changes in place
        students.pocket(inner=students.perceptron(order=np.random.permutation)),
        pocket_function,
        pocket_on_random_mistakes,
        PocketClass,
    ],
    "averaged": [averaged_mean, averaged_shuffled_sum, averaged_with_a_cache],
    "adaline": [
        descent(squared),
        last_of(descent(squared, lambda A, factors: 0.01 * factors @ A, np.random.rand)),
        AdalineOnZerosAndOnes,
        widrow_hoff,
        lambda X, y, epochs: widrow_hoff(X, np.array([-1, 1])[y.astype(int)], epochs),
    ],
    "logistic-descent": [
        descent(logistic),
        descent(lambda y, s: y - sigmoid(s)),
        last_of(descent(logistic, start=lambda size: np.random.default_rng().normal(0, 0.1, size))),
        logistic_in_plain_python,
        GivesProbabilities,
    ],
    "kernel-perceptron": [
        kernel_counts(),
        kernel_counts(order=np.random.permutation),
        signed_counts_and_a_bias,
        RemembersItsMistakes,
    ],
}
