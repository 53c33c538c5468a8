"""The perceptron and the pocket as one loop over visits, sharing no code with plaviz.

plaviz's pocket watches a recorded run and works out afterwards when it would have checked. This one checks as it goes.
"""

import numpy as np


def is_wrong(weights, x, y, tie):
    score = 0.0
    for weight, value in zip(weights[1:], x, strict=True):
        score += weight * value
    score += weights[0]
    if score == 0:
        return tie == "mistake" or y != (1 if tie == "positive" else -1)
    return y * score < 0


def naive_run(X, y, *, eta, epochs, order, start, tie, fit_intercept, max_updates, random_state, check):
    """The last weights, the pocket's weights and update, the errors after each update, and the epochs."""
    random, n = np.random.RandomState(random_state), len(X)
    weights = list(random.uniform(-0.5, 0.5, len(X[0]) + 1) / eta) if start == "random" else [0.0] * (len(X[0]) + 1)
    weights[0] *= fit_intercept

    def wrong_rows():
        return [i for i in range(n) if is_wrong(weights, X[i], y[i], tie)]

    errors = [len(wrong_rows())]
    pocket, streak = {"weights": list(weights), "update": 0, "streak": 0}, 0

    def check_pocket():
        if errors[-1] < errors[pocket["update"]]:
            pocket.update(weights=list(weights), update=len(errors) - 1, streak=streak)

    for epoch in range(1, epochs + 1):  # noqa: B007
        visits, before = range(n), len(errors)
        if order != "cyclic":
            draws = n if order == "random" else 2**31
            visits = random.permutation(n) if order == "shuffle" else random.randint(draws, size=n, dtype=np.int64)
        for i in map(int, visits):
            if order == "random-mistake":
                if not errors[-1]:
                    break
                i = wrong_rows()[i * errors[-1] // 2**31]
            if not is_wrong(weights, X[i], y[i], tie):
                streak += 1
                if check == "ratchet" and streak > pocket["streak"]:
                    check_pocket()
                continue
            weights = [w + y[i] * value for w, value in zip(weights, [float(fit_intercept), *X[i]], strict=True)]
            errors.append(len(wrong_rows()))
            streak = 0
            if check == "update":
                check_pocket()
            if len(errors) - 1 == max_updates:
                break
        if check == "epoch":
            check_pocket()
        if len(errors) - 1 == max_updates or (not errors[-1] and (len(errors) == before or order == "random-mistake")):
            break
    check_pocket()
    return [w * eta for w in weights], [w * eta for w in pocket["weights"]], pocket["update"], errors, epoch
