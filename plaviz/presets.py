"""Named settings. Links are stored as differences from a preset, so a released preset never changes."""

from dataclasses import dataclass

from plaviz.errors import InputError
from plaviz.settings import Settings
from plaviz.words import quoted

FIRST_SCREEN = "welcome"


@dataclass(frozen=True)
class Preset:
    title: str
    notice: str
    settings: Settings


_PLAIN = Settings(scale="none", stratify=False)
_IRIS = _PLAIN.change(features=["sepal length", "petal length"], positive="versicolor", negative="virginica")

PRESETS = {
    # Seed 4 is typical: over seeds 0 to 299 the pocket's median lead is 2 training rows and 0 test rows.
    "welcome": Preset(
        "Welcome: two irises",
        "The species overlap, so the perceptron never settles. The pocket keeps its best line.",
        _IRIS.change(scale="standard", stratify=True, order="shuffle", start="random", eta=0.1, epochs=20, seed=4),
    ),
    "iris-separable": Preset(
        "Iris: a clean gap",
        "Once a line gets every row right, the updates stop and both models agree.",
        _IRIS.change(positive="setosa", negative="versicolor", test_size=0),
    ),
    "iris-overlap": Preset(
        "Iris: overlap",
        "The perceptron's errors jump to the very end; the pocket's training errors only fall.",
        _IRIS.change(seed=1000),
    ),
    "credit-approval": Preset(
        "Credit approval",
        "With 43 features the line stays still and the rows move across it.",
        _PLAIN.change(dataset="crx", features=[f"A{n}" for n in range(1, 16) if n != 13], scale="minmax", seed=1000),
    ),
    "sonar-mines": Preset(
        "Sonar: mines",
        "The pocket wins on the training rows and loses on the test rows, which it never sees.",
        _PLAIN.change(dataset="sonar", test_size=0.2, eta=0.1, epochs=10),
    ),
    "sonar-separable": Preset(
        "Sonar: separable",
        "It does converge. Now set Scaling to “None”: it takes 73 times as many updates.",
        _PLAIN.change(dataset="sonar", test_size=0, scale="standard", epochs=300_000),
    ),
    "or-gate": Preset(
        "OR gate",
        "Four rows and twenty random picks: small enough to follow on Step by step.",
        _PLAIN.change(dataset="or", eta=0.2, start="random", order="random", epochs=5, seed=1),
    ),
    "xor": Preset(
        "XOR gate",
        "No line splits XOR: the weights go round in a circle, and the pocket can't help.",
        _PLAIN.change(dataset="xor"),
    ),
    "noisy-line": Preset(
        "A line with wrong labels",
        "Each wrong label throws the perceptron off a good line. The pocket holds on to it.",
        _PLAIN.change(dataset="line", size=200, order="shuffle", epochs=10),
    ),
    "own-points": Preset(
        "Your own points",
        "Click to put one A among the Bs, and the perceptron no longer converges.",
        _PLAIN.change(dataset="points", epochs=30),
    ),
}


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no preset “{name[:60]}”. Choose from {quoted(list(PRESETS), most=20)}.")
    return PRESETS[name]
