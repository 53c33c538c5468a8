"""The key is worked out again here with exact fractions, from the sheets' own tables and without plaviz's learners."""

import csv
import re
from fractions import Fraction
from itertools import combinations
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner

import plaviz
from plaviz.cli.commands import plaviz as command
from plaviz.sheets.sheets import KINDS, SheetOrder, make_sheets

STUDENTS = 12


def dot(a, b):
    return sum(i * j for i, j in zip(a, b, strict=True))


def plus(weights, factor, x):
    return [w + factor * each for w, each in zip(weights, x, strict=True)]


def named(weights, prefix=""):
    return {prefix + name: w for name, w in zip(("bias", "w1", "w2"), weights, strict=True)}


def perceptron(X, y, task):
    w, updates = [0, 0, 0], 0
    for epoch in range(1, 100):
        before = updates
        for x, label in zip(X, y, strict=True):
            if label * dot(w, x) <= 0:
                w, updates = plus(w, label, x), updates + 1
        if updates == before:
            return named(w) | {"updates": updates, "epochs": epoch}
    return None


def pocket(X, y, task):
    states = [[0, 0, 0]]
    for x, label in [*zip(X, y, strict=True)] * 2:
        if label * dot(states[-1], x) <= 0:
            states.append(plus(states[-1], label, x))
    errors = [sum(label * dot(w, x) <= 0 for x, label in zip(X, y, strict=True)) for w in states]
    best = errors.index(min(errors))
    return named(states[best]) | {"errors": errors[best], "update": best, "perceptron_errors": errors[-1]}


def multiclass(X, classes, task):
    W, updates = {name: [0, 0, 0] for name in "ABC"}, 0
    for x, actual in zip(X, classes, strict=True):
        if (predicted := max("ABC", key=lambda name: dot(W[name], x))) != actual:
            W[actual], W[predicted], updates = plus(W[actual], 1, x), plus(W[predicted], -1, x), updates + 1
    return named(W["A"], "A_") | named(W["B"], "B_") | named(W["C"], "C_") | {"updates": updates}


def descent(X, y, task):
    def step(w):
        residuals = [label - dot(w, x) for x, label in zip(X, y, strict=True)]
        return plus(w, Fraction(2, 5) / len(X), [dot(residuals, column) for column in zip(*X, strict=True)])

    return named(first := step([0, 0, 0]), "step1_") | named(step(first))


def determinant(rows):
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def margin(X, y, task):
    """The optimum is the best of the separators that two or three examples fix."""
    candidates = []
    for i, j in combinations(range(len(X)), 2):
        across = plus(X[i], -1, X[j])[1:]
        w = [Fraction(2 * y[i] * each, dot(across, across)) for each in across]
        candidates.append([y[i] - dot(w, X[i][1:]), *w])
    for three in combinations(range(len(X)), 3):
        if whole := determinant([X[k] for k in three]):
            swapped = [[[*X[k][:j], y[k], *X[k][j + 1 :]] for k in three] for j in range(3)]
            candidates.append([Fraction(determinant(rows), whole) for rows in swapped])
    separators = [w for w in candidates if all(label * dot(w, x) >= 1 for x, label in zip(X, y, strict=True))]
    w = min(separators, key=lambda w: dot(w[1:], w[1:]))
    support = " ".join(str(k + 1) for k, x in enumerate(X) if y[k] * dot(w, x) == 1)
    return named(w) | {"support_vectors": support, "margin": pytest.approx(dot(w[1:], w[1:]) ** -0.5)}


def kernel(X, y, task):
    alphas, before = [0] * len(X), None
    while alphas != before:
        before = list(alphas)
        for k, x in enumerate(X):
            alphas[k] += y[k] * sum(alphas[j] * y[j] * dot(X[j], x) ** 2 for j in range(len(X))) <= 0
    scores = {f"score{k + 1}": sum(alphas[j] * y[j] * dot(X[j], x) ** 2 for j in range(4)) for k, x in enumerate(X)}
    return {f"alpha{k + 1}": alpha for k, alpha in enumerate(alphas)} | scores | {"updates": sum(alphas)}


def confusion(X, y, task):
    *w, cut_off = map(Fraction, re.search(r"b = (\S+) and w = \((\S+), (\S+)\).*cut-off (\S+),", task).groups())
    pairs = [(dot(w, x) > cut_off, label > 0) for x, label in zip(X, y, strict=True)]
    tp, fp, fn, tn = (pairs.count((says, actual)) for says in (True, False) for actual in (True, False))
    counts = {"true_positives": tp, "false_positives": fp, "false_negatives": fn, "true_negatives": tn}
    return counts | {"precision": pytest.approx(tp / (tp + fp)), "recall": pytest.approx(tp / (tp + fn))}


def make(folder, *arguments):
    files = ["--output", str(folder / "sheets.html"), "--key", str(folder / "key.csv")]
    return CliRunner().invoke(command, ["sheet", *files, *arguments])


def key_in(folder):
    with open(folder / "key.csv", encoding="utf-8-sig") as file:
        return [{name: cell for name, cell in line.items() if cell} for line in csv.DictReader(file)]


def printed_exercises(folder):
    """Each as its examples, with the 1 for the bias, their labels, and its words."""
    page = (folder / "sheets.html").read_text(encoding="utf-8").replace("−", "-").replace("\xa0", " ")
    for article in re.findall(r"<article>(.*?)</article>", page, re.DOTALL):
        rows = {name: cells for name, *cells in (re.findall("<td>(.*?)<", row) for row in article.split("<tr>")[2:])}
        X = [(1, int(a), int(b)) for a, b in zip(rows["x₁"], rows["x₂"], strict=True)]
        yield X, list(map(int, rows["y"])) if "y" in rows else rows["class"], article


@pytest.mark.parametrize("work_out", [perceptron, pocket, multiclass, descent, margin, kernel, confusion])
def test_the_key_is_what_exact_fractions_give_and_no_two_students_have_the_same_examples(tmp_path, work_out):
    assert make(tmp_path, work_out.__name__, "--students", str(STUDENTS), "--seed", "7").exit_code == 0
    exercises = list(printed_exercises(tmp_path))
    for student, (line, exercise) in enumerate(zip(key_in(tmp_path), exercises, strict=True), start=1):
        assert (line.pop("student"), line.pop("kind")) == (str(student), work_out.__name__)
        points = parse_qs(urlsplit(line.pop("link")).query)["points"][0].split(",")
        assert [(1, *map(int, point.split()[:2])) for point in points] == exercise[0]
        assert {name: cell if " " in cell else Fraction(cell) for name, cell in line.items()} == work_out(*exercise)
    assert len({frozenset(X) for X, _, _ in exercises}) == STUDENTS


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("kernel", "multiclass", "confusion")])
def test_the_link_gives_the_keys_weights(kind):
    for line in make_sheets(SheetOrder((kind,), students=4)).key().to_dict("records"):
        model = [*plaviz.run(line["link"]).models.values()][-1]
        assert [model.bias, *model.weights] == pytest.approx([line["bias"], line["w1"], line["w2"]], abs=1e-6)


def test_more_students_and_kinds_leave_a_seeds_exercises_as_they_are():
    few, more, other = (
        make_sheets(SheetOrder(*order)).exercises
        for order in [(("pocket",), 2, 1), (("kernel", "pocket"), 3, 1), (("pocket",), 2, 2)]
    )
    assert [sheet["pocket"] for sheet in more[:2]] == [sheet["pocket"] for sheet in few]
    assert few[0]["pocket"].settings != other[0]["pocket"].settings


def test_only_the_solutions_have_the_steps_and_the_links(tmp_path):
    make(tmp_path, "Perceptron,margin", "--students", "2", "--address", "https://school.example/plaviz/")
    sheets, solutions = ((tmp_path / f"sheets{end}.html").read_text(encoding="utf-8") for end in ("", "-solutions"))
    for text, times in [("<td>mistake</td>", 8), ('href="https://school.example/plaviz/?preset=', 4)]:
        assert (sheets.count(text), solutions.count(text)) == (0, times)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["svm"], "no kind of exercise “svm”"),
        (["pocket", "--students", "501"], "from 1 to 500"),
        (["pocket", "--seed", "-1"], "The seed must be"),
        (["pocket", "--output", "sheets.pdf"], "For a PDF"),
        (["pocket", "--key", "key.xlsx"], "name it “key.csv”"),
    ],
)
def test_bad_input_gets_its_cause_and_writes_nothing(tmp_path, arguments, cause):
    result = make(tmp_path, *arguments)
    assert (result.exit_code, cause in result.stderr, [*tmp_path.iterdir()]) == (2, True, [])
