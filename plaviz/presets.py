"""Named settings. Links are stored as differences from a preset, so a released preset's settings never change."""

from dataclasses import dataclass

from plaviz.errors import InputError
from plaviz.settings import Settings
from plaviz.words import quoted

FIRST_SCREEN = "welcome"


@dataclass(frozen=True)
class Preset:
    topic: str
    title: str
    notice: str
    settings: Settings
    controls: tuple[str, ...] = ()  # the settings that its sentence speaks of. Its slide has them too
    picture: str = ""  # choosing it opens this one of Compare's


_PLAIN = Settings(scale="none", stratify=False)
_IRIS = _PLAIN.change(features=["sepal length", "petal length"], positive="versicolor", negative="virginica")
_SEPARABLE = _IRIS.change(positive="setosa", negative="versicolor", test_size=0)
_OVERLAP = _IRIS.change(seed=1000)
_RINGS = _PLAIN.change(dataset="rings", size=2000, radius=10, noise=2.5, gap=5, test_size=0, folds=0)
_NOISY = _PLAIN.change(dataset="line", size=300, test_size=0.9, stratify=True, scale="minmax", low=-1, degree=8)
_MOONS = Settings(dataset="moons", size=400, test_size=0.75, noise=0.5, models=["kernel-svm"])
_GAUSSIANS = Settings(dataset="gaussians", size=400, test_size=0.5, scale="none")
_FAR_POINT = (
    (-4.5, -1.5, "A"), (-4.5, -4, "A"), (-3, -2, "A"), (-2, -4.5, "A"), (-0.5, -4.5, "A"), (-5, 0, "A"),
    (-3.5, 0.5, "B"), (0, -3, "B"), (-1, -1, "B"), (-2, 1.5, "B"), (1, -1.5, "B"), (8, 8, "B"),
)  # fmt: skip

# fmt: off
PRESETS = {
    # Seed 4 is typical: over seeds 0 to 299 the pocket's median lead is 2 training examples and 0 test examples.
    "welcome": Preset("Start here", "two irises",
        "Press ▶ under the charts. The species overlap: the perceptron never settles, the pocket keeps its best.",
        _IRIS.change(scale="standard", stratify=True, order="shuffle", start="random", eta=0.1, epochs=20, seed=4)),

    "or-gate": Preset("Perceptron", "the OR gate",
        "Four examples and twenty random visits: small enough to follow on Step by step.",
        _PLAIN.change(dataset="or", eta=0.2, start="random", order="random", epochs=5, seed=1)),
    "iris-separable": Preset("Perceptron", "a clean gap",
        "Once no example is misclassified, the updates stop and both models agree.", _SEPARABLE),
    "own-points": Preset("Perceptron", "your own points",
        "Click to put one A among the Bs, and the perceptron no longer converges.",
        _PLAIN.change(dataset="points", epochs=30)),
    "weight-space": Preset("Perceptron", "weight space",
        "On “Weight space”, each example is a line. Press ▶, and the weights zigzag into the cone of solutions.",
        _PLAIN.change(dataset="points", points=[(3, 1, "B"), (2, 3, "B"), (1, 3, "A"), (-2, 1, "A")], tie="mistake",
                      fit_intercept=False, models=["perceptron"]), (), "weight-space"),
    # Seed 0 is typical: it takes 3 updates, and the median over seeds 0 to 39 is 2.5.
    "rings-apart": Preset("Perceptron", "two half rings",
        "A gap of 5 is wide, so a few updates do for 2,000 examples. On Evaluate, vary the gap.", _RINGS, ("gap",)),
    # Seed 9 is typical: it takes 5,491 updates, and the median over seeds 0 to 39 is 5,750.
    "random-orders": Preset("Perceptron", "100 random orders",
        "Open Evaluate: the same 10-dimensional examples take more or fewer updates, by their order alone.",
        _PLAIN.change(dataset="line", dimensions=10, size=1000, flip=0, test_size=0, order="shuffle", epochs=10_000,
                      folds=0, repeats=100, redraw=False, seed=9)),
    "xor": Preset("Perceptron", "XOR",
        "XOR is not linearly separable: the weights go round in a circle, and the pocket can't help.",
        _PLAIN.change(dataset="xor")),

    "iris-overlap": Preset("Pocket", "overlapping irises",
        "The perceptron's errors jump to the very end; the pocket's training error only falls.", _OVERLAP),
    "noisy-line": Preset("Pocket", "wrong labels",
        "Each wrong label throws the perceptron off a good boundary. The pocket holds on to it.",
        _PLAIN.change(dataset="line", size=200, order="shuffle", epochs=10)),
    # Seed 3 is typical: the pocket makes 99 fewer errors, and the medians over seeds 0 to 39 are about 105 apart.
    "rings-overlap": Preset("Pocket", "overlapping half rings",
        "With a gap of −5 the rings are not linearly separable, and the perceptron never settles.",
        _RINGS.change(gap=-5, epochs=10, seed=3), ("gap",)),
    # The split is typical: with most of seeds 0 to 39 the pocket keeps the start.
    "pocket-from-least-squares": Preset("Pocket", "a least-squares start",
        "Least squares is a good start. The perceptron wanders off it, and the pocket finds nothing better.",
        _OVERLAP.change(start="least-squares")),
    "digit-shapes": Preset("Pocket", "digit shapes",
        "Two features, intensity and symmetry, nearly tell a 0 from a 7. The pocket gets closer.",
        _PLAIN.change(dataset="digit-shapes", positive="0", negative="7", scale="standard", test_size=0, epochs=10)),

    "credit-approval": Preset("Real tables", "credit approval",
        "With 43 features the boundary stays still, and the examples cross it. Click one to see why.",
        _PLAIN.change(dataset="crx", features=[f"A{n}" for n in range(1, 16) if n != 13], scale="minmax", seed=1000)),
    # Seed 4 is typical: 52 and 53 test errors; the medians over seeds 0 to 19 are 52 and 50.5.
    "review-words": Preset("Real tables", "words of reviews",
        "Press ▶: each misjudged sentence moves the weights of its words. Try your own at the foot of the page.",
        Settings(dataset="reviews", epochs=10, seed=4)),
    "sonar-mines": Preset("Real tables", "sonar, mine or rock",
        "The pocket has the lower training error and the higher test error: it never sees the test examples.",
        _PLAIN.change(dataset="sonar", test_size=0.2, eta=0.1, epochs=10)),
    "sonar-separable": Preset("Real tables", "sonar and scaling",
        "It does converge. Now set Scaling to “None”: it takes 73 times as many updates.",
        _PLAIN.change(dataset="sonar", test_size=0, scale="standard", epochs=300_000), ("scale",)),

    "four-classifiers": Preset("Losses", "four classifiers",
        "Four rules, four boundaries. The logistic loss falls at every step, even when the errors don't.",
        _OVERLAP.change(models=["perceptron", "adaline", "logistic-descent", "svm"], scale="standard")),
    "adaline-diverges": Preset("Losses", "Adaline diverges",
        "At η = 1.2 every step overshoots further than the last. Lower it to 1, and the loss falls.",
        _OVERLAP.change(models=["adaline", "least-squares"], scale="standard", eta=1.2, epochs=30), ("eta",)),
    "zigzag": Preset("Losses", "a zigzag",
        "On “Loss contours”, each step overshoots the narrow valley. Drag η down, and the zigzag smooths out.",
        _PLAIN.change(dataset="blobs", noise=1, gap=-1, test_size=0, models=["adaline"], eta=0.32, epochs=30,
                      fit_intercept=False, start_weights=[0, -0.9, 0.8]), ("eta",), "contours"),
    # The run is typical: over seeds 0 to 19, from 46% to 51% of the steps raise the loss.
    "stochastic-descent": Preset("Losses", "one example at a time",
        "Steps on single examples jitter, but get far in one epoch. The trend's pale curve takes all at once.",
        _OVERLAP.change(models=["adaline"], scale="standard", order="shuffle", eta=0.05, epochs=10, batch_size=1),
        ("batch_size",)),
    "pegasos": Preset("Losses", "Pegasos",
        "With a falling η, steps on the hinge loss close in on the SVM. Make it constant, and they never settle.",
        _OVERLAP.change(models=["svm-descent", "svm"], scale="standard", order="shuffle", epochs=20, batch_size=1,
                        eta_schedule="inverse-sqrt"), ("eta_schedule",)),
    "far-point": Preset("Losses", "a far point",
        "The far B is on its own side, yet it drags least squares into errors. Click it away, and compare.",
        _PLAIN.change(dataset="points", points=_FAR_POINT, models=["perceptron", "least-squares", "svm"])),
    "maximum-margin": Preset("Losses", "the maximum margin",
        "The perceptron stops at the first boundary that works. The SVM finds the one with the most room.",
        _SEPARABLE.change(models=["perceptron", "svm"], svm_c=100)),

    "xor-curve": Preset("Curves", "XOR at degree 2",
        "With the feature x₁·x₂, XOR is linearly separable. In the plane the boundary is a curve.",
        _PLAIN.change(dataset="xor", degree=2), ("degree",)),
    # Seed 0 is typical: it takes 11 updates and makes no error; the medians over seeds 0 to 39 are 13 and none.
    "circles-curve": Preset("Curves", "circles at degree 2",
        "Squares let the boundary close, and “3-D” shows how. Set Degree to 1, and it can't.",
        Settings(dataset="circles", degree=2, noise=0.4, order="shuffle"), ("degree",)),
    "xor-lifted": Preset("Curves", "XOR in 3-D",
        "On “3-D”, the feature x₁·x₂ lifts one corner, and a plane fits in between. Drag the picture to turn it.",
        _PLAIN.change(dataset="xor", degree=2, terms="products", models=["perceptron", "svm"], svm_c=100), (), "3d"),
    # Seed 2 is typical: 38 test errors at degree 1 and 54 at 8; the medians over seeds 0 to 39 are 43 and 61.5.
    "overfitting": Preset("Curves", "overfitting",
        "Degree 8 bends to fit 30 noisy examples, and does worse on new ones. Evaluate shows every degree.",
        _NOISY.change(order="shuffle", epochs=300, seed=2, folds=0, repeats=10, vary="degree"), ("degree",)),

    # Seed 37 is typical: 62 test errors, and 46 at λ = 0.1; the medians over seeds 0 to 39 are 62 and 47.
    "regularisation": Preset("Regularisation", "overfitting cured",
        "With almost no penalty, degree 8 bends around every wrong label. Raise λ to 0.1, and it calms down.",
        _NOISY.change(models=["logistic"], reg_lambda=0.0001, seed=37, vary="reg_lambda"), ("reg_lambda",)),
    # Seed 5 is typical: it keeps 11 features, and the median over seeds 0 to 19 is 10.
    "sonar-l1": Preset("Regularisation", "L1 picks features",
        "L1 sets most of the 60 weights to exactly 0. On Evaluate, watch them go as λ grows.",
        Settings(dataset="sonar", models=["logistic"], penalty="l1", reg_lambda=10, seed=5, vary="reg_lambda",
                 values=[50, 30, 20, 15, 10, 7, 5, 3, 2, 1.5, 1]), ("reg_lambda",)),

    # Seed 0 is typical: it takes 17 updates and makes no error; the medians over seeds 0 to 39 are 15 and none.
    "kernel-circles": Preset("Kernels", "a perceptron on circles",
        "Press ▶: each mistake is remembered, and pulls the boundary around itself. No line can do that.",
        Settings(dataset="circles", noise=0.4, order="shuffle", models=["perceptron", "kernel-perceptron"], epochs=5,
                 worked_model="kernel-perceptron")),
    # Seed 22 is typical: 46, 15 and 61 test errors at γ = 0.01, 1 and 100; the medians over seeds 0 to 39 are 42,
    # 19.5 and 64.5.
    "kernel-gamma": Preset("Kernels", "how large a γ?",
        "At γ = 100 each example is an island. At 0.01 the boundary is nearly straight, and 1 is right.",
        _MOONS.change(gamma=100, svm_c=10, seed=22, vary="gamma"), ("gamma",)),
    # Seed 11 is typical: 30 test errors, and 18 at C = 1; the medians over seeds 0 to 39 are 30 and 19.
    "svm-c": Preset("Kernels", "the SVM's C",
        "At C = 1,000 the boundary twists to get every example right. At C = 1 it gives up a few, and gains.",
        _MOONS.change(gamma=3, svm_c=1000, seed=11, vary="svm_c"), ("svm_c",)),

    "sigmoid": Preset("Probabilities", "the sigmoid",
        "One feature, and the probability that it gives. Drag λ up, and the curve flattens.",
        _IRIS.change(features=["petal length"], positive="virginica", negative="versicolor", test_size=0,
                     models=["logistic"], reg_lambda=0.1), ("reg_lambda",)),
    # The run is typical: with most of seeds 0 to 19 it finds no test example of the rare class.
    "rare-class": Preset("Probabilities", "a rare class",
        "98% right, and not one B is found. Open “Cut-off, ROC” and drag, or balance the classes.",
        Settings(dataset="rare", test_size=0.5, models=["logistic"]), ("class_weight",)),

    "lda": Preset("Generative", "one covariance",
        "Both ellipses have one shape, so LDA's boundary is a line. Drag “Unequal shapes”, and QDA's bends.",
        _GAUSSIANS.change(models=["lda", "qda"]), ("unequal",)),
    "fisher": Preset("Generative", "Fisher's direction",
        "On “Fisher”, drag the line. The classes part best askew, and not along their means.",
        _GAUSSIANS.change(models=["lda"], size=160, test_size=0), (), "fisher"),
    "naive-bayes": Preset("Generative", "naive Bayes",
        "Naive Bayes takes the features for independent, so its ellipses can't tilt.",
        _GAUSSIANS.change(models=["lda", "naive-bayes"])),
    "wine-discriminants": Preset("Generative", "13 features in a plane",
        "On “Discriminants”, two directions hold all that LDA needs to tell three wines apart.",
        Settings(dataset="wine", multiclass="joint", models=["lda"]), (), "discriminants"),

    "three-irises": Preset("Many classes", "three irises",
        "Each class has its own weights, and the highest score wins. Try one against the rest too.",
        _PLAIN.change(features=["petal length", "petal width"], multiclass="joint", seed=1000), ("multiclass",)),
    "digits": Preset("Many classes", "handwritten digits",
        "Press ▶: each digit's weights sharpen into a picture of what sets it apart.",
        _PLAIN.change(dataset="digits", multiclass="joint", epochs=2)),
}
# fmt: on


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no preset “{name[:60]}”. Choose from {quoted(list(PRESETS), most=len(PRESETS))}.")
    return PRESETS[name]
