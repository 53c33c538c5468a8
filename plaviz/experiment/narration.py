"""What happened in a run, in sentences that stay true however it went."""

from plaviz.data.reader import Reading
from plaviz.experiment.run import Run
from plaviz.learn.learner import Batch, Online
from plaviz.learn.models import MODELS
from plaviz.learn.recording.training import is_textbook_perceptron
from plaviz.settings import Settings
from plaviz.words import capitalised, count_of, equals, listed, short_number

# What the player says at one moment. It fills in the braces, and knows no more about the models than this.
MOMENTS = {
    "start": "{model} is at its start weights.",
    "secret": "Hidden until Reveal",
    "solved": "{model} is solved in one go.",
    "example": "Update {update}, epoch {epoch}: example {example} is “{actual}” but {verdict}.",
    "thinned": "Update {update}, epoch {epoch}, was caused by example {example}, which is “{actual}”.",
    "scored": "scored {score}",
    "outscored": "“{rival}” scored as high or higher",
    "unsure": "a class's own score had the wrong sign",
    "narrow": "a class's own score was too near 0",
    "held": "{model}, at update {update}.",
    "step": "{model}, epoch {epoch}: the loss is {loss}.",
    "swap": "Now {errors} misclassified, fewer than {before}: the pocket swaps.",
    "keep": "Now {errors} misclassified; the pocket keeps its {kept}.",
    "unchecked": "Now {errors} misclassified, but the pocket doesn't check here.",
}
_CHECKS = {"update": "after every update", "epoch": "after each epoch", "ratchet": "by Gallant's ratchet"}


def what_happened(run: Run) -> str:
    if sorted(run.training.chosen) == ["perceptron", "pocket"]:
        return _perceptron_against_pocket(run)
    train, test = len(run.data.train), len(run.data.test)
    outcomes = [(run.models[name].phrase, run.outcome(name)) for name in run.models]
    counts = [
        f"{phrase} {'' if k else 'misclassifies '}{each.train_errors:,}" for k, (phrase, each) in enumerate(outcomes)
    ]
    sentences = [f"In the end, of {count_of(train, 'training example')}, {listed(counts)}."]
    if test:
        test_counts = listed([f"{each.test_errors:,}" for _, each in outcomes])
        sentences.append(f"Of {count_of(test, 'test example')}: {test_counts}.")
    for name, learner in run.models.items():
        if isinstance(learner, Online):
            fit, outlook = run.training.fits[name], _outlook(run) if name == "perceptron" else "has not converged"
            converged = f"converged after {count_of(fit.total_updates, 'update')}"
            sentences.append(f"{capitalised(learner.phrase)} {converged if fit.converged else outlook}.")
    return " ".join(sentences)


def _perceptron_against_pocket(run: Run) -> str:
    last, kept = run.outcome("perceptron"), run.outcome("pocket")
    fit, size = run.training.fits["perceptron"], len(run.data.train)
    if fit.converged:
        is_clean = fit.trace.times[-1] <= (fit.epochs - 1) * size
        ended = (
            f"The perceptron converged after {count_of(fit.total_updates, 'update')}, in epoch {fit.epochs:,}"
            f"{', the first without one' * bool(is_clean)}: it classifies all {size:,} training examples correctly."
        )
    else:
        ended = f"The perceptron ends with {last.train_errors:,} of {size:,} training examples misclassified, and "
        ended += f"{_outlook(run)}."
    if kept.update == fit.total_updates:
        pocket = "The pocket holds the same weights."
    else:
        which = f"the weights from update {kept.update:,}" if kept.update else "the start weights"
        also = "also " * (kept.train_errors == last.train_errors)
        pocket = f"The pocket kept {which}, which {also}misclassify {kept.train_errors:,}."
    if not run.data.test:
        return f"{ended} {pocket}"
    on_test = f"both misclassify {last.test_errors:,}"
    if kept.test_errors != last.test_errors:
        how = "better" if kept.test_errors < last.test_errors else "worse"
        on_test = f"it does {how}: {count_of(kept.test_errors, 'error')} against {last.test_errors:,}"
    return f"{ended} {pocket} On the {count_of(len(run.data.test), 'test example')} {on_test}."


def _outlook(run: Run) -> str:
    """Only a margin above 0 promises convergence. Without a bias, a lucky tie may bring it even so."""
    separable, settings = run.is_separable, run.settings
    if separable is None:
        return "has not converged"
    if separable:
        return "has not converged yet, but will: the examples are linearly separable"
    if settings.fit_intercept:
        at_degree = f" at degree {settings.degree}" * (settings.degree > 1)
        return f"can't converge: the examples are not linearly separable{at_degree}"
    return "need not converge: no boundary through the origin separates the examples with a margin"


def learning_rate_note(settings: Settings, models: tuple[str, ...] | None = None) -> str | None:
    """It is said only of the models that count their weights in units of the learning rate."""
    models = models or settings.models
    idle = [MODELS[name].phrase for name in models if is_textbook_perceptron(MODELS[name])]
    others = [MODELS[name].phrase for name in models if isinstance(MODELS[name], Batch)]
    if not idle or (any(settings.start_weights) if settings.start_weights else settings.start != "zeros"):
        return None
    return (
        f"From a zero start, the learning rate changes nothing for {listed(idle)} but the size of the weights: "
        f"every sign, update and boundary is the same.{f' It does matter to {listed(others)}.' if others else ''}"
    )


def score_formulas(run: Run, name: str, most_terms: int = 6) -> list[str]:
    """A model's score as a formula; with many classes, each class's."""
    features, rows = run.data.features, run.outcome(name).weights

    def formula(bias: float, *weights: float) -> str:
        terms = [
            f"{'−' if weight < 0 else '+'} {short_number(abs(weight))} × {feature}"
            for weight, feature in zip(weights[:most_terms], features, strict=False)
        ]
        more = [f"+ … ({len(features) - most_terms:,} more)"] * (len(features) > most_terms)
        return " ".join([short_number(bias), *terms, *more])

    titles = ["score"] if len(rows) == 1 else [f"score of “{each}”" for each in run.data.classes]
    return [
        f"{title} {equals(*row[: most_terms + 1])} {formula(*row[: most_terms + 1])}"
        for title, row in zip(titles, rows, strict=True)
    ]


def how_to_read_a_score(run: Run) -> str:
    scaled = any((feature.slope, feature.offset) != (1, 0) for feature in run.data.preprocessing.features)
    applies = " The weights apply to the scaled features." * scaled
    if len(run.data.classes) > 2:
        return f"The class with the highest score is predicted, and the first of equals.{applies}"
    negative, positive = run.data.classes
    meanings = {"positive": f"“{positive}”", "negative": f"“{negative}”", "mistake": "an error"}
    by_tie: dict[str, list[str]] = {}
    for name, model in run.models.items():
        by_tie.setdefault(meanings[run.training.fits[name].tie], []).append(model.phrase)
    at_zero = ", and as ".join(
        meaning + f" for {listed(phrases)}" * (len(by_tie) > 1) for meaning, phrases in by_tie.items()
    )
    return f"A score above 0 means “{positive}”, below 0 “{negative}”, and exactly 0 counts as {at_zero}.{applies}"


def what_ran(run: Run) -> str:
    sentences = []
    for name, fit in run.training.fits.items():
        if fit.converged is not None and (learner := MODELS[name]).pace == name:
            made = f"{count_of(fit.total_updates, 'update')} in {count_of(fit.epochs, 'epoch')}"
            pocket = run.training.fits.get("pocket") if name == "perceptron" else None
            checked = f"; the pocket checked {_CHECKS[pocket.options['check']]}" if pocket else ""
            sentences.append(f"{capitalised(learner.phrase)} made {made}{checked}.")
    return " ".join(sentences)


def how_it_was_read(reading: Reading) -> str:
    rows, columns = reading.table.shape
    found = [
        f"{count:,} “{marker}”" if marker else f"{count:,} empty" for marker, count in reading.missing_counts.items()
    ]
    decisions = [
        f"sheet “{reading.sheet}”" if reading.sheet else f"separator: {reading.separator}",
        f"header: {'yes' if reading.header else 'no'}",
        f"decimal mark: {reading.decimal}",
        f"missing cells: {', '.join(found) or 'none'}",
        *([f"encoding: {reading.encoding}"] if reading.encoding else []),
    ]
    return " ".join(
        [f"Read {count_of(rows, 'row')} × {count_of(columns, 'column')}; {'; '.join(decisions)}.", *reading.notes]
    )
