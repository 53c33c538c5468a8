"""The one list of models. Settings, Compare, Evaluate, prediction, the command and the exports all read it."""

from dataclasses import dataclass

from plaviz.learn import adaline, averaged, least_squares, logistic, logistic_descent, majority, perceptron, pocket, svm
from plaviz.learn import sklearn_perceptron as sklearn
from plaviz.learn.task import Learner


@dataclass(frozen=True)
class Model:
    title: str
    phrase: str  # its name inside a sentence
    colour: str
    learner: Learner


# fmt: off
MODELS = {
    "perceptron": Model("Perceptron", "the perceptron", "#c9409f", perceptron.LEARNER),
    "pocket": Model("Pocket", "the pocket", "#009e73", pocket.LEARNER),
    "averaged": Model("Averaged perceptron", "the averaged perceptron", "#9a7b3c", averaged.LEARNER),
    "adaline": Model("Adaline", "Adaline", "#8160e8", adaline.LEARNER),
    "logistic-descent": Model("Logistic descent", "logistic descent", "#e0532f", logistic_descent.LEARNER),
    "least-squares": Model("Least squares", "least squares", "#8a9a12", least_squares.LEARNER),
    "svm": Model("SVM", "the SVM", "#0f9bb0", svm.LEARNER),
    "sklearn": Model("scikit-learn's perceptron", "scikit-learn's perceptron", "#d9779c", sklearn.LEARNER),
    "logistic": Model("Logistic regression", "logistic regression", "#b5651d", logistic.LEARNER),
    "majority": Model("Majority class", "the majority class", "#848a94", majority.LEARNER),
}
# fmt: on

WORKABLE_MODELS = [name for name, model in MODELS.items() if name == "perceptron" or model.learner.gradient]
