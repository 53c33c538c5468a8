"""What the player is told of the features: to follow one example through them, and to draw three of them."""

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.figures.projection import Projection
from plaviz.figures.style import Spec, axis, figure
from plaviz.player.packing import pack


def feature_spec(projection: Projection) -> Spec:
    """An input is a feature before the feature map. Its cell, unless missing, follows from its slope and offset."""
    data = projection.data
    inputs, cells = data.preprocessing.features, data.problem.cells.take(projection.rows(projection.drawn))
    places = {name: j for j, name in enumerate(cells.names)}
    return {
        "names": data.features,
        "columns": [places[each.column] for each in inputs],
        "slopes": pack([float(each.slope) for each in inputs]),
        "offsets": pack([float(each.offset) for each in inputs]),
        "isOneHot": pack(data.preprocessing.is_one_hot),
        "missingCells": pack(np.flatnonzero(np.isnan(cells.values))),
    }


def has_a_3d_picture(data: Prepared) -> bool:
    """Three features are its axes. Two inputs with more features have a mix of those as their height."""
    count = len(data.features)
    return len(data.classes) == 2 and (count == 3 or (count > 3 and len(data.free_inputs) == 2))


def figure_without_axes() -> Spec:
    hidden = axis("", visible=False, range=[0, 1])
    return figure([], xaxis=hidden, yaxis=hidden)
