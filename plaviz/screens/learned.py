"""What the models learned: each one's score as a formula, its confusion matrices, and its weights."""

from collections.abc import Mapping, Sequence

import numpy as np

from plaviz.experiment.coefficients import coefficients_of
from plaviz.experiment.run import Run
from plaviz.experiment.scores import confusion_counts
from plaviz.learn.arithmetic import Examples, Floats, Integers
from plaviz.learn.learner import Learner
from plaviz.screens import coefficients, narration
from plaviz.screens.blocks import Blocks, Caption, Cell, Cells, Heading, Row, Table, caption_of, stacked
from plaviz.words import count_of, short_number

_MAX_BARS = 100
_MAX_KERNEL_BARS = 10
_RIGHT, _WRONG = "#2b7fd4", "#e08a00"


def details(run: Run) -> Blocks:
    formulas = [
        (Table((_title(model),), tuple((line,) for line in narration.score_formulas(run, name)), look="lines"),)
        for name, model in run.models.items()
    ]
    return (
        Heading("What was learned"),
        Row(tuple(formulas)),
        Caption(f"{narration.how_to_read_a_score(run)} {narration.what_ran(run)}"),
        Heading("Confusion matrices"),
        confusion_matrices(run),
        Heading("Weights by feature"),
        *weight_bars(run),
        *coefficients.tables(run),
    )


def _title(model: Learner) -> Cell:
    return Cell(model.title, model.colour)


def weight_picture(run: Run, most: int) -> Blocks:
    """A model that stands alone shows its standard errors, if it has them and they fit."""
    [name, *others] = run.models
    if others or coefficients_of(run, name).covariance_root is None or len(run.data.features) > most:
        return weight_bars(run, most)
    return stacked(*coefficients.tables(run), caption_of(coefficients.references_note(run)))


def weight_bars(run: Run, most: int = _MAX_BARS) -> Blocks:
    def shown(name: str) -> int:
        return min(most, _MAX_KERNEL_BARS) if run.models[name].has_kernel else most

    note = caption_of(coefficients.references_note(run))
    if len(run.data.classes) > 2:
        return stacked(Row(tuple((_weights_by_class(run, name, shown(name)),) for name in run.models)), note)
    tables = []
    for names in run.models_by_features:
        weights = {run.models[name]: coefficients_of(run, name).weights[0, 1:] for name in names}
        tables.append(bars(run.features_of(names[0]), weights, most=shown(names[0])))
    return stacked(*tables, note)


def _weights_by_class(run: Run, name: str, most: int) -> Table:
    names, weights = run.features_of(name), coefficients_of(run, name).weights[:, 1:]
    shares = np.abs(weights) / (np.abs(weights).max(initial=0) or 1.0)
    shown, caption = _largest(shares, run.models[name].title, most)

    def cell(k: int, j: int) -> Cell:
        return Cell(short_number(weights[k, j]), _RIGHT if weights[k, j] > 0 else _WRONG, shade=shares[k, j])

    rows = tuple((names[j], *(cell(k, j) for k in range(len(weights)))) for j in shown)
    return Table(("", *run.data.classes), rows, caption, "grid")


def _largest(shares: Floats, caption: str, most: int) -> tuple[Integers, str]:
    """The columns with the largest shares, in their own order, and a caption that says if some are left out."""
    shown, count = np.sort(np.argsort(-np.abs(shares).max(axis=0), kind="stable")[:most]), shares.shape[1]
    if len(shown) < count:
        caption = f"{caption.removesuffix('.') + '. ' if caption else ''}The {len(shown)} largest of {count:,}"
    return shown, caption


def bars(names: Sequence[str], by_model: Mapping[Learner, Floats], caption: str = "", most: int = _MAX_BARS) -> Table:
    """Each model's numbers as bars on a scale of its own, since only their ratios matter; of very many, the largest."""
    shares = {model: values / (np.abs(values).max() or 1.0) for model, values in by_model.items()}
    shown, caption = _largest(np.array(list(shares.values())), caption, most)
    rows = [
        (names[j], *(Cell(short_number(by_model[model][j]), model.colour, bar=shares[model][j]) for model in by_model))
        for j in shown
    ]
    return Table(("", *map(_title, by_model)), tuple(rows), caption, "bars")


def confusion_matrices(run: Run, only_the_last: bool = False) -> Row:
    """A column for each model: on the training examples, and under that on the test examples."""
    parts = list(_parts(run))[-1 if only_the_last else 0 :]
    return Row(tuple(tuple(block for part in parts for block in _matrix(run, name, part)) for name in run.models))


def _parts(run: Run) -> dict[str, Examples]:
    return {title: part for title, part in (("Training", run.data.train), ("Test", run.data.test)) if part}


def _confusions(run: Run) -> dict[tuple[str, str], np.ndarray]:
    fits, parts = run.training.fits, _parts(run)
    return {(name, part): confusion_counts(fits[name], parts[part]) for name in run.models for part in parts}


def _matrix(run: Run, name: str, part: str) -> Blocks:
    """A cell's shade is its share of the examples of its actual class."""
    classes, counts = run.data.classes, run.derive(_confusions)[name, part]
    order = list(run.data.problem.listed_classes)
    titles, columns = [*classes, "on the boundary"], order + list(range(len(classes), counts.shape[1]))

    def cell(actual: int, predicted: int) -> Cell:
        count = counts[actual, predicted]
        share = count / max(1, counts[actual].sum())
        return Cell(f"{count:,}", _RIGHT if actual == predicted else _WRONG, shade=share)

    rows: list[Cells] = [(classes[actual], *(cell(actual, predicted) for predicted in columns)) for actual in order]
    caption = f"{run.models[name].title}, {part.lower()} examples"
    table = Table(("actual ↓ predicted →", *(titles[k] for k in columns)), tuple(rows), caption, "matrix")
    return (table, Caption(_most_confused(classes, counts))) if len(classes) > 2 else (table,)


def _most_confused(classes: Sequence[str], counts: np.ndarray) -> str:
    wrong = counts - np.diag(np.diag(counts))
    both_ways = np.triu(wrong + wrong.T)
    if not both_ways.any():
        return "No class is taken for another."
    first, second = np.unravel_index(both_ways.argmax(), both_ways.shape)
    if wrong[first, second] < wrong[second, first]:
        first, second = second, first
    often, back = wrong[first, second], wrong[second, first]
    lead = "Among the most confused" if np.sum(both_ways == both_ways.max()) > 1 else "Most confused"
    return (
        f"{lead}: “{classes[first]}” is taken for “{classes[second]}” in {count_of(often, 'example')}, "
        f"and the other way round in {back:,}."
    )
