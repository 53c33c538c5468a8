"""The script's models: scikit-learn's where it has one with the same rule, and otherwise plaviz's."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import sklearn

from plaviz.experiment.run import Run
from plaviz.export.sklearn_script.code import Code, Script
from plaviz.learn.learner import Solver
from plaviz.learn.models import settings_read_by
from plaviz.settings import Settings
from plaviz.words import capitalised

Options = Mapping[str, Any]
_HARD_MARGIN_C = 1e8


def add_model(script: Script, run: Run, name: str) -> None:
    learner, outcome, fit = run.models[name], run.outcome(name), run.training.fits[name]
    on_test = f", and {outcome.test_errors:,} test errors" if run.data.test else ""
    script.comment(f"In plaviz, {learner.phrase} makes {outcome.train_errors:,} training errors{on_test}.")
    estimator = _ESTIMATORS[name](script, run, fit.options) if name in _ESTIMATORS else None
    if estimator:
        if isinstance(learner, Solver) and name not in ("sklearn", "majority"):
            script.comment("The solvers round differently, so examples all but on the boundary may change sides.")
        script.add(f"model = {estimator}.fit(X_train, y_train)", f"report({name!r}, model)")
    elif name == "naive-bayes":
        script.comment(
            "scikit-learn has no naive Bayes for columns of several kinds. For categories, see CategoricalNB."
        )
    else:
        script.comment(f"{capitalised(learner.phrase)}, with these settings, has no equivalent in scikit-learn.")
        script.add(f"model = {_in_plaviz(script, run, name)}.models[{name!r}]", f"report({name!r}, model)")
    if fit.tie == "mistake" and len(run.data.classes) == 2:
        script.comment("plaviz counts a score of exactly 0 as an error here, but a prediction has to name a class.")


def _in_plaviz(script: Script, run: Run, name: str) -> Code:
    read = settings_read_by([name], vars(run.settings)) | {"seed", "multiclass"}
    values = run.settings.model_dump(mode="python")
    chosen = {key: values[key] for key in run.settings.differences(Settings(dataset="file")) if key in read}
    without_preprocessing = {"test_size": 0, "scale": "none", "groups": "none"}
    return script.call("plaviz.run", table=Code("(X_train, y_train)"), models=[name], **without_preprocessing, **chosen)


def _weighted(options: Options) -> dict[str, Any]:
    return {"class_weight": "balanced"} if options.get("class_weight") == "balanced" else {}


def _without_bias(run: Run) -> dict[str, Any]:
    return {} if run.settings.fit_intercept else {"fit_intercept": False}


def _against_the_rest(script: Script, run: Run, options: Options, estimator: Code) -> Code | None:
    if len(run.data.classes) == 2:
        return estimator
    # scikit-learn would balance each class against the rest anew.
    return None if _weighted(options) else script.call("OneVsRestClassifier", estimator)


def _perceptron(script: Script, run: Run, options: Options, kind: str = "Perceptron") -> Code | None:
    settings = run.settings
    if settings.start_weights or not settings.epochs or _weighted(options):
        return None
    script.comment("scikit-learn's own Perceptron has no pocket, and no choice of tie rule or start.")
    usual = {
        "eta": 1,
        "order": "cyclic",
        "start": "zeros",
        "tie": "positive",
        "fit_intercept": True,
        "max_updates": None,
    }
    chosen = {name: value for name in usual if (value := getattr(settings, name)) not in (usual[name], None)}
    if settings.order != "cyclic" or settings.start == "random":
        chosen["random_state"] = settings.seed
    if len(run.data.classes) > 2:
        chosen["multiclass"] = settings.multiclass
    check = {"check": options["check"]} if kind == "Pocket" else {}
    return script.call(f"plaviz.{kind}", epochs=settings.epochs, **chosen, **check)


def _softmax(script: Script, run: Run, options: Options) -> Code | None:
    if options["penalise_bias"]:
        return None
    solver: dict[str, Any] = {"solver": "newton-cholesky", "tol": 1e-8, "max_iter": 1000}
    if options["penalty"] == "l1" and options["reg_lambda"]:
        is_new = tuple(map(int, sklearn.__version__.split(".")[:2])) >= (1, 8)
        solver = {"solver": "saga", "tol": 1e-8, "max_iter": 100_000} | (
            {"l1_ratio": 1} if is_new else {"penalty": "l1"}
        )
    strength = 1 / options["reg_lambda"] if options["reg_lambda"] else float("inf")
    return script.call("LogisticRegression", C=strength, **solver, **_without_bias(run), **_weighted(options))


def _logistic(script: Script, run: Run, options: Options) -> Code | None:
    estimator = _softmax(script, run, options)
    return None if estimator is None else _against_the_rest(script, run, options, estimator)


def _least_squares(script: Script, run: Run, options: Options) -> Code | None:
    if options["reg_lambda"] and (options["penalty"] == "l1" or options["penalise_bias"]):
        return None
    solver = {"solver": "svd"} if options["reg_lambda"] else {"solver": "lsqr", "tol": 1e-14, "max_iter": 100_000}
    more = solver | _without_bias(run) | _weighted(options)
    return script.call("RidgeClassifier", alpha=options["reg_lambda"], **more)


def _svm(script: Script, run: Run, options: Options) -> Code | None:
    if not run.settings.fit_intercept:
        return None
    kernels: dict[str, dict[str, Any]] = {
        "linear": {"kernel": "linear"},
        "rbf": {"kernel": "rbf", "gamma": options.get("gamma")},
        "polynomial": {
            "kernel": "poly",
            "gamma": options.get("gamma"),
            "degree": options.get("kernel_degree"),
            "coef0": 1,
        },
    }
    if options["svm_c"] == float("inf"):
        script.comment("SVC has no hard margin, but a very large C comes to the same.")
    cost = _HARD_MARGIN_C if options["svm_c"] == float("inf") else options["svm_c"]
    estimator = script.call("SVC", C=cost, **kernels[options.get("kernel", "linear")], tol=1e-5, **_weighted(options))
    return _against_the_rest(script, run, options, estimator)


def _generative(
    script: Script, run: Run, options: Options, kind: str, prior: str = "priors", **more: Any
) -> Code | None:
    classes = len(run.data.classes)
    equal = {prior: Code(f"[1 / {classes}] * {classes}")} if _weighted(options) else {}
    return script.call(kind, **equal, **more) if run.settings.fit_intercept else None


def _lda(script: Script, run: Run, options: Options) -> Code | None:
    script.comment("scikit-learn may divide the covariance by n, where plaviz takes n less the classes.")
    return _generative(script, run, options, "LinearDiscriminantAnalysis")


def _naive_bayes(script: Script, run: Run, options: Options) -> Code | None:
    encodings = {plan.encode for plan in run.data.problem.plans}
    if encodings == {"words"}:
        return _generative(script, run, options, "BernoulliNB", "class_prior", alpha=max(options["smoothing"], 1e-10))
    return _generative(script, run, options, "GaussianNB") if encodings == {None} else None


def _sklearn_perceptron(script: Script, run: Run, options: Options) -> Code:
    own = {
        name.removeprefix("sklearn_"): None if value == "none" else value
        for name, value in options.items()
        if name.startswith("sklearn_")
    }
    settings = run.settings
    return script.call(
        "Perceptron",
        eta0=settings.eta or 1.0,
        max_iter=settings.epochs,
        random_state=settings.seed,
        **_without_bias(run),
        **own | _weighted(options),
    )


_ESTIMATORS: dict[str, Callable[[Script, Run, Options], Code | None]] = {
    "perceptron": _perceptron,
    "pocket": partial(_perceptron, kind="Pocket"),
    "least-squares": _least_squares,
    "logistic": _logistic,
    "softmax": _softmax,
    "svm": _svm,
    "kernel-svm": _svm,
    "lda": _lda,
    "qda": partial(_generative, kind="QuadraticDiscriminantAnalysis", tol=1e-12),
    "naive-bayes": _naive_bayes,
    "sklearn": _sklearn_perceptron,
    "majority": lambda script, *_: script.call("DummyClassifier", strategy="most_frequent"),
}
