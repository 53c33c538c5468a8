"""What the validation curve is sent: its errors and every value's boundaries, so the pointer never waits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from plaviz.experiment.run import Run
from plaviz.experiment.tuning import Tuning
from plaviz.experiment.varied import as_assigned
from plaviz.figures.projection import Projection, projection_of
from plaviz.figures.style import Spec, axis, figure
from plaviz.figures.tuning import ValueAxis, ValueGrid
from plaviz.learn.models import MODELS
from plaviz.learn.recording.history import make_history
from plaviz.player.payload import picture_payload


def tuning_payload(tuning: Tuning, runs: Sequence[Run | None]) -> Spec:
    """`runs` has each value's models, trained on all training examples. The test examples are not drawn."""
    examples: list[Spec] = []
    pictures: list[Spec | None] = []
    projection = None
    for run in runs:
        if run is None:
            pictures.append(None)
            continue
        if projection is None or projection.data is not run.data:
            projection = _training_projection(run)
        last = {name: run.training.fits[name] for name in run.models}
        histories = {
            name: make_history(fit, None, run.data.train, run.data.test, fit.trace.times[-1:])
            for name, fit in last.items()
        }
        picture: Spec = picture_payload(run, projection, histories) | {"sizes": [len(run.data.train), 0]}
        picture["projection"] |= {"pixels": None}
        if picture["examples"] not in examples:
            examples.append(picture["examples"])
        pictures.append(picture | {"examples": examples.index(picture["examples"])})
    return _axes(tuning) | {
        "labels": [as_assigned(tuning.settings, value) for value in tuning.values],
        "digits": tuning.digits,
        "curves": [
            {
                "name": name,
                "title": MODELS[name].title,
                "colour": MODELS[name].colour,
                "training": 100 * tuning.errors_of(name)["train_error"].to_numpy(),
                "validation": 100 * tuning.errors_of(name)["validation_error"].to_numpy(),
                "chosen": tuning.values.index(value),
            }
            for name, value in tuning.chosen.items()
        ],
        "examples": [each | {"columns": [], "texts": []} for each in examples],
        "pictures": pictures,
    }


def _axes(tuning: Tuning) -> Spec:
    """A grid's places go row by row."""
    if len(tuning.settings.varied) > 1:
        grid = ValueGrid.of(tuning)
        places = [row * len(grid.cells) + column for column, row in grid.cells]
        return {"figure": figure([], xaxis=grid.axes[0], yaxis=grid.axes[1]), "places": places, "cells": grid.cells}
    across, top = ValueAxis.of(tuning), max(0.01, float(np.nanmax(tuning.table[["train_error", "validation_error"]])))
    up = axis("error", range=[-3 * top, 110 * top], ticksuffix="%")
    return {"figure": figure([], xaxis=across.axis, yaxis=up), "places": across.places, "cells": None}


def _training_projection(run: Run) -> Projection:
    projection = projection_of(run)
    return replace(projection, drawn=projection.drawn[projection.drawn < len(run.data.train)])
