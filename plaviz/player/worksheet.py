"""What Step by step is sent. The browser works each step from it, with the player's arithmetic and picture."""

from dataclasses import replace

import numpy as np

from plaviz.experiment.run import Run
from plaviz.experiment.steps import worksheet_of
from plaviz.figures.projection import projection_of
from plaviz.figures.style import NEUTRAL, Spec, axis, figure, plain
from plaviz.learn.arithmetic import TIE_CLASS, Floats, Tie
from plaviz.learn.learner import Batch, Loss, Online
from plaviz.learn.models import MODELS
from plaviz.learn.penalty import Penalty
from plaviz.player.packing import pack
from plaviz.player.payload import picture_payload

_NEAR_MARGINS = np.linspace(0, 3, 61)
_EPSILON = 1e-9  # the 0/1 loss jumps within it


def sheet_payload(run: Run, model: str) -> Spec:
    """The axes are the scaled features, as the weights see them, and only the training examples are drawn."""
    sheet, learner, train = worksheet_of(run, model), run.models[model], run.data.train
    projection = replace(projection_of(run, own_units=False), drawn=np.arange(len(train)))
    if not run.settings.fit_intercept:
        projection = projection.with_the_origin()  # every boundary passes through it
    gradient: Spec | None = None
    vectors: Spec | None = None
    if isinstance(learner, Online) and not learner.has_kernel and train.classes == train.width == 2:
        titles = [plain(name, 30) for name in run.data.features]
        vectors = {"frame": figure([], xaxis=axis(""), yaxis=axis("")), "titles": titles}
    if isinstance(learner, Batch) and (terms := sheet.gradient):
        fit = run.training.fits[model]
        gradient = {"formula": learner.formula if terms.follow_the_formula else "", "factors": pack(terms.factors)}
        gradient |= {"eta": fit.eta, "etas": terms.etas, "explainsUpdates": terms.explain_the_updates}
        gradient |= {"schedule": fit.options["eta_schedule"]}
        gradient |= {"batchSize": fit.options["batch_size"], "penalty": Penalty.of(fit.options)}
    return picture_payload(run, projection, sheet.histories) | {
        "sizes": [len(train), 0],
        "features": run.data.features,
        "visited": pack(sheet.visited),
        "totalSteps": sheet.total_steps,
        "cycle": sheet.cycle,
        "pocket": sheet.pocket and {"checks": pack(sheet.pocket.checks), "states": pack(sheet.pocket.states)},
        "gradient": gradient,
        "vectors": vectors,
        "losses": _losses(train.y[sheet.visited], sheet.scores[:, 0], run.training.fits[model].tie)
        if train.classes == 2
        else None,
    }


def _losses(y: Floats, scores: Floats, tie: Tie) -> Spec:
    """Each kind of loss as a curve, and its value at each step. The axes `reach` nine steps in ten, and stay."""
    margins = y * scores
    is_wrong = np.where(scores == 0, y != TIE_CLASS[tie], margins < 0)
    kinds: dict[str, tuple[Loss, str]] = {}
    for learner in MODELS.values():
        if learner.loss:
            kinds.setdefault(learner.loss.name, (learner.loss, learner.colour))
    reach = max(3.0, 1.1 * float(np.quantile(np.abs(margins), 0.9)))
    outwards = np.union1d(_NEAR_MARGINS, np.geomspace(3, reach, 100))
    grid = np.sort([*-outwards[1:], -_EPSILON, *outwards])
    x_axis = axis("y·s: below 0 the example is misclassified", range=[0, 1], zeroline=True, zerolinecolor=NEUTRAL)
    curves = [
        {
            "name": loss.own_title or loss.name,
            "colour": colour,
            "curve": pack(loss.of_margin(grid)),
            "atSteps": pack(loss.of_margin(margins)),
        }
        for loss, colour in kinds.values()
    ]
    count = {"name": "0/1", "colour": NEUTRAL, "curve": pack(grid < 0), "atSteps": pack(is_wrong)}
    frame = figure([], xaxis=x_axis, yaxis=axis("loss", range=[0, 1]))
    return {"figure": frame, "grid": pack(grid), "reach": reach, "kinds": [count, *curves]}
