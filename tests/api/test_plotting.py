import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import plaviz
from plaviz import InputError

IRIS = load_iris(as_frame=True)
X, Y = IRIS.data.iloc[:, :2], IRIS.target_names[IRIS.target]
pytestmark = pytest.mark.filterwarnings("error:X does not have valid", "error:X has feature names")


def named(figure, name):
    return next(trace for trace in figure.data if trace.name == name)


def test_the_trend_has_each_models_errors_below_the_panels():
    figure = plaviz.plot(plaviz.run("iris-overlap"), trend=True)
    ends = [named(figure, name).y[-1] for name in ("Perceptron, training", "Pocket, training", "Pocket, test")]
    assert ends == pytest.approx([100 * 11 / 75, 100 * 5 / 75, 100 * 3 / 25])
    assert named(figure, "Pocket, training").x[-2:].tolist() == [712, 1211]
    assert figure.layout.yaxis3.domain[1] < figure.layout.yaxis.domain[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "estimator",
    [
        make_pipeline(StandardScaler(), plaviz.Pocket(epochs=5, order="shuffle", random_state=0)),
        KNeighborsClassifier(4),
        SVC(decision_function_shape="ovo"),
        make_pipeline(make_column_transformer((StandardScaler(), list(X))), LogisticRegression()),
    ],
)
@pytest.mark.parametrize("y", [Y, Y == "virginica"], ids=["three classes", "two classes"])
def test_a_classifiers_regions_and_marks_are_its_predictions(estimator, y):
    figure = plaviz.plot(estimator.fit(X, y), X.iloc[:, ::-1], y)
    assert figure.layout.xaxis.title.text == "sepal length (cm)"
    assert len(named(figure, "misclassified").x) == np.sum(estimator.predict(X) != y)
    regions = [trace for trace in figure.data if trace.type == "contour" and trace.contours.coloring == "fill"]
    diagonal = (
        X.head(0).reindex(range(len(regions[0].x))).assign(**{X.columns[0]: regions[0].x, X.columns[1]: regions[0].y})
    )
    shaded = estimator.classes_[np.argmax([np.diag(region.z) > 0 for region in regions], axis=0)]
    assert shaded.tolist() == estimator.predict(diagonal).tolist()


def test_arrays_frames_and_gaps_are_drawn_whichever_the_classifier_was_fitted_to():
    gaps = X.mask(X > 7.5)
    for fitted, drawn in ((gaps, gaps.to_numpy()), (gaps.to_numpy(), gaps), (X.to_numpy(), X.to_numpy().tolist())):
        figure = plaviz.plot(make_pipeline(SimpleImputer(), DummyClassifier()).fit(fitted, Y), drawn, list(Y))
        assert figure.layout.annotations[0].text == "<b>DummyClassifier</b><br>100 of 150 misclassified"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((SVC(), X, Y), "not a fitted classifier"),
        ((LinearRegression().fit(X, IRIS.target), X, Y), "gives scores, and not classes"),
        ((SVC().fit(X, Y),), "with X and y"),
        ((SVC().fit(IRIS.data, Y), IRIS.data, Y), "needs two features, but X has 4"),
        ((SVC().fit(IRIS.data, Y), X.to_numpy(), Y), "can't answer"),
        ((SVC().fit(X, Y), IRIS.data.iloc[:, 2:], Y), "no column"),
        ((SVC().fit(X, Y), X.astype(str), Y), "needs numbers"),
        ((SVC().fit(X, Y), X, Y[:3]), "one label for each"),
        ((SVC().fit(X, Y), X, IRIS.target), "y has the label “0”"),
    ],
)
def test_what_cannot_be_drawn_gets_a_message(arguments, message):
    with pytest.raises(InputError, match=message):
        plaviz.plot(*arguments)


class Line:
    def fit(self, X, y):
        self.w_ = np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0]
        return self

    def predict(self, X):
        return np.where(X @ self.w_[1:] + self.w_[0] >= 0, 1, -1)


class OneAtATime(Line):
    def predict(self, x):
        return 1 if x[0] * self.w_[1] + x[1] * self.w_[2] + self.w_[0] >= 0 else -1


@pytest.mark.parametrize("kind", [Line, OneAtATime])
def test_predict_is_enough(kind):
    X, y = np.array([[0, 0], [1, 0], [3, 3], [4, 2.0]]), np.array([-1, -1, 1, 1])
    assert plaviz.plot(kind().fit(X, y), X, y).layout.annotations[0].text.endswith("0 of 4 misclassified")
    with pytest.raises(InputError, match="not a fitted classifier"):
        plaviz.plot(kind(), X, y)
