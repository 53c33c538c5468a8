"""Learners as students write them, honest and faulty."""

import numpy as np


def textbook(X, y, epochs):
    w = np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        for x, label in zip(np.c_[np.ones(len(X)), X], y, strict=True):
            if label * (w @ x) <= 0:
                yield (w := w + label * x)


def with_lists(X, y, epochs):
    w, b = [0] * len(X[0]), 0
    for _ in range(epochs):
        mistakes = 0
        for x, label in zip(X.tolist(), y.tolist(), strict=True):
            score = 0
            for j in range(len(x)):
                score += w[j] * x[j]
            if (1 if score + b >= 0 else -1) != label:
                w, b, mistakes = [w[j] + label * x[j] for j in range(len(x))], b + label, mistakes + 1
                yield [b, *w]
        if not mistakes:
            break


def perceptron(
    is_mistake=lambda score, label: label * score <= 0,
    move=lambda x, label: label * x,
    score=np.dot,
    order=np.arange,
    passes=lambda epochs: epochs,
    shown=lambda w: w,
    yields="update",
    start=0.0,
):
    """It changes its weights in place, and never stops early."""

    def mine(X, y, epochs):
        X, w = np.c_[np.ones(len(X)), X], np.full(X.shape[1] + 1, start)
        for _ in range(passes(epochs)):
            for i in order(len(X)):
                if is_mistake(score(w, X[i]), y[i]):
                    yield from [shown(w)] * (yields == "before")
                    w += move(X[i], y[i])
                    yield from [shown(w)] * (yields == "update")
                yield from [shown(w)] * (yields == "visit")
            yield from [shown(w)] * (yields == "epoch")

    return mine


def pocket(keep=np.copy, is_better=np.less, yields="update", inner=None, remembers=True, counts_the_start=True):
    def mine(X, y, epochs):
        def errors(w):
            return np.sum(np.sign(X @ w[1:] + w[0]) != y)

        best = np.zeros(X.shape[1] + 1)
        fewest = errors(best) if counts_the_start else np.inf
        for w in (inner or perceptron())(X, y, epochs):
            if is_better(errors(w), fewest):
                best, fewest = keep(w), errors(w) if remembers else fewest
                yield from [best] * (yields == "swap") + [w] * (yields == "current at swap")
            yield from [best] * (yields == "update") + [w] * (yields == "current")

    return mine


def pocket_with_a_separate_bias_and_no_copy(X, y, epochs):
    w, b, fewest = np.zeros(X.shape[1]), 0, len(y)
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            if label * (w @ x + b) <= 0:
                w += label * x
                b += label
                if (errors := np.sum(y * (X @ w + b) <= 0)) < fewest:
                    best_w, best_b, fewest = w, b, errors
                    yield np.r_[best_b, best_w]
