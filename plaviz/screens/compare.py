"""Compare: the chosen models side by side, update by update."""

import numpy as np

from plaviz.errors import Progress, no_progress
from plaviz.experiment.run import Run
from plaviz.figures.projection import projection_of
from plaviz.learn.learner import Wrapper
from plaviz.player.payload import make_payload
from plaviz.player.pin import Pin
from plaviz.screens import learned, narration
from plaviz.screens.blocks import Blocks, Caption, Notes, Offer, Player, Sentence, caption_of, stacked
from plaviz.screens.needs import needs_of
from plaviz.screens.run_notes import notes_below, warnings_above, worth_bringing_back
from plaviz.screens.screen import Screen, Slide
from plaviz.settings import as_it_is, names_in
from plaviz.words import rounded

_PROMPT = "What will happen? Will training converge, and which model will make the fewest errors?"
_PROMPT_FOR_SOLVERS = "Where will the boundary lie, and how many examples will it misclassify?"
_IN_3D = "With three features the decision boundary is a plane."
_LIFTED = (
    "Each example is lifted by the mix of its further features that the weights choose. There the decision boundary is "
    "a plane, and the curve on the floor is the shadow of its cut."
)
_BARS_ON_A_SLIDE = 10
_RARE = 0.25  # of the training examples
_TABS = (
    "boundaries", "words", "fisher", "discriminants", "3d", "weight-space", "map", "contours", "proof", "cut-off",
    "weights", "confusion",
)  # fmt: skip


def screen_of_run(
    run: Run, progress: Progress = no_progress, pin: Pin | None = None, picture: str = "", has_server: bool = False
) -> Screen:
    """Compare's screen for a finished run. `explainers_of` explains `picture` and `has_server`."""
    finding, player = narration.what_happened(run), Player(make_payload(run, pin, progress, picture, has_server))
    done, left_out = narration.what_was_done(run), worth_bringing_back(run)
    prompt = _PROMPT if any(model.step_axis for model in run.models.values()) else _PROMPT_FOR_SOLVERS
    projection = projection_of(run)

    def page(sentence: str, on_the_picture: str, offer: Notes | None = None) -> Blocks:
        return stacked(
            Sentence(sentence),
            warnings_above(run),
            left_out,
            Notes((done,), offers=(Offer("Use the table as it is", as_it_is(run.settings)),)) if done else None,
            _pin_caption(run, pin) if pin else None,
            offer,
            player,
            caption_of(" ".join(filter(None, [on_the_picture, projection.on_the_sample, *_thinning(run)]))),
            notes_below(run, [narration.learning_rate_note(run)], left_out),
        )

    def replay() -> Slide:
        return Slide(finding, (player,), prompt)

    def still(picture: Blocks) -> Slide:
        picture = (Caption("At the end of training:"), *picture)
        return Slide(finding, picture, prompt, stacked(Sentence(finding), warnings_above(run), *picture))

    trends, explainers = player.replay["trends"], player.replay["explainers"]
    in_3d = ["3d"] if player.replay["figureIn3d"] else []
    usual = "words" if "words" in explainers else "3d" if in_3d and projection.kind == "distance" else "boundaries"
    slides = dict.fromkeys([usual, "boundaries", *in_3d, *trends, *explainers], replay)
    if in_3d:
        on_3d = _IN_3D if len(run.data.features) == 3 else _LIFTED
        slides["3d"] = lambda: Slide(finding, (player,), prompt, page(finding, on_3d))
    if "cut-off" in slides:  # the panel follows the cut-off, and the finding doesn't
        at_zero = f"With the usual cut-off of 0: {finding[0].lower()}{finding[1:]}"
        slides["cut-off"] = lambda: Slide(
            at_zero, (player,), prompt, page(at_zero, projection.on_the_axes, _weighting(run))
        )
    slides["weights"] = lambda: still(learned.weight_picture(run, _BARS_ON_A_SLIDE))
    slides["confusion"] = lambda: still((learned.confusion_matrices(run, only_the_last=True),))
    has_two_classes = len(run.data.classes) == 2
    only_if = {
        "words": "words" in slides,
        "fisher": has_two_classes and "lda" in run.models,
        "discriminants": not has_two_classes,
        "3d": has_two_classes,  # the discriminants take its place
    }
    tabs = tuple(name for name in _TABS if only_if.get(name, True))
    blocks = page(finding, projection.on_the_axes)
    return Screen("compare", blocks, slides, run.derive(learned.details), tabs, needs_of(run, slides))


def _weighting(run: Run) -> Notes | None:
    """Where a class is rare, this is the other way to find it."""
    sizes = np.bincount(run.data.train.class_indexes, minlength=2)
    if sizes.min() > _RARE * sizes.sum() or not any("class_weight" in model.options for model in run.models.values()):
        return None
    rare, times = run.data.classes[sizes.argmin()], rounded(sizes.max() / max(1, sizes.min()), 3)
    if vars(run.settings)["class_weight"] == "balanced":
        told = f"The classes are balanced: each “{rare}” counts {times} times as much as another example."
        return Notes((told,), offers=(Offer("Count all alike", {"class_weight": "none"}),))
    told = f"Move the cut-off, or let each “{rare}” count {times} times as much in training."
    return Notes((told,), offers=(Offer("Balance the classes", {"class_weight": "balanced"}),))


def _thinning(run: Run) -> list[str]:
    sentences = []
    for name, history in run.histories().items():
        model, total = run.models[name], run.training.fits[name].total_updates
        if len(history) - 1 < total and not isinstance(model, Wrapper):
            sentences.append(
                f"The slider and the trend have {len(history) - 1:,} of {model.phrase}'s {total:,} updates."
            )
    return sentences


def _pin_caption(run: Run, pin: Pin) -> Caption:
    changed = [name for name in run.settings.differences(pin.settings) if name not in names_in("evaluation", "steps")]
    changes = [narration.change_of(name, pin.settings, run.settings) for name in changed]
    text = f"Changed since the pin: {'; '.join(changes)}." if changes else "Pinned. Now change a setting."
    return Caption(text if pin.fits(projection_of(run)) else f"{text} Its boundaries can't be drawn on these axes.")
