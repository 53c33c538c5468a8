"""The rule written as plainly as possible, as an oracle for the fast code."""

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
    pocket, run = {"weights": list(weights), "update": 0, "run": None}, 0

    def look():
        if errors[-1] < errors[pocket["update"]]:
            pocket.update(weights=list(weights), update=len(errors) - 1, run=run)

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
                run += 1
                continue
            if pocket["run"] is None:
                pocket["run"] = run
            if check == "ratchet" and run > pocket["run"]:
                look()
            weights = [w + y[i] * value for w, value in zip(weights, [float(fit_intercept), *X[i]], strict=True)]
            errors.append(len(wrong_rows()))
            run = 0
            if check == "update":
                look()
            if len(errors) - 1 == max_updates:
                break
        if check == "epoch":
            look()
        if len(errors) - 1 == max_updates or (not errors[-1] and (len(errors) == before or order == "random-mistake")):
            break
    look()
    return [w * eta for w in weights], [w * eta for w in pocket["weights"]], pocket["update"], errors, epoch
